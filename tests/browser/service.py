"""`treasureboard serve --sim` in a process of its own, as a user would start it."""

import json
import re
import shutil
import socket
import subprocess
import sysconfig
import time
from collections.abc import Container, Sequence
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import pytest

from treasureboard.board.seats import COLOUR_NAMES
from treasureboard.games.registry import HOUSE_GAME

COMMAND = Path(sysconfig.get_path("scripts")) / "treasureboard"
LOOPBACK = "127.0.0.1"
BOARD_NAME = "board.test"
"""Leads to the loopback address, but to a browser it is insecure and to the service a stranger."""
PATIENCE_S = 30
NO_BOARD = pytest.mark.parametrize("backend", ["--no-board"], ids=["no board"])


class Service:
    def __init__(self, folder: Path, backend: str = "--sim", board: str = "") -> None:
        """`board` holds tables for the settings file. With none, the board is the kit."""
        self._board = board
        self._backend = backend
        self._folder = folder
        self._port = _free_port()
        self.url = f"http://{LOOPBACK}:{self._port}"
        self.url_from_afar = f"http://{BOARD_NAME}:{self._port}"

    def start(self) -> None:
        """Return once it answers. After `stop`, it comes back with the same port and data."""
        output = self._folder / "output.txt"
        settings = self._folder / "settings.toml"
        web = f'[web]\nhost = "{LOOPBACK}"\nnames = ["{BOARD_NAME}"]\n'
        settings.write_text(web + self._board)
        where = ["--port", str(self._port), "--data-dir", self._folder / "data"]
        command = [COMMAND, "serve", self._backend, "--seed", "1", "--config", settings, *where]
        with output.open("a") as sink:
            self._process = subprocess.Popen(command, stdout=sink, stderr=sink)
        self.pid = self._process.pid
        deadline = time.monotonic() + PATIENCE_S
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                self.ask("GET", "/api/health")
            except ConnectionError:
                time.sleep(0.05)
            else:
                return
        raise RuntimeError(f"The service did not start:\n{output.read_text()}")

    def stop(self) -> None:
        self._process.terminate()
        try:
            self._process.wait(PATIENCE_S)
        finally:
            self._process.kill()

    def restart(self) -> None:
        self.stop()
        self.start()

    def start_over_with(self, database: bytes) -> None:
        self.stop()
        shutil.rmtree(data := self._folder / "data")
        data.mkdir()
        (data / "treasureboard.db").write_bytes(database)
        self.start()

    def ask(self, method: str, path: str, **body: object) -> Any:
        connection = HTTPConnection(LOOPBACK, self._port, timeout=PATIENCE_S)
        try:
            sent = None if method == "GET" else json.dumps(body)
            connection.request(method, path, sent, {"Content-Type": "application/json"})
            response = connection.getresponse()
            answer = response.read()
        finally:
            connection.close()
        assert response.status < 300, answer
        return json.loads(answer or "null")

    def hands(self, do: str, **details: object) -> Any:
        return self.ask("POST", "/api/sim", do=do, **details)

    def start_match(
        self,
        play: str,
        game: str = HOUSE_GAME.id,
        players: int = 2,
        bots: Container[int] = (),
        names: Sequence[str] = (),
        **options: object,
    ) -> None:
        seats = [
            {"name": name, "bot": seat in bots}
            for seat, name in enumerate(names or COLOUR_NAMES[:players])
        ]
        self.ask("POST", "/api/match", game=game, play=play, players=seats, options=options)

    def act(self, action: object, step: int | None = None) -> Any:
        """Play for the seat that is due, and give the match. A known `step` saves a request."""
        step = self.match["step"] if step is None else step
        return self.ask("POST", "/api/actions", step=step, action=action)["match"]

    @property
    def invitation(self) -> str:
        """Where the QR code leads a phone."""
        return f"{self.url_from_afar}/join?code={self.ask('GET', '/api/invitation')['code']}"

    @property
    def printed(self) -> str:
        """Since it was last started."""
        return (self._folder / "output.txt").read_text().rpartition("Treasureboard is at")[2]

    @property
    def host_code(self) -> str:
        return re.findall(r"Host code: (\S+)", self.printed)[-1]

    @property
    def match(self) -> Any:
        return self.ask("GET", "/api/state")["match"]

    @property
    def view(self) -> Any:
        return self.match["view"]


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return probe.getsockname()[1]
