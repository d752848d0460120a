"""Sends stylesheets and scripts without their comments and spacing, a quarter of their size."""

from functools import lru_cache

from flask import Response
from rcssmin import cssmin

_SCRIPTS_REMEMBERED = 256
# In bytes. A longer one is a library that a game brings, and would hold a Pi up for seconds.
_LONGEST_SCRIPT = 50_000


def shrunk(response: Response) -> Response:
    shrink = {"text/css": cssmin, "text/javascript": _script}.get(response.mimetype or "")
    if shrink and response.status_code == 200:
        response.direct_passthrough = False
        response.set_data(shrink(response.get_data()))
        del response.accept_ranges
    return response


@lru_cache(_SCRIPTS_REMEMBERED)
def _script(source: bytes) -> bytes:
    from treasureboard_web.scripts import without_spacing

    if len(source) > _LONGEST_SCRIPT:
        return source
    return without_spacing(source.decode(errors="surrogateescape")).encode(errors="surrogateescape")
