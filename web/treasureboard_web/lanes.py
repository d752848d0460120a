"""Each kind of request has its own queue and threads, so that none waits behind another kind.

Every busy thread takes its turn at the interpreter before the scan gets it back. So whatever
browsers can ask for without end has only one thread, and the rest of it waits without one.
"""

import time
from typing import Any, Literal

from flask import Flask
from waitress.task import ThreadedTaskDispatcher
from werkzeug.exceptions import HTTPException

Lane = Literal["play", "state", "pages", "history"]

QUEUED_AT = "treasureboard.queued_at"
"""Where the server puts the monotonic time at which a request joined its lane."""

# Those of play spend their time waiting for the referee.
_THREADS: dict[Lane, int] = {"play": 8, "state": 1, "pages": 1, "history": 1}


class Lanes:
    """Takes the place of waitress's one dispatcher."""

    def __init__(self, app: Flask) -> None:
        self._views = app.view_functions
        self._addresses = app.url_map.bind("")
        self._dispatchers = {lane: ThreadedTaskDispatcher() for lane in _THREADS}
        for lane, dispatcher in self._dispatchers.items():
            dispatcher.set_thread_count(_THREADS[lane])

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        request.queued_at = time.monotonic()
        lane = "pages" if request.error else self.lane_of(request.command, request.path)
        self._dispatchers[lane].add_task(channel)

    def lane_of(self, method: str, path: str) -> Lane:
        try:
            endpoint, _ = self._addresses.match(path, method, query_args="")
        except HTTPException:
            return "pages"
        return getattr(self._views[endpoint], "lane", "pages")

    def shutdown(self) -> None:
        for dispatcher in self._dispatchers.values():
            dispatcher.shutdown(timeout=1)
