"""Leads the table back to how it stood when a match was put aside, one prompt at a time.

It stands in for the `MatchWatcher` meanwhile, so no hand makes a move or a peek. Each prompt
follows from what the sensors read now, so a restart repeats only what no sensor could confirm.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from treasureboard.board import prompts
from treasureboard.board.prompts import Prompt
from treasureboard.board.readings import PawnStep, Press, Readings
from treasureboard.board.samples import Button
from treasureboard.board.squares import Square, in_reading_order
from treasureboard.board.text import sentences, text_of, translator
from treasureboard.games.at_table import Chore, Confidence, Expected, Guidance, Situation
from treasureboard.games.by_hand.chores import KEEP_STILL, dead_end
from treasureboard.games.rules import AgainstTheRulesError, Seat
from treasureboard.match.entries import TakenUp, ToBoard, ToScreens
from treasureboard.match.match import Match
from treasureboard.match.refusals import NotStoredError
from treasureboard.referee import coin_checks
from treasureboard.referee.coin_checks import TrayCheck
from treasureboard.referee.doubts import Doubts
from treasureboard.referee.lid_checks import Verdict
from treasureboard.storage.match_store import MatchStore

tr = translator(__name__)

_OK, _HELD_OK = Press(Button.OK), Press(Button.OK, held=True)
_EMPTY_IT = prompts.EMPTY_TRAY(tr("Take every coin out of the wells. Hold OK if there are none."))
_UNSENSED = dead_end(tr("The coin sensors are not answering, so the coins cannot be checked."))
_IF_SEEN = tr("If anyone has seen where the coins lie, shake them afresh first.")
_DIGS_ARE_LOST = tr("The coins are hidden afresh, so earlier digs say nothing about them.")


@lru_cache(maxsize=1)
def awaits_the_board(match: Match) -> bool:
    """From `TakenUp` until a `ToBoard` that is not just the way back from screens."""
    if not (match.sitting and match.play == "board" and match.game.at_table.uses_tray):
        return False
    awaits = is_on_screens = False
    for happening in reversed(list(match.happenings())):
        match happening.what:
            case TakenUp():
                awaits = True
            case ToScreens():
                is_on_screens = True
            case ToBoard():
                awaits, is_on_screens = awaits and is_on_screens, False
    return awaits


class BoardRestorer:
    finishing: Seat | None = None
    wells_to_mend = frozenset[Square]()
    fix: Prompt | None = None

    def __init__(self, store: MatchStore, match: Match) -> None:
        self.match_id = match.id
        self.doubts = Doubts()
        self.holds_moves = False
        """The tray or its coins are not the match's, so even a move on a screen must wait."""
        self._store = store
        self._at_table = match.game.at_table
        self._tray = TrayCheck()
        self._progress: Any = None
        self._shown: Chore | None = None
        self._seen: frozenset[Square] | None = None
        """Where the coins lay when a lid was last lifted over them."""
        self._is_vouched_empty = self._is_reshaken = self._is_confirmed = False

    def expected(self, readings: Readings) -> Expected:
        situation = self._situation(readings)
        return self._at_table.expect(self._at_table.begin(situation.state), situation)

    def confidences(self, _: Readings) -> Mapping[Seat, Confidence]:
        if (chore := self._shown) is None:
            return {}
        return {
            seat: Confidence(replace(chore.prompt, text=text, seat=seat))
            for seat, text in chore.whispers.items()
        }

    def watch(self, readings: Readings, hands: list[Press | PawnStep], held: bool) -> Guidance:
        """Take in one moment. While `held`, as in a pause, presses are ignored."""
        held = held or self._store.is_behind
        press = None if held else next((it for it in hands if isinstance(it, Press)), None)
        if press == _OK and self._shown and self._shown.then == "screens":
            self._store.enter_when_able(ToScreens())
            return Guidance(bots_wait=True)
        if press == _HELD_OK and self._shown and self._shown.prompt is _EMPTY_IT:
            self._is_vouched_empty, press = True, None
        is_last = self._shown is not None and self._shown.then == "play"
        self._is_confirmed = is_last and (self._is_confirmed or press == _OK)

        expected = self.expected(readings)
        self._shown = chore = self._next_chore(readings, expected, press, held)
        if chore is None or (chore.then == "play" and self._is_confirmed):
            # A lifting stays listed for a moment after its lid is back, and would be a peek.
            if not (readings.liftings or held):
                self._store.enter_when_able(ToBoard())
            return Guidance(hint=prompts.SETTING_OUT, bots_wait=True)

        lights = coin_checks.count_lights(chore.prompt, expected) or chore.lights
        guidance = Guidance(
            lights=lights,
            prompt=chore.prompt,
            hint=prompts.SETTING_OUT,
            bots_wait=True,
            chime=chore.chime,
        )
        every_lid_on = Expected()
        prompt = self.doubts.with_a_way_out(guidance, True, readings, every_lid_on)
        return replace(guidance, prompt=prompt)

    def _situation(self, readings: Readings) -> Situation[Any]:
        assert self._store.match is not None
        return Situation(self._store.match.state, self._store.match.players, readings)

    def _next_chore(
        self, readings: Readings, expected: Expected, press: Press | None, held: bool
    ) -> Chore | None:
        """Ask for the tray, then its lids and coins, and last for the game's own pieces."""
        if expected.coins is None:
            # Nothing was hidden yet, and the first shake is asked for as in a new match.
            return None
        first = self._about_the_tray(readings, expected, held)
        self.holds_moves = first is not None
        situation, press = self._situation(readings), None if first else press
        self._progress, chore = self._at_table.set_out(self._progress, situation, press)
        if chore is None:
            return None
        if first:
            return first
        if chore.then == "play" and expected.coins and not expected.ignores_coins:
            note = _DIGS_ARE_LOST if self._is_reshaken else _IF_SEEN
            return replace(
                chore, prompt=replace(chore.prompt, text=sentences(note, chore.prompt.text))
            )
        return chore

    def _about_the_tray(self, readings: Readings, expected: Expected, held: bool) -> Chore | None:
        board, side = readings.board, expected.tray
        is_flexible = expected.any_tray or (side <= board.side and expected.or_larger)
        if not (is_flexible or side == board.side or (side < board.side and board.trays)):
            return dead_end(tr("This board cannot be set out as {side}x{side} squares.", side=side))
        is_public = expected.known | expected.ajar
        if any(it.certain and it.square not in is_public for it in readings.liftings):
            self._seen = readings.coins or self._seen
        to_shut = in_reading_order(readings.open_lids)
        if prompt := self._tray.placing(readings, expected) or Verdict(to_shut=to_shut).prompt:
            return Chore(prompt)
        return None if expected.ignores_coins else self._about_the_coins(readings, expected, held)

    def _about_the_coins(self, readings: Readings, expected: Expected, held: bool) -> Chore | None:
        if readings.coins is None or readings.tray is None:
            return _UNSENSED if readings.wells_are_silent else KEEP_STILL
        if not expected.coin_count:
            is_empty = self._is_vouched_empty or readings.coins <= readings.stacked
            return None if is_empty else Chore(_EMPTY_IT)
        # A well that everyone has seen into is put right by name, once play goes on.
        moved = coin_checks.differences(readings, expected) - readings.loose - expected.known
        was_seen = readings.coins == self._seen
        if readings.tray == expected.tray and not moved:
            was_seen = self._recall_being_seen(was_seen)
            if not was_seen:
                return None
        if held or was_seen or self._store.board_state.tray_is_spent:
            return Chore(coin_checks.pour(readings, expected.coin_count))
        return self._take_the_shake(readings, readings.tray, expected)

    def _recall_being_seen(self, was_seen: bool) -> bool:
        """A look at the match's own coins is stored, and counts until the next shake."""
        saved, match = self._store.board_state, self._store.match
        assert match is not None
        if was_seen and saved.coins_seen_at != (match.id, match.step) and not self._store.trouble:
            with suppress(NotStoredError):
                self._store.save(replace(saved, coins_seen_at=(match.id, match.step)))
        return was_seen or saved.coins_seen_at == (match.id, match.step)

    def _take_the_shake(self, readings: Readings, side: int, expected: Expected) -> Chore | None:
        counted = coin_checks.count_shake(readings, expected.coin_count)
        if isinstance(counted, Prompt):
            return Chore(counted)
        try:
            self._store.enter_when_able(
                self._at_table.shaken(self._situation(readings), side, counted)
            )
        except AgainstTheRulesError as rule:
            # The rule may only want another shake, or the game may never take one.
            return dead_end(text_of(rule))
        self._is_reshaken = True
        return None
