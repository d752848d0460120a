"""Building the town and hiding the tiles: GB-3 to GB-8, GB-27 and GB-28."""

from dataclasses import dataclass
from random import Random
from typing import Literal, cast

from msgspec import convert
from msgspec.structs import replace

from treasureboard.board.text import translator
from treasureboard.games.chance import Chance, OneOf
from treasureboard.games.rules import AgainstTheRulesError, Seat
from treasureboard.games.tuples import with_seat, without
from treasureboard_games.gold_bug import tiles
from treasureboard_games.gold_bug.actions import Hoard
from treasureboard_games.gold_bug.state import Mystery, Options, Phase, Pile, Sighting
from treasureboard_games.gold_bug.tiles import Id, Tiles, in_order
from treasureboard_games.gold_bug.town import (
    BUILDINGS,
    TOWN_SQUARE,
    Building,
    Plot,
    Squares,
    Town,
    has_a_site,
    sites,
)

tr = translator(__name__)

Pieces = Literal["drawn", "solid"]


class Unpacking(Chance[Pieces]):
    """Which buildings are played with. The board's are solid, and cannot be turned over."""

    def draw(self, rng: Random) -> Pieces:
        return "drawn"

    def check(self, outcome: object) -> Pieces:
        return OneOf[Pieces](("drawn", "solid")).check(outcome)


class Filling(OneOf[bool]):
    """The spare clues go in the Square. Nothing is left to chance but when the hands are done."""


FILLING = Filling((True,))


@dataclass(frozen=True)
class Deal(Chance[Hoard]):
    """Three clues and an ID, from those that are left."""

    clues: Tiles
    ids: Tiles

    def draw(self, rng: Random) -> Hoard:
        clues = rng.sample(self.clues, tiles.CLUES_PER_BUILDING)
        return Hoard(in_order(clues), cast(Id, rng.choice(self.ids)))

    def check(self, outcome: object) -> Hoard:
        hoard = convert(outcome, Hoard)
        if len(hoard.clues) != tiles.CLUES_PER_BUILDING or set(hoard.clues) - set(tiles.CLUES):
            raise AgainstTheRulesError(tr("A building hides three clues and one ID (GB-3)."))
        if not hoard.vouched and self.lacks((*hoard.clues, hoard.id)):
            raise AgainstTheRulesError(tr("No such tile is left in the box (GB-1)."))
        return replace(hoard, clues=in_order(hoard.clues))

    def lacks(self, dealt: Tiles) -> Tiles:
        return without(dealt, (*self.clues, *self.ids))


@dataclass(frozen=True)
class Planning(Chance[Town]):
    """GB-28: a whole town, laid by the rules that players follow."""

    options: Options
    players: int
    mirrors: bool

    def draw(self, rng: Random) -> Town:
        town: Town = (TOWN_SQUARE,)
        while len(town) <= town_size(self.players):
            if choices := permitted(town, self.options, self.players, self.mirrors):
                building = rng.choice(choices)
                town += (Plot(building, rng.choice(sites(town, building, self.mirrors))),)
            else:
                town = (TOWN_SQUARE,)
        return town

    def check(self, outcome: object) -> Town:
        town: Town = convert(outcome, Town)
        is_whole = town[:1] == (TOWN_SQUARE,) and len(town) == town_size(self.players) + 1
        if is_whole and all(self._fits(town[:n], town[n]) for n in range(1, len(town))):
            return town
        raise AgainstTheRulesError(tr("No town can be laid out like that (GB-3 to GB-5)."))

    def _fits(self, town: Town, plot: Plot) -> bool:
        return any(
            plot.place == building and plot.squares in sites(town, building, self.mirrors)
            for building in permitted(town, self.options, self.players, self.mirrors)
        )


def start(players: int, options: Options) -> Mystery:
    return Mystery(
        options=options,
        cards=tuple(map(tiles.starting_card, range(players))),
        hunters=(TOWN_SQUARE.place,) * players,
        tokens=((),) * players,
        seen=({},) * players,
        cards_seen=({},) * players,
        piles={"square": Pile()},
    )


