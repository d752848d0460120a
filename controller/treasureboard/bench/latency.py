"""How soon a hand is answered, in real time and through the simulated pins."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from random import Random

from treasureboard.app import Plan, Service
from treasureboard.bench.client import LOOPBACK, StreamClients
from treasureboard.bench.figures import Figure, in_ms
from treasureboard.board.seats import players_by_colour
from treasureboard.board.squares import Square, in_reading_order, squares
from treasureboard.games.at_table import Expected, Situation
from treasureboard.games.registry import HOUSE_GAME
from treasureboard.referee.requests import AbandonMatch, StartMatch
from treasureboard.scheduler import RealTime
from treasureboard.sim.simulator import Simulator
from treasureboard.sim.workbench import verbs
from treasureboard_web import server

# Lids that follow each other more closely would be taken for the tray rising.
_BETWEEN_LIDS = 0.1
_A_THINK = 6.2
# A lid that stays off for 8 s gets a reminder, whose blinking would be timed in place of the coin.
_COINS_TO_A_LID = 7


def measure(folder: Path, share: float) -> Iterator[Figure]:
    with Service(Plan(board="simulated", folder=folder, seed=0), RealTime()) as service:
        simulator = service.simulator
        assert simulator is not None
        # Waitress cannot be stopped from another thread, so it listens until the bench ends.
        listener = server.listen(LOOPBACK, 0)
        serving = (service.web_app(), listener)
        threading.Thread(target=server.serve, args=serving, daemon=True).start()
        with closing(StreamClients(listener.getsockname()[1], 1)) as screen:
            screen.all_hear(b'"link":"up"')
            lids = list(_lids(simulator, screen, max(1, round(200 * share)), _BETWEEN_LIDS))
            after_a_think = list(_lids(simulator, screen, max(1, round(9 * share)), _A_THINK))
        coins = list(islice(_coins(service, simulator), max(1, round(100 * share))))
        service.client.snapshots.close()
    yield in_ms("Lid moves to shown open at a client", lids, 0.5, at_most=35)
    yield in_ms("Lid moves to shown open at a client", lids, 0.99, at_most=50)
    yield in_ms("  once the referee has dozed off", after_a_think, 0.5, at_most=35)
    yield in_ms("Coin leaves its well to the light answering", coins, 0.99, at_most=200)


def _lids(simulator: Simulator, screen: StreamClients, count: int, pause: float) -> Iterator[float]:
    hands, rng = simulator.hands, Random(0)
    hands.on_change = lambda _: None
    tray = squares(hands.world.tray)
    for number in range(count):
        time.sleep(pause + rng.uniform(0, 0.05))
        square, began = tray[number % len(tray)], time.monotonic()
        hands.lift_lid(square)
        screen.all_hear(b'"open_lids":["%s"]' % square.encode())
        yield time.monotonic() - began
        hands.shut_lid(square)
        screen.all_hear(b'"open_lids":[]')


def _coins(service: Service, simulator: Simulator) -> Iterator[float]:
    hands, rng = simulator.hands, Random(0)
    while True:
        square = _open_a_coins_well(service, simulator)
        for _ in range(_COINS_TO_A_LID):
            # A coin that came and went faster would be taken for a flickering sensor.
            time.sleep(rng.uniform(0.4, 0.45))
            lit, began = simulator.circuit.lights[square], time.monotonic()
            hands.take_coin(square)
            while simulator.circuit.lights.get(square) == lit:
                time.sleep(0.002)
            yield time.monotonic() - began
            time.sleep(0.3)
            hands.put_coin(square)
        simulator.do(verbs.ShutLid(square))
        service.client.ask(AbandonMatch())


def _open_a_coins_well(service: Service, simulator: Simulator) -> Square:
    """Start a match, roll, shake a coin to within reach, and lift its lid."""

    def expected() -> Expected:
        match = service.client.latest.match
        assert match is not None
        at_table, readings = match.game.at_table, service.referee.readings
        situation = Situation(match.state, match.players, readings)
        return at_table.expect(at_table.begin(match.state), situation)

    service.client.ask(StartMatch(HOUSE_GAME.id, "board", players_by_colour(2), {}))
    while expected().coins is None:
        simulator.do(verbs.Shake())
    simulator.do(verbs.NextRoll("1"))
    simulator.do(verbs.Press("roll"))
    square = min(expected().may_reveal)
    others = in_reading_order((expected().coins or frozenset()) - {square})
    simulator.do(verbs.Shake(coins=[square, *others[: expected().coin_count - 1]]))
    simulator.do(verbs.LiftLid(square))
    return square
