"""`treasureboard bench`."""

import platform
import tempfile
from itertools import chain
from pathlib import Path

import click

from treasureboard.cli.errors import UserError, user_errors

_QUICK = 0.02
_VERDICTS = {True: "met", False: "MISSED", None: ""}


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.option("--quick", is_flag=True, help="Take far fewer samples, of far smaller matches.")
@click.option("--scratch", type=Path, help="A folder on the disk to measure.  [default: this one]")
def bench(as_json: bool, quick: bool, scratch: Path | None) -> None:
    """Measure this machine against the project's targets. It takes a few minutes."""
    from msgspec import json, structs

    from treasureboard.bench import firmware, games, latency, service, speech

    if platform.system() != "Linux":
        raise UserError("The bench reads memory and CPU time from /proc. Run it on Linux.")
    with user_errors(OSError):
        # The usual temporary folder may be in memory, where a sync costs nothing.
        folder = tempfile.TemporaryDirectory(prefix="treasureboard-bench-", dir=scratch or ".")
    share, found = _QUICK if quick else 1.0, []
    with folder:
        root = Path(folder.name).absolute()
        controller = service.Bench(root, share, "treasureboard.cli.serve_on_still_pins")
        for figure in chain(
            controller.at_rest(),
            controller.in_play(),
            games.measure(seconds=share),
            firmware.measure(),
            latency.measure(root / "latency", share),
            speech.measure(root / "speech", share),
        ):
            found.append(structs.asdict(figure) | {"met": figure.is_met})
            if not as_json:
                target = figure.at_most or figure.at_least
                value = f"{figure.value:,.{0 if figure.value >= 100 else 2}f}"
                verdict = f"{_VERDICTS[figure.is_met]} ({target:,g})" if target else ""
                click.echo(f"{figure.name:<52}{value:>9} {figure.unit:<14}{verdict}".rstrip())
    if as_json:
        machine = {"machine": platform.platform(), "python": platform.python_version()}
        click.echo(json.format(json.encode({**machine, "quick": quick, "figures": found})))
