"""How a player with no memory reads warmer-or-colder hints."""

from collections.abc import Mapping

from treasureboard.board.squares import Square
from treasureboard.games.hints import Heat, beside


def appeal(square: Square, hints: Mapping[Square, Heat]) -> int:
    """Shun a square beside a cold one, and otherwise like it for the warmest beside it."""
    around = {hints.get(at) for at in beside(square)}
    if "cold" in around:
        return -1
    return 2 if "hot" in around else int("warm" in around)
