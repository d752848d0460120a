"""Treasure Hunt's prompts, sounds and lights. They show only what TH-19 makes public."""

from collections.abc import Sequence

from treasureboard.board import signals
from treasureboard.board.cues import Light, Pattern
from treasureboard.board.prompts import GOLD, WHITE, signalled
from treasureboard.board.seats import colour_of
from treasureboard.board.squares import Square
from treasureboard.board.tunes import tune
from treasureboard.games.at_table import Situation
from treasureboard.games.hints import HEAT_LIGHTS
from treasureboard_games.treasure_hunt import rules
from treasureboard_games.treasure_hunt.at_table.gesture import Gesture, uses_bank
from treasureboard_games.treasure_hunt.rules import marked
from treasureboard_games.treasure_hunt.state import Hunt, Phase

STEAL = signalled("steal", signals.YES_OR_NO)
COIN_LEFT = signalled("coin_left", signals.LIFT)
QUESTION = signalled("question", signals.YES_OR_NO)
KINDS = (STEAL, COIN_LEFT, QUESTION)

COIN_FOUND = tune("C6 E6 G6 C7*3", 70)
ONLY_SAND = tune("E4 C4*2")
COIN_IN_HAND = tune("D6 A6*3", 70)
BANKED = tune("G5 B5 D6 G6*2 D6 G6*3", 80)
STEAL_FAILED = tune("F4 E4 D#4*3")
STAYED = tune("A4 - A4 E5*2", 70)


_COIN = Light(GOLD, Pattern.BLINK)
_SAND = Light(WHITE, Pattern.DIM)


def homes(squares: Sequence[Square], pattern: Pattern = Pattern.STEADY) -> dict[Square, Light]:
    return {home: Light(colour_of(seat), pattern) for seat, home in enumerate(squares)}


def in_play(gesture: Gesture, situation: Situation[Hunt]) -> dict[Square, Light]:
    hunt = situation.state
    colour = colour_of(hunt.seat)
    lights = {square: _COIN if square in hunt.coins else _SAND for square in marked(hunt)}
    hints = {at: HEAT_LIGHTS[it] for at, it in rules.hints(hunt).items() if at not in hunt.coins}
    lights |= hints | homes(hunt.homes, Pattern.DIM)
    lights[hunt.homes[hunt.seat]] = Light(colour)

    if hunt.phase is Phase.MOVE:
        # Only a lid that may be lifted glows, and nobody digs on a home.
        for square in rules.destinations(hunt):
            pattern = Pattern.BLINK if square in hunt.homes else Pattern.GLOW
            lights[square] = Light(hints[square].colour if square in hints else colour, pattern)
        if gesture.proposed:
            lights[gesture.proposed] = Light(colour, Pattern.FLASH)
    elif hunt.digging in hunt.coins and _coin_is_in_sight(gesture, situation):
        lights[hunt.here] = Light(GOLD)
    elif hunt.digging not in hints:
        lights[hunt.here] = Light(colour, Pattern.BLINK)
    return lights


def ending(hunt: Hunt) -> dict[Square, Light]:
    lights = dict.fromkeys(hunt.coins, Light(GOLD, Pattern.GLOW))
    return lights | {
        hunt.homes[seat]: Light(colour_of(seat), Pattern.FLASH) for seat in hunt.winners
    }


def _coin_is_in_sight(gesture: Gesture, situation: Situation[Hunt]) -> bool:
    """The dug square's gold light goes out as the coin leaves, before the take is recorded."""
    if uses_bank(situation):
        return not gesture.leaves_coin
    readings, square = situation.readings, situation.state.here
    return readings.coins is None or square in readings.coins or square in readings.bad_halls
