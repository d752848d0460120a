"""`treasureboard serve` with no simulator, on pins that never move. Run as a process.

It is given the side of the kit's tray, or "weekend", and then the command's own arguments. The
kit's Pico is at the far end of a real serial port, in another process.
"""

import sys
from itertools import product
from typing import TYPE_CHECKING

from treasureboard.board.layout import Pins
from treasureboard.board.squares import LARGEST_SIDE, squares
from treasureboard.cli import treasureboard
from treasureboard.drivers import gpio

if TYPE_CHECKING:
    from treasureboard.sim.circuit.still_header import StillHeader

_MORE_THAN_THE_CHAIN_HOLDS = 64


def still_pins(tray: int) -> "StillHeader":
    """The simulated chips are read just once, so that their work is not put to the controller."""
    # These are imported at the point where a real start imports its GPIO library.
    from treasureboard.sim.circuit.header import WiredHeader
    from treasureboard.sim.circuit.shift_registers import ShiftRegisters, kit_modules
    from treasureboard.sim.circuit.still_header import StillHeader
    from treasureboard.sim.faults import Faults

    header, pins = StillHeader(), Pins()
    shut = sum(1 << squares(LARGEST_SIDE).index(square) for square in squares(tray))
    load = WiredHeader().wire(pins.reed_load)
    chain = ShiftRegisters([kit_modules(LARGEST_SIDE, lambda _: shut, Faults())], load, lambda: 0)
    load.output_with_state(True)
    octets = chain.shift_out(_MORE_THAN_THE_CHAIN_HOLDS)
    header.shift_out = lambda count: octets[:count]
    header.ground(pins.cover)
    header.ground(pins.flipper_index)
    return header


def still_matrix() -> "StillHeader":
    """The weekend board, with every lid on."""
    from treasureboard.drivers.build import WEEKEND_SIDE
    from treasureboard.drivers.matrix import Matrix
    from treasureboard.sim.circuit.still_header import StillHeader

    header, matrix = StillHeader(), Matrix()
    for row, column in product(matrix.rows[:WEEKEND_SIDE], matrix.columns):
        header.join(row, column)
    return header


if __name__ == "__main__":
    board = sys.argv[1]
    vars(gpio)["open_pins"] = lambda *_: (
        still_matrix() if board == "weekend" else still_pins(int(board))
    )
    treasureboard(sys.argv[2:])
