"""A turn up to the dig: rolling, proposing a square, stealing, and ending without a dig."""

from msgspec.structs import replace

from treasureboard.board.prompts import FINISH_TURN, Prompt
from treasureboard.board.readings import PawnStep
from treasureboard.board.samples import Button
from treasureboard.board.squares import Square, in_reading_order
from treasureboard.board.text import Text, sentences, translator
from treasureboard.games.at_table import Followed, Hand, Reveal, Situation
from treasureboard.games.by_hand.buttons import REMIND_AFTER, step_through
from treasureboard.games.rules import Seat
from treasureboard.games.words import either
from treasureboard_games.treasure_hunt import rules
from treasureboard_games.treasure_hunt.at_table import aloud, cues, digging, staying
from treasureboard_games.treasure_hunt.at_table.gesture import Gesture, acts
from treasureboard_games.treasure_hunt.state import EndTurn, Hunt, MoveTo, Phase, Roll, Steal

tr = translator(__name__)


def diggable(gesture: Gesture, situation: Situation[Hunt]) -> frozenset[Square]:
    hunt = situation.state
    if situation.players[hunt.seat].bot or gesture.looking:
        return frozenset()
    if hunt.phase is Phase.MOVE:
        return frozenset(rules.destinations(hunt)).difference(hunt.homes)
    if hunt.phase in (Phase.STEAL, Phase.DIG):
        return frozenset({hunt.here}).difference(hunt.homes)
    return frozenset()


def follow(gesture: Gesture, situation: Situation[Hunt], hand: Hand) -> Followed[Gesture]:
    hunt = situation.state
    if isinstance(hand, PawnStep):
        return _after_step(gesture, situation, hand), ()
    if isinstance(hand, Reveal):
        return digging.start(situation, hand.square)
    if hunt.phase is Phase.ROLL:
        return gesture, acts(hunt, Roll()) if hand.button is Button.ROLL else ()
    if (stolen := _steal(gesture, situation, hand.button)) is not None:
        return stolen
    if hunt.phase is Phase.MOVE:
        return _choose(gesture, situation, hand.button)
    return _finish(gesture, situation, hand.button)


def guide(gesture: Gesture, situation: Situation[Hunt]) -> tuple[Prompt | None, str]:
    hunt = situation.state
    player = situation.players[hunt.seat]
    if player.bot:
        return None, tr("{name} is thinking.", name=player.name).aloud("")
    if hunt.phase is Phase.ROLL:
        said = tr("{name}, press Roll.", name=player.name)
        return None, tr("{name}: press Roll.", name=player.name).aloud(said)
    if victims := _offer(gesture, hunt):
        return _steal_prompt(gesture, situation, victims), ""

    square = _square(gesture, hunt)
    if square is None:
        # A pawn that is set down beside another is seldom sensed, so the offer cannot wait for it.
        if prey := rules.squares_to_rob(hunt):
            text = tr(
                "{name} could steal on {squares}. To try, press OK before you dig.",
                name=player.name,
                squares=either(prey),
            )
            return cues.STEAL(text.aloud(aloud.chance_to_steal(hunt)), *prey, seat=hunt.seat), ""
        hint = _after_the_roll(gesture, situation)
    elif _only_the_end_is_left(hunt, square) or square not in situation.readings.bad_reeds:
        hint = _how_to_stop(hunt, player.name, square)
        hint = hint.aloud(aloud.how_to_stop(gesture, hunt, square))
    elif hunt.phase is Phase.MOVE:
        hint = tr("{name}: press OK to move to {square}.", name=player.name, square=square)
    else:
        text = tr(
            "{name}: press Next to dig at {square}, or OK to end your turn.",
            name=player.name,
            square=square,
        )
        return FINISH_TURN(text, square, seat=hunt.seat), ""

    if gesture.remind_at is not None and situation.readings.now >= gesture.remind_at:
        squares = [square] if square else rules.destinations(hunt)
        return FINISH_TURN(hint, *squares, seat=hunt.seat), hint
    return None, hint


def _after_the_roll(gesture: Gesture, situation: Situation[Hunt]) -> Text:
    if staying.passes_by_itself(gesture, situation):
        name = situation.players[situation.state.seat].name
        text = tr("{name}: you cannot move, so your turn passes.", name=name)
        return text.aloud(tr("You cannot move."))
    hint = _how_to_stay(gesture, situation) or _how_to_move(gesture, situation)
    return hint.aloud(aloud.where_to_go(situation))


