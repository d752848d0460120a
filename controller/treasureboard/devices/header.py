"""Claiming the pins of the Pi's header, and giving them all back."""

import warnings
from contextlib import ExitStack
from typing import Any

from gpiozero import (
    SPI,
    Factory,
    GPIOPinInUse,
    InputDevice,
    OutputDevice,
    Pin,
    PWMOutputDevice,
    SPISoftwareFallback,
)

from treasureboard.board.layout import REED_CLOCK, REED_DATA
from treasureboard.devices import gpio
from treasureboard.devices.errors import DeviceError


class Header:
    def __init__(self, factory: Factory) -> None:
        self._factory = factory
        self._claimed = ExitStack()

    def switch(self, pin: int, use: str) -> Pin:
        """Claim a contact to ground, whose `state` is high while it is open.

        It is for polling, because edge detection fails on some kernels.
        """
        return self._claim(InputDevice, pin, use, pull_up=True).pin

    def output(self, pin: int, use: str, *, high: bool = False) -> OutputDevice:
        return self._claim(OutputDevice, pin, use, initial_value=high)

    def pwm(self, pin: int, use: str) -> PWMOutputDevice:
        return self._claim(PWMOutputDevice, pin, use)

    def spi(self, hertz: int) -> SPI:
        """Claim hardware SPI. Software SPI, gpiozero's fallback, is too slow for the scan."""
        try:
            with warnings.catch_warnings(action="error", category=SPISoftwareFallback):
                bus = self._factory.spi(clock_pin=REED_CLOCK, miso_pin=REED_DATA)
        except SPISoftwareFallback as refusal:
            raise DeviceError(_explain_spi(refusal.__context__)) from refusal
        except GPIOPinInUse as error:
            raise DeviceError(
                f"The reeds need the Pi's SPI, which is busy ({error}). Stop what is using it."
            ) from error
        self._claimed.callback(bus.close)
        bus.rate = hertz
        return bus

    def close(self) -> None:
        self._claimed.close()

    def _claim(self, kind: Any, pin: int, use: str, **options: bool) -> Any:
        try:
            device = kind(pin, pin_factory=self._factory, **options)
        # Each GPIO library raises its own kinds, and they share no base.
        except Exception as error:
            raise DeviceError(_explain(error, f"GPIO {pin}, for {use},")) from error
        self._claimed.callback(device.close)
        return device


def _explain_spi(error: BaseException | None) -> str:
    """lgpio has one error for every cause, so the device file has to tell them apart."""
    if not (gpio.DEVICES / "spidev0.0").exists():
        return (
            "The reeds need the Pi's SPI, which is switched off. "
            "Run `sudo raspi-config nonint do_spi 0`, and restart the Pi."
        )
    return (
        f"The Pi's SPI is on, but this user could not open it ({error}). "
        "Run `sudo usermod -aG spi $USER` and log in again."
    )


def _explain(error: Exception, pin: str) -> str:
    if isinstance(error, GPIOPinInUse) or "busy" in str(error).lower():
        return (
            f"{pin} is busy. Stop the program or overlay that holds it (`gpioinfo` names it), "
            "or choose another pin under [pins]."
        )
    # RPi.GPIO maps the registers only when its first pin is set up.
    if "No access to /dev/mem" in str(error):
        return gpio.NO_PERMISSION
    return (
        f"{pin} could not be claimed ({error}). Check that this user is in the group gpio, "
        'and on a Pi 5 that [board] has gpio = "lgpio".'
    )
