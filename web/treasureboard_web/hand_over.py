"""Teaches waitress to part with a connection. It has no public way to, so this subclasses it."""

import socket
from typing import Any

from waitress.channel import ClientDisconnected, HTTPChannel
from waitress.task import WSGITask

from treasureboard_web.lines import HAND_OVER, Heir


class _Task(WSGITask):
    channel: "Channel"

    def get_environment(self) -> dict[str, Any]:
        environ = super().get_environment()
        environ[HAND_OVER] = self._hand_over
        return environ

    def _hand_over(self, heir: Heir) -> None:
        self.write(b"")
        # Waitress would now end the body with an empty chunk, and that is for the heir to do.
        self.chunked_response = False
        self.channel.leave_to(heir)


class Channel(HTTPChannel):
    """After a body of no stated length, waitress sends all that it has and then closes."""

    task_class = _Task
    _heir: Heir | None = None

    def leave_to(self, heir: Heir) -> None:
        with self.outbuf_lock:
            if not self.connected:
                raise ClientDisconnected
            self._heir = heir

    def handle_close(self) -> None:
        with self.outbuf_lock:
            heir, self._heir, self.connected = self._heir, None, False
            if heir and self.socket:
                heir(socket.socket(fileno=self.socket.detach()))
        super().handle_close()
