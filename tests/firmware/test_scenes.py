"""The service's lights, through the port to the LEDs, with this firmware and a released one."""

import importlib
import sys
from fractions import Fraction
from itertools import groupby
from math import ceil
from random import Random

import pytest

from tests.drivers.bench import Bench
from tests.firmware.unix_port import RELEASED
from treasureboard.board.cues import Light, Pattern
from treasureboard.board.samples import Halls, Link
from treasureboard.board.squares import squares
from treasureboard.drivers import link_troubles
from treasureboard.sim.circuit import pico
from treasureboard.sim.faults import Fault
from treasureboard_pico import wire

BLUE, RED = Light("#0000ff"), Light("#ff0000")


@pytest.fixture
def released_firmware(monkeypatch):
    """Give every simulated Pico the firmware of version 2."""

    def loaded():
        return [name for name in sys.modules if name.startswith(RELEASED.name)]

    ours = {name: sys.modules.pop(name) for name in loaded()}
    try:
        with monkeypatch.context() as patch:
            patch.syspath_prepend(RELEASED.parent)
            firmware = importlib.import_module(f"{RELEASED.name}.firmware").Firmware
    finally:
        for name in loaded():
            del sys.modules[name]
        sys.modules.update(ours)
    assert firmware.version == 2
    monkeypatch.setattr(pico, "Firmware", firmware)


@pytest.fixture(params=["this firmware", "released firmware"])
def any_firmware(request):
    if request.param == "released firmware":
        request.getfixturevalue("released_firmware")


@pytest.fixture
def bench():
    with Bench(modules=4) as bench:
        assert bench.within(1, bench.link_is_sound)
        bench.wait(0.5)
        yield bench


@pytest.fixture
def line(monkeypatch):
    """The bytes that go to the Pico. It loses the next `line.losses` bursts."""

    class Line(bytearray):
        losses = 0

    line, read = Line(), pico.Usb.read

    def tapped(usb):
        line.extend(burst := read(usb))
        if burst and line.losses:
            line.losses -= 1
            return b""
        return burst

    monkeypatch.setattr(pico.Usb, "read", tapped)
    return line


def any_scene(rng):
    lit = rng.sample(squares(10), rng.choice([0, 1, 5, 100]))
    return {square: f"#01{rng.randrange(60):02x}{rng.randrange(9):02x}" for square in lit}


def show(bench, colours):
    bench.show(lights={square: Light(colour) for square, colour in colours.items()})


def test_a_glowing_board_costs_the_line_no_more_than_a_dark_one(bench, line):
    bench.wait(4)
    dark = len(line)
    bench.show(lights=dict.fromkeys(squares(10), Light("#402000", Pattern.GLOW)))
    bench.wait(0.5)
    line.clear()
    seen = set()
    for _ in range(80):
        bench.wait(0.05)
        seen.add(bench.circuit.lights["J10"])

    assert len(line) <= dark + 30 < 600
    assert len(seen) > 15


def test_only_the_square_that_changes_is_sent(bench, line):
    lights = dict.fromkeys(squares(10), Light("#000010"))
    bench.show(lights=lights)
    bench.wait(0.5)
    line.clear()

    bench.show(lights=lights | {"A2": RED})

    assert bench.within(0.1, lambda: bench.circuit.lights["A2"] == "#ff0000")
    *_, (_, _, payload) = wire.Reader(wire.TO_PICO).feed(bytes(line))
    assert payload[wire.CHANGES_HEAD_SIZE :] == bytes((2, 255, 0, 0, 1, 1))


@pytest.mark.parametrize("losses", [1, 2, 3])
def test_a_change_that_is_lost_is_made_good(bench, line, losses):
    line.losses = losses
    bench.show(lights={"A1": RED})
    bench.wait(0.1)
    assert bench.circuit.lights == {}

    assert bench.within(1, lambda: bench.circuit.lights == {"A1": "#ff0000"})


@pytest.mark.usefixtures("any_firmware")
def test_on_a_noisy_line_the_board_shows_whole_scenes_and_ends_on_the_last(bench):
    rng, scenes, shown = Random(1), [{}], []
    bench.circuit.machine.on_frame = lambda: shown.append(bench.circuit.lights)
    bench.faults.switch(Fault.LINE_NOISE, True)
    for _ in range(60):
        scenes.append(any_scene(rng))
        show(bench, scenes[-1])
        bench.wait(rng.uniform(0.02, 0.3))
    bench.faults.switch(Fault.LINE_NOISE, False)

    assert bench.within(1, lambda: bench.circuit.lights == scenes[-1])
    assert len(shown) > 15
    assert [scene for scene in shown if scene not in scenes] == []


