"""Busted in pictures. The drawings are in static/card.svg."""

from treasureboard.board.cues import Light, Pattern
from treasureboard.board.description import BoardDescription
from treasureboard.board.seats import colour_of
from treasureboard.board.text import translator
from treasureboard.games.picture_card import Cue, PictureCard, Step
from treasureboard_games.busted.at_table import BUSTED, GOLD_MOVE, INNOCENT

tr = translator(__name__)


def card(_board: BoardDescription) -> PictureCard:
    return PictureCard(
        steps=(
            Step("hand", tr("Your cards are on your phone.")),
            Step("discard", tr("Discard up to three.")),
            Step("collect", tr("Or collect one.")),
            Step("accuse", tr("Or say who has the bust.")),
            Step("set", tr("A whole set wins!")),
        ),
        cues=(
            Cue(tr("Your colour: your turn"), Light(colour_of(0), Pattern.GLOW)),
            Cue(tr("The bust is caught"), tune=BUSTED, picture="art-museum-bust"),
            Cue(tr("A wrong guess"), tune=INNOCENT, picture="art-museum-back"),
            Cue(tr.within("card", "The Gold move"), tune=GOLD_MOVE, picture="art-crown"),
        ),
        roll="",
    )
