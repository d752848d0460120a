"""What the voice teaches in a table's first Treasure Hunt, each time that a step is new."""

from treasureboard.board.squares import squares
from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import Situation
from treasureboard_games.treasure_hunt import rules
from treasureboard_games.treasure_hunt.at_table.gesture import Gesture, uses_bank
from treasureboard_games.treasure_hunt.state import Hunt, Phase

tr = translator(__name__)

_GOAL = tr("Dig up the coins, and carry them to your home, one at a time.")
_BANK = tr("Keep a heap of coins beside the board. That is the bank.")


def for_the_step(gesture: Gesture, situation: Situation[Hunt]) -> str:
    hunt = situation.state
    if situation.players[hunt.seat].bot:
        return tr("A bot has no hands, so help it.") if hunt.digging else ""
    if hunt.digging:
        return _of_the_find(hunt)
    if hunt.phase is Phase.ROLL and not gesture.errands:
        return sentences(_GOAL, _BANK if uses_bank(situation) else None)
    return _of_the_move(situation) if hunt.phase is Phase.MOVE else ""


def _of_the_move(situation: Situation[Hunt]) -> str:
    hunt = situation.state
    if rules.squares_to_rob(hunt):
        return tr("You may rob a home whose owner is out. To rob a pawn, you must roll a 1.")
    if hunt.carrying[hunt.seat] and not rules.idleness(hunt):
        if situation.readings.board.senses_pawns:
            return tr("A coin counts only when you bring it home.")
        return tr(
            "A coin counts only when you bring it home. "
            "To move without digging, press Next until you hear your square."
        )
    if not rules.worth_digging(hunt, squares(hunt.side)):
        return tr("There is nothing left to dig up. Go and rob the other homes!")
    if not rules.idleness(hunt):
        return tr("To dig, move your pawn to a square that I name, and lift its lid.")
    return ""


def _of_the_find(hunt: Hunt) -> str:
    if hunt.phase is Phase.TAKE:
        return tr("Keep the coin with your pawn, and watch out for thieves.")
    if rules.hints(hunt).get(hunt.here):
        return tr("Warm or hot means that a coin is buried next to this square.")
    return ""
