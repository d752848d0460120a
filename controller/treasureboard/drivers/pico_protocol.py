"""The Pi's end of the protocol, for as long as one port stays open. No I/O."""

import logging
import struct
from collections import deque
from collections.abc import Callable, Iterable
from math import inf
from operator import itemgetter

from treasureboard.board import layout
from treasureboard.board.cues import Lights
from treasureboard.board.samples import Halls, RackScan, are_within
from treasureboard.board.squares import squares
from treasureboard.board.tiles import Rack
from treasureboard.drivers import link_troubles as troubles
from treasureboard.drivers.build import Build
from treasureboard.drivers.lights import Animation, SceneChanges
from treasureboard_pico import wire
from treasureboard_pico.wire import WORD

REPEAT_SECONDS = 0.2
"""The longest between frames to the Pico, which goes dark if they stop."""
PATIENCE_SECONDS = 0.9
NOISE_SECONDS = 1.2
"""Two frames lost within this long make the line noisy, and this long without one clears it."""

_SECONDS_PER_BYTE = 0.0002
"""The Pico reads only so much between scans, so long frames are sent less often."""
_SHORTEST_GAP_SECONDS = 0.04
_PROMPT = b">>> "
_MICROTESLA_PER_COUNT = (
    1000 * layout.HALL_RAIL_VOLTS / 2 / layout.HALL_VOLTS_PER_MILLITESLA / wire.FULL_SCALE
)

_log = logging.getLogger(__name__)


