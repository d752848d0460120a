"""Wires the parts together into a running service."""

import dataclasses
import logging
import sqlite3
import time as wall
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from msgspec.structs import replace

from treasureboard.games.registry import GAMES, HOUSE_GAME
from treasureboard.listeners.mqtt import Mqtt
from treasureboard.listeners.speech.speech import Speech
from treasureboard.match.random_source import FairRandomSource
from treasureboard.match.refusals import ConflictError
from treasureboard.overrides.editor import Editor
from treasureboard.overrides.saved import SavedSettings
from treasureboard.overrides.volume_knob import VolumeKnob
from treasureboard.recording.recorder import Recorder
from treasureboard.recording.segment_files import SegmentFiles
from treasureboard.referee.client import RefereeClient
from treasureboard.referee.events import Event, EventFeed
from treasureboard.referee.referee import Board, Referee, Retimed, Tick
from treasureboard.referee.report import You
from treasureboard.referee.requests import BuryAgain, PlayAction
from treasureboard.referee.utterance import ScreenVoice
from treasureboard.scheduler import Loop, RealTime, Scheduler
from treasureboard.settings import Settings, SettingsError
from treasureboard.storage.data_folder import FolderLock, open_journal
from treasureboard.storage.database import DataFolderError
from treasureboard.storage.match_store import MatchStore
from treasureboard.storage.upkeep import Upkeep
from treasureboard.system.quiet_hours import QuietHours
from treasureboard_web.codes import Codes

if TYPE_CHECKING:
    from flask import Flask

    from treasureboard.doctor.doctor import Doctor
    from treasureboard.drivers.board_drivers import BoardDrivers
    from treasureboard.sim.people.screens import Screens
    from treasureboard.sim.simulator import Simulator

_log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Plan:
    board: Literal["real", "simulated", "none"]
    folder: Path
    settings: Settings = Settings()  # noqa: RUF009 (it is frozen)
    """The file's. The changes that are saved in the folder are laid over them."""
    seed: int | None = None
    through_pins: bool = True
    """False has the simulator hand its samples straight to the referee, which is quicker."""
    frame_seconds: float | None = None
    """The time that the simulated Pico takes over a frame, if not its usual one."""
    settings_file: Path | None = None
    """It goes into a backup."""
    codes: Codes | None = None
    """None draws new ones."""
    trouble: str | None = None
    """What went wrong just before this start. It is shown as a fault until a match is started."""
    check_the_file: Callable[[], object] = bool
    """Raises SettingsError if the settings file has been edited so that a restart would fail."""


