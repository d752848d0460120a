"""Treasure Hunt's players, who see the table as it is now and recall nothing of earlier turns."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from tools.pace.hints import appeal
from treasureboard.games.rules import Seat
from treasureboard_games.treasure_hunt.beach import steps_between
from treasureboard_games.treasure_hunt.state import Hunt, HuntAction, HuntView, MoveTo

_Actions = Sequence[HuntAction]


def turns(hunt: Hunt) -> int:
    return hunt.turns


def forgetful(view: HuntView, seat: Seat, actions: _Actions, rng: Random) -> HuntAction:
    """Carry a coin homewards. Otherwise look no further than this roll, and wander if it is bare.

    They steal, dig and take whenever they can.
    """
    moves = [it for it in actions if isinstance(it, MoveTo)]
    if not moves:
        return actions[0]
    rng.shuffle(moves)
    if view.carrying[seat]:
        return min(moves, key=lambda it: steps_between(it.to, view.homes[seat]))
    rivals = [other for other in range(len(view.pawns)) if other != seat]
    loot = {view.pawns[it] for it in rivals if view.carrying[it]}
    loot |= {view.homes[it] for it in rivals if view.banked[it]}
    loot -= {view.pawns[seat]}
    loot |= {square for square, mark in view.dug.items() if mark == "coin"}

    def liking(move: MoveTo) -> tuple[bool, int]:
        is_fresh = move.to not in view.dug and move.to not in view.homes
        return move.to in loot, 2 + appeal(move.to, view.hints) if is_fresh else 0

    return max(moves, key=liking)


def ignoring_hints(view: HuntView, seat: Seat, actions: _Actions, rng: Random) -> HuntAction:
    return forgetful(replace(view, hints={}), seat, actions, rng)


def wandering(view: HuntView, seat: Seat, actions: _Actions, rng: Random) -> HuntAction:
    """Heed no mark or hint, and step at random until there is a coin to carry home."""
    if isinstance(actions[0], MoveTo) and not view.carrying[seat]:
        return rng.choice(actions)
    return forgetful(view, seat, actions, rng)


PLAYERS = {"forgetful": forgetful, "ignoring hints": ignoring_hints, "wandering": wandering}
