"""The state as Server-Sent Events."""

from flask import Response, request

from treasureboard_web.context import shared
from treasureboard_web.lines import line_for
from treasureboard_web.roles import caller
from treasureboard_web.routes import Routes

route = Routes("events")


@route("GET /api/events", media_type="text/event-stream")
def events() -> Response:
    """The state as `state` events: one at once, then one on each change. Also `ping` events."""
    line = line_for(request.environ)
    shared().streams.open(line, caller())
    return Response(line)
