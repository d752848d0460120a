"""Whether sensing waits for browsers: peeks and lids on the real `serve`, busy or slowed down."""

import secrets
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext
from itertools import cycle
from math import inf
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random

from treasureboard.bench.brake import slowed
from treasureboard.bench.client import LOOPBACK, Client, StreamClients
from treasureboard.bench.figures import Figure, in_ms, percentile
from treasureboard.bench.long_histories import stock
from treasureboard.bench.pico import simulated_pico
from treasureboard.bench.service import Process
from treasureboard.bench.side_process import side_process
from treasureboard.bench.spectators import Traffic, browsing
from treasureboard.bench.timed_lid import TimedLid
from treasureboard.board.squares import Square, squares
from treasureboard.games.at_table import Expected
from treasureboard.games.registry import GAMES
from treasureboard.languages.catalogues import LANGUAGES

_PEEK = 0.06
_PEEKS = 200
_LIDS = 100
# A peek is recorded 150 ms after its lid is back.
_BETWEEN_LIDS = 0.25
_PAST_MATCHES = 1000
_CONNECTIONS = 16
_OF_THEM_FOR_CSV = 2
# One address may make 200 requests a second.
_FLAT_OUT = _CONNECTIONS / 190
_PHONES = 5
_A_REPLAYS_OWN_PACE = 0.7
_SLOWDOWN = 10


def busy(folder: Path, share: float, server: str) -> Iterator[Figure]:
    """`share` scales every count, for a quick look. `server` is a module to run."""
    lids, peeks = _scaled(_LIDS, share), _scaled(_PEEKS, share)
    with _table(folder, share, server) as table, closing(table.screens()) as screen:
        idle = table.lids_to_screens(screen, lids)
        yield in_ms("Lid to screen in a match, with no load", idle, 0.9, at_most=None)
        sheets = [["/api/matches.csv", "/api/people.csv"]] * _OF_THEM_FOR_CSV
        history = [*table.replays(_CONNECTIONS - _OF_THEM_FOR_CSV), *sheets]
        for name, rounds in ("replays and CSV", history), ("pages and states", _pages()):
            with browsing(table.port, rounds, _FLAT_OUT) as traffic:
                seen = table.peeks_seen(screen, peeks)
                delays = table.lids_to_screens(screen, lids)
            name = f"Peeks of 60 ms seen, under {name}"
            yield Figure(name, seen, f"of {peeks}", at_least=peeks)
            yield in_ms("  lid to screen", delays, 0.9, at_most=None)
            slowing = percentile(delays, 0.9) / percentile(idle, 0.9)
            yield Figure("  against no load", slowing, "x", at_most=1.5)
            yield from _figures_of(traffic)


def slow(folder: Path, share: float, server: str, python: str | None) -> Iterator[Figure]:
    """The service is run by `python`, such as one under qemu. With none, it is put on a brake."""
    peeks = _scaled(_PEEKS, share)
    with (
        _table(folder, share, server, python or sys.executable) as table,
        closing(table.screens(_PHONES)) as screens,
    ):
        replays = table.replays(_PHONES)
        brake = nullcontext(_slowdown_of(python)) if python else slowed(table.pid, _SLOWDOWN)
        with brake as slowdown, browsing(table.port, replays, _A_REPLAYS_OWN_PACE) as traffic:
            seen = table.peeks_seen(screens, peeks)
            delays = table.lids_to_screens(screens, peeks)
    how = "another interpreter" if python else "stopping and continuing it"
    yield Figure(f"The service slowed by {how}", slowdown, "x")
    yield Figure("  peeks of 60 ms seen, with five phones", seen, f"of {peeks}", at_least=peeks)
    yield in_ms("  lid to the last of six screens", delays, 0.5, at_most=None)
    yield in_ms("  lid to the last of six screens", delays, 0.99, at_most=100)
    yield from _figures_of(traffic)


