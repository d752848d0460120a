"""Follows how a part's reads and writes go, and names the failures that last."""

import logging
from math import inf

from treasureboard.board.calibration import WiredPart
from treasureboard.board.samples import Trouble
from treasureboard.drivers.errors import ChipError, ChipResetError
from treasureboard.drivers.roles import Post

# Seconds. A failure is named a little before the lids' filter gives up on the lids.
_NAMED_AFTER = 0.075
_RESET_SHOWN_FOR = 1.5

_log = logging.getLogger(__name__)


class PartStatus:
    def __init__(self, part: WiredPart, post: Post) -> None:
        self.is_well = True
        self._part = part
        self._post = post
        self._failing_since = inf
        self._shown_until = -inf
        self._text: str | None = None

    @property
    def is_named(self) -> bool:
        return self._text is not None

    def worked(self, now: float) -> None:
        """While it `is_well`, this need not be told."""
        self._failing_since = inf
        if now >= self._shown_until:
            self.is_well = True
            self._tell(None, now)

    def failed(self, error: Exception, now: float) -> None:
        self.is_well = False
        if isinstance(error, ChipResetError):
            self._shown_until = now + _RESET_SHOWN_FOR
            self._tell(str(error), now)
        else:
            self._failing_since = min(self._failing_since, now)
            if now - self._failing_since >= _NAMED_AFTER:
                self._tell(_explain(error), now)

    def _tell(self, text: str | None, now: float) -> None:
        if text != self._text:
            self._text = text
            self._post(Trouble(now, self._part, text))
            if text:
                _log.warning("The %s: %s", self._part, text)


def _explain(error: Exception) -> str:
    if isinstance(error, ChipError):
        return str(error)
    return f"Their driver fails with {error!r}. Check their wires."
