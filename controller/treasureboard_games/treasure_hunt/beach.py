"""The lie of the beach: homes, how far a roll reaches, and burying the coins."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from random import Random

from msgspec import convert

from treasureboard.board.squares import Square, in_reading_order, position, rim, square_at, squares
from treasureboard.board.text import translator
from treasureboard.games.chance import Hiding
from treasureboard.games.rules import AgainstTheRulesError
from treasureboard_games.treasure_hunt.state import Options, Shaken

tr = translator(__name__)

# TH-2, by the number of players.
_COINS = {2: 7, 3: 7, 4: 7, 5: 8, 6: 10, 7: 11, 8: 12}
_TARGET = {2: 4, 3: 3, 4: 2, 5: 2, 6: 2, 7: 2, 8: 2}

_COMPASS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
_DIAGONALS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def coin_count(players: int, options: Options) -> int:
    """TH-2 and TH-26."""
    return options.coins_buried or _COINS[players]


def target(players: int, options: Options) -> int:
    """TH-2 and TH-26."""
    return options.target or _TARGET[players]


def steps_between(one: Square, other: Square) -> int:
    (row, column), (other_row, other_column) = position(one), position(other)
    return abs(row - other_row) + abs(column - other_column)


def usual_side(players: int) -> int:
    """TH-3."""
    return 6 if players <= 4 else 7


@cache
def homes(side: int, players: int) -> tuple[Square, ...]:
    """TH-5. The sums are doubled so that halves round up without floating point."""
    edge = rim(side)
    return tuple(
        edge[((side - 1) // 2 + (2 * seat * len(edge) + players) // (2 * players)) % len(edge)]
        for seat in range(players)
    )


@cache
def reach(side: int, start: Square, face: str, diagonals: bool) -> tuple[Square, ...]:
    """TH-7, TH-8 and TH-23: where a roll leads on an empty beach, staying put included."""
    if face in _COMPASS:
        down, across = _COMPASS[face]
        steps = [(down, across), (2 * down, 2 * across)]
    else:
        steps = [*_COMPASS.values(), *(_DIAGONALS if diagonals else ())]
    row, column = position(start)
    return in_reading_order(
        square_at(row + down, column + across)
        for down, across in [(0, 0), *steps]
        if 0 <= row + down < side and 0 <= column + across < side
    )


@dataclass(frozen=True)
class Burial(Hiding[Shaken]):
    """TH-6: where the coins lie when play begins."""

    players: int
    options: Options
    side: int | None
    """None leaves it to the tray, or to TH-3 on screens."""
    from_bank: bool = False

    def draw(self, rng: Random) -> Shaken:
        side = self.side or usual_side(self.players)
        sand = [square for square in squares(side) if square not in homes(side, self.players)]
        coins = rng.sample(sand, coin_count(self.players, self.options))
        return Shaken(side, in_reading_order(coins), self.from_bank)

    def at(self, squares: Collection[Square]) -> Shaken:
        side = self.side or usual_side(self.players)
        return self.check(Shaken(side, in_reading_order(squares), self.from_bank))

    def check(self, outcome: object) -> Shaken:
        shaken = convert(outcome, Shaken)
        check_shake(shaken, self.side, coin_count(self.players, self.options))
        under_homes = set(shaken.coins).intersection(homes(shaken.side, self.players))
        can_be_won = len(shaken.coins) - len(under_homes) >= target(self.players, self.options)
        if 3 * len(under_homes) > len(shaken.coins) or not can_be_won:
            raise AgainstTheRulesError(tr("Too many coins are out of reach. Shake again (TH-6)."))
        return shaken


def check_shake(shaken: Shaken, side: int | None, count: int) -> None:
    if side not in (None, shaken.side):
        raise AgainstTheRulesError(
            tr("This match is played on the {side}x{side} tray. Use that one.", side=side)
        )
    if not len(shaken.coins) == len(set(shaken.coins) & set(squares(shaken.side))) == count:
        raise AgainstTheRulesError(
            tr.plural(
                "Hide {n} coin, under a lid (TH-6).",
                "Hide {n} coins, each under its own lid (TH-6).",
                count,
            )
        )
