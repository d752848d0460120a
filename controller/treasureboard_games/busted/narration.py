"""Busted's log, in plain words. Only a swap and a Gold move tell their own seat more (BU-18)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from treasureboard.games.game import Line
from treasureboard.games.moves import Act, Moment, Outcome, TimeUp
from treasureboard.games.rules import Seat, Viewer
from treasureboard.games.tuples import without
from treasureboard.games.words import listed
from treasureboard_games.busted.state import (
    BUST,
    UNTIMED_ROUNDS,
    Card,
    Cards,
    Collect,
    Discard,
    GoldMove,
    Keep,
    Museum,
    Nominate,
    Pass,
    Phase,
    Swap,
)

TALLIES = ("collected", "accusations", "catches", "swaps", "gold moves")

_DISPLAYS = {4: "four", 5: "five", 6: "all six"}
_TALLIED: dict[type, str] = {
    Collect: "collected",
    Nominate: "accusations",
    Swap: "swaps",
    GoldMove: "gold moves",
}


def narrate(
    moment: Moment[Museum], viewer: Viewer, names: Sequence[str], now: Museum
) -> Iterator[Line]:
    before, move, after = moment.before, moment.move, moment.after
    if isinstance(move, Act):
        yield from _action(moment, move, names, viewer == move.seat or now.phase is Phase.OVER)
    elif isinstance(move, Outcome) and before.phase is Phase.DEAL:
        yield Line("deal", f"{names[after.dealer]} deals, and {names[after.seat]} goes first.")

    if after.phase is Phase.STOCKTAKE and before.phase is not Phase.STOCKTAKE:
        yield Line("stocktake", "Stocktake! Everyone chooses one set to keep.")
    for seat in after.winners:
        hand = after.hands[seat]
        text = f"{names[seat]} puts {_DISPLAYS[len(hand)]} {hand[0]} on display."
        yield Line("display", text, "scored", seat)
    if after.phase is Phase.OVER and not after.winners:
        why = "Time is up" if isinstance(move, TimeUp) else f"{UNTIMED_ROUNDS} rounds are up"
        yield Line("closing", f"{why}. The museum opens with only the gold bust to show.")


def tally(moment: Moment[Museum]) -> Iterator[tuple[Seat, str]]:
    if isinstance(move := moment.move, Act):
        if label := _TALLIED.get(type(move.action)):
            yield move.seat, label
        if moment.after.is_busted and not moment.before.is_busted:
            yield move.seat, "catches"


def _action(
    moment: Moment[Museum], act: Act, names: Sequence[str], may_know: bool
) -> Iterator[Line]:
    before, after, who = moment.before, moment.after, names[act.seat]
    got = _one(before.centre or BUST)
    match act.action:
        case Discard(cards):
            yield Line("discard", f"{who} discards {_several(cards)}.")
        case Collect(card):
            yield Line("collect", f"{who} collects {card}.", "taken", act.seat)
        case Nominate(rival):
            yield _accusation(after, who, rival, names)
        case Swap(card) if may_know:
            yield Line("swap", f"{who} swaps {_one(card)} for the centre card, {got}.")
        case Swap():
            yield Line("swap", f"{who} swaps a card with the centre.")
        case GoldMove():
            taken = f"the centre card, {got}" if may_know else "the centre card"
            yield Line("gold_move", f"Gold move! {who} trades the bust for {taken}.")
        case Keep():
            yield from _keeping(moment, act.seat, names)
        case Pass():
            verb = "passes" if before.phase is Phase.TURN else "does not swap"
            yield Line("pass", f"{who} {verb}.")


def _accusation(after: Museum, who: str, accused: Seat, names: Sequence[str]) -> Line:
    rival = names[accused]
    if after.is_busted:
        text = f"{who} accuses {rival}. Busted! The centre card is out for good."
        return Line("busted", text, "trap", accused)
    earned = "" if after.options.accuser_swaps else ", and so may swap"
    return Line("nominate", f"{who} accuses {rival}, who has no bust{earned}.")


def _keeping(moment: Moment[Museum], chooser: Seat, names: Sequence[str]) -> Iterator[Line]:
    before, after = moment.before, moment.after
    if any(after.keeping):
        yield Line("stocktake", f"{names[chooser]} has chosen.")
        return
    keepers = range(before.players) if before.phase is Phase.STOCKTAKE else [chooser]
    for seat in keepers:
        shed = without(before.hands[seat], after.hands[seat])
        yield Line("discard", f"{names[seat]} sheds {_several(shed)}.")


def _one(card: Card) -> str:
    return "the bust" if card == BUST else card


def _several(cards: Cards) -> str:
    return listed(f"{count} {card}" for card, count in Counter(cards).items())
