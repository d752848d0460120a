"""Puts a `Text` into a language, for the eye or for the ear."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from msgspec import json

from treasureboard.board.seats import USUAL_NAMES
from treasureboard.board.spoken_squares import SQUARE, spoken_square
from treasureboard.board.text import FIELD, Message, Text, capitalised, english_json, in_english
from treasureboard.languages.catalogues import ENGLISH, FORM, catalogue_for, key

# Numbers of rules, as in "(TH-6)", are for looking up, and are not read out.
_RULES = re.compile(r" \([A-Z]{2}-\d+(?:, [A-Z]{2}-\d+)*\)")


def translated(text: str, language: str) -> str:
    """A plain string stays as it is."""
    if language == ENGLISH or not isinstance(text, Text):
        return str(text)
    return _Renderer(language, is_aloud=False).text(text)


def spoken(text: str, language: str) -> str:
    """Give what the voice says, which may be shorter than what is shown, or nothing."""
    renderer = _Renderer(language, is_aloud=True)
    if not isinstance(text, Text):
        return re.sub(SQUARE, lambda square: renderer.value(square[0]), _RULES.sub("", text))
    return " ".join(renderer.text(text).split())


def is_in_catalogue(message: Message, language: str) -> bool:
    return _template(message, language) is not None


@cache
def json_in(language: str) -> Callable[[object], bytes]:
    """Give an encoder that translates each `Text` that it meets."""
    if language == ENGLISH:
        return english_json
    return json.Encoder(
        enc_hook=lambda it: translated(it, language) if isinstance(it, Text) else in_english(it)
    ).encode


@dataclass(frozen=True)
class _Renderer:
    language: str
    is_aloud: bool

    def text(self, text: Text, form: str = "") -> str:
        if self.is_aloud and text.for_the_ear is not None:
            return spoken(text.for_the_ear, self.language)

        def filled(field: re.Match[str]) -> str:
            asked = (field[2] or "").split(",")
            # A list hands its form on to its items.
            words = self.value(text.values[field[1]], asked[0].removeprefix("cap") or form)
            return capitalised(words) if "cap" in asked else words

        message = text.message
        plain, *others = FORM.split(_template(message, self.language) or message.english)
        template = dict(zip(others[::2], others[1::2], strict=True)).get(form, plain)
        if self.is_aloud:
            template = _RULES.sub("", template)
        return FIELD.sub(filled, template) if text.values else template

    def value(self, value: object, form: str = "") -> str:
        """A name is never searched for fields, and is translated only if it is a seat's colour."""
        if isinstance(value, Text):
            return self.text(value, form)
        if self.is_aloud and re.fullmatch(SQUARE, str(value)):
            return self.text(spoken_square(str(value)))
        return self.text(usual) if (usual := USUAL_NAMES.get(str(value))) else str(value)


def _template(message: Message, language: str) -> str | None:
    """What a package lacks may be among the referee's own words, as a shared option's title is."""
    for module in (message.module, __name__) if message.module else ():
        catalogue = catalogue_for(module, language)
        if strings := catalogue.translations.get(key(message.id, message.context)):
            return strings[0 if message.n is None else catalogue.plural_form(message.n)]
    return None
