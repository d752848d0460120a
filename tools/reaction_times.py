"""Prints how soon the kit reads a tile or a building, reports a fault, and recovers from it.

Everything passes through the simulated pins, firmware and serial port. The trials are seeded and
the clock is simulated, so the figures are the same on any machine.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from math import inf, isfinite
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import click

from tools.simulated_kit import SimulatedKit
from treasureboard.board.squares import squares
from treasureboard.board.tiles import CODES, RACKS_AND_READER, SLOTS_PER_RACK, Slot
from treasureboard.sim.faults import Fault

Trial = Callable[[SimulatedKit, Random], Iterator[tuple[str, float]]]
"""Yields what it has timed, with the seconds, and leaves the kit as it found it."""

_OVER_AT_ONCE = (Fault.REBOOT_PICO, Fault.RENAME_PICO)
_LASTING = (
    Fault.UNPLUG_PICO,
    Fault.PICO_STALL,
    Fault.PICO_PROMPT,
    Fault.PICO_VERSION,
    Fault.LINE_NOISE,
    Fault.BREAK_REED_CABLE,
    Fault.UNPLUG_RACK,
)
_LONGEST_PAUSE = 7
"""In seconds. The referee goes idle after five, so some trials have to wake it."""
_LONGEST_TOSS = 2


def seat_a_tile(kit: SimulatedKit, rng: Random) -> Iterator[tuple[str, float]]:
    code, rack = rng.randrange(CODES), rng.choice(RACKS_AND_READER)
    place = rng.randrange(SLOTS_PER_RACK)
    kit.tiles.put(code, Slot(rack, place))
    yield "read", kit.seconds_until(lambda: (kit.referee.readings.racks[rack] or ())[place] == code)
    kit.do(kit.tiles.move(code, "box"))


def place_a_building(kit: SimulatedKit, rng: Random) -> Iterator[tuple[str, float]]:
    side = kit.simulator.hands.world.tray
    corner = side * rng.randrange(side - 1) + rng.randrange(side - 1)
    feet = frozenset(squares(side)[corner + step] for step in (0, 1, side, side + 1))
    kit.do(kit.buildings.place("bank", feet), then=0)
    yield "read", kit.seconds_until(lambda: kit.referee.readings.covered == feet)
    kit.do(kit.buildings.lift("bank"))


def break_and_repair(fault: Fault, kit: SimulatedKit, rng: Random) -> Iterator[tuple[str, float]]:
    def is_sound() -> bool:
        board = kit.table.latest.board
        return board.link == "up" and not board.faults and board.flipper is not None

    rack = rng.choice(RACKS_AND_READER) if fault is Fault.UNPLUG_RACK else None
    kit.simulator.faults.switch(fault, True, rack)
    reported = kit.seconds_until(lambda: kit.table.latest.board.faults)
    yield "reported", reported
    if fault in _OVER_AT_ONCE:
        yield "working again", reported + kit.seconds_until(is_sound)
    kit.time.sleep(rng.uniform(0, 2))
    kit.simulator.faults.switch(fault, False)
    if fault not in _OVER_AT_ONCE and isfinite(reported):
        yield "working again", kit.seconds_until(is_sound)


def jam_a_toss(kit: SimulatedKit, rng: Random) -> Iterator[tuple[str, float]]:
    kit.simulator.scripts.play(kit.simulator.hands.press("roll", seconds=1))
    kit.seconds_until(lambda: kit.table.latest.board.flipper is None)
    kit.time.sleep(rng.uniform(0, _LONGEST_TOSS))
    if kit.table.latest.board.flipper is None:
        yield from break_and_repair(Fault.JAM_FLIPPER, kit, rng)


TRIALS: dict[str, Trial] = {
    "tile": seat_a_tile,
    "building": place_a_building,
    **{fault: partial(break_and_repair, fault) for fault in (*_OVER_AT_ONCE, *_LASTING)},
    Fault.JAM_FLIPPER: jam_a_toss,
}


def measure(trial: Trial, count: int) -> dict[str, list[float]]:
    rng, times = Random(0), dict[str, list[float]]()
    with TemporaryDirectory() as folder, closing(SimulatedKit(Path(folder))) as kit:
        for _ in range(count):
            kit.time.sleep(rng.uniform(0.5, _LONGEST_PAUSE))
            assert not kit.table.latest.board.faults, "The last trial has left a fault."
            for what, seconds in trial(kit, rng):
                times.setdefault(what, []).append(seconds)
    return times


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(map(str, TRIALS))))
@click.option("--trials", type=click.IntRange(1), default=100, show_default=True)
def main(names: tuple[str, ...], trials: int) -> None:
    logging.disable(logging.WARNING)
    click.echo(f"{'':32}{'Trials':>7}{'Never':>7}{'Median, s':>11}{'Worst':>7}")
    for name in names or TRIALS:
        for what, times in measure(TRIALS[name], trials).items():
            timed = [*filter(isfinite, times)] or times
            counts = f"{len(times):7}{times.count(inf):7}"
            click.echo(f"{name:18}{what:14}{counts}{median(timed):11.2f}{max(timed):7.2f}")


if __name__ == "__main__":
    main()
