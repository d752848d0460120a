"""`treasureboard serve` with no simulator, on pins that never move. Run as a process.

It is given the tray's side, and then the command's own arguments. The Pico is at the far end of a
real serial port, in another process.
"""

import sys
from typing import TYPE_CHECKING

from treasureboard.board.layout import Pins
from treasureboard.board.squares import LARGEST_SIDE, squares
from treasureboard.cli import treasureboard
from treasureboard.drivers import gpio

if TYPE_CHECKING:
    from treasureboard.sim.circuit.header import WiredHeader

_MORE_THAN_THE_CHAIN_HOLDS = 64


def still_pins(tray: int) -> "WiredHeader":
    """The simulated chips are read just once, so that their work is not put to the controller."""
    # These are imported at the point where a real start imports its GPIO library.
    from treasureboard.sim.circuit.header import WiredHeader
    from treasureboard.sim.circuit.shift_registers import ShiftRegisters, kit_modules
    from treasureboard.sim.faults import Faults

    header, pins = WiredHeader(), Pins()
    shut = sum(1 << squares(LARGEST_SIDE).index(square) for square in squares(tray))
    load = header.wire(pins.reed_load)
    chain = ShiftRegisters([kit_modules(LARGEST_SIDE, lambda _: shut, Faults())], load, lambda: 0)
    load.output_with_state(True)
    octets = chain.shift_out(_MORE_THAN_THE_CHAIN_HOLDS)
    header.shift_out = lambda count: octets[:count]
    load.watchers.clear()
    header.wire(pins.cover).grounded = header.wire(pins.flipper_index).grounded = lambda: True
    return header


if __name__ == "__main__":
    vars(gpio)["open_pins"] = lambda *_: still_pins(int(sys.argv[1]))
    treasureboard(sys.argv[2:])
