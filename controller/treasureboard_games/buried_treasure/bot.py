"""A pirate who asks about one doubtful card at a time, and claims when only one square is left."""

from collections.abc import Sequence
from random import Random

from treasureboard.board.squares import Square
from treasureboard.games.game import Bot
from treasureboard_games.buried_treasure import rules
from treasureboard_games.buried_treasure.state import (
    CARDS,
    COLUMNS,
    MAP,
    ROWS,
    Card,
    Claim,
    Dig,
    IslandAction,
    IslandView,
    PickUp,
)

# Under Neighbour only, there may be no question that would settle the last doubt.
_GUESSES_FROM_ROUND = 30
# What a question is worth if its answer will place a card, and if a No would leave two in doubt.
_CLEAR = 3.0
_MUDDLED = 1.0
_KEPT_BY_A_STEP = 0.5
# The share of an easy bot's turns on which it digs just anywhere.
_DAYDREAMS = 0.85


BURIED = -1
"""In place of a seat, for the two cards that are set aside."""


class Deductions:
    """What one seat can work out, from its hand and the answers that everyone has heard.

    It crosses off what cannot be, until nothing more follows. It never tries out a supposition.
    """

    def __init__(self, view: IslandView) -> None:
        assert view.you is not None
        hand, seats = view.hands[view.you] or (), range(len(view.hands))
        self._cleared = {claimed.square for claimed in view.wrong_claims}
        for dug in view.digs:
            if dug.no is not None or view.finders_keepers:
                self._cleared.add(dug.square)
            if dug.hint:
                self._cleared.update(at for at in MAP if rules.hint_at(dug.square, at) != dug.hint)
        elsewhere = {BURIED, *seats} - {view.you}
        self.holders = {card: {view.you} if card in hand else set(elsewhere) for card in CARDS}
        """For each card, where it may be."""
        for dug in view.digs:
            for card in dug.square:
                self.holders[card].difference_update(dug.maybe)
        self.noes = {(dug.no, dug.square) for dug in view.digs if dug.no is not None}

        doubt = None
        while doubt != self._doubt:
            doubt = self._doubt
            self._follow_the_noes()
            self._count_out(ROWS, BURIED, 1)
            self._count_out(COLUMNS, BURIED, 1)
            for seat in seats:
                self._count_out(ROWS + COLUMNS, seat, len(hand))

    @property
    def suspects(self) -> list[Square]:
        """The squares where the treasure may still lie."""
        return [at for at in MAP if at not in self._cleared and all(map(self.may_be_buried, at))]

    def may_be_buried(self, card: Card) -> bool:
        return BURIED in self.holders[card]

    @property
    def _doubt(self) -> int:
        return sum(map(len, self.holders.values()))

    def _follow_the_noes(self) -> None:
        for seat, square in self.noes:
            cards = [card for card in square if seat in self.holders[card]]
            if len(cards) == 1:
                self.holders[cards[0]] = {seat}

    def _count_out(self, cards: str, holder: int, count: int) -> None:
        """Use the fact that exactly so many of these cards are in one place."""
        possible = [card for card in cards if holder in self.holders[card]]
        doubtful = [card for card in possible if len(self.holders[card]) > 1]
        for card in doubtful:
            if len(possible) == count:
                self.holders[card] = {holder}
            elif len(possible) - len(doubtful) == count:
                self.holders[card].remove(holder)


class MapBot(Bot[IslandView, IslandAction]):
    def choose(
        self, view: IslandView, actions: Sequence[IslandAction], rng: Random
    ) -> IslandAction:
        digs = [action for action in actions if isinstance(action, Dig)]
        if digs and self.options.easy_bots and rng.random() < _DAYDREAMS:
            return rng.choice(digs)
        known = Deductions(view)
        suspects = known.suspects
        is_time = len(suspects) == 1 or view.must_claim or view.round >= _GUESSES_FROM_ROUND
        if is_time and (claim := Claim(rng.choice(suspects))) in actions:
            return claim
        if tokens := [action for action in actions if isinstance(action, PickUp)]:
            return tokens[0]
        if view.finders_keepers:
            worth = {square: float(square in suspects) for square in MAP}
        else:
            worth = {square: self._worth(square, known, len(view.hands)) for square in MAP}
        rng.shuffle(digs)
        return max(digs, key=lambda dig: self._promise(dig.at, worth), default=actions[0])

    def _worth(self, square: Square, known: Deductions, players: int) -> float:
        """Follow the question leftwards, to the first rival whose answer is in doubt."""
        for rival in rules.asked(self.seat, players, self.options):
            cards = [card for card in square if rival in known.holders[card]]
            if (rival, square) in known.noes or any(known.holders[c] == {rival} for c in cards):
                return 0.0
            if cards:
                weight = 1.0 if any(map(known.may_be_buried, cards)) else 0.2
                return weight * (_CLEAR if len(cards) == 1 else _MUDDLED)
        return 0.0

    def _promise(self, square: Square, worth: dict[Square, float]) -> float:
        """A single token must also think of where it can walk to."""
        if not self.options.single_token:
            return worth[square]
        return max(worth[at] * _KEPT_BY_A_STEP ** rules.steps_between(square, at) for at in MAP)
