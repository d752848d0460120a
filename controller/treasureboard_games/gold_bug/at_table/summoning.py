"""A summons without a phone: it is announced with the buttons, and the two racks show the rest.

Anyone in the Square may announce one, whatever their card holds, or the buttons would give the
card away. Nothing is recorded until the tiles have changed hands as a lawful summons has them do.
"""

from collections.abc import Iterator

from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import Situation
from treasureboard.games.moves import Act
from treasureboard.games.rules import Seat
from treasureboard.games.tuples import without
from treasureboard_games.gold_bug.actions import Pay, Summon
from treasureboard_games.gold_bug.at_table import cues, lessons
from treasureboard_games.gold_bug.at_table.gesture import Advice, Gesture
from treasureboard_games.gold_bug.at_table.racks import AT_REST
from treasureboard_games.gold_bug.choices import may_summon, rivals, tokens_to_demand
from treasureboard_games.gold_bug.rules import RULES
from treasureboard_games.gold_bug.state import Mystery, SummonForClue
from treasureboard_games.gold_bug.tiles import CARD_SLOTS, CLUES, clues_among, names_of, spoken

tr = translator(__name__)

_TO_SUMMON = {
    (False, False): tr.mark("{name}: give {rival} one of their Hunter tiles."),
    (False, True): tr.mark(
        "{name}: give {rival} one of their Hunter tiles, or leave it in the Square if their card "
        "is still full."
    ),
    (True, False): tr.mark(
        "{name}: whisper a symbol to {rival}, take the clue that they owe, and give {rival} one of "
        "their Hunter tiles."
    ),
    (True, True): tr.mark(
        "{name}: whisper a symbol to {rival}, take the clue that they owe, and give {rival} one of "
        "their Hunter tiles, or leave it in the Square if their card is still full."
    ),
}
"""By whether it is for a clue, and whether the rival's card is full."""


def offered(gesture: Gesture, mystery: Mystery) -> Iterator[Summon | SummonForClue]:
    for rival in rivals(mystery) if mystery.here == "square" else ():
        if can_be_sensed(rival, gesture, mystery):
            yield SummonForClue(rival)
            yield from tokens_to_demand(mystery, rival)


def can_be_sensed(rival: Seat, gesture: Gesture, mystery: Mystery) -> bool:
    return all(gesture.racks[seat].slots for seat in (mystery.seat, rival))


def made(gesture: Gesture, situation: Situation[Mystery]) -> tuple[tuple[Act, ...], Mystery] | None:
    """Give the moves of the announced summons and their result, once both racks show it."""
    mystery, call, racks = situation.state, gesture.summons, gesture.racks
    assert call is not None
    seats = mystery.seat, call.rival
    is_at_rest = all(racks[seat].left_alone(situation.readings.now) >= AT_REST for seat in seats)
    if not is_at_rest or not may_summon(mystery, call.rival):
        return None
    moves = _moves(call, gesture, mystery)
    after = mystery
    for move in moves:
        after = RULES.apply(after, move.seat, move.action)
    is_shown = moves and all(racks[seat].holds(after.cards[seat]) for seat in seats)
    return (moves, after) if is_shown else None


def advise(gesture: Gesture, situation: Situation[Mystery]) -> Advice:
    mystery, call = situation.state, gesture.summons
    assert call is not None
    who, whom = (situation.players[seat].name for seat in (mystery.seat, call.rival))
    is_for_a_clue, names = isinstance(call, SummonForClue), names_of(situation.players)
    is_full = len(mystery.cards[call.rival]) == CARD_SLOTS
    todo = tr(_TO_SUMMON[is_for_a_clue, is_full], name=who, rival=whom)
    aloud = tr("{name}, give {rival} one of their Hunter tiles.", name=who, rival=whom)
    if is_for_a_clue:
        aloud = tr(
            "{name}, whisper a symbol to {rival}. Take a clue, and give one Hunter tile back.",
            name=who,
            rival=whom,
        )
    if is_full:
        aloud = sentences(aloud, tr("If it does not fit, it goes in the Square."))
    text = sentences(
        todo.aloud(aloud),
        tr("That takes two of them on your card (GB-12).").aloud(""),
        tr("Roll drops the summons."),
    )
    whispers: dict[Seat, str] = {
        seat: sentences(
            text, tr("Before it, your card was {tiles}.", tiles=spoken(mystery.cards[seat], names))
        )
        for seat in (mystery.seat, call.rival)
    }
    if not may_summon(mystery, call.rival):
        why = RULES.objection(mystery, mystery.seat, Summon(call.rival))
        whispers[mystery.seat] = sentences(why, tr("Press Roll."))
    return Advice(
        cues.PASS_TILES(text, seat=mystery.seat),
        whispers=whispers,
        lesson=lessons.PAYING if is_for_a_clue else "",
    )


def _moves(call: Summon | SummonForClue, gesture: Gesture, mystery: Mystery) -> tuple[Act, ...]:
    """No sensor hears a whisper, so the clue that was paid counts as the one asked for."""
    if isinstance(call, Summon):
        return (Act(mystery.seat, call),)
    owed = clues_among(mystery.cards[call.rival])
    gone = without(mystery.cards[call.rival], gesture.racks[call.rival].tiles)
    paid = next((clue for clue in owed if clue in gone), None)
    if owed and paid is None:
        return ()
    asked = Summon(call.rival, symbol=paid or CLUES[0])
    return Act(mystery.seat, asked), Act(call.rival, Pay(paid))
