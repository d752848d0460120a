"""Common steps in setting the board out again, for a match that was put aside."""

from collections.abc import Sequence

from treasureboard.board.cues import Light, Pattern
from treasureboard.board.prompts import CANNOT_RESTORE, RESTORE
from treasureboard.board.seats import Player, colour_of
from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import Chore
from treasureboard.games.by_hand.errands import Pawns
from treasureboard.games.words import listed

tr = translator(__name__)

KEEP_STILL = Chore(RESTORE(tr("Keep the board still while it is checked.")))


def stand_the_pawns(pawns: Pawns, players: Sequence[Player], more: str = "") -> Chore:
    """Name and light every pawn's square, since no sensor can tell one pawn from another."""
    standing = {seat: square for seat, square in enumerate(pawns) if square}
    places = listed(
        tr("{name}'s pawn on {square}", name=players[seat].name, square=at)
        for seat, at in standing.items()
    )
    todo = (
        tr("Stand {places}, and nothing else.", places=places)
        if standing
        else tr("Leave nothing standing on the lids.")
    )
    lights = {at: Light(colour_of(seat), Pattern.BLINK) for seat, at in standing.items()}
    text = sentences(todo, more, tr("Then press OK to play on."))
    return Chore(RESTORE(text), lights, then="play")


def dead_end(why: str) -> Chore:
    """Say why the board cannot be set out, and offer the screens."""
    text = sentences(
        why, tr("If that cannot be put right, press OK to go on with the match on screens.")
    )
    return Chore(CANNOT_RESTORE(text), then="screens")
