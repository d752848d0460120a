"""Buried Treasure in pictures. The drawings are in static/card.svg."""

from treasureboard.board.cues import Light, Pattern
from treasureboard.board.description import BoardDescription
from treasureboard.board.seats import colour_of
from treasureboard.board.text import translator
from treasureboard.games.picture_card import Cue, PictureCard, Step
from treasureboard_games.buried_treasure.at_table import MAYBE, NO, WRONG_CLAIM

tr = translator(__name__)


def card(board: BoardDescription) -> PictureCard:
    return PictureCard(
        steps=(
            Step("cards", tr("The chest is not on your cards.")),
            Step("dig", tr("Lift a glowing lid.") if board.lights else tr("Lift a lid.")),
            Step("listen", tr("Listen: No, or Maybe?")),
            Step("shut", tr("Put the lid back.")),
            Step("claim", tr("Sure? Claim on your phone.")),
        ),
        cues=(
            Cue(tr("You may dig here"), Light(colour_of(0), Pattern.GLOW), by_seat=True),
            Cue(tr("Someone dug here"), Light(colour_of(0)), by_seat=True),
            Cue(
                tr("No: the chest is not here"),
                Light(colour_of(1), Pattern.BLINK),
                NO,
                by_seat=True,
            ),
            Cue(tr("Maybe it is here"), tune=MAYBE, picture="art-chart-cross"),
            Cue(tr("A wrong claim"), tune=WRONG_CLAIM, picture="art-chart-skull"),
        ),
        hints=("cold", "warm"),
        roll="",
    )
