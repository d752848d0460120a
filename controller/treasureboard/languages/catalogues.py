"""Each package's `locale/LANGUAGE.po`, read when it is first wanted. English needs none."""

import logging
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from gettext import c2py
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from treasureboard.board.text import FIELD

if TYPE_CHECKING:
    from babel import messages

ENGLISH = "en"
FOLDER = "locale"
OWN_FOLDER = Path(__file__).parents[1] / FOLDER
LANGUAGES = (ENGLISH, *sorted(it.stem for it in OWN_FOLDER.glob("*.po")))

if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[LANGUAGES]

FORM = re.compile(r"\|(\w+):")
"""It parts a phrase's grammatical forms, as in `die Kirche|dat:der Kirche`."""

_LINE = re.compile(r'|#.*|(msg[\w\[\]]+ +)?"([^"\\]|\\.)*"')

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Catalogue:
    translations: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """One string for each plural form."""
    plural_form: Callable[[int], int] = bool
    used_in: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The files that have each message."""


def key(english: str, context: str | None) -> str:
    """As gettext has it."""
    return f"{context}\x04{english}" if context else english


def known_language(tag: str) -> str | None:
    """Find the language for a tag such as `de-AT`."""
    return next((it for it in LANGUAGES if it == re.split("[-_]", tag.lower())[0]), None)


@cache
def catalogue_for(module: str, language: str) -> Catalogue:
    """Give the catalogue of the nearest package round this module that has any."""
    while module and language != ENGLISH:
        for folder in getattr(import_module(module), "__path__", ()):
            if Path(folder, FOLDER).is_dir():
                return _load(Path(folder, FOLDER, f"{language}.po"))
        module = module.rpartition(".")[0]
    return Catalogue()


def read(path: Path) -> "messages.Catalog":
    """Raise ValueError if it is not a catalogue."""
    from babel.messages.pofile import PoFileError, read_po

    try:
        lines = path.read_text("utf-8-sig").split("\n")
        # Babel would take whatever follows a closing quote as part of the sentence.
        wrong = next((at for at, it in enumerate(lines) if not _LINE.fullmatch(it.strip())), None)
        if wrong is None:
            return read_po(lines, abort_invalid=True)
    except PoFileError as error:
        wrong = error.lineno
    except UnicodeDecodeError:
        raise ValueError("It is not in UTF-8. Save it again as UTF-8.") from None
    raise ValueError(
        f"Line {wrong + 1} must be a keyword such as msgstr, one plain space, and a sentence in "
        'straight quotes with nothing after it. Write a quote inside it as \\".'
    )


def forms_of(strings: str | Iterable[str] | None) -> tuple[str, ...]:
    return (strings,) if isinstance(strings, str) else tuple(strings or ("",))


def what_is_wrong(message: "messages.Message", plural_forms: int) -> str | None:
    """Say why a translation cannot be used. One form of a plural may spell its count out."""
    translated = forms_of(message.string)
    if not all(translated) or (message.pluralizable and len(translated) != plural_forms):
        return "has no translation"
    if message.fuzzy:
        return "is marked fuzzy"
    if any("{" in FIELD.sub("", it) for it in (*forms_of(message.id), *translated)):
        return "has a brace that is not a value's place, such as {name}"
    wanted = {name for english in forms_of(message.id) for name, _ in FIELD.findall(english)}
    optional = {"n"} if message.pluralizable else set()
    for string in translated:
        for form in FORM.split(string)[::2]:
            if {name for name, _ in FIELD.findall(form)} - optional != wanted - optional:
                names = ", ".join(f"{{{name}}}" for name in sorted(wanted)) or "no values"
                return f"must have {names} in its translation"
    if "n" in wanted and not any("{n}" in string for string in translated):
        return "must have {n} in its translation"
    return None


@cache
def _load(path: Path) -> Catalogue:
    """What cannot be used is left in English, since a match must go on."""
    try:
        found = read(path)
        plural_form = c2py(found.plural_expr)
    except FileNotFoundError:
        return Catalogue()
    except (OSError, ValueError) as error:
        _log.warning("%s is not used. %s", path, error)
        return Catalogue()
    usable = {
        key(forms_of(it.id)[0], it.context): it
        for it in found
        if it.id and not what_is_wrong(it, found.num_plurals)
    }
    return Catalogue(
        {name: forms_of(it.string) for name, it in usable.items()},
        plural_form,
        {name: tuple(file for file, _ in it.locations) for name, it in usable.items()},
    )
