"""How soon a prompt is heard, with the real espeak-ng and a stand-in for the sound card."""

import os
import select
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from unittest.mock import patch

from treasureboard.app import Plan, Service
from treasureboard.bench.figures import Figure, in_ms
from treasureboard.board.seats import players_by_colour
from treasureboard.board.squares import squares
from treasureboard.games.registry import HOUSE_GAME
from treasureboard.listeners.speech.settings import SpeechSettings
from treasureboard.referee.requests import StartMatch
from treasureboard.scheduler import RealTime
from treasureboard.settings import Settings
from treasureboard.sim.workbench import verbs

# It passes on its first samples, and then lasts as a sentence would, so a prompt has to cut in.
_PLAYER = '#!/bin/sh\n[ "$(head -c 2000 | tee -a "$0.heard" | wc -c)" -lt 2000 ] || exec sleep 3\n'
_PATIENCE = 10.0


def measure(folder: Path, share: float) -> Iterator[Figure]:
    if not shutil.which("espeak-ng"):
        return
    settings = Settings(speech=SpeechSettings(device="bench"))
    plan = Plan(board="simulated", folder=folder / "data", settings=settings, seed=0)
    with _sound_card(folder) as card, Service(plan, RealTime()) as service:
        delays = list(_peeks(service, card, max(1, round(50 * share))))
    name = "A peek, to its prompt's first sound"
    yield in_ms(name, delays, 0.5, at_most=300)
    yield in_ms(name, delays, 0.99, at_most=300)


def _peeks(service: Service, card: int, count: int) -> Iterator[float]:
    simulator, client, rng = service.simulator, service.client, Random(0)
    assert simulator is not None
    client.ask(StartMatch(HOUSE_GAME.id, "board", players_by_colour(2), {}))
    while client.latest.prompts or not client.latest.hint:
        simulator.do(verbs.Shake())
    tray = squares(simulator.hands.world.tray)
    for number in range(count):
        time.sleep(rng.uniform(1.5, 1.6))
        with suppress(BlockingIOError):
            os.read(card, 1 << 20)
        square, began = tray[number % len(tray)], time.monotonic()
        simulator.hands.lift_lid(square)
        assert select.select([card], [], [], _PATIENCE)[0], service.speech.status.troubles
        delay = time.monotonic() - began
        assert client.latest.utterance.is_problem, "Something else was heard."
        yield delay
        time.sleep(0.5)
        simulator.hands.shut_lid(square)


@contextmanager
def _sound_card(folder: Path) -> Iterator[int]:
    """Give a pipe that has whatever reaches the player."""
    folder.mkdir(parents=True)
    (folder / "aplay").write_text(_PLAYER)
    (folder / "aplay").chmod(0o755)
    os.mkfifo(folder / "aplay.heard")
    with (
        os.fdopen(os.open(folder / "aplay.heard", os.O_RDWR | os.O_NONBLOCK), "rb") as pipe,
        patch.dict(os.environ, PATH=f"{folder}{os.pathsep}{os.environ['PATH']}"),
    ):
        yield pipe.fileno()
