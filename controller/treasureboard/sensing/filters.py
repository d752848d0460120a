"""All the filters together: samples in, readings and events out."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from treasureboard.board.calibration import NOT_CALIBRATED, Calibration
from treasureboard.board.description import BoardDescription
from treasureboard.board.readings import Event, PawnStep, Press, Readings
from treasureboard.board.samples import Button, Halls, Switches
from treasureboard.board.squares import Square
from treasureboard.board.tiles import Rack
from treasureboard.sensing.buttons import ButtonFilter
from treasureboard.sensing.debounce import USUAL_TIMINGS, Timings
from treasureboard.sensing.lids import LidFilter
from treasureboard.sensing.racks import RackFilter
from treasureboard.sensing.wells import WellFilter

_SILENT_AFTER = 1.0
# A pawn takes 0.3 s to be sure of, and a button under 0.1 s.
_OK_WAITS_FOR_A_PAWN = 0.5
# A pawn that was down this long before a tap of OK ended came first, however slow the frames are.
_A_PAWN_LEADS_OK_BY = 0.15


class SensorFaults(NamedTuple):
    """Sensors that have been set aside are left out."""

    lids_are_unread: bool = False
    flaky_reeds: frozenset[Square] = frozenset()
    flaky_halls: frozenset[Square] = frozenset()
    drifted_halls: frozenset[Square] = frozenset()
    unplugged_racks: Collection[Rack] = ()
    cover_is_aside: bool = False
    noisy_racks: Collection[Rack] = ()


class BoardFilters:
    def __init__(
        self,
        board: BoardDescription,
        baselines: Calibration = NOT_CALIBRATED,
        timings: Timings = USUAL_TIMINGS,
    ) -> None:
        self.board = board
        self.readings = Readings(now=0.0, board=board)
        self.events: list[Event] = []
        """Those of the latest moment."""
        self._timings = timings
        self.restart(baselines)

    def restart(self, baselines: Calibration) -> None:
        """Forget every sample so far, and judge those to come by these resting levels."""
        self._wells_heard_at: float | None = None
        self._waiting: list[Event] = []
        self._ok_at = 0.0
        self._buttons = ButtonFilter(self._timings)
        self._lids = LidFilter(self.board, self._timings.debounce)
        self._wells = WellFilter(
            self.board.side, baselines.wells if self.board.senses_pawns else {}
        )
        self._racks = RackFilter(baselines.racks)

    def retime(self, timings: Timings) -> None:
        """Use other timings from here on, without forgetting anything."""
        self._timings = timings
        self._buttons.retime(timings)
        self._lids.retime(timings.debounce)

    def set_aside(self, reeds: frozenset[Square], halls: frozenset[Square]) -> None:
        self._lids.aside, self._wells.aside = reeds, halls

    def set_the_cover_aside(self) -> None:
        self._buttons.cover_is_aside = True

    def rezero(self, now: float) -> None:
        self._wells.rezero(now)

    @property
    def shut_reeds(self) -> frozenset[Square]:
        return self._lids.shut

    @property
    def faults(self) -> SensorFaults:
        lids, wells = self._lids, self._wells
        return SensorFaults(
            lids_are_unread=lids.cable_broken,
            flaky_reeds=lids.flickering - lids.aside,
            flaky_halls=wells.faulty - wells.aside,
            drifted_halls=wells.drifted - wells.bad,
            unplugged_racks=self._racks.unplugged,
            cover_is_aside=self._buttons.cover_is_aside,
            noisy_racks=self._racks.noisy,
        )

    def sense(self, now: float, sample: Switches | Halls | None) -> bool:
        """Begin a moment, with any sample that came in it. Say whether anything has changed."""
        self.events = self._in_true_order(self.take(sample) if sample else [], now)
        before, self.readings = self.readings, self.read(now)
        return bool(self.events) or replace(before, now=now) != self.readings

    def _in_true_order(self, events: list[Event], now: float) -> list[Event]:
        """Hold OK back, and any presses after it, until a pawn that moved first has been sensed."""
        if not self._waiting:
            self._ok_at = now
            if not (events and Press(Button.OK) in events and self._waits_for_a_pawn(now)):
                return events
        steps: list[Event] = [event for event in events if isinstance(event, PawnStep)]
        self._waiting += [event for event in events if event not in steps]
        if self._waits_for_a_pawn(now) and not self._lids.open:
            return steps
        presses, self._waiting = self._waiting, []
        return steps + presses

    def _waits_for_a_pawn(self, now: float) -> bool:
        return (
            self.board.senses_pawns
            and now < self._ok_at + _OK_WAITS_FOR_A_PAWN
            and self._wells.pawn_may_be_landing(self._ok_at - _A_PAWN_LEADS_OK_BY, now)
        )

    def take(self, sample: Switches | Halls) -> list[Event]:
        if isinstance(sample, Halls) or self._wells_heard_at is None:
            self._wells_heard_at = sample.at
        if isinstance(sample, Halls):
            self._racks.scan(sample)
            return list(self._wells.scan(sample))

        tray, open_lids, cover_open = self._lids.tray, self._lids.open, self._buttons.cover_open
        events = self._buttons.scan(sample)
        self._lids.scan(sample)
        if not self.board.senses_coins:
            return events
        if self._lids.tray != tray or self._buttons.cover_open != cover_open:
            self._wells.tray_moved(self._lids.tray, sample.at)
        if self._lids.open != open_lids:
            self._wells.lids_moved(self._lids.open, self._lids.bad, sample.at)
        return events

    def read(self, now: float) -> Readings:
        """Call once for each moment, because a finished lifting is reported only once."""
        lids, wells = self._lids, self._wells
        return Readings(
            now=now,
            board=self.board,
            tray=lids.tray,
            missing_lids=lids.missing,
            cover_open=self._buttons.cover_open,
            open_lids=lids.open,
            liftings=lids.liftings(now),
            coins=wells.coins(now),
            wells_are_silent=now - (self._wells_heard_at or now) > _SILENT_AFTER,
            may_have_missed_a_pawn=wells.may_have_missed_a_pawn,
            unsettled=wells.unsettled,
            unclear=wells.unclear,
            loose=wells.loose,
            bad_reeds=lids.bad,
            reeds_aside=lids.aside,
            bad_halls=wells.bad,
            halls_aside=wells.aside,
            covered=wells.covered(now),
            stacked=wells.stacked(now),
            racks=self._racks.read(now),
        )
