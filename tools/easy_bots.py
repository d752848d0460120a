"""Measures how often one easy bot wins a game's Quick preset, and how often a usual one would.

The rivals are usual bots, or the forgetful players of `tools.pace`. Matches are seeded, and go
round every table size and seat.
"""

from random import Random

import click
from msgspec import convert

from tools.pace import pace_of
from treasureboard.games.presets import preset_options
from treasureboard.games.registry import GAMES

_MOST_MOVES = 5000


def share_of_wins(game_id: str, *, is_easy: bool, against_bots: bool, matches: int) -> float:
    """A match that does not end is not a win."""
    game, forgetful = GAMES[game_id], pace_of(game_id).PLAYERS["forgetful"]
    rules, sizes = game.rules, range(game.min_players, game.max_players + 1)
    usual, own = (
        convert(preset_options(game.presets, "quick", {"easy_bots": easy}), rules.options_type)
        for easy in (False, is_easy)
    )

    def wins(number: int) -> bool:
        rng, players = Random(number), sizes[number % len(sizes)]
        mine, state = number // len(sizes) % players, rules.start(players, usual)
        bots = {seat: game.bot(seat, usual) for seat in range(players) if against_bots}
        bots[mine] = game.bot(mine, own)
        for _ in range(_MOST_MOVES):
            if (winners := rules.winners(state)) is not None:
                return mine in winners
            if request := rules.chance(state):
                state = rules.resolve(state, request.draw(rng))
            else:
                seat = rng.choice(rules.to_act(state))
                view, actions = rules.view(state, seat), rules.actions(state, seat)
                if seat in bots:
                    action = bots[seat].choose(view, actions, rng)
                else:
                    action = forgetful(view, seat, actions, rng)
                state = rules.apply(state, seat, action)
            for seat, bot in bots.items():
                bot.watch(rules.view(state, seat))
        return False

    return sum(map(wins, range(matches))) / matches


@click.command(help=__doc__)
@click.argument("game_id", type=click.Choice(list(GAMES)))
@click.option("--matches", type=click.IntRange(1), default=300, help="For each figure.")
def main(game_id: str, matches: int) -> None:
    if "easy_bots" not in GAMES[game_id].rules.options_type.__struct_fields__:
        raise click.UsageError(f"{game_id} has no easy_bots option. Choose another game.")
    click.echo("| Wins in Quick | Against usual bots | Against forgetful players |\n|---|---|---|")
    for name, is_easy in (("The usual bot", False), ("An easy bot", True)):
        shares = (
            share_of_wins(game_id, is_easy=is_easy, against_bots=against_bots, matches=matches)
            for against_bots in (True, False)
        )
        click.echo(f"| {name} | {' | '.join(f'{share:.0%}' for share in shares)} |")


if __name__ == "__main__":
    main()
