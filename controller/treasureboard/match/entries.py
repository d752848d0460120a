"""Everything that can happen in a match. The same entries serve every game.

Tags and field names are the stored format: add to them, and never rename one.
"""

from typing import Any, Literal

from msgspec import Struct

from treasureboard.board.seats import Player
from treasureboard.board.squares import Square
from treasureboard.games.moves import Move, Stored
from treasureboard.games.rules import Seat

Play = Literal["board", "screens"]


class Peek(Stored, frozen=True, tag="peek"):
    square: Square
    under: str = ""
    """The piece that was lifted, if it was not the square's lid."""


class Pardon(Stored, frozen=True, tag="pardon"):
    """The latest peek at this square was a faulty reed, and no longer counts."""

    square: Square


class Pause(Stored, frozen=True, tag="pause"):
    paused: bool


class Elapsed(Stored, frozen=True, tag="elapsed"):
    """The reading of the game's clock, which the wall clock never touches."""

    seconds: float


class Undo(Stored, frozen=True, tag="undo"):
    pass


class Mistake(Stored, frozen=True, tag="mistake"):
    """The last peek, or the last move that a person made, is taken back whatever it showed."""


class ToScreens(Stored, frozen=True, tag="to_screens"):
    pass


class ToBoard(Stored, frozen=True, tag="to_board"):
    """A match that went to screens comes back."""


class Seated(Stored, frozen=True, tag="seated"):
    seat: Seat
    token_hash: str
    name: str | None = None


class Freed(Stored, frozen=True, tag="freed"):
    seat: Seat


class HandedOver(Stored, frozen=True, tag="handed_over"):
    """A bot takes a seat over, or a person does."""

    seat: Seat
    bot: bool


class PutAside(Stored, frozen=True, tag="put_aside"):
    pass


class TakenUp(Stored, frozen=True, tag="taken_up"):
    """A match that was put aside is back on the table. The board may lie any way by now."""


class Abandoned(Stored, frozen=True, tag="abandoned"):
    pass


Notice = (
    Peek
    | Pardon
    | Pause
    | Elapsed
    | Undo
    | Mistake
    | ToScreens
    | ToBoard
    | Seated
    | Freed
    | HandedOver
    | PutAside
    | TakenUp
    | Abandoned
)
Entry = Move | Notice
Batch = tuple[Entry, ...]
"""Entries that are stored, and undone, together."""


class MatchSetup(Struct, frozen=True):
    """How a match was set up."""

    game: str
    play: Play
    players: tuple[Player, ...]
    options: Any


class LogLine(Struct, frozen=True):
    step: int
    kind: str
    text: str


class Ending(Struct, frozen=True):
    """How a match came out, as it was told then. It outlives any correction of the rules."""

    players: tuple[Player, ...]
    abandoned: bool
    winners: tuple[Seat, ...]
    view: Any
    log: tuple[LogLine, ...]
    steps: int = 0
    tallies: dict[str, tuple[int, ...]] = {}
