"""`treasureboard backup` and `treasureboard restore`."""

import os
import sys
import time
from contextlib import nullcontext, suppress
from pathlib import Path

import click

from treasureboard.cli.errors import UserError, user_errors

_SIM = click.option("--sim", is_flag=True, help="The simulated board's matches.")
_DATA_DIR = click.option("--data-dir", type=Path, help="Where matches are kept.")
_CONFIG = click.option("--config", type=Path, help="The settings file.")


@click.command()
@click.argument("file", type=Path, default=".")
@_SIM
@_DATA_DIR
@_CONFIG
def backup(file: Path, sim: bool, data_dir: Path | None, config: Path | None) -> None:
    """Save the matches and the settings in one zip file. Play can go on meanwhile.

    If FILE is a folder or is left out, the file is named by the date.
    """
    from treasureboard.settings import SettingsError, usual_settings_file
    from treasureboard.storage import archive

    if config and not os.path.exists(config):  # noqa: PTH110 (which never raises)
        raise UserError(f"There is no {config}. Check the path.")
    if os.path.isdir(file):  # noqa: PTH112 (likewise)
        file /= time.strftime("treasureboard-%Y-%m-%d-%H%M%S.zip")
    with user_errors(SettingsError, archive.BackupError):
        folder = _data_folder(sim, data_dir, config)
        with archive.gather(folder) as gathered:
            archive.write(gathered, config or usual_settings_file(), file)
    # Under sudo the file is still its user's, unless it is on a FAT stick, which has no owners.
    with suppress(KeyError, OSError):
        os.chown(file, int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"]))
    click.echo(f"Saved {_counted(gathered.matches)} from {folder} in {file}.")


@click.command()
@click.argument("file", type=Path)
@click.option("--with-settings", is_flag=True, help="Put back the settings file too.")
@_SIM
@_DATA_DIR
@_CONFIG
def restore(
    file: Path, with_settings: bool, sim: bool, data_dir: Path | None, config: Path | None
) -> None:
    """Put a backup's matches in place of the present ones, which are kept beside them.

    FILE is a backup, zipped or not, or a database. The installed service is stopped meanwhile.
    """
    from treasureboard.settings import (
        SettingsError,
        parse_settings,
        usual_data_folder,
        usual_settings_file,
    )
    from treasureboard.storage import archive
    from treasureboard.system import unit

    settings_file = config or usual_settings_file()
    with (
        user_errors(SettingsError, archive.BackupError, unit.UnitError),
        archive.gather(file) as gathered,
    ):
        saved = gathered.settings
        if not with_settings:
            folder = _data_folder(sim, data_dir, config)
        elif saved is None:
            raise UserError(f"{file} holds no settings. Drop --with-settings.")
        else:
            kind = parse_settings(saved, f"The settings in {file}").board.kind
            is_simulated = sim or kind == "simulated"
            folder = data_dir or usual_data_folder(is_simulated)
            if is_simulated and not config and _differs(settings_file, saved):
                _warn_of_a_real_board(settings_file)
        is_the_services = folder.resolve().is_relative_to(unit.DATA_FOLDER)
        with unit.stopped() if is_the_services else nullcontext():
            kept = archive.put_back(gathered, folder, settings_file if with_settings else None)

    click.echo(f"Restored {_counted(gathered.matches)} to {folder}.")
    if with_settings:
        click.echo(f"Restored the settings to {settings_file}.")
    if kept:
        click.echo(f"What was there is in {kept}. To go back, restore that folder in the same way.")
    if saved is not None and _differs(settings_file, saved):
        click.echo("The backup has other settings. To use those too, add --with-settings.")


def _differs(settings_file: Path, saved: bytes) -> bool:
    try:
        return settings_file.read_bytes() != saved
    except OSError:
        return True


def _warn_of_a_real_board(settings_file: Path) -> None:
    """The simulated board has matches of its own, but no settings file of its own."""
    click.echo(
        f"A real board on this machine reads {settings_file} too, so its settings will change. "
        "To keep them, drop --with-settings, or name another file with --config.",
        err=True,
    )
    if _can_be_asked() and not click.confirm("Change them?", err=True):
        raise UserError("Nothing was restored.")


def _can_be_asked() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _data_folder(sim: bool, data_dir: Path | None, config: Path | None) -> Path:
    from treasureboard.settings import load_settings, usual_data_folder

    return data_dir or usual_data_folder(sim or load_settings(config).board.kind == "simulated")


def _counted(matches: int) -> str:
    return "1 match" if matches == 1 else f"{matches} matches"
