"""The serial link to the Pico: finding it, keeping it, and finding it again."""

import select
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf

from serial import Serial, SerialTimeoutException

from treasureboard.board.cues import Lights
from treasureboard.board.samples import Link, Sample
from treasureboard.drivers import link_troubles as troubles
from treasureboard.drivers.build import Build
from treasureboard.drivers.pico_protocol import PATIENCE_SECONDS, PicoProtocol
from treasureboard.drivers.serial_ports import PORT_ERRORS, SerialPorts
from treasureboard.scheduler import Loop

STEP_SECONDS = 0.05
SEARCH_SECONDS = 0.5

_LATE_SCAN_SECONDS = 0.005
"""A step is due just as a scan is. Resting this much longer lets one waking serve for both."""
_CHUNK_BYTES = 2048
_MOST_CHUNKS = 32
"""In one step, so that a port that never stops cannot starve the lights."""


class PicoLink(Loop):
    """Among several MicroPython boards, ours is the one that answers the greeting with scans."""

    def __init__(
        self,
        build: Build,
        find_ports: Callable[[], Sequence[str]],
        lights: Callable[[], Lights],
        post: Callable[[Sample], None],
    ) -> None:
        self.brightness = build.board.brightness
        """Any thread may set it."""
        self._build = build
        self._find_ports = find_ports
        self._lights = lights
        self._post = post
        self._serial_ports = SerialPorts()
        self._name = ""
        """Of the port that is open, or was tried last."""
        self._failed_at: dict[str, float] = {}
        """The ports take turns: the next is the one that was last tried in vain longest ago."""
        self._answered: set[str] = set()
        """The ports on which our firmware has been heard."""
        self._down_since = inf
        self._connection: tuple[Serial, PicoProtocol] | None = None
        self._search_at = -inf
        self._absence = troubles.NOT_FOUND
        self._reported: tuple[bool, str | None] | None = None
        self._wake_writer, self._wake_reader = socket.socketpair()
        self._wake_writer.setblocking(False)

    def step(self, now: float) -> float:
        if self._connection is None and now >= self._search_at:
            self._search_at = now + SEARCH_SECONDS
            self._open(now)
        if self._connection is None:
            return self._search_at
        port, protocol = self._connection
        try:
            for _ in range(_MOST_CHUNKS):
                protocol.hear(chunk := port.read(_CHUNK_BYTES), now)
                if len(chunk) < _CHUNK_BYTES:
                    break
            protocol.dim(self.brightness)
            if frame := protocol.speak(self._lights(), now):
                port.write(frame)
            if now - self._down_since >= PATIENCE_SECONDS:
                self._look_for_a_better_port(now)
        except SerialTimeoutException:
            self._lose(troubles.stalled(self._name), now)
        except PORT_ERRORS:
            self._absence = troubles.DROPPED
            self._lose(troubles.DROPPED, now)
        return min(now + STEP_SECONDS, protocol.held_back_until)

    def rest(self, seconds: float) -> None:
        inputs = [
            self._wake_reader.fileno(),
            *([self._connection[0].fileno()] if self._connection else []),
        ]
        if inputs[0] in select.select(inputs, [], [], seconds + _LATE_SCAN_SECONDS)[0]:
            self._wake_reader.recv(_CHUNK_BYTES)

    def stir(self) -> None:
        """New lights need not wait for a scan."""
        with suppress(OSError):
            self._wake_writer.send(b"!")

    def close(self) -> None:
        self._search_at = inf
        self._wake_writer.close()
        self._wake_reader.close()
        if self._connection is None:
            return
        (port, protocol), self._connection = self._connection, None
        if protocol.greeted:
            with suppress(*PORT_ERRORS):
                port.write(protocol.farewell())
        self._serial_ports.close(port)

    def _ports(self) -> Sequence[str]:
        return [named] if (named := self._build.board.port) else self._find_ports()

    def _open(self, now: float) -> None:
        ports = self._ports()
        self._failed_at = {name: at for name, at in self._failed_at.items() if name in ports}
        self._answered.intersection_update(ports)
        if not ports:
            self._report(now, False, self._absence)
        if not (free := [name for name in ports if not self._serial_ports.is_busy(name)]):
            return
        self._name = name = min(free, key=lambda name: self._failed_at.get(name, -inf))
        self._failed_at[name], self._down_since = now, inf
        try:
            port = self._serial_ports.open(name)
        except PORT_ERRORS as error:
            self._blame_the_port(now, troubles.not_opened(name, error))
            return
        if port is None:
            self._blame_the_port(now, troubles.stalled(name))
        else:
            self._connection = port, PicoProtocol(self._build, name, self._post, self._note)

    def _note(self, now: float, up: bool, trouble: str | None) -> None:
        """Take the protocol's word on the open port."""
        assert self._connection is not None
        if self._connection[1].is_a_stranger and trouble:
            self._down_since = -inf
            self._blame_the_port(now, trouble)
            return
        self._answered.add(self._name)
        self._down_since = inf if up else min(self._down_since, now)
        if up:
            self._answered = {self._name}
            self._failed_at.pop(self._name, None)
        self._report(now, up, trouble)

    def _blame_the_port(self, now: float, trouble: str) -> None:
        """What is wrong with a Pico that has answered matters more than any other board."""
        if self._name in self._answered or not self._answered:
            self._report(now, False, trouble)

    def _look_for_a_better_port(self, now: float) -> None:
        self._down_since = now
        if len(self._ports()) > 1:
            self._failed_at[self._name] = now
            self._disconnect()

    def _lose(self, trouble: str, now: float) -> None:
        self._blame_the_port(now, trouble)
        # At once: while a dead port is held open, the Pico comes back under another name.
        self._disconnect()
        self._search_at = now + SEARCH_SECONDS

    def _disconnect(self) -> None:
        if self._connection is not None:
            port, _ = self._connection
            self._connection = None
            # Where the kernel can discard unsent bytes, closing need not wait for them.
            with suppress(*PORT_ERRORS):
                port.reset_output_buffer()
            self._serial_ports.close(port)

    def _report(self, now: float, up: bool, trouble: str | None) -> None:
        if (up, trouble) != self._reported:
            self._reported = up, trouble
            self._post(Link(now, up, trouble))
