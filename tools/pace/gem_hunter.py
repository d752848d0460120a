"""Gem Hunter's players, who see the table as it is now and recall nothing of earlier turns."""

from collections.abc import Sequence
from random import Random

from treasureboard.games.rules import Seat
from treasureboard_games.gem_hunter.state import Roll, Tomb, TombAction, TombView


def turns(tomb: Tomb) -> int:
    """Missed turns count, and so does the one that ends the match."""
    return tomb.turns + 1


def forgetful(
    view: TombView, _seat: Seat, actions: Sequence[TombAction], rng: Random
) -> TombAction:
    """Turn any tile that is face down."""
    fresh = [it for it in actions if isinstance(it, Roll) or it.to not in view.face_up]
    return rng.choice(fresh or actions)


def at_random(
    _view: TombView, _seat: Seat, actions: Sequence[TombAction], rng: Random
) -> TombAction:
    return rng.choice(actions)


PLAYERS = {"forgetful": forgetful, "at random": at_random}
