"""Gem Hunter on the board: press Roll, lift a glowing lid, and its light and sound are the tile."""

from collections.abc import Sequence
from typing import Any

from treasureboard.board.cues import Light, Lights, Pattern, Tune
from treasureboard.board.prompts import GOLD, GREEN, RED, VIOLET, WHITE
from treasureboard.board.samples import Button
from treasureboard.board.seats import colour_of
from treasureboard.board.squares import SMALLEST_SIDE, Square, in_reading_order
from treasureboard.board.text import Text, translator
from treasureboard.board.tunes import tune
from treasureboard.games.at_table import Followed, Hand, Score, Situation
from treasureboard.games.by_hand.errands import Pawns
from treasureboard.games.by_hand.lid_game import Gesture, LidGame, Opening
from treasureboard.games.chance import Chance
from treasureboard.games.hints import HEAT_LIGHTS, HEAT_TUNES
from treasureboard.games.moves import Act, Correction, Moment, Move, Outcome
from treasureboard.games.words import either
from treasureboard_games.gem_hunter import floor, rules
from treasureboard_games.gem_hunter.narration import just_turned, standing
from treasureboard_games.gem_hunter.rules import NAMING_A_SQUARE, RULES, measured
from treasureboard_games.gem_hunter.state import (
    MoveTo,
    OtherTray,
    Phase,
    Roll,
    Sidestep,
    Tile,
    Tomb,
)

tr = translator(__name__)

_DUST = "#806040"
LOOKS: dict[Tile, Light] = {
    "gem": Light(WHITE),
    "empty": Light(_DUST, Pattern.DIM),
    "pit": Light(RED, Pattern.FLASH),
    "web": Light("#60a0ff", Pattern.FLASH),
    "quicksand": Light(GOLD, Pattern.FLASH),
    "scarab": Light(GREEN, Pattern.FLASH),
    "mummy": Light(VIOLET, Pattern.FLASH),
}
SOUNDS: dict[Tile, Tune] = {
    "gem": tune("E6 G#6 B6 E7*3", 60),
    "empty": tune("D4*2"),
    "pit": tune("C7 A6 F6 D6 A5 F5 D5 A4 - C4*4", 55),
    "web": tune("A5 A#5 A5 A#5 A5 A#5 A5 A#5 A5*3", 50),
    "quicksand": tune("G4 F#4 F4 E4 D#4 D4*2", 170),
    "scarab": tune("D7 - D7 - D7 - - D7 - D7 - D7", 35),
    "mummy": tune("D4*3 F4*2 G#4*3 F4*2 D4*4", 100),
}
GLINT_SOUND = tune("- - B6 - E7 - B6 - E7", 50)
_GLINT = Light(GOLD, Pattern.BLINK)
_CHALKED_TRAP = Light("#ff00ff", Pattern.BLINK)
_FEW_ENOUGH_TO_NAME = 3


