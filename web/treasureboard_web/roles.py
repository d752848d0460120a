"""Who is asking: a spectator, a seat's player, the host, or both of those."""

import hashlib
import secrets

from flask import g, request

from treasureboard.board.text import translator
from treasureboard.referee.report import You
from treasureboard_web.addresses import host_name, is_loopback
from treasureboard_web.caller import Caller
from treasureboard_web.context import referee, shared
from treasureboard_web.errors import ForbiddenError, UnknownCallerError
from treasureboard_web.proxy import is_proxied

tr = translator(__name__)

SEAT_COOKIE = "treasureboard_seat"
HOST_COOKIE = "treasureboard_host"

SPECTATOR = You(None, host=False)


def caller() -> Caller:
    if "caller" not in g:
        g.caller = _identify()
    found: Caller = g.caller
    return found


def _identify() -> Caller:
    # Werkzeug's `request.authorization` raises on a Basic header that is not ASCII.
    scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
    tokens = (
        bearer.strip() if scheme.lower() == "bearer" else request.cookies.get(SEAT_COOKIE),
        request.cookies.get(HOST_COOKIE),
    )
    return Caller(_is_on_this_machine(), tuple(hash_token(token) for token in tokens if token))


def you() -> You:
    return caller().you(referee().latest)


def refusal(message: str) -> ForbiddenError | UnknownCallerError:
    if you() == SPECTATOR:
        return UnknownCallerError("no_credentials", message)
    return ForbiddenError("not_allowed", message)


def require_host() -> None:
    if not you().host:
        raise refusal(tr("Only a host may do that. Pair this device from the table screen first."))


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _is_on_this_machine() -> bool:
    """A proxy on this machine passes on strangers' requests. Its headers or Host give it away."""
    return (
        shared().settings.trust_localhost
        and is_loopback(request.remote_addr or "")
        and is_loopback(host_name(request.host))
        and not is_proxied()
    )
