"""How many of each print a build needs, and what to buy for them. No CAD imports.

The starter kit seats four at a 5x5 tray. The full one seats eight at a 10x10 tray, and has the
town and the racks. Prices are estimates in US dollars, not quotations.
"""

from typing import NamedTuple

from hardware import dimensions as d
from hardware.mechanics import plan, town_plan
from hardware.mechanics.paper import TILES
from treasureboard.board.tiles import RACKS_AND_READER
from treasureboard_games.gold_bug.tiles import CLUES_PER_BUILDING
from treasureboard_games.gold_bug.town import BUILDINGS, Building


class Needed(NamedTuple):
    starter: int
    full: int
    magnets: tuple[d.Magnet, ...] = ()
    screws: int = 0


class Supply(NamedTuple):
    item: str
    detail: str
    starter: int
    full: int
    dollars: float
    """For each."""


def stl_name(building: Building) -> str:
    return f"building-{building.replace('_', '-')}"


def _sizes(magnets: list[tuple[d.Magnet, d.Point]]) -> tuple[d.Magnet, ...]:
    return tuple(magnet for magnet, _ in magnets)


_RACKS = len(RACKS_AND_READER)
_POSTS = len(d.MODULE_HOLES)
_RAIL_SCREWS = len(plan.RAIL_SCREWS)

NEEDED = {
    "tray-5": Needed(1, 0),
    **{f"tray-10-{which}": Needed(0, 1) for which in ("nw", "ne", "sw", "se")},
    "lid": Needed(25, 100, tuple(magnet for magnet, *_ in d.LID_MAGNETS)),
    "cover": Needed(1, 1, (d.COVER_MAGNET,)),
    "clip": Needed(4, 8),
    "base-post": Needed(_POSTS, 4 * _POSTS, screws=1),
    "base-rest": Needed(_POSTS, 4 * _POSTS, screws=1),
    "base-corner": Needed(4, 4, screws=1),
    "base-rail": Needed(2, 6, screws=_RAIL_SCREWS),
    "base-north-rail": Needed(1, 1, screws=_RAIL_SCREWS),
    "base-west-rail": Needed(1, 1, screws=_RAIL_SCREWS),
    "hub-stand": Needed(1, 1, screws=len(d.HUB_HOLES)),
    "coin": Needed(7, 12, (d.COIN_MAGNET,)),
    "pawn": Needed(4, 8, (d.PAWN_MAGNET,)),
    "hunter": Needed(0, _RACKS - 1, (d.HUNTER_MAGNET,)),
    "spade": Needed(1, 1, (d.SPADE_MAGNET,) * 2),
    "home-marker": Needed(4, 8),
    "dish": Needed(4, 8),
    **{stl_name(name): Needed(0, 1, _sizes(town_plan.magnets(name))) for name in BUILDINGS},
    "square": Needed(0, 1, _sizes(town_plan.square_magnets())),
    "chest": Needed(0, 1),
    "chest-lid": Needed(0, 1),
    "tile": Needed(0, len(TILES), (d.TILE_MAGNET,) * len(d.TILE_SITES)),
    "tile-jig": Needed(0, 1),
    "rack-slots": Needed(0, _RACKS, screws=len(d.RACK_HOLES)),
    "rack-spacer": Needed(0, _RACKS * len(d.RACK_HOLES)),
    "rack-stand": Needed(0, _RACKS),
    "panel": Needed(1, 1),
    "flipper-frame": Needed(1, 1),
    "flipper-coin": Needed(1, 1),
    "flipper-wheel": Needed(1, 1),
    "flipper-pinion": Needed(1, 1),
    "flipper-index": Needed(1, 1, (d.INDEX_MAGNET,)),
}

FILAMENT = Supply("PLA filament", "grams; opaque for trays and lids", 800, 3600, 0.018)
"""The weight of the solids, and up to a quarter more for failed prints and changes of colour."""

_MAGNET_COSTS = {
    d.COIN_MAGNET: 0.03,
    d.LID_MAGNET: 0.04,
    d.COVER_MAGNET: 0.05,
    d.CANCELLING_MAGNET: 0.08,
    d.PAWN_MAGNET: 0.12,
    d.FOOT_MAGNET: 0.16,
    d.HUNTER_MAGNET: 0.35,
}


def _total(per_print: dict[str, int]) -> tuple[int, int]:
    return (
        sum(NEEDED[name].starter * each for name, each in per_print.items()),
        sum(NEEDED[name].full * each for name, each in per_print.items()),
    )


def _sheets(thickness: float, use: str, count: int, dollars: float) -> tuple[Supply, Supply]:
    """Give the starter kit's sheet, and the full kit's, which is three times the area."""
    return (
        Supply(f"Sheet {thickness:g} mm, 250 mm square", use, count, 0, dollars),
        Supply(f"Sheet {thickness:g} mm, 450 mm square", use, 0, count, 3 * dollars),
    )


SUPPLIES = (
    FILAMENT,
    *(
        Supply(
            f"Magnet {magnet} mm",
            "N35 disc, magnetised through its thickness",
            *_total({name: part.magnets.count(magnet) for name, part in NEEDED.items()}),
            cost,
        )
        for magnet, cost in _MAGNET_COSTS.items()
    ),
    *_sheets(plan.SHAKE_SHEET, "any stiff sheet: shake sheet", 1, 1.50),
    *_sheets(plan.FRAME_SHEET, "MDF or opaque acrylic: frame", plan.FRAME_LAYERS, 2.00),
    *_sheets(plan.BASE_PLATE, "flat ply or MDF: base plate", 1, 2.00),
    Supply(
        f"Clear acrylic rod {d.ROD_DIAMETER:g} mm",
        "500 mm long: light rods, flipper's axle",
        2,
        5,
        0.80,
    ),
    Supply(
        f"Steel washer M5 x {d.WASHER_DIAMETER:g} x {d.WASHER_THICKNESS:g} mm",
        "zinc-plated, since tiles do not cling to stainless",
        0,
        len(BUILDINGS) * (CLUES_PER_BUILDING + 1),
        0.08,
    ),
    Supply(
        f"Screw {plan.SCREW_DIAMETER:g} x {plan.SCREW_LENGTH:g} mm",
        "countersunk, self-tapping, A2 stainless",
        *_total({name: part.screws for name, part in NEEDED.items()}),
        0.03,
    ),
    Supply(
        f"Screw {plan.SCREW_DIAMETER:g} x {plan.FRAME_SCREW_LENGTH:g} mm",
        "countersunk, self-tapping, A2 stainless: frame",
        len(plan.frame_screws(5)),
        len(plan.frame_screws(10)),
        0.04,
    ),
    Supply("Screw M3 x 8 mm, with nut", "countersunk: flipper's motor", 2, 2, 0.08),
    Supply("Sticky paper", "A4 or Letter: labels, tile faces", 1, 2, 0.20),
)
