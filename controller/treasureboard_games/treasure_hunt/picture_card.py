"""Treasure Hunt in pictures. The drawings are in static/card.svg."""

from treasureboard.board.cues import Light, Pattern
from treasureboard.board.description import BoardDescription
from treasureboard.board.prompts import GOLD, WHITE
from treasureboard.board.seats import colour_of
from treasureboard.board.text import translator
from treasureboard.games.picture_card import Cue, PictureCard, Step
from treasureboard_games.treasure_hunt.at_table.cues import BANKED, COIN_FOUND, ONLY_SAND

tr = translator(__name__)


def card(board: BoardDescription) -> PictureCard:
    shake = (Step("shake", tr("Shake the coins in.")),) if board.senses_coins else ()
    take = tr("A coin? Take it.") if board.senses_coins else tr("Found one? Take it from the bank.")
    return PictureCard(
        steps=(
            *shake,
            Step("roll", tr("Press Roll.")),
            Step("dig", tr("Lift a glowing lid.") if board.lights else tr("Lift a lid in reach.")),
            Step("take", take),
            Step("shut", tr("Lid back. Pawn on top.")),
            Step("home", tr("Carry your coins home.")),
        ),
        cues=(
            Cue(tr("You may dig here"), Light(colour_of(0), Pattern.GLOW), by_seat=True),
            Cue(tr("OK moves you here"), Light(colour_of(0), Pattern.FLASH), by_seat=True),
            Cue(tr("A coin!"), Light(GOLD), COIN_FOUND),
            Cue(tr("Only sand"), Light(WHITE, Pattern.DIM), ONLY_SAND),
            Cue(tr("A coin was left here"), Light(GOLD, Pattern.BLINK)),
            Cue(tr("A coin is home"), tune=BANKED, picture="art-chest"),
        ),
        hints=("cold", "warm", "hot"),
        roll=tr("Roll the die"),
    )
