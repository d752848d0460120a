"""Words for players. Each is an English string that remembers how it was made.

So it can be compared, logged and stored like any string, and put into a viewer's language at the
last moment. Joining with `+` or an f-string gives plain English: use `sentences` or `joined`.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Self

from msgspec import json

FIELD = re.compile(r"\{(\w+)(?::([\w,]+))?\}")
"""A value's place, as in `{name}`. After a colon come a grammatical form, `cap`, or both."""


class Message(NamedTuple):
    """What to look up in a catalogue."""

    module: str
    """Whose catalogue has it. Empty for a mere joining, which no catalogue has."""
    id: str
    english: str
    """The id, or its plural."""
    context: str | None = None
    n: int | None = None


class Text(str):
    __slots__ = ("for_the_ear", "message", "values")

    message: Message
    values: Mapping[str, object]
    for_the_ear: str | None

    def __new__(
        cls,
        english: str,
        message: Message,
        values: Mapping[str, object],
        for_the_ear: str | None = None,
    ) -> Self:
        text = str.__new__(cls, english)
        text.message, text.values, text.for_the_ear = message, values, for_the_ear
        return text

    def __getnewargs__(self) -> Any:
        return str(self), self.message, self.values, self.for_the_ear

    def is_made_like(self, other: object) -> bool:
        """Whether it would read and sound the same in every language. `==` knows only English."""
        return self is other or (
            isinstance(other, Text)
            and self.message == other.message
            and self.values.keys() == other.values.keys()
            and _are_alike(self.for_the_ear, other.for_the_ear)
            and all(_are_alike(value, other.values[name]) for name, value in self.values.items())
        )

    def aloud(self, shorter: str) -> "Text":
        """Give the same text with other words for the voice, or with "" for none."""
        return Text(self, self.message, self.values, shorter)


def _are_alike(one: object, other: object) -> bool:
    if isinstance(one, Text):
        return one.is_made_like(other)
    return type(one) is type(other) and one == other


@dataclass(frozen=True)
class Translator:
    module: str

    def __call__(self, english: str, /, **values: object) -> Text:
        """Give a whole sentence, with `{names}` for its values."""
        return _filled(_message(self.module, english), values)

    def plural(self, one: str, other: str, n: int, /, **values: object) -> Text:
        """Give a sentence that depends on a count, which it may show as `{n}`."""
        return _filled(Message(self.module, one, one if n == 1 else other, n=n), {"n": n, **values})

    def within(self, context: str, english: str, /, **values: object) -> Text:
        """Keep words apart that are the same only in English, such as two senses of "back"."""
        return _filled(_message(self.module, english, context), values)

    def mark(self, english: str, /) -> str:
        """Put words in the catalogue that must stay a plain string, like an option's title."""
        return english


def translator(module: str) -> Translator:
    """Call it as `tr = translator(__name__)`. The nearest `locale` folder has its catalogues."""
    return Translator(module)


def joined(separator: str, parts: Iterable[str]) -> Text:
    values = {f"_{place}": part for place, part in enumerate(parts)}
    template = separator.join(f"{{{name}}}" for name in values)
    return Text(separator.join(values.values()), Message("", template, template), values)


def sentences(*parts: str | None) -> Text:
    """Put whole sentences one after another, leaving out any that is empty."""
    return joined(" ", filter(None, parts))


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def text_of(error: Exception) -> str:
    """Give an error's message. `str` would give only its English."""
    return error.args[0] if error.args and isinstance(error.args[0], Text) else str(error)


def in_english(text: object) -> str:
    """The `enc_hook` for msgspec, which encodes no subclass of `str` by itself."""
    if not isinstance(text, Text):
        raise TypeError(f"Encoding objects of type {type(text).__name__} is unsupported")
    return str(text)


english_json = json.Encoder(enc_hook=in_english).encode
"""What is stored, or is read by other programs, is in English."""


_MOST_REMEMBERED = 2048
"""More than all the sentences there are. A game could make up new ones without end."""


@lru_cache(_MOST_REMEMBERED)
def _message(module: str, english: str, context: str | None = None) -> Message:
    return Message(module, english, english, context)


def _filled(message: Message, values: Mapping[str, object]) -> Text:
    if not values:
        return Text(message.english, message, values)
    template, capitals = _as_template(message.english)
    words = values
    if capitals:
        words = {**values, **{f"{it}:cap": capitalised(str(values[it])) for it in capitals}}
    return Text(template % words, message, values)


@lru_cache(_MOST_REMEMBERED)
def _as_template(english: str) -> tuple[str, tuple[str, ...]]:
    """Give it as `%` takes it, which is quicker than a search, and the fields to capitalise."""
    template = FIELD.sub(
        lambda field: f"%({field[1]}:cap)s" if field[2] == "cap" else f"%({field[1]})s",
        english.replace("%", "%%"),
    )
    return template, tuple(name for name, form in FIELD.findall(english) if form == "cap")
