"""The Gold Bug's log. A line that names a tile is told only to those who saw it."""

from collections.abc import Iterator, Sequence

from treasureboard.games.game import Line
from treasureboard.games.moves import Act, Correction, Moment, Outcome
from treasureboard.games.rules import Seat, Viewer
from treasureboard_games.gold_bug import turn
from treasureboard_games.gold_bug.actions import (
    Build,
    Choose,
    Done,
    Extra,
    Offer,
    Pay,
    Recounted,
    Swap,
)
from treasureboard_games.gold_bug.secrecy import deed_for, signposts
from treasureboard_games.gold_bug.state import Deed, Mystery, Phase, Sighting
from treasureboard_games.gold_bug.tiles import RED_ID, spoken
from treasureboard_games.gold_bug.town import Place, title

TALLIES = ("searches", "powers", "summonses")

_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five"}


def narrate(
    moment: Moment[Mystery],
    viewer: Viewer,
    names: Sequence[str],
    now: Mystery,  # noqa: ARG001 (GB-23: what was seen is remembered)
) -> Iterator[Line]:
    before, after = moment.before, moment.after
    match moment.move:
        case Outcome() | Act(action=Choose() | Build()):
            yield from _of_setting_up(before, after, viewer, names)
        case Correction(Recounted()):
            yield Line("mend", f"The tiles of {_the(before.searching)} are counted again.")
        case Correction():
            yield Line("mend", "The File Cards are taken as the racks have them.")
        case Act(action=Offer()):
            pass
        case Act(action=Swap() | Extra() | Done() as choice):
            yield from _of_a_search(choice, before, viewer, names)
        case Act(action=action) if after.deed:
            deed = deed_for(after.deed, viewer)
            if not isinstance(action, Pay):
                yield _of_a_deed(deed, after, names)
            yield from _in_private(deed, after, viewer, names)
            if deed.kind == "summon" and after.phase is not Phase.PAY:
                yield _of_a_payment(deed, before, after, names)
    if (posted := signposts(after)) != signposts(before):
        for place, red in posted.items():
            yield Line("signpost", f"A signpost: {title(place)} hides {spoken([red], names)}.")
    if after.solved:
        enough = _NUMBERS[after.options.clues_to_win]
        text = f"{enough} {after.solved} clues and {spoken([RED_ID[after.solved]], names)}"
        yield Line(
            "solved",
            f"In {title(after.here)}, {names[after.seat]} shows {text}.",
            "found",
            after.seat,
        )


def tally(moment: Moment[Mystery]) -> Iterator[tuple[Seat, str]]:
    deed = moment.after.deed
    if deed and moment.before.phase is Phase.ACT and isinstance(moment.move, Act):
        if moment.after.searching:
            yield deed.seat, "searches"
        if deed.kind in ("spend", "summon"):
            yield deed.seat, "powers" if deed.kind == "spend" else "summonses"


def _the(place: Place | None) -> str:
    assert place is not None
    return title(place)


def _of_setting_up(
    before: Mystery, after: Mystery, viewer: Viewer, names: Sequence[str]
) -> Iterator[Line]:
    who, building = names[before.seat], before.placing
    if before.phase is Phase.WHO_STARTS:
        yield Line("start", f"{names[after.starter]} goes first.")
    if before.phase is Phase.SPARES:
        yield Line("spares", f"{len(after.piles['square'].tiles)} spare clues lie in the Square.")
    if building and before.phase is Phase.DEAL and viewer == before.seat:
        found = _found(after.seen[before.seat][building], names)
        yield Line("sighting", f"Under {title(building)} you hide {found}.")
    if building and len(after.town) > len(before.town):
        yield Line("place", f"{who} places {title(building)} at {after.town[-1].squares[0]}.")
    if after.phase is Phase.UNPACK:
        yield Line("start", "The next building has no room, so set-up begins again.")


