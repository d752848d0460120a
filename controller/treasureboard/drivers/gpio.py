"""Opening the Pi's pins with the library that was asked for, or saying why not."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from gpiozero import Factory, PinUnknownPi

from treasureboard.drivers.errors import DeviceError

DEVICES = Path("/dev")
NO_PERMISSION = (
    "This user may not open the Pi's GPIO. Run `sudo usermod -aG gpio $USER` and log in again."
)

_BCM2712 = 4
"""The Pi 5's processor, as bits 12 to 15 of the revision code give it."""
_SOURCES = {
    "lgpio": ("python3-lgpio", "lgpio"),
    "RPi.GPIO": ("python3-rpi.gpio", "rpi-gpio"),
    "spidev": ("python3-spidev", "rpi-gpio"),
}
"""Each module's package in Raspberry Pi OS, and its extra."""
_USE_LGPIO = 'Set gpio = "lgpio" under [board].'
_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_WITHOUT_A_BOARD = (
    "Try the simulated board with `treasureboard serve --sim`, "
    "or play on screens alone with `treasureboard serve --no-board`."
)


def open_pins(library: str, chip: int | None = None) -> Factory:
    """Make the pin factory for "lgpio" or "RPi.GPIO". Neither stands in for the other."""
    if library not in ("lgpio", "RPi.GPIO"):
        raise DeviceError(f'There is no GPIO library "{library}". Choose "lgpio" or "RPi.GPIO".')
    try:
        revision = import_module("gpiozero.pins.local").get_pi_revision()
    except (PinUnknownPi, OSError, ValueError) as error:
        raise DeviceError(
            f"This machine is not a Raspberry Pi, so it has no GPIO. {_WITHOUT_A_BOARD}"
        ) from error
    return _open_lgpio(chip) if library == "lgpio" else _open_rpi_gpio(revision)


def _load(module: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:
        package, extra = _SOURCES[module]
        raise DeviceError(
            f"{module} is not installed. Run `sudo apt install {package}`, "
            f"or for a checkout's own environment: .venv/bin/pip install -e '.[{extra}]'"
        ) from error
    except OSError as error:
        raise DeviceError(
            f"{module} could not make its pipe in the working folder, {Path.cwd()}. "
            "Start Treasureboard from a folder that it can write to."
        ) from error


def _open_lgpio(named_chip: int | None) -> Factory:
    lgpio = _load("lgpio")
    chip = _header_chip(lgpio, named_chip)
    factory = import_module("gpiozero.pins.lgpio").LGPIOFactory(chip=chip)
    if factory.chip != chip:
        factory.close()
        raise DeviceError(
            f"The Pi's header is gpiochip{chip}, but this gpiozero insists on "
            f"gpiochip{factory.chip}. Run: pip install --upgrade gpiozero"
        )
    return factory


def _header_chip(lgpio: ModuleType, named: int | None) -> int:
    """Find the header by its label, because kernel updates have renumbered the chips."""
    names = (path.name.removeprefix("gpiochip") for path in DEVICES.glob("gpiochip*"))
    chips = sorted(int(name) for name in names if name.isdigit())
    if named is not None and named not in chips:
        raise DeviceError(
            f"There is no gpiochip{named}; a kernel update may have renumbered it. "
            "Remove `chip` under [board], and the header is found by its label."
        )
    labels = {}
    for chip in chips if named is None else (named,):
        try:
            handle = lgpio.gpiochip_open(chip)
        except lgpio.error:
            continue
        try:
            *_, labels[chip] = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if chip == named or labels[chip] in _HEADER_LABELS:
            return chip
    if len(labels) < len(chips):
        raise DeviceError(NO_PERMISSION)
    found = ", ".join(f"{chip} is {label}" for chip, label in labels.items()) or "there are none"
    raise DeviceError(
        f"No GPIO chip is labelled as the Pi's header ({found}). "
        "Find it with `gpioinfo`, and set its number as `chip` under [board]."
    )


def _open_rpi_gpio(revision: int) -> Factory:
    try:
        library = _load("RPi.GPIO")
        _load("spidev")
        # rpi-lgpio installs a module of the same name, built on lgpio, and that one works.
        if revision >> 12 & 0xF == _BCM2712 and not hasattr(library, "lgpio"):
            raise DeviceError(f"RPi.GPIO cannot drive the pins of a Pi 5. {_USE_LGPIO}")
        return import_module("gpiozero.pins.rpigpio").RPiGPIOFactory()
    except DeviceError:
        raise
    # The original raises RuntimeError, and rpi-lgpio lets lgpio's own kind through.
    except Exception as error:
        raise DeviceError(f"RPi.GPIO does not work on this Pi ({error}). {_USE_LGPIO}") from error
