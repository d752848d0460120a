"""A matrix of switches on the Pi's own pins, with a diode in series with each switch.

An input is an ordered pair of the matrix's wires: one is pulled low while the other is read.
As drawn, a row is pulled and a column is read. But every pair is an input, so wires in any order
and diodes either way round are only a matter of which inputs the squares are mapped to.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta
from msgspec.structs import replace

from treasureboard.board.layout import Gpio, Pins
from treasureboard.board.samples import Button
from treasureboard.drivers.errors import BuildError
from treasureboard.drivers.roles import Claim, Driver, SwitchDriver, Switches

if TYPE_CHECKING:
    from gpiozero import Pin

    from treasureboard.drivers.header import Header

    _Row = tuple[Pin, bool, list[tuple[Pin, int]]]
    """The wire that is pulled, whether it is ever read too, and each wire read, with its bit."""

SettleTime = Annotated[int, Meta(ge=0, le=20_000)]

_BUTTONS_ROW = 20
# Eleven rows of this still leave half of the 10 ms round.
_LONGEST_SETTLE_US = 400


class Matrix(SwitchDriver, frozen=True, tag="matrix"):
    rows: tuple[Gpio, ...] = (4, 5, 6, 12, 16, 17, 19, _BUTTONS_ROW)
    columns: tuple[Gpio, ...] = (21, 22, 23, 24, 25, 26, 27)
    settle_us: SettleTime = 25
    """The least wait before a row is read. It grows by itself if the columns are slow."""

    sized_by = ("rows", "columns")

    def claims(self, pins: Pins) -> Iterator[Claim]:
        for number, pin in enumerate(self.rows, start=1):
            yield Claim(pin, "rows", f"row {number}")
        for number, pin in enumerate(self.columns, start=1):
            yield Claim(pin, "columns", f"column {number}")

    def inputs(self, side: int, further_rows: int = 0) -> Sequence[int]:
        """A board lies in the corner of a matrix that is large enough both ways."""
        rows, columns = len(self.rows), len(self.columns)
        width = side if min(rows, columns) >= side else columns
        first_column = rows + further_rows
        wires = first_column + columns
        return [row * wires + first_column + n for row in range(rows) for n in range(width)]

    def open(self, header: Header, side: int) -> Switches:
        return _Scan(header, list(self.claims(header.pins)), self.settle_us)


class MatrixButtons(Driver, frozen=True, tag="matrix"):
    """Roll, OK, Next and Back on the first four columns of a further row of the lids' matrix."""

    row: Gpio | None = None
    """By default the last of the lids' rows, if the lids can spare it, or else GPIO 20."""

    def claims(self, pins: Pins) -> Iterator[Claim]:
        yield Claim(self.row or _BUTTONS_ROW, "row", "the buttons' row")

    def parted_from(self, lids: Matrix, side: int) -> tuple[Matrix, MatrixButtons]:
        """Settle which row is the buttons', and leave the lids the rest."""
        if len(lids.columns) < len(Button):
            raise BuildError('buttons.driver = "matrix" needs four of lids.columns. Add more')
        row, others = self.row, replace(lids, rows=lids.rows[:-1])
        if row is None:
            is_spare = len(lids.rows) != side and len(others.inputs(side)) >= side**2
            row = lids.rows[-1] if is_spare else _BUTTONS_ROW
        return others if lids.rows[-1:] == (row,) else lids, replace(self, row=row)

    def joined_to(self, lids: Matrix) -> Matrix:
        return replace(lids, rows=(*lids.rows, self.row or _BUTTONS_ROW))

    def inputs(self, lids: Matrix) -> Sequence[int]:
        """Number the inputs of this row, once it is joined to the lids'."""
        rows, wires = len(lids.rows), len(lids.rows) + 1 + len(lids.columns)
        return range(rows * wires + rows + 1, (rows + 1) * wires)


class _Scan(Switches):
    """A wire is only ever pulled low or left alone, so no mistake in the wiring shorts two pins."""

    def __init__(self, header: Header, claims: list[Claim], settle_us: int) -> None:
        self._numbers = [claim.pin for claim in claims]
        self._pins = [header.switch(claim.pin, f"the matrix's {claim.use}") for claim in claims]
        self._pause = header.pause
        self._settle_us = settle_us
        self._scans = self._closed = 0
        self._last_row: tuple[_Row, int] | None = None
        """The one that was read last, and the inputs that were closed by then."""
        self.focus(None)

    def focus(self, numbers: Iterable[int] | None) -> None:
        count, pins = len(self._pins), self._pins
        wanted = set(range(count**2) if numbers is None else numbers)
        reads = [
            [wire for wire in range(count) if pulled * count + wire in wanted and wire != pulled]
            for pulled in range(count)
        ]
        is_read = {wire for wires in reads for wire in wires}
        self._steps = [
            (pins[pulled], pulled in is_read, [(pins[w], 1 << pulled * count + w) for w in wires])
            for pulled, wires in enumerate(reads)
            if wires
        ]
        for wire in is_read:
            pins[wire].input_with_pull("up")

    def read(self) -> int:
        # Timing a row doubles its cost. So one is timed each scan, and all before any news is told.
        self._scans += 1
        if self._scan(timed=[self._scans % len(self._steps)]) != self._closed:
            self._closed = self._scan(timed=range(len(self._steps)))
        return self._closed

    def _scan(self, timed: Container[int]) -> int:
        closed = 0
        for step, row in enumerate(self._steps):
            pulled, is_read, reads = row
            if step in timed:
                self._wait_for_the_last_row()
            pulled.output_with_state(False)
            try:
                self._pause(self._settle_us)
                for pin, bit in reads:
                    if not pin.state:
                        closed |= bit
            finally:
                # The GPIO libraries forget a pull-up once the pin has been an output.
                if is_read:
                    pulled.input_with_pull("up")
                else:
                    pulled.function = "input"
            self._last_row = row, closed
        return closed

    def _left_low(self) -> list[Pin]:
        if self._last_row is None:
            return []
        (pulled, is_read, reads), closed = self._last_row
        return [pin for pin, bit in reads if closed & bit] + ([pulled] if is_read else [])

    def _wait_for_the_last_row(self) -> None:
        """A long wire that is still low would show in the next row as a closed switch."""
        waited, left_low = 0, self._left_low()
        while self._settle_us < _LONGEST_SETTLE_US:
            self._pause(self._settle_us - waited)
            if all(pin.state for pin in left_low):
                return
            waited = self._settle_us
            self._settle_us = min(2 * waited + 1, _LONGEST_SETTLE_US)

    def label(self, number: int) -> str:
        pulled, read = divmod(number, len(self._pins))
        return f"GPIO {self._numbers[pulled]} to GPIO {self._numbers[read]}"

    def wires(self) -> Mapping[str, int]:
        count = len(self._pins)
        return {
            f"GPIO {pin}": sum(1 << n for n in range(count**2) if wire in divmod(n, count))
            for wire, pin in enumerate(self._numbers)
        }

    def shorted(self, closed: int) -> Sequence[tuple[int, int]]:
        count = len(self._pins)
        pairs = ((a * count + b, b * count + a) for a, b in combinations(range(count), 2))
        return [(one, other) for one, other in pairs if closed >> one & closed >> other & 1]
