"""The volume as the board's buttons turn it. It changes at once, and is saved afterwards."""

import logging
from bisect import bisect_left
from collections.abc import Callable
from math import inf

from treasureboard.match.refusals import RefusedError
from treasureboard.scheduler import Mailbox

# In percent. None is silent, since a child who found that could not hear how to undo it.
_NOTCHES = (10, 25, 40, 60, 100)

_log = logging.getLogger(__name__)


class VolumeKnob(Mailbox[int]):
    def __init__(
        self, saved: Callable[[], int], use: Callable[[], None], save: Callable[[int], None]
    ) -> None:
        super().__init__()
        self._saved = saved
        self._use = use
        self._save = save
        self._wanted = 0
        self._turns = self._turns_saved = 0
        self._stuck_at: int | None = None
        """The saved volume, when a newer one could not be saved."""

    @property
    def volume(self) -> int:
        saved = self._saved()
        is_ahead = self._turns != self._turns_saved or saved == self._stuck_at
        return self._wanted if is_ahead else saved

    def turn(self, notches: int) -> int:
        """Go a notch up or down, and give the new one, from 1. The referee's thread calls it."""
        now = self.volume
        if notches < 0:
            self._wanted = max((it for it in _NOTCHES if it < now), default=now)
        else:
            self._wanted = min((it for it in _NOTCHES if it > now), default=now)
        self._turns += 1
        self._use()
        self._deliver(self._turns)
        return bisect_left(_NOTCHES, self._wanted) + bool(self._wanted)

    def step(self, now: float) -> float:  # noqa: ARG002
        if turns := max(self._collect(), default=None):
            try:
                self._save(self._wanted)
            except RefusedError as error:
                _log.warning("The volume stays as the buttons left it, but is not saved. %s", error)
                self._stuck_at = self._saved()
            else:
                self._stuck_at = None
            self._turns_saved = turns
        return inf
