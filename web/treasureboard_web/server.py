"""Serving the application with waitress."""

import errno
import logging
import os
import socket
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.channel import ClientDisconnected, HTTPChannel
from waitress.parser import HTTPRequestParser, ParsingError
from waitress.server import BaseWSGIServer, create_server
from waitress.task import WSGITask

from treasureboard_web.lanes import QUEUED_AT, Lanes
from treasureboard_web.stream_bodies import HAND_OVER, SocketReceiver
from treasureboard_web.wire import LARGEST_BODY, LARGEST_UPLOAD

# How long a busy thread keeps the interpreter from the scan, each time. Python's own is 5 ms.
_SWITCH_SECONDS = 0.0005
# A process may have 1,024 files open, unless it has asked for more.
_MOST_CONNECTIONS = 800
_SILENT_SECONDS = 20
_MOST_UNSENT = 2**19
_SECONDS_TO_FINISH = 5


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        """Waitress lets some errors out, as for a Content-Length of thousands of digits."""
        try:
            super().parse_header(header_plus)
        except ValueError:
            raise ParsingError("The address or a header is malformed.") from None


class _Task(WSGITask):
    channel: "_Channel"
    request: Any

    def get_environment(self) -> dict[str, Any]:
        environ = super().get_environment()
        environ[HAND_OVER] = self._hand_over
        environ[QUEUED_AT] = self.request.queued_at
        return environ

    def _hand_over(self, receiver: SocketReceiver) -> None:
        self.write(b"")
        # Waitress would now end the body with an empty chunk, and that is for the receiver to do.
        self.chunked_response = False
        self.channel.hand_over_to(receiver)


class _Channel(HTTPChannel):
    """A connection that waitress can part with. It has no public way to, hence the subclass.

    A thread for each stream would need none of this, but is slower: see docs/performance.md.
    After a body of no stated length, waitress sends all that it has and then closes.
    """

    parser_class = _Parser
    task_class = _Task
    _receiver: SocketReceiver | None = None

    def hand_over_to(self, receiver: SocketReceiver) -> None:
        with self.outbuf_lock:
            if not self.connected:
                raise ClientDisconnected
            self._receiver = receiver

    def writable(self) -> bool:
        """Wait for a request's thread to finish sending.

        Waitress would poll the socket again and again meanwhile. Each poll drops the interpreter
        and takes it straight back, which shuts out every other thread for up to 90 ms.
        """
        with self.outbuf_lock:
            return bool(super().writable())

    def handle_close(self) -> None:
        with self.outbuf_lock:
            receiver, self._receiver, self.connected = self._receiver, None, False
            if receiver and self.socket:
                receiver(socket.socket(fileno=self.socket.detach()))
        super().handle_close()


class ListenError(Exception):
    pass


def listen(host: str, port: int) -> socket.socket:
    """Claim the port before anything else starts, so that failing to changes nothing."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        # Phones are given an IPv4 address, so "::" has to take those too.
        is_dual = address[0] == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address[:2], family=family, dualstack_ipv6=is_dual)
    except (socket.gaierror, UnicodeError):
        raise ListenError(f"There is no host {host!r}. Try --host 127.0.0.1.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ListenError(
                f"Port {port} is in use. Stop whatever has it, or choose another with --port."
            ) from None
        raise ListenError(
            f"Cannot listen on {host} port {port}: {os.strerror(error.errno or 0)}. "
            "Choose another --host or --port."
        ) from None


def serve(app: Flask, listener: socket.socket, until: Callable[[], bool] = bool) -> None:
    """Serve until an exception, such as SystemExit, is raised in this thread, or `until` holds.

    In the second case, the requests that are under way are answered first.
    """
    # Accepted sockets inherit this, so the kernel drops a stream that nobody reads or answers.
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * _SILENT_SECONDS)
    # Waitress takes a thread that has yet to start for a busy one, and would warn of a queue.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    sys.setswitchinterval(_SWITCH_SECONDS)
    connections: dict[int, Any] = {}
    server = create_server(
        app,
        map=connections,
        sockets=[listener],
        _dispatcher=Lanes(app),  # type: ignore[arg-type]
        connection_limit=_MOST_CONNECTIONS,
        channel_timeout=_SILENT_SECONDS,
        cleanup_interval=5,
        outbuf_high_watermark=_MOST_UNSENT,
        # Any body up to this size is read to its end, so that a refusal reaches its sender as JSON.
        max_request_body_size=LARGEST_UPLOAD,
        max_request_header_size=LARGEST_BODY,
        clear_untrusted_proxy_headers=False,
        ident="Treasureboard",
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = _Channel
    poll = partial(wasyncore.loop, map=connections, use_poll=True, count=1)
    try:
        while not until():
            poll(timeout=1)
        server.accepting = False
        deadline = time.monotonic() + _SECONDS_TO_FINISH
        while time.monotonic() < deadline and (
            channels := [it for it in connections.values() if isinstance(it, _Channel)]
        ):
            for channel in channels:
                if not (channel.requests or channel.total_outbufs_len):
                    channel.will_close = True
            poll(timeout=0.05)
    finally:
        server.task_dispatcher.shutdown()
