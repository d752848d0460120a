"""The `treasureboard` command. Each subcommand imports what it needs only when it is run."""

import io
import sys

import click

from treasureboard import __version__
from treasureboard.cli.backup import backup, restore
from treasureboard.cli.bench import bench
from treasureboard.cli.demo import demo
from treasureboard.cli.doctor import calibrate, doctor
from treasureboard.cli.firmware import firmware
from treasureboard.cli.replay import replay
from treasureboard.cli.serve import serve
from treasureboard.cli.soak import soak
from treasureboard.cli.translations import translations
from treasureboard.cli.wiring import wiring

_COMMANDS = [
    *(serve, demo, doctor, calibrate, bench, soak, replay),
    *(backup, restore, firmware, wiring, translations),
]


@click.group(commands=_COMMANDS)
@click.version_option(__version__)
def treasureboard() -> None:
    """The electronic referee for a hollow treasure board."""


def main() -> None:
    # A player's name, in any script, must not stop a command on a terminal that cannot show it.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    treasureboard()
