"""Requests that have come through a reverse proxy, and the address at which its visitors are."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request
from msgspec import Struct

from treasureboard_web.addresses import host_name
from treasureboard_web.names import Names

PREFIX_HEADER = "X-Forwarded-Prefix"

_HOST_AS_SENT = "treasureboard.host_as_sent"
_SIGNS_OF_A_PROXY = (
    *("Forwarded", "Via", "X-Real-IP", "X-Forwarded-For"),
    *("X-Forwarded-Host", "X-Forwarded-Proto", PREFIX_HEADER),
)
# It is written into pages, scripts and cookies, so it has nothing that any of them would escape.
_PREFIX = re.compile(r"(/(?!\.\.?(/|$))[A-Za-z0-9._~-]+)*/?")


class BehindProxy(Struct, frozen=True):
    """Makes a request look as it did to the proxy.

    Anyone can send these headers. Werkzeug's ProxyFix is not used because it believes any value.
    """

    app: WSGIApplication
    names: Names

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        prefix = environ.get("HTTP_X_FORWARDED_PREFIX", "")
        if prefix and is_prefix(prefix):
            environ["SCRIPT_NAME"] = prefix.removesuffix("/")
        if (scheme := _outermost(environ, "HTTP_X_FORWARDED_PROTO")) in ("http", "https"):
            environ["wsgi.url_scheme"] = scheme
        host = _outermost(environ, "HTTP_X_FORWARDED_HOST")
        if host and host_name(host) in self.names:
            environ[_HOST_AS_SENT] = environ.get("HTTP_HOST", "")
            environ["HTTP_HOST"] = host
        return self.app(environ, start_response)


def is_prefix(text: str) -> bool:
    return _PREFIX.fullmatch(text) is not None


def is_proxied() -> bool:
    return any(name in request.headers for name in _SIGNS_OF_A_PROXY)


def hosts() -> list[str]:
    """The host that the visitor asked for, and then the one that a proxy asked for in its turn."""
    # Werkzeug's `request.host` is empty for a name with an underscore, which browsers allow.
    asked_for = request.headers.get("Host") or request.host
    return [asked_for, *filter(None, [request.environ.get(_HOST_AS_SENT)])]


def root_url() -> str:
    """The table page's address, as the visitor knows it."""
    return f"{request.scheme}://{hosts()[0]}{request.script_root}/"


def _outermost(environ: WSGIEnvironment, key: str) -> str:
    """Each proxy in a chain adds its value after those that it was given."""
    values: str = environ.get(key, "")
    return values.partition(",")[0].strip().lower()
