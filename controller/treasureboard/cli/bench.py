"""`treasureboard bench`."""

import platform
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from treasureboard.cli.errors import UserError, user_errors

if TYPE_CHECKING:
    from treasureboard.bench.figures import Figure

_QUICK = 0.02
_PARTS = ("rest", "idle", "actions", "games", "firmware", "latency", "speech", "load", "slow")
_VERDICTS = {True: "met", False: "MISSED", None: ""}


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.option("--quick", is_flag=True, help="Take far fewer samples, of far smaller matches.")
@click.option("--scratch", type=Path, help="A folder on the disk to measure.  [default: this one]")
@click.option(
    "--only", type=click.Choice(_PARTS), multiple=True, help="Measure this part. Give one or more."
)
@click.option(
    "--slow-python",
    type=click.Path(exists=True, dir_okay=False, executable=True, path_type=Path),
    help="An interpreter for the slow part, such as the one that tools/arm64-python makes.",
)
def bench(
    as_json: bool,
    quick: bool,
    scratch: Path | None,
    only: tuple[str, ...],
    slow_python: Path | None,
) -> None:
    """Measure this machine against the project's targets. It takes a quarter of an hour."""
    from msgspec import json, structs

    if platform.system() != "Linux":
        raise UserError("The bench reads memory and CPU time from /proc. Run it on Linux.")
    with user_errors(OSError):
        # The usual temporary folder may be in memory, where a sync costs nothing.
        folder = tempfile.TemporaryDirectory(prefix="treasureboard-bench-", dir=scratch or ".")
    share, found = _QUICK if quick else 1.0, []
    with folder:
        root = Path(folder.name).absolute()
        python = str(slow_python.absolute()) if slow_python else None
        for figure in _measure(only or _PARTS, root, share, python):
            found.append(structs.asdict(figure) | {"met": figure.is_met})
            if not as_json:
                target = figure.at_most or figure.at_least
                is_whole = isinstance(figure.value, int) or figure.value >= 100
                value = f"{figure.value:,.{0 if is_whole else 2}f}"
                verdict = f"{_VERDICTS[figure.is_met]} ({target:,g})" if target else ""
                click.echo(f"{figure.name:<52}{value:>9} {figure.unit:<14}{verdict}".rstrip())
    if as_json:
        machine = {"machine": platform.platform(), "python": platform.python_version()}
        click.echo(json.format(json.encode({**machine, "quick": quick, "figures": found})))


def _measure(
    wanted: tuple[str, ...], root: Path, share: float, slow_python: str | None
) -> Iterator["Figure"]:
    from treasureboard.bench import firmware, games, idle, latency, service, speech, under_load

    still = "treasureboard.cli.serve_on_still_pins"
    controller = service.Bench(root, share, still)
    with_a_lid = "treasureboard.cli.serve_on_shared_pins"
    # Each is a generator, which does nothing until it is read.
    parts = {
        "rest": controller.at_rest(),
        "idle": idle.measure(root / "idle", share, still),
        "actions": controller.in_play(),
        "games": games.measure(seconds=share),
        "firmware": firmware.measure(),
        "latency": latency.measure(root / "latency", share),
        "speech": speech.measure(root / "speech", share),
        "load": under_load.busy(root / "load", share, with_a_lid),
        "slow": under_load.slow(root / "slow", share, with_a_lid, slow_python),
    }
    for name in _PARTS:
        if name in wanted:
            yield from parts[name]
