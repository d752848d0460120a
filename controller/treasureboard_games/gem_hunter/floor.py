"""The floor of the tomb: its tiles, and the ways across it."""

from dataclasses import dataclass
from functools import cache
from itertools import cycle, islice, product
from random import Random
from typing import get_args

from treasureboard.board.squares import LARGEST_SIDE, SMALLEST_SIDE, Square, position, square_at
from treasureboard.board.text import translator
from treasureboard.games.chance import Chance, Die
from treasureboard.games.rules import AgainstTheRulesError
from treasureboard_games.gem_hunter.state import Tile, Trap

tr = translator(__name__)

D4 = Die(("1", "2", "3", "4"))
TRAPS: tuple[Trap, ...] = get_args(Trap)


@dataclass(frozen=True)
class TraySide(Chance[int]):
    """The side that is left to the referee: the docked tray's, or the full game's on screens."""

    def draw(self, rng: Random) -> int:
        return LARGEST_SIDE

    def check(self, outcome: object) -> int:
        if isinstance(outcome, int) and SMALLEST_SIDE <= outcome <= LARGEST_SIDE:
            return outcome
        raise AgainstTheRulesError(tr("The sides of the grid run from 5 to 10 (GH-22)."))


@cache
def grid(rows: int, columns: int) -> tuple[Square, ...]:
    return tuple(square_at(*place) for place in product(range(rows), range(columns)))


def mix(count: int) -> list[Tile]:
    """GH-22, unshuffled. Fifths never fall on a half, so there is no doubt about the rounding."""
    gems, traps = round(count * 2 / 5), round(count / 5)
    tiles: list[Tile] = ["gem"] * gems
    tiles += islice(cycle(TRAPS), traps)
    tiles += ["empty"] * (count - len(tiles))
    return tiles


def around(rows: int, columns: int, square: Square) -> tuple[Square, ...]:
    return reach(rows, columns, square, 1, False)


@cache
def reach(rows: int, columns: int, start: Square, steps: int, winding: bool) -> tuple[Square, ...]:
    """GH-8 and GH-25, in reading order.

    A winding path has room to waste any number of steps, so it ends on every tile in range.
    """
    row, column = position(start)
    offsets = range(-steps, steps + 1) if winding else (-steps, 0, steps)
    return tuple(
        square_at(row + down, column + across)
        for down, across in product(offsets, offsets)
        if (down or across) and 0 <= row + down < rows and 0 <= column + across < columns
    )
