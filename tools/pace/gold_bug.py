"""The Gold Bug's players, who go by what the town on their phone shows, and never plan ahead."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from treasureboard.games.rules import Seat
from treasureboard_games.gold_bug.actions import (
    BugAction,
    Extra,
    MoveTo,
    Return,
    Search,
    Spend,
    Swap,
    TakeToken,
)
from treasureboard_games.gold_bug.setting_up import town_size
from treasureboard_games.gold_bug.state import BugView, Mystery, Phase, Sighting
from treasureboard_games.gold_bug.tiles import CLUES, RED_ID, Clue, Tiles, exchanged
from treasureboard_games.gold_bug.town import Place
from treasureboard_games.gold_bug.turn import WITH_AN_EXTRA_TILE

# Without a little whim, two players can wait on each other for ever.
_WHIM = 0.1


def turns(mystery: Mystery) -> int:
    """Each placing counts, and so does the turn in which the winner shows the clues."""
    placings = 0 if mystery.options.quick_town else town_size(mystery.players)
    return placings + mystery.turns + 1


def forgetful(view: BugView, seat: Seat, actions: Sequence[BugAction], rng: Random) -> BugAction:
    """Collect the symbol that one holds most of, and then walk to its red ID.

    Search where the phone shows that symbol, or has no fresh note. The only token that is
    fetched on purpose is one that makes room for a fifth clue.
    """
    card = view.card or ()
    if view.phase is not Phase.ACT:
        return max(rng.sample(actions, len(actions)), key=lambda it: _most_alike(card, it))
    if rng.random() < _WHIM:
        return rng.choice(actions)
    symbol = max(CLUES, key=card.count)
    here, places = view.hunters[seat], [plot.place for plot in view.town]
    notes = {place: view.seen.get(place, Sighting()) for place in places}
    errand: BugAction = Search()
    if card.count(symbol) >= view.clues_to_win:
        goals = [place for place in places if notes[place].id == RED_ID[symbol]]
        goals = goals or [place for place in places[1:] if place != here and not notes[place].id]
    elif card.count(symbol) == len(card) and not (
        extras := [Spend(token) for token in view.tokens[seat] if token in WITH_AN_EXTRA_TILE]
    ):
        goals, errand = [place for place in places if place in WITH_AN_EXTRA_TILE], TakeToken()
    else:
        errand = extras[0] if card.count(symbol) == len(card) else errand
        goals = _worth_a_search(view, notes, symbol if symbol in card else None)
    wish = errand if here in goals else _step_towards(view, goals, actions, rng)
    return wish if wish and wish in actions else rng.choice(actions)


def _most_alike(card: Tiles, choice: BugAction) -> int:
    if isinstance(choice, Swap):
        card = exchanged(card, choice.give, choice.take)
    elif isinstance(choice, Extra):
        card = (*card, choice.take)
    return max(map(card.count, CLUES)) + isinstance(choice, Extra)


def _worth_a_search(
    view: BugView, notes: dict[Place, Sighting], symbol: Clue | None
) -> list[Place]:
    stocked = [plot.place for plot in view.town if plot.tiles]
    shown = [at for at in stocked if symbol in (notes[at].tiles or ())]
    unknown = [at for at in stocked if notes[at].tiles is None or notes[at].stale]
    return shown or unknown if symbol else stocked


def _step_towards(
    view: BugView, goals: Sequence[Place], actions: Sequence[BugAction], rng: Random
) -> BugAction | None:
    touching = {plot.place: plot.touches for plot in view.town}
    away, frontier = dict.fromkeys(goals, 0), list(goals)
    for place in frontier:
        further = [
            at for at in (touching if place == "square" else touching[place]) if at not in away
        ]
        away |= dict.fromkeys(further, away[place] + 1)
        frontier += further
    steps: list[tuple[Place, BugAction]] = [
        (it.to if isinstance(it, MoveTo) else "square", it)
        for it in rng.sample(actions, len(actions))
        if isinstance(it, MoveTo | Return)
    ]
    return min(steps, key=lambda step: away[step[0]])[1] if steps and goals else None


def without_notes(
    view: BugView, seat: Seat, actions: Sequence[BugAction], rng: Random
) -> BugAction:
    """Take in no note of any tiles but those of the place where one stands."""
    here = view.hunters[seat]
    seen = {at: it if at == here else Sighting(id=it.id) for at, it in view.seen.items()}
    return forgetful(replace(view, seen=seen), seat, actions, rng)


def at_random(_view: BugView, _seat: Seat, actions: Sequence[BugAction], rng: Random) -> BugAction:
    return rng.choice(actions)


PLAYERS = {"forgetful": forgetful, "without notes": without_notes, "at random": at_random}
