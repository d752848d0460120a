"""The rules of Gem Hunter."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from treasureboard.board.squares import LARGEST_SIDE, Square, in_reading_order
from treasureboard.board.text import joined, sentences, translator
from treasureboard.games.chance import Chance, OneOf, Shuffle
from treasureboard.games.hints import Heat, heat, scatter
from treasureboard.games.rules import AgainstTheRulesError, Rules, Seat, Viewer
from treasureboard.games.tuples import with_seat
from treasureboard_games.gem_hunter import floor
from treasureboard_games.gem_hunter.state import (
    Enter,
    MoveTo,
    Options,
    OtherTray,
    Phase,
    Roll,
    Sidestep,
    Tile,
    Tomb,
    TombAction,
    TombSecrets,
    TombView,
    Turned,
)

tr = translator(__name__)

ROUNDS_TO_A_GLINT = 6
NAMING_A_SQUARE: dict[Phase, type[Enter | MoveTo | Sidestep]] = {
    Phase.ENTER: Enter,
    Phase.MOVE: MoveTo,
    Phase.SIDESTEP: Sidestep,
}
_SEAT_IS_DUE = frozenset({*NAMING_A_SQUARE, Phase.ROLL})


class TombRules(Rules[Tomb, TombAction]):
    options_type = Options
    action_type = TombAction
    correction_type = OtherTray

    def start(self, players: int, options: Options) -> Tomb:
        return Tomb(
            options=options,
            phase=Phase.SHUFFLE if options.rows and options.columns else Phase.MEASURE,
            rows=options.rows or LARGEST_SIDE,
            columns=options.columns or LARGEST_SIDE,
            pawns=(None,) * players,
            gems=(0,) * players,
            skips=(False,) * players,
            contenders=tuple(range(players)),
        )

    def chance(self, state: Tomb) -> Chance[Any] | None:
        match state.phase:
            case Phase.ROLLING | Phase.WHO_STARTS:
                return floor.D4
            case Phase.GLINT:
                return OneOf(in_reading_order(_hidden_gems(state) - state.glints))
            case Phase.SHUFFLE:
                return Shuffle(state.rows * state.columns)
            case Phase.MEASURE:
                return floor.TraySide()
        return None

    def resolve(self, state: Tomb, outcome: Any) -> Tomb:
        match state.phase:
            case Phase.ROLLING:
                return rolled(state, int(outcome))
            case Phase.WHO_STARTS:
                return bid(state, int(outcome))
            case Phase.GLINT:
                return glint(state, outcome)
            case Phase.SHUFFLE:
                return _laid(state, outcome)
        return measured(state, outcome)

    def to_act(self, state: Tomb) -> tuple[Seat, ...]:
        return (state.seat,) if state.phase in _SEAT_IS_DUE else ()

    def actions(self, state: Tomb, seat: Seat) -> Sequence[TombAction]:
        if seat not in self.to_act(state):
            return ()
        if state.phase is Phase.ROLL:
            return (Roll(),)
        return [NAMING_A_SQUARE[state.phase](square) for square in choices(state)]

    def objection(self, state: Tomb, seat: Seat, action: TombAction) -> str:
        match state.phase, action:
            case Phase.ENTER, Enter(to) if to in state.pawns:
                return tr("Someone is standing on {to}. Enter on a free tile (GH-6).", to=to)
            case Phase.ENTER, Enter(to):
                last = floor.grid(state.rows, state.columns)[-1]
                return tr(
                    "There is no tile on {to}. Choose one between A1 and {last} (GH-22).",
                    to=to,
                    last=last,
                )
            case Phase.ENTER, _:
                return tr(
                    "You are outside the tomb. Pick a tile to enter on, without rolling (GH-5)."
                )
            case Phase.ROLL, _:
                return tr("A turn inside the tomb begins with a roll. Roll first (GH-7).")
            case Phase.MOVE, MoveTo(to):
                return _to_moving(state, to)
            case Phase.MOVE, _:
                why = tr("You have rolled {roll}, and must move.", roll=state.roll)
                return _with_the_choices(state, why, "GH-8")
            case _, Sidestep(to):
                why = tr("{to} is no free tile beside {aim}.", to=to, aim=state.aim)
                return _with_the_choices(state, why, "GH-10")
        why = tr("Two pawns never share a tile, so step aside from {aim}.", aim=state.aim)
        return _with_the_choices(state, why, "GH-9")

    def perform(self, state: Tomb, seat: Seat, action: TombAction) -> Tomb:
        if isinstance(action, Roll):
            return replace(state, phase=Phase.ROLLING, turned=None)
        if action.to in state.pawns:
            return replace(state, phase=Phase.SIDESTEP, aim=action.to)
        return land(state, action.to)

    def correct(self, state: Tomb, correction: OtherTray) -> Tomb:
        if state.landings:
            raise AgainstTheRulesError(tr("The grid cannot change once a tile is turned (GH-21)."))
        return measured(state, correction.side)

    def winners(self, state: Tomb) -> tuple[Seat, ...] | None:
        if state.phase is not Phase.OVER:
            return None
        return tuple(seat for seat, gems in enumerate(state.gems) if gems == max(state.gems))

    def view(self, state: Tomb, viewer: Viewer) -> TombView:
        return TombView(
            rows=state.rows,
            columns=state.columns,
            phase=state.phase,
            turn=state.seat if state.phase in _SEAT_IS_DUE else None,
            round=state.turns // state.players + 1,
            roll=state.roll,
            reach=tuple(choices(state)),
            aim=state.aim,
            pawns=state.pawns,
            gems=state.gems,
            skips=state.skips,
            hidden=state.hidden,
            turned=state.turned,
            face_up=face_up(state),
            glints=in_reading_order(state.glints),
            to_find=to_find(state),
            hints=hints(state),
        )

    def secrets(self, state: Tomb) -> TombSecrets:
        return TombSecrets(state.tiles)

    def redraw(self, state: Tomb, viewer: Viewer, rng: Random) -> Tomb:
        """Agree with the hints on show. Only memory may know earlier tiles and hints (GH-18)."""
        on_show = {*face_up(state), *state.glints, state.turned and state.turned.square}
        face_down = [square for square in state.tiles if square not in on_show]
        others = [state.tiles[square] for square in face_down if state.tiles[square] != "gem"]
        rng.shuffle(others)
        gems = scatter(len(face_down) - len(others), face_down, hints(state), rng)
        tiles: dict[Square, Tile] = {at: "gem" if at in gems else others.pop() for at in face_down}
        return replace(state, tiles={**state.tiles, **tiles})

    def reveals(self, state: Tomb, seat: Seat, action: TombAction) -> bool:
        return not isinstance(action, Roll) and action.to not in state.pawns


RULES = TombRules()


def face_up(tomb: Tomb) -> dict[Square, Tile]:
    if tomb.phase is Phase.OVER:
        return dict(tomb.tiles)
    return {square: tomb.tiles[square] for square in in_reading_order(tomb.found | tomb.chalked)}


def to_find(tomb: Tomb) -> int:
    """GH-19 and GH-27."""
    target = tomb.options.target
    return min(tomb.hidden, target - len(tomb.found)) if target else tomb.hidden


def hints(tomb: Tomb) -> dict[Square, Heat]:
    """GH-28."""
    if not tomb.options.hints or tomb.phase is Phase.OVER:
        return {}
    on_show = tomb.chalked | {tomb.turned.square} if tomb.turned else tomb.chalked
    unseen = _hidden_gems(tomb) - tomb.glints
    return {at: heat(at, unseen) for at in in_reading_order(on_show) if tomb.tiles[at] == "empty"}


def _hidden_gems(tomb: Tomb) -> set[Square]:
    return {square for square, tile in tomb.tiles.items() if tile == "gem"} - tomb.found


def measured(tomb: Tomb, side: int) -> Tomb:
    """Give a tray's side to the rows and columns that the players have left open."""
    rows, columns = tomb.options.rows or side, tomb.options.columns or side
    return replace(tomb, rows=rows, columns=columns, tiles={}, phase=Phase.SHUFFLE)


