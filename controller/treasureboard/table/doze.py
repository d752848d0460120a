"""When the referee may doze. Most of a match is spent waiting for someone to think."""

from math import inf

_TICK = 0.1
# Longer than any gesture waits, so that dozing never delays a move.
_DOZES_AFTER = 5.0
_GLANCES_EVERY = 0.5


class Doze:
    """A dozing referee filters and records every sample, but only glances at what they add up to.

    Any change in the readings wakes it, so the record is the same as if it had never dozed.
    """

    def __init__(self) -> None:
        self._woken_at = self._looked_at = -inf

    def wake(self, now: float) -> None:
        self._woken_at = now

    def is_dozing(self, now: float) -> bool:
        return now > self._woken_at + _DOZES_AFTER

    def next_tick(self, now: float) -> float:
        """Say when bots and clocks get a tick, if no other message comes."""
        return now + (_GLANCES_EVERY if self.is_dozing(now) else _TICK)

    def takes_a_look(self, now: float) -> bool:
        if self.is_dozing(now) and now < self._looked_at + _GLANCES_EVERY:
            return False
        self._looked_at = now
        return True
