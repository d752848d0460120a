"""Crack on the Treasure's players, who steer as the crow flies and heed no hazard or wave."""

from collections.abc import Sequence
from functools import cache
from random import Random

from treasureboard.games.rules import Seat
from treasureboard_games.crack_on_the_treasure.sea import EXITS, ISLAND, NEIGHBOURS, Hex
from treasureboard_games.crack_on_the_treasure.state import (
    Attack,
    EndTurn,
    Fight,
    Jump,
    Phase,
    Sail,
    Search,
    Voyage,
    VoyageAction,
    VoyageView,
)


def turns(voyage: Voyage) -> int:
    """Each placing, build and free turn counts. A whole fight is part of one turn."""
    return voyage.turns + voyage.players


def forgetful(
    view: VoyageView, seat: Seat, actions: Sequence[VoyageAction], rng: Random
) -> VoyageAction:
    """Lay and build at random. Make for the treasure, fight whoever has it, and run for an exit."""
    if view.phase not in (Phase.TURN, Phase.UNDER_WAY, Phase.JUMP):
        return Attack() if Attack() in actions else rng.choice(actions)
    in_the_way = [Fight(rival) for rival in range(len(view.ships)) if _guards(view, rival)]
    if wishes := [action for action in actions if action in (Search(), *in_the_way)]:
        return wishes[0]

    goals = EXITS if view.carrier == seat else (view.treasure or ISLAND,)

    def to_go(at: Hex | None) -> int:
        assert at is not None
        return min(_hexes_from(goal)[at] for goal in goals)

    moves = [action for action in actions if isinstance(action, Sail | Jump)]
    best = min(rng.sample(moves, len(moves)), key=lambda move: to_go(move.to), default=None)
    if best and to_go(best.to) < to_go(view.ships[seat].at):
        return best
    return rng.choice(actions) if view.phase is Phase.TURN else EndTurn()


def _guards(view: VoyageView, rival: Seat) -> bool:
    return view.carrier == rival or view.ships[rival].at == view.treasure == ISLAND


@cache
def _hexes_from(goal: Hex) -> dict[Hex, int]:
    away, frontier = {goal: 0}, [goal]
    for at in frontier:
        further = [beside for beside in NEIGHBOURS[at] if beside not in away]
        away |= dict.fromkeys(further, away[at] + 1)
        frontier += further
    return away


def at_random(
    _view: VoyageView, _seat: Seat, actions: Sequence[VoyageAction], rng: Random
) -> VoyageAction:
    return rng.choice(actions)


PLAYERS = {"forgetful": forgetful, "at random": at_random}
