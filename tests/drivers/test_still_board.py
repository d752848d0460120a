"""A still board costs little, and what is skipped is never missed."""

from functools import partial

import pytest

from tests.drivers.bench import WEEKEND, Bench
from treasureboard.board.cues import Light, Pattern
from treasureboard.board.squares import squares
from treasureboard.cli.serve_on_still_pins import still_matrix, still_pins
from treasureboard.drivers import lights
from treasureboard.drivers.board_drivers import BoardDrivers
from treasureboard.drivers.header import Pi
from treasureboard.settings import settings_from


@pytest.mark.parametrize(
    ("pattern", "drawings"), [(Pattern.STEADY, 2), (Pattern.RISE, 10), (Pattern.GLOW, 50)]
)
def test_pixels_are_drawn_only_as_often_as_they_can_change(monkeypatch, pattern, drawings):
    drawn, shade = [], lights._shade
    with Bench(WEEKEND) as bench:
        bench.show(lights={"A1": Light("#ff8000", pattern)})
        bench.wait(0.5)
        monkeypatch.setattr(lights, "_shade", lambda *how: drawn.append(how) or shade(*how))

        bench.wait(2)

    assert len(drawn) == pytest.approx(drawings, abs=1)


def test_still_pixels_take_a_new_brightness_at_the_next_scan():
    with Bench(WEEKEND) as bench:
        bench.show(lights={"A1": Light("#ff0000")})
        bench.wait(0.3)

        bench.drivers.set_levels((0, 20), when_lent=(0, 20))
        bench.wait(0.011)

        assert bench.circuit.lights == {"A1": "#330000"}


@pytest.mark.parametrize(
    ("tables", "pins", "tray"), [({}, partial(still_pins, 6), 6), (WEEKEND, still_matrix, 7)]
)
def test_the_pins_that_idle_cpu_is_measured_on_show_every_lid_on(tables, pins, tray):
    build = settings_from(tables).build
    with BoardDrivers(build, Pi(pins(), find_picos=list), lambda _: None) as drivers:
        for scan in range(10):
            drivers.loops[0].step(scan / 100)
        scan = drivers.last_scan

    shut = {square for n, square in enumerate(squares(build.side)) if scan.reeds >> n & 1}
    assert (shut, scan.cover_shut, scan.pressed) == (set(squares(tray)), True, set())