def placers(players: int, starter: Seat) -> list[Seat]:
    """GB-3 and GB-4: who places each building."""
    clockwise = [(starter + turn) % players for turn in range(players)]
    return clockwise + clockwise[::-1] + (clockwise if players == 3 else [])


def town_size(players: int) -> int:
    """Count the buildings of a whole town, which the Square is not one of."""
    return len(placers(players, starter=0))


def to_place(mystery: Mystery) -> int:
    return town_size(mystery.players) + 1 - len(mystery.town)


def unbuilt(town: Town) -> list[Building]:
    built = {plot.place for plot in town}
    return [building for building in BUILDINGS if building not in built]


def wanted(town: Town, options: Options, players: int) -> list[Building]:
    """GB-5 and GB-26: the buildings that may come next, if they fit."""
    compulsory = {"town_hall", "hospital"} | (set() if options.plain_town else {"police_station"})
    missing = [building for building in unbuilt(town) if building in compulsory]
    return missing if len(missing) > town_size(players) - len(town) else unbuilt(town)


def permitted(town: Town, options: Options, players: int, mirrors: bool) -> list[Building]:
    return [each for each in wanted(town, options, players) if has_a_site(town, each, mirrors)]


def choices(mystery: Mystery) -> list[Building]:
    return permitted(mystery.town, mystery.options, mystery.players, mystery.mirrors)


def ids_in_play(options: Options, players: int) -> Tiles:
    """GB-27. The red IDs come first in the box."""
    return tiles.ALL_IDS[: town_size(players)] if options.no_dead_trails else tiles.ALL_IDS


def in_the_box(mystery: Mystery) -> Deal:
    piles = mystery.piles.values()
    ids = ids_in_play(mystery.options, mystery.players)
    return Deal(
        without(tiles.ALL_CLUES, (tile for pile in piles for tile in pile.tiles)),
        without(ids, (pile.id for pile in piles if pile.id)),
    )


def spare_clues(players: int) -> int:
    return len(tiles.ALL_CLUES) - tiles.CLUES_PER_BUILDING * town_size(players)


def deal(mystery: Mystery, hoard: Hoard) -> Mystery:
    building, seat = mystery.placing, mystery.seat
    assert building is not None
    seen = {**mystery.seen[seat], building: Sighting(hoard.clues, hoard.id)}
    dealt = replace(
        mystery,
        piles={**mystery.piles, building: Pile(hoard.clues, hoard.id)},
        seen=with_seat(mystery.seen, seat, seen),
        phase=Phase.PLACE,
    )
    return build(dealt, mystery.plan[len(mystery.town)].squares) if mystery.plan else dealt


def build(mystery: Mystery, squares: Squares) -> Mystery:
    assert mystery.placing is not None
    town = (*mystery.town, Plot(mystery.placing, squares))
    return next_placement(replace(mystery, town=town, placing=None))


def next_placement(mystery: Mystery) -> Mystery:
    if not to_place(mystery):
        phase = Phase.SPARES if spare_clues(mystery.players) else Phase.ACT
        return replace(mystery, phase=phase, seat=mystery.starter)
    seat = placers(mystery.players, mystery.starter)[len(mystery.town) - 1]
    if mystery.plan:
        placing = mystery.plan[len(mystery.town)].place
        return replace(mystery, phase=Phase.DEAL, seat=seat, placing=placing)
    if choices(mystery):
        return replace(mystery, phase=Phase.CHOOSE, seat=seat)
    # GB-6.
    return start(mystery.players, mystery.options)


def fill_the_square(mystery: Mystery) -> Mystery:
    # More seem to be left only if a tile that was vouched for has been counted twice.
    spares = in_the_box(mystery).clues[: spare_clues(mystery.players)]
    return replace(mystery, piles={**mystery.piles, "square": Pile(spares)}, phase=Phase.ACT)
