"""What systemd is told, and what a stop puts out. tools/trials/installer has the real systemd."""

import socket
import threading
import time
from contextlib import suppress
from functools import partial

import pytest
from msgspec import convert
from msgspec.structs import replace

from tests.browser.service import PATIENCE_S
from tests.browser.service import Service as Process
from treasureboard.app import Plan, Service
from treasureboard.scheduler import RealTime
from treasureboard.settings import Settings
from treasureboard.sim.faults import Fault
from treasureboard.system.watchdog import Watchdog


class Systemd:
    def __init__(self, listener):
        self._listener = listener
        self.environment = {"NOTIFY_SOCKET": listener.getsockname(), "WATCHDOG_USEC": "4000000"}

    def heard(self):
        messages = []
        with suppress(BlockingIOError):
            while True:
                messages.append(self._listener.recv(4096).decode())
        return messages


@pytest.fixture
def systemd(tmp_path_factory):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(str(tmp_path_factory.mktemp("run") / "notify"))
        listener.setblocking(False)
        yield Systemd(listener)


@pytest.fixture
def running(tmp_path):
    clock, settings = RealTime(), convert({"board": {"modules": 1}}, Settings)
    with Service(Plan(board="simulated", folder=tmp_path, settings=settings), clock) as service:
        yield service, clock


def comes_to(happened):
    deadline = time.monotonic() + PATIENCE_S
    while not (has_happened := happened()) and time.monotonic() < deadline:
        time.sleep(0.01)
    return has_happened


class Snag:
    """Holds a loop's thread inside its step, as a dying card or a deadlock would."""

    def __init__(self, loop):
        self._loop, self._caught, self._freed = loop, threading.Event(), threading.Event()

    def __enter__(self):
        self._loop.step = self._hang
        self._loop.stir()
        assert self._caught.wait(PATIENCE_S)

    def __exit__(self, *_):
        del self._loop.step
        self._freed.set()

    def _hang(self, now):
        self._caught.set()
        self._freed.wait()
        return now


def test_serve_reports_ready_and_feeds_the_watchdog(systemd, tmp_path, monkeypatch):
    for name, value in systemd.environment.items():
        monkeypatch.setenv(name, value)
    service, heard = Process(tmp_path, "--no-board"), []

    service.start()
    try:
        assert comes_to(lambda: heard.extend(systemd.heard()) or heard.count("WATCHDOG=1") >= 2)
    finally:
        service.stop()

    assert f"READY=1\nSTATUS=Listening on port {service.url.rpartition(':')[2]}" in heard


@pytest.mark.parametrize("name", ["ScanLoop", "PicoLink", "Flipper", "Referee"])
def test_the_watchdog_starves_while_a_loop_is_stuck(running, systemd, caplog, name):
    service, clock = running
    steps = partial(clock.steps, service.vital_loops)
    watchdog = Watchdog(systemd.environment, steps)
    (stuck,) = (loop for loop in service.vital_loops if type(loop).__name__ == name)

    def is_fed_once_they_step(loops, now):
        before = steps()
        assert comes_to(lambda: all(steps()[loop] > before[loop] for loop in loops))
        watchdog.step(now)
        return systemd.heard() == ["WATCHDOG=1"]

    others = set(service.vital_loops) - {stuck}
    with Snag(stuck):
        assert is_fed_once_they_step((), now=0)
        assert not is_fed_once_they_step(others, now=1)
    assert is_fed_once_they_step([stuck], now=2)
    assert f"No progress in {name}," in caplog.text


def test_switching_off_does_not_wait_for_a_referee_that_is_stuck(running):
    service, _ = running
    circuit, referee = service.simulator.circuit, service.referee
    assert comes_to(lambda: circuit.lights and circuit.die)

    with Snag(referee):
        service.simulator.faults.switch(Fault.JAM_FLIPPER, on=True)
        referee._show(replace(referee.cues, flipper="tails", flipper_throw=1))
        assert comes_to(lambda: circuit.stepper.energised)

        service.switch_off()

        assert not any([circuit.die, circuit.tone, circuit.stepper.energised])
        assert comes_to(lambda: not circuit.lights)
