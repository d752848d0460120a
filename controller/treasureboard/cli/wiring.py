"""`treasureboard wiring`."""

from pathlib import Path

import click

from treasureboard.cli.errors import UserError, user_errors


@click.command()
@click.option("--config", type=Path, help="The settings file.")
@click.option("--sim", is_flag=True, help="With the changes saved for the simulated board.")
@click.option("--data-dir", type=Path, help="Where the settings page saves its changes.")
@click.argument("picture", type=Path, metavar="OUT.svg")
def wiring(config: Path | None, sim: bool, data_dir: Path | None, picture: Path) -> None:
    """Draw what goes on each of the Pi's pins, for the board that the settings describe."""
    from treasureboard.cli.settings_in_use import settings_in_use
    from treasureboard.settings import SettingsError
    from treasureboard.wiring.picture import wiring_picture

    # This also saves a settings file that was named without its --config.
    if picture.suffix.lower() != ".svg":
        raise UserError(f"The picture is SVG, so {picture} will not do. End its name with .svg.")
    with user_errors(SettingsError):
        build = settings_in_use(config, data_dir, sim=sim).build
    try:
        picture.write_text(wiring_picture(build), encoding="utf-8")
    except OSError as error:
        raise UserError(
            f"{picture} cannot be written: {error.strerror}. Name another place."
        ) from None
    click.echo(f"Wrote {picture}. Open it in a web browser.")
