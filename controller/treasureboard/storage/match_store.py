"""The match as it stands. Nothing changes here until the journal has it."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from treasureboard.board.seats import Player
from treasureboard.board.text import text_of, translator
from treasureboard.games.chance import Chance, Coin, Die
from treasureboard.games.game import AnyGame
from treasureboard.games.moves import Outcome
from treasureboard.match.entries import Batch, Ending, Entry, MatchSetup, PutAside
from treasureboard.match.log import log, tallies
from treasureboard.match.match import Match
from treasureboard.match.random_source import RandomSource
from treasureboard.match.refusals import (
    ConflictError,
    NotStoredError,
    no_such_match,
    no_such_person,
)
from treasureboard.storage.journal import BoardState, Journal, StoredMatch, Throw

tr = translator(__name__)

_RETRY_SECONDS = 0.25

_log = logging.getLogger(__name__)


def rebuild(stored: StoredMatch, games: Mapping[str, AnyGame]) -> Match | None:
    """Replay a stored match. None if today's rules no longer allow it, or end it elsewhere."""
    try:
        match = Match.begin(stored.id, games[stored.setup.game], stored.setup)
        for batch in stored.batches:
            match = match.after(batch)
    # The rules may be another package's, and no failure of theirs may stop the service starting.
    except Exception as error:
        _log.warning("Match %s cannot be replayed: %r", stored.id, error)
        return None
    return match if match.over == stored.ended else None


class StoreListener:
    """Is told of the store's work as it happens, on the referee's thread. Secrets are included."""

    def on_draw(self, outcome: object) -> None: ...

    def on_write(self, trouble: str | None) -> None:
        """Hear of each attempt to write to the journal: why it failed, or None."""

    def on_take_up(self, stored: StoredMatch) -> None:
        """Hear that a match is back on the table, just before the commit that says so."""

    def on_commit(self, before: Match | None, after: Match, batch: Batch) -> None:
        """Hear of a batch that has been stored. There is no `before` if it began the match."""


