"""Players' names: each shows something, and no two at one table look the same."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count

from treasureboard.board.text import translator
from treasureboard.match.refusals import MalformedError

tr = translator(__name__)

LONGEST_NAME = 40

# Control characters and line breaks, and the marks that reverse the text which follows them.
_UNPRINTABLE = frozenset({"Cc", "Cs", "Zl", "Zp"})
_OVERRIDES = frozenset({"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"})
# Unicode counts these as letters, symbols or marks, but they leave no ink.
_INKLESS = ("FILLER", "PATTERN BLANK", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")
# Greek and Cyrillic letters, and the Latin ones that they cannot be told from.
_TWINS = str.maketrans(
    "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧοАВЕЅІЈКМНОРСТХаеорсухѕіј",  # noqa: RUF001
    "ABEZHIKMNOPTYXoABESIJKMHOPCTXaeopcyxsij",
)


def tidy_name(name: str) -> str:
    name = name.strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise MalformedError(
            "bad_name", tr("Give each player a name of 1 to {most} letters.", most=LONGEST_NAME)
        )
    if any(
        unicodedata.category(c) in _UNPRINTABLE or unicodedata.bidirectional(c) in _OVERRIDES
        for c in name
    ):
        raise MalformedError(
            "bad_name", tr("A name cannot hold control characters. Type it again.")
        )
    return name


def distinct_name(name: str, others: Iterable[str]) -> str:
    """Give the name tidied, with a number after it if it looks like another: "Sam 2"."""
    name, taken = tidy_name(name), set(map(look, others))
    if all(unicodedata.category(c).startswith("M") for c in look(name)):
        raise MalformedError("bad_name", tr("That name shows nothing. Type one that can be seen."))
    if look(name) not in taken:
        return name
    numbered = (f"{name[: LONGEST_NAME - 1 - len(str(n))].rstrip()} {n}" for n in count(2))
    return next(each for each in numbered if look(each) not in taken)


def distinct_names(names: Sequence[str]) -> list[str]:
    """The first to have a name keeps it, and no number makes a twin of a later one."""
    given: list[str] = []
    for name in names:
        is_a_twin = look(name) in map(look, given)
        given.append(distinct_name(name, [*given, *names] if is_a_twin else ()))
    return given


@lru_cache(maxsize=1024)
def look(name: str) -> str:
    """Give the same text for names that look the same."""
    inked = filter(_leaves_ink, unicodedata.normalize("NFKD", name))
    return "".join(inked).translate(_TWINS).casefold()


def _leaves_ink(character: str) -> bool:
    if unicodedata.category(character) in ("Cf", "Zs"):
        return False
    return not any(words in unicodedata.name(character, "") for words in _INKLESS)
