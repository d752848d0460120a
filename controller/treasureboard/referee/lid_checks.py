"""Judging each lifted lid: a move, a peek, or only a lid being set straight."""

from collections.abc import Iterable
from math import inf

from msgspec import Struct

from treasureboard.board import prompts
from treasureboard.board.prompts import Prompt
from treasureboard.board.readings import MANY_LIDS, SETTING_STRAIGHT, Lifting, Readings
from treasureboard.board.squares import Square, in_reading_order
from treasureboard.board.text import translator

tr = translator(__name__)

# The next move may need the lid that the last one has just put back. It then takes a longer look.
_REVEALS_AGAIN_AFTER = 1.0


class Verdict(Struct, frozen=True):
    reveal: Square | None = None
    peeks: tuple[Square, ...] = ()
    to_shut: tuple[Square, ...] = ()
    undecided: bool = False
    """A lid is off, and it is too soon to say why."""
    being_straightened: frozenset[Square] = frozenset()
    """Lids that are off again, just after a move put them back."""

    @property
    def prompt(self) -> Prompt | None:
        if not (lids := self.to_shut):
            return None
        if len(lids) >= MANY_LIDS:
            return prompts.SHUT_LID(
                tr("Put every lid on: {count} are off.", count=len(lids)), *lids
            )
        return prompts.SHUT_LID(tr("Put the lid back on {square}.", square=lids[0]), lids[0])


class LidCheck:
    def __init__(self, reveal_seconds: float) -> None:
        self.reveal_seconds = reveal_seconds
        self._judged: dict[Square, float] = {}
        self._off_until: dict[Square, float] = {}
        self._ajar_until: dict[Square, float] = {}

    def excuse(self, liftings: Iterable[Lifting]) -> None:
        """Take these as neither moves nor peeks. Their lids only have to be put back."""
        self._judged |= {it.square: it.since for it in liftings}

    def judge(
        self, readings: Readings, may_reveal: frozenset[Square], ajar: frozenset[Square]
    ) -> Verdict:
        """Judge each lifting once. A lid that nobody saw lifted only has to be put back."""
        if not readings.liftings and not readings.open_lids:
            return Verdict()
        reveal, peeks, undecided = None, [], set()
        for lifting in readings.liftings:
            square = lifting.square
            if self._judged.get(square) == lifting.since:
                continue
            if square not in ajar:
                is_legal = square in may_reveal and lifting.alone and not lifting.back
                is_brief = readings.now - lifting.since < self._seconds_to_reveal(lifting)
                if not lifting.certain or (is_legal and is_brief):
                    undecided.add(square)
                    continue
                if is_legal:
                    reveal = square
                elif not _follows_closely(lifting, self._off_until):
                    peeks.append(square)
            self._judged[square] = lifting.since

        again = {it.square for it in readings.liftings if _follows_closely(it, self._ajar_until)}
        off = readings.open_lids.union(it.square for it in readings.liftings) - undecided
        self._off_until |= dict.fromkeys(off, readings.now)
        self._ajar_until |= dict.fromkeys(off & ajar, readings.now)
        return Verdict(
            reveal,
            tuple(peeks),
            to_shut=in_reading_order(readings.open_lids - ajar - undecided - {reveal}),
            undecided=bool(undecided & readings.open_lids),
            being_straightened=(readings.open_lids & again) - ajar - {reveal},
        )

    def _seconds_to_reveal(self, lifting: Lifting) -> float:
        is_again = _follows_closely(lifting, self._ajar_until)
        return max(self.reveal_seconds, _REVEALS_AGAIN_AFTER if is_again else 0)


def _follows_closely(lifting: Lifting, off_until: dict[Square, float]) -> bool:
    return lifting.since - off_until.get(lifting.square, -inf) < SETTING_STRAIGHT
