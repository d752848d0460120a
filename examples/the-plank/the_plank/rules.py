"""The Plank's state, actions and rules. Rule numbers are those of rules.md."""

from random import Random
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from treasureboard.board.text import translator
from treasureboard.games.chance import TOSS, Coin
from treasureboard.games.rules import BaseAction, BaseOptions, Rules, Seat, Viewer
from treasureboard.games.tuples import with_seat

tr = translator(__name__)


class Options(BaseOptions, frozen=True):
    length: Annotated[
        int, Meta(title=tr.mark("Length"), description=tr.mark("Steps to the end."), ge=2, le=9)
    ] = 5


class Plank(Struct, frozen=True):
    length: int
    places: tuple[int, ...]
    seat: Seat = 0
    steps: int = 0
    """Taken in this turn, and not yet safe."""
    tossing: bool = False


class Toss(BaseAction, frozen=True, tag="toss"): ...


class Stop(BaseAction, frozen=True, tag="stop"): ...


Action = Toss | Stop


class NoSecrets(Struct, frozen=True): ...


class PlankRules(Rules[Plank, Action]):
    options_type = Options
    action_type = Action

    def start(self, players: int, options: Options) -> Plank:
        return Plank(options.length, (0,) * players)

    def chance(self, state: Plank) -> Coin | None:
        return TOSS if state.tossing else None

    def resolve(self, state: Plank, outcome: str) -> Plank:
        if outcome == "tails":
            return _end_turn(state)
        return replace(state, steps=state.steps + 1, tossing=False)

    def to_act(self, state: Plank) -> tuple[Seat, ...]:
        return () if state.tossing or self.winners(state) else (state.seat,)

    def actions(self, state: Plank, seat: Seat) -> tuple[Action, ...]:
        if seat not in self.to_act(state):
            return ()
        return (Toss(), Stop()) if state.steps else (Toss(),)

    def objection(self, state: Plank, seat: Seat, action: Action) -> str:
        return tr("You may stop only after a step. Toss first (PL-2).")

    def perform(self, state: Plank, seat: Seat, action: Action) -> Plank:
        if action == Toss():
            return replace(state, tossing=True)
        places = with_seat(state.places, seat, state.places[seat] + state.steps)
        return _end_turn(replace(state, places=places))

    def winners(self, state: Plank) -> tuple[Seat, ...] | None:
        return tuple(seat for seat, at in enumerate(state.places) if at >= state.length) or None

    # Nothing in this game is hidden, so these four have little to do.

    def view(self, state: Plank, viewer: Viewer) -> Plank:
        return state

    def secrets(self, state: Plank) -> NoSecrets:
        return NoSecrets()

    def redraw(self, state: Plank, viewer: Viewer, rng: Random) -> Plank:
        return state

    def reveals(self, state: Plank, seat: Seat, action: Action) -> bool:
        return False


def _end_turn(plank: Plank) -> Plank:
    return replace(plank, seat=(plank.seat + 1) % len(plank.places), steps=0, tossing=False)
