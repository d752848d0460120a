"""The doctor stands between the devices and the referee, and borrows the board between matches."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from treasureboard.board import tunes
from treasureboard.board.cues import Cues
from treasureboard.board.loop import Mailbox
from treasureboard.board.samples import DieSettled, FlipperSettled, Halls, Sample, Switches
from treasureboard.board.squares import Square, squares
from treasureboard.board.tiles import Rack, rack_name
from treasureboard.table import requests
from treasureboard.table.referee import Referee
from treasureboard.table.refusals import ConflictError, RefusedError
from treasureboard.table.table import Table
from treasureboard.upkeep.doctor.calibration import Margin, UnfitError, calibrate
from treasureboard.upkeep.doctor.examination import Examination
from treasureboard.upkeep.doctor.guiding import Guide, Instruction, SkippedError, Step
from treasureboard.upkeep.doctor.probe import Answer, Probe

Order = Literal["examine", "calibrate", "stop"] | Answer

# The devices tell throws and tunes apart by number, so the doctor's are kept clear of a match's.
_FIRST_NUMBER = 10**9
_IDLE = 0.5


class Progress(Struct, frozen=True, kw_only=True):
    """Of the procedure under way, or else of the last one."""

    procedure: Literal["examine", "calibrate"] | None = None
    instruction: Instruction | None = None
    """Null once it has ended."""
    completed: bool = False
    findings: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    margins: tuple[Margin, ...] = ()


class Levels(Struct, frozen=True):
    """Raw readings, in millitesla."""

    base: int
    halls: dict[Square, float]
    closed_reeds: tuple[Square, ...] | None
    """Null if the reed cable fails its check."""
    racks: dict[str, tuple[float, ...]]


class Doctor(Mailbox[Sample | tuple[Order, Future[None]]]):
    def __init__(self, table: Table, referee: Referee, base: int, racks: Sequence[Rack]) -> None:
        super().__init__()
        self.progress = Progress()
        self._table = table
        self._referee = referee
        self._base = base
        self._racks = racks
        self._show: Callable[[Cues], None] = lambda _: None
        self._guide: Guide[None] | None = None
        self._probe = Probe(base, {})
        self._step: Step | None = None
        self._cues = Cues(tune_number=_FIRST_NUMBER)
        self._scan: Switches | None = None
        self._frame: Halls | None = None
        self._sites: dict[Rack, tuple[int, ...] | None] = {}

    def send_cues_to(self, show: Callable[[Cues], None]) -> None:
        self._show = show
        self._referee.send_cues_to(lambda cues: None if self._guide else show(cues))

    def post(self, sample: Sample) -> None:
        """Take a sample from the devices, on any thread."""
        if isinstance(sample, Switches):
            self._scan = sample
        elif isinstance(sample, Halls):
            self._frame = sample
            self._sites |= {scan.rack: scan.microtesla for scan in sample.racks}
        if self._guide:
            self._deliver(sample)
            if isinstance(sample, DieSettled | FlipperSettled):
                return
            if isinstance(sample, Switches):
                sample = replace(sample, pressed=frozenset())
        self._referee.post(sample)

    def order(self, order: Order) -> None:
        """Begin, answer or stop a procedure, from any thread, and wait until that is done."""
        if order in ("examine", "calibrate") and self.is_locked:
            raise ConflictError("match_running", "A match is running. Finish or abandon it first.")
        self._deliver((order, done := Future[None]()))
        self._table.time.wait_for(done)

    @property
    def is_locked(self) -> bool:
        match = self._table.latest.match
        return match is not None and not match.over

    def show_levels(self) -> Levels | None:
        """They show where things are hidden: none during a match, and a fresh shake is spent."""
        names, frame, attendant = squares(self._base), self._frame, self._referee.attendant
        if self.is_locked:
            return None
        if attendant and attendant.coins_are_secret:
            try:
                self._table.ask(requests.SpendTray())
            except RefusedError:
                return None
        is_live = frame is not None and self._table.latest.board.link == "up"
        reeds = self._scan.reeds if self._scan else None
        return Levels(
            self._base,
            dict(zip(names, _in_mt(frame.microtesla), strict=True)) if frame and is_live else {},
            None if reeds is None else tuple(at for n, at in enumerate(names) if reeds >> n & 1),
            {
                rack_name(rack): _in_mt(sites)
                for rack, sites in sorted(dict(self._sites).items())
                if sites and is_live
            },
        )

    def step(self, now: float) -> float:
        for news in self._collect():
            if isinstance(news, tuple):
                self._obey(news[0])
                news[1].set_result(None)
            else:
                self._advance(news)
        return now + _IDLE

    def _obey(self, order: Order) -> None:
        match order:
            case "examine" | "calibrate":
                self._end()
                measured = self._referee.settings.over(self._referee.book.notes.calibration)
                self._probe = Probe(self._base, measured.racks)
                self.progress = Progress(procedure=order)
                self._guide = self._examine() if order == "examine" else self._calibrate()
                self._ask(next(self._guide))
            case "stop":
                self._end()
            case answer:
                self._advance(answer)

    def _advance(self, news: Sample | Answer) -> None:
        if self._guide is None:
            return
        self._probe.take(news)
        step = None if self.is_locked else next(self._guide, None)
        if step is None:
            self._end()
        elif step != self._step:
            self._ask(step)

    def _ask(self, step: Step) -> None:
        number = self._cues.tune_number + 1
        # The first step leaves the die and the flipper as the referee had them.
        cues = self._cues if self._step else self._referee.cues
        cues = replace(cues, lights=step.lights, tune=tunes.TICK, tune_number=number)
        if step.die:
            cues = replace(cues, die=step.die, die_throw=number)
        if step.flipper:
            cues = replace(cues, flipper=step.flipper, flipper_throw=number)
        self._step, self._cues = step, cues
        self.progress = replace(self.progress, instruction=step.instruction)
        self._show(cues)

    def _end(self) -> None:
        if guide := self._guide:
            guide.close()
            self._guide = self._step = None
            self.progress = replace(self.progress, instruction=None)
            self._show(self._referee.cues)

    def _examine(self) -> Guide[None]:
        examination = Examination(self._probe, self._racks)
        guide = examination.guide()
        try:
            for step in guide:
                self._note(examination)
                yield step
            self.progress = replace(self.progress, completed=True)
        finally:
            guide.close()
            self._note(examination)

    def _note(self, examination: Examination) -> None:
        findings, skipped = tuple(examination.findings), tuple(examination.skipped)
        self.progress = replace(self.progress, findings=findings, skipped=skipped)

    def _calibrate(self) -> Guide[None]:
        try:
            calibration, margins = yield from calibrate(self._probe)
        except SkippedError:
            return
        except UnfitError as unfit:
            self.progress = replace(self.progress, findings=(str(unfit),))
            return
        stored = self._table.send(requests.Calibrate(calibration))
        while not stored.done():
            assert self._step is not None
            yield self._step
        if refusal := stored.exception():
            self.progress = replace(self.progress, findings=(str(refusal),))
            return
        noisy = (m.square for m in margins if m.margin <= 0)
        findings = tuple(f"The coin sensor on {at} is too noisy. Check its joints." for at in noisy)
        self.progress = replace(
            self.progress, completed=True, findings=findings, margins=tuple(margins)
        )


def _in_mt(microtesla: Sequence[int]) -> tuple[float, ...]:
    return tuple(level / 1000 for level in microtesla)
