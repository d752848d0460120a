"""A header on which nothing ever moves, for measuring the service and not the simulator.

A call still passes through all of gpiozero's layers. Only the GPIO library beneath is left out.
"""

from gpiozero import Pin
from gpiozero.pins.mock import MockPin

from treasureboard.sim.circuit.header import WiredHeader, WiredPin


class StillPin(WiredPin):
    held_low_by = 0
    """A bit for each pin that takes this one low with it."""
    bit = 0
    """Its own, if it can take others low."""

    state = Pin.state
    output_with_state = MockPin.output_with_state
    input_with_pull = MockPin.input_with_pull

    def _get_state(self) -> float:
        return not self.factory.low & self.held_low_by and self._state

    def _set_state(self, value: float) -> None:
        self._state = value

    def _set_function(self, value: str) -> None:
        self._function = value
        self.factory.low = self.bit | _GROUND if value == "output" else _GROUND

    def _set_pull(self, value: str) -> None:
        self._pull, self._state = value, value == "up"


_GROUND = 1


class StillHeader(WiredHeader):
    def __init__(self) -> None:
        self.low = _GROUND
        """The bits of ground, and of the one row of a matrix that is being pulled to it."""
        super().__init__()
        self.pin_class = StillPin

    def ground(self, number: int) -> None:
        self.pin(number).held_low_by = _GROUND

    def join(self, row: int, column: int) -> None:
        """Close a switch of a matrix."""
        self.pin(row).bit = bit = _GROUND << 1 + row
        self.pin(column).held_low_by |= bit

    def exchange(self, octets: bytes, hertz: int) -> bytes:  # noqa: ARG002
        return self.shift_out(len(octets))
