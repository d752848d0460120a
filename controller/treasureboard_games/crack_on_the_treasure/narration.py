"""Crack on the Treasure's log, in plain words."""

from collections.abc import Iterator, Mapping, Sequence

from treasureboard.board.text import Text, sentences, translator
from treasureboard.games.game import Line, Meaning
from treasureboard.games.moves import Act, Moment, Outcome
from treasureboard.games.rules import Seat, Viewer
from treasureboard.games.words import listed
from treasureboard_games.crack_on_the_treasure.planning import pool
from treasureboard_games.crack_on_the_treasure.sea import ISLAND, Element, Piece
from treasureboard_games.crack_on_the_treasure.state import (
    FULL_CREW,
    Aim,
    Build,
    EndTurn,
    Fight,
    Happened,
    Jump,
    News,
    Phase,
    Place,
    Sail,
    Ship,
    Stake,
    Voyage,
)

tr = translator(__name__)

TALLIES = (
    tr.mark("tosses"),
    tr.mark("heads"),
    tr.mark("loot"),
    tr.mark("fights won"),
    tr.mark("ships lost"),
)

_ELEMENTS: Mapping[Element, str] = {
    "whirlpool": tr("a whirlpool"),
    "rock": tr("a rock"),
    "piranhas": tr("piranhas"),
    "current": tr("a current"),
    "timber": tr("timber"),
    "crewmate": tr("a crewmate"),
}
_PIECES = {
    Piece.ISLAND: tr("the Island"),
    Piece.LAGOON: tr("the Lagoon"),
    Piece.WEST_BANK: tr("the West Bank"),
    Piece.EAST_BANK: tr("the East Bank"),
    Piece.HOME_WATER: tr("the Home Water"),
    Piece.WEST_CHANNEL: tr("the West Channel"),
    Piece.EAST_CHANNEL: tr("the East Channel"),
}
_KINDS = {
    Happened.LOOT: "loot",
    Happened.NO_ROOM: "loot",
    Happened.MINED: "mine",
    Happened.KNOCKED_BACK: "mine",
    Happened.DOCKED: "dock",
    Happened.TOOK_TREASURE: "treasure",
    Happened.DROPPED_TREASURE: "treasure",
    Happened.TREASURE_LOST: "treasure",
    Happened.ESCAPED: "treasure",
    Happened.LEFT_ISLAND: "wave",
    Happened.WRECKED: "wreck",
    Happened.DEFEATED: "wreck",
    Happened.DROWNED: "wreck",
    Happened.ELIMINATED: "wreck",
    Happened.RESPAWNED: "respawn",
}
_MEANINGS: Mapping[Happened, Meaning] = {
    Happened.LOOT: "taken",
    Happened.TOOK_TREASURE: "found",
    Happened.ESCAPED: "scored",
    Happened.KNOCKED_BACK: "trap",
    Happened.WRECKED: "trap",
    Happened.DROWNED: "trap",
    Happened.ELIMINATED: "out",
}


def narrate(
    moment: Moment[Voyage],
    viewer: Viewer,  # noqa: ARG001 (CT-1: everyone is told the same)
    names: Sequence[str],
    now: Voyage,  # noqa: ARG001
) -> Iterator[Line]:
    before, after = moment.before, moment.after
    if isinstance(moment.move, Outcome):
        yield _outcome(before, after, names)
    elif isinstance(moment.move, Act):
        yield from _action(moment.move, before, after, names)
    if after.phase is Phase.BUILD and before.phase is not Phase.BUILD:
        for element in pool(after.chart):
            yield Line("place", tr("There is no room left for {thing}.", thing=_ELEMENTS[element]))

    waves = iter(before.still_to_sink)
    for news in after.news:
        yield _wave(next(waves)) if news.what is Happened.WAVE else _news(news, moment, names)


def tally(moment: Moment[Voyage]) -> Iterator[tuple[Seat, str]]:
    before, tossed = moment.before, moment.after.tossed
    if tossed:
        yield tossed.seat, "tosses"
        if tossed.side == "heads":
            yield tossed.seat, "heads"
    for news in moment.after.news:
        if news.what is Happened.LOOT:
            yield news.seat, "loot"
        elif news.what in (Happened.RESPAWNED, Happened.ELIMINATED):
            yield news.seat, "ships lost"
        elif news.what is Happened.DEFEATED and before.foe is not None:
            victor = before.seat if news.seat == before.foe else before.foe
            yield victor, "fights won"


def muster(name: str, ship: Ship) -> str:
    crew = tr.plural("{n} crew", "{n} crew", ship.crew)
    timber = tr.plural("{n} timber", "{n} timber", ship.timber)
    return tr("{name} has {crew} and {timber}.", name=name, crew=crew, timber=timber)


