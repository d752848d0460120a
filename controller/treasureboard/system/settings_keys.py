"""Every key of the settings, with its type and its marks, as the structs themselves give them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import inspect, to_builtins

Place = tuple[str, ...]
"""The tables that lead to a key, and then the key."""


class Key(NamedTuple):
    """A key, or a table of them."""

    place: Place
    kinds: list[inspect.Type]
    """What its value may be, besides being left out."""
    marks: frozenset[str]
    """Its own, and those of the tables above it."""
    notes: Mapping[str, Any]
    """Its annotation's `title`, `description` and `format`, where it has them."""
    field: inspect.Field
    owner: inspect.StructType

    @property
    def tables(self) -> list[inspect.StructType]:
        """Empty for a plain key. A role has one for each driver."""
        return [kind for kind in self.kinds if isinstance(kind, inspect.StructType)]


def keys_of(model: type) -> list[Key]:
    """A table comes just before its keys."""
    root = inspect.type_info(model)
    assert isinstance(root, inspect.StructType)
    return list(_walk(root, (), frozenset()))


def without_secrets(settings: Any) -> Any:
    """Give the settings as plain data, less their passwords."""
    tables = to_builtins(settings)
    for key in keys_of(type(settings)):
        if "secret" in key.marks:
            table = tables
            for name in key.place[:-1]:
                table = table[name]
            del table[key.place[-1]]
    return tables


def unwrapped(kind: inspect.Type) -> tuple[list[inspect.Type], set[str], dict[str, Any]]:
    """Give the kinds, marks and notes of a type."""
    kinds, marks, notes = list[inspect.Type](), set[str](), dict[str, Any]()
    pending = [kind]
    while pending:
        match pending.pop(0):
            case inspect.Metadata(inner, schema, extra):
                notes = (schema or {}) | notes
                marks |= {mark for mark, is_on in (extra or {}).items() if is_on}
                pending.insert(0, inner)
            case inspect.UnionType(members):
                pending[:0] = members
            case inspect.NoneType():
                pass
            case plain:
                kinds.append(plain)
    return kinds, marks, notes


def _walk(owner: inspect.StructType, above: Place, inherited: frozenset[str]) -> Iterator[Key]:
    for field in owner.fields:
        kinds, marks, notes = unwrapped(field.type)
        yield (
            key := Key((*above, field.encode_name), kinds, inherited | marks, notes, field, owner)
        )
        for table in key.tables:
            yield from _walk(table, key.place, key.marks)
