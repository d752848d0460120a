"""A ship's turn: the routes open to it, what it meets and tosses for, and how it all ends."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from typing import cast

from msgspec.structs import replace

from treasureboard.board.cues import CoinSide
from treasureboard.games.rules import Seat
from treasureboard.games.tuples import with_seat
from treasureboard_games.crack_on_the_treasure.sea import (
    EXITS,
    HAZARDS,
    ISLAND,
    LANDMARKS,
    NEIGHBOURS,
    START,
    Chart,
    Hex,
)
from treasureboard_games.crack_on_the_treasure.state import (
    FULL_CREW,
    Happened,
    Phase,
    Route,
    Ship,
    Stake,
    Tossed,
    Voyage,
)


def routes(voyage: Voyage) -> Mapping[Hex, Route]:
    """CT-8: the cheapest way to each hex within reach, and of those, the one with most loot."""
    is_carrier = voyage.carrier == voyage.seat
    return _search(voyage.chart, voyage.here, voyage.speed, is_island_held(voyage), is_carrier)


@lru_cache(maxsize=512)
def _search(
    chart: Chart, here: Hex, speed: int, is_island_closed: bool, is_carrier: bool
) -> Mapping[Hex, Route]:
    costs, stops = chart.costs, (ISLAND, *EXITS) if is_carrier else (ISLAND,)
    currents, looted = chart.currents, chart.loot.keys()
    found: dict[Hex, Route] = {}
    # A hex costs the same from every side, so the first way into it is also the best.
    tried = {here, ISLAND} if is_island_closed else {here}
    # Each is its cost, its loot counted downwards, its path, and the hex last steered into.
    ahead: list[tuple[int, int, tuple[Hex, ...], Hex]] = [(0, 0, (), here)]
    while ahead:
        cost, loot, path, steered = heappop(ahead)
        at = here
        if path:
            at, route = path[-1], Route(cost, path)
            found.setdefault(steered, route)
            if at == here or at not in costs:
                continue
            found.setdefault(at, route)
            if cost == speed or at in stops or chart.environment.get(at) in HAZARDS:
                continue
        for to in NEIGHBOURS[at]:
            if to not in tried and to in costs and (spent := cost + costs[to]) <= speed:
                tried.add(to)
                if to in currents:
                    drift = chart.drift(to)
                    heappush(ahead, (spent, loot - len(looted & drift), path + drift, to))
                else:
                    heappush(ahead, (spent, loot - (to in looted), (*path, to), to))
    return found


def is_island_held(voyage: Voyage) -> bool:
    """CT-17."""
    return ISLAND in [ship.at for ship in voyage.ships]


def is_truce(voyage: Voyage) -> bool:
    """CT-32."""
    return voyage.options.safe_passage and voyage.timekeeper is not None


def rivals_in_range(voyage: Voyage) -> list[Seat]:
    """CT-19, CT-20, CT-22 and CT-32."""
    if voyage.is_free_turn or is_truce(voyage):
        return []
    here, due = voyage.here, voyage.seat
    within = (here, ISLAND) if here in NEIGHBOURS[ISLAND] else (here,)
    return [seat for seat, ship in enumerate(voyage.ships) if ship.at in within and seat != due]


def may_sacrifice(voyage: Voyage) -> bool:
    """CT-9 and CT-10."""
    return voyage.speed > 0 and voyage.ship.crew > 1 and not voyage.has_sacrificed


def sail(voyage: Voyage, route: Route) -> Voyage:
    seat, began = voyage.seat, voyage.here
    voyage = replace(voyage, speed=voyage.speed - route.cost, wake=(began,))
    if began == ISLAND and voyage.carrier == seat and voyage.timekeeper is None:
        voyage = replace(voyage, timekeeper=seat).telling(Happened.LEFT_ISLAND, seat, began)
    for at in route.path:
        voyage = replace(voyage.with_ship(seat, at=at), wake=(*voyage.wake, at))
        if voyage.chart.is_sunken(at):
            return end_turn(die(voyage, seat, Happened.DROWNED))
        voyage = escape_if_able(_collect(voyage, at))
        if voyage.phase is Phase.OVER:
            return voyage

    if (hazard := voyage.chart.environment.get(voyage.here)) in HAZARDS:
        return replace(voyage, phase=Phase.TOSS, stake=cast(Stake, hazard), speed=0)
    return dock(voyage) if voyage.here == ISLAND else sail_on(voyage)


def sail_on(voyage: Voyage) -> Voyage:
    """Go on with a move, unless there is nothing left to do but end it."""
    if may_sacrifice(voyage) or rivals_in_range(voyage) or routes(voyage):
        return replace(voyage, phase=Phase.UNDER_WAY)
    return end_turn(voyage)


def dock(voyage: Voyage) -> Voyage:
    """CT-18."""
    voyage = voyage.with_ship(voyage.seat, at=ISLAND).telling(Happened.DOCKED, voyage.seat, ISLAND)
    if voyage.is_unclaimed:
        return replace(voyage, phase=Phase.TOSS, stake="treasure", speed=0)
    return end_turn(voyage)


def recruit(voyage: Voyage) -> Voyage:
    """CT-6."""
    return voyage.with_ship(voyage.seat, crew=min(FULL_CREW, voyage.ship.crew + 1))


def _collect(voyage: Voyage, at: Hex) -> Voyage:
    seat = voyage.seat
    if loot := voyage.chart.loot.get(at):
        voyage = replace(voyage, chart=voyage.chart.without_loot(at))
        is_full = loot == "crewmate" and voyage.ship.crew == FULL_CREW
        voyage = voyage.telling(Happened.NO_ROOM if is_full else Happened.LOOT, seat, at)
        if loot == "timber":
            voyage = voyage.with_ship(seat, timber=voyage.ship.timber + 1)
        else:
            voyage = recruit(voyage)
    return take_treasure(voyage, seat) if voyage.adrift == at else voyage


def settle(voyage: Voyage, side: CoinSide) -> Voyage:
    stake = voyage.stake
    assert stake is not None
    voyage = replace(voyage, stake=None, tossed=Tossed(voyage.seat, stake, side))
    return _SETTLINGS[stake](voyage, side == "heads")


def other_whirlpools(voyage: Voyage) -> list[Hex]:
    return [at for at in voyage.chart.all_of("whirlpool") if at != voyage.here]


def _cultivate(voyage: Voyage, heads: bool) -> Voyage:
    return end_turn(recruit(voyage) if heads else voyage)


def _sacrifice(voyage: Voyage, heads: bool) -> Voyage:
    """CT-9 and CT-10."""
    seat, here = voyage.seat, voyage.here
    voyage = replace(voyage.with_ship(seat, crew=voyage.ship.crew - 1), has_sacrificed=True)
    if heads:
        voyage = replace(voyage, speed=2 * voyage.speed)
    elif here not in LANDMARKS and here not in voyage.chart.environment:
        voyage = replace(voyage, chart=voyage.chart.with_environment(here, "mine"))
        voyage = voyage.telling(Happened.MINED, seat, here)
    return sail_on(voyage)


def _whirlpool(voyage: Voyage, heads: bool) -> Voyage:
    if not heads:
        return _damaged(voyage.with_ship(voyage.seat, timber=voyage.ship.timber - 1))
    return replace(voyage, phase=Phase.JUMP) if other_whirlpools(voyage) else end_turn(voyage)


def _piranhas(voyage: Voyage, heads: bool) -> Voyage:
    return _damaged(voyage if heads else voyage.with_ship(voyage.seat, crew=voyage.ship.crew - 1))


def _damaged(voyage: Voyage) -> Voyage:
    is_afloat = voyage.ship.crew and voyage.ship.timber
    return end_turn(voyage if is_afloat else die(voyage, voyage.seat, Happened.WRECKED))


def _mine(voyage: Voyage, heads: bool) -> Voyage:
    """CT-10 to CT-12."""
    voyage = replace(voyage, chart=voyage.chart.without_mine(voyage.here))
    if heads:
        return end_turn(recruit(voyage))
    back = next(at for at in reversed(voyage.wake[:-1]) if at not in voyage.chart.currents)
    voyage = replace(voyage.with_ship(voyage.seat, at=back), wake=(voyage.here, back))
    return end_turn(voyage.telling(Happened.KNOCKED_BACK, voyage.seat, back))


def _treasure(voyage: Voyage, heads: bool) -> Voyage:
    return end_turn(take_treasure(voyage, voyage.seat) if heads else voyage)


def _attack(voyage: Voyage, heads: bool) -> Voyage:
    return _exchange(voyage, hurt=voyage.foe if heads else None)


def _retreat(voyage: Voyage, heads: bool) -> Voyage:
    if heads:
        return begin_turn(voyage, voyage.seat, is_free=True)
    return _exchange(voyage, hurt=voyage.seat)


def _exchange(voyage: Voyage, hurt: Seat | None) -> Voyage:
    """CT-19 to CT-21: a crewmate may fall, and then the other ship answers, if it can."""
    seat, foe = voyage.seat, voyage.foe
    assert foe is not None
    if hurt is not None:
        voyage = voyage.with_ship(hurt, crew=voyage.ships[hurt].crew - 1)
    if hurt is None or voyage.ships[hurt].crew:
        return replace(voyage, phase=Phase.FIGHT, seat=foe, foe=seat)

    victor, was_docked = foe if hurt == seat else seat, voyage.where(hurt) == ISLAND
    voyage = die(replace(voyage, seat=victor, foe=None), hurt, Happened.DEFEATED, victor)
    return dock(voyage) if was_docked else end_turn(escape_if_able(voyage))


_SETTLINGS: Mapping[Stake, Callable[[Voyage, bool], Voyage]] = {
    "cultivate": _cultivate,
    "sacrifice": _sacrifice,
    "whirlpool": _whirlpool,
    "piranhas": _piranhas,
    "mine": _mine,
    "treasure": _treasure,
    "attack": _attack,
    "retreat": _retreat,
}


def begin_turn(voyage: Voyage, seat: Seat, *, is_free: bool = False) -> Voyage:
    return replace(
        voyage,
        phase=Phase.TURN,
        turn=voyage.turn if is_free else seat,
        seat=seat,
        is_free_turn=is_free,
        turns=voyage.turns + 1,
        speed=voyage.ships[seat].timber + voyage.options.tailwind,
        has_sacrificed=False,
        foe=None,
    )


def end_turn(voyage: Voyage) -> Voyage:
    """CT-22 to CT-24. A free turn ends the regular turn that it interrupted as well."""
    seat = voyage.turn
    while voyage.phase is not Phase.OVER:
        if seat == voyage.timekeeper:
            voyage = _wave(voyage, seat)
        seat = (seat + 1) % voyage.players
        if voyage.ships[seat].at and voyage.phase is not Phase.OVER:
            return begin_turn(voyage, seat)
    return voyage


def take_treasure(voyage: Voyage, seat: Seat) -> Voyage:
    taken = replace(voyage, carrier=seat, adrift=None)
    return taken.telling(Happened.TOOK_TREASURE, seat, voyage.where(seat))


def escape_if_able(voyage: Voyage) -> Voyage:
    """CT-27 and CT-28."""
    seat = voyage.carrier
    if seat is None or voyage.ships[seat].at not in EXITS:
        return voyage
    return _over(voyage, seat).telling(Happened.ESCAPED, seat, voyage.where(seat))


def die(voyage: Voyage, seat: Seat, how: Happened, victor: Seat | None = None) -> Voyage:
    """CT-21, CT-25 and CT-26."""
    at, crew = voyage.where(seat), voyage.builds[seat]
    assert crew is not None
    voyage = voyage.telling(how, seat, at)
    if voyage.carrier == seat and victor is not None:
        voyage = take_treasure(voyage, victor)
    elif voyage.carrier == seat:
        voyage = replace(voyage, carrier=None, adrift=at)
        if not voyage.chart.is_sunken(at):
            voyage = voyage.telling(Happened.DROPPED_TREASURE, seat, at)

    if voyage.chart.is_sunken(START):
        ship, what = Ship(0, 0, None), Happened.ELIMINATED
    else:
        ship, what = Ship.built(crew), Happened.RESPAWNED
    voyage = replace(voyage, ships=with_seat(voyage.ships, seat, ship))
    return _over_if_hopeless(voyage.telling(what, seat, START))


def _wave(voyage: Voyage, timekeeper: Seat) -> Voyage:
    chart = voyage.chart.after_sinking(voyage.still_to_sink[0])
    voyage = replace(voyage, chart=chart, waves=voyage.waves + 1)
    voyage = voyage.telling(Happened.WAVE, timekeeper, ISLAND)
    for seat, ship in enumerate(voyage.ships):
        if ship.at and chart.is_sunken(ship.at):
            voyage = die(voyage, seat, Happened.DROWNED)
    return _over_if_hopeless(voyage)


def _over_if_hopeless(voyage: Voyage) -> Voyage:
    """CT-27 and CT-28."""
    if voyage.adrift and voyage.chart.is_sunken(voyage.adrift):
        lost = voyage.telling(Happened.TREASURE_LOST, voyage.turn, voyage.adrift)
        return _over(replace(lost, adrift=None))
    return voyage if any(ship.at for ship in voyage.ships) else _over(voyage)


def _over(voyage: Voyage, *winners: Seat) -> Voyage:
    return replace(voyage, phase=Phase.OVER, winners=winners, foe=None, speed=0)
