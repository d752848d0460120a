"""What the rules of every game look like. They are pure: no I/O, clock or random numbers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from treasureboard.board.text import translator

tr = translator(__name__)

State = TypeVar("State")
Action = TypeVar("Action")
Result = TypeVar("Result")

Seat = int
Viewer = Seat | None
"""A seat, or None for someone who only watches."""


class AgainstTheRulesError(Exception):
    """The message states the rule in a player's words, and tells nothing that is hidden."""


class BaseAction(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    """An action is posted and stored as `{"type": its tag, ...its fields}`."""


class BaseOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """House rules and variants. Each field has a default, a title and a description."""


class Chance(ABC, Generic[Result]):
    @abstractmethod
    def draw(self, rng: Random) -> Result:
        """Make a fair outcome."""

    @abstractmethod
    def check(self, outcome: object) -> Result:
        """Accept an outcome that was sensed or stored, or raise AgainstTheRulesError.

        One of the wrong shape may raise msgspec's ValidationError instead.
        """


class Rules(ABC, Generic[State, Action]):
    """A game as a machine over immutable states.

    A state waits for chance, or for one or more seats, or is over. Set-up is played like any
    other part of the game, and a long turn is a run of small actions.
    """

    options_type: ClassVar[type[BaseOptions]]
    action_type: ClassVar[Any]
    """The union of the game's actions."""
    correction_type: ClassVar[Any] = None
    """The union of what `correct` takes."""
    has_secrets: ClassVar[bool] = False
    """Whether any seat knows something that a spectator does not."""

    @abstractmethod
    def start(self, players: int, options: Any) -> State:
        """Give the state before anything is shuffled or chosen."""

    @abstractmethod
    def chance(self, state: State) -> Chance[Any] | None:
        """Say what must be rolled, tossed or shuffled before anyone may act."""

    @abstractmethod
    def resolve(self, state: State, outcome: Any) -> State:
        """Go on with an outcome that `chance(state)` has drawn or checked."""

    @abstractmethod
    def to_act(self, state: State) -> tuple[Seat, ...]:
        """List the seats that are due. Several choose at once in some games."""

    @abstractmethod
    def actions(self, state: State, seat: Seat) -> Sequence[Action]:
        """List everything that this seat may do: nothing, unless it is due."""

    @abstractmethod
    def objection(self, state: State, seat: Seat, action: Action) -> str:
        """State the rule that keeps this action out of a due seat's `actions`."""

    @abstractmethod
    def perform(self, state: State, seat: Seat, action: Action) -> State:
        """Carry out an action that is known to be legal."""

    @abstractmethod
    def winners(self, state: State) -> tuple[Seat, ...] | None:
        """Give None until the game is over, and no seats if everyone lost."""

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> Struct:
        """Build what this viewer may know. Never start from the state and delete."""

    @abstractmethod
    def secrets(self, state: State) -> Struct:
        """Build what is hidden, for looking back on a match once it is over."""

    @abstractmethod
    def redraw(self, state: State, viewer: Viewer, rng: Random) -> State:
        """Deal afresh all that this viewer cannot know. Nothing they are shown may change."""

    @abstractmethod
    def reveals(self, state: State, seat: Seat, action: Action) -> bool:
        """Say whether the action shows anyone something hidden, so that it cannot be undone."""

    def apply(self, state: State, seat: Seat, action: Action) -> State:
        """Carry out an action, or refuse it with the rule that it breaks."""
        if seat not in self.to_act(state):
            raise AgainstTheRulesError(tr("It is not your turn. Wait until your seat is due."))
        if action not in listed_actions(self, state, seat):
            raise AgainstTheRulesError(self.objection(state, seat, action))
        return self.perform(state, seat, action)

    def correct(self, state: State, correction: Any) -> State:
        """Accept a fact from the board that no action explains, such as a second shake."""
        raise AgainstTheRulesError("This game takes no corrections from the board.")

    def rematch_options(self, state: State, options: Any) -> Any:
        """Give the options of the next match among the same players, such as who deals it."""
        return options

    def time_limit(self, state: State) -> float | None:
        """Give the seconds of play after which `run_out` applies, if a clock is running."""
        return None

    def run_out(self, state: State) -> State:
        """Go on once the clock has reached `time_limit`."""
        raise AgainstTheRulesError("This game has no clock.")


_listed: tuple[object, object, dict[Seat, Sequence[Any]]] = None, None, {}
"""The rules and the state that were last asked about. It is swapped whole, so it needs no lock."""


def listed_actions(rules: Rules[State, Action], state: State, seat: Seat) -> Sequence[Action]:
    """Give `rules.actions`, listed just once for offering them and for checking the one chosen.

    The list is shared, so do not change it.
    """
    global _listed
    its_rules, its_state, by_seat = _listed
    if its_state is not state or its_rules is not rules:
        by_seat = {}
        _listed = rules, state, by_seat
    if seat not in by_seat:
        by_seat[seat] = rules.actions(state, seat)
    return by_seat[seat]
