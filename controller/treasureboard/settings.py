"""The settings file: one TOML table for each part, and a default for every key."""

import operator
import re
from collections.abc import Mapping, Sequence
from functools import reduce
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, defstruct, structs

from treasureboard.board.layout import Pins
from treasureboard.board.setting_marks import AT_ONCE, EVERYDAY, FILE_ONLY
from treasureboard.drivers.build import Build
from treasureboard.drivers.errors import BuildError
from treasureboard.drivers.registry import BUILT_IN, Role, drivers_for, installed_drivers
from treasureboard.drivers.roles import Driver
from treasureboard.drivers.settings import BoardSettings
from treasureboard.listeners.mqtt_settings import MqttSettings
from treasureboard.listeners.speech.settings import SpeechSettings
from treasureboard.referee.settings import TableSettings
from treasureboard.system import settings_file, unit
from treasureboard.system.quiet_hours import QuietSettings
from treasureboard_web.settings import WebSettings

FORMAT = 1

# A refusal quotes the line or the value, and goes to the log.
_PASSWORD = re.compile(r"""(?is)(?<=['"])[^'"]*pass\w*\W.*(?=['"], (is not TOML|repeats))""")
_PASSWORD_VALUE = re.compile(r"(?s)(?<=password must be )(.*?), not .*")


class SettingsError(Exception):
    pass


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Annotated[int, FILE_ONLY] = FORMAT
    board: BoardSettings = BoardSettings()
    quiet: Annotated[QuietSettings, Meta(title="Quiet hours"), EVERYDAY, AT_ONCE] = QuietSettings()
    speech: Annotated[SpeechSettings, AT_ONCE] = SpeechSettings()
    pins: Pins = Pins()
    # A role that is left out has the driver that `board.build` gives it.
    lids: Driver | None = None
    wells: Driver | None = None
    buttons: Driver | None = None
    lights: Driver | None = None
    die: Driver | None = None
    flipper: Driver | None = None
    table: Annotated[TableSettings, Meta(title="At the table")] = TableSettings()
    web: Annotated[WebSettings, FILE_ONLY] = WebSettings()
    mqtt: Annotated[MqttSettings, Meta(title="Home automation (MQTT)"), AT_ONCE] = MqttSettings()

    @property
    def build(self) -> Build:
        chosen = {role: driver for role in BUILT_IN if (driver := getattr(self, role))}
        return Build.of(self.board, self.pins, chosen)


def usual_settings_file() -> Path:
    if unit.is_installed():
        return unit.SETTINGS_FILE
    import platformdirs

    return platformdirs.user_config_path("treasureboard") / "settings.toml"


def usual_data_folder(simulated: bool) -> Path:
    """Simulated matches are kept apart from real ones."""
    if unit.is_installed():
        folder = unit.DATA_FOLDER
    else:
        import platformdirs

        folder = platformdirs.user_data_path("treasureboard")
    return folder / "simulated" if simulated else folder


def load_settings(path: Path | None) -> Settings:
    """Read the named file, or else the usual one if it exists."""
    if path is None:
        path = usual_settings_file()
        if not path.exists():
            return Settings()
    try:
        with path.open("rb") as file:
            return parse_settings(file.read(settings_file.LARGEST_FILE + 1), str(path))
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}. Check the path.") from None


def parse_settings(content: bytes, source: str) -> Settings:
    try:
        tables = settings_file.parse(content)
    except settings_file.MistypedError as error:
        raise _refusal(source, error) from None
    return settings_from(tables, source)


def settings_from(tables: Mapping[str, Any], source: str = "The settings") -> Settings:
    # A newer format is told first, since its keys would look like mistakes.
    version = settings_file.look_up(tables, "format")
    if isinstance(version, int) and version > FORMAT:
        raise SettingsError(f"{source} is in format {version}. Upgrade Treasureboard to read it.")
    try:
        settings = Settings(**structs.asdict(settings_file.convert(tables, _model_for(tables))))
        _ = settings.build
    except (settings_file.MistypedError, BuildError) as error:
        raise _refusal(source, error) from None
    return settings


def model_with(*, added: bool = False) -> type[Struct]:
    """Give the settings' type with the built-in drivers, and perhaps those of other packages."""
    return _model({role: installed_drivers(role) for role in BUILT_IN} if added else BUILT_IN)


def _model_for(tables: Mapping[str, Any]) -> type[Struct]:
    drivers = dict(BUILT_IN)
    for role in BUILT_IN:
        if wanted := str(settings_file.look_up(tables, role, "driver") or "").lower():
            drivers[role] = drivers_for(role, wanted)
    return _model(drivers)


def _model(drivers: Mapping[Role, Sequence[type[Driver]]]) -> type[Struct]:
    """Make each role a tagged union of its drivers."""
    fields: list[tuple[str, Any, None]] = [
        (role, reduce(operator.or_, (*drivers[role], None)), None) for role in drivers
    ]
    return defstruct("Settings", fields, bases=(Settings,), frozen=True, kw_only=True)


def _refusal(source: str, error: Exception) -> SettingsError:
    text = _PASSWORD_VALUE.sub(r"\1", _PASSWORD.sub("password = ...", str(error)))
    return SettingsError(f"{source}: {text.rstrip('.')}.")
