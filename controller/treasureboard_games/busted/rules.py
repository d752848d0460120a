"""The rules of Busted. Every change to a hand may win the game on the spot (BU-20)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice
from random import Random
from typing import Any

from msgspec.structs import replace

from treasureboard.board.text import translator
from treasureboard.games.chance import Chance, Shuffle, any_seat
from treasureboard.games.rules import AgainstTheRulesError, Rules, Seat, Viewer
from treasureboard.games.tuples import with_seat, without
from treasureboard_games.busted.state import (
    BUST,
    DECK,
    MOST_DISCARDS,
    NAMES,
    SETS,
    STOCKTAKE_EVERY,
    UNTIMED_ROUNDS,
    Artefact,
    Card,
    Cards,
    Collect,
    Discard,
    GoldMove,
    Keep,
    Museum,
    MuseumAction,
    MuseumSecrets,
    MuseumView,
    Nominate,
    Options,
    Pass,
    Phase,
    Swap,
    heap,
    is_display,
)

tr = translator(__name__)

_KEEPS = tuple(Keep(artefact) for artefact in SETS)
_ONE_SEAT_IS_DUE = frozenset({Phase.TURN, Phase.KEEP, Phase.ACCUSER_SWAP})


class MuseumRules(Rules[Museum, MuseumAction]):
    options_type = Options
    action_type = MuseumAction
    has_secrets = True

    def start(self, players: int, options: Options) -> Museum:
        if options.dealer and options.dealer > players:
            raise AgainstTheRulesError(
                tr(
                    "There is no player {dealer} to deal. Choose from 1 to {players} (BU-3).",
                    dealer=options.dealer,
                    players=players,
                )
            )
        return Museum(
            options=options,
            phase=Phase.DEAL if options.dealer else Phase.WHO_DEALS,
            dealer=(options.dealer or 1) - 1,
            hands=((),) * players,
            collected=((),) * players,
            keeping=(None,) * players,
        )

    def rematch_options(self, state: Museum, options: Options) -> Options:
        """BU-4: the deal moves one seat to the left."""
        return replace(options, dealer=(state.dealer + 1) % state.players + 1)

    def chance(self, state: Museum) -> Chance[Any] | None:
        if state.phase is Phase.WHO_DEALS:
            return any_seat(state.players)
        return Shuffle(len(DECK)) if state.phase is Phase.DEAL else None

    def resolve(self, state: Museum, outcome: Any) -> Museum:
        if state.phase is Phase.WHO_DEALS:
            return replace(state, dealer=outcome, phase=Phase.DEAL)
        return deal(state, outcome)

    def to_act(self, state: Museum) -> tuple[Seat, ...]:
        if state.phase is Phase.STOCKTAKE:
            return tuple(seat for seat, choice in enumerate(state.keeping) if choice is None)
        return (state.seat,) if state.phase in _ONE_SEAT_IS_DUE else ()

    def actions(self, state: Museum, seat: Seat) -> Sequence[MuseumAction]:
        if seat not in self.to_act(state):
            return ()
        if state.phase in (Phase.KEEP, Phase.STOCKTAKE):
            return _KEEPS
        swaps = [Swap(card) for card in dict.fromkeys(state.hands[seat])]
        if state.phase is Phase.ACCUSER_SWAP:
            return [*swaps, Pass()]
        actions = [*_discards(state.hands[seat]), *_other_actions(state, seat)] or [Pass()]
        return [*swaps, *actions] if seat in state.swap_rights else actions

    def objection(self, state: Museum, seat: Seat, action: MuseumAction) -> str:
        """None of these says more than its seat can see."""
        if state.phase is Phase.STOCKTAKE:
            return tr("It is time for a stocktake. Choose the one set that you keep (BU-16).")
        if state.phase is Phase.KEEP:
            return tr("Finish your Gold move. Choose the one set that you keep (BU-14).")
        if state.phase is Phase.ACCUSER_SWAP:
            return tr("Your accusation missed. Swap a card from your hand, or pass (BU-23).")
        if state.is_busted and isinstance(action, Nominate | Swap | GoldMove):
            return tr(
                "The bust has been caught, which ends that for good. Discard or collect (BU-10)."
            )
        return _in_a_turn(state, seat, action)

    def perform(self, state: Museum, seat: Seat, action: MuseumAction) -> Museum:
        match action:
            case Discard(cards):
                return discard(state, cards)
            case Collect(card):
                return collect(state, card)
            case Nominate(rival):
                return nominate(state, rival)
            case Swap(card):
                return swap(state, card)
            case GoldMove():
                return gold_move(state)
            case Keep(artefact):
                return keep(state, seat, artefact)
            case Pass():
                return end_turn(state)

    def time_limit(self, state: Museum) -> float | None:
        return None if state.options.untimed else 60.0 * state.options.minutes

    def run_out(self, state: Museum) -> Museum:
        return close(state)

    def winners(self, state: Museum) -> tuple[Seat, ...] | None:
        return state.winners if state.phase is Phase.OVER else None

    def view(self, state: Museum, viewer: Viewer) -> MuseumView:
        is_over, options = state.phase is Phase.OVER, state.options
        rounds_done = state.turns // state.players
        next_stocktake = (rounds_done // STOCKTAKE_EVERY + 1) * STOCKTAKE_EVERY
        return MuseumView(
            phase=state.phase,
            turn=state.seat if state.phase in _ONE_SEAT_IS_DUE else None,
            dealer=None if state.phase is Phase.WHO_DEALS else state.dealer,
            round=rounds_done + 1,
            last_round=UNTIMED_ROUNDS if options.untimed else None,
            cards_to_win=options.cards_to_win,
            next_stocktake=next_stocktake if options.stocktake else None,
            hand_sizes=tuple(len(hand) for hand in state.hands),
            collected=state.collected,
            discards=state.discards,
            is_busted=state.is_busted,
            swap_rights=tuple(seat in state.swap_rights for seat in range(state.players)),
            has_chosen=tuple(choice is not None for choice in state.keeping),
            centre=state.centre if is_over or viewer in state.centre_known_to else None,
            hand=None if viewer is None else state.hands[viewer],
            keeping=None if viewer is None else state.keeping[viewer],
            all_hands=state.hands if is_over else None,
        )

    def secrets(self, state: Museum) -> MuseumSecrets:
        return MuseumSecrets(state.hands, state.centre, state.keeping)

    def redraw(self, state: Museum, viewer: Viewer, rng: Random) -> Museum:
        if state.centre is None or state.phase is Phase.OVER:
            return state
        knows_centre = viewer in state.centre_known_to
        unseen = [card for seat, hand in enumerate(state.hands) if seat != viewer for card in hand]
        unseen += [] if knows_centre else [state.centre]
        pile = iter(rng.sample(unseen, len(unseen)))
        return replace(
            state,
            centre=state.centre if knows_centre else next(pile),
            hands=tuple(
                hand if seat == viewer else heap(*islice(pile, len(hand)))
                for seat, hand in enumerate(state.hands)
            ),
            keeping=tuple(
                choice if seat == viewer else choice and rng.choice(SETS)
                for seat, choice in enumerate(state.keeping)
            ),
        )

    def reveals(self, state: Museum, seat: Seat, action: MuseumAction) -> bool:
        if state.phase is Phase.STOCKTAKE:
            return state.keeping.count(None) == 1
        return not isinstance(action, Collect | Pass)


RULES = MuseumRules()


@lru_cache(maxsize=4096)
def _discards(hand: Cards) -> tuple[MuseumAction, ...]:
    """BU-5 and BU-7."""
    artefacts = without(hand, [BUST])
    mixes = (mix for size in range(MOST_DISCARDS) for mix in combinations(artefacts, size + 1))
    return tuple(Discard(mix) for mix in dict.fromkeys(mixes))


def _other_actions(museum: Museum, seat: Seat) -> Iterator[MuseumAction]:
    yield from (Collect(card) for card in dict.fromkeys(museum.discards))
    if not museum.is_busted:
        yield from (Nominate(rival) for rival in range(museum.players) if rival != seat)
    if BUST in museum.hands[seat] and not museum.has_swapped:
        yield GoldMove()


def deal(museum: Museum, order: Sequence[int]) -> Museum:
    """BU-3, BU-4 and BU-24."""
    centre, *rest = (DECK[position] for position in order)
    at_a_time = 1 if museum.options.even_deal else 2
    hands: list[list[Card]] = [[] for _ in museum.hands]
    for dealt, card in enumerate(rest):
        hands[(museum.dealer + 1 + dealt // at_a_time) % museum.players].append(card)
    museum = replace(museum, centre=centre, hands=tuple(heap(*hand) for hand in hands))
    return _won(museum) or replace(museum, phase=Phase.TURN)


def discard(museum: Museum, cards: Cards) -> Museum:
    return end_turn(_laid_down(museum, museum.seat, cards))


def collect(museum: Museum, card: Card) -> Museum:
    seat = museum.seat
    return end_turn(
        replace(
            museum,
            hands=with_seat(museum.hands, seat, heap(*museum.hands[seat], card)),
            collected=with_seat(museum.collected, seat, heap(*museum.collected[seat], card)),
            discards=without(museum.discards, [card]),
        )
    )


def nominate(museum: Museum, rival: Seat) -> Museum:
    """BU-8 to BU-12, and BU-23."""
    if BUST in museum.hands[rival]:
        hands = with_seat(museum.hands, rival, without(museum.hands[rival], [BUST]))
        return end_turn(replace(museum, hands=hands, is_busted=True, swap_rights=frozenset()))
    if not museum.options.accuser_swaps:
        return end_turn(replace(museum, swap_rights=museum.swap_rights | {rival}))
    if museum.hands[museum.seat]:
        return replace(museum, phase=Phase.ACCUSER_SWAP)
    return end_turn(museum)


def swap(museum: Museum, card: Card) -> Museum:
    museum = replace(_traded(museum, card), centre_known_to=(museum.seat,))
    if museum.phase is Phase.ACCUSER_SWAP:
        return end_turn(museum)
    rights = museum.swap_rights - {museum.seat}
    return _won(museum) or replace(museum, swap_rights=rights, has_swapped=True)


def gold_move(museum: Museum) -> Museum:
    """BU-13 and BU-14."""
    museum = replace(_traded(museum, BUST), centre_known_to=(None, *range(museum.players)))
    return _won(museum) or replace(museum, phase=Phase.KEEP)


def keep(museum: Museum, seat: Seat, artefact: Artefact) -> Museum:
    """BU-14, or in a stocktake, BU-16."""
    if museum.phase is Phase.KEEP:
        return end_turn(_only(museum, seat, artefact))
    museum = replace(museum, keeping=with_seat(museum.keeping, seat, artefact))
    choices = [choice for choice in museum.keeping if choice]
    if len(choices) < museum.players:
        return museum
    for curator, choice in enumerate(choices):
        museum = _only(museum, curator, choice)
    museum = replace(museum, keeping=(None,) * museum.players)
    return _won(museum) or _next_turn(museum)


def end_turn(museum: Museum) -> Museum:
    if won := _won(museum):
        return won
    museum = replace(museum, swap_rights=museum.swap_rights - {museum.seat}, has_swapped=False)
    if museum.options.stocktake and (museum.turns + 1) % (STOCKTAKE_EVERY * museum.players) == 0:
        return replace(museum, phase=Phase.STOCKTAKE)
    return _next_turn(museum)


def close(museum: Museum) -> Museum:
    """BU-21: the bust wins."""
    return replace(museum, phase=Phase.OVER)


def _next_turn(museum: Museum) -> Museum:
    if museum.options.untimed and museum.turns + 1 == UNTIMED_ROUNDS * museum.players:
        return close(museum)
    return replace(museum, phase=Phase.TURN, turns=museum.turns + 1)


def _won(museum: Museum) -> Museum | None:
    enough = museum.options.cards_to_win
    winners = tuple(seat for seat, hand in enumerate(museum.hands) if is_display(hand, enough))
    return replace(museum, phase=Phase.OVER, winners=winners) if winners else None


def _traded(museum: Museum, card: Card) -> Museum:
    assert museum.centre is not None
    hand = heap(*without(museum.hands[museum.seat], [card]), museum.centre)
    return replace(museum, hands=with_seat(museum.hands, museum.seat, hand), centre=card)


def _only(museum: Museum, seat: Seat, artefact: Artefact) -> Museum:
    others = tuple(card for card in museum.hands[seat] if card not in (artefact, BUST))
    return _laid_down(museum, seat, others)


def _laid_down(museum: Museum, seat: Seat, cards: Cards) -> Museum:
    return replace(
        museum,
        hands=with_seat(museum.hands, seat, without(museum.hands[seat], cards)),
        collected=with_seat(museum.collected, seat, without(museum.collected[seat], cards)),
        discards=heap(*museum.discards, *cards),
    )


def _in_a_turn(museum: Museum, seat: Seat, action: MuseumAction) -> str:
    match action:
        case Discard(cards):
            return _to_discarding(cards)
        case Collect(card):
            return tr(
                "There is no {card} in the discards. Collect a card that is there (BU-6).",
                card=NAMES[card],
            )
        case Nominate():
            return tr("You can accuse only one of the other players. Choose a rival (BU-9).")
        case Swap(card) if seat in museum.swap_rights:
            return tr("You hold no {card}. Swap a card from your hand (BU-11).", card=NAMES[card])
        case Swap():
            return tr("A swap is for someone just wrongly accused, once. Take an action (BU-12).")
        case GoldMove() if BUST in museum.hands[seat]:
            return tr("A turn with a swap has no Gold move. Take another action (BU-12).")
        case GoldMove():
            return tr("Only whoever holds the bust has a Gold move. Take another action (BU-13).")
        case Keep():
            return tr("A set is named only in a Gold move or a stocktake. Take an action (BU-14).")
    return tr("You may pass only when there is nothing else to do. Take an action (BU-7).")


def _to_discarding(cards: Cards) -> str:
    if BUST in cards:
        return tr("The bust cannot be discarded. Choose only artefacts (BU-7).")
    if not 0 < len(cards) <= MOST_DISCARDS:
        return tr(
            "A discard is one, two or three cards, not {count}. Choose again (BU-5, BU-7).",
            count=len(cards),
        )
    return tr("You do not hold all of those. Discard cards from your hand (BU-5).")