class TombAtTable(LidGame[Tomb]):
    def least_tray(self, state: Tomb) -> int:
        least = state if state.landings else measured(state, SMALLEST_SIDE)
        return max(least.rows, least.columns)

    def decides(self, request: Chance[Any]) -> bool:
        return isinstance(request, floor.TraySide)

    def follow(
        self, gesture: Gesture, situation: Situation[Tomb], hand: Hand | None
    ) -> Followed[Gesture]:
        tomb, side = situation.state, situation.readings.tray
        if side and tomb.phase is Phase.MEASURE:
            return Gesture(), (Outcome(side),)
        if side and not tomb.landings:
            fitted = measured(tomb, side)
            if (fitted.rows, fitted.columns) != (tomb.rows, tomb.columns):
                return Gesture(), (Correction(OtherTray(side)),)
        return super().follow(gesture, situation, hand)

    def choices(self, state: Tomb) -> Sequence[Square]:
        return in_reading_order(_destinations(state))

    def lift(self, state: Tomb, square: Square) -> tuple[Move, ...]:
        if rival := _destinations(state)[square]:
            return Act(state.seat, MoveTo(rival)), Act(state.seat, Sidestep(square))
        return (Act(state.seat, NAMING_A_SQUARE[state.phase](square)),)

    def press(self, state: Tomb, button: Button) -> tuple[Move, ...]:
        return (Act(state.seat, Roll()),) if button is Button.ROLL else ()

    def latest_opening(self, state: Tomb) -> Opening | None:
        turned = state.turned
        return Opening(turned.seat, turned.square, state.landings) if turned else None

    def pawns(self, state: Tomb) -> Pawns:
        return state.pawns

    def lights(self, state: Tomb, uncovered: Square | None) -> Lights:
        if state.phase is Phase.OVER:
            return _ending(state)
        lights = dict.fromkeys(state.found, LOOKS["gem"]) | dict.fromkeys(state.glints, _GLINT)
        for square in state.chalked:
            lights[square] = _CHALKED_TRAP if state.tiles[square] in floor.TRAPS else LOOKS["empty"]
        hints = {square: HEAT_LIGHTS[hint] for square, hint in rules.hints(state).items()}
        lights |= hints
        for seat, pawn in enumerate(state.pawns):
            if pawn:
                pattern = Pattern.BLINK if seat == state.seat else Pattern.STEADY
                lights[pawn] = Light(colour_of(seat), Pattern.DIM if state.skips[seat] else pattern)
        if uncovered:
            # A move that is still waiting to be stored has turned no tile yet.
            if state.turned and state.turned.square == uncovered:
                lights[uncovered] = hints.get(uncovered, LOOKS[state.turned.tile])
            return lights
        for square in _destinations(state):
            # A mark keeps its colour, and one that blinks quickens instead of glowing.
            mark = lights.get(square, Light(colour_of(state.seat)))
            is_blinking = mark.pattern is Pattern.BLINK
            lights[square] = Light(mark.colour, Pattern.FLASH if is_blinking else Pattern.GLOW)
        return lights

    def ask(self, state: Tomb, name: str) -> str:
        if state.phase is Phase.ROLL:
            return tr("{name}: press Roll.", name=name).aloud(tr("{name}, press Roll.", name=name))
        if state.phase is Phase.ENTER:
            text = tr("{name}: lift any glowing lid to enter the tomb there.", name=name)
            return text.aloud(tr("{name}, lift any free lid to enter the tomb.", name=name))
        text = tr("{name}: lift a glowing lid. Put it back, and stand your pawn on it.", name=name)
        return text.aloud(_where_to_go(state))

    def lesson(self, state: Tomb, uncovered: Square | None) -> str:
        if uncovered:
            return _lesson_of_the_tile(state, uncovered)
        if state.phase is Phase.ENTER:
            return tr("Each lid hides a gem, a trap, or nothing. Whoever has the most gems wins.")
        if state.phase is not Phase.MOVE or len(_destinations(state)) <= _FEW_ENOUGH_TO_NAME:
            return ""
        return tr("Count from your pawn: up, down, sideways or slantwise.")

    def recap(self, state: Tomb, name: str) -> str:
        if state.phase not in (Phase.MOVE, Phase.SIDESTEP):
            return ""
        if state.roll is None:
            return tr("{name}, it is your turn.", name=name)
        return tr("{name}, you rolled {roll}.", name=name, roll=state.roll)

    def score(self, situation: Situation[Tomb]) -> Score:
        names = [player.name for player in situation.players]
        return Score(standing(situation.state, names), situation.state.gems)

    def tune(self, moment: Moment[Tomb]) -> Tune:
        if turned := just_turned(moment):
            if hint := rules.hints(moment.after).get(turned.square):
                return SOUNDS["empty"] + HEAT_TUNES[hint]
            is_picked_clean = turned.tile == "gem" and not turned.gems
            return SOUNDS["empty" if is_picked_clean else turned.tile]
        return GLINT_SOUND if moment.before.phase is Phase.GLINT else ()


def _destinations(tomb: Tomb) -> dict[Square, Square | None]:
    """Give each tile on which the turn can end, with the rival to sidestep on the way, if any."""
    choices = rules.choices(tomb)
    rivals = [square for square in choices if square in tomb.pawns]
    ways: dict[Square, Square | None] = {
        square: rival for rival in rivals for square in rules.beside(tomb, rival)
    }
    return ways | {square: None for square in choices if square not in rivals}


def _where_to_go(tomb: Tomb) -> Text:
    """Name the lids if they are few. Otherwise counting steps is quicker than listening."""
    ways = _destinations(tomb)
    sidesteps = [square for square, rival in ways.items() if rival]
    if len(ways) <= _FEW_ENOUGH_TO_NAME:
        return tr("Lift the lid on {squares}.", squares=either(in_reading_order(ways)))
    if tomb.roll is None or len(sidesteps) == len(ways):
        some = either(in_reading_order(ways)[:2])
        return tr("Lift the lid on {squares}, or press Next to hear more.", squares=some)
    if tomb.options.winding_paths:
        return tr.plural(
            "Lift any lid next to your pawn.", "Lift a lid up to {n} steps away.", tomb.roll
        )
    return tr.plural(
        "Lift a lid next to your pawn.", "Lift a lid {n} steps away, in a straight line.", tomb.roll
    )


def _lesson_of_the_tile(tomb: Tomb, square: Square) -> str:
    if tomb.turned and tomb.turned.square == square and tomb.turned.tile in floor.TRAPS:
        return tr("That trap stays where it is, so remember it.")
    if square in rules.hints(tomb):
        return tr("Warm or hot means that a gem is hidden next to this tile.")
    return ""


def _ending(tomb: Tomb) -> dict[Square, Light]:
    lights = {
        square: Light(LOOKS[tile].colour, Pattern.STEADY if tile == "gem" else Pattern.GLOW)
        for square, tile in tomb.tiles.items()
        if tile != "empty"
    }
    for seat in RULES.winners(tomb) or ():
        if pawn := tomb.pawns[seat]:
            lights[pawn] = Light(colour_of(seat), Pattern.FLASH)
    return lights
