"""MicroPython's unix port, made to behave as a Pico does on USB.

It boots from a folder, takes Ctrl-C as a byte, is reset by its watchdog once the firmware has been
interrupted, and after each reset comes back on a new pseudo-terminal.
"""

import math
import os
import select
import signal
import subprocess
import termios
import threading
import time
import tty
from contextlib import ExitStack, suppress

from tests.firmware.unix_port import COMMAND, STAND_INS

LOCAL_MODES = 3


class UsbPico:
    def __init__(self, folder):
        self.flash = folder / "flash"
        self.flash.mkdir()
        self.link = folder / "ttyACM0"
        self.watchdog_seconds = 3.0
        self.watchdog_resets = 0
        self.garble = lambda data: data
        self._log = folder / "stderr"
        self._unplugged = False
        self._thread = threading.Thread(target=self._run)

    def plug_in(self):
        self._thread.start()
        while not self.link.exists() and self._thread.is_alive():
            time.sleep(0.01)

    def unplug(self):
        self._unplugged = True
        self._thread.join()

    @property
    def is_armed(self):
        return "watchdog" in self._log.read_text()

    def _run(self):
        while not self._unplugged:
            with ExitStack() as until_reset:
                self._relay(*self._boot(until_reset))

    def _boot(self, until_reset):
        (usb, host_end), (console, terminal) = os.openpty(), os.openpty()
        for end in (usb, host_end, console, terminal):
            until_reset.callback(os.close, end)
        os.set_blocking(usb, False)
        tty.setraw(host_end)
        tty.setraw(terminal)
        # The prompt clears this flag and running code has it back, which tells the two apart.
        modes = termios.tcgetattr(terminal)
        modes[LOCAL_MODES] |= termios.NOFLSH
        termios.tcsetattr(terminal, termios.TCSANOW, modes)
        main = ["-i", "main.py"] if (self.flash / "main.py").exists() else []
        process = subprocess.Popen(
            [*COMMAND, *main],
            stdin=terminal,
            stdout=terminal,
            stderr=until_reset.enter_context(self._log.open("w")),
            cwd=self.flash,
            env={"MICROPYPATH": f"{STAND_INS}:{self.flash}", "HOME": str(self.flash.parent)},
        )
        until_reset.callback(process.wait)
        until_reset.callback(process.kill)
        self.link.symlink_to(os.ttyname(host_end))
        until_reset.callback(self.link.unlink)
        return process, usb, console, terminal

    def _relay(self, process, usb, console, terminal):
        def is_running_code():
            return termios.tcgetattr(terminal)[LOCAL_MODES] and process.poll() is None

        starves_at = math.inf
        while process.poll() is None and not self._unplugged:
            if time.monotonic() >= starves_at:
                self.watchdog_resets += 1
                return
            ready, _, _ = select.select([usb, console], [], [], 0.02)
            if console in ready:
                # A Pico drops what nobody reads.
                with suppress(BlockingIOError):
                    os.write(usb, os.read(console, 4096))
            if usb in ready:
                data = self.garble(os.read(usb, 4096))
                if b"\x03" in data and is_running_code():
                    data = data.rpartition(b"\x03")[2]
                    process.send_signal(signal.SIGINT)
                    while is_running_code():
                        time.sleep(0.005)
                    if self.is_armed:
                        starves_at = time.monotonic() + self.watchdog_seconds
                os.write(console, data)