@pytest.mark.usefixtures("any_firmware")
@pytest.mark.parametrize("fault", [Fault.REBOOT_PICO, Fault.PICO_PROMPT, Fault.PICO_STALL])
def test_lights_that_have_not_changed_come_back_with_the_pico(bench, fault):
    bench.show(lights={"B2": BLUE})
    bench.wait(0.3)
    bench.faults.switch(fault, True)
    bench.wait(2)
    bench.faults.switch(fault, False)
    bench.wait(2)

    assert (bench.link_is_sound(), bench.circuit.lights) == (True, {"B2": "#0000ff"})


def test_lights_come_back_after_the_service_was_held_up_until_they_went_out(bench):
    bench.show(lights={"B2": BLUE})
    bench.wait(0.3)
    *_, link = bench.drivers.loops
    bench.due[link] = bench.now + 2
    bench.wait(1.9)
    assert bench.circuit.lights == {}

    assert bench.within(0.4, lambda: bench.circuit.lights == {"B2": "#0000ff"})


@pytest.mark.usefixtures("any_firmware")
def test_a_service_that_starts_after_a_crash_replaces_the_lights_that_were_left(bench):
    bench.show(lights={"B2": BLUE})
    bench.wait(0.3)
    *_, link = bench.drivers.loops
    # No farewell is sent, and the next connection knows nothing of the last.
    link._disconnect()
    bench.show(lights={"A1": RED})

    assert bench.within(1, lambda: bench.circuit.lights == {"A1": "#ff0000"})


@pytest.mark.parametrize("brightness", [1, 35, 50, 100])
@pytest.mark.parametrize(
    ("pattern", "strengths"),
    [(Pattern.DIM, ["0.25"]), (Pattern.STEADY, ["1"]), (Pattern.FLASH, ["0.12", "1"])],
)
def test_every_level_is_scaled_exactly_and_rounded_up(pattern, strengths, brightness):
    with Bench(brightness=brightness) as bench:
        bench.wait(0.3)
        for first in range(1, 256, 25):
            levels = dict(zip(squares(5), range(first, 256), strict=False))
            bench.show(lights={at: Light(f"#{n:02x}0000", pattern) for at, n in levels.items()})
            bench.wait(0.15)

            shown = {at: int(colour[1:3], 16) for at, colour in bench.circuit.lights.items()}
            assert shown in [
                {at: ceil(n * Fraction(it) * brightness / 100) for at, n in levels.items()}
                for it in strengths
            ]


@pytest.mark.usefixtures("released_firmware")
def test_a_released_firmware_scans_and_animates_and_the_log_offers_the_upgrade(bench, caplog):
    bench.props.lay_magnet("J9", 6)
    bench.props.racks[4][0] = 20
    bench.show(lights={"A1": Light("#ff0000", Pattern.BLINK)})
    bench.wait(0.2)
    seen = set()
    for _ in range(20):
        bench.wait(0.05)
        seen.add(bench.circuit.lights["A1"])

    assert seen == {"#ff0000", "#1f0000"}
    assert bench.coins == {"J9"}
    racks = {it.rack: it.microtesla for scan in bench.every(Halls) for it in scan.racks}
    assert racks[4][0] == pytest.approx(20_000, abs=200)
    assert [(link.up, link.trouble) for link in bench.every(Link)] == [(True, None)]
    assert [it.message for it in caplog.get_records("setup")] == [link_troubles.OLD_FIRMWARE]


def test_a_slow_pico_stretches_its_frames_and_still_hears_the_service(bench, monkeypatch):
    monkeypatch.setattr(pico.Pico, "slowest_frame", 0.12)
    bench.wait(0.2)
    bench.samples.clear()
    bench.show(lights={"B2": BLUE})
    bench.wait(2.4)

    assert len(bench.every(Halls)) == pytest.approx(20, abs=1)
    assert bench.circuit.lights == {"B2": "#0000ff"}


def test_the_pi_beats_out_a_signal_on_a_pico_that_knows_no_such_pattern(bench):
    bench.show(lights={"A1": Light("#ff0000", Pattern.THREE_PULSES), "A2": BLUE})
    bench.wait(1.3 - bench.now % 2 + 2)
    seen = []
    for _ in range(40):
        bench.wait(0.05)
        seen.append(bench.circuit.lights["A1"])

    assert [colour for colour, _ in groupby(seen)] == ["#330000", "#ff0000"] * 3 + ["#330000"]
    assert bench.circuit.lights["A2"] == "#0000ff"
