"""How a game is played with hands on the board. Pure, like the rules.

The referee looks after what all games share: the tray and cover, peeks, coins that are not
where they should be, undo and pauses. A game says what the board should look like, and is
told of hands only while it does.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from treasureboard.board.cues import Lights, Tune
from treasureboard.board.description import BoardDescription
from treasureboard.board.prompts import RESTORE, Prompt, PromptKind
from treasureboard.board.readings import PawnStep, Press, Readings
from treasureboard.board.seats import Player
from treasureboard.board.squares import SMALLEST_SIDE, Square
from treasureboard.board.text import translator
from treasureboard.games.chance import Chance, Hiding
from treasureboard.games.moves import Moment, Move
from treasureboard.games.rules import AgainstTheRulesError, Seat, State

tr = translator(__name__)

Gesture = TypeVar("Gesture")
"""What the hands have begun and not finished. It is never stored."""


class Reveal(Struct, frozen=True):
    """A lid from `Expected.may_reveal` has been the only one open for long enough."""

    square: Square


Hand = Press | PawnStep | Reveal
"""One thing that a player's hand has done."""


class Situation(Struct, Generic[State], frozen=True):
    state: State
    players: tuple[Player, ...]
    readings: Readings


class Expected(Struct, frozen=True, kw_only=True):
    """What the board should look like."""

    tray: int = SMALLEST_SIDE
    any_tray: bool = False
    """A shake may bring a tray of another side."""
    or_larger: bool = False
    """The game may lie in the north-west part of a larger tray."""
    ignores_coins: bool = False
    """The wells play no part, and may hold anything."""
    coin_count: int = 0
    """With none, the players are asked to empty the tray, and never to shake it."""
    coins: frozenset[Square] | None = frozenset()
    """None while the game waits for `coin_count` coins to be shaken in."""
    known: frozenset[Square] = frozenset()
    """Squares whose contents everyone has been shown, which a prompt may therefore name."""
    may_reveal: frozenset[Square] = frozenset()
    ajar: frozenset[Square] = frozenset()
    """Lids that may be open and shut freely. The game watches their wells itself."""
    must_shut: frozenset[Square] = frozenset()
    """Those of `ajar` that play is waiting for. If one stays off, its reed is doubted."""
    lids_are_moves: bool = True
    """False if they are only a floor, so that one which is off is nobody's turn to finish."""


class Peeked(Struct, frozen=True):
    """A piece that hides something was lifted against the rules."""

    square: Square
    under: str
    """What the piece is called in a sentence."""


class Chime(Struct, frozen=True):
    """The sound of a step that is not yet a move. It is played whenever its number rises."""

    number: int = 0
    tune: Tune = ()


class Guidance(Struct, frozen=True, kw_only=True):
    """What the board shows while it is as expected. Everyone sees it."""

    lights: Lights = {}
    prompt: Prompt | None = None
    hint: str = ""
    proposed: Square | None = None
    bots_wait: bool = False
    """A person has yet to carry out what was last decided."""
    is_amiss: bool = False
    """The prompt is about a mistake, so the board says when that has been put right."""
    chime: Chime = Chime()
    lesson: str = ""
    """How this step is done, for the ear. It is said once, in a table's first match of the game."""
    recap: str = ""
    """Such as "Blue, you rolled north.", said before a prompt or hint that follows no move."""


class Score(Struct, frozen=True):
    """How the match stands, as far as a spectator may know."""

    words: str
    points: tuple[int, ...] = ()
    """Each seat's, for the lights to show. Empty if the game counts none."""


class Confidence(Struct, frozen=True):
    """What the board tells one seat's phone. No light or sound ever follows from it."""

    prompt: Prompt | None = None
    """Read in place of the table's prompt of the same kind."""
    sensed: Struct | None = None
    """What the sensors show of this seat's own pieces, before any of it is recorded."""


class Chore(Struct, frozen=True):
    """One step in setting the board out again, for a match that was put aside."""

    prompt: Prompt
    lights: Lights = {}
    whispers: Mapping[Seat, str] = {}
    """What a seat's own phone says in place of the prompt's text."""
    chime: Chime = Chime()
    then: Literal["play", "screens"] | None = None
    """Where OK leads, if this is the last step: to play on the board, or on screens."""


