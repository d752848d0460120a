"""A turn in which the pawn stays put and digs nothing, which takes as few presses as is safe."""

from msgspec.structs import replace

from treasureboard.board.readings import PawnStep, Readings
from treasureboard.board.samples import Button
from treasureboard.board.squares import Square
from treasureboard.games.at_table import Followed, Hand, Situation
from treasureboard_games.treasure_hunt import rules
from treasureboard_games.treasure_hunt.at_table import digging
from treasureboard_games.treasure_hunt.at_table.gesture import Gesture, acts
from treasureboard_games.treasure_hunt.state import Hunt, MoveTo, Phase

# Seconds from a roll: for the die to land and be read, and then to see that it leads nowhere.
_ROLL_IS_READ = 1.5
_PASSES_AFTER = 2.5
# Someone who is used to confirming a stay presses OK up to twice, with less than this between.
_HABIT_LASTS = 1.5
_OKS_OF_HABIT = 2


def follow(
    gesture: Gesture, situation: Situation[Hunt], button: Button | None
) -> Followed[Gesture] | None:
    """End the turn where the pawn stands, or give None if this press, or none, does not."""
    hunt, now = situation.state, situation.readings.now
    if hunt.phase is not Phase.MOVE:
        return None
    waited = -1.0 if gesture.rolled_at is None else now - gesture.rolled_at
    if button is Button.OK:
        stays = ok_stays(gesture, situation)
    elif button is Button.ROLL:
        stays = waited >= _ROLL_IS_READ and next_roll_stays(gesture, situation)
    else:
        stays = button is None and waited >= _PASSES_AFTER and passes_by_itself(gesture, situation)
    if not stays:
        return None
    stayed = replace(situation, state=rules.move(hunt, hunt.here))
    ending = digging.end_turn(stayed, then_roll=button is Button.ROLL)
    spare = {Button.OK: _OKS_OF_HABIT - 1, None: _OKS_OF_HABIT}.get(button, 0)
    left = Gesture(awaited=gesture.awaited, spare_oks=spare, spare_until=now + _HABIT_LASTS)
    return left, (*acts(hunt, MoveTo(hunt.here)), *ending)


def passes_by_itself(gesture: Gesture, situation: Situation[Hunt]) -> bool:
    is_stuck = rules.idleness(situation.state) == "stuck"
    return is_stuck and gesture.rolled_at is not None and _may_cut_short(gesture, situation)


def next_roll_stays(gesture: Gesture, situation: Situation[Hunt]) -> bool:
    """Only a roll that offers nothing can be lost to a second press of Roll."""
    return rules.idleness(situation.state) is not None and ok_stays(gesture, situation)


def ok_stays(gesture: Gesture, situation: Situation[Hunt]) -> bool:
    """Say whether OK can only mean staying. Otherwise it first proposes a square."""
    hunt, readings = situation.state, situation.readings
    idleness = rules.idleness(hunt)
    if not _may_cut_short(gesture, situation):
        return False
    if idleness == "stuck":
        return True
    if gesture.rolled_at is None or gesture.pawn_lifted or rules.squares_to_rob(hunt):
        return False
    if not readings.board.senses_pawns:
        # After a roll that leads somewhere, the pawn has most likely been moved.
        return idleness is not None
    return hunt.here in gesture.felt and hunt.here not in readings.bad_halls


def felt_after(felt: frozenset[Square], hunt: Hunt, hand: Hand | None) -> frozenset[Square]:
    """Trust a pawn that was sensed landing alone. One set beside another stays faint till moved."""
    if isinstance(hand, PawnStep):
        felt = felt | {hand.square} if hand.down else felt - {hand.square}
    usual = (1,) if hunt.phase is Phase.ROLL else (0, 1)
    return frozenset(at for at in felt if hunt.pawns.count(at) in usual)


def watched(gesture: Gesture, readings: Readings) -> Gesture:
    """Stop vouching for the pawn once it could have been moved without being sensed."""
    if not readings.board.senses_pawns:
        return gesture
    is_blind = readings.coins is None or readings.cover_open or readings.may_have_missed_a_pawn
    if gesture.is_sensed and (is_blind or gesture.proposed in readings.bad_halls):
        return Gesture(
            pawn_lifted=True,
            awaited=gesture.awaited,
            felt=gesture.felt,
            errands=gesture.errands,
            remind_at=gesture.remind_at,
        )
    if gesture.rolled_at is not None and (is_blind or readings.open_lids):
        return replace(gesture, rolled_at=None)
    return gesture


def awaits_spare_ok(gesture: Gesture, readings: Readings) -> bool:
    """Bots wait meanwhile, or such a press would vouch for a pawn that nobody has moved."""
    return gesture.spare_oks > 0 and readings.now < gesture.spare_until


def after_spare_ok(gesture: Gesture, readings: Readings) -> Gesture:
    return replace(
        gesture, spare_oks=gesture.spare_oks - 1, spare_until=readings.now + _HABIT_LASTS
    )


def _may_cut_short(gesture: Gesture, situation: Situation[Hunt]) -> bool:
    hunt = situation.state
    digs_by_button = hunt.here in situation.readings.bad_reeds and hunt.here not in hunt.homes
    # Once a match is over, a spare press of OK would start the next.
    is_last_turn = bool(rules.end_turn(hunt).winners)
    return not (gesture.proposed or digs_by_button or is_last_turn)
