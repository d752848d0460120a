"""The state of the devices, as they last reported it."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from treasureboard.board.calibration import WiredPart
from treasureboard.board.description import BoardDescription
from treasureboard.board.samples import (
    DieSettled,
    FlipperSettled,
    Halls,
    Link,
    Sample,
    Switches,
    Trouble,
)
from treasureboard.board.text import translator
from treasureboard.referee.report import FaultReport

tr = translator(__name__)

_FRAMES_COUNTED = 20
_CODES: dict[WiredPart, str] = {
    "lids": "reed_cable",
    "wells": "well_sensors",
    "buttons": "buttons",
    "lights": "lights",
}
_NO_LIDS = tr(
    "The lids cannot be sensed. Check the reed cable; until then, use buttons or a screen."
)


class InTheAir(NamedTuple):
    """Which throws have been stored, and have yet to be shown."""

    die: bool = False
    coin: bool = False


class DeviceStatus:
    def __init__(self) -> None:
        self.link = Link(0.0, up=False)
        self.die = DieSettled(0.0, throw=0)
        self.flipper = FlipperSettled(0.0, throw=0)
        self.troubles: dict[WiredPart, Trouble] = {}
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
        if self.link.trouble and not self.link.up:
            return 0.0
        if len(frames) < 2 or frames[0] == frames[-1]:
            return 0.0
        return (len(frames) - 1) / (frames[-1] - frames[0])

    @property
    def latest(self) -> tuple[Sample, ...]:
        """The samples that would bring a new `DeviceStatus` to this state."""
        return self.link, self.die, self.flipper, *self.troubles.values()

    def in_the_air(self, board: BoardDescription, die_throws: int, flipper_throws: int) -> InTheAir:
        die = self.die.throw != die_throws
        coin = self.flipper.throw != flipper_throws and not self.flipper.jammed
        return InTheAir(die and board.die != "none", coin and board.flipper != "none")

    def take(self, sample: Sample) -> None:
        match sample:
            case Halls():
                self._frames.append(sample.at)
            case Switches():
                self._scans.append(sample)
            case Link():
                self.link = sample
            case Trouble():
                self.troubles[sample.part] = sample
            case DieSettled():
                self.die = sample
            case FlipperSettled():
                self.flipper = sample

    def faults(self, lids_are_unread: bool) -> Iterator[FaultReport]:
        if self.link.trouble:
            yield FaultReport("pico_link", self.link.trouble)
        texts = {part: trouble.text for part, trouble in self.troubles.items() if trouble.text}
        if lids_are_unread:
            texts.setdefault("lids", _NO_LIDS)
        for part, text in texts.items():
            yield FaultReport(_CODES[part], text)
        if self.flipper.jammed:
            yield FaultReport(
                "flipper_jammed",
                tr("The coin flipper is jammed. Free it; until then, tosses show on the screens."),
            )
