"""The nouns of Gem Hunter: its options, state, actions and view."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from treasureboard.board.squares import Side, Square
from treasureboard.board.text import translator
from treasureboard.games.hints import Heat
from treasureboard.games.options import EasyBots
from treasureboard.games.rules import BaseAction, BaseOptions, Seat

tr = translator(__name__)

_UNLESS_GIVEN = tr.mark("Unless given, 10 on screens, and on the board as many as the tray has.")


class Options(BaseOptions, frozen=True):
    rows: Annotated[
        Side | None, Meta(title=tr.mark("Rows of tiles"), description=_UNLESS_GIVEN)
    ] = None
    columns: Annotated[
        Side | None,
        Meta(
            title=tr.mark("Columns of tiles"),
            description=tr.mark("Likewise. 7x7 is a short game for two."),
        ),
    ] = None
    glint: Annotated[
        bool,
        Meta(
            title=tr.mark("Glint"),
            description=tr.mark("After six rounds with no gem, one shows. Recommended."),
        ),
    ] = False
    winding_paths: Annotated[
        bool,
        Meta(title=tr.mark("Winding paths"), description=tr.mark("A move may turn at every step.")),
    ] = False
    chalk_marks: Annotated[
        bool,
        Meta(
            title=tr.mark("Chalk marks"), description=tr.mark("Traps and empty tiles stay marked.")
        ),
    ] = False
    target: Annotated[
        Annotated[int, Meta(ge=1, le=40)] | None,
        Meta(
            title=tr.mark("Gems to find"),
            description=tr.mark("The game ends at this many. Unless given, all."),
        ),
    ] = None
    hints: Annotated[
        bool,
        Meta(
            title=tr.mark("Hints"),
            description=tr.mark("An empty tile is cold, warm or hot, by the gems beside it."),
        ),
    ] = False
    easy_bots: EasyBots = False


class Phase(StrEnum):
    MEASURE = "measure"
    SHUFFLE = "shuffle"
    WHO_STARTS = "who_starts"
    ENTER = "enter"
    ROLL = "roll"
    ROLLING = "rolling"
    MOVE = "move"
    SIDESTEP = "sidestep"
    GLINT = "glint"
    OVER = "over"


Trap = Literal["pit", "web", "quicksand", "scarab", "mummy"]
Tile = Literal["gem", "empty", Trap]


class Turned(Struct, frozen=True):
    """A tile that someone has landed on."""

    seat: Seat
    square: Square
    tile: Tile
    gems: int
    """What it did to their hoard: 1, 0 or -1."""


class Tomb(Struct, frozen=True, kw_only=True):
    options: Options
    phase: Phase
    rows: int
    columns: int
    pawns: tuple[Square | None, ...]
    gems: tuple[int, ...]
    skips: tuple[bool, ...]
    tiles: Mapping[Square, Tile] = {}
    hidden: int = 0
    """How many gems are face down."""
    found: frozenset[Square] = frozenset()
    glints: frozenset[Square] = frozenset()
    chalked: frozenset[Square] = frozenset()
    seat: Seat = 0
    contenders: tuple[Seat, ...] = ()
    """Those who are rolling to start, and `bids` is what the first of them have rolled."""
    bids: tuple[int, ...] = ()
    turns: int = 0
    """How many have ended or been missed."""
    quiet_turns: int = 0
    """Since the last gem or glint."""
    roll: int | None = None
    aim: Square | None = None
    """The rival's square, during a sidestep."""
    turned: Turned | None = None
    """On show until the next player acts."""
    landings: int = 0

    @property
    def players(self) -> int:
        return len(self.pawns)


class Enter(BaseAction, frozen=True, tag="enter"):
    to: Square


class Roll(BaseAction, frozen=True, tag="roll"):
    pass


class MoveTo(BaseAction, frozen=True, tag="move"):
    to: Square


class Sidestep(BaseAction, frozen=True, tag="sidestep"):
    to: Square


TombAction = Enter | Roll | MoveTo | Sidestep


class OtherTray(Struct, frozen=True, tag="other_tray"):
    """A correction: another tray was docked before the first tile was turned."""

    side: Side


class TombView(Struct, frozen=True, kw_only=True):
    rows: int
    columns: int
    phase: Phase
    turn: Seat | None
    round: int
    roll: int | None
    reach: tuple[Square, ...]
    """The squares that the seat which is due may name."""
    aim: Square | None
    pawns: tuple[Square | None, ...]
    gems: tuple[int, ...]
    skips: tuple[bool, ...]
    hidden: int
    turned: Turned | None
    face_up: Mapping[Square, Tile]
    """Gems that have been found, chalked tiles, and at the end, all of them."""
    glints: tuple[Square, ...]
    to_find: int
    """How many more gems end the game."""
    hints: Mapping[Square, Heat]
    """One for each empty tile on show, or none at all without the house rule."""


class TombSecrets(Struct, frozen=True):
    tiles: Mapping[Square, Tile]
