"""The CPU that the real service takes while a match waits for a person, on each kind of board."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from treasureboard.bench.client import LOOPBACK, Client, StreamClients
from treasureboard.bench.figures import Figure
from treasureboard.bench.long_histories import stock
from treasureboard.bench.pico import simulated_pico
from treasureboard.bench.service import Process
from treasureboard.drivers.scan_loop import SCAN_SECONDS
from treasureboard.games.registry import HOUSE_GAME

_TARGET_PERCENT = 1.5
_UNIT = "% of a core"


def measure(folder: Path, share: float, server: str) -> Iterator[Figure]:
    """`share` scales every wait, for a quick look. `server` is a module to run."""
    folder.mkdir()
    yield Figure("Floor: a loop that only wakes for each scan", _bare_loop(5 * share), _UNIT)
    for name, board in (("full kit", kit), ("weekend board", weekend_board)):
        with board(folder / board.__name__, server) as service:
            # The referee stays awake for five seconds after the last change.
            time.sleep(1 * share)
            awake = _percent(service, 3 * share)
            time.sleep(3 * share)
            idle = _percent(service, 20 * share)
            _check_that_all_is_well(service)
        yield Figure(f"Idle CPU, {name}", idle, _UNIT, at_most=_TARGET_PERCENT)
        yield Figure("  before the referee goes idle", awake, _UNIT)


@contextmanager
def kit(folder: Path, server: str) -> Iterator[Process]:
    expected = stock(folder, "board", 200)
    with (
        simulated_pico(folder, expected) as port,
        _serving(folder, server, expected.tray, f'port = "{port}"') as (service, screen),
    ):
        screen.all_hear(b'"link":"up"')
        yield service


@contextmanager
def weekend_board(folder: Path, server: str) -> Iterator[Process]:
    folder.mkdir()
    with _serving(folder, server, "weekend", 'build = "weekend"') as (service, _):
        with closing(Client(service.port)) as host:
            players = [{"name": name} for name in ("Ann", "Ben", "Cat", "Dan")]
            match = {"game": HOUSE_GAME.id, "play": "board", "players": players}
            host.send("POST", "/api/match", match)
            host.receive()
        yield service


@contextmanager
def _serving(
    folder: Path, server: str, pins: int | str, setting: str
) -> Iterator[tuple[Process, StreamClients]]:
    """One screen follows the match."""
    (settings := folder / "settings.toml").write_text(f"[board]\n{setting}\n")
    where = ("--data-dir", folder, "--config", settings, "--host", LOOPBACK)
    with (
        closing(Process(server, pins, "serve", *where, "--port")) as service,
        closing(StreamClients(service.port, 1)) as screen,
    ):
        yield service, screen


def _check_that_all_is_well(service: Process) -> None:
    """A board that is not being read would cost less."""
    with closing(Client(service.port)) as client:
        state = client.get("/api/state")
    board = state["board"]
    assert state["match"]["play"] == "board", state["match"]
    assert not board["faults"], board["faults"]
    assert not board["open_lids"], board["open_lids"]


def _percent(service: Process, seconds: float) -> float:
    before, began = service.cpu_seconds, time.monotonic()
    time.sleep(seconds)
    return 100 * (service.cpu_seconds - before) / (time.monotonic() - began)


def _bare_loop(seconds: float) -> float:
    before, began = time.thread_time(), time.monotonic()
    while time.monotonic() < began + seconds:
        time.sleep(SCAN_SECONDS)
    return 100 * (time.thread_time() - before) / (time.monotonic() - began)
