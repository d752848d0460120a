"""Telling systemd that the service is ready, and that it is still working. See sd_notify(3).

The protocol is one datagram. A library would replace only `_tell`, and systemd's own Python binding
needs a compiler to install.
"""

import logging
import math
import socket
from collections.abc import Callable, Mapping

from treasureboard.scheduler import Loop

_LOOKS_IN_A_TIMEOUT = 4
# Once it has been counted, a loop with nothing to do steps within half a second.
_LEAST_SECONDS_APART = 1.0
_SECONDS_FOR_A_RESTART = 600
"""A backup may be restored meanwhile, and the start then checks the whole database."""

_log = logging.getLogger(__name__)


class Watchdog(Loop):
    """Feeds systemd's watchdog only if every loop that matters has stepped since the last time."""

    def __init__(
        self, environment: Mapping[str, str], steps: Callable[[], Mapping[Loop, int]]
    ) -> None:
        """`steps` counts each loop's finished steps. Outside systemd, nothing is ever sent."""
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        timeout = float(environment.get("WATCHDOG_USEC", math.inf)) / 1e6
        self._seconds_apart = max(timeout / _LOOKS_IN_A_TIMEOUT, _LEAST_SECONDS_APART)
        self._usual_timeout = environment.get("WATCHDOG_USEC")
        self._steps = steps
        self._when_fed: Mapping[Loop, int] = {}
        self._due = -math.inf if math.isfinite(timeout) else math.inf

    def report_ready(self, status: str) -> None:
        self._tell(f"READY=1\nSTATUS={status}")

    def allow_for_a_restart(self) -> None:
        """To systemd the process is the same one, and is still expected to feed the watchdog."""
        if self._usual_timeout:
            self._tell(f"WATCHDOG_USEC={_SECONDS_FOR_A_RESTART * 10**6}\nSTATUS=Restarting")

    def report_restarted(self) -> None:
        if self._usual_timeout:
            self._tell(f"WATCHDOG_USEC={self._usual_timeout}")

    def step(self, now: float) -> float:
        if now < self._due:
            return self._due
        self._due = now + self._seconds_apart
        steps = self._steps()
        stuck = [type(loop).__name__ for loop in steps if steps[loop] == self._when_fed.get(loop)]
        if stuck:
            _log.warning("No progress in %s, so the watchdog is not fed.", ", ".join(stuck))
        else:
            self._when_fed = steps
            self._tell("WATCHDOG=1")
        return self._due

    def _tell(self, message: str) -> None:
        if not self._address:
            return
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.setblocking(False)
            try:
                systemd.sendto(message.encode(), self._address)
            except OSError as error:
                _log.warning("systemd could not be told %r: %s", message, error)
