"""The state of the devices, as they last reported it."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from treasureboard.board.samples import DieSettled, FlipperSettled, Halls, Link, Sample, Switches
from treasureboard.table.report import FaultReport

_FRAMES_COUNTED = 20


class InTheAir(NamedTuple):
    """Which throws have been stored, and have yet to be shown."""

    die: bool = False
    coin: bool = False


class Instruments:
    def __init__(self) -> None:
        self.link = Link(0.0, up=False)
        self.die = DieSettled(0.0, throw=0)
        self.flipper = FlipperSettled(0.0, throw=0)
        self._frames: deque[float] = deque(maxlen=_FRAMES_COUNTED + 1)
        self._scans: deque[Switches] = deque(maxlen=_FRAMES_COUNTED + 1)

    @property
    def scans_per_second(self) -> float:
        scans = tuple(self._scans)
        if len(scans) < 2 or scans[0].at == scans[-1].at:
            return 0.0
        return (scans[-1].number - scans[0].number) / (scans[-1].at - scans[0].at)

    @property
    def frames_per_second(self) -> float:
        frames = tuple(self._frames)
        if not self.link.up or len(frames) < 2 or frames[0] == frames[-1]:
            return 0.0
        return (len(frames) - 1) / (frames[-1] - frames[0])

    def in_the_air(self, die_throws: int, flipper_throws: int) -> InTheAir:
        coin = self.flipper.throw != flipper_throws and not self.flipper.jammed
        return InTheAir(self.die.throw != die_throws, coin)

    def take(self, sample: Sample) -> None:
        match sample:
            case Halls():
                self._frames.append(sample.at)
            case Switches():
                self._scans.append(sample)
            case Link():
                self.link = sample
            case DieSettled():
                self.die = sample
            case FlipperSettled():
                self.flipper = sample

    def faults(self) -> Iterator[FaultReport]:
        if self.link.trouble:
            yield FaultReport("pico_link", self.link.trouble)
        if self.flipper.jammed:
            yield FaultReport(
                "flipper_jammed",
                "The coin flipper is jammed. Free it; until then, tosses show on the screens.",
            )