def _how_to_stay(gesture: Gesture, situation: Situation[Hunt]) -> Text | None:
    hunt, senses_pawns = situation.state, situation.readings.board.senses_pawns
    name = situation.players[hunt.seat].name
    if gesture.rolled_at is None or not staying.next_roll_stays(gesture, situation):
        return None
    following = situation.players[(hunt.seat + 1) % hunt.players]
    return sentences(
        tr("{name}: that roll is no help.", name=name),
        tr("To stay, press OK.")
        if following.bot
        else tr("To stay, let {name} roll.", name=following.name),
        tr("Or move your pawn and press OK.")
        if senses_pawns
        else tr("Or choose a square with Next and press OK."),
    )


def _how_to_move(gesture: Gesture, situation: Situation[Hunt]) -> Text:
    hunt, board = situation.state, situation.readings.board
    name, lids = situation.players[hunt.seat].name, in_reading_order(diggable(gesture, situation))
    if not lids and rules.destinations(hunt) == [hunt.here]:
        return tr("{name}: you cannot move, so press OK to stay where you are.", name=name)
    if not lids and board.senses_pawns:
        return tr("{name}: move your pawn and press OK to stop there.", name=name)
    if not lids:
        return tr("{name}: choose a square with Next and press OK to stop there.", name=name)
    lid = tr("a glowing lid") if board.lights else tr("the lid on {squares}", squares=either(lids))
    if board.senses_pawns:
        return tr(
            "{name}: lift {lid} to dig there, or move your pawn and press OK to stop there.",
            name=name,
            lid=lid,
        )
    return tr(
        "{name}: lift {lid} to dig there, or choose a square with Next and press OK to stop there.",
        name=name,
        lid=lid,
    )


def _how_to_stop(hunt: Hunt, name: str, square: Square) -> Text:
    if _only_the_end_is_left(hunt, square):
        return tr("{name}: press OK to end your turn on {square}.", name=name, square=square)
    return tr(
        "{name}: lift the lid on {square} to dig, or press OK to end your turn there.",
        name=name,
        square=square,
    )


def _only_the_end_is_left(hunt: Hunt, square: Square) -> bool:
    """Nobody digs on a home, and a new shake does not give back the dig that it swept away."""
    return square in hunt.homes or hunt.phase is Phase.END


def _square(gesture: Gesture, hunt: Hunt) -> Square | None:
    """Where the pawn is taken to be."""
    return gesture.proposed if hunt.phase is Phase.MOVE else hunt.here


def _after_step(gesture: Gesture, situation: Situation[Hunt], step: PawnStep) -> Gesture:
    hunt, square = situation.state, step.square
    if hunt.phase not in (Phase.ROLL, Phase.MOVE):
        return gesture
    remind_at = situation.readings.now + REMIND_AFTER if hunt.phase is Phase.MOVE else None

    if not step.down:
        if square in (gesture.proposed, hunt.here):
            return Gesture(pawn_lifted=True, awaited=gesture.awaited, remind_at=remind_at)
        if square in hunt.pawns:
            return replace(gesture, awaited=gesture.awaited | {square})
        return gesture
    if square in gesture.awaited:
        return replace(gesture, awaited=gesture.awaited - {square})
    # A pawn that shares its square is seldom sensed leaving it.
    may_have_left = gesture.pawn_lifted or hunt.pawns.count(hunt.here) > 1
    if hunt.phase is Phase.MOVE and may_have_left and square in rules.destinations(hunt):
        return replace(_propose(gesture, situation, square), pawn_lifted=True, is_sensed=True)
    return replace(gesture, rolled_at=None)


def _propose(
    gesture: Gesture, situation: Situation[Hunt], square: Square, stepping: bool = False
) -> Gesture:
    return Gesture(
        pawn_lifted=gesture.pawn_lifted,
        awaited=gesture.awaited,
        proposed=square,
        stepping=stepping,
        remind_at=situation.readings.now + REMIND_AFTER,
    )


