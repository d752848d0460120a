"""`treasureboard firmware install`, through the real mpremote to real MicroPython."""

import shutil
import time

import pytest
from serial import Serial

from tests.cli.commands import mistake, run
from tests.firmware.unix_port import DEADLINE_SECONDS, FIRMWARE, RELEASED, needs_micropython
from tests.firmware.usb_pico import UsbPico
from treasureboard_pico import wire

pytestmark = needs_micropython


@pytest.fixture
def pico(tmp_path):
    pico = UsbPico(tmp_path)
    yield pico
    pico.unplug()


def files(folder):
    return {file.name: file.read_bytes() for file in folder.glob("*.py")}


def give_an_old_firmware(pico):
    package = shutil.copytree(
        RELEASED, pico.flash / FIRMWARE.name, ignore=lambda *_: ["__pycache__"]
    )
    shutil.copy(RELEASED / "main.py", pico.flash)
    (package / "retired.py").touch()
    return files(package)


def arm_the_watchdog(pico):
    deadline = time.monotonic() + DEADLINE_SECONDS
    with Serial(str(pico.link)) as port:
        while not pico.is_armed and time.monotonic() < deadline:
            port.write(wire.encode(wire.TO_PICO, wire.HELLO, 1, bytes((2, 1, 0))))
            time.sleep(0.05)
    assert pico.is_armed


def test_a_pico_with_another_program_gets_the_firmware_and_keeps_that_program(pico):
    (pico.flash / "main.py").write_text("print('blink')")
    pico.plug_in()

    result = run("firmware", "install", "--port", pico.link)

    assert result.exit_code == 0, result.output
    assert result.stdout.endswith(f"protocol {wire.VERSION}.\n")
    assert files(pico.flash / FIRMWARE.name) == files(FIRMWARE)
    assert (pico.flash / "main.py.old").read_text() == "print('blink')"
    assert "main.py.old" in result.stdout
    assert not pico.is_armed


@pytest.mark.long
def test_an_armed_watchdog_that_bites_at_once_does_not_stop_an_upgrade(pico):
    give_an_old_firmware(pico)
    pico.watchdog_seconds = 0
    pico.plug_in()
    arm_the_watchdog(pico)

    result = run("firmware", "install", "--port", pico.link)

    assert (result.exit_code, pico.watchdog_resets) == (0, 1), result.output
    assert files(pico.flash / FIRMWARE.name) == files(FIRMWARE)
    assert not (pico.flash / "main.py.old").exists()


@pytest.mark.long
def test_a_copy_that_arrives_damaged_leaves_the_old_firmware(pico, monkeypatch):
    monkeypatch.setattr("treasureboard.drivers.firmware_install._COPY_ATTEMPTS", 1)
    old = give_an_old_firmware(pico)
    pico.garble = lambda data: data.replace(b"SCAN_MS", b"SCAM_MS")
    pico.plug_in()

    result = run("firmware", "install", "--port", pico.link)

    assert result.exit_code == 2
    assert "firmware.py arrived damaged" in result.stderr
    assert files(pico.flash / FIRMWARE.name) == old


@pytest.mark.long
def test_a_pico_that_answers_with_another_version_is_no_success(pico, monkeypatch, tmp_path):
    other = shutil.copytree(FIRMWARE, tmp_path / "other" / FIRMWARE.name)
    with (other / "wire.py").open("a") as file:
        file.write("VERSIONS = (99,)\n")
    monkeypatch.setattr("treasureboard.drivers.firmware_install.FIRMWARE", other)
    pico.plug_in()

    result = run("firmware", "install", "--port", pico.link)

    assert result.exit_code == 2
    assert "answers as version 99" in result.stderr


def test_a_port_that_is_taken_or_missing_is_named(pico, tmp_path):
    pico.plug_in()

    with Serial(str(pico.link), exclusive=True):
        assert "Another program has" in mistake("firmware", "install", "--port", pico.link)
    assert "There is no" in mistake("firmware", "install", "--port", tmp_path / "ttyACM9")


@pytest.fixture
def other(tmp_path, pico, monkeypatch):
    """Someone's own MicroPython board, which is listed before the Pico."""
    (tmp_path / "other").mkdir()
    other = UsbPico(tmp_path / "other")
    (other.flash / "main.py").write_text("print('blink')")
    other.plug_in()
    monkeypatch.setattr(
        "treasureboard.drivers.header.find_picos",
        lambda: [str(each.link) for each in (other, pico) if each.link.exists()],
    )
    yield other
    other.unplug()


@pytest.mark.long
def test_of_two_boards_only_the_one_with_our_firmware_is_upgraded(pico, other):
    give_an_old_firmware(pico)
    pico.plug_in()

    result = run("firmware", "install")

    assert result.exit_code == 0, result.output
    assert files(pico.flash / FIRMWARE.name) == files(FIRMWARE)
    assert [file.read_text() for file in other.flash.iterdir()] == ["print('blink')"]


def test_of_two_boards_without_our_firmware_neither_is_taken_unasked(pico, other):
    pico.plug_in()

    assert "name the right one with --port" in mistake("firmware", "install")
    assert list(pico.flash.iterdir()) == []
    assert [file.read_text() for file in other.flash.iterdir()] == ["print('blink')"]
