"""The rules of Treasure Hunt."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from treasureboard.board.squares import Square, in_reading_order, squares
from treasureboard.board.text import joined, sentences, translator
from treasureboard.games.chance import DIRECTION_DIE, Chance, any_seat
from treasureboard.games.hints import Heat, heat, scatter
from treasureboard.games.rules import AgainstTheRulesError, Rules, Seat, Viewer
from treasureboard.games.tuples import with_seat
from treasureboard_games.treasure_hunt import beach
from treasureboard_games.treasure_hunt.beach import reach
from treasureboard_games.treasure_hunt.state import (
    Dig,
    EndTurn,
    Hunt,
    HuntAction,
    HuntSecrets,
    HuntView,
    Idleness,
    MoveTo,
    Options,
    Phase,
    Roll,
    Seen,
    Shaken,
    Steal,
    Take,
)

tr = translator(__name__)

HIGH_TIDE_ROUNDS = 60
_FIXED_ACTIONS: dict[Phase, tuple[HuntAction, ...]] = {
    Phase.ROLL: (Roll(),),
    Phase.DIG: (Dig(), EndTurn()),
    Phase.TAKE: (Take(), EndTurn()),
    Phase.END: (EndTurn(),),
}
_SEAT_IS_DUE = frozenset({*_FIXED_ACTIONS, Phase.MOVE, Phase.STEAL})
_NOBODYS_TURN = frozenset({Phase.SHAKE, Phase.WHO_STARTS, Phase.OVER})


class HuntRules(Rules[Hunt, HuntAction]):
    options_type = Options
    action_type = HuntAction
    correction_type = Shaken | Seen

    def start(self, players: int, options: Options) -> Hunt:
        coins, target = beach.coin_count(players, options), beach.target(players, options)
        if target > coins:
            raise AgainstTheRulesError(
                tr(
                    "Nobody can bank {target} coins if only {coins} are buried. "
                    "Bury more, or ask for fewer (TH-26).",
                    target=target,
                    coins=coins,
                )
            )
        side = options.side or beach.usual_side(players)
        homes = beach.homes(side, players)
        return Hunt(
            options=options,
            side=side,
            homes=homes,
            pawns=homes,
            carrying=(False,) * players,
            banked=(0,) * players,
        )

    def chance(self, state: Hunt) -> Chance[Any] | None:
        if state.phase in _SEAT_IS_DUE:
            return None
        match state.phase:
            case Phase.ROLLING | Phase.STEALING:
                return DIRECTION_DIE
            case Phase.SHAKE:
                return _burial(state)
            case Phase.WHO_STARTS:
                return any_seat(state.players)
        return None

    def resolve(self, state: Hunt, outcome: Any) -> Hunt:
        match state.phase:
            case Phase.ROLLING:
                return replace(state, roll=outcome, phase=Phase.MOVE)
            case Phase.STEALING:
                return settle_steal(state, outcome)
            case Phase.SHAKE:
                return replace(_buried(state, outcome), phase=Phase.WHO_STARTS)
        return replace(state, seat=outcome, phase=Phase.ROLL)

    def to_act(self, state: Hunt) -> tuple[Seat, ...]:
        return (state.seat,) if state.phase in _SEAT_IS_DUE else ()

    def actions(self, state: Hunt, seat: Seat) -> Sequence[HuntAction]:
        if seat != state.seat:
            return ()
        if fixed := _FIXED_ACTIONS.get(state.phase):
            return fixed
        if state.phase is Phase.MOVE:
            return [MoveTo(square) for square in destinations(state)]
        if state.phase is Phase.STEAL:
            steals = [Steal(victim) for victim in victims(state, state.here)]
            return [*steals, *_FIXED_ACTIONS[Phase.END if state.here in state.homes else Phase.DIG]]
        return ()

    def objection(self, state: Hunt, seat: Seat, action: HuntAction) -> str:
        if state.phase is Phase.ROLL:
            return tr("A turn begins with a roll. Roll first (TH-7).")
        if state.phase is Phase.MOVE:
            if isinstance(action, MoveTo):
                return _to_moving(state, action.to)
            return tr(
                "You have rolled. Now move, or stay put by moving to {square} (TH-7).",
                square=state.here,
            )
        match action:
            case Steal(victim):
                return _to_stealing(state, victim)
            case Dig() if state.here in state.homes:
                return tr("Nobody may dig on a home. End your turn (TH-15).")
            case Dig():
                return tr("You get one dig a turn. End your turn (TH-15).")
            case Take():
                return _to_taking(state)
        return tr("You get one roll and one move a turn. Finish your turn (TH-7).")

    def perform(self, state: Hunt, seat: Seat, action: HuntAction) -> Hunt:
        match action:
            case Roll():
                return replace(state, phase=Phase.ROLLING)
            case MoveTo(to):
                return move(state, to)
            case EndTurn():
                return end_turn(state)
            case Dig():
                return dig(state)
            case Take():
                return take(state)
            case Steal(victim):
                return steal(state, victim)

    def correct(self, state: Hunt, correction: Shaken | Seen) -> Hunt:
        if isinstance(correction, Seen):
            others = state.coins - {correction.square}
            return replace(state, coins=others | {correction.square} if correction.coin else others)
        if not has_begun(state):
            return _buried(state, _burial(state).check(correction))
        beach.check_shake(correction, state.side, coins_hidden(state))
        # A dig that was under way is lost with the rest: its well now holds something else.
        return replace(
            state,
            coins=frozenset(correction.coins),
            dug=frozenset(),
            last_dug=None,
            digging=None,
            phase=Phase.END if state.digging else state.phase,
        )

    def winners(self, state: Hunt) -> tuple[Seat, ...] | None:
        return state.winners or None

    def view(self, state: Hunt, viewer: Viewer) -> HuntView:
        is_over = state.phase is Phase.OVER
        # Once it is over, the round is that of the turn which ended it.
        turns = state.turns - 1 if is_over else state.turns
        return HuntView(
            side=state.side,
            target=beach.target(state.players, state.options),
            hidden=coins_hidden(state),
            from_bank=state.from_bank,
            phase=state.phase,
            turn=None if state.phase in _NOBODYS_TURN else state.seat,
            round=turns // state.players + 1,
            last_round=HIGH_TIDE_ROUNDS if state.options.high_tide else None,
            roll=state.roll,
            reach=tuple(destinations(state)) if state.phase is Phase.MOVE else (),
            steal_roll=state.steal_roll,
            homes=state.homes,
            pawns=state.pawns,
            carrying=state.carrying,
            banked=state.banked,
            dug={
                square: "coin" if square in state.coins else "empty"
                for square in in_reading_order(marked(state))
            },
            digging=state.digging,
            left_buried=in_reading_order(state.coins) if is_over else None,
            hints=hints(state),
            idle=idleness(state),
        )

    def secrets(self, state: Hunt) -> HuntSecrets:
        return HuntSecrets(in_reading_order(state.coins))

    def redraw(self, state: Hunt, viewer: Viewer, rng: Random) -> Hunt:
        if state.phase is Phase.OVER:
            return state
        unopened = [square for square in squares(state.side) if square not in state.dug]
        # Agreeing with these hints agrees with all earlier ones: only a dig has cooled any since.
        given = {at: hint_at(state, at) for at in state.dug} if state.options.hints else {}
        count = len(state.coins - state.dug)
        buried = scatter(count, unopened, given, rng, unfelt=state.homes)
        return replace(state, coins=(state.coins & state.dug) | buried)

    def reveals(self, state: Hunt, seat: Seat, action: HuntAction) -> bool:
        return isinstance(action, Dig)


RULES = HuntRules()


def has_begun(hunt: Hunt) -> bool:
    """Whether the first roll has been made."""
    return hunt.turns > 0 or hunt.roll is not None


def coins_hidden(hunt: Hunt) -> int:
    return beach.coin_count(hunt.players, hunt.options) - sum(hunt.carrying) - sum(hunt.banked)


def marked(hunt: Hunt) -> frozenset[Square]:
    """TH-19 and TH-24: the squares whose contents are on show."""
    if hunt.options.from_memory and hunt.phase is not Phase.OVER:
        return hunt.dug & {hunt.digging}
    return hunt.dug


def hint_at(hunt: Hunt, square: Square) -> Heat:
    """TH-27. Only a dig changes it, so taking a coin reveals nothing and can be undone."""
    return heat(square, hunt.coins.difference(hunt.dug, hunt.homes))


def hints(hunt: Hunt) -> dict[Square, Heat]:
    shown = marked(hunt) if hunt.options.hints else ()
    return {square: hint_at(hunt, square) for square in in_reading_order(shown)}


def worth_digging(hunt: Hunt, among: Iterable[Square]) -> list[Square]:
    """Keep the squares that may hold a coin, going only by what is on show."""
    on_show, hidden = marked(hunt), coins_hidden(hunt)
    return [
        at
        for at in among
        if (at in hunt.coins if at in on_show else hidden and at not in hunt.homes)
    ]


def idleness(hunt: Hunt) -> Idleness | None:
    """Say whether a roll offers nothing, going only by what is on show. It forbids no action."""
    if hunt.phase is not Phase.MOVE:
        return None
    here, choices = hunt.here, destinations(hunt)
    sand = worth_digging(hunt, choices)
    if hunt.carrying[hunt.seat]:
        home = hunt.homes[hunt.seat]
        far = beach.steps_between(here, home)
        if any(beach.steps_between(at, home) < far for at in choices):
            return None
    elif sand or squares_to_rob(hunt):
        return None
    return "stuck" if choices == [here] and marked(hunt).issuperset(sand) else "fruitless"


def _burial(hunt: Hunt) -> beach.Burial:
    return beach.Burial(hunt.players, hunt.options, hunt.options.side)


def _buried(hunt: Hunt, shaken: Shaken) -> Hunt:
    homes = beach.homes(shaken.side, hunt.players)
    laid_out = replace(hunt, side=shaken.side, homes=homes, pawns=homes)
    return replace(laid_out, coins=frozenset(shaken.coins), from_bank=shaken.from_bank)


def destinations(hunt: Hunt) -> list[Square]:
    """TH-7 to TH-10. A home with its owner on it is barred, but a visitor may stay there."""
    assert hunt.roll is not None
    here, homes = hunt.here, hunt.homes
    return [
        square
        for square in reach(hunt.side, here, hunt.roll, hunt.options.diagonals)
        if square not in homes or square == here or hunt.pawns[homes.index(square)] != square
    ]


def victims(hunt: Hunt, square: Square) -> list[Seat]:
    """TH-12 to TH-14: who has a coin on this square for the seat that is due to steal."""
    if hunt.carrying[hunt.seat]:
        return []
    return [
        seat
        for seat, pawn in enumerate(hunt.pawns)
        if seat != hunt.seat
        and (hunt.carrying[seat] if pawn == square else _has_savings(hunt, seat, square))
    ]


def squares_to_rob(hunt: Hunt) -> list[Square]:
    return [at for at in destinations(hunt) if at != hunt.here and victims(hunt, at)]


def _has_savings(hunt: Hunt, seat: Seat, square: Square) -> bool:
    return hunt.homes[seat] == square and hunt.banked[seat] > 0


def move(hunt: Hunt, to: Square) -> Hunt:
    may_steal = to != hunt.here and victims(hunt, to)
    return replace(
        hunt,
        pawns=with_seat(hunt.pawns, hunt.seat, to),
        phase=Phase.STEAL if may_steal else _dig_or_end(hunt, to),
    )


def steal(hunt: Hunt, victim: Seat) -> Hunt:
    if hunt.pawns[victim] == hunt.here:
        return replace(hunt, victim=victim, phase=Phase.STEALING)
    return replace(
        hunt,
        victim=victim,
        banked=with_seat(hunt.banked, victim, hunt.banked[victim] - 1),
        carrying=with_seat(hunt.carrying, hunt.seat, True),
        phase=Phase.END,
    )


def settle_steal(hunt: Hunt, face: str) -> Hunt:
    """TH-13."""
    assert hunt.victim is not None
    carrying = hunt.carrying
    if face == "1":
        carrying = with_seat(with_seat(carrying, hunt.victim, False), hunt.seat, True)
    return replace(hunt, steal_roll=face, carrying=carrying, phase=_dig_or_end(hunt, hunt.here))


def dig(hunt: Hunt) -> Hunt:
    """TH-15 and TH-16."""
    here = hunt.here
    may_take = here in hunt.coins and not hunt.carrying[hunt.seat]
    return replace(
        hunt,
        dug=hunt.dug | {here},
        digs=hunt.digs + 1,
        digging=here,
        last_dug=here,
        phase=Phase.TAKE if may_take else Phase.END,
    )


def take(hunt: Hunt) -> Hunt:
    return replace(
        hunt,
        coins=hunt.coins - {hunt.here},
        has_taken=True,
        carrying=with_seat(hunt.carrying, hunt.seat, True),
        phase=Phase.END,
    )


def end_turn(hunt: Hunt) -> Hunt:
    """TH-17, then the ways to win: TH-20 and TH-25."""
    seat, carrying, banked = hunt.seat, hunt.carrying, hunt.banked
    if carrying[seat] and hunt.here == hunt.homes[seat]:
        carrying, banked = (
            with_seat(carrying, seat, False),
            with_seat(banked, seat, banked[seat] + 1),
        )

    winners: tuple[Seat, ...] = ()
    if banked[seat] >= beach.target(hunt.players, hunt.options):
        winners = (seat,)
    elif hunt.options.high_tide and hunt.turns + 1 == HIGH_TIDE_ROUNDS * hunt.players:
        hauls = list(zip(banked, carrying, strict=True))
        winners = tuple(leader for leader, haul in enumerate(hauls) if haul == max(hauls))

    return replace(
        hunt,
        carrying=carrying,
        banked=banked,
        winners=winners,
        phase=Phase.OVER if winners else Phase.ROLL,
        seat=(seat + 1) % hunt.players,
        turns=hunt.turns + 1,
        roll=None,
        victim=None,
        steal_roll=None,
        digging=None,
        has_taken=False,
    )


def _dig_or_end(hunt: Hunt, square: Square) -> Phase:
    return Phase.END if square in hunt.homes else Phase.DIG


def _to_moving(hunt: Hunt, to: Square) -> str:
    assert hunt.roll is not None
    if to in reach(hunt.side, hunt.here, hunt.roll, hunt.options.diagonals):
        why, rule = tr("You cannot land on a home while its owner stands there."), "TH-9"
    else:
        why = tr(
            "A roll of {roll} does not reach {to} from {here}.",
            roll=hunt.roll,
            to=to,
            here=hunt.here,
        )
        rule = "TH-7"
    choices = joined(", ", destinations(hunt))
    return sentences(why, tr("Choose from {squares} ({rule}).", squares=choices, rule=rule))


def _to_stealing(hunt: Hunt, victim: Seat) -> str:
    if hunt.victim is not None:
        return tr("You get one try at stealing a turn. Finish your turn (TH-14).")
    if hunt.digging:
        return tr("Stealing comes before digging. Finish your turn (TH-14).")
    if hunt.carrying[hunt.seat]:
        return tr("You need empty hands to steal. Carry your coin home first (TH-14).")
    return tr(
        "Seat {seat} has nothing here for you to steal. Move onto a rival who carries a coin, "
        "or onto a home that holds one while its owner is away (TH-12 to TH-14).",
        seat=victim,
    )


def _to_taking(hunt: Hunt) -> str:
    if not hunt.digging:
        return tr("You can only take a coin that you have just dug up. Dig first (TH-15).")
    if hunt.carrying[hunt.seat]:
        return tr("A pawn holds one coin at most. End your turn (TH-11).")
    return tr("There is no coin in {square}. End your turn (TH-15).", square=hunt.digging)
