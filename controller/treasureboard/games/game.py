"""A game whole: its rules, how it is told, its bot, and how it is played on the board."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from treasureboard.board.squares import Square
from treasureboard.board.text import translator
from treasureboard.games.at_table import AtTable
from treasureboard.games.moves import Moment
from treasureboard.games.presets import Presets
from treasureboard.games.rules import Action, Rules, Seat, State, Viewer

tr = translator(__name__)

View = TypeVar("View")


Meaning = Literal[
    "found", "nothing_found", "taken", "scored", "stolen", "trap", "out", "peek", "win"
]
"""What a moment means in any game's terms. The referee itself tells of peeks and wins."""


class Line(Struct, frozen=True):
    """A line of the log. Like its text, each other field holds only what its viewer may know."""

    kind: str
    text: str
    meaning: Meaning | None = None
    seat: Seat | None = None
    """To whom the `meaning` applies."""
    square: Square | None = None


class Narrator(Protocol[State]):
    def __call__(
        self, moment: Moment[State], viewer: Viewer, names: Sequence[str], now: State
    ) -> Iterable[Line]:
        """Tell a past moment to one viewer. `now` lets a game of memory fall silent about it."""


class Bot(ABC, Generic[View, Action]):
    """Plays one seat from the views that the seat was shown, and from nothing else."""

    def __init__(self, seat: Seat, options: Any) -> None:
        self.seat = seat
        self.options = options

    def watch(self, view: View) -> None:
        """Take in the seat's view after each move, in order, if there is anything to remember."""

    @abstractmethod
    def choose(self, view: View, actions: Sequence[Action], rng: Random) -> Action:
        """Pick one of the legal actions, by rules of thumb rather than a long search."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[State, Action]):
    id: str
    name: str
    designers: str
    summary: str
    pieces: str
    """What playing on the board needs."""
    min_players: int
    max_players: int
    rules: Rules[State, Action]
    narrate: Narrator[State]
    tallies: tuple[str, ...]
    """What the history counts for each player, such as "digs"."""
    tally: Callable[[Moment[State]], Iterable[tuple[Seat, str]]]
    """Say who earns which of the `tallies` in a moment."""
    bot: Callable[[Seat, Any], Bot[Any, Action]]
    at_table: AtTable[State, Any]
    position: int = 100
    """Its place in the chooser. Games with the same number go by name."""
    presets: Presets | None = None
    """Without them, the chooser offers only the single options."""
    needs: str = ""
    """What the board's menu says after its name, such as "Everyone needs a phone."."""


AnyGame = Game[Any, Any]

PEEKS = tr.mark("peeks")
"""The referee's own tally."""


def tally_labels(game: AnyGame) -> dict[str, str]:
    """A tally is stored and exported by its English name, which is in its game's catalogue."""
    of_the_game = translator(game.rules.__module__)
    return {str(label): of_the_game(str(label)) for label in (*game.tallies, PEEKS)}
