"""Busted's log, in plain words. Only a swap and a Gold move tell their own seat more (BU-18)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from treasureboard.board.text import sentences, translator
from treasureboard.games.game import Line
from treasureboard.games.moves import Act, Moment, Outcome, TimeUp
from treasureboard.games.rules import Seat, Viewer
from treasureboard.games.tuples import without
from treasureboard.games.words import listed
from treasureboard_games.busted.state import (
    BUST,
    NAMES,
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

tr = translator(__name__)

TALLIES = (
    tr.mark("collected"),
    tr.mark("accusations"),
    tr.mark("catches"),
    tr.mark("swaps"),
    tr.mark("gold moves"),
)

_TALLIED: dict[type, str] = {
    Collect: "collected",
    Nominate: "accusations",
    Swap: "swaps",
    GoldMove: "gold moves",
}


def hindsight(now: Museum) -> bool:
    return now.phase is Phase.OVER


def narrate(
    moment: Moment[Museum], viewer: Viewer, names: Sequence[str], now: Museum
) -> Iterator[Line]:
    before, move, after = moment.before, moment.move, moment.after
    if isinstance(move, Act):
        yield from _action(moment, move, names, viewer == move.seat or now.phase is Phase.OVER)
    elif isinstance(move, Outcome) and before.phase is Phase.DEAL:
        dealer, first = names[after.dealer], names[after.seat]
        text = tr("{dealer} deals, and {name} goes first.", dealer=dealer, name=first)
        yield Line("deal", text.aloud(tr("{name} deals.", name=dealer)))

    if after.phase is Phase.STOCKTAKE and before.phase is not Phase.STOCKTAKE:
        yield Line("stocktake", tr("Stocktake! Everyone chooses one set to keep."))
    for seat in after.winners:
        yield Line("display", _display(names[seat], after.hands[seat]), "scored", seat)
    if after.phase is Phase.OVER and not after.winners:
        rounds_are_up = tr("{rounds} rounds are up.", rounds=UNTIMED_ROUNDS)
        why = tr("Time is up.") if isinstance(move, TimeUp) else rounds_are_up
        opening = tr("The museum opens with only the gold bust to show.")
        yield Line("closing", sentences(why, opening))


def tally(moment: Moment[Museum]) -> Iterator[tuple[Seat, str]]:
    if isinstance(move := moment.move, Act):
        if label := _TALLIED.get(type(move.action)):
            yield move.seat, label
        if moment.after.is_busted and not moment.before.is_busted:
            yield move.seat, "catches"


def _action(
    moment: Moment[Museum], act: Act, names: Sequence[str], may_know: bool
) -> Iterator[Line]:
    before, after, name = moment.before, moment.after, names[act.seat]
    got = _one(before.centre or BUST)
    match act.action:
        case Discard(cards):
            yield Line("discard", tr("{name} discards {cards}.", name=name, cards=_several(cards)))
        case Collect(card):
            text = tr("{name} collects {card}.", name=name, card=NAMES[card])
            yield Line("collect", text, "taken", act.seat)
        case Nominate(rival):
            yield _accusation(after, name, rival, names)
        case Swap(card) if may_know:
            text = tr(
                "{name} swaps {card} for the centre card, {got}.",
                name=name,
                card=_one(card),
                got=got,
            )
            yield Line("swap", text)
        case Swap():
            yield Line("swap", tr("{name} swaps a card with the centre.", name=name))
        case GoldMove() if may_know:
            text = tr(
                "Gold move! {name} trades the bust for the centre card, {got}.", name=name, got=got
            )
            yield Line("gold_move", text)
        case GoldMove():
            text = tr("Gold move! {name} trades the bust for the centre card.", name=name)
            yield Line("gold_move", text)
        case Keep():
            yield from _keeping(moment, act.seat, names)
        case Pass() if before.phase is Phase.TURN:
            yield Line("pass", tr("{name} passes.", name=name))
        case Pass():
            yield Line("pass", tr("{name} does not swap.", name=name))


def _accusation(after: Museum, name: str, accused: Seat, names: Sequence[str]) -> Line:
    rival = names[accused]
    accuses = tr("{name} accuses {rival}.", name=name, rival=rival)
    if after.is_busted:
        caught = tr("Busted! The centre card is out for good.")
        aloud = tr("Busted! {name} had the bust.", name=rival)
        return Line("busted", sentences(accuses, caught.aloud(aloud)), "trap", accused)
    if after.options.accuser_swaps:
        text = tr("{name} accuses {rival}, who has no bust.", name=name, rival=rival)
    else:
        text = tr(
            "{name} accuses {rival}, who has no bust, and so may swap.", name=name, rival=rival
        )
    return Line("nominate", text.aloud(sentences(accuses, tr("No bust there!"))))


def _keeping(moment: Moment[Museum], chooser: Seat, names: Sequence[str]) -> Iterator[Line]:
    before, after = moment.before, moment.after
    if any(after.keeping):
        yield Line("stocktake", tr("{name} has chosen.", name=names[chooser]))
        return
    keepers = range(before.players) if before.phase is Phase.STOCKTAKE else [chooser]
    for seat in keepers:
        yield Line(
            "discard", _shedding(names[seat], without(before.hands[seat], after.hands[seat]))
        )


def _shedding(name: str, cards: Cards) -> str:
    if not cards:
        return tr("{name} sheds nothing.", name=name)
    aloud = tr.plural(
        "{name} discards one card.", "{name} discards {n} cards.", len(cards), name=name
    )
    return tr("{name} sheds {cards}.", name=name, cards=_several(cards)).aloud(aloud)


def _display(name: str, hand: Cards) -> str:
    card = NAMES[hand[0]]
    match len(hand):
        case 4:
            return tr("{name} puts four {card} on display.", name=name, card=card)
        case 5:
            return tr("{name} puts five {card} on display.", name=name, card=card)
    return tr("{name} puts all six {card} on display.", name=name, card=card)


def _one(card: Card) -> str:
    return tr("the bust") if card == BUST else NAMES[card]


def _several(cards: Cards) -> str:
    return listed(
        tr.plural("{n} {card}", "{n} {card}", count, card=NAMES[card])
        for card, count in Counter(cards).items()
    )
