"""Sums up the match, the devices and the board as a snapshot. No fault gives a coin away."""

from collections.abc import Iterator, Sequence
from math import ceil

from msgspec import Struct, field

from treasureboard.board.cues import Cues
from treasureboard.board.readings import Readings
from treasureboard.board.squares import Square, in_reading_order
from treasureboard.board.text import joined, sentences, translator
from treasureboard.board.tiles import rack_name
from treasureboard.match.log import RecentLogs
from treasureboard.referee.board_controller import BoardController
from treasureboard.referee.device_status import DeviceStatus, InTheAir
from treasureboard.referee.report import Backend, BoardReport, FaultReport, PromptReport, TuneReport
from treasureboard.referee.snapshot import Snapshot, prompt_report
from treasureboard.referee.utterance import ScreenVoice, Utterance
from treasureboard.sensing.filters import SensorFaults
from treasureboard.storage.journal import BoardState
from treasureboard.storage.match_store import MatchStore

tr = translator(__name__)

_REMEDY = tr("Play goes on without it. Check its solder joints, or hold OK to set it aside.").aloud(
    tr("Play goes on without it.")
)


class SnapshotBuilder(Struct):
    store: MatchStore
    backend: Backend
    devices: DeviceStatus
    controller: BoardController | None
    start_up_trouble: str | None
    language: str
    faults: tuple[FaultReport, ...] = ()
    screen_voice: ScreenVoice | None = field(default_factory=ScreenVoice)
    logs: RecentLogs = field(default_factory=RecentLogs)

    def check_for_faults(self, sensors: SensorFaults) -> None:
        self.faults = tuple(self._find_faults(sensors))

    def _find_faults(self, sensors: SensorFaults) -> Iterator[FaultReport]:
        store = self.store
        if trouble := store.storage_trouble:
            yield FaultReport("storage", trouble)
        yield from self.devices.faults(sensors.lids_are_unread)
        yield from _sensor_faults(sensors, self._coins_are_secret)
        if self.controller and (reeds := in_reading_order(self.controller.doubted_reeds)):
            text = tr("The lid sensor on {squares} may have failed.", squares=_some_of(reeds))
            # Most often the sensor is right, and the prompt that follows allows for both.
            said = tr.plural("A lid is still off.", "Some lids are still off.", len(reeds))
            yield FaultReport("reed_open", text.aloud(said), reeds)
        if repair := store.last_repair:
            yield FaultReport("database", repair)
        elif self.start_up_trouble and not store.has_started_one:
            yield FaultReport("database", self.start_up_trouble)
        if store.failed_game:
            yield FaultReport(
                "game_failed",
                f"{store.failed_game} has a fault of its own, so its match has stopped. The "
                "service's log has the details. Update the game and restart, or start another.",
            )
        if game := store.cannot_resume:
            why = "The last match breaks this release's rules, so it cannot go on. Start another."
            if game not in store.games:
                why = (
                    f"The last match cannot go on, because the game {game} is not installed, or "
                    "does not load. Install it and restart, or start another match."
                )
            yield FaultReport("cannot_resume", why)

    @property
    def _coins_are_secret(self) -> bool:
        return self.controller is not None and self.controller.coins_are_secret

    def snapshot(
        self,
        cues: Cues,
        utterance: Utterance,
        in_the_air: InTheAir,
        seconds_left: float | None,
        lent: str | None,
    ) -> Snapshot:
        prompts = [PromptReport(fault.code, fault.text, fault.squares) for fault in self.faults]
        guidance = self.controller.guidance if self.controller and not lent else None
        if lent:
            prompts.insert(0, PromptReport("doctor", lent))
        if guidance and (fix := guidance.prompt):
            prompts.insert(0, prompt_report(fix))
        return Snapshot(
            match=self.store.match,
            board=self._board(in_the_air),
            prompts=tuple(prompts),
            hint=guidance.hint if guidance else "",
            language=self.language,
            finishing=self.controller.finishing if self.controller else None,
            tune=TuneReport(cues.tune_number, cues.tune),
            utterance=utterance,
            screen_voice=self.screen_voice,
            board_state=self.store.board_state,
            coins_are_secret=self._coins_are_secret,
            moves_wait=self.controller is not None and self.controller.holds_moves,
            seconds_left=None if seconds_left is None else ceil(seconds_left),
            confidences=self.controller.confidences if self.controller else {},
            logs=self.logs,
        )

    def _board(self, in_the_air: InTheAir) -> BoardReport:
        store, controller = self.store, self.controller
        readings = controller.readings if controller else Readings(now=0.0)
        parts = readings.board if controller else None
        return BoardReport(
            backend=self.backend,
            link="up" if self.devices.link.up else "down" if readings.board.pico else "none",
            tray=readings.tray,
            cover="open" if readings.cover_open else "shut",
            open_lids=in_reading_order(readings.open_lids),
            proposed=controller.guidance.proposed if controller else None,
            coins_inside=controller.coins_inside if controller else None,
            die=None if in_the_air.die else store.board_state.die,
            flipper=None if in_the_air.coin else store.board_state.flipper,
            die_throws=store.die_throws,
            flipper_throws=store.flipper_throws,
            faults=(*self.faults, *_sensors_aside(store.board_state, store.running is not None)),
            parts=parts,
        )


