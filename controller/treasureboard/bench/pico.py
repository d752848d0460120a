"""A simulated Pico behind a real serial port, so that its work is not put to the service."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from treasureboard.board.squares import in_reading_order
from treasureboard.games.at_table import Expected
from treasureboard.scheduler import RealTime
from treasureboard.settings import Settings
from treasureboard.sim.simulator import Simulator


@contextmanager
def simulated_pico(folder: Path, expected: Expected) -> Iterator[str]:
    """Run it under a tray that agrees with the match, and give the name of its port."""
    clock = RealTime()
    with closing(Simulator(Settings().build, folder, 0, clock)) as simulator:
        list(simulator.hands.shake(expected.tray, in_reading_order(expected.coins or ())))
        clock.start(simulator.circuit.loops)
        try:
            while not (ports := simulator.circuit.find_picos()):
                time.sleep(0.01)
            yield ports[0]
        finally:
            clock.stop()