class PicoProtocol:
    def __init__(
        self,
        build: Build,
        port_name: str,
        post: Callable[[Halls], None],
        report: Callable[[float, bool, str | None], None],
    ) -> None:
        """`report` takes the time, whether the link is up, and the trouble. It may be repeated."""
        self.greeted = False
        self.is_a_stranger = False
        """It has been greeted in vain, and has never answered in our protocol."""
        self._has_answered = False
        self.held_back_until = inf
        """When new lights can be sent, if they have come too soon after the last frame."""
        self._modules = layout.modules_in(build.side)
        self._port_name = port_name
        self._post = post
        self._report = report
        self._version = wire.VERSION
        self._painters: dict[int, Animation | SceneChanges] = {
            2: Animation(build.side, build.board.brightness),
            wire.VERSION: SceneChanges(build.side, build.board.brightness),
        }
        """What makes the frames for the lights, in each version of the protocol."""
        self._brightness = build.board.brightness
        self._in_reading_order = itemgetter(*map(layout.hall_index, squares(build.side)))
        self._readings = struct.Struct(f">{build.side**2}h")
        self._racks = RackScans(build.description.racks)
        self._reader = wire.Reader(wire.FROM_PICO)
        self._clock = PicoClock()

        self._number = 0
        self._lights: Lights = {}
        self._spoke_at = self._free_at = -inf
        self._asked_at = inf
        """When the oldest unanswered frame was sent. Time that the Pi slept is not the Pico's."""
        self._damaged_when_asked = 0
        self._tail = b""
        self._prompt_seen = False

        self._pico_number = 0
        self._pico_damaged: int | None = None
        self._losses = deque([-inf, -inf], maxlen=2)
        self._noisy = False

    def hear(self, chunk: bytes, now: float) -> None:
        recent = self._tail + chunk
        self._tail = recent[1 - len(_PROMPT) :]
        self._prompt_seen |= _PROMPT in recent
        for kind, number, payload in self._reader.feed(chunk):
            if kind == wire.WELCOME and payload:
                self._has_answered, self.is_a_stranger = True, False
                self._hear_welcome(payload, now)
            elif kind == wire.SCAN and self.greeted:
                self._hear_scan(number, payload, now)
            elif kind == wire.AGAIN:
                self._painters[self._version].forget()
            self._pico_number = number

    def speak(self, lights: Lights, now: float) -> bytes:
        """Give the frames that are due, if any are."""
        if now - self._asked_at >= PATIENCE_SECONDS:
            self._give_up(now)
        return self._ask_to_watch(now) + self._greet_or_light(lights, now)

    def dim(self, brightness: int) -> None:
        if brightness != self._brightness:
            self._brightness = brightness
            for painter in self._painters.values():
                painter.brightness = brightness
                painter.forget()

    def farewell(self) -> bytes:
        """Give the frame that puts the lights out."""
        return wire.encode(wire.TO_PICO, wire.LIGHTS, self._number + 1, b"")

    def _ask_to_watch(self, now: float) -> bytes:
        """So short a frame need not wait its turn, and if it is lost a tile is only read later."""
        rack, self._racks.changed = self._racks.changed, None
        return b"" if rack is None else self._number_frame(wire.WATCH, bytes((rack,)), now)

    def _greet_or_light(self, lights: Lights, now: float) -> bytes:
        self.held_back_until = inf
        if now < self._free_at:
            if lights != self._lights:
                self.held_back_until = self._free_at
            return b""
        self._lights = lights
        repeat = now - self._spoke_at >= REPEAT_SECONDS
        if not self.greeted:
            hello = bytes((self._version, self._modules, self._racks.mask))
            return self._frame(wire.HELLO, hello, now) if repeat else b""
        frame = self._painters[self._version].frame(lights, now, anyway=repeat)
        return self._frame(*frame, now) if frame else b""

    def _number_frame(self, kind: bytes, payload: bytes, now: float) -> bytes:
        self._number = (self._number + 1) & wire.WORD
        self._clock.sent(self._number, now)
        return wire.encode(wire.TO_PICO, kind, self._number, payload)

    def _frame(self, kind: bytes, payload: bytes, now: float) -> bytes:
        frame = self._number_frame(kind, payload, now)
        self._spoke_at = now
        self._free_at = now + max(_SHORTEST_GAP_SECONDS, len(frame) * _SECONDS_PER_BYTE)
        if self._asked_at == inf:
            self._asked_at = now
            self._damaged_when_asked = self._reader.damaged
        return frame

    def _stop_waiting(self) -> None:
        self._asked_at = inf
        self._prompt_seen = False

    def _give_up(self, now: float) -> None:
        if self._prompt_seen:
            trouble = troubles.at_prompt(self._port_name)
        elif self._reader.damaged > self._damaged_when_asked:
            trouble = troubles.NOISY
        else:
            trouble = troubles.stalled(self._port_name)
        self.greeted, self.is_a_stranger = False, not self._has_answered
        self._stop_waiting()
        self._report(now, False, trouble)

    def _hear_welcome(self, welcome: bytes, now: float) -> None:
        version = welcome[0]
        accepted = welcome == bytes((self._version, self._modules))
        if version not in wire.VERSIONS:
            self._stop_waiting()
            self._report(now, False, troubles.other_version(version))
        elif accepted:
            self._stop_waiting()
            self._painters[version].forget()
            self._clock.restart()
            self._pico_damaged = None
            self._spoke_at = self._free_at = -inf
        elif self.greeted:
            self._report(now, False, troubles.RESTARTED)
        self.greeted = accepted
        if version in wire.VERSIONS and version != self._version:
            self._version = version
            self._spoke_at = self._free_at = -inf
            if version < wire.VERSION:
                _log.warning(troubles.OLD_FIRMWARE)

    def _hear_scan(self, number: int, payload: bytes, now: float) -> None:
        squares_end = wire.SCAN_HEAD_SIZE + self._readings.size
        if len(payload) < squares_end or (len(payload) - squares_end) % wire.RACK_SCAN_SIZE:
            return
        ticks, heard_number, heard_ticks, damaged = struct.unpack_from(wire.SCAN_HEAD, payload)
        sampled_at = self._clock.scan_time(ticks, heard_number, heard_ticks)
        if sampled_at is None:
            return
        self._stop_waiting()
        self._judge_noise(number, damaged, now)
        readings = self._readings.unpack_from(payload, wire.SCAN_HEAD_SIZE)
        if wire.NO_RAIL in readings:
            module = readings.index(wire.NO_RAIL) // layout.SQUARES_PER_MODULE
            self._report(now, False, troubles.unpowered(module))
            return
        self._report(now, True, troubles.NOISY if self._noisy else None)
        microtesla = _scaled(self._in_reading_order(readings), _MICROTESLA_PER_COUNT)
        racks = self._racks.unpack(payload[squares_end:])
        self._post(Halls(now, min(sampled_at, now), microtesla, racks))

    def _judge_noise(self, number: int, pico_damaged: int, now: float) -> None:
        """A gap in the numbers is a frame lost on the way here; the Pico counts the other way."""
        lost = (number - self._pico_number - 1) & wire.WORD
        if self._pico_damaged is not None:
            lost += (pico_damaged - self._pico_damaged) & wire.WORD
        self._pico_damaged = pico_damaged
        if not (lost or self._noisy):
            return
        self._losses.extend([now] * min(lost, 2))
        before_last, last = self._losses
        self._noisy = now - (last if self._noisy else before_last) < NOISE_SECONDS


