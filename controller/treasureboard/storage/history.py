"""Past matches. Each call reads through its own connection, so the referee never waits."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import lru_cache
from itertools import chain
from typing import Any

from msgspec import Struct, ValidationError, json
from msgspec.structs import asdict

from treasureboard.board.seats import Player
from treasureboard.board.text import translator
from treasureboard.games.game import AnyGame
from treasureboard.games.rules import AgainstTheRulesError, Seat
from treasureboard.match.entries import (
    Batch,
    Ending,
    Entry,
    Freed,
    LogLine,
    MatchSetup,
    Play,
    Seated,
)
from treasureboard.match.log import LOG_LINES, log
from treasureboard.match.match import Match
from treasureboard.match.refusals import ConflictError, NotFoundError, no_such_match
from treasureboard.storage.contents import Contents, read_contents
from treasureboard.storage.database import Row, verified
from treasureboard.storage.fairness import Fairness, fairness
from treasureboard.storage.journal import read_batches
from treasureboard.storage.seats import Standing, known_as, players_so_far

tr = translator(__name__)

_SELECT = "SELECT matches.*, endings.* FROM matches LEFT JOIN endings ON match = id"
_LARGEST_ID = 2**63 - 1
_RETURNS_WITHIN = 20
_REPLAYS_KEPT = 8


class MatchSummary(Struct, frozen=True, kw_only=True):
    id: str
    game: str
    play: Play
    players: tuple[Player, ...]
    started: str
    """By the wall clock, which on a Pi may be wrong. Ids give the true order."""
    ended: str | None
    over: bool
    abandoned: bool
    winners: tuple[Seat, ...]
    aside: bool
    tallies: dict[str, tuple[int, ...]]
    """For each thing that is counted, the count of each seat. Empty until the match is over."""


class MatchRecord(MatchSummary, frozen=True, kw_only=True):
    options: Any
    view: Any
    log: tuple[LogLine, ...]
    steps: int
    """The number of the last step."""
    entries: tuple[Entry, ...]
    """The journal, hidden things and all."""


class PastStep(Struct, frozen=True, kw_only=True):
    step: int
    to_act: tuple[Seat, ...]
    winners: tuple[Seat, ...]
    view: Any
    secrets: Any
    log: tuple[LogLine, ...]


class History:
    def __init__(
        self,
        reading: Callable[[], AbstractContextManager[sqlite3.Connection]],
        games: Mapping[str, AnyGame],
    ) -> None:
        self._reading = reading
        self._games = games
        # Each phone that steps through a replay asks for the same match again and again.
        self._steps = lru_cache(maxsize=_REPLAYS_KEPT)(self._replay)

    def matches(
        self, most: int, before: int | None = None, person: str | None = None, aside: bool = False
    ) -> list[MatchSummary]:
        """List matches with ids below `before`, newest first: all, a person's, or those aside."""
        with self._reading() as database:
            contents = read_contents(database)
            wanted = ["id < :before"]
            if person is not None:
                wanted.append("id IN (SELECT match FROM seats WHERE person = :person)")
            if aside:
                wanted.append("id NOT IN (SELECT match FROM endings) AND id IS NOT :current")
            rows = database.execute(
                f"{_SELECT} WHERE {' AND '.join(wanted)} ORDER BY id DESC LIMIT :most",
                {
                    "before": _LARGEST_ID if before is None else before,
                    "person": person and known_as(database, person),
                    "current": contents.current,
                    "most": most,
                },
            )
            return [_summary(database, contents, _columns(row)) for row in rows]

    def finished(self, match_id: str) -> MatchSummary:
        """Raise RefusedError unless there is such a match and it is over."""
        with self._reading() as database:
            return _summary(database, read_contents(database), _finished(database, match_id))

    def record(self, match_id: str, is_translated: bool = False) -> MatchRecord:
        row, batches = self._read(match_id)
        setup, ending = json.decode(row[2], type=MatchSetup), json.decode(row[4], type=Ending)
        return MatchRecord(
            **asdict(self.finished(match_id)),
            options=setup.options,
            view=ending.view,
            log=self._retold(match_id, ending.log) if is_translated else ending.log,
            steps=ending.steps,
            entries=tuple(e for batch in batches for e in batch if not isinstance(e, Seated)),
        )

    def step(self, match_id: str, number: int) -> PastStep:
        """Show a finished match as it stood after one of its steps, secrets and all."""
        # The match may have been deleted since it was cached.
        with self._reading() as database:
            if not database.execute("SELECT 1 FROM matches WHERE id = ?", (match_id,)).fetchone():
                raise no_such_match()
        steps = self._steps(match_id)
        if number not in steps:
            raise NotFoundError("no_such_step", f"That match has steps 0 to {max(steps)}.")
        match = steps[number]
        return PastStep(
            step=number,
            to_act=match.to_act,
            winners=match.winners or (),
            view=match.game.rules.view(match.state, None),
            secrets=match.game.rules.secrets(match.state),
            log=log(match, None, LOG_LINES),
        )

    def has_sat(self, token_hash: str, now_playing: str) -> bool:
        """Say whether a token kept its seat in another of the latest matches."""
        with self._reading() as database:
            last = read_contents(database).last
            # The batches are JSON, so the search for the hash spares decoding twenty matches.
            found = database.execute(
                "SELECT max(match) FROM batches WHERE match >= ? AND match != ? "
                "AND instr(entries, ?)",
                (last - _RETURNS_WITHIN, int(now_playing), token_hash.encode()),
            ).fetchone()[0]
            batches = () if found is None else read_batches(database, found)
        holders: dict[Seat, str | None] = {}
        for entry in chain(*batches):
            if isinstance(entry, Seated | Freed):
                holders[entry.seat] = entry.token_hash if isinstance(entry, Seated) else None
        return token_hash in holders.values()

    def fairness(self) -> list[Fairness]:
        counts = defaultdict[str, dict[str, int]](dict)
        with self._reading() as database:
            for faces, face, times in database.execute("SELECT faces, face, times FROM throws"):
                counts[faces][face] = times
        return [fairness(faces.split(), counted) for faces, counted in counts.items()]

    def _retold(self, match_id: str, stored: tuple[LogLine, ...]) -> tuple[LogLine, ...]:
        """A log is stored in English. Each line that a replay tells alike can be translated."""
        try:
            *_, last = self._steps(match_id).values()
        except ConflictError:
            return stored
        again = {line: line for line in log(last, None)}
        return tuple(again.get(line, line) for line in stored)

    def _read(self, match_id: str) -> tuple[Any, tuple[Batch, ...]]:
        with self._reading() as database:
            row = _finished(database, match_id)
            return row, read_batches(database, row[0])

    def _replay(self, match_id: str) -> dict[int, Match]:
        row, batches = self._read(match_id)
        setup = json.decode(row[2], type=MatchSetup)
        if setup.game not in self._games:
            raise ConflictError(
                "cannot_replay",
                tr(
                    "The game {game} is not installed. Read the match's log, or install the game "
                    "to step through it.",
                    game=setup.game,
                ),
            )
        try:
            match = Match.begin(match_id, self._games[setup.game], setup)
            steps = {0: match}
            for batch in batches:
                earlier = match
                for entry in batch:
                    match = match.with_entry(entry)
                    steps[match.step] = match
                match = match.as_one_batch_after(earlier)
        except (AgainstTheRulesError, ValidationError, KeyError):
            raise ConflictError(
                "cannot_replay", tr("The rules have been corrected since that match. Read its log.")
            ) from None
        return steps


