"""The Gold Bug's log. A line that names a tile is told only to those who saw it."""

from collections.abc import Iterator, Sequence

from treasureboard.board.text import Text, translator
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
from treasureboard_games.gold_bug.tiles import RED_ID, SYMBOLS, spoken
from treasureboard_games.gold_bug.town import Place, title

tr = translator(__name__)

TALLIES = (tr.mark("searches"), tr.mark("powers"), tr.mark("summonses"))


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
            yield Line(
                "mend", tr("The tiles of {place} are counted again.", place=_the(before.searching))
            )
        case Correction():
            yield Line("mend", tr("The File Cards are taken as the racks have them."))
        case Act(action=Offer()):
            pass
        case Act(action=Swap() | Extra() | Done() as choice):
            yield from _of_a_search(choice, before, viewer, names)
        case Act(action=action) if after.deed:
            deed = deed_for(after.deed, viewer)
            if not isinstance(action, Pay):
                yield Line(deed.kind, _of_a_deed(deed, after, names))
            yield from _in_private(deed, after, viewer, names)
            if deed.kind == "summon" and after.phase is not Phase.PAY:
                yield _of_a_payment(deed, before, after, names)
    if signposts(after) != signposts(before):
        yield from (Line("signpost", text) for text in on_the_signposts(after))
    if after.solved:
        text = tr(
            "In {place}, {name} shows {number} {symbol} clues and {red_id}.",
            place=title(after.here),
            name=names[after.seat],
            number=clues_to_win(after),
            symbol=SYMBOLS[after.solved],
            red_id=spoken([RED_ID[after.solved]], names),
        )
        yield Line("solved", text, "found", after.seat)


def on_the_signposts(mystery: Mystery) -> Iterator[Text]:
    for place, red in signposts(mystery).items():
        values = {"place": title(place), "red_id": spoken([red], ())}
        text = tr("A signpost: {place} hides {red_id}.", **values)
        yield text.aloud(tr("{place:cap} hides {red_id}.", **values))


def clues_to_win(mystery: Mystery) -> Text:
    numbers = {2: tr("two"), 3: tr("three"), 4: tr("four"), 5: tr("five")}
    return numbers[mystery.options.clues_to_win]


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
        yield Line("start", tr("{name} goes first.", name=names[after.starter]))
    if before.phase is Phase.SPARES:
        spares = len(after.piles["square"].tiles)
        text = tr.plural(
            "{n} spare clue lies in the Square.", "{n} spare clues lie in the Square.", spares
        )
        yield Line("spares", text.aloud(tr("The town is ready.")))
    if building and before.phase is Phase.DEAL and viewer == before.seat:
        found = _found(after.seen[before.seat][building], names)
        yield Line(
            "sighting", tr("Under {place} you hide {tiles}.", place=title(building), tiles=found)
        )
    if building and len(after.town) > len(before.town):
        place, square = title(building), after.town[-1].squares[0]
        text = tr("{name} places {place} at {square}.", name=who, place=place, square=square)
        yield Line("place", text.aloud(tr("{place:cap} is built.", place=place)))
    if after.phase is Phase.UNPACK:
        yield Line("start", tr("The next building has no room, so set-up begins again."))


def _of_a_deed(deed: Deed, after: Mystery, names: Sequence[str]) -> Text:
    who, rival = names[deed.seat], "" if deed.rival is None else names[deed.rival]
    match deed.kind:
        case "move":
            text = tr("{name} enters {place}.", name=who, place=_the(deed.place))
        case "return":
            text = tr("{name} returns to the Square.", name=who)
        case "search":
            text = tr("{name} searches {place}.", name=who, place=_the(deed.place))
        case "take" if rival:
            text = tr(
                "{name} takes {building} token from {rival}.",
                name=who,
                building=_the(deed.token),
                rival=rival,
            )
        case "take":
            text = tr("{name} takes {building} token.", name=who, building=_the(deed.token))
        case "spend" if deed.place:
            text = _of_a_power(deed, after, who, rival)
        case "spend" if deed.token == "inn":
            text = tr(
                "{name} spends the Inn token and looks at {rival}'s card.", name=who, rival=rival
            )
        case "spend":
            text = tr(
                "{name} spends the Police Station token and questions {rival}.",
                name=who,
                rival=rival,
            )
        case "summon":
            text = _of_a_summons(deed, who, rival)
        case "unlock":
            values = {"name": who, "place": _the(deed.place)}
            text = tr(
                "{name} opens the lock on {place}, which had cut the Locksmith off.", **values
            )
            text = text.aloud(tr("{name} unlocks {place}.", **values))
    return text


def _of_a_summons(deed: Deed, who: str, rival: str) -> Text:
    values = {"name": who, "rival": rival}
    text = tr("{name} summons {rival} to the Square and demands a token.", **values)
    if deed.for_clue:
        text = tr("{name} summons {rival} to the Square and demands a clue.", **values)
    return text.aloud(tr("{name} summons {rival}.", **values))


