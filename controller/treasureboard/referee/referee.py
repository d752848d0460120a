"""The referee: one thread that owns the match, and takes everything else as messages."""

import dataclasses
import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from math import inf
from traceback import walk_tb
from typing import NamedTuple, Protocol

from msgspec import Struct
from msgspec.structs import replace

from treasureboard.board.calibration import Calibration
from treasureboard.board.cues import Cues
from treasureboard.board.description import BoardDescription
from treasureboard.board.readings import Chord, Press, Readings
from treasureboard.board.samples import Halls, Sample, Switches
from treasureboard.games.at_table import Guidance
from treasureboard.games.game import AnyGame
from treasureboard.match.refusals import ConflictError, RefusedError
from treasureboard.referee.board_controller import BoardController
from treasureboard.referee.cue_builder import CueBuilder
from treasureboard.referee.device_status import DeviceStatus, InTheAir
from treasureboard.referee.match_watcher import MatchWatcher
from treasureboard.referee.pairing import Pairing
from treasureboard.referee.report import Backend, FaultReport, PromptReport
from treasureboard.referee.requests import Request, RequestHandler
from treasureboard.referee.settings import TableSettings
from treasureboard.referee.snapshot import LatestSnapshot, Snapshot
from treasureboard.referee.snapshot_builder import SnapshotBuilder
from treasureboard.referee.speech_builder import SpeechBuilder, TableNow
from treasureboard.referee.timed_moves import TimedMoves
from treasureboard.referee.utterance import ScreenVoice
from treasureboard.scheduler import Mailbox
from treasureboard.sensing.change_detector import ChangeDetector
from treasureboard.sensing.debounce import Timings
from treasureboard.sensing.filters import BoardFilters
from treasureboard.storage.match_store import MatchStore

_TICK = 0.1
# Longer than any gesture waits, so that idling never delays a move.
_IDLE_AFTER = 5.0
_GLANCES_EVERY = 0.5

_GAME_FAILED = "That game has a fault of its own, which is in the service's log. Play another."

_log = logging.getLogger(__name__)


class Tick(Struct, frozen=True, tag="tick", array_like=True):
    at: float


class Asked(Struct, frozen=True, tag="asked", array_like=True):
    at: float
    request: Request


class Retimed(Struct, frozen=True, tag="retimed", array_like=True):
    """New timings come as a message, so that a recording has them at the very same moment."""

    at: float
    bot_pause: float
    timings: Timings


Message = Sample | Asked | Retimed | Tick


class Board(NamedTuple):
    """The board that is connected."""

    backend: Backend
    parts: BoardDescription
    house_game: AnyGame


class RefereeListener(Protocol):
    """Is told on the referee's own thread, so it must be quick. Others listen to `events`."""

    def on_message(self, message: Message) -> None:
        """Hear a message just before the referee takes it."""

    def on_crash(self) -> None:
        """Hear that the match will go no further, because the referee or its game has failed."""


