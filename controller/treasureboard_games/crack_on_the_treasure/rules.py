"""The rules of Crack on the Treasure."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import starmap
from random import Random
from typing import Any

from msgspec.structs import replace

from treasureboard.board.text import sentences, translator
from treasureboard.games.chance import TOSS, Chance, any_seat
from treasureboard.games.rules import Rules, Seat, Viewer
from treasureboard.games.tuples import with_seat
from treasureboard.games.words import either
from treasureboard_games.crack_on_the_treasure import planning, sailing
from treasureboard_games.crack_on_the_treasure.planning import Laid
from treasureboard_games.crack_on_the_treasure.sea import ISLAND, PIECE_OF, Chart, Element, Hex
from treasureboard_games.crack_on_the_treasure.state import (
    BUILD_POINTS,
    FULL_CREW,
    Aim,
    Attack,
    Build,
    Cultivate,
    EndTurn,
    Fight,
    Jump,
    Options,
    Phase,
    Place,
    Retreat,
    Sacrifice,
    Sail,
    Search,
    Ship,
    Stake,
    Toss,
    Voyage,
    VoyageAction,
    VoyageSecrets,
    VoyageView,
)

tr = translator(__name__)

_BUILDS = {crew: Build(crew, BUILD_POINTS - crew) for crew in range(1, BUILD_POINTS)}
_SAILS = {to: Sail(to) for to in PIECE_OF}
_STAKES: Mapping[VoyageAction, Stake] = {
    Sacrifice(): "sacrifice",
    Cultivate(): "cultivate",
    Search(): "treasure",
    Attack(): "attack",
    Retreat(): "retreat",
}
_ELEMENTS: Mapping[Element, str] = {
    "whirlpool": tr("whirlpool"),
    "rock": tr("rock"),
    "piranhas": tr("piranhas"),
    "current": tr("current"),
    "timber": tr("timber"),
    "crewmate": tr("crewmate"),
}
_CHANCE_IS_DUE = frozenset({Phase.WHO_STARTS, Phase.CHARTING, Phase.TOSSING})
_NOBODYS_TURN = frozenset({Phase.WHO_STARTS, Phase.CHARTING, Phase.BUILD, Phase.OVER})
_AT_THE_HELM = frozenset({Phase.TURN, Phase.UNDER_WAY})


class VoyageRules(Rules[Voyage, VoyageAction]):
    """A build is sealed even from its own seat, so one screen can be passed round the table."""

    options_type = Options
    action_type = VoyageAction

    def start(self, players: int, options: Options) -> Voyage:
        return Voyage(options=options, builds=(None,) * players, chart=Chart())

    def chance(self, state: Voyage) -> Chance[Any] | None:
        match state.phase:
            case Phase.TOSSING:
                return TOSS
            case Phase.WHO_STARTS:
                return any_seat(state.players)
            case Phase.CHARTING:
                return planning.QuickChart()
        return None

    def resolve(self, state: Voyage, outcome: Any) -> Voyage:
        if state.phase is Phase.TOSSING:
            return sailing.settle(state, outcome)
        if state.phase is Phase.WHO_STARTS:
            phase = Phase.CHARTING if state.options.quick_chart else Phase.PLACE
            return replace(state, first=outcome, seat=outcome, phase=phase)
        chart = state.chart
        for laid in outcome:
            chart = planning.lay(chart, laid)
        return replace(state, chart=chart, phase=Phase.BUILD)

    def to_act(self, state: Voyage) -> tuple[Seat, ...]:
        if state.phase is Phase.BUILD:
            return tuple(seat for seat, crew in enumerate(state.builds) if crew is None)
        return () if state.phase in _CHANCE_IS_DUE or state.phase is Phase.OVER else (state.seat,)

    def actions(self, state: Voyage, seat: Seat) -> Sequence[VoyageAction]:
        if seat not in self.to_act(state):
            return ()
        match state.phase:
            case Phase.FIGHT:
                return Attack(), Retreat()
            case Phase.TOSS:
                return (Toss(),)
            case Phase.JUMP:
                return *(Jump(to) for to in sailing.other_whirlpools(state)), EndTurn()
            case Phase.PLACE:
                return _placings(state.chart)
            case Phase.AIM if state.aiming:
                return [Aim(toward) for toward in planning.aims(state.chart, state.aiming)]
            case Phase.BUILD:
                return tuple(_BUILDS.values())
        return [*_besides_sailing(state), *map(_SAILS.__getitem__, sailing.routes(state))]

    def objection(self, state: Voyage, seat: Seat, action: VoyageAction) -> str:
        match state.phase:
            case Phase.PLACE if isinstance(action, Place):
                if action.element not in planning.pool(state.chart):
                    return tr(
                        "The pool has no {element} left. Lay something else (CT-3).",
                        element=_ELEMENTS[action.element],
                    )
                flaw = planning.flaw(state.chart, action.element, action.at)
                return sentences(flaw, tr("Choose another hex (CT-3, CT-4)."))
            case Phase.PLACE:
                return tr("The sea is still being charted. Lay something from the pool (CT-3).")
            case Phase.AIM if state.aiming:
                ways = either(planning.aims(state.chart, state.aiming))
                return tr(
                    "Your current must run to a neighbouring hex, with no rock there, no loop "
                    "and no water cut off. Aim it at {ways} (CT-4, CT-15, CT-16).",
                    ways=ways,
                )
            case Phase.BUILD:
                return tr(
                    "Split five points between crew and timber, at least one each (CT-5, CT-6)."
                )
            case Phase.TOSS if state.stake == "treasure":
                return tr("Docking ends your move. Toss for the treasure (CT-18).")
            case Phase.TOSS:
                return tr("A hazard has stopped your ship. Toss the coin (CT-11).")
            case Phase.JUMP:
                others = either(sailing.other_whirlpools(state))
                return tr(
                    "Jump to the whirlpool on {others}, or end your turn here (CT-11).",
                    others=others,
                )
            case Phase.FIGHT:
                return tr("You are in a fight. Attack or retreat (CT-20).")
        return _at_the_helm(state, action)

    def perform(self, state: Voyage, seat: Seat, action: VoyageAction) -> Voyage:
        state = replace(state, news=(), tossed=None)
        match action:
            case Sail(to):
                return sailing.sail(state, sailing.routes(state)[to])
            case EndTurn():
                return sailing.end_turn(state)
            case Fight(rival):
                return replace(state, phase=Phase.FIGHT, foe=rival, speed=0)
            case Jump(to):
                return sailing.end_turn(replace(state.with_ship(seat, at=to), wake=()))
            case Place("current", at):
                return replace(state, phase=Phase.AIM, aiming=at)
            case Place(element, at):
                return _laid(state, Laid(element, at))
            case Aim(toward) if state.aiming:
                return _laid(state, Laid("current", state.aiming, toward))
            case Build(crew):
                return _built(state, seat, crew)
        return replace(state, phase=Phase.TOSSING, stake=_STAKES.get(action, state.stake))

    def winners(self, state: Voyage) -> tuple[Seat, ...] | None:
        return state.winners if state.phase is Phase.OVER else None

    def view(self, state: Voyage, viewer: Viewer) -> VoyageView:
        chart = state.chart
        return VoyageView(
            phase=state.phase,
            turn=None if state.phase in _NOBODYS_TURN else state.seat,
            is_free_turn=state.is_free_turn,
            environment=chart.environment,
            currents=chart.currents,
            loot=chart.loot,
            sunken=chart.sunken,
            pool=planning.pool(chart) if state.phase in (Phase.PLACE, Phase.AIM) else {},
            aiming=state.aiming,
            built=tuple(crew is not None for crew in state.builds),
            ships=state.ships,
            speed=state.speed,
            routes=sailing.routes(state) if state.phase in _AT_THE_HELM else {},
            wake=state.wake,
            stake=state.stake,
            tossed=state.tossed,
            foe=state.foe,
            carrier=state.carrier,
            treasure=_treasure(state),
            timekeeper=state.timekeeper,
            still_to_sink=state.still_to_sink,
        )

    def secrets(self, state: Voyage) -> VoyageSecrets:
        return VoyageSecrets(tuple(_BUILDS[crew] if crew else None for crew in state.builds))

    def redraw(self, state: Voyage, viewer: Viewer, rng: Random) -> Voyage:
        if state.phase is not Phase.BUILD:
            return state
        builds = tuple(crew and rng.choice(list(_BUILDS)) for crew in state.builds)
        return replace(state, builds=builds)

    def reveals(self, state: Voyage, seat: Seat, action: VoyageAction) -> bool:
        return isinstance(action, Build) and state.builds.count(None) == 1


RULES = VoyageRules()


@lru_cache(maxsize=8)
def _placings(chart: Chart) -> tuple[Place, ...]:
    return tuple(starmap(Place, planning.places(chart)))


def _besides_sailing(voyage: Voyage) -> Iterator[VoyageAction]:
    if voyage.phase is Phase.TURN and voyage.here == ISLAND and voyage.is_unclaimed:
        yield Search()
    yield from map(Fight, sailing.rivals_in_range(voyage))
    yield EndTurn()
    if voyage.phase is Phase.TURN and voyage.ship.crew < FULL_CREW:
        yield Cultivate()
    if sailing.may_sacrifice(voyage):
        yield Sacrifice()


def _laid(voyage: Voyage, laid: Laid) -> Voyage:
    """CT-3 and CT-4: what has no place left is dropped."""
    chart = planning.lay(voyage.chart, laid)
    phase = Phase.PLACE if any(planning.places(chart)) else Phase.BUILD
    seat = (voyage.seat + 1) % voyage.players
    return replace(voyage, chart=chart, phase=phase, seat=seat, aiming=None, turns=voyage.turns + 1)


def _built(voyage: Voyage, seat: Seat, crew: int) -> Voyage:
    voyage = replace(voyage, builds=with_seat(voyage.builds, seat, crew))
    if None in voyage.builds:
        return voyage
    ships = tuple(Ship.built(crew) for crew in voyage.builds if crew)
    return sailing.begin_turn(replace(voyage, ships=ships), voyage.first)


def _treasure(voyage: Voyage) -> Hex | None:
    if voyage.carrier is not None:
        return voyage.where(voyage.carrier)
    return ISLAND if voyage.is_unclaimed else voyage.adrift


def _at_the_helm(voyage: Voyage, action: VoyageAction) -> str:
    match action:
        case Sail(to):
            return _to_sailing(voyage, to)
        case Cultivate() | Search() if voyage.phase is Phase.UNDER_WAY:
            return tr(
                "That takes a whole turn, and yours is a move. Sail on or end it (CT-7, CT-18)."
            )
        case Cultivate():
            return tr("Six crewmates fill a ship. Sail, or end your turn (CT-6).")
        case Search():
            return tr(
                "You can search only from the island, while the treasure is unclaimed (CT-18)."
            )
        case Sacrifice():
            return tr(
                "You get one sacrifice a turn, with speed left to double, and never your last "
                "crewmate. Sail on or end your turn (CT-9, CT-10)."
            )
        case Fight() if sailing.is_truce(voyage):
            return tr("Nobody fights once the wave is on its way. Sail, or end your turn (CT-32).")
        case Fight() if voyage.is_free_turn:
            return tr("A free turn cannot start a fight. Sail, or end your turn (CT-22).")
        case Fight():
            return tr(
                "Sail to a rival's hex, or beside the island that it holds, first (CT-19, CT-20)."
            )
        case Attack() | Retreat():
            return tr("You are not in a fight. Start one with a ship on your hex (CT-20).")
    return tr("Your turn is to sail, cultivate or search. Do one of those, or end it (CT-7).")


def _to_sailing(voyage: Voyage, to: Hex) -> str:
    if to not in PIECE_OF:
        return tr("{to} is not on the map. Choose a hex of the sea (CT-2).", to=to)
    if to == voyage.here:
        return tr("You are on {to} already. To stay there, end your turn (CT-8).", to=to)
    if voyage.chart.is_sunken(to):
        return tr("{to} has sunk. Choose another hex (CT-24).", to=to)
    if voyage.chart.environment.get(to) == "rock":
        return tr("{to} is a rock. Sail round it (CT-14).", to=to)
    if to == ISLAND and sailing.is_island_held(voyage):
        return tr("The island holds one ship. Challenge it from a hex beside it (CT-17, CT-19).")
    return tr(
        "{to} is beyond your speed of {speed}. A hex costs one, or two beside a rock, and "
        "hazards stop you. Choose a nearer one (CT-8, CT-11, CT-14).",
        to=to,
        speed=voyage.speed,
    )
