"""An answer that was encoded before it reached its route."""

from typing import Generic, TypeVar

from msgspec import Struct

from treasureboard.languages.rendering import json_in

_Value = TypeVar("_Value")


class Encoded(Struct, Generic[_Value], frozen=True):
    """A route that returns `Encoded[Matches]` is documented as answering with `Matches`."""

    json: bytes


def encoded(value: _Value, language: str) -> Encoded[_Value]:
    return Encoded(json_in(language)(value))