class _Table:
    """A match on the board, whose lids are lifted in turn."""

    def __init__(self, service: Process, lid: TimedLid, lids: Sequence[Square]) -> None:
        self.port, self.pid = service.port, service.pid
        self._lid = lid
        self._squares = cycle(lids)
        self._rng = Random(0)

    def screens(self, phones: int = 0) -> StreamClients:
        """The table screen, a phone for each seat, and spectators on any other phones."""
        tokens = [secrets.token_urlsafe(24) for _ in range(phones)]
        with closing(Client(self.port)) as host:
            for seat, token in enumerate(tokens[: len(self._players())]):
                host.send("POST", f"/api/seats/{seat}", {"token": token})
                host.receive()
        screens = StreamClients(self.port, 1, tokens)
        screens.all_hear(b'"link":"up"')
        return screens

    def replays(self, count: int) -> list[list[str]]:
        """For each of the latest matches, the paths of its record and its steps."""
        rounds = []
        with closing(Client(self.port)) as host:
            over = [it["id"] for it in host.get("/api/matches")["matches"] if it["over"]]
            for match, language in zip(over[:count], cycle(LANGUAGES), strict=False):
                path = f"/api/matches/{match}"
                steps = (f"{path}/steps/{it}" for it in range(host.get(path)["steps"] + 1))
                rounds.append([f"{it}?lang={language}" for it in (path, f"{path}/log.csv", *steps)])
        return rounds

    def peeks_seen(self, screens: StreamClients, count: int) -> int:
        before = self._peeks()
        for _ in range(count):
            # The service drops a screen that stops reading.
            screens.forget()
            _, at = self._lift_next(_PEEK)
            _sleep_until(at + _PEEK)
        time.sleep(2 * _BETWEEN_LIDS)
        # This queues behind any samples that the referee has yet to take. Late is not lost.
        with closing(Client(self.port)) as host:
            host.send("POST", "/api/clock", {"now": time.time()})
            host.receive()
        return self._peeks() - before

    def lids_to_screens(self, screens: StreamClients, count: int) -> list[float]:
        """Each lid stays off until the last screen shows it, and for at least a peek's time."""
        delays = []
        for _ in range(count):
            screens.forget()
            square, at = self._lift_next(inf)
            screens.all_hear(b'"open_lids":["%s"]' % square.encode())
            delays.append(time.monotonic() - at)
            self._lid.lift(square, at, until=at + _PEEK)
            screens.all_hear(b'"open_lids":[]')
        return delays

    def _lift_next(self, seconds: float) -> tuple[Square, float]:
        """The moment is chosen ahead, so that the bench's own waking is no part of any delay."""
        time.sleep(_BETWEEN_LIDS / 2)
        at = time.monotonic() + _BETWEEN_LIDS / 2 + self._rng.uniform(0, 0.05)
        square = next(self._squares)
        self._lid.lift(square, at, at + seconds)
        return square, at

    def _peeks(self) -> int:
        return sum(player["peeks"] for player in self._players())

    def _players(self) -> list[dict[str, int]]:
        with closing(Client(self.port)) as host:
            return list(host.get("/api/state")["match"]["players"])


@contextmanager
def _table(
    folder: Path, share: float, server: str, python: str = sys.executable
) -> Iterator[_Table]:
    expected = stock(folder, "board", 200, _scaled(_PAST_MATCHES, share), varied=_CONNECTIONS)
    settings, lid_file = folder / "settings.toml", folder / "lid"
    with ExitStack() as stack:
        pico = stack.enter_context(side_process(_be_the_pico, folder, expected))
        settings.write_text(f'[board]\nport = "{pico.recv()}"\n')
        lid = stack.enter_context(closing(TimedLid(lid_file)))
        where = ("--data-dir", folder, "--config", settings, "--host", LOOPBACK, "--port")
        service = Process(server, lid_file, expected.tray, "serve", *where, python=python)
        stack.callback(service.close)
        # A lid within reach would be a move if it stayed off.
        out_of_reach = [it for it in squares(expected.tray) if it not in expected.may_reveal]
        yield _Table(service, lid, out_of_reach)


def _be_the_pico(pipe: Connection, folder: Path, expected: Expected) -> None:
    with simulated_pico(folder, expected) as port:
        pipe.send(port)
        pipe.poll(None)


def _pages() -> list[list[str]]:
    """All else that a spectator may ask for, in every language, and each from a different start."""
    paths = ["/", "/join", "/status", "/manual/at-the-table.md", "/api/openapi.json", "/api/games"]
    paths += ["/api/matches", "/api/people", "/api/fairness"]
    for game in GAMES:
        paths += [f"/manual/games/{game}.md", f"/manual/cards/{game}", "/api/state"]
        paths += [f"/static/games/{game}/{file}" for file in ("view.js", "style.css")]
    paths = [f"{path}?lang={language}" for language in LANGUAGES for path in paths]
    starts = (len(paths) * number // _CONNECTIONS for number in range(_CONNECTIONS))
    return [paths[start:] + paths[:start] for start in starts]


def _slowdown_of(python: str) -> float:
    """Compare the CPU time of the same random play, taken in turn."""

    def seconds_of(interpreter: str) -> float:
        command = [interpreter, "-m", "treasureboard.bench.yardstick"]
        return float(subprocess.check_output(command))

    return statistics.median(seconds_of(python) / seconds_of(sys.executable) for _ in range(3))


def _figures_of(traffic: Traffic) -> Iterator[Figure]:
    yield Figure("  requests answered", traffic.answered, f"in {traffic.seconds:.0f} s")
    yield Figure("  requests refused", traffic.refused, "")


def _sleep_until(moment: float) -> None:
    time.sleep(max(0.0, moment - time.monotonic()))


def _scaled(count: int, share: float) -> int:
    return max(1, round(count * share))
