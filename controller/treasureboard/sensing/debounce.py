"""Debouncing, and telling a contact or sensor that flickers from one that is being used."""

from collections import deque
from collections.abc import Iterator
from typing import Annotated, Generic, NamedTuple, TypeVar

from msgspec import Meta, Struct


class Timings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """In seconds."""

    debounce: Annotated[float, Meta(ge=0.01, le=0.04)] = 0.02
    """A contact takes a new level once it has held it this long. More would miss a quick peek."""
    dig: Annotated[float, Meta(ge=0.2, le=3)] = 0.4
    """A lid that may be lifted is a reveal once it has been off this long, and else a peek."""
    hold: Annotated[float, Meta(ge=0.4, le=2)] = 0.8
    """A button that is down this long is held, and not tapped."""


USUAL_TIMINGS = Timings()


# Scans come every 10 ms, give or take. Without some slack the third would often be just short.
_SCAN_JITTER = 0.002

# A hand opens and shuts a lid, or takes a coin and puts it back, in two changes; twice is four.
_FLICKER_CHANGES = 6
_FLICKER_SECONDS = 1.5

Key = TypeVar("Key")


class Edge(NamedTuple):
    bit: int
    closed: bool
    at: float
    """When the contact stopped bouncing."""
    late: float
    """By how many seconds the scan that saw this was overdue."""


def bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Debouncer:
    """A row of contacts, one to a bit. Each takes a new level once scans have held it."""

    def __init__(self, closed: int, debounce: float = USUAL_TIMINGS.debounce) -> None:
        self.closed = closed
        self.debounce = debounce
        self._raw = closed
        self._changed: dict[int, tuple[float, float]] = {}

    def scan(self, raw: int, at: float, late: float = 0.0) -> list[Edge]:
        for bit in bits(raw ^ self._raw):
            self._changed[bit] = at, late
        self._raw = raw

        edges = []
        for bit, (since, was_late) in list(self._changed.items()):
            if at - since >= self.debounce - _SCAN_JITTER:
                del self._changed[bit]
                if (raw ^ self.closed) >> bit & 1:
                    self.closed ^= 1 << bit
                    edges.append(Edge(bit, bool(raw >> bit & 1), since, was_late))
        return edges


class FlickerDetector(Generic[Key]):
    """Names whatever changes faster than hands could make it, until it slows down."""

    def __init__(self) -> None:
        self.flickering: frozenset[Key] = frozenset()
        self._changes: dict[Key, deque[float]] = {}
        self._flickered_at: dict[Key, float] = {}

    def changed(self, key: Key, at: float) -> None:
        changes = self._changes.setdefault(key, deque(maxlen=_FLICKER_CHANGES))
        changes.append(at)
        if len(changes) == _FLICKER_CHANGES and at - changes[0] <= _FLICKER_SECONDS:
            self.flickering |= {key}
            self._flickered_at[key] = at

    def forgive(self, now: float) -> frozenset[Key]:
        """Take back, and return, those that have behaved for long enough."""
        if not self.flickering:
            return self.flickering
        still = frozenset(
            key for key in self.flickering if now - self._flickered_at[key] > _FLICKER_SECONDS
        )
        self.flickering -= still
        return still
