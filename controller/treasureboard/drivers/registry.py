"""The drivers that the settings can name for each role: ours, and those of other packages."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Literal

from treasureboard.drivers import roles
from treasureboard.drivers.buttons import GpioButtons
from treasureboard.drivers.die_leds import DieLeds
from treasureboard.drivers.drawn_throws import DrawnDie, DrawnFlipper
from treasureboard.drivers.errors import BuildError
from treasureboard.drivers.hc165 import Hc165
from treasureboard.drivers.hc4067 import Hc4067
from treasureboard.drivers.kit import KitLids, KitLights, KitWells
from treasureboard.drivers.matrix import Matrix, MatrixButtons
from treasureboard.drivers.mcp23017 import Mcp23017
from treasureboard.drivers.roles import Absent, Driver
from treasureboard.drivers.servo import Servo
from treasureboard.drivers.stepper import Stepper
from treasureboard.drivers.ws2812 import Ws2812

ENTRY_POINTS = "treasureboard.drivers"

Role = Literal["lids", "wells", "buttons", "lights", "die", "flipper"]

_SWITCHES = (Matrix, Mcp23017, Hc165, Hc4067)
BUILT_IN: Mapping[Role, tuple[type[Driver], ...]] = {
    "lids": (KitLids, *_SWITCHES),
    "wells": (KitWells, *_SWITCHES, Absent),
    "buttons": (GpioButtons, MatrixButtons),
    "lights": (KitLights, Ws2812, Absent),
    "die": (DieLeds, DrawnDie, Absent),
    "flipper": (Stepper, Servo, DrawnFlipper, Absent),
}
_BASES: Mapping[Role, type[Driver]] = {
    "lids": roles.SwitchDriver,
    "wells": roles.SwitchDriver,
    "buttons": roles.ButtonsDriver,
    "lights": roles.LightsDriver,
    "die": roles.DieDriver,
    "flipper": roles.FlipperDriver,
}


def drivers_for(role: Role, wanted: str) -> tuple[type[Driver], ...]:
    """List a role's built-in drivers, and the wanted one too if another package has it.

    No other package is imported, so a broken one harms only the boards that use it.
    """
    ours = BUILT_IN[role]
    if wanted in (driver.name() for driver in ours) or (added := _added(wanted)) is None:
        return ours
    if not issubclass(added, _BASES[role]):
        raise BuildError(f'{role}.driver cannot be "{wanted}", which has another role. Move it')
    return (*ours, added)


def installed_drivers(role: Role) -> tuple[type[Driver], ...]:
    """List every driver for a role. This imports other packages, and passes over a broken one."""
    from importlib.metadata import entry_points

    found = dict.fromkeys(BUILT_IN[role])
    for name in sorted(entry_points(group=ENTRY_POINTS).names):
        with suppress(BuildError):
            found |= dict.fromkeys(drivers_for(role, name))
    return tuple(found)


@cache
def _added(name: str) -> type[Driver] | None:
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINTS, name=name):
        try:
            driver = entry.load()
        except Exception as error:
            raise BuildError(
                f'The driver "{name}" could not be imported from {entry.value} ({error!r}). '
                "Install its package again"
            ) from error
        if not (isinstance(driver, type) and issubclass(driver, Driver) and driver.name() == name):
            raise BuildError(f'{entry.value} is not a driver with the tag "{name}". Tell its maker')
        return driver
    return None
