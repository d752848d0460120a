"""Nested tables as a flat mapping from each key's place to its value, and back."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import json

from treasureboard.settings import Settings, model_with
from treasureboard.system.settings_file import spelt
from treasureboard.system.settings_keys import Place, keys_of

Values = dict[Place, Any]


def flat(tables: Mapping[str, Any], above: Place = ()) -> Values:
    """Keys are respelt as in the file. An empty table counts as a value."""
    values: Values = {}
    for key, value in tables.items():
        place = (*above, spelt(key))
        values |= flat(value, place) if value and isinstance(value, Mapping) else {place: value}
    return values


def nested(values: Values) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for (*names, key), value in values.items():
        table = tables
        for name in names:
            table = table.setdefault(name, {})
        table[key] = value
    return tables


def values_of(settings: Settings) -> Values:
    """As in the file, a key with no value is left out."""
    values = flat(json.decode(json.encode(settings)))
    return {place: value for place, value in values.items() if value not in (None, {})}


def is_within(place: Place, table: Place) -> bool:
    return place[: len(table)] == table


def without(values: Values, gone: Place) -> Values:
    return {
        place: value
        for place, value in values.items()
        if not (is_within(place, gone) or is_within(gone, place))
    }


def laid_over(lower: Values, upper: Values) -> Values:
    """A role whose driver changes keeps none of the old driver's keys."""
    for place, value in upper.items():
        if place[1:] == ("driver",) and str(value).lower() != lower.get(place):
            lower = without(lower, place[:1])
    for place, value in upper.items():
        lower = without(lower, place) | {place: value}
    return lower


def has_mark(place: Place, mark: str) -> bool:
    return any(mark in _marks().get(place[:end], ()) for end in range(1, len(place) + 1))


def is_a_table(name: str) -> bool:
    return (name,) in _marks()


@cache
def _marks() -> dict[Place, frozenset[str]]:
    return {key.place: key.marks for key in keys_of(model_with())}
