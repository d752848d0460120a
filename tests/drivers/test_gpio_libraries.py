"""gpiozero's real factories for lgpio and RPi.GPIO, on stand-ins of those. No Pi was to hand."""

import sys
import threading
from collections import defaultdict
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from importlib import import_module
from types import SimpleNamespace

import pytest
from gpiozero.pins import local

from tests.drivers.bench import WEEKEND, Bench, build_of
from tests.drivers.boards import LIDS, WITH_WELLS
from tests.drivers.gpio_stand_ins import PI_5, Lgpio, LgpioError, Pi, RpiGpio, SpiDev
from treasureboard.board.cues import Light
from treasureboard.board.samples import Button, FlipperSettled
from treasureboard.drivers import gpio, header
from treasureboard.drivers.board_drivers import BoardDrivers
from treasureboard.drivers.errors import DeviceError
from treasureboard.sim.circuit.header import WiredHeader
from treasureboard.sim.faults import Fault

either = pytest.mark.parametrize("library", ["lgpio", "RPi.GPIO"])
RENUMBERED = {11: "gpio-brcmstb@107d508500", 12: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}


@pytest.fixture
def pi(monkeypatch, tmp_path):
    pi = Pi(tmp_path)
    rpi_gpio, spi = RpiGpio(pi), partial(SpiDev, pi)
    modules = {
        "lgpio": Lgpio(pi),
        "RPi": SimpleNamespace(GPIO=rpi_gpio),
        "RPi.GPIO": rpi_gpio,
        "spidev": SimpleNamespace(SpiDev=spi),
    }
    for name, module in modules.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr(local, "SpiDev", spi)
    monkeypatch.setattr(local, "get_pi_revision", lambda: pi.revision)
    # All real factories share these, and a bus that failed to open keeps its own until collected.
    monkeypatch.setattr(local.LocalPiFactory, "_reservations", defaultdict(list))
    # Collecting such a bus takes this lock, and can happen while this thread holds it.
    monkeypatch.setattr(local.LocalPiFactory, "_res_lock", threading.RLock())
    monkeypatch.setattr(gpio, "DEVICES", tmp_path)
    yield pi
    # These hold on to the library that they first imported.
    for factory in ("lgpio", "rpigpio"):
        sys.modules.pop(f"gpiozero.pins.{factory}", None)


@pytest.fixture
def switch_on(pi):
    with ExitStack() as stack:

        def wire(library, chip, simulated):
            pi.header = simulated.factory
            factory = stack.enter_context(closing(gpio.open_pins(library, chip)))
            return replace(simulated, factory=factory)

        def switch_on(library, chip=None, tables=None):
            bench = stack.enter_context(Bench(tables, wiring=partial(wire, library, chip)))
            bench.wait(1)
            return bench

        yield switch_on


@pytest.fixture
def refusal(pi):
    def refusal(library, chip=None, tables=None):
        pi.header = WiredHeader()
        with pytest.raises(DeviceError) as raised, closing(gpio.open_pins(library, chip)) as pins:
            BoardDrivers(build_of(**tables or {}), header.Pi(pins, list), lambda sample: None)
        return str(raised.value)

    return refusal


def feels_roll(bench):
    bench.props.buttons = frozenset({"roll"})
    bench.wait(0.02)
    return bench.switches.pressed == {Button.ROLL}


@either
def test_lids_buttons_and_the_cover_are_felt(pi, switch_on, library):
    bench = switch_on(library)
    assert (bench.switches.pressed, bench.switches.cover_shut) == (set(), True)

    bench.props.shut_only("A1", "E5")
    bench.props.cover = False

    assert feels_roll(bench)
    assert (bench.switches.reeds, bench.switches.cover_shut) == (1 | 1 << 24, False)
    assert pi.spi_hertz == {0: 250_000}


@either
def test_the_die_the_flipper_and_the_buzzer_obey(switch_on, library):
    bench = switch_on(library)

    bench.show(die="3", die_throw=1, flipper="tails", flipper_throw=1)
    assert bench.within(3, lambda: bench.last(FlipperSettled).throw == 1)
    bench.show(tune=((440, 100), (0, 100), (9000, 100)), tune_number=1)
    heard = []
    for seconds in (0.05, 0.1, 0.1, 0.1):
        bench.wait(seconds)
        heard.append(bench.circuit.tone)

    assert (bench.circuit.die, bench.circuit.flipper) == ("3", "tails")
    assert heard == [440, None, 4000, None]


@either
def test_closing_leaves_nothing_driven(pi, switch_on, library):
    bench = switch_on(library)
    bench.show(tune=((440, 9000),), tune_number=1, flipper_throw=1)
    bench.wait(0.3)
    assert all([bench.circuit.tone, bench.circuit.stepper.energised])

    bench.drivers.close()

    assert [number for number in range(2, 28) if pi.header.wire(number).level] == []
    assert pi.spi_hertz == {}


@either
@pytest.mark.parametrize("tables", [*LIDS.values(), *WITH_WELLS.values()], ids=[*LIDS, *WITH_WELLS])
def test_every_home_made_board_is_felt(switch_on, library, tables):
    bench = switch_on(library, tables=tables)
    bench.props.shut_all_but("A1", "C4")
    bench.props.lay_magnet("B2", 6)
    bench.wait(0.06)

    assert feels_roll(bench)
    assert bench.lifted == {"A1", "C4"}
    assert not bench.build.wells or bench.coins == {"B2"}


@either
def test_a_matrix_is_read_from_its_other_side_once_reversed_diodes_are_learnt(switch_on, library):
    bench = switch_on(library, tables=WEEKEND)
    bench.faults.switch(Fault.REVERSE_DIODES, True)

    bench.learn()
    bench.props.shut_all_but("F2")

    assert feels_roll(bench)
    assert bench.lifted == {"F2"}


