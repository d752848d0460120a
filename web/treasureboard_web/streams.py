"""The live event streams. One thread writes to them all, and waits for none."""

import logging
import threading
import time

from msgspec import Struct

from treasureboard.board.text import translator
from treasureboard.referee.report import You
from treasureboard.referee.snapshot import LatestSnapshot, Snapshot
from treasureboard_web.caller import Caller
from treasureboard_web.limits import TooManyError
from treasureboard_web.stream_bodies import StreamBody

tr = translator(__name__)

_FOR_ONLOOKERS = 56
_FOR_HOSTS = 64
_FOR_A_SEAT = 2
# A browser has six connections to a host, and needs some for everything else.
_FOR_A_BROWSER = 3
# Phones drop streams without a word, so a page needs to hear something now and then.
_PING_SECONDS = 5.0
_RETRY_SECONDS = 0.05

_log = logging.getLogger(__name__)


class Window(Struct, frozen=True):
    """A page that asks for a stream. Unlike other programs, it is sure to poll if it is refused."""

    browser: str
    name: str


class Stream(Struct, eq=False):
    body: StreamBody
    viewer: Caller
    role: You
    """Who the viewer was when the stream was opened."""
    window: Window | None
    language: str | None
    """None follows the table's."""
    _told: bytes = b""

    def tell(self, snapshot: Snapshot) -> None:
        # Even an event with nothing new in it would tell this viewer that a secret had changed.
        if (state := snapshot.as_json(self.viewer.you(snapshot), self.language)) != self._told:
            self._told = state
            self.body.send(b"event: state\ndata: %s\n\n" % state)

    def ping(self) -> None:
        self.body.send(b"event: ping\ndata: {}\n\n")


class Streams:
    """The hosts and each seat have places of their own, which no number of onlookers can take."""

    def __init__(self, snapshots: LatestSnapshot) -> None:
        self._snapshots = snapshots
        self._streams: list[Stream] = []
        self._lock = threading.Lock()
        self._is_writing = False

    def __len__(self) -> int:
        with self._lock:
            self._sweep()
            return len(self._streams)

    def open(
        self,
        body: StreamBody,
        viewer: Caller,
        window: Window | None = None,
        language: str | None = None,
    ) -> None:
        with self._lock:
            for other in self._streams:
                # A window asks again when its stream has gone quiet, which may not show here yet.
                if window and other.window == window:
                    other.body.hang_up()
            self._sweep()
            snapshot = self._snapshots.latest
            stream = Stream(body, viewer, viewer.you(snapshot), window, language)
            if not (self._has_room_in_browser(window) and self._make_room(stream, snapshot)):
                cause = tr("Too many live streams are open; /api/state still answers.")
                raise TooManyError("too_many_streams", cause, seconds=2)
            stream.tell(snapshot)
            self._streams.append(stream)
            if not self._is_writing:
                threading.Thread(target=self._write, name="Streams", daemon=True).start()
                self._is_writing = True

    def _has_room_in_browser(self, window: Window | None) -> bool:
        browsers = [other.window.browser for other in self._streams if other.window]
        return window is None or browsers.count(window.browser) < _FOR_A_BROWSER

    def _make_room(self, stream: Stream, snapshot: Snapshot) -> bool:
        """Say whether there is a place for it among the streams of its role."""
        seat = stream.role.seat
        if seat is None:
            taken = sum(other.role == stream.role for other in self._streams)
            return taken < (_FOR_HOSTS if stream.role.host else _FOR_ONLOOKERS)
        others = [other for other in self._streams if other.role.seat == seat]
        if len(others) < _FOR_A_SEAT:
            return True
        unseated = [other for other in others if other.viewer.you(snapshot).seat != seat]
        # Windows that ended each other's streams would go on doing so for ever.
        if stream.window and not unseated:
            return False
        # A program's oldest stream is likely one that it has lost.
        (unseated or others)[0].body.hang_up()
        return True

    def _write(self) -> None:
        """Run for as long as any stream is open."""
        ping_at = time.monotonic() + _PING_SECONDS
        while True:
            with self._lock:
                snapshot = self._snapshots.latest
                if should_ping := time.monotonic() >= ping_at:
                    ping_at = time.monotonic() + _PING_SECONDS
                kept_up = [self._serve(each, snapshot, should_ping) for each in self._streams]
                if should_ping or self._snapshots.closed:
                    self._sweep()
                if not self._streams:
                    self._is_writing = False
                    return
            wait = ping_at - time.monotonic() if all(kept_up) else _RETRY_SECONDS
            self._snapshots.wait_after(snapshot, wait)

    def _serve(self, stream: Stream, snapshot: Snapshot, should_ping: bool) -> bool:
        """Say whether its client has kept up. One that has not is later told the latest alone."""
        if self._snapshots.closed:
            stream.body.hang_up()
        elif stream.body.flush():
            try:
                stream.tell(snapshot)
            except Exception:
                _log.exception("A viewer's state could not be built, so their stream ends.")
                stream.body.hang_up()
            if should_ping:
                stream.ping()
            return stream.body.flush()
        return False

    def _sweep(self) -> None:
        self._streams = [stream for stream in self._streams if stream.body.is_open()]
