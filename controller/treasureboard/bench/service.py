"""The controller by itself, in a process of its own: start-up, memory and actions."""

import os
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from treasureboard.bench.client import LOOPBACK, Client, StreamClients, free_port
from treasureboard.bench.figures import Figure, in_ms, percentile
from treasureboard.bench.long_histories import stock
from treasureboard.bench.pico import simulated_pico
from treasureboard.board.text import english_json
from treasureboard.match.entries import Play
from treasureboard.storage import backups

_STARTS = 7
_SHORT_HISTORY, _LONG_HISTORY = 3, 10_000
_CLIENTS = 50
# People do not act back to back, and nor do bots.
_BETWEEN_ACTIONS = 0.02
# In seconds.
_SETTLING = 10
_LONGEST_CHECK = 1800


class Process:
    """A server in a process of its own, and what it costs."""

    def __init__(self, module: str, *arguments: object, python: str = sys.executable) -> None:
        """The port is the last argument. Return once the server answers."""
        self.port = free_port()
        command = [python, "-m", module, *map(str, arguments), str(self.port)]
        # An installed package is compiled once, as bare Flask's libraries are.
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
        began = time.monotonic()
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)
        self.pid = self._process.pid
        while not self._answers():
            assert self._process.poll() is None, f"{module} did not start."
            time.sleep(0.002)
        self.start_up_seconds = time.monotonic() - began

    @property
    def mib(self) -> float:
        """With its children. A page that two of them share is counted twice."""
        pages = sum(int((each / "statm").read_text().split()[1]) for each in _family(self.pid))
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    @property
    def cpu_seconds(self) -> float:
        """With its children."""
        threads = (thread for each in _family(self.pid) for thread in (each / "task").iterdir())
        return sum(int((each / "schedstat").read_text().split()[0]) for each in threads) / 1e9

    def close(self) -> None:
        self._process.terminate()
        self._process.wait()

    def _answers(self) -> bool:
        with closing(Client(self.port)) as client, suppress(ConnectionError):
            client.get("/api/health")
            return True
        return False


def _family(pid: int) -> list[Path]:
    """Give the folders in /proc of a process and of all its descendants."""
    children = defaultdict[int, list[int]](list)
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            # The name, in brackets, may hold spaces. The state and the parent come after it.
            parent = (process / "stat").read_bytes().rpartition(b")")[2].split()[1]
            children[int(parent)].append(int(process.name))
    family = [pid]
    for member in family:
        family += children[member]
    return [Path(f"/proc/{member}") for member in family]


class _Sample(NamedTuple):
    """Of play on screens."""

    delays: list[float]
    state_bytes: int
    history_seconds: float
    start_up_seconds: float


