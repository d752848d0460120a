"""A curator who goes for the set that looks nearest, and loses faith in one that never comes."""

from collections.abc import Sequence
from math import ceil, inf
from random import Random

from treasureboard.games.game import Bot
from treasureboard.games.rules import Seat
from treasureboard_games.busted.state import (
    BUST,
    MOST_DISCARDS,
    SET_SIZE,
    SETS,
    Artefact,
    Card,
    Collect,
    Discard,
    GoldMove,
    Keep,
    MuseumAction,
    MuseumView,
    Nominate,
    Options,
    Pass,
    Swap,
)

# What each thing is reckoned to cost, in turns.
_UNSEEN_CARD = 1.6
_CARD_A_RIVAL_COLLECTED = 1.5
_MOST_DOUBT_A_TURN = 2.0
_DOUBT_LINGERS = 0.95

# The share of an easy bot's turns on which it collects just anything.
_DAYDREAMS = 0.4


class MuseumBot(Bot[MuseumView, MuseumAction]):
    def __init__(self, seat: Seat, options: Options) -> None:
        super().__init__(seat, options)
        self._doubts = dict.fromkeys(SETS, 0.0)

    def choose(
        self, view: MuseumView, actions: Sequence[MuseumAction], rng: Random
    ) -> MuseumAction:
        collects = [action for action in actions if isinstance(action, Collect)]
        if collects and self.options.easy_bots and rng.random() < _DAYDREAMS:
            return rng.choice(collects)
        if GoldMove() in actions:
            return GoldMove()
        goal, *fallbacks = sorted(SETS, key=lambda artefact: self._turns_to(artefact, view))
        if Keep(goal) in actions:
            return Keep(goal)

        # What rivals are after is let go last, and is the first to be buried in the centre.
        surplus = sorted(
            (card for card in view.hand or () if card not in (goal, BUST)),
            key=lambda card: self._held_by_rivals(card, view),
        )
        may_be_wanted = view.centre in (None, goal) and self._unseen(goal, view) > 0
        if surplus and may_be_wanted and Swap(surplus[-1]) in actions:
            return Swap(surplus[-1])
        if Pass() in actions:
            return Pass()
        if Collect(goal) in actions and (view.hand or ()).count(goal) < view.cards_to_win:
            return Collect(goal)

        # Chance decides how fast, or two who want the same set would always give up together.
        self._doubts = {each: doubt * _DOUBT_LINGERS for each, doubt in self._doubts.items()}
        if self._unseen(goal, view):
            self._doubts[goal] += rng.uniform(0, _MOST_DOUBT_A_TURN)
        if surplus:
            return Discard(tuple(surplus[:MOST_DISCARDS]))
        return _bide_time(actions, fallbacks, rng)

    def _turns_to(self, artefact: Artefact, view: MuseumView) -> float:
        is_spoilt = view.centre == artefact and view.cards_to_win == SET_SIZE
        if is_spoilt and not view.swap_rights[self.seat]:
            return inf
        hand, unseen = view.hand or (), self._unseen(artefact, view)
        held = hand.count(artefact)
        turns = max(0, view.cards_to_win - held) + ceil((len(hand) - held) / MOST_DISCARDS)
        if not unseen:
            return turns
        contested = _CARD_A_RIVAL_COLLECTED * self._held_by_rivals(artefact, view)
        return turns + (_UNSEEN_CARD - 1) * unseen + contested + self._doubts[artefact]

    def _unseen(self, artefact: Artefact, view: MuseumView) -> int:
        """Count the cards that a set needs, beyond those in the hand and the discards."""
        in_sight = (view.hand or ()).count(artefact) + view.discards.count(artefact)
        return max(0, view.cards_to_win - in_sight)

    def _held_by_rivals(self, card: Card, view: MuseumView) -> int:
        return sum(
            seen.count(card) for seat, seen in enumerate(view.collected) if seat != self.seat
        )


def _bide_time(
    actions: Sequence[MuseumAction], fallbacks: Sequence[Artefact], rng: Random
) -> MuseumAction:
    """With nothing to shed and nothing to take, start on another set, or accuse someone."""
    accusations = [action for action in actions if isinstance(action, Nominate)]
    collects = [Collect(artefact) for artefact in fallbacks if Collect(artefact) in actions]
    if accusations and (not collects or rng.random() < 0.5):
        return rng.choice(accusations)
    return collects[0] if collects else actions[0]
