"""Prompts ask the people at the table for one thing. These are the ones all games share."""

from msgspec import Struct

from treasureboard.board import signals
from treasureboard.board.cues import Light, Pattern, Tune
from treasureboard.board.squares import Square
from treasureboard.board.text import translator
from treasureboard.board.tunes import tune

tr = translator(__name__)

RED = "#ff0000"
GOLD = "#ffb000"
WHITE = "#ffffff"
BLUE = "#0050ff"
GREEN = "#00d020"
VIOLET = "#9000ff"


class PromptKind(Struct, frozen=True):
    """The code says exactly what is asked. The light and tune are usually a signal's."""

    code: str
    light: Light
    """Shown on the prompt's squares, or on the tray's corners if it names none."""
    tune: Tune

    @property
    def signal(self) -> signals.Signal | None:
        """Give None for a kind that has a light and tune of its own."""
        return next((it for it in signals.SIGNALS if it.light == self.light), None)

    def __call__(self, text: str, *squares: Square, seat: int | None = None) -> "Prompt":
        return Prompt(self, text, squares, seat)


class Prompt(Struct, frozen=True):
    kind: PromptKind
    text: str
    squares: tuple[Square, ...]
    seat: int | None
    """The seat for which the thing is done, if any."""


def signalled(code: str, signal: signals.Signal) -> PromptKind:
    return PromptKind(code, signal.light, signal.tune)


def prompt_kind(code: str, colour: str, pattern: Pattern, score: str) -> PromptKind:
    """Make a kind with a light and tune of its own, for what no signal says."""
    return PromptKind(code, Light(colour, pattern), tune(score))


SHUT_LID = signalled("shut_lid", signals.PUT_BACK)
LIFT_LID = signalled("lift_lid", signals.LIFT)
FINISH_TURN = signalled("finish_turn", signals.YOUR_TURN)
TAKE_COIN = signalled("take_coin", signals.LIFT)
PUT_COIN = signalled("put_coin", signals.PUT_BACK)
SEAT_COIN = signalled("seat_coin", signals.PUT_BACK)
MOVE_PAWN = signalled("move_pawn", signals.MOVE)
# No light may show where a hidden coin belongs, and a fresh shake puts any of these right.
COIN_MISSING = signalled("coin_missing", signals.SHAKE)
COIN_EXTRA = signalled("coin_extra", signals.SHAKE)
COINS_MOVED = signalled("coins_moved", signals.SHAKE)
SHAKE = signalled("shake", signals.SHAKE)
EMPTY_TRAY = signalled("coin_extra", signals.LOOK)
COIN_DROPPED = signalled("coin_extra", signals.LIFT)
BURY_COINS = signalled("bury_coins", signals.LOOK)
TOO_FEW_COINS = signalled("too_few_coins", signals.SHAKE)
TOO_MANY_COINS = signalled("too_many_coins", signals.SHAKE)
DOCK_TRAY = signalled("dock_tray", signals.PUT_BACK)
SHUT_COVER = signalled("shut_cover", signals.PUT_BACK)
FAULTY_SENSOR = signalled("faulty_sensor", signals.LOOK)
PAUSED = signalled("paused", signals.YES_OR_NO)
ABANDON = signalled("abandon", signals.LOOK)
MISTAKE = signalled("mistake", signals.YES_OR_NO)
PAIR = signalled("pair", signals.LOOK)
NOT_STORED = signalled("not_stored", signals.LOOK)
RESTORE = signalled("restore", signals.LOOK)
CANNOT_RESTORE = signalled("cannot_restore", signals.LOOK)

SETTING_OUT = tr("The board is being set out again. Nothing counts as a move or a peek.")
"""The hint that goes with every prompt until a match that was put aside goes on."""
