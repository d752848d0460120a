"""Prints what a match of Treasure Hunt on the kit costs, when simulated people play it by hand.

That is the size of its recording, which is the same on any machine, and the processor time that a
test's scene takes over it, with the pins and without them.
"""

import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tools.simulated_kit import SimulatedKit
from treasureboard.board.seats import players_by_colour
from treasureboard.referee.requests import StartMatch


@click.command(help=__doc__)
def main() -> None:
    click.echo("Pins  Minutes of play  Recording, MB an hour  CPU, s a minute")
    for through_pins in (True, False):
        with (
            TemporaryDirectory() as folder,
            closing(SimulatedKit(Path(folder), through_pins)) as kit,
        ):
            began, cpu_began = kit.time.now(), time.process_time()
            kit.table.ask(StartMatch("treasure-hunt", "board", players_by_colour(4), {}))
            kit.do(kit.simulator.players("treasure-hunt").play(), then=0)
            minutes, cpu = (kit.time.now() - began) / 60, time.process_time() - cpu_began
            size = sum(file.stat().st_size for file in Path(folder, "recordings").iterdir())
        pins, hourly = "yes" if through_pins else "no", 60 * size / 1e6 / minutes
        click.echo(f"{pins:4}{minutes:17.1f}{hourly:23.1f}{cpu / minutes:17.2f}")


if __name__ == "__main__":
    main()
