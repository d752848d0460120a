"""`treasureboard serve` on pins that are still, but for a lid that the bench lifts.

Run as a process. It is given the lid's file, the tray's side, and the command's own arguments.
"""

import sys
from pathlib import Path

from treasureboard.bench.timed_lid import TimedLid
from treasureboard.cli import treasureboard
from treasureboard.cli.serve_on_still_pins import still_pins
from treasureboard.drivers import gpio
from treasureboard.sim.circuit.header import WiredHeader


def shared_pins(lid: TimedLid, tray: int) -> WiredHeader:
    header = still_pins(tray)
    all_shut = header.shift_out
    header.shift_out = lambda count: lid.chain_now(all_shut(count))
    return header


if __name__ == "__main__":
    vars(gpio)["open_pins"] = lambda *_: shared_pins(TimedLid(Path(sys.argv[1])), int(sys.argv[2]))
    treasureboard(sys.argv[3:])
