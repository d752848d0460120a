"""One seeded run of the soak, on one referee: for so many turns, or for hours to watch memory."""

import gc
import logging
import resource
import sys
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from treasureboard.app import Plan, Service
from treasureboard.board.seats import players_by_colour
from treasureboard.board.squares import Square
from treasureboard.drivers.settings import BoardSettings
from treasureboard.games.presets import preset_options
from treasureboard.games.registry import GAMES
from treasureboard.match.refusals import ConflictError, NotStoredError
from treasureboard.referee import requests
from treasureboard.referee.match_setup import why_not_on
from treasureboard.scheduler import SimulatedTime
from treasureboard.settings import Settings
from treasureboard.sim.faults import Fault
from treasureboard.sim.people.lookup import clumsy_players
from treasureboard.soak.auditor import Auditor, Tally
from treasureboard.soak.fault_injector import FaultInjector
from treasureboard.soak.turns import Turns

# Far longer than any fault lasts, or any number of shakes takes.
_STUCK_AFTER = 600.0
# Some matches can go on for ever within the rules, and a fresh one tests more.
_MOST_TURNS_A_MATCH = 150
_SHARE_WITH_A_LASTING_FAULT = 0.2
# Such a match has to be finished, and one that takes this long never will be.
_MOST_TURNS_WITH_A_LASTING_FAULT = 1500


@dataclass(frozen=True)
class Run:
    game: str
    seed: int
    turns: int
    through_pins: bool = False
    settings: Settings = Settings()  # noqa: RUF009 (it is frozen)
    lasting_fault: Fault | None = None
    """For every match. By default, one match in five has one, chosen at random."""
    frame_seconds: float | None = None
    preset: str | None = None


class Soak:
    def __init__(self, run: Run, service: Service, time: SimulatedTime) -> None:
        assert service.simulator is not None
        self.tally = Tally()
        self._run = run
        self._time = time
        self._client = service.client
        self._simulator = service.simulator
        self._rng = Random(run.seed)
        self._is_upsettable = clumsy_players()[run.game].can_start_anywhere
        self._injector = FaultInjector(
            self._simulator, Random(self._rng.random()), run.through_pins, self._is_upsettable
        )
        label = f"{run.game}, seed {run.seed}"
        self._auditor = Auditor(service.referee, self._injector, self.tally, label)
        time.start([self._auditor])
        self._simulator.scripts.play(self._injector.meddle(self._within_reach))

    def play_a_match(self) -> None:
        began, simulator = self._time.now(), self._simulator
        game = self._client.games[self._run.game]
        players = players_by_colour(self._rng.randint(game.min_players, game.max_players))
        people = clumsy_players()[game.id](simulator.hands, simulator.screens, self._rng)
        simulator.hands.clear_the_table()
        self._time.sleep(1)
        while self._injector.is_upsetting:
            self._time.sleep(1)
        self._insist(requests.UseAllSensors())
        options = preset_options(game.presets, self._run.preset)
        self._insist(requests.StartMatch(game.id, "board", players, options))
        self._auditor.follow(people)
        self.tally.matches += 1

        if self._is_upsettable and (
            self._run.lasting_fault or self._rng.random() < _SHARE_WITH_A_LASTING_FAULT
        ):
            fault = self._run.lasting_fault or self._rng.choice(self._injector.can_last)
            self._injector.break_for_good(fault)
        self._play_turns(
            Turns(people, self._auditor, self._injector, self._client, self._time.now, self._rng)
        )
        self._injector.repair()
        self._auditor.follow(None)
        with suppress(ConflictError):
            self._insist(requests.AbandonMatch())
        self.tally.simulated_seconds += self._time.now() - began
        self.tally.faults = self._injector.switched
        self.tally.dead_reeds = self._injector.reeds_killed

    def _play_turns(self, turns: Turns) -> None:
        must_finish = self._injector.is_for_good
        for _ in range(_MOST_TURNS_WITH_A_LASTING_FAULT if must_finish else _MOST_TURNS_A_MATCH):
            if self.tally.turns >= self._run.turns:
                return
            turn = self._simulator.scripts.play(turns.play_one())
            if not self._time.waits_for(turn, at_most=_STUCK_AFTER):
                self._auditor.find(
                    "stuck", f"{self._client.latest.prompts} {self._client.latest.hint}"
                )
                return
            turn.result()
            # The child may have abandoned it.
            if (match := self._client.latest.match) is None or not self._auditor.close_turn(match):
                return
            if match.over:
                self.tally.finished_with_a_fault += self._injector.is_lasting
                return
        if must_finish:
            self._auditor.find("stuck", "the match never ends")

    def _within_reach(self) -> Collection[Square]:
        people = self._auditor.people
        return people.within_reach() if people and people.look(None).match else ()

    def _insist(self, request: requests.Request) -> None:
        while True:
            try:
                self._client.ask(request)
            except NotStoredError:
                self._time.sleep(1)
            else:
                return


@contextmanager
def soaking(run: Run) -> Iterator[Soak]:
    time = SimulatedTime()
    # The disk and the chips are made to fail on purpose, and each failure would be logged.
    logging.disable(logging.ERROR)
    try:
        with tempfile.TemporaryDirectory(prefix="treasureboard-") as folder:
            plan = Plan(
                board="simulated",
                folder=Path(folder),
                settings=run.settings,
                seed=run.seed,
                through_pins=run.through_pins,
                frame_seconds=run.frame_seconds,
            )
            with Service(plan, time) as service:
                yield Soak(run, service, time)
    finally:
        logging.disable(logging.NOTSET)


def soak(run: Run) -> Tally:
    with soaking(run) as under_way:
        while under_way.tally.turns < run.turns and not under_way.tally.stuck:
            under_way.play_a_match()
        return under_way.tally


def smallest_kit(game_id: str) -> Settings:
    """One module is quicker to simulate, but some games do not fit on it."""
    one_module = Settings(board=BoardSettings(modules=1))
    return Settings() if why_not_on(one_module.build.description, GAMES[game_id]) else one_module


def peak_memory_by_hour(
    game: str,
    seed: int,
    hours: int,
    settings: Settings,
    frame_seconds: float | None = None,
    preset: str | None = None,
) -> Iterator[tuple[Tally, float, int]]:
    """Play through the pins. Give the tally, MiB and live blocks after each hour.

    A match that sticks ends the run.
    """
    run = Run(game, seed, sys.maxsize, True, settings, frame_seconds=frame_seconds, preset=preset)
    with soaking(run) as under_way:
        for hour in range(1, hours + 1):
            while under_way.tally.simulated_seconds < hour * 3600 and not under_way.tally.stuck:
                under_way.play_a_match()
            gc.collect()
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            mib = peak / (2**20 if sys.platform == "darwin" else 2**10)
            yield under_way.tally, mib, sys.getallocatedblocks()
            if under_way.tally.stuck:
                return