def _choose(gesture: Gesture, situation: Situation[Hunt], button: Button) -> Followed[Gesture]:
    hunt, proposed = situation.state, gesture.proposed
    choices = rules.destinations(hunt)
    prey = [] if proposed else rules.squares_to_rob(hunt)
    if prey and button in (Button.OK, Button.ROLL):
        offered = _propose(gesture, situation, prey[0])
        has_arrived = button is Button.ROLL and gesture.pawn_lifted and len(prey) == 1
        return (has_arrived and _steal(offered, situation, button)) or (offered, ())
    if button is Button.ROLL:
        return replace(gesture, remind_at=situation.readings.now), ()
    if button is not Button.OK:
        square = step_through(choices, proposed, button)
        return _propose(gesture, situation, square, stepping=True), ()
    if proposed is None:
        # The pawn that goes unsensed is the one set down beside another.
        crowded = [square for square in choices if square != hunt.here and square in hunt.pawns]
        return _propose(gesture, situation, crowded[0] if crowded else hunt.here), ()

    unsensed_lid = proposed in situation.readings.bad_reeds and proposed not in hunt.homes
    if _offer(gesture, hunt) or unsensed_lid:
        kept = Gesture(victim=gesture.victim, declined=gesture.declined)
        return kept, acts(hunt, MoveTo(proposed))
    return Gesture(), acts(hunt, MoveTo(proposed), EndTurn())


def _finish(gesture: Gesture, situation: Situation[Hunt], button: Button) -> Followed[Gesture]:
    """After the move: only a dig or the end of the turn is left."""
    hunt = situation.state
    # OK never digs, or a reed that failed just as it was pressed would reveal a square.
    if button is Button.NEXT and situation.readings.bad_reeds & diggable(gesture, situation):
        return digging.start(situation, hunt.here)
    if button is Button.OK:
        return Gesture(), acts(hunt, EndTurn())
    if button is Button.ROLL and hunt.phase is Phase.END:
        return Gesture(), digging.end_turn(situation, then_roll=True)
    if button is Button.ROLL:
        return replace(gesture, remind_at=situation.readings.now), ()
    return gesture, ()


def _offer(gesture: Gesture, hunt: Hunt) -> list[Seat]:
    """List who could be robbed on the proposed square, unless that was declined."""
    if gesture.declined:
        return []
    if hunt.phase is Phase.STEAL:
        return rules.victims(hunt, hunt.here)
    if hunt.phase is Phase.MOVE and gesture.proposed and gesture.proposed != hunt.here:
        return rules.victims(hunt, gesture.proposed)
    return []


def _steal(
    gesture: Gesture, situation: Situation[Hunt], button: Button
) -> Followed[Gesture] | None:
    """Answer an offered steal, or give None if the press is about something else."""
    hunt = situation.state
    victims, square = _offer(gesture, hunt), _square(gesture, hunt)
    if not victims or square is None:
        return None
    if button is Button.BACK:
        remind_at = situation.readings.now + REMIND_AFTER
        return replace(gesture, declined=True, remind_at=remind_at), ()
    if button is Button.NEXT:
        following = (gesture.victim + 1) % len(victims)
        steps_on = gesture.stepping and following == 0
        return None if steps_on else (replace(gesture, victim=following), ())

    victim = victims[gesture.victim]
    if button is not (Button.ROLL if hunt.pawns[victim] == square else Button.OK):
        return None
    arrival = [MoveTo(square)] if hunt.phase is Phase.MOVE else []
    return Gesture(), acts(hunt, *arrival, Steal(victim))


def _steal_prompt(gesture: Gesture, situation: Situation[Hunt], victims: list[Seat]) -> Prompt:
    hunt, victim = situation.state, victims[gesture.victim]
    thief, rival = situation.players[hunt.seat].name, situation.players[victim].name
    square = _square(gesture, hunt)
    assert square is not None
    theft = {"name": thief, "rival": rival, "square": square}
    if hunt.pawns[victim] == square:
        text = tr("{name}: press Roll to try for {rival}'s coin, or Back to leave it.", **theft)
        said = tr("Stand on {square}, and press Roll to try for {rival}'s coin.", **theft)
    else:
        text = tr(
            "{name}: press OK to take a coin from {rival}'s home, or Back to leave it.", **theft
        )
        said = tr("Stand on {square}, and press OK to take a coin from {rival}'s home.", **theft)
    text = text.aloud(sentences(said, tr("Back leaves it.")))
    if len(victims) > 1:
        text = sentences(text, tr("Next picks another victim."))
    # The victim's home is lit as well, so that Next can be followed without a screen.
    return cues.STEAL(text, *dict.fromkeys((square, hunt.homes[victim])), seat=hunt.seat)
