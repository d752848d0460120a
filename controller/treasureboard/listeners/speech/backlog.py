"""What is still to be said. static/pages/table/voice.js keeps the same rules for the screen."""

import re
import unicodedata
from typing import NamedTuple

from treasureboard.referee.utterance import Utterance

# Bots play faster than the voice speaks, and it must not fall far behind them.
_MOST_OLD_NEWS = 3


class Sentence(NamedTuple):
    words: str
    is_news: bool
    """News stays true. Anything else is an instruction, which the next utterance makes stale."""


class Backlog:
    def __init__(self) -> None:
        self.waiting: list[Sentence] = []
        self._begun: Sentence | None = None

    def add(self, utterance: Utterance) -> bool:
        """Say whether the sentence that has been begun should be cut short."""
        old = [] if utterance.is_urgent else [it for it in self.waiting if it.is_news]
        news = [words for it in (*utterance.earlier, *utterance.news) for words in sentences_of(it)]
        self.waiting = [
            *old[-_MOST_OLD_NEWS:],
            *(Sentence(words, is_news=True) for words in news),
            *(Sentence(words, is_news=False) for words in sentences_of(utterance.instruction)),
        ]
        return utterance.is_urgent or not (self._begun and self._begun.is_news)

    def begin_next(self) -> Sentence | None:
        self._begun = self.waiting.pop(0) if self.waiting else None
        return self._begun


def sentences_of(text: str) -> list[str]:
    """Leave out what an engine would obey: [[phonemes]], SSML's tags and control characters."""
    plain = "".join(" " if c in "[]<>" or unicodedata.category(c) == "Cc" else c for c in text)
    return list(filter(None, re.split(r"(?<=[.!?]) ", " ".join(plain.split()))))
