"""Gem Hunter in pictures. The drawings are in static/card.svg."""

from treasureboard.board.cues import Light, Pattern
from treasureboard.board.description import BoardDescription
from treasureboard.board.seats import colour_of
from treasureboard.board.text import translator
from treasureboard.games.picture_card import Cue, PictureCard, Step
from treasureboard_games.gem_hunter.at_table import LOOKS, SOUNDS
from treasureboard_games.gem_hunter.state import Tile

tr = translator(__name__)


def card(board: BoardDescription) -> PictureCard:
    tiles: dict[Tile, str] = {
        "gem": tr.within("card", "Gem"),
        "empty": tr.within("card", "Empty"),
        "pit": tr.within("card", "Pit"),
        "web": tr.within("card", "Web"),
        "quicksand": tr.within("card", "Quicksand"),
        "scarab": tr.within("card", "Beetle"),
        "mummy": tr.within("card", "Mummy"),
    }
    return PictureCard(
        steps=(
            Step("enter", tr("To go in, lift any lid.")),
            Step("roll", tr("After that, press Roll.")),
            Step("go", tr("Lift a glowing lid.") if board.lights else tr("Lift a lid that far.")),
            Step("gem", tr("A gem is yours!")),
            Step("trap", tr("A trap? Lose a gem and a turn.")),
            Step("shut", tr("Lid back. Pawn on top.")),
        ),
        cues=(
            Cue(tr("You may go here"), Light(colour_of(0), Pattern.GLOW), by_seat=True),
            *(Cue(name, LOOKS[it], SOUNDS[it], f"art-tomb-{it}") for it, name in tiles.items()),
        ),
        hints=("cold", "warm", "hot"),
        roll=tr("Roll the die"),
    )
