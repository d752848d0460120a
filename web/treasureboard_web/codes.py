"""The short codes that people type: one to take a seat, and one to become a host."""

import hmac
import secrets

from msgspec import Struct, field

# No letter or digit that could be read as another.
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def _draw(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


class Codes(Struct, frozen=True):
    """They last as long as the service runs, and are never stored."""

    join: str = field(default_factory=lambda: _draw(6))
    host: str = field(default_factory=lambda: f"{_draw(4)}-{_draw(4)}")


def matches(typed: str, code: str) -> bool:
    """Case, spaces and dashes make no difference."""
    bare = ("".join(filter(str.isalnum, text.upper())).encode() for text in (typed, code))
    return hmac.compare_digest(*bare)
