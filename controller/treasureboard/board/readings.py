"""What the sensors say once they have settled."""

from enum import Enum
from typing import Literal

from msgspec import Struct

from treasureboard.board.description import BoardDescription
from treasureboard.board.samples import Button
from treasureboard.board.squares import SMALLEST_SIDE, Square
from treasureboard.board.tiles import RACKS_AND_READER, RackReading

MANY_LIDS = SMALLEST_SIDE
"""A whole row's worth. So many are off only when the tray or the board itself has been moved."""

SETTING_STRAIGHT = 1.5
"""A piece that is lifted again within so many seconds of going down is only being set straight."""

Well = Literal["coin", "empty", "loose", "unclear"]
"""`loose` is a weak reading in an open well: a coin that is not lying flat in it."""


class Press(Struct, frozen=True):
    """A tap, reported when it ends, or a hold, reported once it has lasted."""

    button: Button
    held: bool = False


class Chord(Enum):
    """Two buttons held together."""

    ABANDON = (Button.BACK, Button.NEXT)
    MISTAKE = (Button.BACK, Button.OK)
    DEAD_LID = (Button.NEXT, Button.OK)
    AGAIN = (Button.ROLL, Button.OK)
    SCORE = (Button.ROLL, Button.NEXT)
    VOLUME = (Button.ROLL, Button.BACK)


class Lifting(Struct, frozen=True):
    """A lid that was seen to leave its square."""

    square: Square
    since: float
    back: bool = False
    alone: bool = True
    """No other lid has been off in the meantime."""
    certain: bool = False
    """It is neither a rattle, a flickering reed nor the first edge of a rising tray."""


class PawnStep(Struct, frozen=True):
    """A magnet was set down on a shut lid or a roof, or taken off it."""

    square: Square
    down: bool


Event = Press | Chord | PawnStep


class Readings(Struct, frozen=True, kw_only=True):
    now: float
    board: BoardDescription = BoardDescription()
    tray: int | None = None
    """The side of the docked tray. None while it is off the base, even by one edge."""
    missing_lids: frozenset[Square] | None = None
    """With no `tray`, but half its lids or more still sensed: the rest. Else None."""
    cover_open: bool = False
    open_lids: frozenset[Square] = frozenset()
    liftings: tuple[Lifting, ...] = ()
    """Each is listed until it is both back and certain. Lids found open are not listed."""
    coins: frozenset[Square] | None = None
    """None until the docked tray has been scanned at rest, and while no scans arrive."""
    wells_are_silent: bool = False
    """No scan of the wells has come for longer than it takes them to start."""
    may_have_missed_a_pawn: bool = False
    """A bump or a fault came with a change that may have been a pawn's. It names no square."""

    # These three can follow from a hidden coin, so nothing that the table sees may name them.
    unsettled: frozenset[Square] = frozenset()
    """Not yet scanned at rest since the level or the lid last moved."""
    unclear: frozenset[Square] = frozenset()
    """At a level that fits neither a coin nor an empty well."""
    loose: frozenset[Square] = frozenset()

    bad_reeds: frozenset[Square] = frozenset()
    """Squares whose lid cannot be sensed. They count as shut."""
    reeds_aside: frozenset[Square] = frozenset()
    """The `bad_reeds` that someone has chosen to play without."""
    bad_halls: frozenset[Square] = frozenset()
    """Squares whose well cannot be sensed. They count as empty."""
    halls_aside: frozenset[Square] = frozenset()
    """The `bad_halls` that someone has chosen to play without."""

    covered: frozenset[Square] | None = None
    """The squares under a building's feet, or under a pawn. `bad_halls` are never among them.

    It changes only once the whole tray is at rest, so a building comes or goes all at once.
    None whenever `coins` is, and like that, not for the table's eyes in a game with coins.
    """
    stacked: frozenset[Square] = frozenset()
    """Those that read like a foot with a Hunter over it, as a weak coin does too.

    They are not among `covered`, change along with it, and are as secret.
    """
    racks: tuple[RackReading | None, ...] = (None,) * len(RACKS_AND_READER)
    """The slots of each rack, and last of the reader. None for one that is unplugged, noisy, not
    fitted or not yet scanned, and while no scans arrive.

    No change is skipped: a slot that is emptied and refilled reads `empty` in between, even with
    the same kind of tile. One that is only jogged reads `unsettled`, and then its code again.
    """

    @property
    def no_lid_is_sensed(self) -> bool:
        """As when the reed cable is broken. Then nor can it be told whether a tray is docked."""
        return len(self.bad_reeds) >= SMALLEST_SIDE**2

    def well(self, square: Square) -> Well | None:
        """Say what lies in a well, or None until fresh scans have shown it."""
        if square in self.bad_halls:
            return "unclear"
        if self.coins is None or square in self.unsettled:
            return None
        if square in self.loose:
            return "loose"
        if square in self.unclear:
            return "unclear"
        return "coin" if square in self.coins else "empty"