class Bench:
    def __init__(self, scratch: Path, share: float, server: str) -> None:
        """`share` scales every count and wait, for a quick look. `server` is a module to run."""
        self._server = server
        self._scratch = scratch
        self._share = share

    def at_rest(self) -> Iterator[Figure]:
        bares, starts = [], []
        with self._pico("resumed", "board", self._scaled(2000)) as (folder, tray):
            for _ in range(self._scaled(_STARTS)):
                with closing(Process("treasureboard.bench.bare_flask")) as bare:
                    bares.append(bare.start_up_seconds)
                    floor_mib = bare.mib
                with closing(self._controller(folder, tray)) as controller:
                    starts.append(controller.start_up_seconds)

            with (
                closing(self._controller(folder, tray)) as controller,
                closing(StreamClients(controller.port, 1)) as screen,
            ):
                screen.all_hear(b'"link":"up"')
                time.sleep(_SETTLING * self._share)
                mib = controller.mib

        floor_seconds, seconds = statistics.median(bares), statistics.median(starts)
        yield Figure("Floor: start to serving", floor_seconds, "s")
        yield Figure("Start to serving, a 2,000-action match resumed", seconds, "s")
        yield Figure("  against the floor", seconds / floor_seconds, "x", at_most=1.7)
        yield Figure("Floor: memory", floor_mib, "MiB")
        yield Figure("Memory in that match", mib, "MiB")
        yield Figure("  against the floor", mib / floor_mib, "x", at_most=1.4)

    def in_play(self) -> Iterator[Figure]:
        usual = self._act("usual", 200, past_matches=0)
        many = self._act("tenfold", self._scaled(20_000), self._scaled(_LONG_HISTORY))
        yield in_ms("Action to the last of 50 clients", usual.delays, 0.5, at_most=5)
        yield in_ms("Action to the last of 50 clients", usual.delays, 0.99, at_most=10)
        syncs = self._syncs()
        yield in_ms("One sync to disk, by itself", syncs, 0.5, at_most=None)
        yield in_ms("One sync to disk, by itself", syncs, 0.99, at_most=None)
        slowing = percentile(many.delays, 0.5) / percentile(usual.delays, 0.5)
        yield Figure("10,000 matches and 20,000 actions: latency", slowing, "x", at_most=1.2)
        yield Figure("  event size", many.state_bytes / usual.state_bytes, "x", at_most=1.2)
        yield Figure("  history opens", 1000 * many.history_seconds, "ms", at_most=100)
        yield Figure("  start to serving", many.start_up_seconds, "s")
        yield from self.long_history()

    def long_history(self) -> Iterator[Figure]:
        """The same short match is running in both folders, so that only the history differs."""
        shorts, longs = [], []
        with (
            self._pico("short", "board", 200, _SHORT_HISTORY) as short,
            self._pico("long", "board", 200, self._scaled(_LONG_HISTORY)) as long,
        ):
            with closing(self._controller(*long)):
                checking = _seconds_until_backed_up(long[0])
            for _ in range(self._scaled(_STARTS)):
                with closing(self._controller(*short)) as controller:
                    shorts.append(controller.start_up_seconds)
                with closing(self._controller(*long)) as controller:
                    longs.append(controller.start_up_seconds)

        seconds = statistics.median(longs)
        yield Figure("Start to serving, with 10,000 stored matches", seconds, "s")
        yield Figure(
            "  against a short history", seconds / statistics.median(shorts), "x", at_most=1.2
        )
        yield Figure("  then checked and backed up, after", checking, "s")

    def _act(self, name: str, actions: int, past_matches: int) -> _Sample:
        with (
            self._pico(name, "screens", actions, past_matches) as (folder, tray),
            closing(self._controller(folder, tray)) as controller,
            closing(Client(controller.port)) as host,
            closing(StreamClients(controller.port, _CLIENTS)) as clients,
        ):
            clients.all_hear(b'"link":"up"')
            state, delays = host.get("/api/state"), []
            for _ in range(self._scaled(500)):
                time.sleep(_BETWEEN_ACTIONS)
                step, action = state["match"]["step"], state["match"]["actions"][-1]
                began = time.monotonic()
                host.send("POST", "/api/actions", {"step": step, "action": action})
                clients.all_hear(b'"step":%d,"players"' % (step + 1))
                delays.append(time.monotonic() - began)
                state = host.receive()
            began = time.monotonic()
            host.get("/api/matches")
            listing = time.monotonic() - began
            return _Sample(delays, len(english_json(state)), listing, controller.start_up_seconds)

    def _syncs(self) -> list[float]:
        delays = []
        with (self._scratch / "synced").open("wb", buffering=0) as file:
            for _ in range(self._scaled(200)):
                time.sleep(_BETWEEN_ACTIONS)
                began = time.monotonic()
                file.write(bytes(4096))
                os.fsync(file.fileno())
                delays.append(time.monotonic() - began)
        return delays

    @contextmanager
    def _pico(
        self, name: str, play: Play, actions: int, past_matches: int = 0
    ) -> Iterator[tuple[Path, int]]:
        """Stock a data folder, and run a simulated Pico under a tray that agrees with it."""
        folder = self._scratch / name
        expected = stock(folder, play, actions, past_matches)
        with simulated_pico(folder, expected) as port:
            (folder / "settings.toml").write_text(f'[board]\nport = "{port}"\n')
            yield folder, expected.tray

    def _scaled(self, count: int) -> int:
        return max(1, round(count * self._share))

    def _controller(self, folder: Path, tray: int) -> Process:
        where = ("--data-dir", folder, "--config", folder / "settings.toml", "--host", LOOPBACK)
        return Process(self._server, tray, "serve", *where, "--port")


def _seconds_until_backed_up(folder: Path) -> float:
    """A copy takes its name only when every row of it has been checked."""
    began = time.monotonic()
    while not backups.newest_first(folder):
        assert time.monotonic() - began < _LONGEST_CHECK, "No backup was made. Is the disk full?"
        time.sleep(0.05)
    return time.monotonic() - began
