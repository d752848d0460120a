"""`treasureboard translations`."""

from pathlib import Path

import click

from treasureboard.cli.errors import UserError


@click.command()
@click.option("--add", metavar="LANGUAGE", help="Start a language, such as fr.")
@click.option("--check", is_flag=True, help="Change nothing.")
@click.argument("packages", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
def translations(add: str | None, check: bool, packages: tuple[Path, ...]) -> None:
    """Bring catalogues up to date with the source, and list what is left to translate.

    Name the folder of a game's package. With none, it is Treasureboard and its own games.
    """
    from babel import localedata

    from treasureboard.languages import extraction
    from treasureboard.languages.catalogues import ENGLISH, LANGUAGES

    if add and not (add.isalpha() and add.islower() and localedata.exists(add)):
        raise UserError(f"{add!r} is no language code. Give its two or three letters, such as fr.")
    for folder in (it for it in packages if not (it / "__init__.py").exists()):
        inside = next((it.parent for it in folder.glob("*/__init__.py")), "the one with GAME")
        raise UserError(f"{folder} has no __init__.py. Name the package's folder: {inside}.")
    languages = sorted({*LANGUAGES, add or ENGLISH} - {ENGLISH})
    found = list[str]()
    for package in packages or extraction.own_packages():
        if not check:
            extraction.update(package, languages)
        found += extraction.problems(package, languages)
    click.echo("\n".join(found) or f"Everything is translated into {', '.join(languages)}.")
    if found:
        raise click.exceptions.Exit(1)
