"""An answer that was encoded before it reached its route."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from treasureboard.languages.rendering import json_in

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Encoded(Generic[_Value]):
    """A route that returns `Encoded[Matches]` is documented as answering with `Matches`."""

    json: bytes


def encoded(value: _Value, language: str) -> Encoded[_Value]:
    return Encoded(json_in(language)(value))
