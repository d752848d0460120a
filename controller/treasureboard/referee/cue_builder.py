"""Turns what the referee knows into cues: every step gets a light or a sound at once."""

from collections.abc import Sequence
from math import ceil

from treasureboard.board import signals, tunes
from treasureboard.board.cues import Cues, Light, Lights, Pattern, Tune
from treasureboard.board.prompts import Prompt
from treasureboard.board.readings import Chord, Press
from treasureboard.board.squares import SMALLEST_SIDE, Square, rim
from treasureboard.games.at_table import Guidance
from treasureboard.games.moves import Moment
from treasureboard.match.entries import Peek
from treasureboard.match.match import Match
from treasureboard.referee.device_status import InTheAir
from treasureboard.referee.report import FaultReport
from treasureboard.sensing.filters import BoardFilters
from treasureboard.storage.match_store import MatchStore

# A peek can be over before anyone has looked up, so its square goes on flashing.
_PEEK_FLASHES_FOR = 2.0
_LAST_MINUTES = 5


class CueBuilder:
    def __init__(self, store: MatchStore, filters: BoardFilters) -> None:
        self._store = store
        self._filters = filters
        self._match = store.match
        self._saved = (store.board_state, store.die_throws, store.flipper_throws)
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

    def update(
        self,
        guidance: Guidance,
        is_amiss: bool,
        faults: Sequence[FaultReport],
        in_the_air: InTheAir,
        seconds_left: float | None,
    ) -> None:
        """Choose the sound of the latest moment."""
        store = self._store
        saved = (store.board_state, store.die_throws, store.flipper_throws)
        tune = self._of_match(store.match) if store.match is not self._match else ()
        tune = self._once_landed(tune, in_the_air.coin) + self._of_clock(seconds_left)
        if guidance.chime.number > self._guidance.chime.number:
            tune = guidance.chime.tune + tune
        if guidance.prompt and guidance.prompt != self._guidance.prompt:
            tune = _followed_by(tune, guidance.prompt.kind.tune)
        elif self._was_amiss and not is_amiss:
            tune = tune or tunes.PUT_RIGHT
        elif not set(faults) <= set(self._faults):
            tune = _followed_by(tune, signals.LOOK.tune)
        if not tune and self._filters.events:
            tune = self._of_hands(guidance, saved != self._saved)
        if tune:
            self._tune, self._tune_number = tune, self._tune_number + 1

        # Where a pawn may go, or who is due next, would tell of a throw before it has landed.
        if not any(in_the_air):
            self._game_lights = guidance.lights
        self._match, self._saved, self._guidance = store.match, saved, guidance
        self._was_amiss, self._faults = is_amiss, faults

    def cues(self) -> Cues:
        store = self._store
        return Cues(
            lights=self._lights(),
            die=store.board_state.die,
            die_throw=store.die_throws,
            flipper=store.board_state.flipper,
            flipper_throw=store.flipper_throws,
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
                until = self._filters.readings.now + _PEEK_FLASHES_FOR
                self._peeks[happening.what.square] = until
                tune = signals.PUT_BACK.tune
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
        match, before = self._store.running, self._minutes_left
        self._minutes_left = minutes = ceil((seconds_left or 0) / 60)
        is_due = match and match.play == "board" and minutes < before and minutes <= _LAST_MINUTES
        return tunes.CHIME * minutes if is_due else ()

    def _of_hands(self, guidance: Guidance, has_saved: bool) -> Tune:
        """Answer a hand that made no move."""
        if has_saved or guidance != self._guidance:
            return tunes.TICK
        if not any(isinstance(it, Press) or it is Chord.AGAIN for it in self._filters.events):
            return ()
        return guidance.prompt.kind.tune if guidance.prompt else tunes.REFUSED

    def _lights(self) -> dict[Square, Light]:
        readings, prompt = self._filters.readings, self._guidance.prompt
        self._last_tray = readings.tray or self._last_tray
        lights = dict(self._game_lights)
        for fault in self._faults:
            lights |= dict.fromkeys(fault.squares, signals.LOOK.light)
        self._peeks = {at: until for at, until in self._peeks.items() if readings.now < until}
        lights |= dict.fromkeys(self._peeks, signals.PUT_BACK.light)
        return lights | self._of_prompt(prompt) if prompt else lights

    def _of_prompt(self, prompt: Prompt) -> dict[Square, Light]:
        light, shown, side = prompt.kind.light, self._game_lights, self._last_tray
        if not prompt.squares:
            # A shake lights one square for each coin, and then needs no corners.
            return {} if light in shown.values() else dict.fromkeys(rim(side)[:: side - 1], light)
        lights = dict.fromkeys(prompt.squares, light)
        if len(lights) > 1:
            # Among several choices, the game says which are lids to lift.
            for square in lights.keys() & shown.keys():
                if prompt.kind.signal is signals.YOUR_TURN:
                    lights[square] = shown[square]
                elif light.pattern is Pattern.GLOW:
                    lights[square] = Light(light.colour, shown[square].pattern)
        return lights


def _followed_by(tune: Tune, signal: Tune) -> Tune:
    """Set a signal apart from the sound before it, or the two would be heard as one new tune."""
    return signal if tune in ((), signal) else tune + tunes.BREATH + signal
