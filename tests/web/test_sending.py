"""The server's own thread keeps out of the way while a request's thread is sending."""

import socket
import threading
from contextlib import closing
from unittest.mock import MagicMock

from waitress.adjustments import Adjustments

from tests.browser.service import PATIENCE_S
from treasureboard_web.server import _Channel


def test_a_socket_is_not_polled_for_what_another_thread_is_already_sending():
    """Polling it over and over would keep the interpreter from the scan."""
    ours, theirs = socket.socketpair()
    with closing(_Channel(MagicMock(), ours, None, Adjustments(), map={})) as channel, theirs:
        answers, send = [], channel.send
        server = threading.Thread(target=lambda: answers.append(channel.writable()))

        def send_while_the_server_looks(data, do_close):
            server.start()
            server.join(0.05)
            return send(data, do_close)

        channel.send = send_while_the_server_looks
        channel.write_soon(b"a page")
        server.join(PATIENCE_S)

        assert (theirs.recv(100), answers) == (b"a page", [False])