def _finished(database: sqlite3.Connection, match_id: str) -> Any:
    row = database.execute(f"{_SELECT} WHERE id = ?", (match_id,)).fetchone()
    if row is None:
        raise no_such_match()
    if (row := _columns(row))[3] is None:
        raise ConflictError("not_over", tr("That match still holds secrets. Ask once it is over."))
    return row


def _columns(row: Row) -> Row:
    """Verify a row of `_SELECT`, and give the columns that `_summary` takes."""
    setup, ending = verified(row[:4]), row[4:]
    return (*setup[:3], *(ending if ending[0] is None else verified(ending))[1:3])


def _summary(database: sqlite3.Connection, contents: Contents, columns: Row) -> MatchSummary:
    match, started, setup_json, ended, ending_json = columns
    setup = json.decode(setup_json, type=MatchSetup)
    if ending_json is None:
        standing = Standing(players_so_far(database, match, setup))
    else:
        standing = json.decode(ending_json, type=Standing)
    return MatchSummary(
        id=str(match),
        game=setup.game,
        play=setup.play,
        players=tuple(
            it if it.bot else Player(contents.name_today(it.name, match)) for it in standing.players
        ),
        started=started,
        ended=ended,
        over=ended is not None,
        abandoned=standing.abandoned,
        winners=standing.winners,
        aside=ended is None and match != contents.current,
        tallies=standing.tallies,
    )
