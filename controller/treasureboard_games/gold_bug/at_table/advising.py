"""Which one prompt or hint the table is given, of all that it might be."""

from msgspec.structs import replace

from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import (
    Situation,
)
from treasureboard_games.gold_bug.at_table import (
    buildings,
    checking,
    cues,
    founding,
    lessons,
    passing,
    searching,
    showing,
    summoning,
    walking,
    watching,
)
from treasureboard_games.gold_bug.at_table.gesture import (
    Advice,
    Gesture,
    put_right,
)
from treasureboard_games.gold_bug.at_table.last_answer import keeps_its_last_answer
from treasureboard_games.gold_bug.state import Mystery, Phase
from treasureboard_games.gold_bug.town import Plot, title

tr = translator(__name__)


@keeps_its_last_answer
def advise(gesture: Gesture, situation: Situation[Mystery]) -> Advice:
    """Name one thing at a time: the town first, then tiles on their way, then whose turn it is."""
    mystery = situation.state
    if mystery.phase is Phase.OVER:
        return Advice()
    gesture = _after_a_placing(gesture, situation)
    if plot := watching.out_of_place(gesture, mystery):
        return _about_a_building(plot, gesture, situation)
    if checking.are_piles_in_doubt(gesture):
        return checking.about_the_piles(gesture, situation)
    if gesture.errands:
        return passing.advise(gesture.errands[0], gesture, situation)
    if gesture.summons:
        return summoning.advise(gesture, situation)
    usual = _usual_advice(gesture, situation)
    if usual.whispers or (usual.prompt and mystery.phase in founding.PHASES):
        return usual
    hint = usual.prompt.text if usual.prompt else usual.hint
    if others := gesture.amiss - {mystery.seat if mystery.searching else None}:
        whispers = {seat: checking.about_the_card(gesture, situation, seat) for seat in others}
        return replace(put_right(situation, whispers), hint=hint)
    stray = checking.about_stray_pieces(gesture, mystery)
    if not (stray or gesture.choice or watching.may_be_searching(gesture, mystery)):
        stray = walking.advise(gesture, situation)
    return replace(stray, hint=hint) if stray else usual


def _after_a_placing(gesture: Gesture, situation: Situation[Mystery]) -> Gesture:
    """The turn passes on a moment before the hands are watched again. The voice would say so."""
    town = situation.state.town
    if len(gesture.streets.town) >= len(town):
        return gesture
    streets = buildings.survey(gesture.streets, town, situation.readings)
    return replace(gesture, streets=streets, count=gesture.count.begun_again())


def _about_a_building(plot: Plot, gesture: Gesture, situation: Situation[Mystery]) -> Advice:
    mystery, place = situation.state, title(plot.place)
    text = sentences(
        tr("Put {place} on its lit squares.", place=place),
        tr("Hold OK if {place} is there already.", place=place).aloud(
            tr("Hold OK if it is there already.")
        ),
    )
    if plot.place == mystery.here and watching.may_be_searching(gesture, mystery):
        who = situation.players[mystery.seat].name
        text = sentences(text, tr("{name}: to search it, press OK.", name=who))
    return Advice(cues.PUT_BUILDING(text, *plot.squares))


def _usual_advice(gesture: Gesture, situation: Situation[Mystery]) -> Advice:
    mystery = situation.state
    chosen = gesture.choice and showing.advise(gesture.choice, gesture, situation)
    if mystery.phase in founding.PHASES and not (chosen and chosen.prompt):
        advice = founding.advise(gesture, situation)
        return replace(advice, hint=chosen.hint, lesson=chosen.lesson) if chosen else advice
    if chosen:
        return chosen
    if mystery.searching:
        return searching.advise(gesture, situation)
    who, here = situation.players[mystery.chooser].name, title(mystery.here)
    if mystery.summoned is not None:
        return Advice(hint=tr("{name}: answer the summons on your phone, or with Next.", name=who))
    if watching.may_be_searching(gesture, mystery):
        return Advice(hint=tr("{name}: to search {place}, press OK.", name=who, place=here))
    call = tr("{name}, your turn.", name=who)
    if mystery.here not in gesture.streets.standing:
        text = tr(
            "{name}: act on your phone, or with Next. Do so before you lift {place}.",
            name=who,
            place=here,
        )
        return Advice(hint=text.aloud(sentences(call, tr("Choose with Next."))))
    text = tr(
        "{name}: move your Hunter, lift {place} to search it, or press Next.", name=who, place=here
    )
    return Advice(hint=text.aloud(call), lesson=lessons.of_a_turn(mystery))
