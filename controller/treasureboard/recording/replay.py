"""Feeding a recording to a new referee, and holding what it stores against what was stored."""

import sqlite3
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from msgspec import json

from treasureboard.board.description import BoardDescription
from treasureboard.board.text import english_json
from treasureboard.games.chance import Chance
from treasureboard.games.game import AnyGame
from treasureboard.games.rules import AgainstTheRulesError
from treasureboard.match.entries import Batch
from treasureboard.match.match import Match
from treasureboard.match.refusals import NotStoredError
from treasureboard.recording.format import (
    Effects,
    NotARecordingError,
    RecordedLine,
    SegmentHeader,
    read,
)
from treasureboard.referee.referee import Board, Message, Referee, Tick
from treasureboard.storage.database import prepare
from treasureboard.storage.journal import Journal
from treasureboard.storage.match_store import MatchStore, StoreListener


class NoSuchDrawError(Exception):
    """The replay calls for an outcome that the table never drew."""


class RecordedDraws:
    def __init__(self, draws: Iterable[Any]) -> None:
        self._draws = deque(draws)

    def draw(self, request: Chance[Any]) -> Any:
        try:
            return request.check(self._draws.popleft())
        except (IndexError, AgainstTheRulesError):
            raise NoSuchDrawError from None


class RecordedJournal(Journal):
    """A journal in memory that starts as a header says, and fails when the real one did."""

    def __init__(self, header: SegmentHeader) -> None:
        database = sqlite3.connect(":memory:")
        prepare(database)
        super().__init__(database)
        self._writes: deque[str | None] = deque()
        self._trouble: str | None = None
        with self.transaction():
            self.write_board_state(header.board_state)
            self.write_setup(str(header.match), header.setup)
            for batch in header.batches:
                self.write_batch(str(header.match), batch)

    def expect(self, writes: Iterable[str | None]) -> None:
        """Say how the next writes go. The disk then stays as the last of them found it."""
        self._trouble = self._writes[-1] if self._writes else self._trouble
        self._writes = deque(writes)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._writes:
            self._trouble = self._writes.popleft()
        if self._trouble:
            raise NotStoredError("not_stored", self._trouble)
        with super().transaction():
            yield


@dataclass
class Replay:
    match: Match | None = None
    """As the replay left it. None if today's rules refuse the recording's first snapshot."""
    checked: int = 0
    """How many batches came out the same again, rather than being taken from a snapshot."""
    prompts: list[str] = field(default_factory=list)
    """Each prompt, every time that it appeared."""
    divergence: str | None = None
    """The first difference from the record. A replay plays on after it for as long as it can."""


@dataclass
class _Stretch:
    """Segments that one referee heard with no gap: a restart or a lost segment begins another."""

    header: SegmentHeader
    draws: list[Any] = field(default_factory=list)
    batches: deque[Batch] = field(default_factory=deque)


def replay(path: Path, games: Mapping[str, AnyGame]) -> Replay:
    """Raise NotARecordingError for a file that cannot be replayed at all."""
    # The outcomes are gathered first, so that a referee may act a scan earlier than it once did.
    stretches = [_survey(lines) for lines in _by_stretch(read(path))]
    for stretch in stretches:
        _check_games(path, stretch.header, games)

    result = Replay()
    for stretch, lines in zip(stretches, _by_stretch(read(path)), strict=False):
        with closing(RecordedJournal(stretch.header)) as journal:
            _Rerun(stretch, journal, games, result).run(lines)
        if result.divergence:
            break
    return result


def _by_stretch(lines: Iterable[RecordedLine]) -> Iterator[Iterator[RecordedLine]]:
    number, heard = 0, None

    def stretch_of(line: RecordedLine) -> int:
        nonlocal number, heard
        if isinstance(line, SegmentHeader):
            number += line.at is None or line.heard != heard
            heard = line.heard
        elif heard is not None:
            heard += 1
        return number

    return (stretch for _, stretch in groupby(lines, stretch_of))


def _survey(lines: Iterator[RecordedLine]) -> _Stretch:
    header = next(lines)
    assert isinstance(header, SegmentHeader)
    stretch = _Stretch(header)
    for line in lines:
        if isinstance(line, Effects):
            stretch.draws += line.draws
            stretch.batches += line.batches
    return stretch


def _check_games(path: Path, header: SegmentHeader, games: Mapping[str, AnyGame]) -> None:
    for game in (header.setup.game, *([header.board.house_game] if header.board else [])):
        if game not in games:
            raise NotARecordingError(
                f"{path} needs the game {game!r}, which is not installed. "
                f"Install it, or replay it with Treasureboard {header.release}."
            )


class _Rerun(StoreListener):
    def __init__(
        self,
        stretch: _Stretch,
        journal: RecordedJournal,
        games: Mapping[str, AnyGame],
        result: Replay,
    ) -> None:
        self._header = header = stretch.header
        self._expected = stretch.batches
        self._journal = journal
        self._result = result
        self._shown: list[str] = []

        self._store = store = MatchStore(journal, RecordedDraws(stretch.draws), games)
        store.die_throws, store.flipper_throws = header.die_throws, header.flipper_throws
        store.listeners.append(self)
        seated = None
        if board := header.board:
            parts = board.parts or BoardDescription(board.base)
            seated = Board(board.backend, parts, games[board.house_game])
        self._referee = Referee(store, header.settings, seated)

    def run(self, lines: Iterable[RecordedLine]) -> None:
        if self._store.match is None:
            self._diverge("Today's rules do not allow the moves from which the recording starts.")
            return
        self._result.match = self._store.match
        self._referee.warm_up(self._header.samples, self._header.games_memory)
        try:
            if self._header.at is not None:
                self._tell(Tick(self._header.at), ())
            for line in lines:
                if isinstance(line, Effects):
                    self._tell(line.message, line.writes)
                elif not isinstance(line, SegmentHeader):
                    self._tell(line, ())
        except NoSuchDrawError:
            self._differ("calls for a roll or draw that the table never made")
        if self._expected:
            self._differ("stores nothing more")

    def _tell(self, message: Message, writes: Iterable[str | None]) -> None:
        self._journal.expect(writes)
        self._referee.post(message)
        self._referee.step(message.at)
        shown = [prompt.text for prompt in self._referee.snapshots.latest.prompts]
        self._result.prompts += [text for text in shown if text not in self._shown]
        self._shown = shown

    def on_commit(self, before: Match | None, after: Match, batch: Batch) -> None:
        result = self._result
        if not self._expected or _plain(batch) != _plain(self._expected[0]):
            self._differ(f"stores {_words(batch)}")
        elif result.divergence is None:
            self._expected.popleft()
            result.checked += 1
        result.match = after

    def _differ(self, replay_does: str) -> None:
        assert self._result.match is not None
        stored = _words(self._expected[0]) if self._expected else "nothing more"
        step = self._result.match.step
        self._diverge(f"After step {step} the table stored {stored}, but the replay {replay_does}.")

    def _diverge(self, text: str) -> None:
        self._result.divergence = self._result.divergence or text


def _plain(batch: Batch) -> object:
    """A batch that was read holds plain JSON where one just made holds the game's own types."""
    return json.decode(english_json(batch))


def _words(batch: Batch) -> str:
    return english_json(batch).decode()