def _outcome(before: Voyage, after: Voyage, names: Sequence[str]) -> Line:
    if before.phase is Phase.WHO_STARTS:
        return Line("start", tr("{name} goes first.", name=names[after.first]).aloud(""))
    if after.tossed is None:
        return Line("place", tr("The referee charts the sea.").aloud(""))
    name = names[before.seat]
    if after.tossed.side == "tails":
        return Line("toss", _tails(after.tossed.stake, name))
    foe = "" if before.foe is None else names[before.foe]
    text = _heads(after.tossed.stake, name, foe)
    if after.tossed.stake == "mine" and before.ship.crew == FULL_CREW:
        return Line("toss", sentences(text, tr("There is no room aboard.")))
    return Line("toss", text)


def _heads(stake: Stake, name: str, foe: str) -> Text:
    match stake:
        case "cultivate":
            text = tr("{name} cultivates: heads, and a crewmate joins.", name=name)
            return text.aloud(tr("Heads! {name} gains a crewmate.", name=name))
        case "sacrifice":
            return tr(
                "{name} sacrifices a crewmate: heads, and the ship's speed doubles.", name=name
            ).aloud(tr("{name} gives up a crewmate. Heads! Double speed.", name=name))
        case "whirlpool":
            text = tr("{name} rides the whirlpool: heads.", name=name)
            return text.aloud(tr("Heads! {name} rides the whirlpool.", name=name))
        case "piranhas":
            text = tr("{name} braves the piranhas: heads, and nobody is bitten.", name=name)
            return text.aloud(tr("Heads! The piranhas miss {name}.", name=name))
        case "mine":
            text = tr("{name} strikes a mine: heads, and a castaway turns up.", name=name)
            return text.aloud(tr("Heads! {name} finds a crewmate by the mine.", name=name))
        case "treasure":
            return tr("{name} digs for the treasure: heads.", name=name).aloud(tr("Heads!"))
        case "attack":
            text = tr("{name} attacks: heads, and {foe} loses a crewmate.", name=name, foe=foe)
            return text.aloud(tr("Heads! {name} hits {foe}.", name=name, foe=foe))
        case "retreat":
            text = tr("{name} retreats: heads, and gets away with a free turn.", name=name)
            return text.aloud(tr("Heads! {name} gets away.", name=name))


def _tails(stake: Stake, name: str) -> Text:
    match stake:
        case "cultivate":
            text = tr("{name} cultivates: tails, and nobody comes.", name=name)
            return text.aloud(tr("Tails. {name} finds no crew.", name=name))
        case "sacrifice":
            return tr(
                "{name} sacrifices a crewmate: tails, and the sea is not impressed.", name=name
            ).aloud(tr("{name} gives up a crewmate. Tails.", name=name))
        case "whirlpool":
            text = tr("{name} is spun by the whirlpool: tails, and loses timber.", name=name)
            return text.aloud(tr("Tails. {name} loses timber in the whirlpool.", name=name))
        case "piranhas":
            text = tr("{name} braves the piranhas: tails, and loses a crewmate.", name=name)
            return text.aloud(tr("Tails. {name} loses a crewmate to the piranhas.", name=name))
        case "mine":
            return tr("{name} strikes a mine: tails.", name=name).aloud(tr("Tails. Boom!"))
        case "treasure":
            text = tr("{name} digs for the treasure: tails, only sand.", name=name)
            return text.aloud(tr("Tails. {name} finds only sand.", name=name))
        case "attack":
            text = tr("{name} attacks: tails, a miss.", name=name)
            return text.aloud(tr("Tails. {name} misses.", name=name))
        case "retreat":
            text = tr("{name} retreats: tails, and loses a crewmate.", name=name)
            return text.aloud(tr("Tails. {name} cannot get away, and loses a crewmate.", name=name))


def _action(act: Act, before: Voyage, after: Voyage, names: Sequence[str]) -> Iterator[Line]:
    name = names[act.seat]
    match act.action:
        case Place(element, at) if element != "current":
            text = tr("{name} puts {thing} on {at}.", name=name, thing=_ELEMENTS[element], at=at)
            yield Line("place", text.aloud(_laying(name, element)))
        case Aim(toward):
            text = tr(
                "{name} puts a current on {at}, running to {toward}.",
                name=name,
                at=before.aiming,
                toward=toward,
            )
            yield Line("place", text.aloud(_laying(name, "current")))
        case Build():
            text = tr("{name} has built a ship.", name=name)
            yield Line("build", text.aloud("") if after.ships else text)
            for captain, ship in zip(names, after.ships, strict=False):
                yield Line("build", muster(captain, ship))
        case Sail():
            yield Line("move", _sailing(name, before, after))
        case Jump(to):
            text = tr("{name} comes up in the whirlpool on {to}.", name=name, to=to)
            yield Line("move", text.aloud(tr("{name} jumps to {to}.", name=name, to=to)))
        case Fight(rival) if before.where(rival) == ISLAND:
            yield Line("fight", tr("{name} challenges {rival}.", name=name, rival=names[rival]))
        case Fight(rival):
            text = tr("{name} picks a fight with {rival}.", name=name, rival=names[rival])
            yield Line("fight", text)
        case EndTurn() if before.phase is not Phase.UNDER_WAY:
            text = tr("{name} stays on {at}.", name=name, at=before.here)
            yield Line("move", text.aloud(tr("{name} stays.", name=name)))


