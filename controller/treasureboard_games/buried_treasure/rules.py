"""The rules of Buried Treasure."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from treasureboard.board.squares import Square, position
from treasureboard.board.text import joined, translator
from treasureboard.games.chance import Chance, OneOf, Shuffle, any_seat
from treasureboard.games.rules import AgainstTheRulesError, Rules, Seat, Viewer
from treasureboard.games.tuples import with_seat
from treasureboard_games.buried_treasure.state import (
    CARDS,
    MAP,
    Card,
    Claim,
    Claimed,
    Dig,
    Dug,
    EndTurn,
    Hint,
    Island,
    IslandAction,
    IslandSecrets,
    IslandView,
    Options,
    Phase,
    PickUp,
)

tr = translator(__name__)

TOKENS = 8
LAST_CALL_ROUND = 21
_SEAT_IS_DUE = frozenset({Phase.CHOOSE, Phase.REPLACE, Phase.FOLLOW_UP})
_DIGS = {square: Dig(square) for square in MAP}
_CLAIMS = tuple(Claim(square) for square in MAP)
_SWAPS_A_REDRAW = 60


class IslandRules(Rules[Island, IslandAction]):
    options_type = Options
    action_type = IslandAction
    has_secrets = True

    def start(self, players: int, options: Options) -> Island:
        if options.single_token and options.eight_digs:
            raise AgainstTheRulesError(
                tr("Eight digs cannot be played with Single token. Turn one of them off (BT-22).")
            )
        return Island(options=options, hands=((),) * players, tokens=((),) * players)

    def chance(self, state: Island) -> Chance[Any] | None:
        match state.phase:
            case Phase.BURY:
                return OneOf(MAP)
            case Phase.DEAL:
                return Shuffle(len(CARDS) - 2)
            case Phase.WHO_STARTS:
                return any_seat(state.players)
        return None

    def resolve(self, state: Island, outcome: Any) -> Island:
        if state.phase is Phase.BURY:
            return replace(state, treasure=outcome, phase=Phase.DEAL)
        if state.phase is Phase.WHO_STARTS:
            return replace(state, seat=outcome, starter=outcome, phase=Phase.CHOOSE)
        assert state.treasure is not None
        others = [card for card in CARDS if card not in state.treasure]
        hands = _dealt([others[place] for place in outcome], state.players)
        return replace(state, hands=hands, phase=Phase.WHO_STARTS)

    def to_act(self, state: Island) -> tuple[Seat, ...]:
        return (state.seat,) if state.phase in _SEAT_IS_DUE else ()

    def actions(self, state: Island, seat: Seat) -> Sequence[IslandAction]:
        if seat not in self.to_act(state):
            return ()
        if state.phase is Phase.FOLLOW_UP:
            return (EndTurn(), *_CLAIMS)
        claims = _CLAIMS if may_claim(state) else ()
        if must_pick_up(state):
            return (*map(PickUp, state.tokens[seat]), *claims)
        digs = [_DIGS[square] for square in diggable(state)]
        return (*digs, *claims)

    def objection(self, state: Island, seat: Seat, action: IslandAction) -> str:
        if isinstance(action, Dig | Claim) and action.at not in MAP:
            return tr(
                "The map has no {square}. Choose a square from A1 to G7 (BT-2).", square=action.at
            )
        if state.phase is Phase.FOLLOW_UP:
            return tr("You have had your dig. Claim the treasure, or end your turn (BT-9).")
        if must_claim(state):
            if is_last_call(state):
                return tr("It is the last call. Claim the treasure (BT-18).")
            return tr("You have had your eight digs. Claim the treasure (BT-22).")
        if isinstance(action, Dig):
            return _to_digging(state, action.at)
        if state.phase is Phase.REPLACE:
            return tr("You have picked up a token. Dig with it on a free square (BT-10).")
        if isinstance(action, PickUp):
            return _to_picking_up(state, action.square)
        if state.options.finders_keepers:
            return tr(
                "There is no claiming or passing. Dig where you think the chest lies (BT-24)."
            )
        return tr("You cannot pass. Dig, or claim the treasure (BT-6).")

    def perform(self, state: Island, seat: Seat, action: IslandAction) -> Island:
        match action:
            case Dig(square):
                return dig(state, square)
            case PickUp(square):
                return pick_up(state, square)
            case Claim(square):
                return claim(state, square)
            case EndTurn():
                return pass_on(state)

    def winners(self, state: Island) -> tuple[Seat, ...] | None:
        return None if state.winner is None else (state.winner,)

    def view(self, state: Island, viewer: Viewer) -> IslandView:
        is_over, seats = state.phase is Phase.OVER, range(state.players)
        return IslandView(
            phase=state.phase,
            turn=state.seat if state.phase in _SEAT_IS_DUE else None,
            round=state.round,
            must_claim=must_claim(state),
            finders_keepers=state.options.finders_keepers,
            tokens=state.tokens,
            spare=tuple(spare(state, seat) for seat in seats),
            lifted=state.lifted,
            digs=state.digs,
            wrong_claims=state.wrong_claims,
            you=viewer,
            hands=tuple(state.hands[seat] if is_over or seat == viewer else None for seat in seats),
            treasure=state.treasure if is_over or viewer in state.out else None,
        )

    def secrets(self, state: Island) -> IslandSecrets:
        return IslandSecrets(state.treasure, state.hands)

    def redraw(self, state: Island, viewer: Viewer, rng: Random) -> Island:
        """Swap unseen cards at random, keeping each swap that leaves every answer true."""
        view = self.view(state, viewer)
        seen = {*(view.treasure or ""), *(card for hand in view.hands for card in hand or ())}
        unseen = [card for card in CARDS if card not in seen]
        if not unseen or state.treasure is None:
            return state
        for _ in range(_SWAPS_A_REDRAW):
            swapped = _swapped(state, *rng.sample(unseen, 2))
            state = swapped if _fits_the_record(swapped) else state
        return state

    def reveals(self, state: Island, seat: Seat, action: IslandAction) -> bool:
        return isinstance(action, Dig | Claim)


RULES = IslandRules()


def _dealt(deck: Sequence[Card], players: int) -> tuple[tuple[Card, ...], ...]:
    return tuple(tuple(sorted(deck[seat::players], key=CARDS.index)) for seat in range(players))


def _swapped(island: Island, one: Card, other: Card) -> Island:
    swap = str.maketrans(one + other, other + one)
    deck = [card.translate(swap) for cards in zip(*island.hands, strict=True) for card in cards]
    treasure = (island.treasure or "").translate(swap)
    return replace(island, treasure=treasure, hands=_dealt(deck, island.players))


def _fits_the_record(island: Island) -> bool:
    return (
        island.treasure in MAP
        and all(claimed.square != island.treasure for claimed in island.wrong_claims)
        and not (island.options.finders_keepers and _has_been_dug_up(island))
        and all(answers(island, dug.seat, dug.square) == dug for dug in island.digs)
    )


def _has_been_dug_up(island: Island) -> bool:
    return any(dug.square == island.treasure for dug in island.digs)


def hint_at(square: Square, treasure: Square) -> Hint:
    """BT-23."""
    return "warm" if steps_between(square, treasure) <= 1 else "cold"


def steps_between(start: Square, end: Square) -> int:
    (row, column), (end_row, end_column) = position(start), position(end)
    return abs(row - end_row) + abs(column - end_column)


_NEIGHBOURS = {start: [end for end in MAP if steps_between(start, end) == 1] for start in MAP}


def spare(island: Island, seat: Seat) -> int:
    return (1 if island.options.single_token else TOKENS) - len(island.tokens[seat])


def is_last_call(island: Island) -> bool:
    return island.options.last_call and island.round >= LAST_CALL_ROUND


def must_claim(island: Island) -> bool:
    """BT-18 and BT-22."""
    is_spent = island.options.eight_digs and not spare(island, island.seat)
    return island.phase is Phase.CHOOSE and (is_spent or is_last_call(island))


def may_claim(island: Island) -> bool:
    """BT-12 and BT-24: in place of a dig."""
    is_the_way_to_win = not island.options.finders_keepers or must_claim(island)
    return island.phase is Phase.CHOOSE and is_the_way_to_win


def must_pick_up(island: Island) -> bool:
    """BT-10: the seat that is due may dig, but only with a token from the map."""
    is_spent = not island.options.single_token and not spare(island, island.seat)
    return island.phase is Phase.CHOOSE and is_spent and not must_claim(island)


def diggable(island: Island) -> list[Square]:
    """List where the seat that is due may put a token."""
    if island.phase not in (Phase.CHOOSE, Phase.REPLACE) or must_claim(island):
        return []
    taken, own = {island.lifted}.union(*island.tokens), island.tokens[island.seat]
    if island.options.single_token and own:
        return [square for square in _NEIGHBOURS[own[0]] if square not in taken] or [own[0]]
    return [square for square in MAP if square not in taken]


def asked(seat: Seat, players: int, options: Options) -> list[Seat]:
    """BT-8 and BT-21: the rivals whom a dig can reach, in order."""
    last = 1 if options.neighbour_only else players - 1
    return [(seat + left) % players for left in range(1, last + 1)]


def answers(island: Island, seat: Seat, square: Square) -> Dug:
    assert island.treasure is not None
    rivals = asked(seat, island.players, island.options)
    hint = hint_at(square, island.treasure) if island.options.hints else None
    for count, rival in enumerate(rivals):
        if any(card in island.hands[rival] for card in square):
            return Dug(seat, square, tuple(rivals[:count]), rival, hint)
    return Dug(seat, square, tuple(rivals), None, hint)


def pick_up(island: Island, square: Square) -> Island:
    kept = tuple(token for token in island.tokens[island.seat] if token != square)
    tokens = with_seat(island.tokens, island.seat, kept)
    return replace(island, tokens=tokens, lifted=square, phase=Phase.REPLACE)


def dig(island: Island, square: Square) -> Island:
    seat, dug = island.seat, answers(island, island.seat, square)
    kept = () if island.options.single_token else island.tokens[seat]
    island = replace(
        island,
        tokens=with_seat(island.tokens, seat, (*kept, square)),
        lifted=None,
        digs=(*island.digs, dug),
        phase=Phase.FOLLOW_UP,
    )
    if island.options.finders_keepers:
        return _won(island, seat) if square == island.treasure else pass_on(island)
    return island if dug.no is None else pass_on(island)


def claim(island: Island, square: Square) -> Island:
    if square == island.treasure:
        return _won(island, island.seat)
    island = replace(
        island,
        wrong_claims=(*island.wrong_claims, Claimed(island.seat, square)),
        tokens=with_seat(island.tokens, island.seat, ()),
    )
    last, *others = set(range(island.players)).difference(island.out)
    return pass_on(island) if others else _won(island, last)


def _won(island: Island, winner: Seat) -> Island:
    return replace(island, winner=winner, phase=Phase.OVER, turns=island.turns + 1)


def pass_on(island: Island) -> Island:
    return _to_the_left(replace(island, turns=island.turns + 1))


def _to_the_left(island: Island) -> Island:
    seat = (island.seat + 1) % island.players
    round_ = island.round + (seat == island.starter)
    island = replace(island, seat=seat, round=round_, phase=Phase.CHOOSE)
    return _to_the_left(island) if seat in island.out else island


def _to_digging(island: Island, square: Square) -> str:
    if must_pick_up(island):
        return tr("All eight of your tokens are down. Pick one up first (BT-10).")
    if square == island.lifted:
        return tr(
            "That token came from {square}. Dig on a different square (BT-10).", square=square
        )
    if island.options.single_token and island.tokens[island.seat]:
        return tr(
            "Your token steps up, down, left or right to a free square: {squares} (BT-20).",
            squares=joined(", ", diggable(island)),
        )
    return tr("There is a token on {square} already. Dig on a free square (BT-6).", square=square)


def _to_picking_up(island: Island, square: Square) -> str:
    if island.options.single_token:
        return tr("A single token is never picked up. Dig where it is to go (BT-19).")
    if must_pick_up(island):
        return tr("You have no token on {square}. Pick up one of your own (BT-10).", square=square)
    return tr("Tokens stay put until all eight of yours are down. Dig with a new one (BT-10).")