class Service:
    """Runs from construction until it is closed. If it cannot start, it leaves nothing open."""

    def __init__(self, plan: Plan, time: Scheduler) -> None:
        saved = SavedSettings(plan.settings, plan.folder)
        self.settings = saved.settings
        """As they are saved. The board stays as it was built at the start."""
        self.codes = plan.codes or Codes()
        self.is_restarting = False
        self.restart_trouble: str | None = None
        """Why the work that was to be done during a restart failed."""
        self._between: list[Callable[[], object]] = []
        self._time = time
        self._settings_file = plan.settings_file
        self._check_the_file = plan.check_the_file
        self._start_up_troubles = [plan.trouble]
        self._pace = saved.settings.table.bot_pause, saved.settings.table.timings

        plan = dataclasses.replace(plan, settings=saved.settings)
        why_off = None if plan.board == "none" else saved.why_the_build_is_unknown
        if not why_off:
            try:
                self._start(plan, saved, None)
            # A driver from another package may raise anything.
            except Exception as error:
                is_to_blame = plan.board != "none" and saved.changes_the_build
                if isinstance(error, DataFolderError) or not is_to_blame:
                    raise
                why_off = f"The saved build could not be started: {str(error).rstrip('.')}."
        if why_off:
            self._start(dataclasses.replace(plan, board="none"), saved, why_off)

    def _start(self, plan: Plan, saved: SavedSettings, why_the_board_is_off: str | None) -> None:
        time = self._time
        self.simulator: Simulator | None = None
        self.doctor: Doctor | None = None
        self._drivers: BoardDrivers | None = None
        self._outputs = ExitStack()
        with ExitStack() as stack:
            self._stack = stack
            loops = self._assemble(plan, time)
            self._knob = knob = VolumeKnob(
                lambda: self.settings.board.volume,
                self._set_levels,
                lambda volume: self.editor.change({"board": {"volume": volume}}),
            )
            self.referee.turn_volume_with(knob.turn)
            stack.callback(time.stop)
            time.start(loops)
            self._watches_the_clock = False
            self._events = EventFeed(self._store, self.referee, time)
            self.mqtt = stack.enter_context(closing(Mqtt(self._events)))
            stack.callback(self.switch_off)
            self.editor = Editor(saved, why_the_board_is_off, self.quiet_hours, self._apply)
            time.start([knob])
            # A slow card may hold up a backup for any length of time, and play goes on.
            self.vital_loops = [loop for loop in loops if not isinstance(loop, Upkeep)]
            self._stack = stack.pop_all()

    def web_app(self) -> "Flask":
        from treasureboard_web.api.backup import backup_routes
        from treasureboard_web.api.settings import settings_routes
        from treasureboard_web.app import create_app
        from treasureboard_web.history_reader import HistoryReader

        extras = [
            settings_routes(self.editor, self.restart),
            backup_routes(self._settings_file, self.restart),
        ]
        if self.doctor:
            from treasureboard_web.api.doctor import doctor_routes

            extras.append(doctor_routes(self.doctor, lambda: self.settings))
        if self.simulator:
            from treasureboard_web.api.workbench import workbench

            extras.append(workbench(self.simulator))
        reader = HistoryReader(self._journal, has_a_worker=isinstance(self._time, RealTime))
        self._stack.callback(reader.close)
        app = create_app(self.client, reader, self.settings.web, self.codes, extras)
        app.extensions["mqtt"] = self.mqtt
        app.extensions["speech"] = self.speech
        return app

    def listen(self, listener: Callable[[Event], object]) -> None:
        """Tell the listener of each event from now on. However slow it is, play never waits."""
        self._events.add(listener)

    def switch_off(self) -> None:
        """Put out the lights and the motor for good, without waiting for the disk or a browser."""
        self._outputs.close()

    def restart(self, between: Callable[[], object] | None = None) -> None:
        """Ask whoever runs the service to close it and start another. Any thread may ask.

        `between` is called once the pins, the journal and the data folder have been let go.
        It raises RefusedError if the service would not come back.
        """
        try:
            self._check_the_file()
        except SettingsError as error:
            raise ConflictError(
                "bad_settings_file", f"The service would not start again. {error}"
            ) from None
        if between:
            self._between.append(between)
        self.is_restarting = True

    def close(self) -> None:
        self._stack.close()
        while self._between:
            try:
                self._between.pop(0)()
            except Exception as error:
                _log.exception("The work that was to be done during the restart has failed.")
                self.restart_trouble = str(error) or repr(error)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _apply(self, settings: Settings, trouble: str | None) -> None:
        """Hand each setting that is marked AT_ONCE to whatever uses it."""
        self.settings = settings
        self._set_levels()
        if settings.quiet.enabled and not self._watches_the_clock:
            self._watches_the_clock = True
            self._time.start([self.quiet_hours])
        self.mqtt.configure(settings.mqtt)
        self.speech.configure(settings.speech)
        if (pace := (settings.table.bot_pause, settings.table.timings)) != self._pace:
            self._pace = pace
            self.referee.post(Retimed(self._time.now(), *pace))
        referee, language = self.referee, settings.table.language
        if (trouble, language) != (referee.settings_trouble, referee.language):
            referee.settings_trouble, referee.language = trouble, language
            self.client.catch_up()

    def _set_levels(self) -> None:
        board = replace(self.settings.board, volume=self._knob.volume)
        self.quiet_hours.configure(board, self.settings.quiet)

    def _use_levels(self) -> None:
        levels, usual = self.quiet_hours.levels, self.quiet_hours.usual
        if self._drivers:
            self._drivers.set_levels(levels[:2], when_lent=usual[:2])
        self.speech.set_volume(levels.volume, is_quiet=levels.is_quiet)
        if levels.is_quiet != self.referee.is_quiet:
            self.referee.is_quiet = levels.is_quiet
            self.referee.post(Tick(self._time.now()))

    def _tell_the_screen(self, voice: ScreenVoice | None) -> None:
        if voice != self.referee.screen_voice:
            self.referee.screen_voice = voice
            self.referee.post(Tick(self._time.now()))

    def _assemble(self, plan: Plan, time: Scheduler) -> list[Loop]:
        build, stack = plan.settings.build, self._stack
        # The pins come first, so that a machine with none is not left with a data folder.
        pi = None
        if plan.board == "real":
            from treasureboard.drivers.gpio import open_pins
            from treasureboard.drivers.header import Pi

            pi = Pi(stack.enter_context(closing(open_pins(build.board.gpio, build.board.chip))))
        lock = stack.enter_context(closing(FolderLock(plan.folder)))

        simulator = None
        if plan.board == "simulated":
            from treasureboard.sim.simulator import Simulator

            # The simulated Pico has a port of its own.
            build = replace(plan.settings, board=replace(build.board, port=None)).build
            simulator = Simulator(build, plan.folder, plan.seed, time, plan.frame_seconds)
            self.simulator = stack.enter_context(closing(simulator))
            pi = simulator.circuit.pi

        wall_clock = simulator.wall_clock if simulator else wall.time
        journal, trouble = open_journal(
            plan.folder, simulator.disk if simulator else sqlite3.Connection, wall_clock
        )
        stack.callback(journal.close)
        self._journal = journal
        random = simulator.dice if simulator else FairRandomSource(plan.seed)
        self._store = store = MatchStore(journal, random, GAMES)
        board = Board("sim" if simulator else build.board.gpio, build.description, HOUSE_GAME)
        self._start_up_troubles.append(trouble)
        trouble = " ".join(filter(None, self._start_up_troubles)) or None
        self.referee = referee = Referee(
            store, plan.settings.table, None if plan.board == "none" else board, trouble
        )
        stack.enter_context(closing(Recorder(SegmentFiles(plan.folder), referee, store)))
        self.client = RefereeClient(referee, GAMES, time, journal)
        upkeep = stack.enter_context(closing(Upkeep(lock, journal)))
        loops: list[Loop] = []
        if simulator:
            simulator.watch(_screens_of(self.client))
            self.client.free_bytes = simulator.free_bytes
            loops += simulator.loops if plan.through_pins else [simulator.scripts]
        if simulator and not plan.through_pins:
            sampler = simulator.direct_sampler(referee.post)
            referee.send_cues_to(sampler.show)
            loops.append(sampler)
        elif pi:
            from treasureboard.doctor.doctor import Doctor
            from treasureboard.drivers.board_drivers import BoardDrivers

            self._drivers = drivers = stack.enter_context(BoardDrivers(build, pi, referee.post))
            self.doctor = doctor = Doctor(self.client, drivers)
            referee.send_cues_to(drivers.show)
            loops += [*drivers.loops, doctor]
            self._outputs.callback(drivers.close)
            self._outputs.callback(time.stop, drivers.loops)
        self.speech = Speech(
            referee.snapshots, self._tell_the_screen, is_a_real_board=plan.board == "real"
        )
        stack.callback(self.speech.close)
        # The levels are set before any loop runs, so that a start in the night makes no sound.
        self.quiet_hours = QuietHours(journal.dates.seconds, self._use_levels)
        self.quiet_hours.configure(plan.settings.board, plan.settings.quiet)
        self._use_levels()
        return [*loops, referee, upkeep]


def _screens_of(client: RefereeClient) -> "Screens":
    from treasureboard.sim.people.screens import Screens

    return Screens(
        lambda seat: client.latest.report(You(seat, host=False)),
        lambda match, seat, action: client.send(PlayAction(match.id, match.step, seat, action)),
        lambda side: client.send(BuryAgain(side)),
    )
