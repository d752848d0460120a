"""The whole service with a simulated kit, on a simulated clock, for timing what it does."""

from collections.abc import Callable
from math import inf
from pathlib import Path

from treasureboard.app import Plan, Service
from treasureboard.scheduler import SimulatedTime
from treasureboard.sim.hands.buildings import BuildingHands
from treasureboard.sim.hands.tiles import TileHands
from treasureboard.sim.script_runner import Script

_LOOKS_EVERY = 0.01
_GIVES_UP_AFTER = 5


class SimulatedKit:
    def __init__(self, folder: Path, through_pins: bool = True, seed: int = 1) -> None:
        self.time = SimulatedTime()
        plan = Plan(board="simulated", folder=folder, seed=seed, through_pins=through_pins)
        service = Service(plan, self.time)
        assert service.simulator
        self.close, self.simulator = service.close, service.simulator
        self.table, self.referee = service.client, service.referee
        self.tiles = TileHands(self.simulator.hands)
        self.buildings = BuildingHands(self.simulator.hands)
        # One tile of each code, and a second 5.
        self.tiles.fill_box([*range(16), 5])
        self.time.sleep(1)

    def do(self, script: Script, then: float = 1.0) -> None:
        self.time.wait_for(self.simulator.scripts.play(script))
        self.time.sleep(then)

    def seconds_until(self, is_so: Callable[[], object]) -> float:
        """Infinite if it does not come to be so."""
        began = self.time.now()
        while not is_so():
            if self.time.now() > began + _GIVES_UP_AFTER:
                return inf
            self.time.sleep(_LOOKS_EVERY)
        return self.time.now() - began