class Referee(Mailbox[tuple[Message, Future[Snapshot] | None]]):
    """Given the same messages and the same draws, it does the same things: it reads no clock."""

    def __init__(
        self,
        store: MatchStore,
        settings: TableSettings,
        board: Board | None,
        start_up_trouble: str | None = None,
        filters: Callable[..., BoardFilters] = BoardFilters,
    ) -> None:
        super().__init__()
        self.settings = settings
        self.board = board
        self.devices = DeviceStatus()
        self.listeners: list[RefereeListener] = []
        self.is_quiet = False
        """Whether screens are told of no tunes. Like the next, it shows at the next message."""
        self.settings_trouble: str | None = None
        self._store = store
        self._now = -inf
        self._idle = _IdleTimer()
        self._changes = ChangeDetector()
        self._timed_moves = TimedMoves(store, settings.bot_pause)
        pairing = Pairing(store)
        self._requests = RequestHandler(store, pairing, board.parts if board else None)
        self._filters = filters(
            board.parts if board else BoardDescription(), timings=settings.timings
        )
        self._calibration: Calibration | None = None
        self._controller = board and BoardController(
            store, self._filters, pairing, self._grant, board.house_game, settings.timings.dig
        )
        self._cue_builder = CueBuilder(store, self._filters)
        self._speech_builder = SpeechBuilder(store, settings.language)
        self._snapshot_builder = SnapshotBuilder(
            store,
            board.backend if board else "none",
            self.devices,
            self._controller,
            start_up_trouble,
            settings.language,
        )
        self._snapshot_builder.check_for_faults(self._filters.faults)
        self._has_unpublished = False
        self._show: Callable[[Cues], None] = lambda _: None
        self.cues = Cues()
        with self._outliving_added_games():
            if self._controller:
                self._controller.choose_watcher()
            # If the game cannot even be shown, its match is dropped before anyone looks.
            self._snapshot()
        self.snapshots = LatestSnapshot(self._snapshot())

    @property
    def readings(self) -> Readings:
        return self._filters.readings

    @property
    def is_board_at_rest(self) -> bool:
        """Whether every lid is on and nothing is being asked for."""
        is_asking = self._controller is not None and self._controller.guidance.prompt
        return not (is_asking or self.readings.open_lids or self.readings.liftings)

    @property
    def language(self) -> str:
        """The table's. A new one shows at the next message."""
        return self._snapshot_builder.language

    @language.setter
    def language(self, language: str) -> None:
        self._snapshot_builder.language = language

    @property
    def screen_voice(self) -> ScreenVoice | None:
        """None has the table screen keep silent. A new one shows at the next message."""
        return self._snapshot_builder.screen_voice

    @screen_voice.setter
    def screen_voice(self, voice: ScreenVoice | None) -> None:
        self._snapshot_builder.screen_voice = voice

    def send_cues_to(self, show: Callable[[Cues], None]) -> None:
        self._publish()
        self._show = show
        show(self.cues)

    def turn_volume_with(self, turn: Callable[[int], int]) -> None:
        if self._controller:
            self._controller.enquiries.turn_volume = turn

    @property
    def match_watcher(self) -> MatchWatcher | None:
        """None unless a match is being played on the board."""
        return self._controller.match_watcher if self._controller else None

    def warm_up(self, samples: Iterable[Sample], games_memory: object = None) -> None:
        """Filter samples without acting on them, because what they led to is already stored."""
        if self.match_watcher and games_memory is not None:
            self.match_watcher.remember(games_memory)
        for sample in samples:
            self.devices.take(sample)
            if isinstance(sample, Switches | Halls):
                self._sense(sample.at, sample)

    def post(self, message: Message, answer: Future[Snapshot] | None = None) -> None:
        """Queue a message, from any thread. A request's answer comes once it has been stored."""
        is_dull = isinstance(message, Switches | Halls) and not self._changes.is_near_a_change(
            message
        )
        self._deliver((message, answer), can_wait=is_dull and self._idle.is_idle(self._now))

    def step(self, now: float) -> float:
        if not self._inbox and now >= self._idle.next_tick(self._now):
            self.post(Tick(now))
        try:
            self._empty_inbox()
        except Exception:
            for listener in self.listeners:
                listener.on_crash()
            raise
        return self._idle.next_tick(self._now)

    def _empty_inbox(self) -> None:
        for message, answer in self._collect():
            with self._outliving_added_games():
                refusal = self._take(message)
                if answer and refusal:
                    answer.set_exception(refusal)
                elif answer:
                    self._publish()
                    answer.set_result(self.snapshots.latest)
            if answer and not answer.done():
                self._publish()
                answer.set_exception(ConflictError("game_failed", _GAME_FAILED))
        while self._has_unpublished:
            with self._outliving_added_games():
                self._publish()

    @contextmanager
    def _outliving_added_games(self) -> Iterator[None]:
        """A restart would only meet such a game's fault again, and leave no page to abandon it."""
        try:
            yield
        except Exception as error:
            if (game := _added_game_behind(error, self._games_in_play_first())) is None:
                raise
            _log.exception("The game %s has failed.", game.id)
            for listener in self.listeners:
                listener.on_crash()
            self._store.drop_match_of(game)
            self._look()
            self._has_unpublished = True

    def _games_in_play_first(self) -> list[AnyGame]:
        match = self._store.match
        return [*([match.game] if match else []), *self._store.games.values()]

    def _take(self, message: Message) -> RefusedError | None:
        for listener in self.listeners:
            listener.on_message(message)
        self._now = max(self._now, message.at)
        self._store.retry(self._now)
        refusal = None
        if isinstance(message, Asked):
            try:
                self._grant(message.request)
            except RefusedError as error:
                refusal = error
        elif isinstance(message, Retimed):
            self._retime(message)
        elif not isinstance(message, Tick):
            self.devices.take(message)
        sample = message if isinstance(message, Switches | Halls) else None
        if self._sense(self._now, sample) or not isinstance(message, Switches | Halls | Tick):
            self._idle.wake(self._now)
        if self._idle.takes_a_look(self._now) or isinstance(message, Tick):
            self._keep_up()
        return refusal

    def _retime(self, new: Retimed) -> None:
        self.settings = replace(self.settings, bot_pause=new.bot_pause, timings=new.timings)
        self._timed_moves.retime(new.bot_pause)
        self._filters.retime(new.timings)
        if self._controller:
            self._controller.retime(new.timings.dig)

    def _grant(self, request: Request) -> None:
        self._requests.grant(request, self._now)

    def _sense(self, now: float, sample: Switches | Halls | None) -> bool:
        if self.board is None:
            return False
        saved = self._store.board_state
        if saved.calibration is not self._calibration:
            self._calibration = saved.calibration
            self._filters.restart(self.settings.over(saved.calibration))
        self._filters.set_aside(saved.reeds_aside, saved.halls_aside | saved.unnamed_halls_aside)
        return self._filters.sense(now, sample)

    def _keep_up(self) -> None:
        controller = self._controller
        self._look()
        bots_wait = any(self._in_the_air) or bool(controller and controller.guidance.bots_wait)
        if self._timed_moves.advance(self._now, bots_wait=bots_wait):
            self._sense(self._now, None)
            self._look()
        if (
            (controller and controller.is_asking)
            or self._timed_moves.is_busy
            or self._store.trouble
        ):
            self._idle.wake(self._now)
        self._has_unpublished = True

    def _look(self) -> None:
        if controller := self._controller:
            controller.update(self._in_the_air.coin)
            self._requests.moves_wait = controller.holds_moves
        self._snapshot_builder.check_for_faults(self._filters.faults)
        if controller:
            self._cue_builder.update(
                controller.guidance,
                controller.is_amiss,
                self._snapshot_builder.faults,
                self._in_the_air,
                self._timed_moves.seconds_left,
            )
        self._speak()

    def _speak(self) -> None:
        controller = self._controller
        if self._requests.lent_notice and not self._store.running:
            controller = None
        table = TableNow(
            self._now,
            self.language,
            controller.guidance if controller else Guidance(),
            is_amiss=bool(controller and (controller.is_amiss or controller.is_asking)),
            faults=(*self._snapshot_builder.faults, *self._settings_faults),
            was_pressed=any(isinstance(it, Press | Chord) for it in self._filters.events),
            wants_it_again=Chord.AGAIN in self._filters.events,
            answer=controller.enquiries.answer if controller else "",
        )
        if any(self._in_the_air):
            self._speech_builder.hold(table)
        else:
            self._speech_builder.update(table)

    @property
    def _settings_faults(self) -> tuple[FaultReport, ...]:
        return (FaultReport("settings", text),) if (text := self.settings_trouble) else ()

    @property
    def _in_the_air(self) -> InTheAir:
        if self.board is None:
            return InTheAir()
        store = self._store
        return self.devices.in_the_air(self.board.parts, store.die_throws, store.flipper_throws)

    def _publish(self) -> None:
        self._has_unpublished = False
        if self.board and (cues := self._cue_builder.cues()) != self.cues:
            self.cues = cues
            self._show(cues)
        self.snapshots.post(self._snapshot())

    def _snapshot(self) -> Snapshot:
        seconds_left = self._timed_moves.seconds_left
        lent = None if self._store.running else self._requests.lent_notice
        cues = replace(self.cues, tune=()) if self.is_quiet else self.cues
        snapshot = self._snapshot_builder.snapshot(
            cues, self._speech_builder.utterance, self._in_the_air, seconds_left, lent
        )
        if not (own := self._settings_faults):
            return snapshot
        faults = (*snapshot.board.faults, *own)
        return dataclasses.replace(
            snapshot,
            board=replace(snapshot.board, faults=faults),
            prompts=(*snapshot.prompts, *(PromptReport(it.code, it.text) for it in own)),
        )


def _added_game_behind(error: Exception, games: Iterable[AnyGame]) -> AnyGame | None:
    """Find the game from another package whose code the error came through, if there is one."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__))
    packages = {it.partition(".")[0] for it in modules} - {"treasureboard", "treasureboard_games"}
    return next((it for it in games if it.rules.__module__.partition(".")[0] in packages), None)


class _IdleTimer:
    """An idle referee filters and records every sample, but only glances at what they add up to.

    Any change in the readings wakes it, so the record is the same as if it had never been idle.
    """

    def __init__(self) -> None:
        self._woken_at = self._looked_at = -inf

    def wake(self, now: float) -> None:
        self._woken_at = now

    def is_idle(self, now: float) -> bool:
        return now > self._woken_at + _IDLE_AFTER

    def next_tick(self, now: float) -> float:
        """Say when bots and clocks get a tick, if no other message comes."""
        return now + (_GLANCES_EVERY if self.is_idle(now) else _TICK)

    def takes_a_look(self, now: float) -> bool:
        if self.is_idle(now) and now < self._looked_at + _GLANCES_EVERY:
            return False
        self._looked_at = now
        return True
