"""The bench's lid, as the service's own driver reads it."""

from contextlib import closing

from treasureboard.bench import timed_lid
from treasureboard.bench.timed_lid import TimedLid
from treasureboard.board.squares import squares
from treasureboard.cli.serve_on_shared_pins import shared_pins
from treasureboard.drivers.board_drivers import BoardDrivers
from treasureboard.drivers.header import Pi
from treasureboard.settings import Settings


def test_a_lid_is_off_only_between_its_two_moments_however_late_the_scan(tmp_path, monkeypatch):
    build = Settings().build
    with (
        closing(TimedLid(tmp_path / "lid")) as hand,
        closing(TimedLid(tmp_path / "lid")) as reed,
        BoardDrivers(build, Pi(shared_pins(reed, 6), find_picos=list), lambda _: None) as drivers,
    ):
        hand.lift("C4", at=10.0, until=10.06)
        scans = []
        for now in 9.9, 10.01, 10.07:
            monkeypatch.setattr(timed_lid.time, "monotonic", lambda now=now: now)
            drivers.loops[0].step(now)
            scans.append(drivers.last_scan.reeds)

    before, during, after = scans
    assert before ^ during == 1 << squares(build.side).index("C4")
    assert after == before