def _laid(tomb: Tomb, order: Sequence[int]) -> Tomb:
    mix, grid = floor.mix(len(order)), floor.grid(tomb.rows, tomb.columns)
    return replace(
        tomb,
        tiles={square: mix[place] for square, place in zip(grid, order, strict=True)},
        hidden=mix.count("gem"),
        phase=Phase.WHO_STARTS if tomb.contenders else Phase.ENTER,
    )


def choices(tomb: Tomb) -> list[Square]:
    """List the squares that the seat which is due may name. A rival's leads to a sidestep."""
    if tomb.phase is Phase.ENTER:
        return [at for at in floor.grid(tomb.rows, tomb.columns) if at not in tomb.pawns]
    if tomb.phase is Phase.MOVE:
        return [at for at in in_range(tomb) if at not in tomb.pawns or beside(tomb, at)]
    return beside(tomb, tomb.aim) if tomb.aim else []


def in_range(tomb: Tomb) -> tuple[Square, ...]:
    here = tomb.pawns[tomb.seat]
    assert here is not None
    assert tomb.roll is not None
    return floor.reach(tomb.rows, tomb.columns, here, tomb.roll, tomb.options.winding_paths)


def beside(tomb: Tomb, rival: Square) -> list[Square]:
    """GH-10. The mover's pawn has not left its tile yet, which rules that one out."""
    return [at for at in floor.around(tomb.rows, tomb.columns, rival) if at not in tomb.pawns]


