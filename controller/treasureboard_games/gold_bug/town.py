"""The buildings, their shapes, and where they may stand."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache, lru_cache, reduce
from typing import Literal, get_args

from msgspec import Struct

from treasureboard.board.squares import Square, in_reading_order, position, square_at
from treasureboard.board.text import Text, translator

tr = translator(__name__)

Building = Literal[
    "town_hall",
    "library",
    "locksmith",
    "taxi_rank",
    "hospital",
    "bank",
    "police_station",
    "railway_station",
    "newspaper",
    "post_office",
    "inn",
    "church",
]
"""Also the name of its token."""
Place = Building | Literal["square"]
Squares = tuple[Square, ...]

SIDE = 10
BUILDINGS: tuple[Building, ...] = get_args(Building)
ORIGINAL_POWERS = BUILDINGS[:5]

_TITLES: dict[Place, Text] = {
    "town_hall": tr("the Town Hall"),
    "library": tr("the Library"),
    "locksmith": tr("the Locksmith"),
    "taxi_rank": tr("the Taxi Rank"),
    "hospital": tr("the Hospital"),
    "bank": tr("the Bank"),
    "police_station": tr("the Police Station"),
    "railway_station": tr("the Railway Station"),
    "newspaper": tr("the Newspaper"),
    "post_office": tr("the Post Office"),
    "inn": tr("the Inn"),
    "church": tr("the Church"),
    "square": tr("the Square"),
}

_DRAWINGS: dict[Building, str] = {
    "town_hall": "## ## #.",
    "library": "#. #. #. ##",
    "locksmith": ".# .# ## #.",
    "taxi_rank": "# # # # #",
    "hospital": ".# ## .# .#",
    "bank": "#.# ###",
    "police_station": "#.. #.. ###",
    "railway_station": "##. .#. .##",
    "newspaper": "#.. ##. .##",
    "post_office": "### .#. .#.",
    "inn": ".## ##. .#.",
    "church": ".#. ### .#.",
}
"""GB-20 and GB-21. Each piece from above, a row at a time."""


class Plot(Struct, frozen=True):
    """A building, or the Square, and the squares that it stands on in reading order."""

    place: Place
    squares: Squares


Town = tuple[Plot, ...]
"""The Square, then the buildings in the order of their placing."""

TOWN_SQUARE = Plot("square", ("E5", "E6", "F5", "F6"))

_Cells = frozenset[tuple[int, int]]


def title(place: Place) -> Text:
    """Name a place within a sentence."""
    return _TITLES[place]


def any_of(places: Iterable[Place]) -> Text:
    """Give "the Bank or the Inn"."""
    return reduce(
        lambda one, other: tr("{one} or {other}", one=one, other=other), map(title, places)
    )


def squares_of(town: Town, place: Place) -> Squares:
    return next(plot.squares for plot in town if plot.place == place)


@cache
def outline(building: Building) -> Squares:
    """Give a building's shape, unturned, in the north-west corner."""
    return _squares(_cells(building), 0, 0)


@lru_cache(maxsize=64)
def shape_of(squares: Squares) -> Building | None:
    """Name the building that covers just these squares, right way up."""
    return next((b for b in BUILDINGS if squares in dict(_positions(b, False))), None)


def sites(town: Town, building: Building, mirrored: bool) -> list[Squares]:
    """GB-3 and GB-4: list everywhere that a building may be placed."""
    return list(_sites(town, building, mirrored))


def has_a_site(town: Town, building: Building, mirrored: bool) -> bool:
    return any(_sites(town, building, mirrored))


def _sites(town: Town, building: Building, mirrored: bool) -> Iterator[Squares]:
    taken, edge = _taken_and_edge(town)
    return (at for at, mask in _positions(building, mirrored) if mask & edge and not mask & taken)


@lru_cache(maxsize=64)
def _taken_and_edge(town: Town) -> tuple[int, int]:
    """Give the masks of the squares that are built on, and of those beside the inner ring."""
    taken = _mask(square for plot in town for square in plot.squares)
    inner_ring = {"square", *neighbours(town)["square"]}
    edge = 0
    for plot in town:
        edge |= _beside(plot.squares) if plot.place in inner_ring else 0
    return taken, edge


@lru_cache(maxsize=64)
def neighbours(town: Town) -> Mapping[Place, tuple[Place, ...]]:
    """GB-4: say which places share an edge."""
    masks = {plot.place: _mask(plot.squares) for plot in town}
    return {
        plot.place: tuple(place for place, mask in masks.items() if mask & _beside(plot.squares))
        for plot in town
    }


def cuts_off_the_locksmith(touching: Mapping[Place, Collection[Place]], lock: Place) -> bool:
    """Say whether every way from the Square to the Locksmith leads through the lock."""
    reached: list[Place] = ["square"]
    for place in reached:
        reached += [door for door in touching[place] if door != lock and door not in reached]
    return "locksmith" in touching and "locksmith" not in reached


@cache
def _positions(building: Building, mirrored: bool) -> tuple[tuple[Squares, int], ...]:
    """List every way to lay a building on an empty grid, each with a bit for each square."""
    cells, turns = _cells(building), set[_Cells]()
    for _ in range(4):
        cells = frozenset((column, -row) for row, column in cells)
        turns.add(_cornered(cells))
        if mirrored:
            turns.add(_cornered(frozenset((row, -column) for row, column in cells)))
    laid = [
        _squares(turn, down, across)
        for turn in sorted(turns, key=sorted)
        for down in range(SIDE - max(row for row, _ in turn))
        for across in range(SIDE - max(column for _, column in turn))
    ]
    return tuple((squares, _mask(squares)) for squares in laid)


def _cells(building: Building) -> _Cells:
    rows = enumerate(_DRAWINGS[building].split())
    return frozenset((row, at) for row, line in rows for at, mark in enumerate(line) if mark == "#")


def _cornered(cells: _Cells) -> _Cells:
    top, left = min(row for row, _ in cells), min(column for _, column in cells)
    return frozenset((row - top, column - left) for row, column in cells)


def _squares(cells: _Cells, down: int, across: int) -> Squares:
    return in_reading_order(square_at(row + down, column + across) for row, column in cells)


def _mask(squares: Iterable[Square]) -> int:
    # A spare column keeps the end of one row from touching the start of the next.
    return sum(1 << row * (SIDE + 1) + column for row, column in map(position, squares))


@lru_cache(maxsize=256)
def _beside(squares: Squares) -> int:
    mask = _mask(squares)
    return (mask << 1 | mask >> 1 | mask << SIDE + 1 | mask >> SIDE + 1) & ~mask
