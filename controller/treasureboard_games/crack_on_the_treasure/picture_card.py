"""Crack on the Treasure in pictures. The drawings are in static/card.svg."""

from treasureboard.board.cues import Light, Pattern
from treasureboard.board.description import BoardDescription
from treasureboard.board.seats import colour_of
from treasureboard.board.text import translator
from treasureboard.games.picture_card import Cue, PictureCard, Step
from treasureboard_games.crack_on_the_treasure import at_table

tr = translator(__name__)


def card(_board: BoardDescription) -> PictureCard:
    return PictureCard(
        steps=(
            Step("lay", tr("Fill the sea with dangers.")),
            Step("sail", tr("Tap where to sail.")),
            Step("toss", tr("Press Roll. Heads is good!")),
            Step("search", tr("Search the island.")),
            Step("escape", tr("Get the treasure out. Mind the wave!")),
        ),
        cues=(
            Cue(tr("Your colour: your turn"), Light(colour_of(0), Pattern.GLOW)),
            Cue(tr.within("card", "Heads"), tune=at_table.HEADS, picture="art-heads"),
            Cue(tr.within("card", "Tails"), tune=at_table.TAILS, picture="art-tails"),
            Cue(tr("A fight!"), tune=at_table.TO_ARMS, picture="art-sea-swords"),
            Cue(tr("The treasure!"), tune=at_table.TREASURE, picture="art-sea-treasure"),
            Cue(tr("A ship sinks"), tune=at_table.SHIPWRECK, picture="art-sea-timber"),
            Cue(tr("The wave comes"), tune=at_table.WAVE, picture="art-sea-wave"),
        ),
        roll=tr("Toss the coin"),
    )
