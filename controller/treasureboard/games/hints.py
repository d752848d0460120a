"""Warmer-or-colder hints: an opened square tells how much is still hidden beside it."""

from collections.abc import Collection, Iterable, Mapping
from random import Random
from typing import Literal

from treasureboard.board.cues import Light, Pattern, Tune
from treasureboard.board.squares import LARGEST_SIDE, Square, in_reading_order, position, square_at
from treasureboard.board.text import Text, translator
from treasureboard.board.tunes import tune

tr = translator(__name__)

Heat = Literal["cold", "warm", "hot"]
"""None, one, or two or more of the four squares beside it hide something."""

_HEATS: tuple[Heat, ...] = ("cold", "warm", "hot")
_HOT = _HEATS.index("hot")

HEAT_LIGHTS: Mapping[Heat, Light] = {
    "cold": Light("#80c0ff", Pattern.DIM),
    "warm": Light("#ff8040"),
    "hot": Light("#ff2000", Pattern.BLINK),
}
HEAT_TUNES: Mapping[Heat, Tune] = {
    "cold": tune("-*3 C4*5"),
    "warm": tune("-*3 G5*2 - G5*2"),
    "hot": tune("-*5 G6 - G6 - G6 - G6 - G6", 55),
}
"""Each begins with a rest, since it follows the sound of what was found."""

_IN_WORDS: Mapping[Heat, Text] = {
    "cold": tr("It is cold there."),
    "warm": tr("It is warm there."),
    "hot": tr("It is hot there."),
}


def heat_in_words(hint: Heat | None) -> Text | None:
    """Give the sentence that follows a find, if it came with a hint."""
    return _IN_WORDS[hint] if hint else None


def beside(square: Square) -> list[Square]:
    """List the squares to the north, west, east and south, on the largest board."""
    row, column = position(square)
    places = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
    return [square_at(*it) for it in places if min(it) >= 0 and max(it) < LARGEST_SIDE]


def heat(square: Square, hidden: Collection[Square]) -> Heat:
    return _HEATS[min(_HOT, sum(at in hidden for at in beside(square)))]


def scatter(
    count: int,
    among: Iterable[Square],
    hints: Mapping[Square, Heat],
    rng: Random,
    unfelt: Collection[Square] = (),
) -> frozenset[Square]:
    """Hide things so that every hint is true, for a `redraw`. No hint counts an `unfelt` square.

    It is not told where they really are, so it cannot favour the truth. Any layout that fits may
    come up, though not all are equally likely.
    """
    places = in_reading_order(among)
    felt = {square: n for n, square in enumerate(places) if square not in unfelt}
    ways = {at: [felt[it] for it in beside(at) if it in felt] for at in hints}
    least = {at: _HEATS.index(hints[at]) for at in hints}
    # What is left to decide depends only on the hints that have a square on each side of a place.
    under_way = [
        [at for at, way in ways.items() if way and way[0] < n <= way[-1]]
        for n in range(len(places) + 1)
    ]
    touched = [[at for at, way in ways.items() if n in way] for n in range(len(places))]
    dead_ends: set[tuple[int, ...]] = set()

    def can_hold(at: Square, found: int, n: int) -> bool:
        is_too_many = found > least[at] and least[at] != _HOT
        return not is_too_many and found + sum(later > n for later in ways[at]) >= least[at]

    def place(n: int, left: int, found: dict[Square, int]) -> list[Square] | None:
        key = (n, left, *(min(_HOT, found[at]) for at in under_way[n]))
        if not 0 <= left <= len(places) - n or key in dead_ends:
            return None
        if n == len(places):
            return []
        first = rng.randrange(len(places) - n) < left
        for hides in (first, not first):
            after = found | {at: found[at] + hides for at in touched[n]}
            fits = all(can_hold(at, after[at], n) for at in touched[n])
            if fits and (rest := place(n + 1, left - hides, after)) is not None:
                return [places[n], *rest] if hides else rest
        dead_ends.add(key)
        return None

    is_possible = all(can_hold(at, 0, -1) for at in hints)
    if not is_possible or (layout := place(0, count, dict.fromkeys(hints, 0))) is None:
        raise ValueError(f"No layout of {count} agrees with the hints {hints}.")
    return frozenset(layout)