def _of_a_deed(deed: Deed, after: Mystery, names: Sequence[str]) -> Line:
    who, rival = names[deed.seat], "" if deed.rival is None else names[deed.rival]
    match deed.kind:
        case "move":
            text = f"enters {_the(deed.place)}"
        case "return":
            text = "returns to the Square"
        case "search":
            text = f"searches {_the(deed.place)}"
        case "take":
            text = f"takes {_the(deed.token)} token" + (f" from {rival}" if rival else "")
        case "spend":
            text = f"spends {_the(deed.token)} token and {_power(deed, after, rival)}"
        case "summon":
            demand = "a clue" if deed.for_clue else "a token"
            text = f"summons {rival} to the Square and demands {demand}"
        case "unlock":
            text = f"opens the lock on {_the(deed.place)}, which had cut the Locksmith off"
    return Line(deed.kind, f"{who} {text}.")


def _power(deed: Deed, after: Mystery, rival: str) -> str:
    if deed.place is None:
        return f"looks at {rival}'s card" if deed.token == "inn" else f"questions {rival}"
    place = title(deed.place)
    match deed.token:
        case "taxi_rank":
            return f"rides by way of {place} to {_the(deed.then)}"
        case "hospital":
            return f"enters {place}, sending {rival} to {_the(deed.then)}"
        case "locksmith":
            return f"locks {place}" if after.lock else f"unlocks and enters {place}"
        case "railway_station":
            return f"travels to {place}"
        case "newspaper":
            return f"reads the ID of {place}"
        case "post_office":
            return f"learns what lies in {place}"
    return f"searches {place}"


def _in_private(deed: Deed, after: Mystery, viewer: Viewer, names: Sequence[str]) -> Iterator[Line]:
    if viewer is None or not deed.involves(viewer):
        return
    power = deed.token if deed.kind == "spend" else None
    if deed.symbol and deed.rival is not None:
        yield Line("sighting", _of_a_demand(deed, names[deed.rival], names))
    elif viewer == deed.seat and deed.rival is not None and power == "inn":
        card = after.cards_seen[viewer][deed.rival]
        yield Line("sighting", f"{names[deed.rival]} holds {spoken(card, names)}.")
    elif deed.place and (after.searching or power in ("newspaper", "post_office")):
        seen = after.seen[viewer][deed.place]
        if power == "newspaper":
            seen = Sighting(id=seen.id)
        elif power == "post_office":
            seen = Sighting(seen.tiles)
        yield Line("sighting", f"You find {_found(seen, names)}.")


def _of_a_demand(deed: Deed, rival: str, names: Sequence[str]) -> str:
    named = f"{names[deed.seat]} names the {deed.symbol}"
    if deed.got is None:
        return f"{named}."
    if deed.kind == "summon":
        return f"{rival} hands over {spoken(deed.got, names)}."
    if not deed.got:
        return f"{named}, and {rival} has none."
    return f"{named}, and gets one for {spoken(deed.gave or (), names)}."


def _of_a_payment(deed: Deed, before: Mystery, after: Mystery, names: Sequence[str]) -> Line:
    assert deed.rival is not None
    has_paid_a_clue = len(after.cards[deed.seat]) == len(before.cards[deed.seat])
    paid = "a clue" if has_paid_a_clue else "nothing"
    if deed.token:
        paid = f"{title(deed.token)} token"
    then = "gets a Hunter tile back"
    if turn.has_overflowed(before, after):
        then = "has no room, so the Hunter tile goes in the Square"
    return Line("pay", f"{names[deed.rival]} pays {paid} and {then}.")


def _of_a_search(
    choice: Swap | Extra | Done, before: Mystery, viewer: Viewer, names: Sequence[str]
) -> Iterator[Line]:
    who, is_mine = names[before.seat], viewer == before.seat
    match choice:
        case Swap(give, take) if is_mine:
            yield Line("swap", f"You leave {spoken(give, names)} and take {spoken(take, names)}.")
        case Swap():
            yield Line("swap", f"{who} makes a swap.")
        case Extra(take):
            extra = f"You take {spoken([take], names)}" if is_mine else f"{who} takes a tile"
            yield Line("extra", f"{extra} as well.")
        case Done() if before.phase is Phase.LOOK:
            yield Line("swap", f"{who} finds nothing to swap.")


def _found(sighting: Sighting, names: Sequence[str]) -> str:
    return spoken([*(sighting.tiles or ()), *([sighting.id] if sighting.id else [])], names)
