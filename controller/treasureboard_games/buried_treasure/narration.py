"""Buried Treasure's log, in plain words."""

from collections.abc import Iterator, Sequence

from treasureboard.board.text import Text, sentences, translator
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

tr = translator(__name__)

TALLIES = (tr.mark("digs"), tr.mark("noes given"), tr.mark("wrong claims"))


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
            text = tr.plural(
                "The treasure is buried, and everyone is dealt {n} card.",
                "The treasure is buried, and everyone is dealt {n} cards.",
                len(after.hands[0]),
            )
            yield Line("deal", text)
        case Outcome() if before.phase is Phase.WHO_STARTS:
            yield Line("start", tr("{name} goes first.", name=names[after.seat]))
        case Act(action=PickUp(square)):
            text = tr("{name} picks up the token from {square}.", name=who, square=square)
            yield Line("pick_up", text.aloud(""))
        case Act(action=Dig(square)) if after.phase is Phase.OVER:
            text = tr(
                "{name} digs at {square}, and the treasure is there.", name=who, square=square
            )
            yield Line("dig", text, "found", before.seat, square)
        case Act(action=Dig(square)):
            text = tr("{name} digs at {square}.", name=who, square=square)
            yield Line("dig", sentences(text, *_replies(after.digs[-1], names)))
        case Act(action=EndTurn()):
            yield Line("pass", tr("{name} makes no claim.", name=who))
        case Act(action=Claim(square)) if square == after.treasure:
            text = tr("{name} claims {square}, and the treasure is there.", name=who, square=square)
            yield Line("claim", text, "found", before.seat, square)
        case Act(action=Claim(square)):
            text = tr("{name} claims {square}, is wrong, and is out.", name=who, square=square)
            yield Line("claim", text, "out", before.seat, square)
            if viewer == before.seat or after.phase is Phase.OVER:
                yield Line("treasure", tr("The hidden cards show {square}.", square=after.treasure))
    if rules.is_last_call(after) and not rules.is_last_call(before):
        yield Line("last_call", tr("Last call: from now on, every turn is a claim."))


def tally(moment: Moment[Island]) -> Iterator[tuple[Seat, str]]:
    before, after = moment.before, moment.after
    for dug in after.digs[len(before.digs) :]:
        yield dug.seat, "digs"
        if dug.no is not None:
            yield dug.no, "noes given"
    for claimed in after.wrong_claims[len(before.wrong_claims) :]:
        yield claimed.seat, "wrong claims"


def standing(island: Island, names: Sequence[str]) -> Text:
    """Nobody scores, so this tells how long the hunt has lasted and who is out of it."""
    digs = len(island.digs)
    return sentences(
        tr.plural("There has been one dig.", "There have been {n} digs.", digs)
        if digs
        else tr("Nobody has dug yet."),
        *(tr("{name} is out.", name=names[seat]) for seat in island.out),
    )


def _replies(dug: Dug, names: Sequence[str]) -> Iterator[Text]:
    yield from (tr("{name} says Maybe.", name=names[seat]) for seat in dug.maybe)
    if dug.no is not None:
        yield tr("{name} says No.", name=names[dug.no])
    if dug.hint:
        yield tr("Warm!") if dug.hint == "warm" else tr("Cold.")
