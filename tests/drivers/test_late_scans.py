"""A busy Pi holds a scan up now and then, which must not turn a peek into a rattle."""

import pytest

from tests.drivers.bench import Bench
from treasureboard.board.samples import Switches
from treasureboard.sensing.filters import BoardFilters

LIFTED_AT = 0.2


def lids_lifted(off_for, *, held_up_at, held_up_for):
    """Lift C3, and from a moment near that, keep the scan from running."""
    with Bench() as bench:
        props, scans, start = bench.props, bench.drivers.loops[0], bench.now

        def hold_up():
            bench.due[scans] += held_up_for

        props.shut_all_but()
        moves = [
            (LIFTED_AT, lambda: props.shut_all_but("C3")),
            (LIFTED_AT + off_for, props.shut_all_but),
            (LIFTED_AT + held_up_at, hold_up),
        ]
        for at, move in sorted(moves, key=lambda it: it[0]):
            bench.wait(start + at + 0.0005 - bench.now)
            move()
        bench.wait(0.3)

    filters = BoardFilters(bench.build.description)
    for sample in bench.every(Switches):
        filters.take(sample)
    return [lifting.square for lifting in filters.read(bench.now).liftings]


@pytest.mark.parametrize("held_up_at", [-0.03, -0.02, -0.01, 0, 0.01, 0.02, 0.03, 0.04, 0.05])
def test_a_peek_is_caught_though_a_scan_is_25_ms_late(held_up_at):
    assert lids_lifted(0.06, held_up_at=held_up_at, held_up_for=0.025) == ["C3"]


def test_a_rattle_is_no_peek_just_because_an_earlier_scan_was_late():
    assert lids_lifted(0.04, held_up_at=-0.05, held_up_for=0.025) == []
