"""Switches off what a dead service has left on. The systemd unit runs it as a process.

A Pi goes on driving the pins of a process that was killed, so a motor would stay energised.
"""

import os
import sys
from contextlib import closing

from treasureboard.cli.errors import UserError
from treasureboard.drivers import gpio
from treasureboard.drivers.errors import DeviceError
from treasureboard.drivers.header import Pi
from treasureboard.drivers.outputs import switch_everything_off
from treasureboard.overrides.saved import SavedSettings
from treasureboard.settings import SettingsError, load_settings, usual_data_folder


def main() -> list[str]:
    """Give the reasons why anything could not be switched off."""
    # A service that stopped in good order, or refused to start, has left nothing on.
    has_refused = os.environ.get("EXIT_STATUS") == str(UserError.exit_code)
    if has_refused or os.environ.get("SERVICE_RESULT") == "success":
        return []
    try:
        saved = SavedSettings(load_settings(None), usual_data_folder(simulated=False))
        settings = saved.settings
        if (board := settings.board).kind != "real" or saved.why_the_build_is_unknown:
            return []
        with closing(gpio.open_pins(board.gpio, board.chip)) as pins:
            return switch_everything_off(settings.build, Pi(pins))
    except (SettingsError, DeviceError) as error:
        return [str(error)]


if __name__ == "__main__":
    if reasons := main():
        sys.exit(f"The board's outputs could not all be switched off. {' '.join(reasons)}")
