"""The state as a viewer gets it. Outside programs rely on these names."""

from typing import Any, Literal

from msgspec import Struct

from treasureboard.board.cues import CoinSide, DieFace
from treasureboard.board.description import BoardDescription
from treasureboard.board.squares import Square
from treasureboard.match.entries import LogLine, Play

Backend = Literal["sim", "lgpio", "RPi.GPIO", "none"]
Thrown = Literal["die", "flipper"]


class You(Struct, frozen=True):
    seat: int | None
    host: bool


class FaultReport(Struct, frozen=True):
    """Something wrong with the equipment. Play goes on around it."""

    code: str
    text: str
    squares: tuple[Square, ...] = ()


class BoardReport(Struct, frozen=True):
    backend: Backend
    link: Literal["up", "down", "none"]
    """To the Pico. It is "none" on a board that is built without one."""
    tray: int | None
    """The side of the docked tray."""
    cover: Literal["shut", "open"]
    open_lids: tuple[Square, ...]
    proposed: Square | None
    """The square that a pawn or the buttons have chosen, until it is confirmed."""
    coins_inside: int | None
    die: DieFace | None
    """Null while it tumbles."""
    flipper: CoinSide | None
    """Null while it spins."""
    die_throws: int
    """Rises with each throw, even of the same face, and starts again with the service."""
    flipper_throws: int
    faults: tuple[FaultReport, ...]
    parts: BoardDescription | None = None
    """What the board can sense and show. Null where there is no board."""


class PromptReport(Struct, frozen=True):
    """Something that the people at the table should do or answer."""

    code: str
    text: str
    squares: tuple[Square, ...] = ()
    seat: int | None = None
    """The seat for which it is done, if any."""


class PlayerReport(Struct, frozen=True):
    name: str
    bot: bool
    colour: str
    seated: bool
    """Whether someone holds this seat's token."""
    peeks: int
    """How many lids or buildings were lifted against the rules during this seat's turns."""
    named: bool = False
    """Whether the name is somebody's, rather than the seat's usual one."""
    away: bool = False
    """Whether it is a person's seat, which a bot is minding."""


class MatchReport(Struct, frozen=True):
    id: str
    game: str
    play: Play
    options: Any
    rematch_options: Any
    """What to start the next match among these players with. Null until this one is over."""
    has_secrets: bool
    """Whether each player needs a screen of their own."""
    step: int
    players: tuple[PlayerReport, ...]
    to_act: tuple[int, ...]
    paused: bool
    over: bool
    winners: tuple[int, ...]
    can_undo: bool
    seconds_left: int | None
    """On the game's clock, if it has one, until the match is over."""
    view: Any
    actions: tuple[Any, ...]
    log: tuple[LogLine, ...]
    sensed: Any = None
    """What the board senses of the caller's own pieces, in a game that has such pieces."""
    mistake: str | None = None
    """What an undo with `mistake` would take back, in the log's words."""
    finishing: int | None = None
    """The seat whose move is recorded, and whose lid is still off. Pages name it as due."""
    can_return: bool = False
    """Whether it has gone to screens, and may go back to the board."""
    thrown: tuple[Thrown, ...] = ()
    """What this match has thrown so far. Any other face on the board is from before it."""


class TuneReport(Struct, frozen=True):
    """What the buzzer last played."""

    number: int = 0
    """Rises with each tune, and starts again with the service."""
    notes: tuple[tuple[int, int], ...] = ()
    """Each as hertz and milliseconds. A note of 0 Hz is a rest."""


class ScreenWords(Struct, frozen=True):
    """The parts of an utterance that the table screen should sound, at the table's level."""

    earlier: tuple[str, ...]
    """Only for a screen that missed the utterance before."""
    news: tuple[str, ...]
    instruction: str
    cuts_in: bool
    speed: int
    """In percent."""


class SaidReport(Struct, frozen=True):
    """The latest words for the table's ears, whether or not anything sounds them."""

    number: int
    """Rises with each utterance, and starts again with the service."""
    text: str
    language: str
    """The table's, whatever the reader's own."""
    problem: bool
    """Whether it is among what is sounded at the level "problems"."""
    for_screen: ScreenWords | None = None
    """Null if the board has a speaker that works, if speech is off, and in quiet hours."""


class Report(Struct, frozen=True):
    you: You
    board: BoardReport
    prompts: tuple[PromptReport, ...]
    hint: str
    """What comes next on the board, when nothing is wrong. May be empty."""
    tune: TuneReport
    match: MatchReport | None
    said: SaidReport
    language: str
    """The table's, whatever the reader's own."""
