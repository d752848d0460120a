"""The Gold Bug in pictures. The drawings are in static/card.svg."""

from treasureboard.board.cues import Light, Pattern
from treasureboard.board.description import BoardDescription
from treasureboard.board.prompts import GOLD, WHITE
from treasureboard.board.seats import colour_of
from treasureboard.board.text import translator
from treasureboard.games.picture_card import Cue, PictureCard, Step
from treasureboard_games.gold_bug.at_table.cues import CHIRP, SPENDING, SUMMONING, TAKING

tr = translator(__name__)


def card(_board: BoardDescription) -> PictureCard:
    return PictureCard(
        steps=(
            Step("build", tr("Build the town.")),
            Step("move", tr("Go next door, and press OK.")),
            Step("search", tr("Or lift your building.")),
            Step("swap", tr("Swap one tile. Put the building back.")),
            Step("token", tr("Or press Next for a token.")),
            Step("win", tr("Five alike? Find their red ID.")),
        ),
        cues=(
            Cue(tr("You may search here"), Light(colour_of(0), Pattern.GLOW), by_seat=True),
            Cue(tr("OK moves you here"), Light(colour_of(0), Pattern.FLASH), by_seat=True),
            Cue(tr("Another Hunter"), Light(colour_of(1)), by_seat=True),
            Cue(tr.within("card", "Locked"), Light(WHITE, Pattern.DIM)),
            Cue(tr("OK takes this token"), Light(GOLD, Pattern.FLASH), TAKING),
            Cue(tr("OK spends this token"), Light(GOLD, Pattern.BLINK), SPENDING),
            Cue(
                tr("OK summons this Hunter"),
                Light(colour_of(1), Pattern.FLASH),
                SUMMONING,
                by_seat=True,
            ),
            Cue(tr("The reader has your tile"), tune=CHIRP, picture="art-town-bug"),
        ),
        roll=tr("Drop the choice"),
    )
