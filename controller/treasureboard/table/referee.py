"""The referee: one thread that owns the match, and takes everything else as messages."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import NamedTuple

from msgspec import Struct

from treasureboard.board.cues import Cues
from treasureboard.board.filters.news import News
from treasureboard.board.loop import Mailbox
from treasureboard.board.samples import Halls, Sample, Switches
from treasureboard.board.squares import Square, in_reading_order
from treasureboard.games.game import AnyGame
from treasureboard.table.bulletin import Bulletin
from treasureboard.table.desk import Desk
from treasureboard.table.doze import Doze
from treasureboard.table.instruments import Instruments, InTheAir
from treasureboard.table.refusals import RefusedError
from treasureboard.table.report import Backend, BoardReport, FaultReport, PromptReport, TuneReport
from treasureboard.table.requests import Request
from treasureboard.table.scorebook import Scorebook
from treasureboard.table.settings import TableSettings
from treasureboard.table.snapshot import Snapshot, prompt_report
from treasureboard.table.timekeeper import Timekeeper
from treasureboard.table.watch.attendant import Attendant
from treasureboard.table.watch.equipment import sensor_faults, sensors_aside
from treasureboard.table.watch.herald import Herald


class Tick(Struct, frozen=True, tag="tick", array_like=True):
    at: float


class Asked(Struct, frozen=True, tag="asked", array_like=True):
    at: float
    request: Request


Message = Sample | Asked | Tick


class Board(NamedTuple):
    """The board that is connected."""

    backend: Backend
    base: int
    house_game: AnyGame


class _Posted(NamedTuple):
    message: Message
    is_news: bool = False
    answer: Future[Snapshot] | None = None


class Referee(Mailbox[_Posted]):
    """Given the same messages and the same luck, it does the same things: it reads no clock."""

    def __init__(
        self,
        book: Scorebook,
        settings: TableSettings,
        board: Board | None,
        start_up_trouble: str | None = None,
    ) -> None:
        super().__init__()
        self.book = book
        self.instruments = Instruments()
        self.attendant: Attendant | None = None
        self.on_message: Callable[[Message], None] = lambda _: None
        self.on_crash: Callable[[], None] = lambda: None
        self.settings = settings
        self.board = board
        self._start_up_trouble = start_up_trouble
        self._desk = Desk(book, board.base if board else None)
        self._herald: Herald | None = None
        if board:
            self.attendant = Attendant(book, self._desk, board.base, settings, board.house_game)
            self._herald = Herald(book, self.attendant)
        self._now = -math.inf
        self._doze = Doze()
        self._has_unpublished = False
        self._news = News()
        self._timekeeper = Timekeeper(book, settings.bot_pause)
        self._faults = tuple(self._find_faults())
        self._show: Callable[[Cues], None] = lambda _: None
        self.cues = Cues()
        self.bulletin = Bulletin(self._snapshot())

    def send_cues_to(self, show: Callable[[Cues], None]) -> None:
        self._publish()
        self._show = show
        show(self.cues)

    def post(self, message: Message, answer: Future[Snapshot] | None = None) -> None:
        """Queue a message, from any thread. A request's answer comes once it has been stored."""
        is_news = (
            self._news.is_in(message)
            if isinstance(message, Switches | Halls)
            else not isinstance(message, Tick)
        )
        self._deliver(_Posted(message, is_news, answer))

    def step(self, now: float) -> float:
        if not self._inbox:
            if now < (due := self._doze.next_tick(self._now)):
                return due
            self._inbox.append(_Posted(Tick(now)))
        try:
            self._empty_inbox()
        except Exception:
            self.on_crash()
            raise
        return self._doze.next_tick(self._now)

    def _can_wait(self, item: _Posted) -> bool:
        return not (item.is_news or item.answer) and self._doze.is_dozing(self._now)

    def _empty_inbox(self) -> None:
        while self._inbox:
            message, is_news, answer = self._inbox.popleft()
            refusal = self._take(message, is_news)
            if answer and refusal:
                answer.set_exception(refusal)
            elif answer:
                self._publish()
                answer.set_result(self.bulletin.latest)
        if self._has_unpublished:
            self._publish()

    def _take(self, message: Message, is_news: bool) -> RefusedError | None:
        self.on_message(message)
        self._now = self._desk.now = now = max(self._now, message.at)
        self.book.retry(now)
        refusal = None
        if isinstance(message, Asked):
            try:
                self._desk.grant(message.request)
            except RefusedError as error:
                refusal = error
        elif not isinstance(message, Tick):
            self.instruments.take(message)
        if self.attendant and isinstance(message, Switches | Halls):
            is_news |= self.attendant.sense(message)

        if is_news:
            self._doze.wake(now)
        if self._doze.takes_a_look(now) or isinstance(message, Tick):
            self._look()
            if self._timekeeper.advance(now, bots_wait=self._bots_wait):
                self._look()
            if self._timekeeper.is_busy or self.book.trouble:
                self._doze.wake(now)
        return refusal

    def _look(self) -> None:
        self._has_unpublished = True
        if self.attendant:
            self.attendant.attend(self._now, self._in_the_air.coin)
        self._faults = tuple(self._find_faults())
        if self._herald:
            self._herald.listen(self._faults, self._in_the_air, self._timekeeper.seconds_left)

    @property
    def _in_the_air(self) -> InTheAir:
        if self.board is None:
            return InTheAir()
        return self.instruments.in_the_air(self.book.die_throws, self.book.flipper_throws)

    @property
    def _bots_wait(self) -> bool:
        return any(self._in_the_air) or bool(self.attendant and self.attendant.guidance.bots_wait)

    def _find_faults(self) -> Iterator[FaultReport]:
        book = self.book
        if book.trouble:
            yield FaultReport("storage", book.trouble)
        yield from self.instruments.faults()
        if self.attendant:
            yield from sensor_faults(self.attendant.senses, self.attendant.coins_are_secret)
        if self._start_up_trouble and not book.has_started_one:
            yield FaultReport("database", self._start_up_trouble)
        if book.cannot_resume:
            yield FaultReport(
                "cannot_resume",
                "The last match breaks this release's rules, so it cannot go on. Start another.",
            )

    def _publish(self) -> None:
        self._has_unpublished = False
        if self._herald and (cues := self._herald.cues()) != self.cues:
            self.cues = cues
            self._show(cues)
        self.bulletin.post(self._snapshot())

    def _snapshot(self) -> Snapshot:
        match, left = self.book.match, self._timekeeper.seconds_left
        prompts = [PromptReport(fault.code, fault.text, fault.squares) for fault in self._faults]
        guidance = self.attendant.guidance if self.attendant else None
        if guidance and (fix := guidance.prompt):
            prompts.insert(0, prompt_report(fix))
        return Snapshot(
            match=match,
            board=self._board_report(),
            prompts=tuple(prompts),
            hint=guidance.hint if guidance else "",
            tune=TuneReport(self.cues.tune_number, self.cues.tune),
            host_hashes=self.book.notes.host_hashes,
            seconds_left=None if left is None else math.ceil(left),
            confidences=self.attendant.confidences if self.attendant else {},
        )

    def _board_report(self) -> BoardReport:
        notes, attendant = self.book.notes, self.attendant
        open_lids: tuple[Square, ...] = ()
        if attendant:
            open_lids = in_reading_order(attendant.readings.open_lids)
        return BoardReport(
            backend=self.board.backend if self.board else "none",
            link="up" if self.instruments.link.up else "down",
            tray=attendant.readings.tray if attendant else None,
            cover="open" if attendant and attendant.readings.cover_open else "shut",
            open_lids=open_lids,
            proposed=attendant.guidance.proposed if attendant else None,
            coins_inside=attendant.coins_inside if attendant else None,
            die=None if self._in_the_air.die else notes.die,
            flipper=None if self._in_the_air.coin else notes.flipper,
            die_throws=self.book.die_throws,
            flipper_throws=self.book.flipper_throws,
            faults=(*self._faults, *sensors_aside(notes, self.book.running is not None)),
        )
