"""Measures a game's bot: how long its matches last, and how often it beats random players.

Matches and duels are shared between the table sizes. The figures on each game's rules page come
from here.
"""

import statistics
from math import ceil
from random import Random

import click
from msgspec import DecodeError, json

from treasureboard.bench.figures import percentile
from treasureboard.bench.games import play
from treasureboard.games.registry import GAMES


@click.command(help=__doc__)
@click.argument("game_id", type=click.Choice(list(GAMES)))
@click.option("--matches", type=click.IntRange(1), default=1000, help="Among bots alone.")
@click.option("--duels", type=click.IntRange(1), default=200, help="Of a bot against random play.")
@click.option("--options", default="{}", help="House rules, as JSON.")
def main(game_id: str, matches: int, duels: int, options: str) -> None:
    game = GAMES[game_id]
    try:
        house_rules = json.decode(options, type=game.rules.options_type)
    except DecodeError as error:
        names = ", ".join(game.rules.options_type.__struct_fields__)
        raise click.UsageError(f"{error}. Give --options a JSON object of: {names}.") from None
    sizes = range(game.min_players, game.max_players + 1)
    click.echo("players  matches  stalled  no winner  actions p50/p95  think p99  bot wins (fair)")
    for players in sizes:
        among_bots = [
            play(game, players, house_rules, range(players), Random(f"{players} {seed}"))
            for seed in range(ceil(matches / len(sizes)))
        ]
        won = []
        for seed in range(ceil(duels / len(sizes))):
            seat = seed % players
            duel = play(game, players, house_rules, range(seat, seat + 1), Random(seed))
            won.append(1 / len(duel.winners) if duel.winners and seat in duel.winners else 0.0)

        lengths = [float(each.actions) for each in among_bots]
        thinking = [seconds for each in among_bots for seconds in each.thinking]
        click.echo(
            f"{players:7}  {len(among_bots):7}"
            f"  {sum(each.winners is None for each in among_bots):7}"
            f"  {sum(each.winners == () for each in among_bots):9}"
            f"  {percentile(lengths, 0.5):8.0f} /{percentile(lengths, 0.95):5.0f}"
            f"  {1000 * percentile(thinking, 0.99):6.1f} ms"
            f"  {statistics.fmean(won):8.0%} ({1 / players:.0%})"
        )


if __name__ == "__main__":
    main()
