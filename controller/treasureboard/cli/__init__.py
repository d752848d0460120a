"""The `treasureboard` command. A subcommand, and all it needs, is imported only when it is run."""

import io
import sys
from importlib import import_module

import click

from treasureboard import __version__

_MODULES = {
    "backup": "backup",
    "bench": "bench",
    "calibrate": "doctor",
    "demo": "demo",
    "doctor": "doctor",
    "firmware": "firmware",
    "replay": "replay",
    "restore": "backup",
    "serve": "serve",
    "soak": "soak",
    "translations": "translations",
    "wiring": "wiring",
}
"""For each subcommand, the module that defines it."""


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:  # noqa: ARG002
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # Click looks among them all for the one that a mistyped name may mean.
        for name in [cmd_name] if cmd_name in _MODULES else _MODULES:
            self.add_command(getattr(import_module(f"{__name__}.{_MODULES[name]}"), name))
        return super().get_command(ctx, cmd_name)


@click.group(cls=_LazyGroup)
@click.version_option(__version__)
def treasureboard() -> None:
    """The electronic referee for a hollow treasure board."""


def main() -> None:
    # A player's name, in any script, must not stop a command on a terminal that cannot show it.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    treasureboard()
