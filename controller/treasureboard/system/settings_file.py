"""TOML as people type it and as their editors save it. msgspec validates; this puts it in words."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from treasureboard.system.settings_keys import unwrapped

LARGEST_FILE = 256 * 1024
_TIME = re.compile(r"([0-9]{1,2}:[0-9]{2})(:00)?")
"""As people type it, or as TOML's own time, which has no quotes."""

_Model = TypeVar("_Model")
_Place = tuple[str, ...]
_Seen = dict[_Place, tuple[inspect.Type, Any]]
"""Each key's type and value, by which a mistake that msgspec finds is explained."""

# Latin-1 takes any bytes at all, and only a comment has any use for a letter beyond ASCII.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
# Curly quotes, no-break spaces, and marks that are not seen at all.
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u2018\u2019\u00a0", "\"\"'' ", "\ufeff\u200b\x1a")
_UNQUOTED = (inspect.IntType, inspect.FloatType, inspect.BoolType)
_BCM = "a GPIO's BCM number"
_ONLY_HEADER_PINS = range(28, 41)
_TRUTH = re.compile(r"^([^#\"'\n]*=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE)


class MistypedError(Exception):
    """The message names the line or the key, and what to write there."""


def parse(content: bytes) -> dict[str, Any]:
    if len(content) > LARGEST_FILE:
        raise MistypedError(
            f"it is over {LARGEST_FILE // 1024} kB. Check that it is the right file"
        )
    text = _decoded(content)
    if "\0" in text or text.startswith("{\\rtf"):
        raise MistypedError("it is not plain text. Save it again as plain text, in UTF-8")
    lines = re.split("\r*\n|\r", text.translate(_TYPOGRAPHY))
    text = _TRUTH.sub(lambda found: found[1] + found[2].lower(), "\n".join(lines))
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise MistypedError("it is nested too deeply. Check its brackets") from None
    except ValueError as error:
        raise MistypedError(_explain_syntax(str(error), text.rstrip().split("\n"))) from None


def _decoded(content: bytes) -> str:
    # UTF-16 without its mark would pass for UTF-8, but for its zeros.
    if b"\0" not in content:
        with suppress(UnicodeDecodeError):
            return content.decode()
    # It takes 2 MiB and is slow to import, and few files need it.
    from charset_normalizer import from_bytes

    return str(from_bytes(content, cp_isolation=_ENCODINGS, threshold=100.0).best())


def look_up(tables: object, *keys: str) -> object:
    """Find a value however its keys were spelt. None if it is not there."""
    for key in keys:
        items = tables.items() if isinstance(tables, Mapping) else ()
        tables = next((value for typed, value in items if spelt(typed) == key), None)
    return tables


def convert(tables: Mapping[str, Any], model: type[_Model]) -> _Model:
    """Letter case makes no difference to a key or a choice, and a dash is an underscore."""
    tidier = _Tidier(inspect.type_info(model))
    try:
        return msgspec.convert(tidier.tidy(tables, tidier.root, ()), model)
    except msgspec.ValidationError as error:
        raise MistypedError(_explain_value(str(error), tidier.seen, model)) from None


def spelt(key: object) -> str:
    return re.sub("[- ]", "_", str(key).strip().lower())


def _explain_syntax(complaint: str, lines: list[str]) -> str:
    found = re.search(r"at line (\d+)", complaint)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = f"line {number}, {lines[number - 1].partition('#')[0].strip()[:60]!r},"
    if "twice" in complaint or "overwrite" in complaint:
        return f"{line} repeats a key or a table. Keep one of the two"
    return (
        f"{line} is not TOML. Write [table] or key = value, with text in quotes, "
        "decimals like 0.5, and # before a comment"
    )


class _Tidier:
    """Respells keys and choices as the model has them, and refuses those that it lacks."""

    def __init__(self, root: inspect.Type) -> None:
        self.root = root
        self.seen: _Seen = {}

    def tidy(self, value: Any, kind: inspect.Type, place: _Place) -> Any:
        self.seen[place] = kind, value
        if unwrapped(kind)[2].get("format") == "time" and (time := _TIME.fullmatch(str(value))):
            return time[1].zfill(len("07:00"))
        if isinstance(value, str):
            choices = (c for each in _members(kind) for c in getattr(each, "values", ()))
            return next((c for c in choices if str(c).lower() == value.lower()), value)
        tables = [k for k in _members(kind) if isinstance(k, inspect.StructType | inspect.DictType)]
        if not (tables and isinstance(value, Mapping)):
            return value
        table = {}
        for typed, inner in value.items():
            if (key := spelt(typed)) in table:
                raise MistypedError(
                    f"{'.'.join((*place, key))} is given twice. Keep one of the two"
                )
            table[key] = typed, inner
        if isinstance(tables[0], inspect.DictType):
            return self._tidy_squares(table, tables[0], place)
        return self._tidy_struct(table, _structs(kind), place)

    def _tidy_squares(
        self, table: dict[str, tuple[str, Any]], kind: inspect.DictType, place: _Place
    ) -> dict[str, Any]:
        pattern = getattr(_members(kind.key_type)[0], "pattern", "")
        for key, (typed, _) in table.items():
            if not re.search(pattern, key):
                raise MistypedError(f"{_within(place)} has {typed!r}. Name a square, such as C4")
        return {
            key.upper(): self.tidy(value, kind.value_type, (*place, key.upper()))
            for key, (_, value) in table.items()
        }

    def _tidy_struct(
        self, table: dict[str, tuple[str, Any]], kinds: Sequence[inspect.StructType], place: _Place
    ) -> dict[str, Any]:
        kind, tidied = kinds[0], {}
        if tag_key := kind.tag_field:
            kind = _tagged(table.pop(tag_key, ("", None))[1], kinds, (*place, tag_key))
            tidied[tag_key] = kind.tag
        fields = {field.encode_name: field for field in kind.fields}
        for key, (typed, value) in table.items():
            if key not in fields:
                advice = self._suggest(key, [*tidied.keys() & {tag_key}, *fields], place)
                raise MistypedError(f"{_within(place)} has no key {typed!r}. {advice}")
            tidied[key] = self.tidy(value, fields[key].type, (*place, key))
        for key, field in fields.items():
            if field.required and key not in tidied:
                raise MistypedError(
                    f"{'.'.join((*place, key))} is missing. Give {_describe(field.type)}"
                )
        return tidied

    def _suggest(self, key: str, here: list[str], place: _Place) -> str:
        homes = dict.fromkeys(home for home, name in _keys(self.root, ()) if name == key)
        if place in homes:
            return f"That is another driver's. This one's keys are {', '.join(here)}"
        if homes:
            return f"It belongs in {' or '.join(map(_within, homes))}"
        if close := get_close_matches(key, here, n=1, cutoff=0.7):
            return f"The nearest is {close[0]}"
        return f"Its keys are {', '.join(here)}"


def _tagged(tag: object, kinds: Sequence[inspect.StructType], place: _Place) -> inspect.StructType:
    by_tag = {str(kind.tag): kind for kind in kinds}
    if (typed := str(tag).lower()) in by_tag and tag is not None:
        return by_tag[typed]
    key, choices = ".".join(place), " or ".join(map(_written, by_tag))
    if tag is None:
        raise MistypedError(f"{key} is missing. Give {choices}")
    close = get_close_matches(typed, by_tag, n=1, cutoff=0.6)
    advice = (
        f"The nearest is {_written(close[0])}" if close else "Or install the package that has it"
    )
    raise MistypedError(f"{key} must be {choices}, not {_written(tag)}. {advice}")


def _members(kind: inspect.Type) -> list[inspect.Type]:
    """List what a value may be. TOML has no null: a key that may be None is simply left out."""
    return unwrapped(kind)[0]


def _structs(kind: inspect.Type) -> list[inspect.StructType]:
    return [member for member in _members(kind) if isinstance(member, inspect.StructType)]


def _keys(kind: inspect.Type, place: _Place) -> Iterator[tuple[_Place, str]]:
    for struct in _structs(kind):
        if struct.tag_field:
            yield place, struct.tag_field
        for field in struct.fields:
            yield place, field.encode_name
            yield from _keys(field.type, (*place, field.encode_name))


def _within(place: _Place) -> str:
    return f"[{'.'.join(place)}]" if place else "the top of the file"


def _explain_value(complaint: str, seen: _Seen, model: type) -> str:
    reason, _, path = complaint.rpartition(" - at `$.")
    place = tuple(path.partition("[")[0].rstrip("`").split("."))
    kind, value = seen[place]
    if isinstance(value, Mapping) and _structs(kind):
        # A table's own check of its keys together.
        return f"{reason}, under {_within(place)}"
    if isinstance(value, Mapping) and "[...]" in path:
        place, kind, value = _bad_entry(place, seen, model)
    wanted = _describe(kind)
    return f"{'.'.join(place)} must be {wanted}, not {_written(value)}.{_advice(kind, value)}"


def _advice(kind: inspect.Type, value: Any) -> str:
    match _members(kind), value:
        case [
            inspect.TupleType(item_types=(item, *_))
            | inspect.VarTupleType(item_type=item)
            | inspect.ListType(item_type=item)
        ], list():
            return next(filter(None, (_advice(item, each) for each in value)), "")
        case members, str() if re.fullmatch(r"(?i)true|false|[-+.\dx]+", value):
            return " Leave out the quotes" * any(isinstance(it, _UNQUOTED) for it in members)
        case _, int() if value in _ONLY_HEADER_PINS and _BCM in _describe(kind):
            return " These are not the pins' places on the header: pin 29, for example, is GPIO 5"
    return ""


def _bad_entry(table: _Place, seen: _Seen, model: type) -> tuple[_Place, inspect.Type, Any]:
    """msgspec does not say which entry of a dictionary it refused, so each is put to it alone."""
    for place, (kind, value) in seen.items():
        if place[:-1] == table:
            alone = value
            for key in reversed(place):
                alone = {key: alone}
            try:
                msgspec.convert(alone, model)
            except msgspec.ValidationError:
                return place, kind, value
    return table, *seen[table]


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata(inspect.IntType() as number, {"format": "hex"}):
            return f"a number from {number.ge:#x} to {number.le:#x}"
        case inspect.Metadata(inspect.IntType() as number, {"format": "bcm"}):
            return f"{_BCM} from {number.ge} to {number.le}"
        case inspect.Metadata(_, {"format": "time"}):
            return 'a time of day, such as "07:30" or "21:00"'
        case inspect.Metadata():
            return _describe(kind.type)
        case inspect.UnionType():
            return " or ".join(dict.fromkeys(_describe(it) for it in kind.types if _members(it)))
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType() | inspect.FloatType():
            noun = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            noun = f"a multiple of {kind.multiple_of}" if kind.multiple_of else noun
            return noun if None in (kind.ge, kind.le) else f"{noun} from {kind.ge} to {kind.le}"
        case inspect.StrType(max_length=most):
            return f"text in quotes{f', of up to {most} characters' if most else ''}"
        case inspect.LiteralType():
            return " or ".join(map(_written, kind.values))
        case inspect.TupleType():
            return f"a list of {len(kind.item_types)} in [ ], each {_describe(kind.item_types[0])}"
        case inspect.VarTupleType() | inspect.ListType():
            return f"a list in [ ], each {_describe(kind.item_type)}"
    return "a table, with its name in [ ] on a line of its own"


def _written(value: Any) -> str:
    return json.dumps(value, default=str, ensure_ascii=False)
