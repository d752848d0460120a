"""The settings page's fields, made from the settings' own types, docstrings and marks."""

import ast
import textwrap
from collections.abc import Iterator
from functools import cache
from inspect import cleandoc, getsource
from itertools import pairwise
from typing import Any

from msgspec import NODEFAULT, inspect, json

from treasureboard.overrides.places import Values, is_within, laid_over, nested, values_of
from treasureboard.overrides.saved import SavedSettings
from treasureboard.settings import model_with
from treasureboard.system.settings_keys import Key, Place, keys_of, unwrapped
from treasureboard_web.settings_form import Control, Field, Source, Table

_LISTS = (inspect.TupleType, inspect.VarTupleType, inspect.ListType)


def tables(saved: SavedSettings) -> list[Table]:
    to_mend, from_file = saved.to_mend, values_of(saved.from_file)
    in_use = laid_over(values_of(saved.settings), to_mend)
    found: dict[Place, Table] = {}
    for key in keys_of(model_with(added=True)):
        if key.tables:
            fields = [_driver(key, saved, in_use, from_file)] if key.tables[0].tag_field else []
            about = _description(key) or ("" if fields else _docstring(key.tables[0].cls))
            found[key.place] = Table(key.place, _title(key), about, fields)
        elif table := found.get(key.place[:-1]):
            table.fields.append(_field(key, saved.changes | to_mend, in_use))
    return list(found.values())


def _driver(role: Key, saved: SavedSettings, in_use: Values, from_file: Values) -> Field:
    place = (*role.place, "driver")
    is_changed = in_use.get(place) != from_file.get(place)
    fitted = getattr(saved.settings.build, role.place[0])
    return Field(
        key=place,
        title="Driver",
        description=""
        if place in in_use
        else f"The build gives {fitted.name() if fitted else 'none'}.",
        control="choice",
        choices=[kind.tag for kind in role.tables],
        value=in_use.get(place),
        source="page" if is_changed else "file" if place in from_file else "default",
    )


def _field(key: Key, changes: Values, in_use: Values) -> Field:
    field, driver = key.field, key.owner.tag
    default = field.default if field.default_factory is NODEFAULT else field.default_factory()
    default = value = None if default is NODEFAULT else json.decode(json.encode(default))
    source: Source = "default"
    if driver in (None, in_use.get((key.place[0], "driver"))):
        value = _at(key.place, in_use, default)
        if any(is_within(place, key.place) for place in changes):
            source = "page"
        elif value != default:
            source = "file"
    kind, is_secret = key.kinds[0], "secret" in key.marks
    return Field(
        key=key.place,
        driver=None if driver is None else str(driver),
        title=_title(key),
        description=_description(key),
        control="password" if is_secret else _control(key),
        format=key.notes.get("format") or next(_item_formats(kind), None),
        choices=list(getattr(kind, "values", ())),
        least=getattr(kind, "ge", None),
        most=getattr(kind, "le", None),
        default=None if is_secret else default,
        value=None if is_secret else value,
        is_set=bool(value) if is_secret else value is not None,
        source=source,
        marks=sorted(key.marks),
    )


def _at(place: Place, values: Values, otherwise: Any) -> Any:
    inner = {at[len(place) - 1 :]: it for at, it in values.items() if is_within(at, place)}
    return nested(inner).get(place[-1], otherwise)


def _control(key: Key) -> Control:
    match key.kinds:
        case [inspect.BoolType()]:
            return "switch"
        case [inspect.IntType()]:
            return "integer"
        case [inspect.FloatType()]:
            return "number"
        case [inspect.LiteralType()]:
            return "choice"
        case [inspect.StrType()]:
            return "text"
        case [inspect.DictType()]:
            return "pairs"
    return "list" if isinstance(key.kinds[0], _LISTS) else "word"


def _item_formats(kind: inspect.Type) -> Iterator[str | None]:
    if item := getattr(kind, "item_type", None) or next(
        iter(getattr(kind, "item_types", ())), None
    ):
        yield unwrapped(item)[2].get("format")


def _title(key: Key) -> str:
    return str(key.notes.get("title") or key.place[-1].replace("_", " ").capitalize())


def _description(key: Key) -> str:
    written = (_field_docstrings(cls).get(key.field.name) for cls in key.owner.cls.__mro__)
    return _plain(key.notes.get("description") or next(filter(None, written), ""))


def _docstring(cls: type) -> str:
    return _plain(cls.__doc__ or "")


def _plain(text: str) -> str:
    return " ".join(cleandoc(text).replace("`", "").split())


@cache
def _field_docstrings(cls: type) -> dict[str, str]:
    """Python keeps no docstring of a field, so they are read from the source, if there is one."""
    try:
        (definition,) = ast.parse(textwrap.dedent(getsource(cls))).body
    except (OSError, TypeError, SyntaxError, ValueError):
        return {}
    found = {}
    for pair in pairwise(getattr(definition, "body", ())):
        match pair:
            case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                found[name] = text
    return found
