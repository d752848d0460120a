"""What the settings routes act on: the saved settings, joined to the running service."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from typing import Any

from treasureboard.overrides.places import has_mark, nested, values_of
from treasureboard.overrides.saved import SavedSettings
from treasureboard.settings import Settings
from treasureboard.system.quiet_hours import QuietHours
from treasureboard_web.settings_form import Form

_log = logging.getLogger(__name__)


class Editor:
    def __init__(
        self,
        saved: SavedSettings,
        why_the_board_is_off: str | None,
        quiet_hours: QuietHours,
        apply: Callable[[Settings, str | None], None],
    ) -> None:
        """`apply` is given the settings and any trouble with them, now and at each change."""
        self._saved = saved
        self._started_with = saved.settings
        self._why_off = why_the_board_is_off
        self._quiet_hours = quiet_hours
        self._apply = apply
        self._lock = threading.Lock()
        if trouble := self.trouble:
            _log.warning("%s", trouble)
        apply(saved.settings, trouble)

    @property
    def trouble(self) -> str | None:
        reasons = dict.fromkeys(filter(None, (self._why_off, *self._saved.troubles.values())))
        advice = "A host can mend that on the settings page."
        if self._why_off:
            advice = (
                "The board is off. On the settings page, check and save the build, and restart."
            )
        return " ".join((*reasons, advice)) if reasons else None

    def shown(self) -> dict[str, Any]:
        values = values_of(self._saved.settings)
        tables = nested({at: it for at, it in values.items() if not has_mark(at, "secret")})
        if baselines := self._saved.settings.table.baselines:
            tables["table"]["baselines"] = baselines
        return tables

    def change(self, patch: Mapping[str, Any]) -> None:
        with self._lock:
            self._saved.change(patch)
            self._apply(self._saved.settings, self.trouble)

    def form(self) -> Form:
        # Reading docstrings takes imports that a start can do without.
        from treasureboard.overrides.form import tables

        with self._lock:
            old, new = values_of(self._started_with), values_of(self._saved.settings)
            differing = (place for place in old | new if old.get(place) != new.get(place))
            return Form(
                tables=tables(self._saved),
                waiting=[".".join(place) for place in differing if not has_mark(place, "at_once")],
                trouble=self.trouble,
                clock=time.strftime("%H:%M %Z", self._quiet_hours.local_time),
                is_quiet=self._quiet_hours.levels.is_quiet,
            )
