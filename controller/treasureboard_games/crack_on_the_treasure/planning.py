"""Plannin': where the pool may be laid (CT-3 and CT-4), by the players or by chance (CT-30)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from msgspec import Struct, ValidationError, convert

from treasureboard.board.squares import position
from treasureboard.board.text import translator
from treasureboard.games.chance import Chance
from treasureboard.games.rules import AgainstTheRulesError
from treasureboard_games.crack_on_the_treasure.sea import (
    ISLAND,
    LANDMARKS,
    NEIGHBOURS,
    PIECE_OF,
    START,
    Chart,
    Element,
    Hex,
)

tr = translator(__name__)

POOL: Mapping[Element, int] = {
    "whirlpool": 3,
    "rock": 4,
    "piranhas": 5,
    "current": 5,
    "timber": 4,
    "crewmate": 4,
}


class Laid(Struct, frozen=True, omit_defaults=True):
    element: Element
    at: Hex
    toward: Hex | None = None


def pool(chart: Chart) -> dict[Element, int]:
    """Count what has yet to be laid."""
    laid = [*chart.environment.values(), *chart.loot.values()]
    left = {element: count - laid.count(element) for element, count in POOL.items()}
    return {element: count for element, count in left.items() if count}


def places(chart: Chart) -> Iterator[tuple[Element, Hex]]:
    for element in pool(chart):
        barred = _barred(chart, element)
        may_block = element in ("rock", "current")
        for at in PIECE_OF:
            if at not in barred and (not may_block or _leaves_the_sea_open(chart, element, at)):
                yield element, at


def flaw(chart: Chart, element: Element, at: Hex) -> str | None:
    """Say what keeps an element off a hex."""
    if at not in PIECE_OF:
        return tr("{at} is not on the map.", at=at)
    if why := _barred(chart, element).get(at):
        return why
    if _leaves_the_sea_open(chart, element, at):
        return None
    if element == "rock":
        return tr("A rock on {at} would block a current or cut off part of the sea.", at=at)
    return tr("A current on {at} would cut off part of the sea, whichever way it ran.", at=at)


def aims(chart: Chart, at: Hex) -> Iterator[Hex]:
    """CT-15 and CT-16. A loop, like a push on to a rock, would leave no way back to the start."""
    currents = tuple(chart.currents.items())
    return (to for to in NEIGHBOURS[at] if _is_open(chart.rocks, (*currents, (at, to))))


def lay(chart: Chart, laid: Laid) -> Chart:
    if laid.element == "timber" or laid.element == "crewmate":
        return chart.with_loot(laid.at, laid.element)
    if laid.toward:
        return chart.with_current(laid.at, laid.toward)
    return chart.with_environment(laid.at, laid.element)


def _barred(chart: Chart, element: Element) -> dict[Hex, str]:
    """Give the hexes that a glance rules out, each with the last reason that applies to it."""
    barred: dict[Hex, str] = {}
    if element in ("timber", "crewmate"):
        barred |= dict.fromkeys(chart.rocks, tr("A rock holds no loot."))
        barred |= dict.fromkeys(chart.loot, tr("There is loot there already."))
    else:
        if element == "rock":
            near = (beside for at in (*LANDMARKS, *chart.rocks) for beside in NEIGHBOURS[at])
            barred |= dict.fromkeys(
                near, tr("A rock may not touch the start, an exit or another rock.")
            )
            barred |= dict.fromkeys(chart.loot, tr("A rock holds no loot."))
        barred |= dict.fromkeys(NEIGHBOURS[ISLAND], tr("No hazard may touch the island."))
        barred |= dict.fromkeys(chart.environment, tr("There is a hazard there already."))
    return barred | dict.fromkeys(
        LANDMARKS, tr("Nothing goes on the island, the start or an exit.")
    )


def _leaves_the_sea_open(chart: Chart, element: Element, at: Hex) -> bool:
    if element == "rock":
        return _is_open((*chart.rocks, at), tuple(chart.currents.items()))
    return element != "current" or any(aims(chart, at))


# Hundreds of placings are tried each turn, so a set of hexes is a number with a bit for each.
# Rows are skewed, which puts any hex's neighbours at the same six shifts.
_ROW = 16
_BIT = {
    at: 1 << (row * _ROW + column - row // 2 + 5)
    for at, (row, column) in zip(PIECE_OF, map(position, PIECE_OF), strict=True)
}
_SEA = sum(_BIT.values())


def _around(hexes: int) -> int:
    north, south = hexes >> _ROW, hexes << _ROW
    return hexes << 1 | hexes >> 1 | north | north << 1 | south | south >> 1


@lru_cache(maxsize=1024)
def _is_open(rocks: tuple[Hex, ...], currents: tuple[tuple[Hex, Hex], ...]) -> bool:
    """Whether a ship can sail from the start to every hex that is no rock, and back."""
    pushes = [(_BIT[at], _BIT[toward]) for at, toward in currents]
    water = _SEA - sum(_BIT[rock] for rock in rocks)
    still = water - sum(at for at, _ in pushes)
    # Still water can be crossed both ways, so one flood of it does most of the work of two.
    home = _BIT[START]
    while (wider := home | _around(home) & still) != home:
        home = wider
    out = back = home
    while True:
        further_out = out | _around(out & still) & water
        further_back = back | _around(back) & still
        for at, toward in pushes:
            further_out |= toward & water if out & at else 0
            further_back |= at if back & toward else 0
        if (further_out, further_back) == (out, back):
            return out == back == water
        out, back = further_out, further_back


@dataclass(frozen=True)
class QuickChart(Chance[tuple[Laid, ...]]):
    def draw(self, rng: Random) -> tuple[Laid, ...]:
        chart, all_laid = Chart(), []
        for element in (element for element, count in POOL.items() for _ in range(count)):
            hexes = rng.sample(list(PIECE_OF), len(PIECE_OF))
            if at := next((at for at in hexes if not flaw(chart, element, at)), None):
                toward = rng.choice(list(aims(chart, at))) if element == "current" else None
                all_laid.append(Laid(element, at, toward))
                chart = lay(chart, all_laid[-1])
        return tuple(all_laid)

    def check(self, outcome: object) -> tuple[Laid, ...]:
        try:
            all_laid = convert(outcome, tuple[Laid, ...])
        except ValidationError as error:
            raise AgainstTheRulesError(f"That is no chart: {error}.") from None
        chart = Chart()
        for laid in all_laid:
            is_placed = laid.element in pool(chart) and not flaw(chart, laid.element, laid.at)
            ways = aims(chart, laid.at) if is_placed and laid.element == "current" else [None]
            if not (is_placed and laid.toward in ways):
                raise AgainstTheRulesError(f"No {laid.element} can lie so on {laid.at} (CT-4).")
            chart = lay(chart, laid)
        if any(places(chart)):
            raise AgainstTheRulesError("That chart leaves out part of the pool (CT-3).")
        return all_laid
