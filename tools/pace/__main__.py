"""Prints the median turns of a game's presets, played by people who remember nothing.

Each player's turn counts as one. In brackets is the 90th percentile. Matches are seeded, so the
figures are the same on any machine.
"""

from statistics import median

import click
from msgspec import DecodeError, ValidationError, json

from tools.pace import match_lengths, pace_of
from treasureboard.bench.figures import percentile
from treasureboard.games.presets import describe_presets
from treasureboard.games.registry import GAMES


@click.command(help=__doc__)
@click.argument("game_id", type=click.Choice(list(GAMES)))
@click.option(
    "--preset",
    "only",
    type=click.Choice(["as-designed", "standard", "quick"]),
    multiple=True,
    help="Measure only this one.",
)
@click.option("--matches", type=click.IntRange(1), default=200, help="For each figure.")
@click.option("--options", default="{}", help="House rules on top of the preset, as JSON.")
def main(game_id: str, only: tuple[str, ...], matches: int, options: str) -> None:
    game = GAMES[game_id]
    try:
        kinds = pace_of(game_id).PLAYERS
    except ModuleNotFoundError as error:
        raise click.UsageError(f"{error}. Write it: see tools/pace/__init__.py.") from None
    sizes = range(game.min_players, game.max_players + 1)
    click.echo(f"| Preset | Players | {' | '.join(map(str, sizes))} |")
    click.echo("|---" * (2 + len(sizes)) + "|")
    for preset in (it for it in describe_presets(game.presets) if not only or it.id in only):
        for kind in kinds:
            try:
                on_top = json.decode(options, type=dict)
                lengths = [
                    match_lengths(game_id, preset.id, n, kind, matches, on_top) for n in sizes
                ]
            except (DecodeError, ValidationError) as error:
                names = ", ".join(game.rules.options_type.__struct_fields__)
                raise click.UsageError(f"{error}. Give --options an object of: {names}.") from None
            cells = (f"{median(each):g} ({percentile(each, 0.9):g})" for each in lengths)
            click.echo(f"| {preset.name} | {kind} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
