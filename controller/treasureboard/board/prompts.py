"""Prompts ask the people at the table for one thing. These are the ones all games share."""

from msgspec import Struct

from treasureboard.board.cues import Light, Pattern, Tune
from treasureboard.board.squares import Square
from treasureboard.board.tunes import tune

RED = "#ff0000"
GOLD = "#ffb000"
WHITE = "#ffffff"
BLUE = "#0050ff"
GREEN = "#00d020"
VIOLET = "#9000ff"


class PromptKind(Struct, frozen=True):
    """No two kinds share a tune, so the board can be understood without a screen."""

    code: str
    light: Light
    """Shown on the prompt's squares, or on the tray's corners if it names none."""
    tune: Tune

    def __call__(self, text: str, *squares: Square, seat: int | None = None) -> "Prompt":
        return Prompt(self, text, squares, seat)


class Prompt(Struct, frozen=True):
    kind: PromptKind
    text: str
    squares: tuple[Square, ...]
    seat: int | None
    """The seat for which the thing is done, if any."""


def prompt_kind(code: str, colour: str, pattern: Pattern, score: str) -> PromptKind:
    return PromptKind(code, Light(colour, pattern), tune(score))


SHUT_LID = prompt_kind("shut_lid", RED, Pattern.FLASH, "B6 F6 B6 F6 B6 F6")
LIFT_LID = prompt_kind("lift_lid", WHITE, Pattern.BLINK, "C5 G5*2")
FINISH_TURN = prompt_kind("finish_turn", WHITE, Pattern.GLOW, "G5 - G5")
TAKE_COIN = prompt_kind("take_coin", GOLD, Pattern.BLINK, "E6 G6 B6")
PUT_COIN = prompt_kind("put_coin", GOLD, Pattern.FLASH, "B6 G6 E6")
SEAT_COIN = prompt_kind("seat_coin", GOLD, Pattern.GLOW, "E6 F6 E6 F6")
MOVE_PAWN = prompt_kind("move_pawn", GREEN, Pattern.BLINK, "C5 - D5 - E5")
COIN_MISSING = prompt_kind("coin_missing", VIOLET, Pattern.BLINK, "G5*2 E5*2 C5*4")
COIN_EXTRA = prompt_kind("coin_extra", VIOLET, Pattern.FLASH, "C5*2 E5*2 G5*4")
COINS_MOVED = prompt_kind("coins_moved", VIOLET, Pattern.GLOW, "G5*2 C5*2 G5*4")
SHAKE = prompt_kind("shake", GOLD, Pattern.STEADY, "C5 D5 C5 D5 C5 D5")
BURY_COINS = prompt_kind("bury_coins", GREEN, Pattern.FLASH, "C5 D5 C5 D5 - E5*2 A5*3")
TOO_FEW_COINS = prompt_kind("too_few_coins", BLUE, Pattern.BLINK, "D5 C5 D5 C5 G4*4")
TOO_MANY_COINS = prompt_kind("too_many_coins", RED, Pattern.BLINK, "D5 C5 D5 C5 G6*4")
DOCK_TRAY = prompt_kind("dock_tray", WHITE, Pattern.FLASH, "G4*3 C4*3")
SHUT_COVER = prompt_kind("shut_cover", BLUE, Pattern.FLASH, "A4 G4 F4 E4 D4")
FAULTY_SENSOR = prompt_kind("faulty_sensor", RED, Pattern.GLOW, "D4*4 - D4*4")
PAUSED = prompt_kind("paused", BLUE, Pattern.GLOW, "E5*3 - E5*3")
ABANDON = prompt_kind("abandon", RED, Pattern.STEADY, "C6*2 - C6*2 - C4*5")
MISTAKE = prompt_kind("mistake", WHITE, Pattern.STEADY, "A5 F5 A5 F5 - C6*3")
PAIR = prompt_kind("pair", GREEN, Pattern.GLOW, "G5 D6 - G5 D6")
NOT_STORED = prompt_kind("not_stored", VIOLET, Pattern.STEADY, "C4*8")
RESTORE = prompt_kind("restore", WHITE, Pattern.DIM, "G4 B4 D5 - B4 D5*2")
CANNOT_RESTORE = prompt_kind("cannot_restore", RED, Pattern.DIM, "D5 B4 G4 - D4*5")

SETTING_OUT = "The board is being set out again. Nothing counts as a move or a peek."
"""The hint that goes with every prompt until a match that was put aside goes on."""
