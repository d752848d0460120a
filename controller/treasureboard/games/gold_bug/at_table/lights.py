"""The lights of The Gold Bug. They show only what GB-23 makes public."""

from functools import lru_cache

from treasureboard.board.cues import Light, Lights, Pattern
from treasureboard.board.prompts import WHITE
from treasureboard.board.seats import colour_of
from treasureboard.games.gold_bug.state import Mystery, Phase
from treasureboard.games.gold_bug.town import Place, Town, squares_of
from treasureboard.games.rules import Seat


def of(mystery: Mystery) -> Lights:
    if mystery.phase in (Phase.UNPACK, Phase.SPARES):
        return {}
    pattern = Pattern.FLASH if mystery.phase is Phase.OVER else Pattern.GLOW
    return _town(mystery.town, mystery.hunters, mystery.lock, mystery.seat, pattern)


@lru_cache(maxsize=4)
def _town(
    town: Town, hunters: tuple[Place, ...], lock: Place | None, due: Seat, pattern: Pattern
) -> Lights:
    """Each Hunter has one square of its place, and the one whose turn it is has all the rest."""
    lights = dict.fromkeys(squares_of(town, lock) if lock else (), Light(WHITE, Pattern.DIM))
    lights |= dict.fromkeys(squares_of(town, hunters[due]), Light(colour_of(due), pattern))
    for plot in town:
        waiting = [seat for seat, at in enumerate(hunters) if at == plot.place and seat != due]
        free = plot.squares[1:] if hunters[due] == plot.place else plot.squares
        for square, seat in zip(free, waiting, strict=False):
            lights[square] = Light(colour_of(seat))
    return lights
