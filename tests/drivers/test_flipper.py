import random

import pytest

from tests.drivers.bench import Bench
from treasureboard.board.samples import FlipperSettled
from treasureboard.drivers import stepper
from treasureboard.sim.faults import Fault


def landed(bench, throw):
    last = bench.last(FlipperSettled)
    return last is not None and last.throw == throw and not last.jammed


def test_every_toss_spins_lands_on_its_side_and_lets_the_coils_go(bench):
    rng = random.Random(3)
    for throw in range(1, 21):
        side = rng.choice(["heads", "tails"])
        bench.show(flipper=side, flipper_throw=throw)
        bench.wait(0.6)
        assert bench.circuit.flipper is None

        assert bench.within(1.5, lambda throw=throw: landed(bench, throw))
        assert bench.circuit.flipper == side
        assert not bench.circuit.stepper.energised
    assert bench.circuit.stepper.lost_steps == 0


def test_with_no_ramp_the_motor_would_stall(bench, monkeypatch):
    monkeypatch.setattr(stepper, "_STARTING_RATE", stepper._TOP_RATE)

    bench.show(flipper="tails", flipper_throw=1)

    assert not bench.within(10, lambda: landed(bench, 1))
    assert bench.last(FlipperSettled).jammed


@pytest.mark.parametrize("late", [0.0005, 0.002, 0.005, 0.03, 0.5])
def test_a_busy_pi_that_is_late_with_steps_loses_none(bench, late):
    _, flipper, _ = bench.drivers.loops
    bench.show(flipper="tails", flipper_throw=1)
    for _ in range(8):
        bench.wait(0.2)
        bench.due[flipper] += late
        bench.wait(late)

    assert bench.within(2, lambda: landed(bench, 1))
    assert (bench.circuit.flipper, bench.circuit.stepper.lost_steps) == ("tails", 0)


def test_a_coin_already_heads_up_is_left_alone():
    with Bench() as bench:
        assert not bench.within(1, lambda: bench.circuit.stepper.energised)
        assert landed(bench, 0)


@pytest.mark.parametrize("side", ["heads", "tails"])
@pytest.mark.parametrize("half_steps", [30, 333, 512, 995])
def test_a_coin_left_at_any_angle_finds_its_side(side, half_steps):
    with Bench() as bench:
        bench.circuit.stepper.rotor = half_steps
        bench.show(flipper=side)

        assert bench.within(4, lambda: landed(bench, 0))
        assert bench.circuit.flipper == side


def test_a_toss_during_a_spin_is_the_one_that_lands(bench):
    bench.show(flipper="tails", flipper_throw=1)
    bench.wait(1.6)
    bench.show(flipper="heads", flipper_throw=2)

    assert bench.within(2, lambda: landed(bench, 2))
    assert bench.circuit.flipper == "heads"


@pytest.mark.parametrize("side", ["heads", "tails"])
# Freed just past the index, the coin has a turn and a half to go. docs/reliability.md allows 2.3 s.
@pytest.mark.parametrize(
    ("into_the_spin", "seconds"), [(0, 2), (0.04, 2), (0.14, 2.3), (0.6, 2), (1.1, 2)]
)
def test_a_jam_is_reported_once_and_the_toss_lands_when_it_is_freed(
    bench, side, into_the_spin, seconds
):
    bench.show(flipper=side, flipper_throw=1)
    bench.wait(into_the_spin)
    bench.faults.switch(Fault.JAM_FLIPPER, True)
    assert bench.within(2, lambda: bench.last(FlipperSettled).jammed)
    bench.wait(2)

    bench.faults.switch(Fault.JAM_FLIPPER, False)

    assert bench.within(seconds, lambda: landed(bench, 1))
    assert bench.circuit.flipper == side
    assert [settled.jammed for settled in bench.every(FlipperSettled)] == [False, True, False]


def test_a_toss_on_a_jammed_flipper_is_answered_at_once(bench):
    bench.faults.switch(Fault.JAM_FLIPPER, True)
    bench.show(flipper_throw=1)
    bench.wait(2)
    bench.show(flipper_throw=2)
    # The next scan hands the cues on, and the motor's next step answers.
    bench.wait(0.01 + 0.0025)

    assert bench.last(FlipperSettled).throw == 2
    assert bench.last(FlipperSettled).jammed


def test_an_idle_flipper_rests_until_a_toss_wakes_it(bench):
    _, flipper, _ = bench.drivers.loops
    assert flipper.step(bench.now) == float("inf")

    bench.show(flipper_throw=1)

    assert bench.within(0.011, lambda: bench.circuit.stepper.energised)
