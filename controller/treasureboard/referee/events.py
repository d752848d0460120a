"""Typed events for listeners, after each commit. They hold only what a spectator may know."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from math import inf

from msgspec import Struct

from treasureboard.board.seats import Player
from treasureboard.board.squares import Square
from treasureboard.games.game import Meaning
from treasureboard.games.rules import Seat
from treasureboard.match.entries import Batch, Play
from treasureboard.match.log import lines_since
from treasureboard.match.match import Match
from treasureboard.referee.referee import Referee
from treasureboard.scheduler import Mailbox, Scheduler
from treasureboard.storage.match_store import MatchStore, StoreListener

MOST_WAITING = 256
"""In commits. A listener that falls further behind loses the oldest."""

_log = logging.getLogger(__name__)


class _Event(Struct, frozen=True, tag_field="type"):
    match_id: str


class MatchStarted(_Event, frozen=True, tag="match_started"):
    game: str
    play: Play
    players: tuple[Player, ...]


class Logged(_Event, frozen=True, tag="logged"):
    """A line of the spectator's log, with what its game says that it means."""

    step: int
    kind: str
    text: str
    meaning: Meaning | None
    seat: Seat | None
    square: Square | None


class TurnChanged(_Event, frozen=True, tag="turn_changed"):
    to_act: tuple[Seat, ...]


class MatchEnded(_Event, frozen=True, tag="match_ended"):
    winners: tuple[Seat, ...]
    abandoned: bool


class EventsLost(_Event, frozen=True, tag="events_lost"):
    """The listener was too slow. What it knows of the match may be out of date."""

    commits: int


Event = MatchStarted | Logged | TurnChanged | MatchEnded | EventsLost


def events_between(before: Match | None, after: Match) -> Iterator[Event]:
    if before is None:
        yield MatchStarted(after.id, after.game.id, after.play, after.players)
    for step, it in reversed(list(lines_since(after, None, before.latest if before else None))):
        yield Logged(after.id, step, it.kind, it.text, it.meaning, it.seat, it.square)
    if after.over:
        yield MatchEnded(after.id, after.winners or (), after.abandoned)
    elif after.to_act != (before.to_act if before else ()):
        yield TurnChanged(after.id, after.to_act)


class EventQueue(Mailbox[tuple[int, Match | None, Match]], StoreListener):
    """One listener's events. The referee only queues a commit: they are built on this loop."""

    is_awaited = False

    def __init__(self, listener: Callable[[Event], object]) -> None:
        super().__init__()
        self._inbox = deque(maxlen=MOST_WAITING)
        self._listener = listener
        self._numbers = count(1)
        self._told = 0

    def on_commit(self, before: Match | None, after: Match, batch: Batch) -> None:
        self._deliver((next(self._numbers), before, after))

    def step(self, now: float) -> float:
        for number, before, after in self._collect():
            lost, self._told = number - self._told - 1, number
            # The game's own code tells each line, and may fail too.
            with _carrying_on():
                missed = [EventsLost(after.id, lost)] if lost else []
                for event in chain(missed, events_between(before, after)):
                    with _carrying_on():
                        self._listener(event)
        return inf


class EventFeed:
    """Gives each listener a queue, and a loop to empty it."""

    def __init__(self, store: MatchStore, referee: Referee, time: Scheduler) -> None:
        self._store, self._referee, self._time = store, referee, time

    def add(self, listener: Callable[[Event], object]) -> None:
        self._store.listeners.append(queue := EventQueue(listener))
        self._time.start([queue])


@contextmanager
def _carrying_on() -> Iterator[None]:
    try:
        yield
    except Exception:
        _log.exception("An event could not be told to a listener. Play goes on.")
