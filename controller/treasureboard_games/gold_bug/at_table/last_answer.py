"""One look at the board asks the same questions from several places."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

_First = TypeVar("_First")
_Second = TypeVar("_Second")
_Answer = TypeVar("_Answer")


def keeps_its_last_answer(
    pure: Callable[[_First, _Second], _Answer],
) -> Callable[[_First, _Second], _Answer]:
    """Like `lru_cache(1)`, which a mystery cannot use, having no hash. Never change an answer."""
    last: tuple[tuple[_First, _Second], _Answer] | None = None

    @wraps(pure)
    def answer(first: _First, second: _Second) -> _Answer:
        nonlocal last
        known = last
        if known is None or known[0] != (first, second):
            last = known = (first, second), pure(first, second)
        return known[1]

    return answer
