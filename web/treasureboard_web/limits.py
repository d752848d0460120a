"""How often one address may do a thing. docs/api.md states these limits."""

import math
import threading
from collections.abc import Callable

from treasureboard.board.text import sentences, translator
from treasureboard.match.refusals import RefusedError

tr = translator(__name__)

_ADDRESSES_REMEMBERED = 1024


class TooManyError(RefusedError):
    def __init__(self, code: str, cause: str, seconds: int) -> None:
        super().__init__(code, sentences(cause, tr("Try again in {seconds} s.", seconds=seconds)))
        self.seconds = seconds


class RateLimiter:
    """Each address may spend `burst` at once, and earns back `per_second`.

    Flask-Limiter is not used because it cannot refund a right guess or run on a simulated clock.
    """

    def __init__(
        self, cause: str, burst: int, per_second: float, clock: Callable[[], float]
    ) -> None:
        self._cause = cause
        self._interval = 1 / per_second
        self._credit = (burst - 1) * self._interval
        self._clock = clock
        self._paid_off_at: dict[str, float] = {}
        self._lock = threading.Lock()

    def spend(self, address: str) -> None:
        with self._lock:
            now = self._clock()
            paid_off_at = max(now, self._paid_off_at.get(address, now))
            if (wait := round(paid_off_at - now - self._credit, 6)) > 0:
                raise TooManyError("too_many", self._cause, math.ceil(wait))
            self._paid_off_at.pop(address, None)
            self._paid_off_at[address] = paid_off_at + self._interval
            if len(self._paid_off_at) > _ADDRESSES_REMEMBERED:
                del self._paid_off_at[next(iter(self._paid_off_at))]

    def refund(self, address: str) -> None:
        with self._lock:
            if address in self._paid_off_at:
                self._paid_off_at[address] -= self._interval


class Limits:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.requests = RateLimiter(tr("Too many requests."), 600, 200, clock)
        """Of spectators. Hosts and seated players are never held up."""
        self.guesses = RateLimiter(tr("Too many wrong codes."), 10, 1 / 6, clock)
        self.pairings = RateLimiter(tr("Too many requests to be paired."), 3, 1 / 60, clock)
