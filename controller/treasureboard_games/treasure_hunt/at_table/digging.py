"""A turn from the dig on: the lid comes off, a coin may be taken, and the lid goes back."""

from msgspec.structs import replace

from treasureboard.board import prompts
from treasureboard.board.prompts import Prompt
from treasureboard.board.readings import Well
from treasureboard.board.samples import Button
from treasureboard.board.squares import Square
from treasureboard.board.text import Text, sentences, translator
from treasureboard.games.at_table import Followed, Hand, Situation
from treasureboard.games.by_hand.buttons import pressed
from treasureboard.games.by_hand.lid import MoveLid
from treasureboard.games.moves import Act, Correction, Move
from treasureboard_games.treasure_hunt import rules
from treasureboard_games.treasure_hunt.at_table import aloud, cues
from treasureboard_games.treasure_hunt.at_table.gesture import Gesture, acts, uses_bank
from treasureboard_games.treasure_hunt.state import (
    Dig,
    EndTurn,
    Hunt,
    MoveTo,
    Phase,
    Roll,
    Seen,
    Take,
)

tr = translator(__name__)

# Three scans take 150 ms. If they have not come by now, the players are asked instead.
_WAIT_FOR_SCANS = 1.0
# With no scans to wait for, a lid that rocks or a reed that flickers must not end the turn.
_LID_SETTLES = 0.25


def start(situation: Situation[Hunt], square: Square) -> Followed[Gesture]:
    """Dig at a square, moving there first if need be."""
    if square in situation.readings.halls_aside and not uses_bank(situation):
        return Gesture(looking=square), ()
    return Gesture(lid=MoveLid("open")), _dig(situation.state, square)


def ajar(gesture: Gesture, situation: Situation[Hunt]) -> frozenset[Square]:
    hunt = situation.state
    if square := hunt.digging or gesture.looking:
        return frozenset({square})
    # A lid that cannot be sensed may be lifted before the referee has been told of the dig.
    about_to_dig = hunt.here if hunt.phase in (Phase.STEAL, Phase.DIG) else gesture.proposed
    return situation.readings.bad_reeds & {about_to_dig}


def end_turn(
    situation: Situation[Hunt], *, then_roll: bool, take: bool = False
) -> tuple[Move, ...]:
    hunt = situation.state
    moves = acts(hunt, Take(), EndTurn()) if take else acts(hunt, EndTurn())
    following = rules.end_turn(rules.take(hunt) if take else hunt)
    if then_roll and following.phase is Phase.ROLL and not situation.players[following.seat].bot:
        return (*moves, Act(following.seat, Roll()))
    return moves


def follow(gesture: Gesture, situation: Situation[Hunt], hand: Hand | None) -> Followed[Gesture]:
    hunt, button = situation.state, pressed(hand)
    if gesture.looking:
        if button not in (Button.OK, Button.BACK):
            return gesture, ()
        seen = Correction(Seen(gesture.looking, coin=button is Button.OK))
        return Gesture(lid=MoveLid("open")), (seen, *_dig(hunt, gesture.looking))

    if button is Button.BACK and gesture.lid.state == "open" and uses_bank(situation):
        return replace(gesture, leaves_coin=hunt.phase is Phase.TAKE), ()
    if (lid := gesture.lid.followed(hunt.here, situation.readings, button)) != gesture.lid:
        return follow(Gesture(lid=lid, leaves_coin=gesture.leaves_coin), situation, None)
    if gesture.lid.state in ("open", "to_lift"):
        if button is Button.OK:
            gesture = replace(gesture, leaves_coin=False)
        if button is Button.ROLL:
            gesture = replace(gesture, remind_at=situation.readings.now)
        return gesture, ()

    well = _well(gesture, situation)
    rolls = gesture.early_roll or button is Button.ROLL
    if well is None:
        return replace(gesture, early_roll=rolls), ()
    taken = _was_taken(gesture, situation, well, button)
    if taken is None:
        return replace(gesture, early_roll=False), ()
    # The digger's pawn stands aside while the lid is off, and is about to be put back.
    return Gesture(awaited=frozenset({hunt.here})), end_turn(situation, then_roll=rolls, take=taken)


def guide(gesture: Gesture, situation: Situation[Hunt]) -> tuple[Prompt | None, str]:
    hunt = situation.state
    seat, square, name = hunt.seat, hunt.here, situation.players[hunt.seat].name
    if gesture.looking:
        text = tr(
            "Is there a coin in {square}? Press OK for yes, or Back for no.", square=gesture.looking
        )
        return cues.QUESTION(text, gesture.looking, seat=seat), ""
    if gesture.lid.state == "to_lift":
        return prompts.LIFT_LID(_to_lift(gesture, name, square), square, seat=seat), ""

    well = _well(gesture, situation)
    if mend := _mend(situation, well):
        return mend, ""
    if gesture.lid.state == "open":
        return _while_open(gesture, situation)
    if well is None:
        return None, ""
    if hunt.phase is not Phase.TAKE:
        text = tr("Press OK to end {name}'s turn.", name=name)
        return prompts.FINISH_TURN(text, square, seat=seat), text
    if well == "coin":
        text = tr(
            "The coin is still in {square}. Lift the lid to take it, or press OK to leave it.",
            square=square,
        )
        return cues.COIN_LEFT(text, square, seat=seat), ""
    text = tr(
        "Did {name} take the coin from {square}? Press OK for yes, or Back for no.",
        name=name,
        square=square,
    )
    return cues.QUESTION(text, square, seat=seat), ""


