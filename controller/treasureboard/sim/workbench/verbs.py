"""What can be done at the workbench. Each is posted as `{"do": its tag, ...its fields}`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from treasureboard.board.cues import CoinSide, DieFace
from treasureboard.board.seats import COLOUR_NAMES
from treasureboard.board.squares import Side, Square
from treasureboard.board.tiles import Code, Rack
from treasureboard.sim.faults import Fault
from treasureboard.sim.hands.hands import Edge
from treasureboard.sim.workbench.places import BuildingName, Spelt
from treasureboard.sim.world import Fit


class _Verb(Struct, frozen=True, kw_only=True, tag_field="do", forbid_unknown_fields=True):
    ms: Annotated[int, Meta(ge=0, le=10_000)] | None = None
    """How long to wait afterwards, or to hold a button. By default, long enough to be sensed."""


class Shake(_Verb, frozen=True, tag="shake"):
    """What is left out is taken from the match."""

    side: Side | None = None
    coins: Annotated[int, Meta(ge=0, le=100)] | list[Square] | None = None


class NextRoll(_Verb, frozen=True, tag="next_roll"):
    face: DieFace | CoinSide
    this_match: bool = False
    """Whether it is forgotten if the next throw is another match's."""


class LiftLid(_Verb, frozen=True, tag="lift_lid"):
    square: Square


class LayLid(_Verb, frozen=True, tag="lay_lid"):
    """Put an open lid down on another square."""

    square: Square
    on: Square


class ShutLid(_Verb, frozen=True, tag="shut_lid"):
    square: Square


class TakeCoin(_Verb, frozen=True, tag="take_coin"):
    square: Square


class PutCoin(_Verb, frozen=True, tag="put_coin"):
    square: Square
    askew: bool = False


class MovePawn(_Verb, frozen=True, tag="move_pawn"):
    start: Square = field(name="from")
    to: Square


class PlacePawn(_Verb, frozen=True, tag="place_pawn"):
    """Between matches, stand one pawn on a square, and put any others in the box."""

    square: Square | None = None
    """With none, every pawn goes in the box."""


class MoveTile(_Verb, frozen=True, tag="move_tile"):
    """Carry a tile. The box never runs out of any code."""

    start: Spelt = field(name="from")
    to: Spelt
    code: Code | None = None
    """Which tile, where several lie. By default, the first."""
    fit: Fit = "seated"


class PlaceBuilding(_Verb, frozen=True, tag="place_building"):
    name: BuildingName
    squares: Annotated[list[Square], Meta(max_length=100)] | None = None
    """By default, where it last stood."""


class LiftBuilding(_Verb, frozen=True, tag="lift_building"):
    name: BuildingName
    away: bool = False
    """Put it in the box."""


class MoveHunter(_Verb, frozen=True, tag="move_hunter"):
    seat: Annotated[int, Meta(ge=0, lt=len(COLOUR_NAMES))]
    to: BuildingName | None = None
    """With none, it is taken off the board."""


class Press(_Verb, frozen=True, tag="press"):
    button: Literal[
        "roll",
        "ok",
        "next",
        "back",
        "back+next",
        "back+ok",
        "next+ok",
        "roll+ok",
        "roll+next",
        "roll+back",
    ]


class LiftTray(_Verb, frozen=True, tag="lift_tray"):
    edge: Edge | None = None


class DockTray(_Verb, frozen=True, tag="dock_tray"):
    pass


class OpenCover(_Verb, frozen=True, tag="open_cover"):
    pass


class ShutCover(_Verb, frozen=True, tag="shut_cover"):
    pass


class Bump(_Verb, frozen=True, tag="bump"):
    square: Square | None = None
    """Hard enough to throw the coin out of this well."""


class SwitchFault(_Verb, frozen=True, tag="fault"):
    name: Fault
    on: bool = True
    square: Square | None = None
    rack: Rack | None = None


class Reset(_Verb, frozen=True, tag="reset"):
    """Empty the tray and the racks, mend every fault and forget any chosen rolls."""


Verb = (
    Shake
    | NextRoll
    | LiftLid
    | LayLid
    | ShutLid
    | TakeCoin
    | PutCoin
    | MovePawn
    | PlacePawn
    | MoveTile
    | PlaceBuilding
    | LiftBuilding
    | MoveHunter
    | Press
    | LiftTray
    | DockTray
    | OpenCover
    | ShutCover
    | Bump
    | SwitchFault
    | Reset
)
