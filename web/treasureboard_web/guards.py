"""What every request must pass: the right Host and Origin, and not too many of them."""

import re

from flask import Flask, Response, request
from werkzeug.http import parse_date

from treasureboard.board.text import sentences, translator
from treasureboard.match.refusals import MalformedError
from treasureboard_web import proxy
from treasureboard_web.addresses import host_name
from treasureboard_web.context import shared
from treasureboard_web.errors import ForbiddenError
from treasureboard_web.roles import SPECTATOR, you

tr = translator(__name__)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_FILES = ("static", "game_files.file", "game_files.catalogue")


def guard(app: Flask) -> None:
    @app.before_request
    def check_where_from() -> None:
        _check_host()
        _check_origin()
        _check_prefix()
        if you() == SPECTATOR:
            shared().limits.requests.spend(request.remote_addr or "")

    @app.before_request
    def drop_impossible_dates() -> None:
        """Werkzeug ignores a malformed date, but raises on one with a huge number in it."""
        for key in "HTTP_IF_MODIFIED_SINCE", "HTTP_IF_RANGE":
            try:
                parse_date(request.environ.get(key))
            except OverflowError:
                del request.environ[key]

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        if request.endpoint not in _FILES or response.status_code >= 400:
            response.headers["Cache-Control"] = "no-store"
        return response


def _check_host() -> None:
    # A site that points its own name at this address would pass the Origin check.
    if not all(host_name(host) in shared().names for host in proxy.hosts()):
        raise _unknown_name()


def _check_origin() -> None:
    if request.origin is None:
        return
    origin = _without_usual_port(request.origin.partition("://")[2])
    if origin in map(_without_usual_port, proxy.hosts()):
        return
    if origin and origin == _without_usual_port(request.headers.get("X-Forwarded-Host", "")):
        raise _unknown_name()
    advice = (
        tr("A proxy must pass on the Host header, with its port.")
        if proxy.is_proxied()
        else tr("Open its page.")
    )
    raise ForbiddenError("bad_origin", sentences(tr("Other sites may not use the board."), advice))


def _check_prefix() -> None:
    if not proxy.is_prefix(request.headers.get(proxy.PREFIX_HEADER, "")):
        raise MalformedError(
            "bad_prefix",
            f"{proxy.PREFIX_HEADER} must be a path such as /treasure, of ASCII letters, digits "
            "and - . _ ~ only. Correct it in the proxy's settings.",
        )


def _without_usual_port(host: str) -> str:
    return re.sub(r":(80|443)$", "", host.lower())


def _unknown_name() -> ForbiddenError:
    return ForbiddenError(
        "bad_host",
        tr(
            "The board does not know itself by that name. Use its IP address, "
            "or add the name to `names` under [web] in its settings."
        ),
    )