def _sensor_faults(sensors: SensorFaults, coins_are_secret: bool) -> Iterator[FaultReport]:
    for square in in_reading_order(sensors.flaky_reeds):
        text: str = sentences(
            tr("The lid sensor on {square} is unreliable.", square=square), _REMEDY
        )
        yield FaultReport("flaky_reed", text, (square,))
    for square in in_reading_order(sensors.flaky_halls):
        text = sentences(tr("The coin sensor on {square} is unreliable.", square=square), _REMEDY)
        yield FaultReport("flaky_hall", text, (square,))
    if sensors.cover_is_aside:
        yield FaultReport(
            "cover_aside", tr("The cover's sensor is set aside until it works again.")
        )
    for rack in sorted(sensors.unplugged_racks):
        text = f"{rack_name(rack)} is unplugged. Check its cable, and `racks` under [board]."
        yield FaultReport("rack_unplugged", text)
    for rack in sorted(sensors.noisy_racks):
        text = f"{rack_name(rack)} is noisy, so play goes on without it. Check its cable."
        yield FaultReport("rack_noisy", text)

    # Drift shows sooner on an empty square than under a coin.
    drifted = in_reading_order(sensors.drifted_halls)
    if drifted and coins_are_secret:
        yield FaultReport(
            "hall_drift",
            tr("A coin sensor has drifted. It is named once no coins are hidden.").aloud(
                tr("A coin sensor has drifted.")
            ),
        )
    elif drifted:
        text = tr(
            "The coin sensor reads off its baseline on {squares}. Move any magnets away.",
            squares=_some_of(drifted),
        ).aloud(tr("Move any magnets away from the board."))
        yield FaultReport("hall_drift", text, drifted)


def _some_of(squares: Sequence[Square]) -> str:
    return (
        joined(", ", squares)
        if len(squares) <= 5
        else tr.plural("{n} square", "{n} squares", len(squares))
    )


def _sensors_aside(board_state: BoardState, coins_are_secret: bool) -> Iterator[FaultReport]:
    for square in in_reading_order(board_state.reeds_aside):
        yield FaultReport(
            "reed_aside", tr("The lid sensor on {square} is set aside.", square=square), (square,)
        )
    named = (
        board_state.halls_aside
        if coins_are_secret
        else board_state.halls_aside | board_state.unnamed_halls_aside
    )
    for square in in_reading_order(named):
        yield FaultReport(
            "hall_aside", tr("The coin sensor on {square} is set aside.", square=square), (square,)
        )
    if coins_are_secret and board_state.unnamed_halls_aside:
        yield FaultReport(
            "hall_aside", tr("A coin sensor is set aside. It is named after the match.")
        )