Followed = tuple[Gesture, tuple[Move, ...]]
"""The gesture from here on, and the moves that it has finished. They are stored together."""


class AtTable(ABC, Generic[State, Gesture]):
    uses_tray: bool = True
    """False for a game that needs only the buttons, die, flipper and buzzer."""
    prompt_kinds: tuple[PromptKind, ...] = ()
    """The game's own, beyond those that all games share."""

    @abstractmethod
    def objection(self, state: State, players: tuple[Player, ...], base: int) -> str | None:
        """Say why a new match cannot be played on a base of this side, and what would help."""

    @abstractmethod
    def begin(self, state: State) -> Gesture:
        """Start with no memory of the hands, as at the start of a match or after a restart."""

    @abstractmethod
    def catch_up(self, gesture: Gesture, before: State, after: State) -> Gesture:
        """Allow for a change that no hand made: a bot's move, one from a screen, or an undo."""

    @abstractmethod
    def expect(self, gesture: Gesture, situation: Situation[State]) -> Expected:
        """Say how the board should lie now, and which lids may be lifted."""

    @abstractmethod
    def follow(
        self, gesture: Gesture, situation: Situation[State], hand: Hand | None
    ) -> Followed[Gesture]:
        """Take in what a hand did, or with None, that time has passed."""

    @abstractmethod
    def guide(self, gesture: Gesture, situation: Situation[State]) -> Guidance:
        """Give the lights, and the prompt or hint, that everyone sees now."""

    @abstractmethod
    def tune(self, moment: Moment[State]) -> Tune:
        """Give the sound of a move, if it has its own."""

    def misfit(self, state: State, board: BoardDescription) -> str | None:
        """Say what a board lacks for this match, other than the size that `objection` is about."""
        if self.uses_tray and not board.senses_coins:
            return tr("It needs a sensor in each well, and this board has none.")
        return None

    def can_catch_up(self, before: State, after: State) -> bool:
        """Say whether a match that went to screens at `before` may come back to the board."""
        return True

    def recall(self, gesture: Gesture, state: State, moves: Iterable[Moment[State]]) -> Gesture:
        """Add to what `begin` gave after a restart. The moves come newest first, undone or not."""
        return gesture

    def memory(self, gesture: Gesture) -> object:
        """Give, as plain JSON, what the gesture keeps from turn to turn. It is only recorded."""
        return None

    def with_memory(self, gesture: Gesture, memory: Any) -> Gesture:
        """Take that back, so that a recording can be replayed from its middle."""
        return gesture

    def set_out(
        self, progress: Any, situation: Situation[State], press: Press | None
    ) -> tuple[Any, Chore | None]:
        """Say what to put back next after the match was put aside, or None if nothing was out.

        The referee sees to the tray, the lids and the coins first. `progress` is whatever this
        gave last time. It is None at first, and again after a restart.
        """
        text = tr("Set the pieces out as the screens show them. Then press OK to play on.")
        return None, Chore(RESTORE(text), then="play")

    def observe(
        self, gesture: Gesture, situation: Situation[State]
    ) -> tuple[Gesture, tuple[Peeked, ...]]:
        """Watch the game's own pieces before `follow` does, and also while play is held."""
        return gesture, ()

    def confide(self, gesture: Gesture, situation: Situation[State]) -> Mapping[Seat, Confidence]:
        return {}

    def decides(self, request: Chance[Any]) -> bool:
        """Say whether this outcome comes from the sensors rather than from a draw."""
        return False

    def shaken(self, situation: Situation[State], side: int, coins: frozenset[Square]) -> Move:
        """Turn a tray docked with the right number of coins into an outcome or a correction."""
        raise AgainstTheRulesError("This game is played with an empty tray.")

    def burial(self, state: State, side: int) -> Hiding[Any] | None:
        """Give the draw by which the referee can bury the coins itself, while there is time to."""
        return None

    def buried(self, state: State, outcome: Any) -> Move:
        """Turn what `burial` drew into an outcome or a correction."""
        raise AgainstTheRulesError("The referee buries nothing in this game.")

    def score(self, situation: Situation[State]) -> Score | None:
        """Give what the board tells when someone asks for the score."""
        return None

    def show_seats(self, players: int, side: int) -> Lights:
        """Show how many will play, while that is being chosen with the buttons."""
        return {}
