"""API routes as typed functions. The same annotations decode, encode and document each one."""

import time
from collections.abc import Callable
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from flask import Blueprint, Response, request
from msgspec import Struct

from treasureboard.board.text import translator
from treasureboard_web.encoded import Encoded
from treasureboard_web.lanes import QUEUED_AT, Lane
from treasureboard_web.language import check_asked_language
from treasureboard_web.limits import TooManyError
from treasureboard_web.roles import require_host
from treasureboard_web.wire import answer, body, fit

tr = translator(__name__)

# In seconds. A page gives up after 20, and refusing is what keeps the worker's queue short.
_LONGEST_WAIT = 15

_View = TypeVar("_View", bound=Callable[..., Any])


class Operation(Struct, frozen=True, kw_only=True):
    method: str
    rule: str
    view: Callable[..., Any]
    status: int
    host_only: bool
    media_type: str
    lane: Lane
    body_type: Any
    parameters: dict[str, Any]
    """Those that the rule names come from the path, and the rest from the query."""
    answer_type: Any

    def __call__(self, **path: str) -> Response:
        if self.lane == "history" and _seconds_queued() > _LONGEST_WAIT:
            raise TooManyError("too_many", tr("Too many requests."), seconds=5)
        check_asked_language()
        if self.host_only:
            require_host()
        given = {**request.args, **path}
        arguments = {
            name: fit(given[name], shape, name) for name, shape in self.parameters.items()
            if name in given
        }  # fmt: skip
        if self.body_type is not None:
            arguments["body"] = body(self.body_type)
        result = self.view(**arguments)
        if isinstance(result, Encoded):
            result = Response(result.json, self.status)
        elif not isinstance(result, Response):
            return answer(result, self.status)
        result.mimetype = self.media_type
        return result


def _seconds_queued() -> float:
    now = time.monotonic()
    return now - float(request.environ.get(QUEUED_AT, now))


class Routes:
    def __init__(self, name: str) -> None:
        self.blueprint = Blueprint(name, __name__)
        self.operations: list[Operation] = []

    def __call__(
        self,
        route: str,
        *,
        status: int = 200,
        host_only: bool = False,
        media_type: str = "application/json",
        lane: Lane = "play",
    ) -> Callable[[_View], _View]:
        """Add a route such as "POST /api/match". An argument named `body` is the request's."""

        def add(view: _View) -> _View:
            method, rule = route.split()
            hints = get_type_hints(view, include_extras=True)
            returned = hints.pop("return")
            operation = Operation(
                method=method,
                rule=rule,
                view=view,
                status=status,
                host_only=host_only,
                media_type=media_type,
                lane=lane,
                answer_type=get_args(returned)[0] if get_origin(returned) is Encoded else returned,
                body_type=hints.pop("body", None),
                parameters=hints,
            )
            self.operations.append(operation)
            self.blueprint.add_url_rule(rule, view.__name__, operation, methods=[method])
            return view

        return add
