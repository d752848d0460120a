"""Wording that logs share."""

from collections.abc import Iterable


def listed(things: Iterable[str]) -> str:
    """Give "a, b and c", or "nothing"."""
    *others, last = list(things) or ["nothing"]
    return f"{', '.join(others)} and {last}" if others else last
