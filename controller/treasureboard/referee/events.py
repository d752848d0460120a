"""Typed events for listeners, after each commit. They hold only what a spectator may know."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from math import inf
from typing import Literal, NamedTuple

from msgspec import Struct

from treasureboard.board.seats import Player
from treasureboard.board.squares import Square
from treasureboard.games.chance import Coin, Die
from treasureboard.games.game import Meaning
from treasureboard.games.moves import Act, Moment, Outcome
from treasureboard.games.rules import Seat
from treasureboard.match.entries import Batch, Play
from treasureboard.match.log import lines_since
from treasureboard.match.match import Happening, Match
from treasureboard.referee.referee import Referee
from treasureboard.scheduler import Mailbox, Scheduler
from treasureboard.storage.match_store import MatchStore, StoreListener

MOST_WAITING = 256
"""In commits. A listener that falls further behind loses the oldest."""

# Both are the screens' own, in parts/suspense.js.
_TUMBLES_ON_SCREENS = 0.7
_LONGEST_THROW = 3.0
_LOOKS_EVERY = 0.02

_log = logging.getLogger(__name__)


class _Event(Struct, frozen=True, tag_field="type"):
    match_id: str


class MatchStarted(_Event, frozen=True, tag="match_started"):
    game: str
    play: Play
    players: tuple[Player, ...]


class PlayersKnown(_Event, frozen=True, tag="players_known"):
    """Comes first if the listener missed the start of the match, or if a seat has changed."""

    game: str
    players: tuple[Player, ...]


class Thrown(_Event, frozen=True, tag="thrown"):
    """A roll or a toss, which the whole table sees. It comes before the lines of its commit."""

    thing: Literal["die", "coin"]
    face: str
    seat: Seat | None
    """Whose action called for it."""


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


class MatchPutAside(_Event, frozen=True, tag="match_put_aside"):
    pass


class MatchTakenUp(_Event, frozen=True, tag="match_taken_up"):
    """Who is due is told again after it."""


class MatchEnded(_Event, frozen=True, tag="match_ended"):
    winners: tuple[Seat, ...]
    abandoned: bool


class EventsLost(_Event, frozen=True, tag="events_lost"):
    """The listener was too slow. What it knows of the match may be out of date."""

    commits: int


Event = (
    MatchStarted
    | PlayersKnown
    | Thrown
    | Logged
    | TurnChanged
    | MatchPutAside
    | MatchTakenUp
    | MatchEnded
    | EventsLost
)
Listener = Callable[[Event], object]


def events_between(before: Match | None, after: Match) -> Iterator[Event]:
    if before is None:
        yield MatchStarted(after.id, after.game.id, after.play, after.players)
    elif before.sitting != after.sitting:
        yield MatchTakenUp(after.id)
    since = before.latest if before else None
    yield from reversed(list(_throws(after, since)))
    for step, it in reversed(list(lines_since(after, None, since))):
        yield Logged(after.id, step, it.kind, str(it.text), it.meaning, it.seat, it.square)
    if after.over:
        yield MatchEnded(after.id, after.winners or (), after.abandoned)
    elif after.aside:
        yield MatchPutAside(after.id)
    elif after.to_act != (before.to_act if before and before.sitting == after.sitting else ()):
        yield TurnChanged(after.id, after.to_act)


def _throws(match: Match, since: Happening | None) -> Iterator[Thrown]:
    for happening in match.happenings(since):
        if isinstance(it := happening.what, Moment) and isinstance(it.move, Outcome):
            request = match.game.rules.chance(it.before)
            if isinstance(request, Die | Coin):
                thing: Literal["die", "coin"] = "die" if isinstance(request, Die) else "coin"
                yield Thrown(match.id, thing, it.move.value, _who_called_for(happening))


def _who_called_for(outcome: Happening) -> Seat | None:
    earlier = outcome.earlier
    while earlier and isinstance(it := earlier.what, Moment):
        if not isinstance(it.move, Outcome):
            return it.move.seat if isinstance(it.move, Act) else None
        earlier = earlier.earlier
    return None


class _Commit(NamedTuple):
    number: int
    at: float
    before: Match | None
    after: Match
    die_throws: int
    flipper_throws: int


class EventFeed:
    """Gives each listener a queue, and a loop that empties it."""

    def __init__(self, store: MatchStore, referee: Referee, time: Scheduler) -> None:
        self._store, self._referee, self._time = store, referee, time
        self._changing = threading.Lock()

    def add(self, listener: Listener, *, waits_for_throws: bool = False) -> "EventQueue":
        """A throw is stored before it is shown. What the room sees or hears must wait for it."""
        queue = EventQueue(
            listener, self._store, self._time, self._referee if waits_for_throws else None
        )
        # The list is replaced, since the referee may be going through it.
        with self._changing:
            self._store.listeners = [*self._store.listeners, queue]
        self._time.start([queue])
        return queue

    def remove(self, queue: "EventQueue") -> None:
        with self._changing:
            self._store.listeners = [it for it in self._store.listeners if it is not queue]
        queue.close()
        self._time.stop([queue])


class EventQueue(Mailbox[_Commit], StoreListener):
    """One listener's events. The referee only queues a commit: they are built on this loop."""

    is_awaited = False

    def __init__(
        self, listener: Listener, store: MatchStore, time: Scheduler, thrower: Referee | None
    ) -> None:
        super().__init__()
        self._inbox = deque(maxlen=MOST_WAITING)
        self._listener, self._store, self._time, self._thrower = listener, store, time, thrower
        self._numbers = count(1)
        self._told = 0
        self._seating: tuple[str, tuple[Player, ...]] | None = None
        self._held: tuple[_Commit, list[Event]] | None = None
        self._is_closed = False

    def on_commit(self, before: Match | None, after: Match, batch: Batch) -> None:
        throws = self._store.die_throws, self._store.flipper_throws
        self._deliver(_Commit(next(self._numbers), self._time.now(), before, after, *throws))

    def step(self, now: float) -> float:
        self._woken.clear()
        while (self._held or self._inbox) and not self._is_closed:
            commit, events = self._held or self._built(self._inbox.popleft())
            if any(self._is_in_the_air(it, commit, now) for it in events if isinstance(it, Thrown)):
                self._held = commit, events
                return now + _LOOKS_EVERY
            self._held = None
            for event in events:
                with _carrying_on():
                    self._listener(event)
        return now if self._is_closed else inf

    def close(self) -> None:
        """Tell no more, and cut the loop's rest short so that stopping it takes no time."""
        self._is_closed = True
        self._woken.set()

    def _built(self, commit: _Commit) -> tuple[_Commit, list[Event]]:
        match, events = commit.after, list[Event]()
        if lost := commit.number - self._told - 1:
            events.append(EventsLost(match.id, lost))
        if commit.before and self._seating != (match.id, match.players):
            events.append(PlayersKnown(match.id, match.game.id, match.players))
        self._told, self._seating = commit.number, (match.id, match.players)
        # The game's own code tells each line, and may fail.
        with _carrying_on():
            events.extend(events_between(commit.before, match))
        return commit, events

    def _is_in_the_air(self, thrown: Thrown, commit: _Commit, now: float) -> bool:
        if self._thrower is None or now >= commit.at + _LONGEST_THROW:
            return False
        board, devices = self._thrower.board, self._thrower.devices
        is_die = thrown.thing == "die"
        if board is None or (board.parts.die if is_die else board.parts.flipper) == "none":
            return now < commit.at + _TUMBLES_ON_SCREENS
        if is_die:
            return devices.die.throw < commit.die_throws
        return devices.flipper.throw < commit.flipper_throws and not devices.flipper.jammed


@contextmanager
def _carrying_on() -> Iterator[None]:
    try:
        yield
    except Exception:
        _log.exception("An event could not be told to a listener. Play goes on.")
