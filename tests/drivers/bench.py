"""The drivers and the circuit on a bench: signals set by hand, and a clock that is fake."""

import random
from collections.abc import Callable, Sequence
from typing import Self, TypeVar

from msgspec.structs import replace

from treasureboard.board.cues import Cues, Light
from treasureboard.board.samples import Halls, Link, Sample, Switches, Trouble
from treasureboard.board.squares import squares
from treasureboard.drivers.board_drivers import BoardDrivers
from treasureboard.drivers.build import Build
from treasureboard.settings import settings_from
from treasureboard.sim.circuit.circuit import Circuit
from treasureboard.sim.faults import Faults

Kind = TypeVar("Kind")


class Props:
    """What lies on the sensors."""

    def __init__(self, side: int) -> None:
        self.squares = squares(side)
        self.closed_reeds = 0
        self.cover = True
        self.buttons: frozenset[str] = frozenset()
        self.fields = [0.0] * side**2
        self.scanned_at: list[float] = []
        self.racks: list[list[float] | None] = [[0.0] * 28 for _ in range(6)]

    def shut_only(self, *lids: str) -> None:
        self.closed_reeds = sum(1 << self.squares.index(lid) for lid in lids)

    def shut_all_but(self, *lids: str) -> None:
        self.shut_only(*(square for square in self.squares if square not in lids))

    def lay_magnet(self, square: str, millitesla: float) -> None:
        self.fields[self.squares.index(square)] = millitesla

    def reeds(self, now: float) -> int:
        return self.closed_reeds

    def cover_shut(self, now: float) -> bool:
        return self.cover

    def pressed(self, now: float) -> frozenset[str]:
        return self.buttons

    def millitesla(self, now: float) -> Sequence[float]:
        self.scanned_at.append(now)
        return self.fields

    def rack_millitesla(self, rack: int) -> Sequence[float] | None:
        return self.racks[rack]


ONE_MODULE = {"board": {"modules": 1}}
WEEKEND = {"board": {"build": "weekend"}}


def build_of(**tables) -> Build:
    return settings_from(tables).build


class Bench:
    def __init__(
        self, tables=None, *, seed: int = 1, built=None, faults=(), wiring=None, **board
    ) -> None:
        """`tables` are the settings, and `board` is more of [board]. The default is one module.

        `built` is what was really built, if that differs. `faults` are on from the start.
        `wiring` turns the circuit's `Pi` into the one that the drivers get.
        """
        tables = tables or ONE_MODULE
        self.build = build_of(**{**tables, "board": {**tables.get("board", {}), **board}})
        built = build_of(**built) if built else self.build
        self.now = 1000.0
        self.props = Props(built.side)
        self.faults = Faults()
        for fault in faults:
            self.faults.switch(fault, True)
        self.samples: list[Sample] = []
        self.cues = Cues()
        self.circuit = Circuit(
            built, self.props, self.faults, random.Random(seed), lambda: self.now
        )
        pi = wiring(self.circuit.pi) if wiring else self.circuit.pi
        self.drivers = BoardDrivers(self.build, pi, self.samples.append)
        self.due = dict.fromkeys((*self.circuit.loops, *self.drivers.loops), self.now)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.drivers.close()
        self.circuit.close()

    def show(self, **cues) -> None:
        self.cues = replace(self.cues, **cues)
        self.drivers.show(self.cues)

    def wait(self, seconds: float) -> None:
        self.within(seconds, lambda: False)

    def within(self, seconds: float, happened: Callable[[], object]) -> bool:
        """Let time pass until something has happened, and say whether it did."""
        end = self.now + seconds
        while not happened():
            due = max(self.now, min(self.due.values()))
            if due > end:
                self.now = end
                return False
            self.now = due
            for loop, at in self.due.items():
                if at <= due or loop.has_work:
                    self.due[loop] = loop.step(due)
        return True

    def learn(self) -> dict:
        """Find each lid's, button's and well's input, and each pixel's square, by trying it."""
        props, usual, scans = self.props, self.build.usual_numbers, []
        self.drivers.connect(usual, scans.append)

        def only_input(part: str) -> int:
            self.wait(0.06 if part == "wells" else 0.0101)
            closed = scans[-1].closed[part]
            assert closed.bit_count() == 1
            return closed.bit_length() - 1

        numbers = {part: {} for part in usual}
        for square in props.squares:
            props.shut_only(square)
            numbers["lids"][square] = only_input("lids")
        props.shut_only()
        for button in usual["buttons"]:
            props.buttons = frozenset({button})
            numbers["buttons"][button] = only_input("buttons")
        props.buttons = frozenset()
        for square in usual.get("wells", ()):
            props.lay_magnet(square, 6)
            numbers["wells"][square] = only_input("wells")
            props.lay_magnet(square, 0)
        if "lights" in usual:
            self.show(lights={"A1": Light("#ff0000")})
            for pixel in range(self.build.lights.pixels(self.build.side)):
                self.drivers.connect({**usual, "lights": {"A1": pixel}})
                self.wait(0.05)
                numbers["lights"] |= dict.fromkeys(self.circuit.lights, pixel)
            self.show(lights={})
        self.drivers.connect(numbers)
        return numbers

    def every(self, kind: type[Kind]) -> list[Kind]:
        return [sample for sample in self.samples if isinstance(sample, kind)]

    def last(self, kind: type[Kind]) -> Kind | None:
        return next((sample for sample in reversed(self.samples) if isinstance(sample, kind)), None)

    @property
    def switches(self) -> Switches:
        return self.last(Switches)

    @property
    def lifted(self) -> set[str] | None:
        """The lids that the last scan found off. None if it failed."""
        if (reeds := self.switches.reeds) is None:
            return None
        return {square for n, square in enumerate(self.props.squares) if not reeds >> n & 1}

    @property
    def coins(self) -> set[str]:
        return {square for square, field in self.millitesla.items() if field > 3}

    def trouble_with(self, part: str) -> str | None:
        return next((it.text for it in reversed(self.every(Trouble)) if it.part == part), None)

    @property
    def millitesla(self) -> dict[str, float]:
        readings = self.last(Halls).microtesla
        return {square: uT / 1000 for square, uT in zip(self.props.squares, readings, strict=True)}

    @property
    def trouble(self) -> str:
        link = self.last(Link)
        return (link and link.trouble) or ""

    def link_is_sound(self) -> bool:
        link = self.last(Link)
        return link is not None and link.up and link.trouble is None