def bid(tomb: Tomb, roll: int) -> Tomb:
    """GH-4."""
    bids = (*tomb.bids, roll)
    if len(bids) < len(tomb.contenders):
        return replace(tomb, bids=bids)
    leaders = tuple(s for s, each in zip(tomb.contenders, bids, strict=True) if each == max(bids))
    if len(leaders) > 1:
        return replace(tomb, contenders=leaders, bids=())
    return replace(tomb, contenders=(), bids=(), seat=leaders[0], phase=Phase.ENTER)


def rolled(tomb: Tomb, roll: int) -> Tomb:
    tomb = replace(tomb, roll=roll, phase=Phase.MOVE)
    return tomb if choices(tomb) else _pass_on(tomb)


def land(tomb: Tomb, square: Square) -> Tomb:
    seat, tile, is_entering = tomb.seat, tomb.tiles[square], tomb.phase is Phase.ENTER
    is_trap = tile in floor.TRAPS
    is_new_gem = tile == "gem" and square not in tomb.found
    gain = -min(1, tomb.gems[seat]) if is_trap else int(is_new_gem)
    tomb = replace(
        tomb,
        pawns=with_seat(tomb.pawns, seat, None if is_trap and is_entering else square),
        gems=with_seat(tomb.gems, seat, tomb.gems[seat] + gain),
        skips=with_seat(tomb.skips, seat, is_trap and not is_entering),
        turned=Turned(seat, square, tile, gain),
        landings=tomb.landings + 1,
        aim=None,
    )
    if is_new_gem:
        found, glints = tomb.found | {square}, tomb.glints - {square}
        # The turn that is about to be counted was not a quiet one.
        tomb = replace(tomb, found=found, glints=glints, hidden=tomb.hidden - 1, quiet_turns=-1)
    elif tomb.options.chalk_marks and tile != "gem":
        tomb = replace(tomb, chalked=tomb.chalked | {square})
    return _pass_on(tomb) if to_find(tomb) else replace(tomb, phase=Phase.OVER, roll=None)


def glint(tomb: Tomb, square: Square) -> Tomb:
    return _begin(replace(tomb, glints=tomb.glints | {square}, quiet_turns=0))


def _pass_on(tomb: Tomb) -> Tomb:
    tomb = replace(
        tomb,
        seat=(tomb.seat + 1) % tomb.players,
        turns=tomb.turns + 1,
        quiet_turns=tomb.quiet_turns + 1,
        roll=None,
    )
    is_quiet = tomb.quiet_turns >= ROUNDS_TO_A_GLINT * tomb.players
    if tomb.options.glint and is_quiet and len(tomb.glints) < tomb.hidden:
        return replace(tomb, phase=Phase.GLINT)
    return _begin(tomb)


def _begin(tomb: Tomb) -> Tomb:
    if tomb.skips[tomb.seat]:
        return _pass_on(replace(tomb, skips=with_seat(tomb.skips, tomb.seat, False)))
    return replace(tomb, phase=Phase.ROLL if tomb.pawns[tomb.seat] else Phase.ENTER)


def _to_moving(tomb: Tomb, to: Square) -> str:
    if to in in_range(tomb):
        why = tr("The pawn on {to} has no free tile beside it.", to=to)
        return _with_the_choices(tomb, why, "GH-10")
    move = {"roll": tomb.roll, "here": tomb.pawns[tomb.seat], "to": to}
    if tomb.options.winding_paths:
        why = tr("No path of {roll} leads from {here} to {to}.", **move)
        return _with_the_choices(tomb, why, "GH-25")
    why = tr("No straight line of {roll} leads from {here} to {to}.", **move)
    return _with_the_choices(tomb, why, "GH-8")


def _with_the_choices(tomb: Tomb, why: str, rule: str) -> str:
    squares = joined(", ", choices(tomb))
    return sentences(why, tr("Choose from {squares} ({rule}).", squares=squares, rule=rule))