def _to_lift(gesture: Gesture, name: str, square: Square) -> Text:
    dig = {"name": name, "square": square}
    if gesture.errands:
        text = tr("{name} digs at {square}. Move the pawn there and lift the lid.", **dig)
        return text.aloud(tr("Move {name}'s pawn to {square}, and lift that lid.", **dig))
    text = tr("{name} digs at {square}. Lift the lid.", **dig)
    return text.aloud(tr("Lift the lid on {square}.", square=square))


def _dig(hunt: Hunt, square: Square) -> tuple[Act, ...]:
    return acts(hunt, MoveTo(square), Dig()) if hunt.phase is Phase.MOVE else acts(hunt, Dig())


def _well(gesture: Gesture, situation: Situation[Hunt]) -> Well | None:
    readings = situation.readings
    if uses_bank(situation):
        # No sensor has a say, so the well is never found to be wrong.
        is_settling = gesture.lid.state == "shut" and not gesture.lid.has_lasted(
            _LID_SETTLES, readings
        )
        return None if is_settling else "unclear"
    well = readings.well(situation.state.here)
    waited = gesture.lid.state != "open" and gesture.lid.has_lasted(_WAIT_FOR_SCANS, readings)
    return "unclear" if readings.coins is None and waited else well


def _was_taken(
    gesture: Gesture, situation: Situation[Hunt], well: Well, button: Button | None
) -> bool | None:
    """With the lid shut, say whether the turn ends with a take. None: it does not end yet."""
    watched = gesture.lid.state == "shut"
    if situation.state.phase is not Phase.TAKE:
        is_right = _mend(situation, well) is None
        goes_on = button is Button.OK or (is_right and (watched or button is Button.ROLL))
        return False if goes_on else None
    if watched and uses_bank(situation):
        return not gesture.leaves_coin
    if well == "coin":
        return False if button in (Button.OK, Button.ROLL) else None
    if well == "empty" and watched:
        return True
    return button is Button.OK if button in (Button.OK, Button.BACK) else None


def _mend(situation: Situation[Hunt], well: Well | None) -> Prompt | None:
    """Ask for the well to be put right, where no legal action explains what it holds."""
    hunt = situation.state
    seat, square, name = hunt.seat, hunt.here, situation.players[hunt.seat].name
    should_hold = square in hunt.coins
    is_open = square in situation.readings.open_lids
    if well == "loose" and should_hold and (is_open or hunt.phase is not Phase.TAKE):
        return prompts.SEAT_COIN(
            tr("Seat the coin flat in {square}.", square=square), square, seat=seat
        )
    if well == "empty" and should_hold and hunt.phase is not Phase.TAKE:
        text = tr(
            "{name} can carry only one coin. Put this one back in {square}.",
            name=name,
            square=square,
        )
        return prompts.PUT_COIN(text, square, seat=seat)
    if well in ("coin", "loose") and not should_hold:
        return prompts.TAKE_COIN(
            tr("Take the coin out of {square}.", square=square), square, seat=seat
        )
    return None


def _while_open(gesture: Gesture, situation: Situation[Hunt]) -> tuple[Prompt | None, str]:
    hunt, readings = situation.state, situation.readings
    player, square = situation.players[hunt.seat], hunt.here
    if square in readings.bad_reeds:
        text = tr("Press OK once the lid is back on {square}.", square=square)
        if find := _find_from_the_bank(gesture, situation):
            text = sentences(find, text)
        elif player.bot and hunt.has_taken:
            text = sentences(tr("Take the coin out."), text)
        return prompts.FINISH_TURN(text, square, seat=hunt.seat), text
    said = aloud.what_to_do_with_the_find(gesture, situation)
    hint = text = tr("Put the lid back on {square}.", square=square).aloud(said)
    if find := _find_from_the_bank(gesture, situation):
        hint = sentences(find, text).aloud(said)
    elif hunt.phase is Phase.TAKE and square in (readings.coins or ()):
        hint = tr(
            "{name}: take the coin, then put the lid back on {square}.",
            name=player.name,
            square=square,
        ).aloud(said)
    is_unread = readings.coins is None and gesture.lid.has_lasted(_WAIT_FOR_SCANS, readings)
    well = "unclear" if is_unread else _well(gesture, situation)
    is_bots_to_shut = player.bot and hunt.phase is Phase.END and well
    if is_bots_to_shut and hunt.has_taken and well == "unclear" and not uses_bank(situation):
        text = tr("Take the coin out of {square}, and put the lid back.", square=square)
        return prompts.TAKE_COIN(text, square, seat=hunt.seat), text
    if gesture.remind_at is not None or is_bots_to_shut:
        return prompts.FINISH_TURN(text, square, seat=hunt.seat), hint
    return None, hint


def _find_from_the_bank(gesture: Gesture, situation: Situation[Hunt]) -> str:
    hunt = situation.state
    if not uses_bank(situation):
        return ""
    player = situation.players[hunt.seat]
    if hunt.phase is not Phase.TAKE:
        if hunt.here in hunt.coins:
            return tr("{name} can carry only one coin, so this one stays.", name=player.name)
        return tr("Give {name} a coin from the bank.", name=player.name) if hunt.has_taken else ""
    if player.bot:
        return ""
    if gesture.leaves_coin:
        return tr("{name} leaves the coin.", name=player.name)
    return tr("{name}: take a coin from the bank, or press Back to leave it.", name=player.name)
