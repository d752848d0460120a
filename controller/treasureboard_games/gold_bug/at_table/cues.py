"""The Gold Bug's prompts, sounds and lights. They show only what GB-23 makes public."""

from functools import lru_cache

from treasureboard.board.cues import Light, Lights, Pattern
from treasureboard.board.prompts import BLUE, GOLD, GREEN, RED, VIOLET, WHITE, prompt_kind
from treasureboard.board.seats import colour_of
from treasureboard.board.tunes import tune
from treasureboard.games.rules import Seat
from treasureboard_games.gold_bug.state import Mystery, Phase
from treasureboard_games.gold_bug.town import Place, Town, squares_of

SET_OUT = prompt_kind("set_out", GREEN, Pattern.STEADY, "C5 F5 A5*2")
USE_READER = prompt_kind("use_reader", BLUE, Pattern.STEADY, "D6 - D6 A5*2")
CANNOT_BUILD = prompt_kind("cannot_build", RED, Pattern.FLASH, "F#4*2 C4*2 F#4*2")
LIFT_BUILDING = prompt_kind("lift_building", WHITE, Pattern.BLINK, "D5 F#5 A5 D6*2")
PUT_BUILDING = prompt_kind("put_building", RED, Pattern.BLINK, "D6 A5 F#5 D5*2")
PASS_TILES = prompt_kind("pass_tiles", GOLD, Pattern.GLOW, "A5 E5 A5 E5*2")
PUT_RIGHT = prompt_kind("put_right", VIOLET, Pattern.BLINK, "B4*2 - B4 A#4*3")
CHECK_TILES = prompt_kind("check_tiles", VIOLET, Pattern.FLASH, "B4 D5 - B4 F5*3")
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
