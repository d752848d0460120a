"""Turns what the referee knows into cues: every step gets a light or a sound at once."""

from collections.abc import Sequence
from math import ceil

from treasureboard.board import prompts, tunes
from treasureboard.board.cues import Cues, Light, Lights, Tune
from treasureboard.board.readings import Press
from treasureboard.board.squares import SMALLEST_SIDE, Square, rim
from treasureboard.games.at_table import Guidance
from treasureboard.games.moves import Moment
from treasureboard.table.entries import Peek
from treasureboard.table.instruments import InTheAir
from treasureboard.table.match import Match
from treasureboard.table.report import FaultReport
from treasureboard.table.scorebook import Scorebook
from treasureboard.table.watch.attendant import Attendant

# A peek can be over before anyone has looked up, so its square goes on flashing.
_PEEK_FLASHES_FOR = 2.0
_LAST_MINUTES = 5


class Herald:
    def __init__(self, book: Scorebook, attendant: Attendant) -> None:
        self._book = book
        self._attendant = attendant
        self._match = book.match
        self._notes = (book.notes, book.die_throws, book.flipper_throws)
        self._guidance = Guidance()
        self._game_lights: Lights = {}
        self._was_amiss = False
        self._faults: Sequence[FaultReport] = ()
        self._peeks: dict[Square, float] = {}
        self._last_tray = SMALLEST_SIDE
        self._tune: Tune = ()
        self._tune_number = 0
        self._on_landing: Tune = ()
        self._minutes_left = 0

    def listen(
        self, faults: Sequence[FaultReport], in_the_air: InTheAir, seconds_left: float | None
    ) -> None:
        """Choose the sound of the latest moment."""
        book, guidance, steward = self._book, self._attendant.guidance, self._attendant.steward
        notes = (book.notes, book.die_throws, book.flipper_throws)
        is_amiss = guidance.is_amiss or (steward is not None and steward.fix is not None)

        tune = self._of_match(book.match) if book.match is not self._match else ()
        tune = self._once_landed(tune, in_the_air.coin) + self._of_clock(seconds_left)
        if guidance.chime.number > self._guidance.chime.number:
            tune = guidance.chime.tune + tune
        if guidance.prompt and guidance.prompt != self._guidance.prompt:
            tune += () if tune == guidance.prompt.kind.tune else guidance.prompt.kind.tune
        elif self._was_amiss and not is_amiss:
            tune = tune or tunes.PUT_RIGHT
        elif not set(faults) <= set(self._faults):
            tune += prompts.FAULTY_SENSOR.tune
        if not tune and self._attendant.events:
            tune = self._of_hands(guidance, notes != self._notes)
        if tune:
            self._tune, self._tune_number = tune, self._tune_number + 1

        # Where a pawn may go, or who is due next, would tell of a throw before it has landed.
        if not any(in_the_air):
            self._game_lights = guidance.lights
        self._match, self._notes, self._guidance = book.match, notes, guidance
        self._was_amiss, self._faults = is_amiss, faults

    def cues(self) -> Cues:
        book = self._book
        return Cues(
            lights=self._lights(),
            die=book.notes.die,
            die_throw=book.die_throws,
            flipper=book.notes.flipper,
            flipper_throw=book.flipper_throws,
            tune=self._tune,
            tune_number=self._tune_number,
        )

    def _of_match(self, match: Match | None) -> Tune:
        if match is None or self._match is None or match.id != self._match.id:
            return tunes.ACCEPTED
        if match.play != "board":
            return ()
        if match.over and not self._match.over:
            return tunes.FANFARE if match.winners else tunes.NOBODY_WINS
        tune: Tune = ()
        for happening in match.happenings(since=self._match.latest):
            if isinstance(happening.what, Peek):
                until = self._attendant.readings.now + _PEEK_FLASHES_FOR
                self._peeks[happening.what.square] = until
                tune = prompts.SHUT_LID.tune
            elif isinstance(happening.what, Moment):
                tune = tune or match.game.at_table.tune(happening.what)
        return tune or (() if match.latest is self._match.latest else tunes.ACCEPTED)

    def _once_landed(self, tune: Tune, coin_is_spinning: bool) -> Tune:
        """Keep a move's sound from telling how a toss came out before the flipper does."""
        if coin_is_spinning:
            self._on_landing = tune or self._on_landing
            return tunes.TICK if tune else ()
        tune, self._on_landing = self._on_landing + tune, ()
        return tune

    def _of_clock(self, seconds_left: float | None) -> Tune:
        match, before = self._book.running, self._minutes_left
        self._minutes_left = minutes = ceil((seconds_left or 0) / 60)
        is_due = match and match.play == "board" and minutes < before and minutes <= _LAST_MINUTES
        return tunes.CHIME * minutes if is_due else ()

    def _of_hands(self, guidance: Guidance, noted: bool) -> Tune:
        """Answer a hand that made no move."""
        if noted or guidance != self._guidance:
            return tunes.TICK
        if not any(isinstance(event, Press) for event in self._attendant.events):
            return ()
        return guidance.prompt.kind.tune if guidance.prompt else tunes.REFUSED

    def _lights(self) -> dict[Square, Light]:
        readings, prompt = self._attendant.readings, self._guidance.prompt
        self._last_tray = readings.tray or self._last_tray
        lights = dict(self._game_lights)
        for fault in self._faults:
            lights |= dict.fromkeys(fault.squares, prompts.FAULTY_SENSOR.light)
        self._peeks = {at: until for at, until in self._peeks.items() if readings.now < until}
        lights |= dict.fromkeys(self._peeks, prompts.SHUT_LID.light)
        if prompt and (prompt.squares or prompt.kind.light not in lights.values()):
            side = self._last_tray
            lights |= dict.fromkeys(prompt.squares or rim(side)[:: side - 1], prompt.kind.light)
        return lights
