"""Numbers on the lights, so that the menu, the score and the volume need no voice."""

from collections.abc import Iterable, Sequence
from math import ceil

from treasureboard.board.cues import Light, Lights, Pattern
from treasureboard.board.prompts import GOLD, GREEN, WHITE
from treasureboard.board.seats import Player, colour_of
from treasureboard.board.squares import SMALLEST_SIDE, Square, squares


def game(number: int) -> Lights:
    return _in_rows([Light(GOLD)] * number)


def players(seated: Sequence[Player], from_row: int = 0) -> Lights:
    patterns = (Pattern.BLINK if player.bot else Pattern.STEADY for player in seated)
    return _in_rows((Light(colour_of(seat), it) for seat, it in enumerate(patterns)), from_row)


def rules(number: int) -> Lights:
    return _in_rows([Light(GREEN)] * number)


def progress(step: int) -> Lights:
    return _in_rows([Light(WHITE, Pattern.DIM)] * step, from_row=SMALLEST_SIDE - 1)


def volume(notch: int) -> Lights:
    return _in_rows([Light(WHITE)] * notch or [Light(WHITE, Pattern.DIM)])


def score(points: Sequence[int], side: int) -> Lights:
    """Give each seat a bar, of a square a point if they all fit. Each starts a row, if it can."""
    room = side // len(points) * side or side * side // len(points)
    scale = min(1.0, room / max(*points, 1))
    lights: dict[Square, Light] = {}
    for seat, own in enumerate(points):
        light = Light(colour_of(seat), Pattern.STEADY if own > 0 else Pattern.DIM)
        length = min(room, max(1, ceil(own * scale)))
        lights |= dict.fromkeys(squares(side)[seat * room :][:length], light)
    return lights


def _in_rows(lights: Iterable[Light], from_row: int = 0) -> Lights:
    """Keep to the corner that every board and tray has."""
    return dict(zip(squares(SMALLEST_SIDE)[from_row * SMALLEST_SIDE :], lights, strict=False))
