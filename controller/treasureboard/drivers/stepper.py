"""The coin flipper: a stepper that turns one way, and a reed that closes at heads up."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf, sqrt
from typing import TYPE_CHECKING

from treasureboard.board.cues import CoinSide, Cues
from treasureboard.board.layout import FLIPPER_INDEX_STEPS, FLIPPER_STEPS_PER_TURN, Pins
from treasureboard.board.samples import FlipperSettled
from treasureboard.drivers.roles import Claim, FlipperDriver, Post, Thrower
from treasureboard.scheduler import Mailbox

if TYPE_CHECKING:
    from gpiozero import OutputDevice

    from treasureboard.drivers.header import Header

# In full steps a second. With no load, a 28BYJ-48 starts at up to 300 and runs at up to 500.
_STARTING_RATE = 200
_TOP_RATE = 400
_ACCELERATION = 3000
"""In steps a second, each second: from the one rate to the other in 20 steps."""
_SLACK_SECONDS = 0.001
"""A step that is later than this has slowed the rotor, which must be brought up to speed again."""
_SHORTEST_SHARE_OF_A_STEP = 0.9
"""One that is less late is made up, but no faster than this."""
_STEPS_BETWEEN_RETRIES = 50
_JAM_STEPS = FLIPPER_STEPS_PER_TURN + 4 * FLIPPER_INDEX_STEPS
"""A free coin changes the reed within one turn."""
_BOUNCE_STEPS = 4
_PAST_INDEX = {
    "heads": FLIPPER_INDEX_STEPS,
    "tails": FLIPPER_INDEX_STEPS + FLIPPER_STEPS_PER_TURN // 2,
}


class Stepper(FlipperDriver, frozen=True, tag="stepper"):
    def claims(self, pins: Pins) -> Iterator[Claim]:
        for number, pin in enumerate(pins.flipper_coils, start=1):
            yield Claim(pin, "pins.flipper_coils", f"the flipper's coil {number}")
        yield Claim(pins.flipper_index, "pins.flipper_index", "the flipper's index reed")

    def open(self, header: Header, side: int, post: Post) -> Thrower:
        return Flipper(header, header.pins, post)


class Flipper(Thrower, Mailbox[None]):
    """Each throw turns on to the index and counts from there, so lost steps never add up.

    Its steps come faster than the scans, so it is a loop of its own.
    """

    is_at_rest = True

    def __init__(self, header: Header, pins: Pins, post: Post) -> None:
        super().__init__()
        self._coils = [header.output(pin, "the flipper's motor") for pin in pins.flipper_coils]
        self._index = header.switch(pins.flipper_index, "the flipper's index reed")
        self._cued: tuple[CoinSide, int] | None = None
        self._post = post
        self._due = -inf
        self._rate: float = _STARTING_RATE
        self._phase = 0
        self._side: CoinSide = "heads"
        self._throw: int | None = None
        self._turning = False
        self._jammed = False
        self._at_index = False
        self._steps_unchanged = 0
        self._steps_left: int | None = None
        """None until the index has come round."""

    def show(self, cues: Cues, now: float) -> None:
        if (cued := (cues.flipper, cues.flipper_throw)) != self._cued:
            self._cued = cued
            self.stir()

    def step(self, now: float) -> float:
        self._woken.clear()
        if self._turning and now < self._due:
            return self._due
        if (cued := self._cued) is None:
            return inf
        side, throw = cued
        if cued != (self._side, self._throw):
            self._begin(side, throw, now)
        elif self._turning:
            self._turn(throw, now)
        return self._time_the_next_step(now) if self._turning else inf

    def switch_off(self) -> None:
        """Let the coils go. The gearbox holds the coin."""
        self._turning = False
        for coil in self._coils:
            coil.off()

    def _time_the_next_step(self, now: float) -> float:
        if (late := now - self._due) > _SLACK_SECONDS:
            self._due, self._rate = now, max(_STARTING_RATE, 1 / (1 / self._rate + late))
        seconds = 1 / self._rate
        self._due = max(self._due + seconds, now + _SHORTEST_SHARE_OF_A_STEP * seconds)
        self._rate = min(sqrt(self._rate**2 + 2 * _ACCELERATION), _TOP_RATE)
        return self._due

    def _begin(self, side: CoinSide, throw: int, now: float) -> None:
        self._side, self._throw = side, throw
        self._steps_left = None
        if self._jammed:
            self._post(FlipperSettled(now, throw, jammed=True))
        if self._turning:
            return
        self._at_index = not self._index.state
        if throw == 0 and side == "heads" and self._at_index:
            self._post(FlipperSettled(now, throw))
            return
        self._turning = True
        self._steps_unchanged = 0
        self._due, self._rate = now, _STARTING_RATE
        self._coil(0).on()
        self._coil(1).on()

    def _turn(self, throw: int, now: float) -> None:
        self._watch_index()
        if self._steps_left == 0:
            if self._at_index == (self._side == "heads"):
                self.switch_off()
                self._jammed = False
                self._post(FlipperSettled(now, throw))
                return
            self._steps_left = None
        # A stalled stepper draws no more than a turning one, but only a new ramp can start it.
        overdue = self._steps_unchanged - _JAM_STEPS
        if overdue >= 0 and overdue % _STEPS_BETWEEN_RETRIES == 0:
            self._rate = _STARTING_RATE
            if not self._jammed:
                self._jammed = True
                self._post(FlipperSettled(now, throw, jammed=True))
        self._coil(0).off()
        self._coil(2).on()
        self._phase = (self._phase + 1) % len(self._coils)
        self._steps_unchanged += 1
        if self._steps_left is not None:
            self._steps_left -= 1

    def _watch_index(self) -> None:
        at_index = not self._index.state
        if at_index != self._at_index:
            if at_index and self._steps_unchanged > _BOUNCE_STEPS:
                self._steps_left = _PAST_INDEX[self._side]
            self._at_index = at_index
            self._steps_unchanged = 0

    def _coil(self, ahead: int) -> OutputDevice:
        return self._coils[(self._phase + ahead) % len(self._coils)]
