"""A game's one-page card for the box: a turn in pictures, and what its lights and sounds mean."""

from typing import Any

from msgspec import Struct

from treasureboard.board import signals
from treasureboard.board.cues import Light, Tune
from treasureboard.board.description import BoardDescription
from treasureboard.board.signals import Signal
from treasureboard.games.at_table import AtTable
from treasureboard.games.by_hand.lid_game import LidGame
from treasureboard.games.game import AnyGame
from treasureboard.games.hints import Heat


class Step(Struct, frozen=True):
    picture: str
    """The id of a symbol in the game's `static/card.svg`, whose view box is 120 by 100."""
    words: str


class Cue(Struct, frozen=True):
    """One of the game's own lights or sounds."""

    words: str
    light: Light | None = None
    tune: Tune = ()
    picture: str = ""
    """The id of a symbol in the game's `static/art.svg`."""
    by_seat: bool = False
    """The light comes in any seat's colour, of which this is an example."""


class PictureCard(Struct, frozen=True, kw_only=True):
    """The buttons and the signals are added to it. Six steps and eleven cues fit a page."""

    steps: tuple[Step, ...] = ()
    cues: tuple[Cue, ...] = ()
    hints: tuple[Heat, ...] = ()
    """Those that the game can give."""
    roll: str | None = None
    """What the Roll button does, or "" if the game has no use for it."""


def signals_of(game: AnyGame, board: BoardDescription) -> list[Signal]:
    """List the signals that a match of this game can give on this board."""
    at_table = game.at_table
    # Any match can be paused, and any sensor can fail.
    used = {signals.YES_OR_NO, signals.LOOK, *(kind.signal for kind in at_table.prompt_kinds)}
    if at_table.uses_tray:
        used |= {signals.LIFT, signals.PUT_BACK, signals.YOUR_TURN}
        if _may_have_pawns(game):
            used.add(signals.MOVE)
    if board.senses_coins and _takes_a_shake(at_table):
        used.add(signals.SHAKE)
    return [signal for signal in signals.SIGNALS if signal in used]


def _may_have_pawns(game: AnyGame) -> bool:
    state = game.rules.start(game.min_players, game.rules.options_type())
    return not isinstance(game.at_table, LidGame) or bool(game.at_table.pawns(state))


def _takes_a_shake(at_table: AtTable[Any, Any]) -> bool:
    return type(at_table).shaken is not AtTable.shaken
