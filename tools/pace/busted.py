"""Busted's players, who see their hand and the discards, and never notice a blocked set."""

from collections.abc import Sequence
from random import Random

from treasureboard.games.rules import Seat
from treasureboard_games.busted.state import (
    BUST,
    MOST_DISCARDS,
    SETS,
    Collect,
    Discard,
    GoldMove,
    Keep,
    Museum,
    MuseumAction,
    MuseumView,
)


def turns(museum: Museum) -> int:
    return museum.turns + 1


def forgetful(
    view: MuseumView, _seat: Seat, actions: Sequence[MuseumAction], rng: Random
) -> MuseumAction:
    """Go for the set that one holds most of: shed the rest, then collect it, or do anything."""
    hand = view.hand or ()
    goal = max(
        rng.sample(SETS, len(SETS)), key=lambda it: (hand.count(it), view.discards.count(it))
    )
    surplus = [card for card in hand if card not in (goal, BUST)]
    shed = Discard(tuple(rng.sample(surplus, min(len(surplus), MOST_DISCARDS))))
    wishes = (GoldMove(), Keep(goal), shed, Collect(goal))
    return next((wish for wish in wishes if wish in actions), None) or rng.choice(actions)


def at_random(
    _view: MuseumView, _seat: Seat, actions: Sequence[MuseumAction], rng: Random
) -> MuseumAction:
    return rng.choice(actions)


PLAYERS = {"forgetful": forgetful, "at random": at_random}
