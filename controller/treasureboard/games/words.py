"""Wording that logs share."""

from collections.abc import Iterable

from treasureboard.board.text import Text, joined, translator

tr = translator(__name__)


def listed(things: Iterable[str]) -> Text:
    """Give "a, b and c", or "nothing"."""
    *others, last = list(things) or [tr("nothing")]
    if not others:
        return joined("", [last])
    return tr("{others} and {last}", others=joined(", ", others), last=last)


def either(things: Iterable[str]) -> Text:
    """Give "a or b or c"."""
    first, *others = things
    return (
        tr("{one} or {other}", one=first, other=either(others)) if others else joined("", [first])
    )
