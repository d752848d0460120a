"""Which language a request is answered in, and the catalogues that pages' scripts need."""

from functools import cache

from flask import request

from treasureboard.board.text import translator
from treasureboard.languages.catalogues import LANGUAGES, catalogue_for, known_language
from treasureboard.languages.rendering import translated
from treasureboard.match.refusals import MalformedError
from treasureboard_web.context import referee

tr = translator(__name__)

# Gettext's plural rules look at no more than a count's last two digits, and whether it has more.
_PLURAL_COUNTS = range(200)


def asked_language() -> str | None:
    return known_language(request.args.get("lang", ""))


def check_asked_language() -> None:
    if request.args.get("lang") and not asked_language():
        raise MalformedError(
            "unknown_language", f"That language is not here. Set lang to {' or '.join(LANGUAGES)}."
        )


def api_language() -> str:
    """A program gets the same answer whatever its library puts in `Accept-Language`."""
    return asked_language() or referee().latest.language


def page_language() -> str:
    """The table screen belongs to the table, and any other page to whoever holds it."""
    wanted = () if request.path == "/" else request.accept_languages.values()
    return asked_language() or next(filter(None, map(known_language, wanted)), api_language())


class _PageTranslator:
    """A template's `tr`."""

    def __call__(self, english: str, /, **values: object) -> str:
        return translated(tr(english, **values), page_language())

    def within(self, context: str, english: str, /, **values: object) -> str:
        return translated(tr.within(context, english, **values), page_language())


def for_templates() -> dict[str, object]:
    language = page_language()
    return {
        "tr": _PageTranslator(),
        "language": language,
        "table_language": referee().latest.language,
        "catalogue": for_scripts(__name__, language),
    }


@cache
def for_scripts(module: str, language: str) -> dict[str, object]:
    """Give what a package's scripts use of its catalogue, as parts/language.js reads it."""
    catalogue = catalogue_for(module, language)
    messages = {
        key: strings
        for key, strings in catalogue.translations.items()
        if any(file.endswith(".js") for file in catalogue.used_in[key])
    }
    forms = "".join(str(catalogue.plural_form(count)) for count in _PLURAL_COUNTS)
    return {"messages": messages, "plurals": forms} if messages else {}
