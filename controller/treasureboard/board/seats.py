"""The people round the board, and the colour of each one's pawn and lights."""

from msgspec import Struct

from treasureboard.board.cues import Colour
from treasureboard.board.text import translator

tr = translator(__name__)

SEAT_COLOURS: dict[str, Colour] = {
    "Red": "#ff0000",
    "Blue": "#0050ff",
    "Green": "#00d020",
    "Yellow": "#ffe000",
    "Purple": "#9000ff",
    "Orange": "#ff6000",
    "Cyan": "#00e0e0",
    "Pink": "#ff50a0",
}
COLOUR_NAMES = tuple(SEAT_COLOURS)
USUAL_NAMES = {
    str(name): name
    for name in (
        *(tr("Red"), tr("Blue"), tr("Green"), tr("Yellow")),
        *(tr("Purple"), tr("Orange"), tr("Cyan"), tr("Pink")),
    )
}
"""A player who is called after a pawn is stored in English, and shown in any language."""


class Player(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    bot: bool = False


def colour_of(seat: int) -> Colour:
    return SEAT_COLOURS[COLOUR_NAMES[seat]]


def players_by_colour(count: int) -> tuple[Player, ...]:
    """Name people after their pawns."""
    return tuple(Player(name) for name in COLOUR_NAMES[:count])
