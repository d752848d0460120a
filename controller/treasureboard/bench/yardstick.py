"""Prints the CPU seconds that a fixed piece of play takes, to compare interpreters by."""

import sys
import time
from random import Random

from treasureboard.bench.games import play
from treasureboard.games.registry import HOUSE_GAME


def seconds_of_play() -> float:
    began = time.process_time()
    for seed in range(2):
        play(HOUSE_GAME, 2, HOUSE_GAME.rules.options_type(), (), Random(seed))
    return time.process_time() - began


if __name__ == "__main__":
    sys.stdout.write(f"{min(seconds_of_play() for _ in range(5))}\n")
