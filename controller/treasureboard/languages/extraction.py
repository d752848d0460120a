"""Keeps a package's catalogues and translated pages in step with its source."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.pofile import write_po

from treasureboard.languages.catalogues import FOLDER, OWN_FOLDER, forms_of, read, what_is_wrong
from treasureboard.languages.pages import for_players, translation_of

_LITERAL = r'"(?:[^"\\\n]|\\.)*"'
_STRING = rf"{_LITERAL}(?:\s*\+\s*{_LITERAL})*"
# Babel's own extractors miss a call that stands in another's arguments.
_CALL = re.compile(rf"\btr(?:\.(\w+))?\(\s*({_STRING})(?:,\s*({_STRING}))?")
_MOST_LISTED = 4
_FORMAT_FLAGS = {"python-format", "python-brace-format"}
_MUST_AGREE = re.compile(r"\*\*[A-Z]{2}-\d+\*\*|<!-- if [^>]+ -->|^#+ ", re.MULTILINE)


class _Call(NamedTuple):
    method: str
    first: str
    second: str


def own_packages() -> list[Path]:
    core, web, games = (
        Path(import_module(name).__path__[0])
        for name in ("treasureboard", "treasureboard_web", "treasureboard_games")
    )
    return [core, web, *sorted(it.parent for it in games.glob("*/__init__.py"))]


def update(package: Path, languages: Sequence[str]) -> None:
    """Add an empty entry for each new message, and drop those that the source no longer has."""
    (package / FOLDER).mkdir(exist_ok=True)
    for language in languages:
        path = package / FOLDER / f"{language}.po"
        # One that cannot be read is left as it is, and `problems` says why.
        with suppress(ValueError):
            written = BytesIO()
            write_po(written, _merged(package, path), width=100, sort_output=True)
            path.write_bytes(written.getvalue())


def problems(package: Path, languages: Sequence[str]) -> Iterator[str]:
    """Tell of each message and page that players would get in English, or would get wrong."""
    for language in languages:
        path = package / FOLDER / f"{language}.po"
        try:
            stored, wanted = read(path) if path.exists() else Catalog(), _merged(package, path)
        except ValueError as error:
            yield f"{path}: {error}"
            continue
        found = list(_message_problems(stored, wanted))
        yield from (f"{path}: {problem}." for problem in found[:_MOST_LISTED])
        if more := found[_MOST_LISTED:]:
            yield f"{path}: and {len(more)} more."
        for page in sorted(package.glob("*.md")):
            yield from _page_problems(page, package / translation_of(page.name, language))


def _message_problems(stored: Catalog, wanted: Catalog) -> Iterator[str]:
    for message in filter(lambda it: it.id, wanted):
        before, english = stored.get(message.id, message.context), forms_of(message.id)[0]
        if wrong := what_is_wrong(message, wanted.num_plurals):
            yield f"{english!r} {wrong}"
        elif before and before.locations != message.locations:
            yield f"{english!r} is now used in other files"


def _page_problems(page: Path, translation: Path) -> Iterator[str]:
    english = for_players(page.read_text("utf-8-sig"))
    stamp = f"<!-- translates {sha256(english.strip().encode()).hexdigest()[:12]} -->"
    if not translation.exists():
        yield f"{translation} is missing. Translate {page.name}, and end it with the line {stamp}"
    elif stamp not in (translated := translation.read_text("utf-8-sig")):
        yield f"{translation} is older than {page.name}. Update it, and end it with {stamp}"
    elif _MUST_AGREE.findall(translated) != _MUST_AGREE.findall(english):
        yield f"{translation} must have the headings, rule numbers and comments of {page.name}."


def _merged(package: Path, path: Path) -> Catalog:
    stored = read(path) if path.exists() else _new_catalogue(package, path.stem)
    merged = Catalog(locale=path.stem, fuzzy=False, header_comment=stored.header_comment)
    merged.mime_headers = stored.mime_headers
    for file, call in _calls(package):
        context, english = call[1:] if call.method == "within" else (None, call.first)
        ids = (english, call.second) if call.method == "plural" else english
        message = merged.add(ids, locations=[(file, None)], context=context)  # type: ignore[list-item]
        if (old := stored.get(ids, context)) and forms_of(old.id) == forms_of(ids):
            message.string, message.user_comments = old.string, old.user_comments
            message.flags |= old.flags
        # `{thing:form}` is no Python format, so other tools must not check it as one.
        message.flags -= _FORMAT_FLAGS
    return merged


def _new_catalogue(package: Path, language: str) -> Catalog:
    catalogue = Catalog(
        language,
        header_comment="",
        project=package.resolve().name,
        version="1",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        revision_date=datetime.now(UTC),
    )
    # A game counts as the referee does.
    if (referees := OWN_FOLDER / f"{language}.po").exists():
        catalogue.mime_headers = [("Plural-Forms", read(referees).plural_forms)]
    return catalogue


def _calls(package: Path) -> Iterator[tuple[str, _Call]]:
    for path in sorted(package.rglob("*")):
        if path.suffix in (".py", ".js", ".html"):
            find = _in_python if path.suffix == ".py" else _in_script
            for call in find(path.read_text("utf-8-sig")):
                yield path.relative_to(package).as_posix(), call


def _in_python(source: str) -> Iterator[_Call]:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name("tr"), [ast.Constant(str(first))]):
                yield _Call("", first, "")
            case ast.Call(ast.Attribute(ast.Name("tr"), method), [ast.Constant(str(first)), *more]):
                is_pair = more and isinstance(more[0], ast.Constant)
                yield _Call(method, first, ast.literal_eval(more[0]) if is_pair else "")


def _in_script(source: str) -> Iterator[_Call]:
    for method, *strings in _CALL.findall(source):
        first, second = ("".join(map(json.loads, re.findall(_LITERAL, it))) for it in strings)
        yield _Call(method, first, second)
