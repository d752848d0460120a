"""The Gold Bug's prompts, sounds and lights. They show only what GB-23 makes public."""

from functools import lru_cache

from treasureboard.board import signals
from treasureboard.board.cues import Light, Lights, Pattern
from treasureboard.board.prompts import WHITE, signalled
from treasureboard.board.seats import colour_of
from treasureboard.board.tunes import tune
from treasureboard.games.rules import Seat
from treasureboard_games.gold_bug.state import Mystery, Phase
from treasureboard_games.gold_bug.town import Place, Town, squares_of

SET_OUT = signalled("set_out", signals.MOVE)
USE_READER = signalled("use_reader", signals.YOUR_TURN)
CANNOT_BUILD = signalled("cannot_build", signals.LIFT)
LIFT_BUILDING = signalled("lift_building", signals.LIFT)
PUT_BUILDING = signalled("put_building", signals.PUT_BACK)
PASS_TILES = signalled("pass_tiles", signals.MOVE)
PUT_RIGHT = signalled("put_right", signals.LOOK)
CHECK_TILES = signalled("check_tiles", signals.YES_OR_NO)
ABOUT_MISTAKES = (CANNOT_BUILD, PUT_BUILDING, PUT_RIGHT, CHECK_TILES)
KINDS = (SET_OUT, USE_READER, LIFT_BUILDING, PASS_TILES, *ABOUT_MISTAKES)

CHIRP = tune("E6 B6", 40)
"""The reader has taken a tile."""
CLICK = tune("A5", 30)
TAKING = tune("C6 E6 G6", 40)
SPENDING = tune("G6 E6 C6", 40)
SUMMONING = tune("G5 - G5", 40)
BUILT = tune("G4 C5*2", 80)
SEARCHING = tune("E4 G4 A#4*2", 80)
SUMMONED = tune("G5 G5 G5 D#5*4", 100)


def of(mystery: Mystery, chosen: Lights) -> Lights:
    if mystery.phase in (Phase.UNPACK, Phase.SPARES):
        return {}
    # A glow invites a lift.
    may_lift = mystery.phase is Phase.ACT or mystery.searching == mystery.here
    pattern = Pattern.GLOW if may_lift else Pattern.STEADY
    if mystery.phase is Phase.OVER:
        pattern = Pattern.FLASH
    town = _town(mystery.town, mystery.hunters, mystery.lock, mystery.seat, pattern)
    return {**town, **chosen}


def hunters(mystery: Mystery) -> Lights:
    """Show where each Hunter stands, with no invitation to lift anything."""
    return _town(mystery.town, mystery.hunters, mystery.lock, mystery.seat, Pattern.STEADY)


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
