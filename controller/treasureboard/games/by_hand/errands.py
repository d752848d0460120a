"""Pawns that a person must move for a bot, after a move on a screen, or after an undo."""

from collections.abc import Sequence

from msgspec import Struct

from treasureboard.board.prompts import MOVE_PAWN, Prompt
from treasureboard.board.readings import PawnStep, Readings
from treasureboard.board.samples import Button
from treasureboard.board.seats import Player
from treasureboard.board.squares import Square
from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import Hand
from treasureboard.games.by_hand.buttons import pressed
from treasureboard.games.rules import Seat

tr = translator(__name__)


class Errand(Struct, frozen=True):
    """A pawn that a person has yet to move to where the referee has it."""

    seat: Seat
    stands_on: Square | None
    """None while it is off the board."""
    belongs_on: Square


Errands = tuple[Errand, ...]
Pawns = Sequence[Square | None]


def after_change(errands: Errands, before: Pawns, after: Pawns) -> Errands:
    standing = dict(enumerate(before)) | {errand.seat: errand.stands_on for errand in errands}
    return tuple(
        Errand(seat, standing[seat], square)
        for seat, square in enumerate(after)
        if square and standing[seat] != square
    )


def follow(errands: Errands, hand: Hand | None, readings: Readings) -> tuple[Errands, Hand | None]:
    """Tick off errands. A press or a step that this uses up is given back as None.

    A pawn is not always sensed, so OK vouches for one, and playing on vouches for them all.
    Where none is ever sensed, whoever lifts the lid that a pawn belongs on has seen to that pawn.
    """
    if not readings.board.senses_pawns:
        errands = tuple(each for each in errands if each.belongs_on not in readings.open_lids)
    if not errands or hand is None:
        return errands, hand
    if isinstance(hand, PawnStep):
        return tuple(e for e in errands if not (hand.down and hand.square == e.belongs_on)), None
    if pressed(hand) is Button.OK:
        return errands[1:], None
    return (), hand


def prompt(errands: Errands, players: Sequence[Player], readings: Readings) -> Prompt | None:
    if not errands:
        return None
    seat, start, end = errands[0].seat, errands[0].stands_on, errands[0].belongs_on
    values = {"name": players[seat].name, "start": start, "end": end}
    if readings.board.senses_pawns:
        move = (
            tr("Move {name}'s pawn from {start} to {end}.", **values)
            if start
            else tr("Move {name}'s pawn onto {end}.", **values)
        )
        text = sentences(move, tr("Press OK if it is already there."))
    elif start:
        text = tr("Move {name}'s pawn from {start} to {end}, and press OK.", **values)
    else:
        text = tr("Move {name}'s pawn onto {end}, and press OK.", **values)
    return MOVE_PAWN(
        text.aloud(tr("Move {name}'s pawn to {end}, and press OK.", **values)),
        *filter(None, (start, end)),
        seat=seat,
    )
