"""Treasure Hunt's log, in plain words."""

from collections.abc import Iterator, Sequence
from itertools import chain

from treasureboard.board.text import Text, sentences, translator
from treasureboard.games.game import Line
from treasureboard.games.hints import heat_in_words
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

tr = translator(__name__)

TALLIES = (tr.mark("digs"), tr.mark("finds"), tr.mark("steals"))

_FACES = {"N": tr("north"), "E": tr("east"), "S": tr("south"), "W": tr("west"), "1": tr("a 1")}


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
            yield Line("shake", tr("The coins are buried afresh."))
        case Correction(Shaken()):
            yield Line("shake", tr("The tray is shaken again, and the coins find new places."))
        case Act(action=MoveTo(to)) if to == here:
            yield Line("move", tr("{name} stays on {square}.", name=who, square=to).aloud(""))
        case Act(action=MoveTo(to)):
            yield Line("move", tr("{name} moves to {square}.", name=who, square=to).aloud(""))
        case Act(action=Steal(victim)) if after.phase is not Phase.STEALING:
            text = tr("{name} steals a coin from {rival}'s home.", name=who, rival=names[victim])
            yield Line("steal", text, "stolen", before.seat)
        case Act(action=Dig()) if not _is_forgotten(after, now):
            text = sentences(_find(after, who), heat_in_words(hints(after).get(here)))
            is_found = here in after.coins
            yield Line("dig", text, "found" if is_found else "nothing_found", before.seat, here)
        case Act(action=Take()):
            text = tr("{name} picks up the coin.", name=who).aloud("")
            yield Line("take", text, "taken", before.seat, here)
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


def standing(hunt: Hunt, names: Sequence[str]) -> Text:
    hoards = (
        tr.plural(
            "{name} has one coin at home.", "{name} has {n} coins at home.", banked, name=name
        )
        if banked
        else tr("{name} has no coins at home.", name=name)
        for name, banked in zip(names, hunt.banked, strict=True)
    )
    loads = (
        tr("{name} carries a coin.", name=name) if carried else None
        for name, carried in zip(names, hunt.carrying, strict=True)
    )
    return sentences(*chain.from_iterable(zip(hoards, loads, strict=True)), _goal(hunt))


def recap_of_the_roll(hunt: Hunt, name: str) -> Text:
    return tr("{name}, you rolled {face}.", name=name, face=_FACES[hunt.roll or ""])


def _goal(hunt: Hunt) -> Text:
    target = beach.target(hunt.players, hunt.options)
    return tr.plural("The first coin home wins.", "{n} coins at home win.", target).aloud(
        tr.plural("To win, bring one coin home.", "To win, bring {n} coins home.", target)
    )


def _outcome(before: Hunt, after: Hunt, names: Sequence[str]) -> Line:
    who = names[after.seat]
    if before.phase is Phase.SHAKE:
        return Line("shake", _burial(after))
    if before.phase is Phase.WHO_STARTS:
        return Line("start", sentences(tr("{name} goes first.", name=who), _goal(after)))
    roll = {"name": who, "face": _FACES[after.steal_roll or after.roll or ""]}
    if after.victim is None:
        return Line("roll", tr("{name} rolls {face}.", **roll))
    roll["rival"] = names[after.victim]
    if after.carrying[after.seat]:
        text = tr("{name} rolls {face} and snatches {rival}'s coin.", **roll)
        return Line("steal", text, "stolen", after.seat)
    return Line("steal", tr("{name} rolls {face}, and {rival} keeps hold of the coin.", **roll))


def _burial(hunt: Hunt) -> Text:
    coins = len(hunt.coins)
    buried = tr.plural(
        "{n} coin is buried on the beach.", "{n} coins are buried on the beach.", coins
    )
    if not hunt.from_bank:
        return buried
    text = tr.plural("The referee buries {n} coin.", "The referee buries {n} coins.", coins)
    return sentences(text, tr("Finds come from the bank.")).aloud(buried)


def _is_forgotten(dug: Hunt, now: Hunt) -> bool:
    """TH-24."""
    return now.options.from_memory and now.phase is not Phase.OVER and now.digs > dug.digs


def _find(dug: Hunt, who: str) -> Text:
    dig = {"name": who, "square": dug.here}
    if dug.phase is Phase.TAKE:
        text = tr("{name} digs at {square} and finds a coin.", **dig)
        return text.aloud(tr("{name} finds a coin!", name=who))
    if dug.here in dug.coins:
        text = tr("{name} digs at {square} and finds a coin, with no hand free for it.", **dig)
        return text.aloud(tr("{name} finds a coin, but can carry only one.", name=who))
    text = tr("{name} digs at {square} and finds only sand.", **dig)
    return text.aloud(tr("{name} finds only sand.", name=who))


def _ending(before: Hunt, after: Hunt, names: Sequence[str]) -> Iterator[Line]:
    seat, target = before.seat, beach.target(before.players, before.options)
    if (banked := after.banked[seat]) > before.banked[seat]:
        name = names[seat]
        text = tr(
            "{name} banks a coin: {banked} of {target}.", name=name, banked=banked, target=target
        )
        cheer = tr.plural(
            "{name} brings a coin home!",
            "{name} brings a coin home! That makes {n}.",
            banked,
            name=name,
        )
        yield Line("bank", text.aloud(cheer), "scored", seat)
    if after.winners and after.banked[seat] < target:
        yield Line("tide", tr("The tide comes in."))
