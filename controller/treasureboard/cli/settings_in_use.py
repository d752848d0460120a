"""The settings that `serve` would go by, for the commands that read the build without it."""

import os
from pathlib import Path

import click

from treasureboard.overrides.saved import SavedSettings
from treasureboard.settings import Settings, load_settings, usual_data_folder


def settings_in_use(
    config: Path | None, data_dir: Path | None = None, *, sim: bool = False
) -> Settings:
    """A named file is taken alone, unless a data folder is named too. Raises SettingsError."""
    settings = load_settings(config)
    if config and not data_dir:
        return settings
    folder = data_dir or usual_data_folder(sim or settings.board.kind == "simulated")
    saved = SavedSettings(settings, folder)
    if why := saved.why_the_build_is_unknown:
        advice = "" if os.access(folder, os.R_OK | os.X_OK) else " Run it with sudo."
        click.echo(f"{why} This goes by the settings file alone.{advice}", err=True)
    return saved.settings
