"""Words for players. Each is an English string that remembers how it was made.

So it can be compared, logged and stored like any string, and put into a viewer's language at the
last moment. Joining with `+` or an f-string gives plain English: use `sentences` or `joined`.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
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
        text = super().__new__(cls, english)
        text.message, text.values, text.for_the_ear = message, values, for_the_ear
        return text

    def __getnewargs__(self) -> Any:
        return str(self), self.message, self.values, self.for_the_ear

    def aloud(self, shorter: str) -> "Text":
        """Give the same text with other words for the voice, or with "" for none."""
        return Text(self, self.message, self.values, shorter)


@dataclass(frozen=True)
class Translator:
    module: str

    def __call__(self, english: str, /, **values: object) -> Text:
        """Give a whole sentence, with `{names}` for its values."""
        return _filled(Message(self.module, english, english), values)

    def plural(self, one: str, other: str, n: int, /, **values: object) -> Text:
        """Give a sentence that depends on a count, which it may show as `{n}`."""
        return _filled(Message(self.module, one, one if n == 1 else other, n=n), {"n": n, **values})

    def within(self, context: str, english: str, /, **values: object) -> Text:
        """Keep words apart that are the same only in English, such as two senses of "back"."""
        return _filled(Message(self.module, english, english, context), values)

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


def _filled(message: Message, values: Mapping[str, object]) -> Text:
    def filled(field: re.Match[str]) -> str:
        words = str(values[field[1]])
        return capitalised(words) if field[2] == "cap" else words

    return Text(FIELD.sub(filled, message.english) if values else message.english, message, values)
