"""The file's settings with the page's changes over them: reading those, and changing them.

Changes that cannot be used are set aside a part at a time. They stay on the disk until that part
is mended, since they may only be waiting for a driver to be installed.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import inspect

from treasureboard.match.refusals import ConflictError, MalformedError, NotStoredError
from treasureboard.overrides import files
from treasureboard.overrides.places import (
    Values,
    flat,
    has_mark,
    is_a_table,
    laid_over,
    nested,
    values_of,
    without,
)
from treasureboard.settings import Settings, SettingsError, model_with, settings_from
from treasureboard.system.settings_keys import Place, keys_of

BUILD = "the build"
"""The part that holds every key which takes a restart. Each other part is a table."""


class SavedSettings:
    def __init__(self, from_file: Settings, folder: Path) -> None:
        """It never fails for what is in the folder: see `troubles`."""
        self.from_file = self.settings = from_file
        self.changes: Values = {}
        """Those that are in use."""
        self.troubles: dict[str, str] = {}
        """Why a part is set aside, or a file could not be read, by the name of either."""
        self._folder = folder
        self._aside: Values = {}

        found = self._read(files.CHANGES) | self._read(files.PASSWORDS)
        # These may come with a backup that was made by hand.
        found = {place: it for place, it in found.items() if not has_mark(place, "file_only")}
        for part in dict.fromkeys(map(_part_of, found)):
            own = {place: value for place, value in found.items() if _part_of(place) == part}
            try:
                self.settings = self._settings_with(self.changes | own, _saved_for(part))
                self.changes |= own
            except SettingsError as error:
                self.troubles[part] = str(error)
                self._aside |= own

    @property
    def changes_the_build(self) -> bool:
        return BUILD in map(_part_of, self.changes)

    @property
    def why_the_build_is_unknown(self) -> str | None:
        """The file's build may be for other wiring, so it must not be driven instead."""
        return self.troubles.get(BUILD) or self.troubles.get(files.CHANGES)

    @property
    def to_mend(self) -> Values:
        """What is set aside and has a place on the form, so that one wrong value loses no other."""
        keys = keys_of(model_with(added=True))
        drivers = {(key.place[0], table.tag) for key in keys for table in key.tables}
        drivers_named = {
            place[0]: it for place, it in self._aside.items() if place[1:] == ("driver",)
        }
        gone = {
            role for role, driver in drivers_named.items() if (role, str(driver)) not in drivers
        }
        return {
            place: value
            for place, value in self._aside.items()
            if place[0] not in gone and _takes_a_blank(place, None)
        }

    def change(self, patch: Mapping[str, Any]) -> None:
        """Check and store a JSON merge patch, or raise RefusedError and change nothing."""
        asked, from_file = flat(patch), values_of(self.from_file)
        for place, value in asked.items():
            if has_mark(place, "file_only") and value not in (None, {}, from_file.get(place)):
                raise MalformedError(
                    "file_only",
                    f"{'.'.join(place)} cannot be changed from here, because it could lock you "
                    "out or open a file. Edit the settings file, and restart.",
                )
        mended = {_part_of(place) for place in asked}
        if files.CHANGES in self.troubles and BUILD not in mended:
            raise ConflictError(
                "build_unknown",
                f"{files.CHANGES} cannot be used, and it may have held the build. "
                "Check and save the build first.",
            )
        kept = {place: it for place, it in self.to_mend.items() if _part_of(place) in mended}
        changes = _patched(self.changes | kept, asked, laid_over(values_of(self.settings), kept))
        try:
            settings = self._settings_with(changes, "Nothing was changed")
        except SettingsError as error:
            raise MalformedError("bad_setting", str(error)) from None
        changes = _that_differ(changes, values_of(settings), from_file)
        aside = {place: it for place, it in self._aside.items() if _part_of(place) not in mended}
        aside = _less_those_reset(aside, asked)

        self._store(aside | changes)
        self.settings, self.changes, self._aside = settings, changes, aside
        parts = set(map(_part_of, aside))
        self.troubles = {part: why for part, why in self.troubles.items() if part in parts}

    def _read(self, name: str) -> Values:
        try:
            return files.read(self._folder / name)
        except files.UnreadableError as error:
            self.troubles[name] = f"The saved settings are not in use: {error}"
            return {}

    def _settings_with(self, changes: Values, source: str) -> Settings:
        return settings_from(nested(laid_over(values_of(self.from_file), changes)), source)

    def _store(self, values: Values) -> None:
        before, after = _by_file(self._aside | self.changes), _by_file(values)
        for name in after.keys() & self.troubles.keys():
            files.keep_a_copy(self._folder / name)
        names = [name for name in after if after[name] != before[name] or name in self.troubles]
        try:
            files.write({self._folder / name: after[name] for name in names})
        except OSError as error:
            raise NotStoredError(
                "not_stored",
                f"The settings could not be saved: {error.strerror}. Check the card.",
            ) from None


def _part_of(place: Place) -> str:
    return BUILD if is_a_table(place[0]) and not has_mark(place, "at_once") else place[0]


def _saved_for(part: str) -> str:
    return "The saved build is not in use" if part == BUILD else f"The saved [{part}] is not in use"


def _by_file(values: Values) -> dict[str, Values]:
    passwords = {place: value for place, value in values.items() if has_mark(place, "secret")}
    others = {place: value for place, value in values.items() if place not in passwords}
    return {files.PASSWORDS: passwords, files.CHANGES: others}


def _patched(changes: Values, asked: Values, in_use: Values) -> Values:
    """A null or an empty table under a name that is not known is kept, so as to be refused."""
    given = {
        place: value
        for place, value in asked.items()
        if not (value is None or value == {}) or not _takes_a_blank(place, value)
    }
    changes = _less_those_reset(changes, asked)
    for place, value in given.items():
        if place[1:] == ("driver",) and str(value).lower() != in_use.get(place):
            changes = without(changes, place[:1])
        changes = without(changes, place)
    return changes | given


def _less_those_reset(changes: Values, asked: Values) -> Values:
    for place, value in asked.items():
        if value is None:
            changes = without(changes, place[:1] if place[1:] == ("driver",) else place)
    return changes


def _takes_a_blank(place: Place, blank: object) -> bool:
    """Any key may be null, and any table may be empty."""
    for key in keys_of(model_with(added=True)):
        is_open = any(isinstance(kind, inspect.DictType) for kind in key.kinds)
        if key.place == place:
            return blank is None or is_open or bool(key.tables)
        if key.place == place[:-1] and (is_open or (place[-1] == "driver" and len(key.tables) > 1)):
            return blank is None
    return False


def _that_differ(changes: Values, checked: Values, from_file: Values) -> Values:
    """Drop what only repeats the file, so that a later edit of the file still counts.

    A role's keys are kept with the name of their driver, in case the file's driver changes.
    """
    kept: Values = {}
    for place in changes.keys() & checked.keys():
        if checked[place] != from_file.get(place) or any(
            checked[driver] != from_file.get(driver) for driver in _driver_of(place, checked)
        ):
            kept |= {each: checked[each] for each in (*_driver_of(place, checked), place)}
    return {place: kept[place] for place in checked if place in kept}


def _driver_of(place: Place, values: Values) -> list[Place]:
    return [driver for driver in [(place[0], "driver")] if driver in values]