@either
def test_pixels_and_shift_registers_share_the_bus_at_their_own_rates(pi, switch_on, library):
    bench = switch_on(library, tables=LIDS["hc165"])
    bench.props.shut_all_but("G7")

    bench.show(lights={"B1": Light("#ff8000")})
    bench.wait(0.05)

    assert (bench.circuit.lights, bench.lifted) == ({"B1": "#ff8000"}, {"G7"})
    assert pi.spi_hertz == {0: 250_000, 1: 6_400_000}


@either
@pytest.mark.parametrize("side", ["heads", "tails"])
def test_the_servo_lands_the_coin_and_rests(switch_on, library, side):
    bench = switch_on(library, tables={**WEEKEND, "flipper": {"driver": "servo"}})

    bench.show(flipper=side, flipper_throw=1)

    assert bench.within(3, lambda: bench.last(FlipperSettled).throw == 1)
    assert (bench.circuit.flipper, bench.circuit.servo.pulse_us) == (side, None)
    assert bench.circuit.factory.wire(bench.build.flipper.pin).level == 0


@either
@pytest.mark.parametrize(
    ("volume", "tune"),
    [(60, ()), (60, ((440, 100),)), (60, ((440, 100), (0, 9000))), (0, ((440, 9000),))],
    ids=["never sounded", "after a tune", "in a rest", "at volume 0"],
)
def test_a_silent_buzzer_has_no_pwm_and_its_pin_is_low(pi, switch_on, library, volume, tune):
    bench = switch_on(library, tables={"board": {"modules": 1, "volume": volume}})

    bench.show(tune=tune, tune_number=1)
    bench.wait(0.3)

    pin = pi.header.wire(bench.build.pins.buzzer)
    assert (pin.frequency, pin.level) == (None, 0)


@either
def test_pixels_need_spi_too(pi, refusal, library):
    (pi.devices / "spidev0.1").unlink()

    assert "The lights need the Pi's SPI, which is switched off" in refusal(library, tables=WEEKEND)


def test_rpi_gpio_on_a_pi_5_is_sent_to_lgpio(pi, refusal):
    pi.revision = PI_5

    assert refusal("RPi.GPIO") == (
        'RPi.GPIO cannot drive the pins of a Pi 5. Set gpio = "lgpio" under [board].'
    )


def test_rpi_lgpio_is_let_onto_a_pi_5_and_explained_if_it_misses_the_chip(pi, refusal):
    def miss_the_chip(mode):
        raise LgpioError("can not open gpiochip")

    pi.revision = PI_5
    vars(sys.modules["RPi.GPIO"]).update(lgpio=sys.modules["lgpio"], setmode=miss_the_chip)

    assert "('can not open gpiochip'). Set gpio = \"lgpio\"" in refusal("RPi.GPIO")


def test_a_busy_pin_is_named(pi, refusal):
    pi.busy = {18}

    assert "GPIO 18, for the buzzer, is busy. Stop the program or overlay" in refusal("lgpio")


@either
def test_spi_that_is_off_is_not_replaced_by_software(pi, refusal, library):
    (pi.devices / "spidev0.0").unlink()

    assert "switched off. Run `sudo raspi-config nonint do_spi 0`" in refusal(library)


@either
@pytest.mark.parametrize("group", ["gpio", "spi"])
def test_a_missing_permission_names_the_group_to_join(pi, refusal, library, group):
    pi.groups.remove(group)

    assert f"usermod -aG {group} " in refusal(library)


def test_a_renumbered_header_is_found_by_its_label(pi, switch_on):
    pi.revision = PI_5
    pi.number_chips(RENUMBERED, header=15)

    assert feels_roll(switch_on("lgpio"))


def test_a_header_with_a_new_label_can_be_named_by_its_number(pi, refusal, switch_on):
    pi.number_chips({3: "pinctrl-new"}, header=3)

    assert "(3 is pinctrl-new). Find it with `gpioinfo`" in refusal("lgpio")
    assert "no gpiochip4; a kernel update may have renumbered it" in refusal("lgpio", chip=4)
    assert feels_roll(switch_on("lgpio", chip=3))


def test_a_gpiozero_that_ignores_the_chip_is_refused(pi, refusal, monkeypatch):
    pi.number_chips(RENUMBERED, header=15)
    monkeypatch.setattr(import_module("gpiozero.pins.lgpio").LGPIOFactory, "chip", 0)

    assert "upgrade gpiozero" in refusal("lgpio")


@pytest.mark.parametrize(("library", "extra"), [("lgpio", "lgpio"), ("RPi.GPIO", "rpi-gpio")])
def test_a_missing_library_names_its_package_and_its_extra(refusal, monkeypatch, library, extra):
    monkeypatch.setitem(sys.modules, library, None)

    assert f"apt install python3-{library.lower()}`" in refusal(library)
    assert f".venv/bin/pip install -e '.[{extra}]'" in refusal(library)


@pytest.mark.parametrize(
    ("library", "failure", "advice"),
    [
        ("lgpio", "FileNotFoundError('.lgd-nfy-3')", "folder that it can write to"),
        ("RPi.GPIO", "RuntimeError('not a Raspberry Pi')", 'gpio = "lgpio"'),
    ],
)
def test_a_library_that_dies_on_import_is_explained(
    refusal, monkeypatch, tmp_path, library, failure, advice
):
    top = library.partition(".")[0]
    (tmp_path / f"{top}.py").write_text(f"raise {failure}")
    monkeypatch.syspath_prepend(tmp_path)
    for name in {top, library}:
        monkeypatch.delitem(sys.modules, name)

    assert advice in refusal(library)
