"""The state as Server-Sent Events."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from flask import Response, request

from treasureboard.table.bulletin import Bulletin
from treasureboard_web.context import shared
from treasureboard_web.roles import Caller, caller, you
from treasureboard_web.routes import Routes

route = Routes("events")

# Phones drop streams without a word, so a page needs to hear something now and then.
_PING_SECONDS = 5.0
_LOOK_FOR_CLIENT_SECONDS = 0.5


@route("GET /api/events", media_type="text/event-stream")
def events() -> Response:
    """The state as `state` events: one at once, then one on each change. Also `ping` events."""
    streams, bulletin = shared().streams, shared().table.bulletin
    place = streams.take(you().seat)
    has_gone = request.environ.get("waitress.client_disconnected", lambda: False)
    response = Response(_states(bulletin, caller(), lambda: place.is_wanted_back or has_gone()))
    response.call_on_close(partial(streams.give_back, place))
    return response


def _states(bulletin: Bulletin, viewer: Caller, should_end: Callable[[], bool]) -> Iterator[bytes]:
    snapshot, sent, ping_at = bulletin.latest, None, time.monotonic() + _PING_SECONDS
    while not (bulletin.closed or should_end()):
        # Even an event with nothing new in it would tell this viewer that a secret had changed.
        if (state := snapshot.as_json(viewer.you(snapshot))) != sent:
            sent = state
            yield b"event: state\ndata: %s\n\n" % state
        if time.monotonic() >= ping_at:
            ping_at = time.monotonic() + _PING_SECONDS
            yield b"event: ping\ndata: {}\n\n"
        snapshot = bulletin.wait_after(snapshot, _LOOK_FOR_CLIENT_SECONDS)
