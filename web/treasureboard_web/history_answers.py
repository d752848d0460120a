"""The answers whose work grows with a match or with the history. They need no Flask."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from treasureboard.games.registry import GAMES
from treasureboard.languages.catalogues import ENGLISH
from treasureboard.languages.rendering import translated
from treasureboard.recording.segment_files import SegmentFiles
from treasureboard.storage.history import History, MatchRecord, MatchSummary, PastStep
from treasureboard.storage.people import People, PersonRecord
from treasureboard_web.encoded import Encoded, encoded
from treasureboard_web.spreadsheet import as_csv, as_name

_PAGE = 100


class HistoryAnswers:
    def __init__(
        self, reading: Callable[[], AbstractContextManager[sqlite3.Connection]], folder: Path
    ) -> None:
        self._history = History(reading, GAMES)
        self._people = People(reading)
        self._recordings = SegmentFiles(folder)

    def record(self, match_id: str, language: str) -> Encoded[MatchRecord]:
        return encoded(self._history.record(match_id, language != ENGLISH), language)

    def step(self, match_id: str, number: int, language: str) -> Encoded[PastStep]:
        return encoded(self._history.step(match_id, number), language)

    def person(self, name: str, language: str) -> Encoded[PersonRecord]:
        return encoded(self._people.record(name), language)

    def matches_csv(self) -> bytes:
        every_match = list(self._every_match())
        labels = sorted({label for match in every_match for label in match.tallies})
        columns = ("match", "game", "play", "started", "ended", "seat", "name", "bot", "result")
        rows = (
            (
                *(m.id, m.game, m.play, m.started, m.ended),
                *(seat, as_name(player.name), player.bot, _result(m, seat)),
                *(m.tallies[label][seat] if label in m.tallies else None for label in labels),
            )
            for m in every_match
            for seat, player in enumerate(m.players)
        )
        return as_csv((*columns, *labels), rows)

    def people_csv(self) -> bytes:
        records = self._people.games_of_everyone()
        labels = sorted({label for own in records.values() for it in own for label in it.tallies})
        rows = (
            (as_name(name), it.game, it.played, it.won, *map(it.tallies.get, labels))
            for name, games in records.items()
            for it in games
        )
        return as_csv(("name", "game", "played", "won", *labels), rows)

    def log_csv(self, match_id: str, language: str) -> tuple[str, bytes]:
        """Give the match's id as it is stored, and its log."""
        record = self._history.record(match_id, language != ENGLISH)
        rows = ((line.step, line.kind, translated(line.text, language)) for line in record.log)
        return record.id, as_csv(("step", "kind", "text"), rows)

    def recording(self, match_id: str) -> tuple[str, bytes]:
        """Give the match's id as it is stored, and whatever is left of its recording."""
        match = self._history.finished(match_id)
        return match.id, b"".join(self._recordings.recording(int(match.id)))

    def _every_match(self) -> Iterator[MatchSummary]:
        before = None
        while page := self._history.matches(_PAGE, before):
            yield from page
            before = int(page[-1].id)


def _result(match: MatchSummary, seat: int) -> str:
    if not match.over:
        return "aside" if match.aside else "playing"
    if match.abandoned:
        return "abandoned"
    return "won" if seat in match.winners else "lost"
