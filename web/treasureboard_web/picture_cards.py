"""Gathers what goes on a game's picture card. The signals are drawn from their own definitions."""

import logging
import sys
from importlib import import_module
from math import log2
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from treasureboard.board import signals
from treasureboard.board.cues import Pattern, Tune
from treasureboard.board.description import BoardDescription
from treasureboard.board.rhythms import RHYTHMS
from treasureboard.board.text import translator
from treasureboard.games.game import AnyGame
from treasureboard.games.hints import HEAT_LIGHTS, HEAT_TUNES
from treasureboard.games.picture_card import Cue, PictureCard, signals_of
from treasureboard.games.registry import GAMES
from treasureboard.referee.match_setup import why_not_on

tr = translator(__name__)
_log = logging.getLogger(__name__)

_ART = Path(__file__).parent / "static" / "art"

_SIGNALS: dict[signals.Signal, tuple[str, str]] = {
    signals.LIFT: (tr("Lift it off"), ""),
    signals.PUT_BACK: (tr("Put it back"), ""),
    signals.MOVE: (tr("Move the piece"), ""),
    signals.YES_OR_NO: (tr("Yes or no?"), tr("OK is yes. Back is no.")),
    signals.SHAKE: (tr("Shake the coins in"), tr("One coin for each light.")),
    signals.YOUR_TURN: (tr.within("signal", "Your turn"), tr("Finish your turn.")),
    signals.LOOK: (tr("Stop"), tr("Listen, or read the screen.")),
}
_HINTS = {
    "cold": tr("Hint: cold"),
    "warm": tr("Hint: warm"),
    "hot": tr("Hint: hot"),
}
_PATTERNS = {
    Pattern.DIM: tr("faint"),
    Pattern.STEADY: tr("steady"),
    Pattern.GLOW: tr("glows"),
    Pattern.BLINK: tr("blinks"),
    Pattern.FLASH: tr("flashes fast"),
}


class Stroke(NamedTuple):
    """A note in a tune's drawing. Each figure is a share of the drawing, from its top left."""

    start: float
    length: float
    depth: float


def page(game: AnyGame, parts: BoardDescription | None) -> dict[str, object]:
    """Give the template's values. A board that cannot play the game gets the kit's card."""
    is_playable = why_not_on(parts, game) is None
    board = parts if parts and is_playable else BoardDescription()
    card = _own_card(game, board)
    hints = (Cue(_HINTS[it], HEAT_LIGHTS[it], HEAT_TUNES[it]) for it in card.hints)
    words = dict(_SIGNALS)
    if not board.lights:
        words[signals.SHAKE] = (tr("Shake the coins in"), "")
    return {
        "game": game,
        "is_playable": is_playable,
        "has_lights": board.lights,
        "steps": card.steps,
        "roll": tr("Roll or toss") if card.roll is None else card.roll,
        "signals": [(signal, *words[signal]) for signal in signals_of(game, board)],
        "cues": [cue for cue in (*card.cues, *hints) if cue.tune or board.lights],
        "drawings": _drawings(game, card),
        "rhythms": RHYTHMS,
        "patterns": _PATTERNS,
        "strokes": strokes,
    }


def strokes(tune: Tune) -> list[Stroke]:
    """Draw a tune as the ear has it: time runs to the right, and high notes lie high."""
    notes, now = [], 0
    for hertz, ms in tune:
        if hertz:
            notes.append((now, ms, log2(hertz)))
        # A rest before the first note is not heard.
        now += ms if notes else 0
    if not notes:
        return []
    pitches = [pitch for _, _, pitch in notes]
    middle, octaves = (max(pitches) + min(pitches)) / 2, max(0.75, max(pitches) - min(pitches))
    return [Stroke(at / now, ms / now, 0.5 + (middle - pitch) / octaves) for at, ms, pitch in notes]


def _own_card(game: AnyGame, board: BoardDescription) -> PictureCard:
    if GAMES.file(game.id, "picture_card.py"):
        package = sys.modules[game.rules.__module__].__package__
        try:
            card: PictureCard = import_module(f"{package}.picture_card").card(board)
        except Exception:
            _log.exception("%s gets a plain card. Mend its picture_card.py, and restart.", game.id)
        else:
            return card
    return PictureCard()


def _drawings(game: AnyGame, card: PictureCard) -> Markup:
    """They go into the page itself, since a symbol may use those of another file."""
    files = [_ART / "pieces.svg", _ART / "card.svg"]
    if card.steps or card.cues:
        files += filter(None, (GAMES.file(game.id, f"static/{it}.svg") for it in ("art", "card")))
    return Markup("".join(file.read_text("utf-8-sig") for file in files))
