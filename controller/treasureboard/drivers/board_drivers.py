"""All the drivers of one board as one: cues go in, and samples come out."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Self

from msgspec.structs import replace

from treasureboard.board.calibration import Numbers, WiredPart
from treasureboard.board.cues import Cues
from treasureboard.board.samples import DieSettled, FlipperSettled, Halls, Sample, Switches
from treasureboard.board.tiles import Rack
from treasureboard.drivers.build import Build
from treasureboard.drivers.header import Header, Pi
from treasureboard.drivers.kit import KitLights, KitWells
from treasureboard.drivers.pico_link import PicoLink
from treasureboard.drivers.roles import Post
from treasureboard.drivers.scan_loop import Connections, ScanLoop
from treasureboard.drivers.scanner import Inputs
from treasureboard.scheduler import Loop


class BoardDrivers:
    """Claims every pin or none, raising DeviceError. A missing chip or Pico is awaited instead.

    Nothing happens until the loops are stepped. Each calls `post` from its own thread.
    """

    def __init__(self, build: Build, pi: Pi, post: Post) -> None:
        self.build = build
        self.last_scan: Switches | None = None
        self.last_frame: Halls | None = None
        self.rack_sites: dict[Rack, tuple[int, ...] | None] = {}
        self.cues = Cues()
        """The owner's, which are not shown while the board is lent."""
        self._owner = post
        self._borrower: Post | None = None
        self._link: PicoLink | None = None
        self._levels = self._levels_when_lent = build.board.volume, build.board.brightness
        with ExitStack() as closing:
            header = Header(pi, build.pins)
            closing.callback(header.close)
            self._scans = scans = ScanLoop(header, build, self._post)
            closing.callback(scans.switch_off)
            self.banks = scans.scanner.banks
            self.loops: list[Loop] = [scans, *(t for t in scans.throwers if isinstance(t, Loop))]
            if build.description.pico:
                lights = scans.lights if isinstance(build.lights, KitLights) else dict
                self._link = link = PicoLink(build, pi.find_picos, lights, self._post_from_pico)
                closing.callback(link.close)
                self.loops.append(link)
            self._closing = closing.pop_all()

    def show(self, cues: Cues) -> None:
        """Replace the cues, from any thread. Each loop takes up the latest at its next step."""
        self.cues = cues
        if self._borrower is None:
            self._show(cues)

    def set_levels(self, levels: tuple[int, int], when_lent: tuple[int, int]) -> None:
        """Each is a volume and a brightness. A test of the buzzer must be heard at any hour."""
        self._levels, self._levels_when_lent = levels, when_lent
        self._use_levels()

    def lend(self, borrower: Post) -> Callable[[Cues], None]:
        """Give the borrower the outputs and the buttons. The owner still senses everything else."""
        self._borrower = borrower
        self._use_levels()
        return self._show

    def take_back(self) -> None:
        self._borrower = None
        self._use_levels()
        self._show(self.cues)

    def connect(
        self, numbers: Mapping[WiredPart, Numbers], survey: Callable[[Inputs], None] | None = None
    ) -> None:
        """Say how the parts are wired, from any thread. A `survey` is told of every input."""
        if (connections := Connections(numbers, survey)) != self._scans.connections:
            self._scans.connections = connections

    def close(self) -> None:
        """Switch everything off and give the pins back. Stop stepping the loops first."""
        self._closing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _use_levels(self) -> None:
        volume, brightness = self._levels_when_lent if self._borrower else self._levels
        self._scans.set_levels(volume, brightness)
        if self._link:
            self._link.brightness = brightness

    def _show(self, cues: Cues) -> None:
        self._scans.cues = cues
        if self._link:
            self._link.stir()

    def _post(self, sample: Sample) -> None:
        if isinstance(sample, Switches):
            self.last_scan = sample
        elif isinstance(sample, Halls):
            self.last_frame = sample
            self.rack_sites |= {scan.rack: scan.microtesla for scan in sample.racks}
        if borrower := self._borrower:
            borrower(sample)
            if isinstance(sample, DieSettled | FlipperSettled):
                return
            if isinstance(sample, Switches):
                sample = replace(sample, pressed=frozenset())
        self._owner(sample)

    def _post_from_pico(self, sample: Sample) -> None:
        # A Pico that is there only for the lights still scans.
        if isinstance(self.build.wells, KitWells) or not isinstance(sample, Halls):
            self._post(sample)
