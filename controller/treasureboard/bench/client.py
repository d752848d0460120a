"""The far end of HTTP, kept thin so that it costs the measurement little."""

import selectors
import socket
from collections.abc import Sequence
from http.client import HTTPConnection
from typing import Any

from msgspec import json

LOOPBACK = "127.0.0.1"
PATIENCE = 120.0


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])


class Client:
    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection(LOOPBACK, port, timeout=PATIENCE)

    def send(self, method: str, path: str, body: object = None) -> None:
        self._connection.request(method, path, None if body is None else json.encode(body))

    def receive(self) -> Any:
        response = self._connection.getresponse()
        answer = json.decode(response.read())
        assert response.status < 300, answer
        return answer

    def get(self, path: str) -> Any:
        self.send("GET", path)
        return self.receive()

    def close(self) -> None:
        self._connection.close()


class StreamClients:
    """Clients that each follow the event stream.

    They are bare sockets, because an HTTP library would need a thread for each, and those threads
    would add to the delay that is being measured.
    """

    def __init__(self, port: int, count: int, tokens: Sequence[str] = ()) -> None:
        """There are `count` hosts, and a phone for each token."""
        self._selector = selectors.DefaultSelector()
        self._heard: dict[Any, bytearray] = {}
        phones = [f"X-Forwarded-For: 192.0.2.1\r\nAuthorization: Bearer {it}\r\n" for it in tokens]
        for headers in [""] * count + phones:
            stream = socket.create_connection((LOOPBACK, port))
            request = f"GET /api/events HTTP/1.1\r\nHost: {LOOPBACK}\r\n{headers}\r\n"
            stream.sendall(request.encode())
            self._selector.register(stream, selectors.EVENT_READ)
            self._heard[stream] = bytearray()

    def all_hear(self, words: bytes) -> None:
        """Return once each has a whole event with these words, and forget all up to it."""
        waiting = set(self._heard)
        while waiting:
            ready = self._selector.select(PATIENCE)
            assert ready, f"No event came with {words!r}."
            for key, _ in ready:
                heard = self._hear(stream := key.fileobj)
                if (found := heard.find(words)) >= 0 and (end := heard.find(b"\n\n", found)) >= 0:
                    del heard[:end]
                    waiting.discard(stream)

    def forget(self) -> None:
        """Drop all that has come so far."""
        while ready := self._selector.select(0):
            for key, _ in ready:
                self._hear(key.fileobj)
        for heard in self._heard.values():
            heard.clear()

    def _hear(self, stream: Any) -> bytearray:
        chunk = stream.recv(2**16)
        assert chunk, "The controller has ended its stream."
        self._heard[stream] += chunk
        return self._heard[stream]

    def close(self) -> None:
        for stream in self._heard:
            stream.close()
        self._selector.close()
