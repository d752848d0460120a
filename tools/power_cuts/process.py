"""`treasureboard serve --sim` in a process of its own, on a loopback port of its own choosing."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

_PATIENCE_SECONDS = 60
_AS_RELEASED = "from treasureboard.cli import main; main()"
_UNSYNCED = f"""
from treasureboard.storage import database
prepare = database.prepare
database.prepare = lambda db: (prepare(db), db.execute("PRAGMA synchronous = OFF"))
{_AS_RELEASED}
"""


class KilledError(Exception):
    def __init__(self, mid_request: bool) -> None:
        self.mid_request = mid_request


class Process:
    def __init__(
        self, data: Path, seed: int, environment: Mapping[str, str], unsynced: bool
    ) -> None:
        # An empty settings file keeps the user's own out of it.
        serve = ["serve", "--sim", "--config", os.devnull, "--host", "127.0.0.1", "--port", "0"]
        program = [sys.executable, "-c", _UNSYNCED if unsynced else _AS_RELEASED]
        self._process = subprocess.Popen(
            [*program, *serve, "--seed", str(seed), "--data-dir", data],
            env={**os.environ, **environment},
            stdout=subprocess.PIPE,
            text=True,
        )
        self._port: int | None = None
        self._is_killed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._process.communicate()

    def wait_until_serving(self) -> None:
        assert self._process.stdout
        if not (greeting := self._process.stdout.readline()):
            raise RuntimeError(f"The service would not start: exit {self._process.wait()}.")
        self._port = urlsplit(greeting.split()[-1]).port

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._port}"

    def kill(self) -> None:
        self._is_killed = True
        self._process.kill()

    def ask(self, method: str, path: str, **body: object) -> Any:
        """Give the answer, or raise KilledError if the kill came first."""
        if self._is_killed:
            raise KilledError(mid_request=False)
        connection = HTTPConnection("127.0.0.1", self._port, timeout=_PATIENCE_SECONDS)
        try:
            connection.request(method, path, json.dumps(body) if body else None)
            response = connection.getresponse()
            answer = json.loads(response.read())
        except (OSError, HTTPException, json.JSONDecodeError):
            if not self._is_killed:
                raise
            raise KilledError(mid_request=method != "GET") from None
        finally:
            connection.close()
        if response.status >= 400:
            raise RuntimeError(f"{method} {path} {body} was refused: {answer}")
        return answer