def _of_a_power(deed: Deed, after: Mystery, who: str, rival: str) -> Text:
    """Tell of a token that is aimed at a place. The voice says only what comes of it."""
    values = {"name": who, "place": _the(deed.place)}
    match deed.token:
        case "taxi_rank":
            then = _the(deed.then)
            text = tr(
                "{name} spends the Taxi Rank token and rides by way of {place} to {then}.",
                then=then,
                **values,
            )
            aloud = tr("{name} takes a taxi to {place}.", name=who, place=then)
        case "hospital":
            values |= {"rival": rival, "then": _the(deed.then)}
            text = tr(
                "{name} spends the Hospital token and enters {place}, sending {rival} to {then}.",
                **values,
            )
            aloud = tr("{name} enters {place}, and sends {rival} to {then}.", **values)
        case "locksmith" if after.lock:
            text = tr("{name} spends the Locksmith token and locks {place}.", **values)
            aloud = tr("{name} locks {place}, and returns to the Square.", **values)
        case "locksmith":
            text = tr("{name} spends the Locksmith token and unlocks and enters {place}.", **values)
            aloud = tr("{name} unlocks {place}, and goes in.", **values)
        case "railway_station":
            text = tr("{name} spends the Railway Station token and travels to {place}.", **values)
            aloud = tr("{name} takes the train to {place}.", **values)
        case "newspaper":
            text = tr("{name} spends the Newspaper token and reads the ID of {place}.", **values)
            aloud = tr("{name} reads the ID of {place}.", **values)
        case "post_office":
            text = tr(
                "{name} spends the Post Office token and learns what lies in {place}.", **values
            )
            aloud = tr("{name} learns what lies in {place}.", **values)
        case _:
            token = _the(deed.token)
            text = tr(
                "{name} spends {building} token and searches {place}.", building=token, **values
            )
            aloud = tr("{name} searches with {building} token.", name=who, building=token)
    return text.aloud(aloud)


def _in_private(deed: Deed, after: Mystery, viewer: Viewer, names: Sequence[str]) -> Iterator[Line]:
    if viewer is None or not deed.involves(viewer):
        return
    power = deed.token if deed.kind == "spend" else None
    if deed.symbol and deed.rival is not None:
        yield Line("sighting", _of_a_demand(deed, names[deed.rival], names))
    elif viewer == deed.seat and deed.rival is not None and power == "inn":
        card = after.cards_seen[viewer][deed.rival]
        yield Line(
            "sighting",
            tr("{name} holds {tiles}.", name=names[deed.rival], tiles=spoken(card, names)),
        )
    elif deed.place and (after.searching or power in ("newspaper", "post_office")):
        seen = after.seen[viewer][deed.place]
        if power == "newspaper":
            seen = Sighting(id=seen.id)
        elif power == "post_office":
            seen = Sighting(seen.tiles)
        yield Line("sighting", tr("You find {tiles}.", tiles=_found(seen, names)))


def _of_a_demand(deed: Deed, rival: str, names: Sequence[str]) -> str:
    assert deed.symbol is not None
    named = {"name": names[deed.seat], "symbol": SYMBOLS[deed.symbol]}
    if deed.got is None:
        return tr("{name} names the {symbol}.", **named)
    if deed.kind == "summon":
        return tr("{name} hands over {tiles}.", name=rival, tiles=spoken(deed.got, names))
    if not deed.got:
        return tr("{name} names the {symbol}, and {rival} has none.", rival=rival, **named)
    gave = spoken(deed.gave or (), names)
    return tr("{name} names the {symbol}, and gets one for {tiles}.", tiles=gave, **named)


def _of_a_payment(deed: Deed, before: Mystery, after: Mystery, names: Sequence[str]) -> Line:
    assert deed.rival is not None
    name, has_overflowed = names[deed.rival], turn.has_overflowed(before, after)
    if not deed.token and len(after.cards[deed.seat]) != len(before.cards[deed.seat]):
        text = tr("{name} pays nothing and gets a Hunter tile back.", name=name)
        if has_overflowed:
            text = tr(
                "{name} pays nothing and has no room, so the Hunter tile goes in the Square.",
                name=name,
            )
        return Line("pay", text.aloud(tr("{name} pays nothing.", name=name)))
    paid = tr("{building} token", building=title(deed.token)) if deed.token else tr("a clue")
    values = {"name": name, "payment": paid}
    text = tr("{name} pays {payment} and gets a Hunter tile back.", **values)
    if has_overflowed:
        text = tr(
            "{name} pays {payment} and has no room, so the Hunter tile goes in the Square.",
            **values,
        )
    return Line("pay", text.aloud(tr("{name} pays {payment}.", **values)))


def _of_a_search(
    choice: Swap | Extra | Done, before: Mystery, viewer: Viewer, names: Sequence[str]
) -> Iterator[Line]:
    who, is_mine = names[before.seat], viewer == before.seat
    match choice:
        case Swap(give, take) if is_mine:
            given, taken = spoken(give, names), spoken(take, names)
            yield Line("swap", tr("You leave {given} and take {taken}.", given=given, taken=taken))
        case Swap():
            # Every search ends so, and the call of the next turn says that it has.
            yield Line("swap", tr("{name} makes a swap.", name=who).aloud(""))
        case Extra(take) if is_mine:
            yield Line("extra", tr("You take {tile} as well.", tile=spoken([take], names)))
        case Extra():
            text = tr("{name} takes a tile as well.", name=who)
            yield Line("extra", text.aloud(tr("{name} has one tile more.", name=who)))
        case Done() if before.phase is Phase.LOOK:
            yield Line("swap", tr("{name} finds nothing to swap.", name=who))


def _found(sighting: Sighting, names: Sequence[str]) -> str:
    return spoken([*(sighting.tiles or ()), *([sighting.id] if sighting.id else [])], names)
