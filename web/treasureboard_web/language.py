"""Which language a request is answered in, and the catalogues that pages' scripts need."""

from functools import cache, partial

from flask import render_template, request
from markupsafe import Markup, escape
from msgspec import Struct

from treasureboard.board.text import translator
from treasureboard.languages.catalogues import ENGLISH, LANGUAGES, catalogue_for, known_language
from treasureboard.languages.rendering import translated
from treasureboard.match.refusals import MalformedError
from treasureboard_web.context import referee
from treasureboard_web.script_imports import scripts_of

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
    accepted = (tag for tag, quality in request.accept_languages if quality > 0)
    wanted = () if request.path == "/" else accepted
    return asked_language() or next(filter(None, map(known_language, wanted)), api_language())


class _PageTranslator(Struct, frozen=True):
    """A template's `tr`."""

    language: str

    def __call__(self, english: str, /, **values: object) -> str:
        return self.text(tr(english, **values))

    def plural(self, one: str, other: str, n: int, /, **values: object) -> str:
        return self.text(tr.plural(one, other, n, **values))

    def within(self, context: str, english: str, /, **values: object) -> str:
        return self.text(tr.within(context, english, **values))

    def parts(self, english: str, /, **values: object) -> Markup:
        """For values that are markup, such as a link. All else is escaped."""
        return escape(self(english, **{name: f"{{{name}}}" for name in values})).format(**values)

    def text(self, text: str) -> str:
        """For words that were made elsewhere, such as a game's name."""
        return translated(text, self.language)


def for_templates(language: str | None = None) -> dict[str, object]:
    """`lang_query` goes after each link to another page, so that a chosen language lasts."""
    language, asked = language or page_language(), asked_language()
    return {
        "tr": _PageTranslator(language),
        "language": language,
        "table_language": referee().latest.language,
        "lang_query": f"?lang={asked}" if asked else "",
        "catalogue_of": partial(for_scripts, __name__, language),
    }


def owners_page(template: str, **facts: object) -> str:
    """It is in English, and so are its answers from the API, whatever the table speaks."""
    return render_template(template, **for_templates(ENGLISH) | {"table_language": ""}, **facts)


@cache
def for_scripts(module: str, language: str, page: str | None = None) -> dict[str, object]:
    """Give what a package's scripts, or one page's, use of its catalogue, for parts/language.js."""
    catalogue = catalogue_for(module, language)
    files = {file for files in catalogue.used_in.values() for file in files}
    scripts = scripts_of(page) if page and files else {it for it in files if it.endswith(".js")}
    messages = {
        key: strings
        for key, strings in catalogue.translations.items()
        if scripts.intersection(catalogue.used_in[key])
    }
    forms = "".join(str(catalogue.plural_form(count)) for count in _PLURAL_COUNTS)
    return {"messages": messages, "plurals": forms} if messages else {}
