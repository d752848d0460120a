"""A state is made of tuples, which are copied with a change rather than changed."""

from collections.abc import Iterable
from typing import TypeVar

from treasureboard.games.rules import Seat

_Item = TypeVar("_Item")


def with_seat(per_seat: tuple[_Item, ...], seat: Seat, item: _Item) -> tuple[_Item, ...]:
    """Change one seat's item, where each seat has one."""
    return (*per_seat[:seat], item, *per_seat[seat + 1 :])


def without(items: Iterable[_Item], gone: Iterable[_Item]) -> tuple[_Item, ...]:
    """Take out one item for each of `gone`, as far as there are any."""
    left = list(items)
    for item in gone:
        if item in left:
            left.remove(item)
    return tuple(left)
