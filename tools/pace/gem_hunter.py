"""Gem Hunter's players, who see the table as it is now and recall nothing of earlier turns."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from tools.pace.hints import appeal
from treasureboard.games.rules import Seat
from treasureboard_games.gem_hunter.state import Roll, Tomb, TombAction, TombView

_Actions = Sequence[TombAction]


def turns(tomb: Tomb) -> int:
    """Missed turns count, and so does the one that ends the match."""
    return tomb.turns + 1


def forgetful(view: TombView, _seat: Seat, actions: _Actions, rng: Random) -> TombAction:
    """Go to any unmarked tile, the warmer the better."""
    fresh = [it for it in actions if not isinstance(it, Roll) and it.to not in view.face_up]
    if not fresh:
        return rng.choice(actions)
    return max(rng.sample(fresh, len(fresh)), key=lambda it: appeal(it.to, view.hints))


def ignoring_hints(view: TombView, seat: Seat, actions: _Actions, rng: Random) -> TombAction:
    return forgetful(replace(view, hints={}), seat, actions, rng)


def at_random(_view: TombView, _seat: Seat, actions: _Actions, rng: Random) -> TombAction:
    return rng.choice(actions)


PLAYERS = {"forgetful": forgetful, "ignoring hints": ignoring_hints, "at random": at_random}
