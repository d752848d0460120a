"""What happens in a match because time passes: its clock runs, and its bots move."""

from typing import NamedTuple

from treasureboard.table.bots import Bots
from treasureboard.table.game_clock import GameClock
from treasureboard.table.match import Match
from treasureboard.table.refusals import NotStoredError
from treasureboard.table.scorebook import Scorebook


class _Sitting(NamedTuple):
    """What lasts as long as one match, and is not stored."""

    match_id: str
    bots: Bots
    clock: GameClock


class Timekeeper:
    def __init__(self, book: Scorebook, bot_pause: float) -> None:
        self._book = book
        self._bot_pause = bot_pause
        self._sitting: _Sitting | None = None

    @property
    def seconds_left(self) -> float | None:
        match = self._book.running
        return None if match is None else self._sitting_of(match).clock.seconds_left(match)

    @property
    def is_busy(self) -> bool:
        """Whether the match will go on even if nobody does anything."""
        match = self._book.running
        if match is None or match.paused:
            return False
        return match.is_a_bots_turn or self.seconds_left is not None

    def advance(self, now: float, *, bots_wait: bool) -> bool:
        """Say whether the clock or a bot had anything to enter."""
        book = self._book
        if (match := book.running) is None:
            return False
        _, bots, clock = self._sitting_of(match)
        entries = clock.advance(match, now, is_held=bool(book.trouble))
        if book.trouble:
            return False
        may_move = not (self.seconds_left == 0 or match.paused or bots_wait)
        if move := bots.move(match, now, book.luck, may_move):
            entries = (*entries, move)
        try:
            if entries:
                book.enter(*entries)
        except NotStoredError:
            return False
        return bool(entries)

    def _sitting_of(self, match: Match) -> _Sitting:
        if self._sitting is None or self._sitting.match_id != match.id:
            bots = Bots(match, self._bot_pause)
            self._sitting = _Sitting(match.id, bots, GameClock(match))
        return self._sitting
