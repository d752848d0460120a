"""Buried Treasure's log, in plain words."""

from collections.abc import Iterator, Sequence

from treasureboard.games.game import Line
from treasureboard.games.moves import Act, Moment, Outcome
from treasureboard.games.rules import Seat, Viewer
from treasureboard_games.buried_treasure import rules
from treasureboard_games.buried_treasure.state import (
    Claim,
    Dig,
    Dug,
    EndTurn,
    Island,
    Phase,
    PickUp,
)

TALLIES = ("digs", "noes given", "wrong claims")


def narrate(
    moment: Moment[Island],
    viewer: Viewer,
    names: Sequence[str],
    now: Island,  # noqa: ARG001 (BT-15: everything stays in the log)
) -> Iterator[Line]:
    before, after = moment.before, moment.after
    who = names[before.seat]
    match moment.move:
        case Outcome() if before.phase is Phase.DEAL:
            cards = len(after.hands[0])
            yield Line("deal", f"The treasure is buried, and everyone is dealt {cards} cards.")
        case Outcome() if before.phase is Phase.WHO_STARTS:
            yield Line("start", f"{names[after.seat]} goes first.")
        case Act(action=PickUp(square)):
            yield Line("pick_up", f"{who} picks up the token from {square}.")
        case Act(action=Dig(square)) if after.phase is Phase.OVER:
            text = f"{who} digs at {square}, and the treasure is there."
            yield Line("dig", text, "found", before.seat, square)
        case Act(action=Dig(square)):
            yield Line("dig", f"{who} digs at {square}. {_replies(after.digs[-1], names)}")
        case Act(action=EndTurn()):
            yield Line("pass", f"{who} makes no claim.")
        case Act(action=Claim(square)) if square == after.treasure:
            yield Line(
                "claim",
                f"{who} claims {square}, and the treasure is there.",
                "found",
                before.seat,
                square,
            )
        case Act(action=Claim(square)):
            yield Line(
                "claim", f"{who} claims {square}, is wrong, and is out.", "out", before.seat, square
            )
            if viewer == before.seat or after.phase is Phase.OVER:
                yield Line("treasure", f"The hidden cards show {after.treasure}.")
    if rules.is_last_call(after) and not rules.is_last_call(before):
        yield Line("last_call", "Last call: from now on, every turn is a claim.")


def tally(moment: Moment[Island]) -> Iterator[tuple[Seat, str]]:
    before, after = moment.before, moment.after
    for dug in after.digs[len(before.digs) :]:
        yield dug.seat, "digs"
        if dug.no is not None:
            yield dug.no, "noes given"
    for claimed in after.wrong_claims[len(before.wrong_claims) :]:
        yield claimed.seat, "wrong claims"


def _replies(dug: Dug, names: Sequence[str]) -> str:
    replies = [f"{names[seat]} says Maybe." for seat in dug.maybe]
    if dug.no is not None:
        replies.append(f"{names[dug.no]} says No.")
    if dug.hint:
        replies.append("Warm!" if dug.hint == "warm" else "Cold.")
    return " ".join(replies)
