"""Which names, numbers and squares came back right."""

import re
import subprocess
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from treasureboard.board.spoken_squares import spoken_square
from treasureboard.board.squares import LARGEST_SIDE, squares

NAMES = (
    *("Ann", "Ben", "Clara", "David", "Emma", "Frank", "Grace", "Henry", "Isabel", "Jack"),
    *("Kate", "Leo", "Maria", "Noah", "Olivia", "Peter", "Rosa", "Sam", "Tom", "Zoe"),
)
ROWS = {spoken_square(square).split()[0].lower() for square in squares(LARGEST_SIDE)}

_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_DIGITS = {word: str(number) for number, word in enumerate(_COUNTING.split())}
_DIGITS |= dict(zip(("ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"), "23456789", strict=True))
# espeak-ng reads this spelling of the name as another word.
_RESPELT = {"isabelle": "isabel"}


class Item(NamedTuple):
    what: str
    """"names", "numbers", "squares", or "other words"."""
    words: str
    text: str
    """What it was said in."""
    sounds_right: bool
    is_spelt_right: bool


def score(texts: Sequence[str], heard: str) -> Iterator[Item]:
    """An item is right if its words are in their place in what was heard, and sound the same."""
    said = [(word, text) for text in texts for word in _words(text)]
    words, back = [word for word, _ in said], _words(heard)
    matcher = SequenceMatcher(None, [*map(_sound, words)], [*map(_sound, back)], autojunk=False)
    found = {
        a + n: back[b + n] for a, b, size in matcher.get_matching_blocks() for n in range(size)
    }
    start = 0
    while start < len(words):
        what = _what(words[start], "".join(words[start + 1 : start + 2]))
        places = range(start, start + (2 if what == "squares" else 1))
        yield Item(
            what,
            " ".join(words[it] for it in places),
            said[start][1],
            sounds_right=all(it in found for it in places),
            is_spelt_right=all(found.get(it) == words[it] for it in places),
        )
        start = places.stop


def _what(word: str, following: str) -> str:
    if word in ROWS and following.isdigit():
        return "squares"
    return "numbers" if word.isdigit() else "names" if word.title() in NAMES else "other words"


def _words(text: str) -> list[str]:
    return [_DIGITS.get(word, word) for word in re.findall(r"[^\W\d]+|\d+", text.lower())]


@cache
def _sound(word: str) -> str:
    """So Anne counts for Ann, and "for" for 4. A listener could not tell them apart either."""
    phonemes = subprocess.check_output(
        ["espeak-ng", "-q", "--ipa", "-v", "en"], input=_RESPELT.get(word, word), text=True
    )
    return re.sub(r"[ˈˌ\s]", "", phonemes)
