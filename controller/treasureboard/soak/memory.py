"""Whether the service's memory stays flat through a long day's play."""

import gc
import resource
import sys
from collections.abc import Iterator
from typing import Literal

from treasureboard.board.layout import MODULE_SIDE
from treasureboard.board.seats import players_by_colour
from treasureboard.games.registry import GAMES
from treasureboard.soak.run import Run, soaking
from treasureboard.soak.tally import Tally


def fewest_modules(game_id: str) -> Literal[1, 4]:
    """One module is quicker to simulate, but some games do not fit on it."""
    game = GAMES[game_id]
    state = game.rules.start(game.max_players, game.rules.options_type())
    players = players_by_colour(game.max_players)
    return 4 if game.at_table.objection(state, players, MODULE_SIDE) else 1


def peak_memory_by_hour(game: str, seed: int, hours: int) -> Iterator[tuple[Tally, float, int]]:
    """Play through the pins. Give the tally, MiB and live blocks after each hour.

    A match that sticks ends the run.
    """
    run = Run(game, seed, sys.maxsize, through_pins=True, modules=fewest_modules(game))
    with soaking(run) as soak:
        for hour in range(1, hours + 1):
            while soak.tally.simulated_seconds < hour * 3600 and not soak.tally.stuck:
                soak.play_a_match()
            gc.collect()
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            mib = peak / (2**20 if sys.platform == "darwin" else 2**10)
            yield soak.tally, mib, sys.getallocatedblocks()
            if soak.tally.stuck:
                return
