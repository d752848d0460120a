"""Serving the application with waitress."""

import errno
import logging
import os
import socket

from flask import Flask
from waitress.server import BaseWSGIServer, create_server

from treasureboard_web.hand_over import Channel
from treasureboard_web.wire import LARGEST_BODY

_THREADS = 12
# A process may have 1,024 files open, unless it has asked for more.
_MOST_CONNECTIONS = 800
_SILENT_SECONDS = 20
_MOST_UNSENT = 2**19
# Up to this size a body is read to its end, so that its sender gets the refusal as JSON.
_MOST_RECEIVED = 2**24


class ListenError(Exception):
    pass


def listen(host: str, port: int) -> socket.socket:
    """Claim the port before anything else starts, so that failing to changes nothing."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address[:2], family=family)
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


def serve(app: Flask, listener: socket.socket) -> None:
    """Serve until SystemExit or KeyboardInterrupt is raised in this thread."""
    # Accepted sockets inherit this, so the kernel drops a stream that nobody reads or answers.
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * _SILENT_SECONDS)
    # Waitress takes a thread that has yet to start for a busy one, and would warn of a queue.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_MOST_CONNECTIONS,
        asyncore_use_poll=True,
        channel_timeout=_SILENT_SECONDS,
        cleanup_interval=5,
        outbuf_high_watermark=_MOST_UNSENT,
        max_request_body_size=_MOST_RECEIVED,
        max_request_header_size=LARGEST_BODY,
        clear_untrusted_proxy_headers=False,
        ident="Treasureboard",
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = Channel
    server.run()
