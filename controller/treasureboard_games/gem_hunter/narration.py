"""Gem Hunter's log, in plain words. Of earlier turns it tells what happened, and never where."""

from collections.abc import Iterator, Sequence

from treasureboard.board.squares import Square
from treasureboard.games.game import Line
from treasureboard.games.moves import Correction, Moment, Outcome
from treasureboard.games.rules import Seat, Viewer
from treasureboard_games.gem_hunter.rules import hints, to_find
from treasureboard_games.gem_hunter.state import Phase, Tile, Tomb, Turned

TALLIES = ("gems found", "traps sprung", "gems lost")

_MISHAPS: dict[Tile, str] = {
    "pit": "falls into a pit",
    "web": "is caught in a spider's web",
    "quicksand": "sinks into quicksand",
    "scarab": "is bitten by a scarab beetle",
    "mummy": "wakes a mummy",
}


def narrate(
    moment: Moment[Tomb],
    viewer: Viewer,  # noqa: ARG001 (GH-18: everyone is told the same)
    names: Sequence[str],
    now: Tomb,
) -> Iterator[Line]:
    before, after = moment.before, moment.after
    who = names[before.seat]
    # GH-18. An old roll, or the square of an old gem, would be a trail to the tiles in between.
    tells_all = now.options.chalk_marks or now.phase is Phase.OVER
    is_this_turn = tells_all or before.turns == now.turns

    if isinstance(moment.move, Correction):
        yield Line("tray", "Another tray is docked.")
    elif before.phase is Phase.SHUFFLE:
        size = f"{after.rows}x{after.columns}"
        text = f"{after.hidden} gems lie hidden among {size} tiles."
        if to_find(after) < after.hidden:
            text += f" The game ends with gem number {to_find(after)}."
        yield Line("shuffle", text)
    elif before.phase is Phase.WHO_STARTS:
        yield from _rolling_off(moment, names)
    elif before.phase is Phase.GLINT:
        yield Line("glint", f"Something glints on {min(after.glints - before.glints)}.")
    elif before.phase is Phase.ROLLING and after.phase is not Phase.MOVE:
        if tells_all or after.turns == now.turns:
            yield Line("roll", f"{who} rolls {_face(moment)}, and has nowhere to go.")
    elif before.phase is Phase.ROLLING and is_this_turn:
        yield Line("roll", f"{who} rolls {after.roll}.")
    elif after.aim and is_this_turn:
        yield Line("move", f"{who} runs into {names[after.pawns.index(after.aim)]}.")
    elif turned := just_turned(moment):
        is_on_show = tells_all or (now.turned is not None and now.landings == after.landings)
        yield _landing(moment, turned, who, turned.square if is_on_show else None)

    # A glint comes between two turns. Any other move is in one, which was therefore not missed.
    first = 0 if before.phase is Phase.GLINT else 1
    for later in range(first, after.turns - before.turns):
        yield Line("skip", f"{names[(before.seat + later) % before.players]} misses a turn.")


def tally(moment: Moment[Tomb]) -> Iterator[tuple[Seat, str]]:
    if turned := just_turned(moment):
        if turned.tile in _MISHAPS:
            yield turned.seat, "traps sprung"
        if turned.gems:
            yield turned.seat, "gems found" if turned.gems > 0 else "gems lost"


def just_turned(moment: Moment[Tomb]) -> Turned | None:
    return moment.after.turned if moment.after.landings > moment.before.landings else None


def _face(moment: Moment[Tomb]) -> str:
    assert isinstance(moment.move, Outcome)
    return str(moment.move.value)


def _rolling_off(moment: Moment[Tomb], names: Sequence[str]) -> Iterator[Line]:
    before, after = moment.before, moment.after
    roller = names[before.contenders[len(before.bids)]]
    yield Line("start", f"{roller} rolls {_face(moment)} for the start.")
    if not after.contenders:
        yield Line("start", f"{names[after.seat]} goes first.")
    elif not after.bids:
        yield Line("start", "The highest are tied, and roll again.")


def _landing(moment: Moment[Tomb], turned: Turned, who: str, square: Square | None) -> Line:
    where = f" on {square}" if square else ""
    if turned.gems > 0:
        return Line("gem", f"{who} finds a gem{where}.", "found", turned.seat, square)
    if turned.tile not in _MISHAPS:
        text = f"{who} finds nothing{where}."
        if square and (hint := hints(moment.after).get(square)):
            text += f" It is {hint} there."
        return Line("empty", text, "nothing_found", turned.seat, square)
    cost = ", and loses a gem" if turned.gems else ""
    if moment.before.phase is Phase.ENTER:
        cost = ", and is thrown out of the tomb"
    return Line("trap", f"{who} {_MISHAPS[turned.tile]}{where}{cost}.", "trap", turned.seat, square)
