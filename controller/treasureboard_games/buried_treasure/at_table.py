"""Buried Treasure on the board: tokens are lights, and a lifted lid is a dig."""

from collections.abc import Sequence

from treasureboard.board import signals
from treasureboard.board.cues import Light, Lights, Pattern, Tune
from treasureboard.board.prompts import GOLD, WHITE, Prompt, signalled
from treasureboard.board.samples import Button
from treasureboard.board.seats import colour_of
from treasureboard.board.squares import Square
from treasureboard.board.text import sentences, translator
from treasureboard.board.tunes import tune
from treasureboard.games.at_table import Score, Situation
from treasureboard.games.by_hand.lid_game import LidGame, Opening
from treasureboard.games.hints import HEAT_LIGHTS, HEAT_TUNES, beside
from treasureboard.games.moves import Act, Moment, Move
from treasureboard.games.words import either
from treasureboard_games.buried_treasure import rules
from treasureboard_games.buried_treasure.narration import standing
from treasureboard_games.buried_treasure.state import (
    MAP,
    SIDE,
    Dig,
    Dug,
    EndTurn,
    Island,
    Phase,
    PickUp,
)

tr = translator(__name__)

CLAIM = signalled("claim", signals.YOUR_TURN)

MAYBE = tune("E5 G#5*2 -*3")
NO = tune("D4*5")
WRONG_CLAIM = tune("G5*2 F#5*2 F5*2 E5*6")

_GOAL = tr(
    "Look at your cards on your phone. Nobody has the treasure's letter, or its number. "
    "Dig on any square up to {corner} that has no token.",
    corner=MAP[-1],
)
_TO_CLAIM = tr("When you know the square, claim it on your phone.")
_TO_DIG_IT_UP = tr("Whoever digs on the treasure wins.")
_ANSWERS = tr("No means that they have this square's letter or its number. Maybe means neither.")
_WARM = tr("Warm means that the treasure is here, or one step away.")


class IslandAtTable(LidGame[Island]):
    prompt_kinds = (CLAIM,)

    def least_tray(self, state: Island) -> int:
        return SIDE

    def choices(self, state: Island) -> Sequence[Square]:
        return rules.diggable(state)

    def lift(self, state: Island, square: Square) -> tuple[Move, ...]:
        """With all eight tokens down, the oldest moves, unless another was picked up by phone."""
        seat = state.seat
        oldest = state.tokens[seat][:1] if rules.must_pick_up(state) else ()
        return (*(Act(seat, PickUp(token)) for token in oldest), Act(seat, Dig(square)))

    def press(self, state: Island, button: Button) -> tuple[Move, ...]:
        ends = state.phase is Phase.FOLLOW_UP and button is Button.OK
        return (Act(state.seat, EndTurn()),) if ends else ()

    def latest_opening(self, state: Island) -> Opening | None:
        digs = state.digs
        return Opening(digs[-1].seat, digs[-1].square, len(digs)) if digs else None

    def lights(self, state: Island, uncovered: Square | None) -> Lights:
        if state.winner is not None and state.treasure:
            lines = _row_and_column(state.treasure, Light(colour_of(state.winner), Pattern.GLOW))
            return lines | {state.treasure: Light(GOLD, Pattern.FLASH)}
        dug = state.digs[-1] if state.digs else None
        lights: dict[Square, Light] = {}
        choices = [] if uncovered else rules.diggable(state)
        if dug and dug.square == uncovered:
            lights = _row_and_column(dug.square, Light(_answer(dug, state).colour, Pattern.DIM))
            if dug.hint == "warm":
                lights = {at: HEAT_LIGHTS["warm"] for at in beside(dug.square) if at in MAP}
        elif not (uncovered or choices):
            # With no dig to choose, the whole map shows whose turn it is.
            lights = dict.fromkeys(MAP, Light(colour_of(state.seat), Pattern.DIM))
        for seat, tokens in enumerate(state.tokens):
            lights |= {token: Light(colour_of(seat)) for token in tokens}
        if dug and dug.square in state.tokens[dug.seat]:
            lights[dug.square] = _answer(dug, state)
        return lights | dict.fromkeys(choices, Light(colour_of(state.seat), Pattern.GLOW))

    def ask(self, state: Island, name: str) -> Prompt | str:
        if state.phase is Phase.FOLLOW_UP:
            text = tr(
                "Nobody says No. {name}: claim on your phone, or press OK to end your turn.",
                name=name,
            )
            return CLAIM(text, state.digs[-1].square, seat=state.seat)
        if rules.must_claim(state):
            text = tr("{name} may dig no more, and must claim by phone.", name=name)
            return CLAIM(text, seat=state.seat)
        if rules.must_pick_up(state):
            text = tr(
                "{name}: lift a glowing lid to move your token from {square}, or use your phone.",
                name=name,
                square=state.tokens[state.seat][0],
            )
        elif rules.may_claim(state):
            text = tr("{name}: lift a glowing lid to dig there, or claim on your phone.", name=name)
        else:
            text = tr("{name}: lift a glowing lid to dig there.", name=name)
        if state.options.single_token and state.tokens[state.seat]:
            squares = either(rules.diggable(state))
            return text.aloud(tr("{name}, dig at {squares}.", name=name, squares=squares))
        return text.aloud(tr("{name}, lift a lid to dig.", name=name))

    def lesson(self, state: Island, uncovered: Square | None) -> str:
        if uncovered:
            return sentences(_ANSWERS, _WARM if state.options.hints else None)
        if rules.must_pick_up(state):
            return tr("All your tokens are down, so your oldest moves to where you dig.")
        if state.phase is Phase.FOLLOW_UP:
            return tr("Claim only when you are sure. If you are wrong, you are out.")
        return sentences(_GOAL, _TO_DIG_IT_UP if state.options.finders_keepers else _TO_CLAIM)

    def score(self, situation: Situation[Island]) -> Score:
        return Score(standing(situation.state, [player.name for player in situation.players]))

    def tune(self, moment: Moment[Island]) -> Tune:
        before, after = moment.before, moment.after
        if len(after.digs) > len(before.digs):
            dug = after.digs[-1]
            replies = MAYBE * len(dug.maybe) + (() if dug.no is None else NO)
            return replies + (HEAT_TUNES[dug.hint] if dug.hint else ())
        return WRONG_CLAIM if after.wrong_claims != before.wrong_claims else ()


def _answer(dug: Dug, island: Island) -> Light:
    if dug.no is None:
        # Gold invites a claim.
        return (
            Light(WHITE, Pattern.BLINK)
            if island.options.finders_keepers
            else Light(GOLD, Pattern.FLASH)
        )
    return Light(colour_of(dug.no), Pattern.BLINK)


def _row_and_column(square: Square, light: Light) -> dict[Square, Light]:
    return {at: light for at in MAP if at[0] == square[0] or at[1] == square[1]}