def _laying(name: str, element: Element) -> str:
    return tr("{name} adds {thing}.", name=name, thing=_ELEMENTS[element])


def _sailing(name: str, before: Voyage, after: Voyage) -> str:
    if any(at in before.chart.currents for at in after.wake):
        text = tr("{name} rides a current to {to}.", name=name, to=after.wake[-1])
    else:
        text = tr("{name} sails to {to}.", name=name, to=after.wake[-1])
    is_told_next = any(it.what in (Happened.DOCKED, Happened.ESCAPED) for it in after.news)
    return text.aloud("") if is_told_next else text


def _news(news: News, moment: Moment[Voyage], names: Sequence[str]) -> Line:
    meaning, name = _MEANINGS.get(news.what), names[news.seat]
    if _KINDS[news.what] == "loot":
        text = _loot(news, moment, name)
    else:
        text = _treasure(news, name) or _fate(news, name)
    return Line(_KINDS[news.what], text, meaning, news.seat if meaning else None)


def _loot(news: News, moment: Moment[Voyage], name: str) -> str:
    """Finds of one kind on one stretch have a line each, and are said together."""
    at, loot = news.at, moment.before.chart.loot
    alike = [it for it in moment.after.news if it.what is news.what and loot[it.at] == loot[at]]
    count = len(alike)
    if news.what is Happened.NO_ROOM:
        found = tr("{name} finds a crewmate on {at}.", name=name, at=at)
        text = sentences(found, tr("There is no room aboard."))
        aloud = tr("{name} has no room for more crew.", name=name)
    elif loot[at] == "timber":
        text = tr("{name} picks up timber on {at}.", name=name, at=at)
        aloud = tr.plural("{name} finds timber.", "{name} finds {n} timber.", count, name=name)
    else:
        text = tr("{name} picks up a crewmate on {at}.", name=name, at=at)
        aloud = tr.plural(
            "{name} finds a crewmate.", "{name} finds {n} crewmates.", count, name=name
        )
    return text.aloud(aloud if news == alike[0] else "")


def _treasure(news: News, name: str) -> str | None:
    at = news.at
    match news.what:
        case Happened.DOCKED:
            return tr("{name} docks at the island.", name=name)
        case Happened.TOOK_TREASURE:
            return tr("{name} has the treasure!", name=name)
        case Happened.DROPPED_TREASURE:
            return tr("The treasure is left adrift on {at}.", at=at)
        case Happened.TREASURE_LOST:
            return tr("The treasure sinks for ever.")
        case Happened.ESCAPED:
            text = tr("{name} sails out by {at} with the treasure.", name=name, at=at)
            return text.aloud(tr("{name} gets away with the treasure!", name=name))
    return None


def _fate(news: News, name: str) -> str:
    """Tell what befalls a ship."""
    at = news.at
    match news.what:
        case Happened.MINED:
            return tr("A mine now lies on {at}.", at=at)
        case Happened.KNOCKED_BACK:
            return tr("{name} is blown back to {at}.", name=name, at=at)
        case Happened.LEFT_ISLAND:
            text = tr("Land abye! The sea sinks after each of {name}'s turns.", name=name)
            return text.aloud(tr("Look out, the wave is coming!"))
        case Happened.WRECKED:
            text = tr("{name}'s ship is wrecked on {at}.", name=name, at=at)
            return text.aloud(tr("The ship is wrecked!"))
        case Happened.DEFEATED:
            text = tr("{name} has no crew left, and loses the fight.", name=name)
            return text.aloud(tr("{name} loses the fight.", name=name))
        case Happened.DROWNED:
            text = tr("{name}'s ship goes under on {at}.", name=name, at=at)
            return text.aloud(tr("{name} goes under!", name=name))
        case Happened.RESPAWNED:
            text = tr("{name} sets out again from the start.", name=name)
            return text.aloud(tr("{name} starts again.", name=name))
    text = tr("The start has sunk, so {name} is out.", name=name)
    return text.aloud(tr("{name} is out.", name=name))


def _wave(pieces: Sequence[Piece]) -> Line:
    return Line(
        "wave", tr("The wave takes {pieces}.", pieces=listed(map(_PIECES.__getitem__, pieces)))
    )
