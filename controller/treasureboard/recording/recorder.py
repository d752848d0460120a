"""Recording a match. It runs on the referee's thread, and a failing disk stops only itself."""

import logging
import math
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from treasureboard import __version__
from treasureboard.board.samples import Halls, Switches
from treasureboard.match.entries import Batch, Elapsed, MatchSetup
from treasureboard.match.match import Match
from treasureboard.recording import segment_files
from treasureboard.recording.format import (
    FORMAT,
    Effects,
    RecordedBoard,
    SegmentHeader,
    without_token,
    without_tokens,
)
from treasureboard.recording.segment_files import Segment, SegmentFiles
from treasureboard.referee.referee import Asked, Message, Referee, Tick
from treasureboard.storage.journal import StoredMatch
from treasureboard.storage.match_store import MatchStore, StoreListener

# A killed process takes at most this much of the recording with it.
_FLUSH_SECONDS = 1.0
_RETRY_SECONDS = 10.0
# Five seconds of a still board, and over one of a busy one.
_WARMING_SAMPLES = 150

_log = logging.getLogger(__name__)


class Recorder(StoreListener):
    def __init__(self, files: SegmentFiles, referee: Referee, store: MatchStore) -> None:
        """Listen to a referee that has yet to take a message, and to its store."""
        self._files = files
        self._referee = referee
        self._store = store
        self._match = store.found if store.running else None
        self._taken_up: StoredMatch | None = None
        self._batches: list[Batch] = []
        """Those of the match that have been stored since it was found or begun."""
        self._samples: deque[Switches | Halls] = deque(maxlen=_WARMING_SAMPLES)
        self._heard = 0
        self._latest: Effects | None = None
        """The message that the referee is dealing with, or dealt with last."""
        self._segment: Segment | None = None
        self._due = -math.inf
        self._has_complained = False

        store.listeners.append(self)
        referee.listeners.append(self)

    def on_draw(self, outcome: object) -> None:
        if self._latest:
            self._latest.draws.append(outcome)

    def on_crash(self) -> None:
        self.close()
        self._match = None

    def close(self) -> None:
        self._add_latest()
        self._end_segment()

    def on_message(self, message: Message) -> None:
        self._add_latest()
        if self._match and self._segment and self._is_time_to_cut(self._segment):
            self._end_segment()
            self._due = -math.inf
        if self._match and message.at >= self._due:
            self._due = message.at + _FLUSH_SECONDS
            with self._doing_without_the_disk(message.at):
                at = self._latest.message.at if self._latest else None
                (self._segment or self._begin_segment(self._match, self._heard, at)).flush()
                self._has_complained = False

        if isinstance(message, Switches | Halls):
            self._samples.append(message)
        elif isinstance(message, Asked):
            message = replace(message, request=without_token(message.request))
        self._latest = Effects(message)
        self._heard += 1

    def on_write(self, trouble: str | None) -> None:
        if self._latest:
            self._latest.writes.append(trouble)

    def on_take_up(self, stored: StoredMatch) -> None:
        self._taken_up = stored

    def on_commit(self, before: Match | None, after: Match, batch: Batch) -> None:
        taken_up, self._taken_up = self._taken_up, None
        if taken_up:
            self._begin_sitting(replace(taken_up, batches=(*taken_up.batches, batch)))
        elif self._match and self._latest:
            self._batches.append(batch)
            self._latest.batches.append(without_tokens(batch))
            if after.over or after.aside:
                self.close()
                self._match = None
        elif before is None and not after.over and self._latest:
            setup = MatchSetup(after.game.id, after.play, after.players, after.options)
            with self._doing_without_the_disk(self._latest.message.at):
                # A database restored from a backup gives out ids again.
                self._files.delete(int(after.id))
            self._begin_sitting(
                StoredMatch(after.id, setup, (batch,) if batch else (), ended=False)
            )

    def _begin_sitting(self, match: StoredMatch) -> None:
        if self._latest is None:
            return
        self._match, self._batches = match, []
        # The header holds what began the sitting, so a tick stands for the rest of that moment.
        self._latest = Effects(Tick(self._latest.message.at))
        with self._doing_without_the_disk(self._latest.message.at):
            self._begin_segment(match, self._heard - 1, at=None)

    def _add_latest(self) -> None:
        if self._segment and (latest := self._latest):
            self._segment.add(latest if latest.draws or latest.writes else latest.message)

    def _is_time_to_cut(self, segment: Segment) -> bool:
        """Wait for the best moment, and settle for less as the segment grows."""
        fullness = segment.size / segment_files.SEGMENT_BYTES
        if fullness >= 2:
            return True
        if fullness < 1 or not self._is_at_rest():
            return False
        watcher = self._referee.match_watcher
        return fullness >= 1.5 or watcher is None or watcher.is_between_gestures

    def _is_at_rest(self) -> bool:
        """Whether a batch has just been stored, and no lid, prompt, bot or clock is under way."""
        match = self._store.running
        if not (match and self._latest and self._latest.batches) or self._store.trouble:
            return False
        if match.is_a_bots_turn:
            return False
        is_timed = match.game.rules.time_limit(match.state) is not None
        if is_timed and not isinstance(self._latest.batches[-1][0], Elapsed):
            return False
        return self._referee.is_board_at_rest

    def _begin_segment(self, match: StoredMatch, heard: int, at: float | None) -> Segment:
        store, board, devices = self._store, self._referee.board, self._referee.devices
        watcher = None if at is None else self._referee.match_watcher
        self._segment = self._files.begin_segment(int(match.id))
        self._segment.add(
            SegmentHeader(
                treasureboard_recording=FORMAT,
                release=__version__,
                board=board
                and RecordedBoard(
                    board.backend, board.parts.side, board.house_game.id, board.parts
                ),
                settings=self._referee.settings,
                match=int(match.id),
                setup=match.setup,
                batches=tuple(map(without_tokens, (*match.batches, *self._batches))),
                board_state=replace(store.board_state, host_hashes=()),
                die_throws=store.die_throws,
                flipper_throws=store.flipper_throws,
                samples=(*devices.latest, *self._samples),
                heard=heard,
                at=at,
                games_memory=watcher and watcher.memory,
            )
        )
        return self._segment

    def _end_segment(self) -> None:
        if self._segment and self._latest:
            with self._doing_without_the_disk(self._latest.message.at):
                self._segment.flush(is_last=True)
        self._segment = None

    @contextmanager
    def _doing_without_the_disk(self, now: float) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not self._has_complained:
                _log.warning("The match cannot be recorded for now: %s.", error.strerror)
            self._segment, self._due, self._has_complained = None, now + _RETRY_SECONDS, True
