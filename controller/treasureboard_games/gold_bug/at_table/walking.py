"""A Hunter that is set on a building proposes the action that would take it there."""

from collections.abc import Iterable

from msgspec.structs import replace

from treasureboard.board.prompts import MOVE_PAWN
from treasureboard.board.readings import PawnStep
from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import Situation
from treasureboard.games.rules import Seat
from treasureboard_games.gold_bug.actions import MoveTo, Return, Search, Spend, Summon
from treasureboard_games.gold_bug.at_table import hunters, lessons, summoning
from treasureboard_games.gold_bug.at_table.gesture import Advice, Gesture
from treasureboard_games.gold_bug.at_table.hunters import Moves
from treasureboard_games.gold_bug.at_table.last_answer import keeps_its_last_answer
from treasureboard_games.gold_bug.choices import of_a_turn
from treasureboard_games.gold_bug.rules import RULES
from treasureboard_games.gold_bug.state import Choice, Mystery, Phase, SummonForClue
from treasureboard_games.gold_bug.town import Place, squares_of, title

tr = translator(__name__)


def of_the_turn(gesture: Gesture, mystery: Mystery) -> list[Choice]:
    """List a turn's choices. The table sees them, so none may follow from a card.

    While a Hunter is away from its place, only what would take it there is offered: the next
    player's Next and OK must not spend this turn on something else.
    """
    choices = _public_choices(gesture, mystery)
    if not gesture.hunters.are_felt:
        return choices
    fitting = _fitting(choices, gesture, mystery)
    if fitting and mystery.seat in gesture.hunters.carried:
        return fitting
    others = [choice for choice in choices if choice not in fitting]
    return [*fitting, *sorted(others, key=lambda choice: _needs_no_next(choice, mystery))]


def proposed(gesture: Gesture, mystery: Mystery) -> list[Choice]:
    """List the choices that would leave the Hunters where hands have put them, likeliest first."""
    if mystery.phase is not Phase.ACT or not gesture.hunters.moved(mystery):
        return []
    return _fitting_public_choices(gesture, mystery)


@keeps_its_last_answer
def _fitting_public_choices(gesture: Gesture, mystery: Mystery) -> list[Choice]:
    return _fitting(_public_choices(gesture, mystery), gesture, mystery)


def feel(gesture: Gesture, step: PawnStep, situation: Situation[Mystery]) -> Gesture:
    """A choice that a Hunter made is dropped when it moves on. One that it carries out is kept."""
    mystery, now, felt = situation.state, situation.readings.now, gesture.hunters
    if (place := hunters.place_of(step, mystery, gesture.streets)) is None:
        return gesture
    if not step.down:
        felt = hunters.lift(felt, step, place, mystery, now)
    elif not hunters.is_a_last_foot(felt, place, gesture.streets, now):
        choices = _public_choices(gesture, mystery) if mystery.phase is Phase.ACT else []
        felt = hunters.land(felt, step, place, mystery, now, [_ends(it, mystery) for it in choices])
    after = replace(gesture, hunters=felt)
    was, fitting = proposed(gesture, mystery), proposed(after, mystery)
    is_kept = gesture.choice in fitting and (was == fitting or gesture.choice not in was[:1])
    return after if is_kept or not (was or fitting) else replace(after, choice=None)


def next_place(gesture: Gesture, mystery: Mystery) -> Place | None:
    """Say where the next player may play on, if a Hunter has made a move that spends nothing."""
    choice, carry = gesture.choice, gesture.hunters.last_carry
    is_walk = isinstance(choice, MoveTo | Return) and mystery.seat in gesture.hunters.carried
    # One faulty sensor can feign a landing, but not a lifting from another building as well.
    if not (is_walk and carry and carry.start) or choice not in proposed(gesture, mystery):
        return None
    return mystery.hunters[mystery.next_seat]


def has_walked_on(before: Gesture, after: Gesture, mystery: Mystery) -> bool:
    """Whether the next player has made a lawful move of their own, in place of an OK."""
    seat, end = mystery.next_seat, after.hunters.on[mystery.next_seat]
    if end == before.hunters.on[seat] or not next_place(before, mystery):
        return False
    assert isinstance(before.choice, MoveTo | Return)
    then = RULES.apply(mystery, mystery.seat, before.choice)
    return any(_ends(it, then).get(seat) == end for it in RULES.actions(then, seat))


