"""The doctor borrows the board from the referee between matches, to test it and to learn it."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from treasureboard.board import tunes
from treasureboard.board.calibration import Calibration, Numbers, WiredPart
from treasureboard.board.cues import Cues
from treasureboard.board.samples import Button, Sample
from treasureboard.board.squares import Square, squares
from treasureboard.board.tiles import rack_name
from treasureboard.doctor import inputs
from treasureboard.doctor.calibration import calibrate
from treasureboard.doctor.probe import Answer, Probe
from treasureboard.doctor.progress import PATIENCE_MINUTES, Procedure, Progress, Results
from treasureboard.doctor.steps import BackError, Guide, Instruction, SkippedError, Step, UnfitError
from treasureboard.doctor.trays import doubt_about_lids
from treasureboard.drivers.board_drivers import BoardDrivers
from treasureboard.drivers.scanner import Inputs
from treasureboard.match.refusals import ConflictError, RefusedError
from treasureboard.referee import requests
from treasureboard.referee.client import RefereeClient
from treasureboard.referee.report import BoardReport, FaultReport
from treasureboard.scheduler import Mailbox

if TYPE_CHECKING:
    from treasureboard.doctor.learning import Learning

Order = Procedure | Literal["stop", "forget"] | Answer

# The drivers tell throws and tunes apart by number, so the doctor's are kept clear of a match's.
_FIRST_NUMBER = 10**9
_IDLE = 0.5
# Seconds for which every input goes on being scanned after someone has looked at them.
_WATCHED_FOR = 5.0
_LOCKED = "A match is running. Finish or abandon it first."
_HAS_THE_BOARD = "The doctor has the board and its buttons. To play, stop it on the doctor's page"
_OF_NO_USE = {
    "calibrate": "This board has no analogue sensors, so there is nothing to calibrate. Play on.",
    "learn": "The kit's wiring is fixed by its circuit boards. Use the guided test instead.",
}


class Levels(Struct, frozen=True):
    """Raw readings, in millitesla."""

    base: int
    halls: dict[Square, float]
    closed_reeds: tuple[Square, ...] | None
    """Null if the reeds cannot be read."""
    racks: dict[str, tuple[float, ...]]
    coins: tuple[Square, ...] | None = None
    """The wells whose digital sensor is on. Null on a board that has none."""
    pressed: tuple[Button, ...] = ()
    strays: tuple[str, ...] = ()
    """Inputs that are closed, and serve no square or button."""
    unlearnt: tuple[Square, ...] = ()
    """The squares whose lid has no input, because learning has not found one."""


class Doctor(Mailbox[Sample | Inputs | tuple[Order, Future[None]]]):
    def __init__(self, client: RefereeClient, drivers: BoardDrivers) -> None:
        super().__init__()
        self.progress = Progress()
        self._client = client
        self._drivers = drivers
        self._build = build = drivers.build
        self._show: Callable[[Cues], None] = drivers.show
        self._guide: Guide[None] | None = None
        self._learning: Learning | None = None
        self._probe = Probe(build, Calibration(), self._board)
        self._results = Results()
        self._step: Step | None = None
        self._give_up_at = inf
        self._cues = Cues(tune_number=_FIRST_NUMBER)
        self._inputs: Inputs | None = None
        self._judgement: tuple[object, list[str]] = None, []
        self._watched_until = -inf
        self._connect()

    @property
    def procedures(self) -> list[Procedure]:
        """Those that this board has a use for."""
        uses: dict[Procedure, bool] = {
            "learn": self._build.learnable != ("buttons",),
            "examine": True,
            "calibrate": self._build.description.senses_pawns,
        }
        return [procedure for procedure, is_of_use in uses.items() if is_of_use]

    @property
    def learnt(self) -> list[WiredPart]:
        return self._build.fits(self._client.latest.board_state.wiring)

    @property
    def numbers(self) -> dict[WiredPart, Numbers]:
        return self._build.numbers(self._client.latest.board_state.wiring)

    def order(self, order: Order) -> None:
        """Begin, answer or stop a procedure, from any thread, and wait until that is done."""
        if order in ("examine", "calibrate", "learn"):
            if self.is_locked:
                raise ConflictError("match_running", _LOCKED)
            if order not in self.procedures:
                raise ConflictError("no_such_part", _OF_NO_USE[order])
        if order == "forget":
            self._client.ask(requests.StoreWiring({}))
        self._client.time.wait_for(self.send(order))
        self._client.catch_up()

    def send(self, order: Order) -> Future[None]:
        self._deliver((order, done := Future[None]()))
        return done

    def watch(self) -> None:
        """Have every input scanned for a while, and not only those that serve a square."""
        self._watched_until = self._client.time.now() + _WATCHED_FOR

    def faults(self) -> list[FaultReport]:
        """List the referee's faults, and the mistakes that the inputs give away while watched."""
        faults = list(self._client.latest.board.faults)
        if (scan := self._inputs) is None or self.is_locked or self._learning:
            return faults
        if mistakes := self._mistakes(scan):
            # The lids were read, so the referee has taken the mistake for a loose wire.
            faults = [fault for fault in faults if fault.code != "reed_cable"]
        return faults + [FaultReport("miswired", text) for text in mistakes]

    def _mistakes(self, scan: Inputs) -> list[str]:
        """A procedure asks at every scan, and most scans are like the last."""
        judged, mistakes = self._judgement
        if judged != (seen := (scan.closed, self._client.latest.board_state.wiring)):
            mistakes = inputs.mistakes(scan, self._drivers.banks, self.numbers, self._build.side)
            self._judgement = seen, mistakes
        return mistakes

    def _board(self) -> BoardReport:
        return replace(self._client.latest.board, faults=tuple(self.faults()))

    def wiring_doubt(self) -> str | None:
        """Say why the board may be miswired or a reed dead, though nothing reports a fault."""
        if self._learning:
            return "The wiring is being learnt."
        # Which lids are off is a match's own business, but what was never learnt is in doubt still.
        is_locked = self.is_locked
        if "lids" in self._build.learnable:
            scan = None if is_locked else self._inputs
            if scan and (closed := scan.closed["lids"]) is not None:
                if not closed:
                    return "No lid reads as on. If some are, check the wires to the lids."
                lids, numbers = self._drivers.banks["lids"], self.numbers["lids"]
                if wires := " or ".join(inputs.silent_wires(lids, closed, numbers)):
                    return f"No lid on {wires} reads as on. If some are, look for a loose wire."
            if "lids" not in self.learnt:
                return f"The wires may be in another order than the usual one. {inputs.LEARN}"
        if is_locked:
            return None
        last = self._drivers.last_scan
        # During a procedure, lids are lifted because the doctor asks for that.
        is_expected = self._guide and self._client.latest.board.tray
        if is_expected or last is None or last.reeds is None:
            return None
        return doubt_about_lids(self._build.description, last.reeds)

    @property
    def is_locked(self) -> bool:
        match = self._client.latest.match
        return match is not None and not match.over

    def show_levels(self) -> Levels | None:
        """They show where things are hidden: none during a match, and a fresh shake is spent."""
        self.watch()
        names, frame = squares(self._build.side), self._drivers.last_frame
        if self.is_locked:
            return None
        if self._client.latest.coins_are_secret:
            try:
                self._client.ask(requests.SpendTray())
            except RefusedError:
                return None
        board, scan = self._build.description, self._drivers.last_scan
        is_live = board.senses_pawns and self._client.latest.board.link == "up"
        reeds = scan.reeds if scan else None
        wells = dict(zip(names, frame.microtesla, strict=True)) if frame else {}
        learning, seen = self._learning, self._inputs
        numbers = learning.numbers if learning else self.numbers
        return Levels(
            board.side,
            {at: level / 1000 for at, level in wells.items() if is_live},
            None if reeds is None else tuple(at for n, at in enumerate(names) if reeds >> n & 1),
            {
                rack_name(rack): tuple(level / 1000 for level in sites)
                for rack, sites in sorted(dict(self._drivers.rack_sites).items())
                if sites and is_live
            },
            tuple(at for at, level in wells.items() if level) if board.wells == "digital" else None,
            tuple(button for button in Button if scan and button in scan.pressed),
            inputs.strays(seen, self._drivers.banks, numbers) if seen and not learning else (),
            tuple(at for at in names if at not in numbers["lids"]),
        )

    def step(self, now: float) -> float:
        for item in self._collect():
            if isinstance(item, Sample | Inputs):
                self._advance(item)
            else:
                self._obey(item[0])
                self._connect()
                item[1].set_result(None)
        if self._guide and now > self._give_up_at:
            self.progress = replace(self.progress, timed_out=True)
            self._end()
        self._connect()
        return now + _IDLE

    def _connect(self) -> None:
        is_watched = self._client.time.now() < self._watched_until and not self.is_locked
        if self._learning:
            self._drivers.connect(dict(self._learning.numbers), self._survey)
        elif is_watched and "learn" in self.procedures:
            self._drivers.connect(self.numbers, self._survey)
        else:
            self._drivers.connect(self.numbers)
            self._inputs = None

    def _survey(self, scan: Inputs) -> None:
        self._inputs = scan
        if self._learning:
            self._deliver(scan)

    def _obey(self, order: Order) -> None:
        match order:
            case "examine" | "calibrate" | "learn":
                self._end()
                self._begin(order)
            case "stop" | "forget":
                self._end()
            case answer:
                self._advance(answer)

    def _begin(self, procedure: Procedure) -> None:
        client = self._client
        measured = client.settings.over(client.latest.board_state.calibration)
        self._probe = Probe(self._build, measured, self._board)
        if scan := self._drivers.last_scan:
            self._probe.take(scan)
        self.progress, self._results = Progress(procedure=procedure), Results()
        self._show = self._drivers.lend(self._deliver)
        # While the wiring is learnt, the buttons may not work yet.
        by_hand = "." if procedure == "learn" else ", or hold Back and Next."
        client.send(requests.LendBoard(_HAS_THE_BOARD + by_hand))
        self._guide = self._run(procedure)
        self._ask(next(self._guide))

    def _advance(self, item: Sample | Inputs | Answer) -> None:
        if self._guide is None:
            return
        self.watch()
        self._probe.take(item)
        step = None if self.is_locked or self._probe.is_told_to_stop else next(self._guide, None)
        if step is None:
            self._end()
        elif step != self._step:
            self._ask(step)

    def _ask(self, step: Step) -> None:
        number = self._cues.tune_number + 1
        # The first step leaves the die and the flipper as the referee had them.
        cues = self._cues if self._step else self._drivers.cues
        cues = replace(cues, lights=step.lights, tune=tunes.TICK, tune_number=number)
        if step.die:
            cues = replace(cues, die=step.die, die_throw=number)
        if step.flipper:
            cues = replace(cues, flipper=step.flipper, flipper_throw=number)
        # A fault that comes and goes is no sign that anyone is there.
        if self._step is None or self._step.instruction.obstacle == step.instruction.obstacle:
            self._give_up_at = self._client.time.now() + 60 * PATIENCE_MINUTES
        self._step, self._cues = step, cues
        self._publish(step.instruction)
        self._connect()
        self._show(cues)

    def _end(self) -> None:
        if guide := self._guide:
            guide.close()
            self._guide = self._step = self._learning = None
            self._publish(None)
            self._drivers.take_back()
            self._client.send(requests.LendBoard(None))

    def _publish(self, asked: Instruction | None) -> None:
        results = self._results
        self.progress = replace(
            self.progress,
            instruction=asked,
            findings=tuple(dict.fromkeys(results.findings)),
            skipped=tuple(results.skipped),
            passed=tuple(results.passed),
            small_tray=results.small_tray,
        )

    def _run(self, procedure: Procedure) -> Guide[None]:
        guides = {"examine": self._examine, "calibrate": self._calibrate, "learn": self._learn}
        try:
            with suppress(SkippedError):
                yield from guides[procedure]()
                self.progress = replace(self.progress, completed=True)
        except UnfitError as unfit:
            self._results.findings.append(str(unfit))

    def _examine(self) -> Guide[None]:
        from treasureboard.doctor.guided_test import examine

        return examine(self._probe, self._build, self._results)

    def _calibrate(self) -> Guide[None]:
        findings = self._results.findings
        calibration, margins = yield from calibrate(self._probe, findings)
        yield from self._store(requests.Calibrate(calibration))
        for square in (each.square for each in margins if each.margin <= 0):
            findings.append(f"The coin sensor on {square} is too noisy. Check its joints.")
        self.progress = replace(self.progress, margins=tuple(margins))

    def _learn(self) -> Guide[None]:
        """Each part is stored as it is done, so that stopping early loses only the one in hand."""
        from treasureboard.doctor.learning import Learning

        build, results = self._build, self._results
        learning = Learning(self._probe, build, self._drivers.banks, self.numbers, results.findings)
        self._learning = learning
        yield from learning.prepare()
        names, at = [*build.learnable, "colours"], 0
        while at < len(names):
            try:
                if at < len(build.learnable):
                    yield from self._learn_part(learning, build.learnable[at])
                elif "lights" in self.progress.stored:
                    yield from learning.check_colours()
            except BackError:
                at -= 1
                results.skipped = [name for name in results.skipped if name != names[at]]
                continue
            except SkippedError:
                results.skipped.append(names[at])
            at += 1

    def _learn_part(self, learning: "Learning", part: WiredPart) -> Guide[None]:
        learnt = self._build.learnt(part, (yield from learning.learn(part)))
        wiring = self._client.latest.board_state.wiring
        yield from self._store(requests.StoreWiring({**wiring, part: learnt}))
        if part not in self.progress.stored:
            self.progress = replace(self.progress, stored=(*self.progress.stored, part))

    def _store(self, request: requests.Request) -> Guide[None]:
        stored = self._client.send(request)
        while not stored.done():
            assert self._step is not None
            yield self._step
        if refusal := stored.exception():
            raise UnfitError(str(refusal))
