"""What happens in a match because time passes: its clock runs, and its bots move."""

from typing import NamedTuple

from treasureboard.match.bots import Bots
from treasureboard.match.game_clock import GameClock
from treasureboard.match.match import Match
from treasureboard.match.refusals import NotStoredError
from treasureboard.storage.match_store import MatchStore


class _PerMatch(NamedTuple):
    """What lasts as long as one match, and is not stored."""

    sitting: tuple[str, int]
    bots: Bots
    clock: GameClock


class TimedMoves:
    def __init__(self, store: MatchStore, bot_pause: float) -> None:
        self._store = store
        self._bot_pause = bot_pause
        self._per_match: _PerMatch | None = None

    @property
    def seconds_left(self) -> float | None:
        match = self._store.running
        return None if match is None else self._for(match).clock.seconds_left(match)

    @property
    def is_busy(self) -> bool:
        """Whether the match will go on even if nobody does anything."""
        match = self._store.running
        if match is None or match.paused:
            return False
        return match.is_a_bots_turn or self.seconds_left is not None

    def retime(self, bot_pause: float) -> None:
        """The bots are made afresh, and catch up with the match as they do after a restart."""
        if bot_pause != self._bot_pause:
            self._bot_pause = bot_pause
            if match := self._store.running:
                self._per_match = self._for(match)._replace(bots=Bots(bot_pause))

    def advance(self, now: float, *, bots_wait: bool) -> bool:
        """Say whether the clock or a bot had anything to enter."""
        store = self._store
        if (match := store.running) is None:
            return False
        _, bots, clock = self._for(match)
        entries = clock.advance(match, now, is_held=bool(store.trouble))
        if store.trouble:
            return False
        may_move = not (self.seconds_left == 0 or match.paused or bots_wait)
        if move := bots.move(match, now, store, may_move):
            entries = (*entries, move)
        try:
            if entries:
                store.enter(*entries)
        except NotStoredError:
            return False
        return bool(entries)

    def _for(self, match: Match) -> _PerMatch:
        sitting = match.id, match.sitting
        if self._per_match is None or self._per_match.sitting != sitting:
            bots = Bots(self._bot_pause)
            self._per_match = _PerMatch(sitting, bots, GameClock(match))
        return self._per_match
