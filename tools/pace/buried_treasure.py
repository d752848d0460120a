"""Buried Treasure's players, who see their hand and the tokens, and work nothing out."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from treasureboard.games.rules import Seat
from treasureboard_games.buried_treasure.rules import hint_at
from treasureboard_games.buried_treasure.state import (
    MAP,
    Claim,
    Dig,
    EndTurn,
    Island,
    IslandAction,
    IslandView,
    Phase,
    PickUp,
)


def turns(island: Island) -> int:
    return island.turns


def forgetful(
    view: IslandView, seat: Seat, actions: Sequence[IslandAction], rng: Random
) -> IslandAction:
    """Dig where one's own cards allow, and beside the latest Warm token if there is one.

    Claim a square that one has just dug, if nobody said No and one holds neither of its cards.
    """
    hand = view.hands[seat] or ()
    possible = [at for at in MAP if not any(card in hand for card in at)]
    if view.phase is Phase.FOLLOW_UP:
        dug = view.digs[-1]
        has_heard_all = len(dug.maybe) == len(view.hands) - 1
        is_found = dug.square in possible and has_heard_all
        return Claim(dug.square) if is_found else _guess_or_end(view, possible, rng)
    if view.must_claim:
        return Claim(rng.choice(possible))
    if tokens := [action for action in actions if isinstance(action, PickUp)]:
        return rng.choice(tokens)
    digs = [action for action in actions if isinstance(action, Dig)]
    likely = [dig for dig in digs if dig.at in possible]
    warm = [
        it.square for it in view.digs if it.hint == "warm" and it.square in view.tokens[it.seat]
    ]
    near = [dig for dig in likely if warm and hint_at(warm[-1], dig.at) == "warm"]
    return rng.choice(near or likely or digs)


def _guess_or_end(view: IslandView, possible: Sequence[str], rng: Random) -> IslandAction:
    """Under Neighbour only, one Maybe is all that there is to go on. Risk it one time in four."""
    square = view.digs[-1].square
    return Claim(square) if square in possible and rng.random() < 0.25 else EndTurn()


def ignoring_hints(
    view: IslandView, seat: Seat, actions: Sequence[IslandAction], rng: Random
) -> IslandAction:
    digs = tuple(replace(dug, hint=None) for dug in view.digs)
    return forgetful(replace(view, digs=digs), seat, actions, rng)


def at_random(
    _view: IslandView, _seat: Seat, actions: Sequence[IslandAction], rng: Random
) -> IslandAction:
    return rng.choice(actions)


PLAYERS = {"forgetful": forgetful, "ignoring hints": ignoring_hints, "at random": at_random}
