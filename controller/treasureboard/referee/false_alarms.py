"""Withdraws what the referee believed on the word of a reed that turns out to be faulty."""

from collections import Counter
from math import inf
from typing import Any

from msgspec import Struct, field

from treasureboard.board import prompts
from treasureboard.board.prompts import Prompt
from treasureboard.board.readings import SETTING_STRAIGHT, Readings
from treasureboard.board.squares import Square, in_reading_order
from treasureboard.board.text import translator
from treasureboard.match.entries import Mistake, Pardon
from treasureboard.match.match import Match
from treasureboard.referee.lid_checks import Verdict
from treasureboard.storage.match_store import MatchStore

tr = translator(__name__)


class _Believed(Struct):
    """What was recorded while one reed read open."""

    until: float
    peeks_before: dict[Square, int] = field(default_factory=dict)
    """For each square that was blamed, how many peeks stood there already."""
    state_before: Any = None
    """Set if the opening was taken for a move."""
    held_a_coin: bool = False
    fair_lids: frozenset[Square] = frozenset()
    """Those that could have been lifted instead."""


class FalseAlarms:
    def __init__(self, store: MatchStore, match: Match) -> None:
        self._store = store
        self._believed: dict[Square, _Believed] = {}
        self.pardoned: set[Square] = set()
        """Lids that were lifted in good faith, so that the table has seen beneath them."""
        # A reed may have died before a restart.
        for square, count in _peeks(match).items():
            self._believed[square] = _Believed(-inf, {square: count - 1})

    def note(self, readings: Readings, verdict: Verdict, may_reveal: frozenset[Square]) -> None:
        """Call before the verdict is recorded."""
        match, now = self._store.match, readings.now
        assert match is not None
        for square in readings.open_lids.union(verdict.peeks):
            believed = self._believed.setdefault(square, _Believed(now))
            believed.until = now
            if square == verdict.reveal:
                believed.state_before, believed.fair_lids = match.state, may_reveal
                believed.held_a_coin = square in (readings.coins or ())
            # No lid can be a move while another reads open, so a fair one is blamed as well.
            for peek in verdict.peeks:
                if peek == square or peek in may_reveal | believed.fair_lids:
                    believed.peeks_before.setdefault(peek, _peeks(match)[peek])
        for square, believed in list(self._believed.items()):
            if readings.tray is None or readings.no_lid_is_sensed:
                continue
            if square in readings.bad_reeds and believed.until > -inf:
                self.pardoned |= believed.peeks_before.keys() - {square}
                self._pardon(believed)
            elif now - believed.until > SETTING_STRAIGHT:
                del self._believed[square]

    def question(self, readings: Readings) -> Prompt | None:
        """Ask whether a move was made at all, if a dead reed is the only sign of it."""
        match = self._store.running
        for square in in_reading_order(readings.reeds_aside.intersection(self._believed)):
            believed, taken = self._believed[square], match and match.last_mistake
            coin_is_gone = readings.coins is not None and square not in readings.coins
            is_last = taken and taken.moments and taken.moments[0].before is believed.state_before
            if is_last and not (believed.held_a_coin and coin_is_gone):
                text = tr(
                    "Did anyone lift the lid on {square}? Press OK for yes, or Back to undo it.",
                    square=square,
                )
                return prompts.MISTAKE(text, square)
            believed.state_before = None
        return None

    def answer(self, square: Square, was_lifted: bool) -> None:
        is_still_asked = self._believed.pop(square, None) is not None
        if is_still_asked and not was_lifted:
            self._store.enter_when_able(Mistake())

    def _pardon(self, believed: _Believed) -> None:
        store = self._store
        while believed.peeks_before and store.running and not store.is_behind:
            square, before = believed.peeks_before.popitem()
            if pardons := [Pardon(square)] * (_peeks(store.running)[square] - before):
                store.enter_when_able(*pardons)


def _peeks(match: Match) -> Counter[Square]:
    return Counter(it.peek.square for it in match.peeks)