def has_searched_on(gesture: Gesture, mystery: Mystery) -> bool:
    """Whether the next player has begun a search, in place of an OK."""
    place, seat = gesture.streets.opening, mystery.next_seat
    if place is None or place != next_place(gesture, mystery):
        return False
    return place != mystery.here or gesture.racks[seat].differs_from(mystery.cards[seat])


def is_searcher_unknown(gesture: Gesture, mystery: Mystery) -> bool:
    """The Square is up. Its Hunter may have moved on, or only been stood out of the way."""
    is_shared = gesture.streets.opening == mystery.here == next_place(gesture, mystery)
    return is_shared and not gesture.racks[mystery.seat].differs_from(mystery.cards[mystery.seat])


def advise(gesture: Gesture, situation: Situation[Mystery]) -> Advice | None:
    """Ask for a Hunter that stands elsewhere than the record says. Play need not wait for it."""
    mystery, on = situation.state, gesture.hunters.on
    if mystery.phase is not Phase.ACT or not (astray := gesture.hunters.astray(mystery)):
        return None
    seat = astray[0]
    if seat in gesture.hunters.carried and _may_be_evicted(seat, on[seat], mystery):
        return None
    start, end = on[seat], mystery.hunters[seat]
    who = situation.players[seat].name
    todo = tr(
        "Move {name}'s Hunter from {start} to {end}.", name=who, start=title(start), end=title(end)
    )
    todo = todo.aloud(tr("{name}, stand your Hunter on {place}.", name=who, place=title(end)))
    why = None
    if seat == mystery.seat and seat in gesture.hunters.carried and start != "square":
        why = RULES.objection(mystery, seat, MoveTo(start))
    text = sentences(why, todo, tr("Press OK if it is there already.").aloud(""))
    lit = squares_of(mystery.town, end)
    return Advice(MOVE_PAWN(text, *lit, seat=seat), lesson=lessons.HUNTER_ASTRAY)


def _public_choices(gesture: Gesture, mystery: Mystery) -> list[Choice]:
    choices: list[Choice] = [
        action
        for action in of_a_turn(mystery)
        if not isinstance(action, Summon) and not (isinstance(action, Spend) and action.symbol)
    ]
    return [*choices, *summoning.offered(gesture, mystery)] if gesture.hunters.are_felt else choices


def _fitting(choices: Iterable[Choice], gesture: Gesture, mystery: Mystery) -> list[Choice]:
    moved, seat = gesture.hunters.moved(mystery), mystery.seat
    came_from = gesture.hunters.last_carry and gesture.hunters.last_carry.start

    def fits(choice: Choice) -> bool:
        ends = _ends(choice, mystery)
        if seat in moved:
            return ends.get(seat) == moved[seat]
        return seat not in ends and bool(ends.items() & moved.items())

    def doubt(choice: Choice) -> tuple[int, bool, bool]:
        unexplained = moved.items() - _ends(choice, mystery).items()
        is_spent = isinstance(choice, Spend)
        is_another_way = isinstance(choice, Spend) and choice.place != came_from
        return len(unexplained), is_spent, is_another_way

    return sorted(filter(fits, choices), key=doubt) if moved else []


def _ends(choice: Choice, mystery: Mystery) -> Moves:
    if isinstance(choice, Summon | SummonForClue):
        return {choice.rival: "square"}
    assert not isinstance(choice, str)
    after = RULES.perform(mystery, mystery.seat, choice).hunters
    return {seat: place for seat, place in enumerate(after) if place != mystery.hunters[seat]}


def _needs_no_next(choice: Choice, mystery: Mystery) -> bool:
    return choice == Search() or mystery.seat in _ends(choice, mystery)


def _may_be_evicted(rival: Seat, place: Place, mystery: Mystery) -> bool:
    """Whether a rival may have been carried there to make room, for the Hospital's token."""
    uses = (it for it in of_a_turn(mystery) if isinstance(it, Spend) and it.token == "hospital")
    return rival != mystery.seat and any(_ends(use, mystery).get(rival) == place for use in uses)
