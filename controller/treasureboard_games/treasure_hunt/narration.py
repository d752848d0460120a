"""Treasure Hunt's log, in plain words."""

from collections.abc import Iterator, Sequence

from treasureboard.games.game import Line
from treasureboard.games.moves import Act, Correction, Moment, Outcome
from treasureboard.games.rules import Seat, Viewer
from treasureboard_games.treasure_hunt import beach
from treasureboard_games.treasure_hunt.rules import hints
from treasureboard_games.treasure_hunt.state import (
    Dig,
    EndTurn,
    Hunt,
    MoveTo,
    Phase,
    Shaken,
    Steal,
    Take,
)

TALLIES = ("digs", "finds", "steals")

_FACES = {"N": "north", "E": "east", "S": "south", "W": "west", "1": "a 1"}


def narrate(
    moment: Moment[Hunt],
    viewer: Viewer,  # noqa: ARG001 (TH-19: everyone is told the same)
    names: Sequence[str],
    now: Hunt,
) -> Iterator[Line]:
    before, after = moment.before, moment.after
    who, here = names[before.seat], before.here
    match moment.move:
        case Outcome():
            yield _outcome(before, after, names)
        case Correction(Shaken(from_bank=True)):
            yield Line("shake", "The coins are buried afresh.")
        case Correction(Shaken()):
            yield Line("shake", "The tray is shaken again, and the coins find new places.")
        case Act(action=MoveTo(to)):
            yield Line("move", f"{who} {'stays on' if to == here else 'moves to'} {to}.")
        case Act(action=Steal(victim)) if after.phase is not Phase.STEALING:
            yield Line(
                "steal", f"{who} steals a coin from {names[victim]}'s home.", "stolen", before.seat
            )
        case Act(action=Dig()) if not _is_forgotten(after, now):
            text = f"{who} digs at {here} and finds {_find(after)}."
            if hint := hints(after).get(here):
                text += f" It is {hint} there."
            is_found = here in after.coins
            yield Line("dig", text, "found" if is_found else "nothing_found", before.seat, here)
        case Act(action=Take()):
            yield Line("take", f"{who} picks up the coin.", "taken", before.seat, here)
        case Act(action=EndTurn()):
            yield from _ending(before, after, names)


def tally(moment: Moment[Hunt]) -> Iterator[tuple[Seat, str]]:
    before, after, seat = moment.before, moment.after, moment.before.seat
    if after.digs > before.digs:
        yield seat, "digs"
        if after.here in after.coins:
            yield seat, "finds"
    elif after.carrying[seat] > before.carrying[seat] and not after.digging:
        yield seat, "steals"


def _outcome(before: Hunt, after: Hunt, names: Sequence[str]) -> Line:
    who = names[after.seat]
    if before.phase is Phase.SHAKE and after.from_bank:
        return Line(
            "shake", f"The referee buries {len(after.coins)} coins. Finds come from the bank."
        )
    if before.phase is Phase.SHAKE:
        return Line("shake", f"{len(after.coins)} coins are buried on the beach.")
    if before.phase is Phase.WHO_STARTS:
        target = beach.target(after.players, after.options)
        goal = f"{target} coins at home win" if target > 1 else "The first coin home wins"
        return Line("start", f"{who} goes first. {goal}.")
    rolled = f"{who} rolls {_FACES[after.steal_roll or after.roll or '']}"
    if after.victim is None:
        return Line("roll", f"{rolled}.")
    if after.carrying[after.seat]:
        return Line(
            "steal", f"{rolled} and snatches {names[after.victim]}'s coin.", "stolen", after.seat
        )
    return Line("steal", f"{rolled}, and {names[after.victim]} keeps hold of the coin.")


def _is_forgotten(dug: Hunt, now: Hunt) -> bool:
    """TH-24."""
    return now.options.from_memory and now.phase is not Phase.OVER and now.digs > dug.digs


def _find(dug: Hunt) -> str:
    if dug.phase is Phase.TAKE:
        return "a coin"
    return "a coin, with no hand free for it" if dug.here in dug.coins else "only sand"


def _ending(before: Hunt, after: Hunt, names: Sequence[str]) -> Iterator[Line]:
    seat, target = before.seat, beach.target(before.players, before.options)
    if after.banked[seat] > before.banked[seat]:
        yield Line(
            "bank", f"{names[seat]} banks a coin: {after.banked[seat]} of {target}.", "scored", seat
        )
    if after.winners and after.banked[seat] < target:
        yield Line("tide", "The tide comes in.")