def _scaled(counts: Iterable[int], microtesla_per_count: float) -> tuple[int, ...]:
    return tuple([round(count * microtesla_per_count) for count in counts])


_REMEMBERED_FRAMES = 256
_SECONDS_PER_TICK = 0.000999
"""A tick is a millisecond. Taken short, it allows for a Pico whose crystal runs fast."""


class PicoClock:
    """Tells, on the Pi's clock, when the Pico began a scan.

    It errs early, so that a scan said to follow the shutting of a lid really did.
    Arrival proves nothing, since a frame may have waited in a buffer. But a scan names the last
    frame that the Pico heard, and the ticks since. It cannot have heard that before it was sent.
    """

    def __init__(self) -> None:
        self._sent_at: dict[int, float] = {}
        self._last_ticks = 0
        self._last_time = -inf

    def sent(self, number: int, now: float) -> None:
        self._sent_at[number] = now
        self._sent_at.pop((number - _REMEMBERED_FRAMES) & WORD, None)

    def restart(self) -> None:
        """Forget the Pico's ticks, which begin again when it does."""
        self._last_time = -inf

    def scan_time(self, ticks: int, heard_number: int, heard_ticks: int) -> float | None:
        """Give None for a scan that answers no frame sent lately."""
        if heard_number not in self._sent_at:
            return None
        self._last_time = max(
            self._sent_at[heard_number] + _seconds(heard_ticks, ticks),
            self._last_time + _seconds(self._last_ticks, ticks),
        )
        self._last_ticks = ticks
        return self._last_time


def _seconds(earlier: int, later: int) -> float:
    return ((later - earlier) & WORD) * _SECONDS_PER_TICK


_CHANGE_MICROTESLA = 2_000
"""Well above the noise, and below what a tile gives as it nears a slot."""
_RACK_MICROTESLA_PER_COUNT = (
    1000 * layout.HALL_RAIL_VOLTS / 2 / layout.RACK_VOLTS_PER_MILLITESLA / wire.FULL_SCALE
)
_in_order_of_sites = itemgetter(*layout.RACK_INPUTS)


class RackScans:
    """The racks' part of a scan from the Pico, and which rack it should look at more often."""

    def __init__(self, fitted: Iterable[Rack]) -> None:
        self.changed: Rack | None = None
        """The last rack to have changed, until the Pico has been asked to watch it."""
        self._latest: dict[Rack, tuple[int, ...] | None] = dict.fromkeys(fitted)
        self.mask = sum(1 << rack for rack in self._latest)

    def unpack(self, scans: bytes) -> tuple[RackScan, ...]:
        """Take a whole number of `wire.RACK_SCAN`s."""
        return tuple(
            self._note(rack, readings)
            for rack, *readings in struct.iter_unpack(wire.RACK_SCAN, scans)
            if rack in self._latest
        )

    def _note(self, rack: Rack, readings: list[int]) -> RackScan:
        before, levels = self._latest[rack], None
        if wire.NO_RAIL not in readings:
            levels = _scaled(_in_order_of_sites(readings), _RACK_MICROTESLA_PER_COUNT)
            if before is None or not are_within(_CHANGE_MICROTESLA, levels, before):
                self.changed = rack
        self._latest[rack] = levels
        return RackScan(rack, levels)
