"""A buccaneer who steers for the treasure, wherever it is, and then for the nearest way out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from math import inf
from random import Random

from treasureboard.games.game import Bot
from treasureboard.games.rules import Seat
from treasureboard_games.crack_on_the_treasure.sea import (
    EXITS,
    HAZARDS,
    ISLAND,
    NEIGHBOURS,
    PIECE_OF,
    Chart,
    Hex,
)
from treasureboard_games.crack_on_the_treasure.state import (
    Attack,
    Build,
    Cultivate,
    EndTurn,
    Fight,
    Jump,
    Phase,
    Place,
    Retreat,
    Sacrifice,
    Sail,
    Search,
    VoyageAction,
    VoyageView,
)

# What each thing is worth, in points of speed.
_LOOT = {"timber": 2.5, "crewmate": 1.5}
_STOPPED = 2.5
_MAY_BE_WRECKED = 6.0
_UNDER_THE_WAVE = 30.0
# For each turn sooner that an exit will sink.
_DOOMED_EXIT = 1.0

# The share of an easy bot's turns on which it sails just anywhere, and stops there.
_DAYDREAMS = 0.5

# One that is listed twice is chosen twice as often.
_BUILDS = (Build(2, 3), Build(2, 3), Build(1, 4))


class VoyageBot(Bot[VoyageView, VoyageAction]):
    def choose(
        self, view: VoyageView, actions: Sequence[VoyageAction], rng: Random
    ) -> VoyageAction:
        match view.phase:
            case Phase.PLACE:
                return _any_placing(actions, rng)
            case Phase.BUILD:
                return rng.choice(_BUILDS)
            case Phase.FIGHT:
                return Retreat() if self._had_better_run(view) else Attack()
            case Phase.TURN if self._daydreams(view, rng):
                return rng.choice([Sail(to) for to in view.routes] or actions)
            case Phase.UNDER_WAY if self.options.easy_bots and view.carrier != self.seat:
                return next(self._fights(view, actions), EndTurn())
            case Phase.TURN | Phase.UNDER_WAY | Phase.JUMP:
                return self._steer(view, actions, rng)
        return rng.choice(actions)

    def _daydreams(self, view: VoyageView, rng: Random) -> bool:
        """Never with the treasure aboard, since everybody loses if the wave takes it."""
        return self.options.easy_bots and view.carrier != self.seat and rng.random() < _DAYDREAMS

    def _had_better_run(self, view: VoyageView) -> bool:
        assert view.foe is not None
        mine, theirs = view.ships[self.seat].crew, view.ships[view.foe].crew
        return view.carrier == self.seat and theirs > 1 and mine < theirs + 2

    def _steer(
        self, view: VoyageView, actions: Sequence[VoyageAction], rng: Random
    ) -> VoyageAction:
        if Search() in actions:
            return Search()
        if fight := next(self._fights(view, actions), None):
            return fight

        course = _Course(view, self.seat, self.options.tailwind)
        moves = [action for action in actions if isinstance(action, Sail | Jump)]
        rng.shuffle(moves)
        best = min(moves, key=course.cost_after, default=None)
        cost = inf if best is None else course.cost_after(best)
        is_stuck = cost >= course.cost_of_staying
        if Sacrifice() in actions and view.phase is Phase.TURN:
            is_too_slow = view.speed == 1 and (is_stuck or view.carrier == self.seat)
            if is_too_slow or min(cost, course.cost_of_staying) >= _UNDER_THE_WAVE:
                return Sacrifice()
        if best and not is_stuck:
            return best
        return Cultivate() if Cultivate() in actions else EndTurn()

    def _fights(self, view: VoyageView, actions: Sequence[VoyageAction]) -> Iterator[Fight]:
        fights = (action for action in actions if isinstance(action, Fight))
        return (fight for fight in fights if self._is_in_the_way(view, fight.rival))

    def _is_in_the_way(self, view: VoyageView, rival: Seat) -> bool:
        return view.carrier == rival or view.ships[rival].at == view.treasure == ISLAND


def _any_placing(actions: Sequence[VoyageAction], rng: Random) -> Place:
    """Each element is as likely as the next, however many places it has."""
    placings = [action for action in actions if isinstance(action, Place)]
    element = rng.choice(list(dict.fromkeys(placing.element for placing in placings)))
    return rng.choice([placing for placing in placings if placing.element == element])


class _Course:
    """How far each hex is from what one ship is after, with dangers counted as distance."""

    def __init__(self, view: VoyageView, seat: Seat, tailwind: int) -> None:
        self._view = view
        self._ship = view.ships[seat]
        self._speed = self._ship.timber + tailwind
        self._chart = Chart(view.environment, view.currents, view.loot, view.sunken)
        self._is_carrier = view.carrier == seat
        sinks = view.timekeeper is not None or self._is_carrier
        self._doomed = view.still_to_sink[0] if sinks else ()
        self._to_go = self._measure(self._goals())

    @property
    def cost_of_staying(self) -> float:
        assert self._ship.at is not None
        return self._cost_from(self._ship.at)

    def cost_after(self, move: Sail | Jump) -> float:
        if isinstance(move, Jump):
            return self._cost_from(move.to)
        path = self._view.routes[move.to].path
        if self._is_carrier and path[-1] in EXITS:
            return -inf
        loot = sum(_LOOT[self._view.loot[at]] for at in path if at in self._view.loot)
        return self._cost_from(path[-1]) + self._danger(path[-1]) - loot

    def _cost_from(self, at: Hex) -> float:
        return self._to_go.get(at, inf) + _UNDER_THE_WAVE * (PIECE_OF[at] in self._doomed)

    def _goals(self) -> Iterable[tuple[float, Hex]]:
        view = self._view
        if not self._is_carrier:
            return [(0.0, view.treasure)] if view.treasure else []
        return [
            (_DOOMED_EXIT * waves_left, at)
            for waves_left, pieces in enumerate(reversed(view.still_to_sink))
            for at in EXITS
            if PIECE_OF[at] in pieces
        ]

    def _danger(self, at: Hex) -> float:
        kind = self._view.environment.get(at)
        if kind not in HAZARDS:
            return 0.0
        at_stake = {"piranhas": self._ship.crew, "whirlpool": self._ship.timber}.get(kind)
        return _STOPPED + _MAY_BE_WRECKED * (at_stake == 1)

    def _measure(self, goals: Iterable[tuple[float, Hex]]) -> Mapping[Hex, float]:
        """Work outwards from the goals, against the currents."""
        costs, currents = self._chart.costs, self._chart.currents
        to_go: dict[Hex, float] = {}
        ahead = sorted(goals)
        while ahead:
            distance, at = heappop(ahead)
            if at in to_go or at not in costs:
                continue
            to_go[at] = distance
            distance += self._danger(at)
            # A ship with a speed of one gets past a rock only by a sacrifice.
            entry = costs[at] + _MAY_BE_WRECKED * (costs[at] > self._speed)
            for beside in NEIGHBOURS[at]:
                if beside not in currents:
                    heappush(ahead, (distance + entry, beside))
                elif currents[beside] == at:
                    heappush(ahead, (distance, beside))
        return to_go
