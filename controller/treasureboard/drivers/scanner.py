"""Scans the lids, wells, cover and buttons, and turns their drivers' inputs into samples."""

from collections import deque
from collections.abc import Callable, Mapping
from math import inf
from typing import NamedTuple

from treasureboard.board.calibration import Numbers, WiredPart
from treasureboard.board.samples import Button, Halls, Switches
from treasureboard.board.squares import squares
from treasureboard.drivers import roles
from treasureboard.drivers.build import Build
from treasureboard.drivers.errors import ChipError
from treasureboard.drivers.header import Header
from treasureboard.drivers.part_status import PartStatus

# Each is a hair short, so that rounding never puts a sample off to the next scan.
AFTER_A_CHANGE = 0.0499
"""Seconds for which every scan is posted, which is enough to debounce by."""
WHEN_STILL = 0.0999
"""Seconds between samples otherwise."""
_WELLS_EVERY = 0.0499
"""The usual rate of the Pico's scans."""

# No hands lift this many lids within this many scans.
_MANY_LIDS, _AT_ONCE = 4, 3


class Inputs(NamedTuple):
    """One scan of every input, mapped to a square or not. Only the doctor asks for these."""

    at: float
    closed: Mapping[WiredPart, int | None]
    """None where the read failed."""


class Scanner:
    def __init__(self, header: Header, build: Build, post: roles.Post) -> None:
        side, board = build.side, build.description
        lids = build.scanned_lids.open(header, side)
        self.banks: dict[WiredPart, roles.Switches] = {"lids": lids, "buttons": lids}
        if isinstance(build.buttons, roles.ButtonsDriver):
            self.banks["buttons"] = build.buttons.open(header)
        if isinstance(build.wells, roles.SwitchDriver):
            self.banks["wells"] = build.wells.open(header, side)
        self._cover = header.switch(build.pins.cover, "the cover's reed") if board.trays else None
        self._status = {part: PartStatus(part, post) for part in self.banks}
        self._wires = _LooseWires({} if board.is_ever_shaken else lids.wires())
        self._names = {"buttons": tuple(Button)} | dict.fromkeys(("lids", "wells"), squares(side))
        self._post = post
        self._maps: dict[WiredPart, _Map] = {}
        self._survey: Callable[[Inputs], None] | None = None
        self._wells: int | None = None
        self._scans = 0
        self._inputs: tuple[int | None, int | None, bool] | None = None
        """The lids', the buttons' and the cover's, while reading them again would be no news."""
        self._last: tuple[int | None, bool, frozenset[Button]] = None, True, frozenset()
        self._changed_at = self._posted_at = self._wells_at = -inf

    def rewire(
        self, numbers: Mapping[WiredPart, Numbers], survey: Callable[[Inputs], None] | None
    ) -> None:
        """With a `survey` to tell, every input is read, and not only those that are mapped."""
        self._survey, self._inputs = survey, None
        self._maps = {part: _Map(self._names[part], numbers[part]) for part in self.banks}
        self._wires.watch(numbers["lids"])
        for bank in dict.fromkeys(self.banks.values()):
            parts = (part for part, its_bank in self.banks.items() if its_bank is bank)
            bank.focus(None if survey else [n for part in parts for n in numbers[part].values()])

    def scan(self, now: float, late_ms: int) -> None:
        lids = buttons = self._read("lids", now)
        if self.banks["buttons"] is not self.banks["lids"]:
            buttons = self._read("buttons", now)
        if "wells" in self.banks and now >= self._wells_at + _WELLS_EVERY:
            self._scan_wells(now)
        if self._survey:
            self._survey(Inputs(now, {"lids": lids, "buttons": buttons, "wells": self._wells}))

        inputs = lids, buttons, self._cover is None or not self._cover.state
        # Nearly every scan is the same as the last.
        if inputs != self._inputs:
            self._map(*inputs, now)
        self._scans += 1
        if (
            self._posted_at < self._changed_at + AFTER_A_CHANGE
            or now >= self._posted_at + WHEN_STILL
        ):
            self._posted_at = now
            self._post(Switches(now, *self._last, self._scans, late_ms))

    def _map(self, lids: int | None, buttons: int | None, cover_shut: bool, now: float) -> None:
        reeds = None if self._wires.loose else self._maps["lids"].of(lids)
        down = self._maps["buttons"].of(buttons)
        pressed = frozenset(button for n, button in enumerate(Button) if (down or 0) >> n & 1)
        # A button that is down stays so through a failed read, or it would be pressed twice.
        if down is None and not self._status["lids"].is_named:
            pressed = self._last[2]
        if (reeds, cover_shut, pressed) != self._last:
            self._last, self._changed_at = (reeds, cover_shut, pressed), now
        self._inputs = None if None in (reeds, down) else (lids, buttons, cover_shut)

    def _read(self, part: WiredPart, now: float) -> int | None:
        closed, status = None, self._status[part]
        try:
            closed = self.banks[part].read()
            if part == "lids" and closed != self._wires.settled:
                self._wires.check(closed)
        # Each GPIO library raises its own kinds, and they share no base.
        except Exception as error:
            status.failed(error, now)
        else:
            if not status.is_well:
                status.worked(now)
        return closed

    def _scan_wells(self, now: float) -> None:
        self._wells_at, self._wells = now, self._read("wells", now)
        if (coins := self._maps["wells"].of(self._wells)) is not None:
            self._post(Halls.of_switches(now, coins, len(self._names["wells"])))


class _Map:
    """From a bit for each input to a bit for each square or button, in their own order."""

    def __init__(self, names: tuple[str, ...], numbers: Numbers) -> None:
        self._bits = [(1 << numbers[it], 1 << n) for n, it in enumerate(names) if it in numbers]
        self._closed = self._mapped = 0

    def of(self, closed: int | None) -> int | None:
        if closed is None:
            return None
        if closed != self._closed:
            self._closed = closed
            self._mapped = sum(mapped for bit, mapped in self._bits if closed & bit)
        return self._mapped


class _LooseWires:
    """A wire or a multiplexer that drops out raises no error: all its lids just seem to lift."""

    def __init__(self, wires: Mapping[str, int]) -> None:
        self.loose: list[str] = []
        self.settled: int | None = None
        """A sound scan that has come so often in a row that it need not be checked again."""
        self._wires = wires
        self._lids = 0
        self._recent: deque[int] = deque(maxlen=_AT_ONCE)

    def watch(self, lids: Numbers) -> None:
        if (mask := sum(1 << number for number in lids.values())) != self._lids:
            self._lids, self.loose, self.settled = mask, [], None
            self._recent.clear()

    def check(self, scan: int) -> None:
        closed = scan & self._lids
        if self._recent and closed != self._recent[-1]:
            self.loose = [
                name
                for name, wire in self._wires.items()
                if not closed & wire and (name in self.loose or self._had_many_lids(wire))
            ]
        self._recent.append(closed)
        is_settled = self._recent.count(closed) == _AT_ONCE and not self.loose
        self.settled = scan if is_settled else None
        if self.loose:
            which = self.loose[0] if len(self.loose) == 1 else f"{len(self.loose)} of their wires"
            raise ChipError(
                f"Every lid on {which} opened at once. Look for a loose wire, or have the doctor "
                "learn the wiring if you have changed it."
            )

    def _had_many_lids(self, wire: int) -> bool:
        return any((closed & wire).bit_count() >= _MANY_LIDS for closed in self._recent)
