"""`treasureboard doctor` and `treasureboard calibrate`."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from treasureboard.cli.errors import UserError, user_errors

if TYPE_CHECKING:
    from treasureboard.cli.doctor_terminal import DoctorTerminal

_SIM = click.option("--sim", is_flag=True, help="Use the simulated board, and simulated hands.")
_CONFIG = click.option("--config", type=Path, help="The settings file.")
_DATA_DIR = click.option("--data-dir", type=Path, help="Where matches and calibration are kept.")


@click.command()
@_SIM
@_CONFIG
@_DATA_DIR
@click.option("--levels", is_flag=True, help="Show each sensor live instead, as while building.")
@click.option("--learn", is_flag=True, help="Learn how the board is wired instead, and store that.")
@click.option("--forget", is_flag=True, help="Forget the wiring that was learnt instead.")
@click.option("--checks", is_flag=True, help="Stop before the guided test.")
@click.option("--bundle", type=Path, help="Also write a support bundle to this file.")
@click.option("--fault", multiple=True, help="With --sim, a fault to find, as NAME or NAME:SQUARE.")
def doctor(
    sim: bool,
    config: Path | None,
    data_dir: Path | None,
    levels: bool,
    learn: bool,
    forget: bool,
    checks: bool,
    bundle: Path | None,
    fault: tuple[str, ...],
) -> None:
    """Check the installation and the wiring, then test every part with your help.

    Exits with 1 if it finds anything wrong.
    """
    if fault and not sim:
        raise UserError("Only a simulated board can be given a fault. Add --sim.")
    if levels + learn + forget > 1:
        raise UserError("--levels, --learn and --forget cannot go together. Choose one.")
    bundle = bundle and bundle.absolute()
    with _doctor_terminal(sim, config, data_dir, fault) as terminal:
        is_well = True
        if levels:
            terminal.show_levels()
        elif learn:
            is_well = terminal.guide("learn")
        elif forget:
            terminal.forget_wiring()
        else:
            is_well = terminal.check()
            if not checks:
                is_well &= terminal.guide("examine")
        content = terminal.bundle() if bundle else b""
    # It is written here, with the user's own rights rather than the service's.
    if bundle:
        try:
            bundle.write_bytes(content)
        except OSError as error:
            raise UserError(
                f"{bundle} cannot be written: {error.strerror}. Name another place."
            ) from None
        click.echo(f"Wrote {bundle}. It holds no tokens.")
    raise SystemExit(not is_well)


@click.command()
@_SIM
@_CONFIG
@_DATA_DIR
def calibrate(sim: bool, config: Path | None, data_dir: Path | None) -> None:
    """Measure and store what each hall sensor reads on an empty board."""
    with _doctor_terminal(sim, config, data_dir, ()) as terminal:
        is_well = terminal.guide("calibrate")
    raise SystemExit(not is_well)


@contextmanager
def _doctor_terminal(
    sim: bool, config: Path | None, data_dir: Path | None, faults: tuple[str, ...]
) -> Iterator["DoctorTerminal"]:
    from treasureboard.app import Plan, Service
    from treasureboard.cli.doctor_terminal import DoctorTerminal
    from treasureboard.cli.settings_in_use import settings_in_use
    from treasureboard.drivers.errors import DeviceError
    from treasureboard.match.refusals import RefusedError
    from treasureboard.scheduler import RealTime, SimulatedTime
    from treasureboard.settings import SettingsError, load_settings, usual_data_folder
    from treasureboard.storage.database import DataFolderError
    from treasureboard.system import unit

    kinds = (SettingsError, DeviceError, DataFolderError, RefusedError, unit.UnitError)
    with user_errors(*kinds), ExitStack() as stack:
        settings, folder = load_settings(config), data_dir and data_dir.absolute()
        if sim and not folder:
            settings = settings_in_use(config, sim=True)
        if sim:
            folder = folder or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        else:
            folder = folder or usual_data_folder(simulated=False)
            stack.enter_context(unit.stopped())
            stack.enter_context(unit.as_its_user())
        # The simulated sensors' noise is seeded, so that the same fault gives the same findings.
        plan = Plan(
            board="simulated" if sim else "real",
            folder=folder,
            settings=settings,
            seed=1 if sim else None,
        )
        service = stack.enter_context(Service(plan, SimulatedTime() if sim else RealTime()))
        if service.doctor is None:
            raise UserError(str(service.editor.trouble))
        yield DoctorTerminal(service, faults)