class MatchStore:
    def __init__(
        self, journal: Journal, random: RandomSource, games: Mapping[str, AnyGame]
    ) -> None:
        self.games = games
        self.listeners: list[StoreListener] = []
        self.board_state = journal.board_state()
        self._has_notes = False
        self.has_started_one = False
        self.failed_game: str | None = None
        """The name of the added game whose match was dropped, until another match starts."""
        self.die_throws = 0
        self.flipper_throws = 0
        self.trouble: str | None = None
        """Why the last write failed, until one succeeds."""
        self._random = random
        self._journal = journal
        self._owed: deque[Batch] = deque()
        self._retry_at = 0.0

        stored = journal.latest()
        self.found = stored
        """The latest match, as the journal held it at the start."""
        self._last_id = journal.contents().last
        match = rebuild(stored, games) if stored else None
        self.match = None if match is None or match.abandoned else match
        self.last_match = match
        """The one on the table, or else the last that was abandoned or put aside."""
        self.cannot_resume = stored.setup.game if stored and not (match or stored.ended) else None
        """The game of a match that was running at the start, and that could not be rebuilt."""

    @property
    def running(self) -> Match | None:
        return None if self.match is None or self.match.over else self.match

    @property
    def storage_trouble(self) -> str | None:
        """Why nothing can be stored, even if no write has failed yet."""
        return self._journal.trouble or self.trouble

    @property
    def last_repair(self) -> str | None:
        return self._journal.last_repair

    @property
    def is_behind(self) -> bool:
        """Whether something done on the board is still waiting to be stored."""
        return bool(self._owed)

    def draw(self, request: Chance[Any]) -> Any:
        outcome = self._random.draw(request)
        for listener in self.listeners:
            listener.on_draw(outcome)
        return outcome

    def start(self, setup: MatchSetup) -> None:
        match = Match.begin(str(self._last_id + 1), self.games[setup.game], setup)
        board_state = replace(
            self.board_state,
            halls_aside=self.board_state.halls_aside | self.board_state.unnamed_halls_aside,
            unnamed_halls_aside=frozenset(),
        )
        self._enter(match, (), board_state, replace(setup, options=match.options))
        self._last_id += 1
        self.cannot_resume, self.failed_game, self.has_started_one = None, None, True

    def put_aside(self) -> None:
        self.enter(PutAside())

    def take_up(self, match_id: str, entries_for: Callable[[Match], Batch]) -> None:
        """Put a match back on the table, with entries that begin with `TakenUp`."""
        stored = self._stored(match_id)
        if stored.ended:
            raise ConflictError("match_over", tr("That match is over. Start a new one."))
        if (match := rebuild(stored, self.games)) is None:
            raise ConflictError("cannot_resume", _why_not_rebuilt(stored, self.games))
        self._enter(match, entries_for(match), self.board_state, taken_up=stored)
        self.cannot_resume, self.failed_game, self.has_started_one = None, None, True

    def delete(self, match_id: str) -> None:
        self._refuse_if_behind()
        self._stored(match_id)
        with self._journal.readable():
            was_on_the_table = self._journal.contents().current == int(match_id)
        self._commit(self.board_state, [], lambda: self._journal.delete(match_id))
        if self.last_match and self.last_match.id == match_id:
            self.last_match = None
        if was_on_the_table:
            self.match = self.cannot_resume = self.failed_game = None

    def rename(self, old: str, new: str, *, may_merge: bool) -> None:
        self._refuse_if_behind()
        with self._journal.readable():
            person, other = self._journal.person(old), self._journal.person(new)
        if person is None:
            raise no_such_person(old)
        if other is not None and other != person:
            if not may_merge:
                raise ConflictError(
                    "name_taken",
                    tr(
                        "There is already a {other}. Merge them, or choose another name.",
                        other=other,
                    ),
                )
            new = other
        if new != person:
            self._commit(self.board_state, [], lambda: self._journal.rename(person, new))

    def set_the_date(self, told: float) -> None:
        self._journal.set_the_date(told)

    def enter(self, *entries: Entry) -> None:
        """Store entries, with the outcomes they call for, or raise and change nothing."""
        self._refuse_if_behind()
        assert self.match is not None
        self._enter(self.match, entries, self.board_state)

    def enter_when_able(self, *entries: Entry) -> None:
        """Store what hands have already done, which cannot be refused for want of a disk."""
        assert self.match is not None
        if not self._owed:
            # A die is thrown once, however many tries it takes to store what came up.
            _, entries = self._with_draws(self.match, entries)
        try:
            self.enter(*entries)
        except NotStoredError:
            self._owed.append(entries)

    def drop_match_of(self, game: AnyGame) -> None:
        """Stop playing it. It stays in the journal as it is, so a restart tries it again."""
        if self.match and self.match.game is game:
            self.match, self.failed_game = None, game.name
            self._owed.clear()
        if self.last_match and self.last_match.game is game:
            self.last_match = None

    def throw(self, thing: Die | Coin) -> None:
        """Throw the die or toss the coin outside any match."""
        self._commit(self.board_state, [(thing, self.draw(thing))], lambda: None)

    def save(self, board_state: BoardState) -> None:
        if board_state != self.board_state:
            self._refuse_if_behind()
            self._commit(board_state, [], lambda: None)

    def note(self, board_state: BoardState) -> None:
        """Keep something that is not worth a write of its own. It is stored with the next."""
        self.board_state, self._has_notes = board_state, True

    def retry(self, now: float) -> None:
        """After a failed write, find out whether the disk works again, and catch up if it does."""
        if self.trouble is None or now < self._retry_at:
            return
        self._retry_at = now + _RETRY_SECONDS
        try:
            self._commit(
                self.board_state, [], lambda: self._journal.write_board_state(self.board_state)
            )
            while self._owed and self.running:
                self._enter(self.running, self._owed[0], self.board_state)
                self._owed.popleft()
        except NotStoredError:
            return
        self._owed.clear()

    def _stored(self, match_id: str) -> StoredMatch:
        with self._journal.readable():
            stored = self._journal.stored(match_id)
        if stored is None:
            raise no_such_match()
        return stored

    def _refuse_if_behind(self) -> None:
        """Only `retry` may find the disk working again, because it stores what is owed."""
        if self._owed:
            raise NotStoredError("not_stored", self.trouble or "")

    def _enter(
        self,
        before: Match,
        entries: Iterable[Entry],
        board_state: BoardState,
        setup: MatchSetup | None = None,
        taken_up: StoredMatch | None = None,
    ) -> None:
        match, batch = self._with_draws(before, entries)

        def write() -> None:
            if setup:
                self._journal.write_setup(match.id, setup)
            if taken_up:
                self._journal.take_up(match.id)
            if match.aside:
                self._journal.put_aside()
            if batch:
                self._journal.write_batch(match.id, batch)
            if match.over and not before.over:
                self._journal.write_ending(match.id, _ending(match))

        drawn = [
            (match.game.rules.chance(moment.before), moment.move.value)
            for moment in match.moments(since=before.latest)
            if isinstance(moment.move, Outcome)
        ]
        throws = [(thing, face) for thing, face in drawn if isinstance(thing, Die | Coin)]
        is_repeated = len(match.kept_outcomes) < len(before.kept_outcomes)
        self._commit(board_state, throws, write, counts_throws=not is_repeated)
        self.match = None if match.abandoned or match.aside else match
        self.last_match = match
        for listener in self.listeners:
            if taken_up:
                listener.on_take_up(taken_up)
            listener.on_commit(None if setup else before, match, batch)

    def _with_draws(self, before: Match, entries: Iterable[Entry]) -> tuple[Match, Batch]:
        """Add entries, drawing each outcome that they call for and do not already hold."""
        match, batch = before, list[Entry]()
        for entry in (*entries, None):
            while not isinstance(entry, Outcome) and not match.over and (due := match.draw_due):
                kept = match.kept_outcome(due)
                batch.append(Outcome(kept.value if kept else self.draw(due)))
                match = match.with_entry(batch[-1])
            if entry is not None:
                batch.append(entry)
                match = match.with_entry(entry)
        return match.as_one_batch_after(before), tuple(batch)

    def _commit(
        self,
        board_state: BoardState,
        throws: list[tuple[Die | Coin, Any]],
        write: Callable[[], None],
        counts_throws: bool = True,
    ) -> None:
        rolls = [face for thing, face in throws if isinstance(thing, Die)]
        tosses = [face for thing, face in throws if isinstance(thing, Coin)]
        board_state = replace(
            board_state,
            die=[board_state.die, *rolls][-1],
            flipper=[board_state.flipper, *tosses][-1],
        )
        try:
            with self._journal.transaction():
                write()
                if throws and counts_throws:
                    self._journal.write_throws(Throw(thing.faces, face) for thing, face in throws)
                if board_state != self.board_state or self._has_notes:
                    self._journal.write_board_state(board_state)
        except NotStoredError as error:
            if self.trouble is None:
                _log.error("%s", error)
            self.trouble = text_of(error)
            raise
        else:
            self.board_state, self.trouble, self._has_notes = board_state, None, False
        finally:
            for listener in self.listeners:
                listener.on_write(self.trouble)
        self.die_throws += len(rolls)
        self.flipper_throws += len(tosses)


def _why_not_rebuilt(stored: StoredMatch, games: Mapping[str, AnyGame]) -> str:
    if stored.setup.game in games:
        return tr("That match breaks this release's rules, so it cannot go on. You can delete it.")
    return tr(
        "The game {game} is not installed. Install it and restart, to go on.",
        game=stored.setup.game,
    )


def _ending(match: Match) -> Ending:
    return Ending(
        players=tuple(
            Player(it.name) if seat in match.away else it for seat, it in enumerate(match.players)
        ),
        abandoned=match.abandoned,
        winners=match.winners or (),
        view=match.game.rules.view(match.state, None),
        log=log(match, None),
        steps=match.step,
        tallies=tallies(match),
    )
