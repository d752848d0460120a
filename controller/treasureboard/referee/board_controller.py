"""What the board does in every game: the shared buttons, and whose guidance it shows."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from treasureboard.board import prompts
from treasureboard.board.prompts import Prompt
from treasureboard.board.readings import Chord, Event, PawnStep, Press, Readings
from treasureboard.board.samples import Button
from treasureboard.board.squares import Square
from treasureboard.board.text import text_of, translator
from treasureboard.games.at_table import Confidence, Guidance
from treasureboard.games.game import AnyGame
from treasureboard.games.rules import Seat
from treasureboard.match.log import retold
from treasureboard.match.match import Happening, Match
from treasureboard.match.refusals import RefusedError
from treasureboard.referee import requests
from treasureboard.referee.board_restorer import BoardRestorer, awaits_the_board
from treasureboard.referee.enquiries import Enquiries
from treasureboard.referee.lobby import PLAY_AGAIN, Lobby
from treasureboard.referee.match_watcher import MatchWatcher
from treasureboard.referee.pairing import Pairing
from treasureboard.sensing.filters import BoardFilters
from treasureboard.storage.match_store import MatchStore

tr = translator(__name__)

_ANSWER_WITHIN = 10.0
_REZERO_EVERY = 1.0
# A fault can clear while OK is being held for it. That hold must not then confirm a move.
_COMPLAINT_LINGERS = 2.0
# An OK so soon after the winning move was meant for that move, and must not start the next match.
_WINNING_MOVE_LINGERS = 2.5

_ABANDON = prompts.ABANDON(tr("Press OK to abandon the match, or any other button to play on."))
# These reach phones whose owners have pressed nothing, and may be nowhere near the board.
_PAIR = prompts.PAIR(tr("A device asks to be a host. On the board, OK allows it and Back refuses."))
_PAUSED = prompts.PAUSED(
    tr("The match is paused. Press OK on the board to play on.").aloud(
        tr("Press OK to end the pause.")
    )
)
_PAUSED_ON_SCREENS = prompts.PAUSED(
    tr("The match is paused. The host can resume it.").aloud(tr("The host can end the pause."))
)
_PAIRED = tr("The device is a host now. OK is ignored for five seconds.")
_LID_THEN_AGAIN = PLAY_AGAIN.aloud(tr("Put the lid back. Then press OK to play again."))
_NOT_STORED_ALOUD = tr("Wait before playing on. Nothing can be saved.")


class _Question(NamedTuple):
    """OK says yes, and any other button says no."""

    prompt: Prompt
    if_yes: requests.Request
    until: float
    about: Happening | None = None
    """It lapses if anything happens after this."""


class BoardController:
    def __init__(
        self,
        store: MatchStore,
        filters: BoardFilters,
        pairing: Pairing,
        grant: Callable[[requests.Request], None],
        house_game: AnyGame,
        dig_seconds: float,
    ) -> None:
        """The shared buttons ask for things through `grant`, just as a host's screen does."""
        self.guidance = Guidance()
        self.enquiries = Enquiries(store)
        self._store = store
        self._filters = filters
        self._pairing = pairing
        self._grant = grant
        self._dig_seconds = dig_seconds
        self._lobby = Lobby(store, filters.readings.board, house_game, grant)
        self._watcher: MatchWatcher | BoardRestorer | None = None
        """There is one while the latest match is played on the board."""
        self._match_id = store.match.id if store.match else None
        self._left_off = frozenset[Square]()
        """Lids that have been off ever since the match was last running."""
        self._was_running = self._was_docked = False
        self._question: _Question | None = None
        self._complaint_fades_at = self._last_hand_at = float("-inf")
        self._rezero_at = 0.0
        self._on_trial: set[Square] = set()
        """Reeds that were set aside for reading open. One that closes may have been sound."""
        self._tried: set[Square] = set()

    @property
    def readings(self) -> Readings:
        return self._filters.readings

    @property
    def is_amiss(self) -> bool:
        """Whether a mistake is waiting to be put right."""
        return self.guidance.is_amiss or bool(self._watcher and self._watcher.fix)

    @property
    def confidences(self) -> Mapping[Seat, Confidence]:
        watcher = self._running_watcher
        return watcher.confidences(self.readings) if watcher else {}

    @property
    def finishing(self) -> Seat | None:
        watcher = self._running_watcher
        return watcher.finishing if watcher else None

    @property
    def holds_moves(self) -> bool:
        return isinstance(watcher := self._running_watcher, BoardRestorer) and watcher.holds_moves

    @property
    def doubted_reeds(self) -> frozenset[Square]:
        watcher = self._running_watcher
        return watcher.doubts.overdue_reeds if watcher else frozenset()

    @property
    def coins_inside(self) -> int | None:
        """From the record during a match: a count that follows the sensors could betray a coin."""
        watcher = self._running_watcher
        expected = watcher.expected(self.readings) if watcher else None
        if expected and expected.coins is not None and not expected.ignores_coins:
            return expected.coin_count
        coins = self.readings.coins
        if coins and expected and not expected.lids_are_moves:
            coins -= self.readings.stacked
        return None if coins is None or self.readings.bad_halls else len(coins)

    @property
    def coins_are_secret(self) -> bool:
        """A tray may be shaken before its match is started."""
        is_fresh = bool(self.readings.coins) and not self._store.board_state.tray_is_spent
        return is_fresh or self._store.running is not None

    @property
    def is_asking(self) -> bool:
        """Whether the board has put a question that lapses by itself."""
        return self._question is not None or self.guidance.prompt == _PAIR

    def update(self, coin_is_spinning: bool) -> None:
        """Act on the moment that the filters last sensed."""
        now = self.readings.now
        self.choose_watcher()
        if self._question and not self._still_stands(self._question, now):
            self._question = None

        hands = self._take_events(now, coin_is_spinning)
        self.choose_watcher()
        self.guidance = self._guide(hands)
        if self._pairing.is_waiting(now):
            self.guidance = _interrupted(self.guidance, _PAIR)
        elif self._pairing.has_just_paired(now):
            self.guidance = replace(self.guidance, hint=_PAIRED, recap="")
        if (lights := self.enquiries.lights) is not None:
            self.guidance = replace(self.guidance, lights=lights)
        if not self._store.trouble:
            with suppress(RefusedError):
                self._save_board_state(self._was_docked and self.readings.tray is None)
        self._was_docked = self.readings.tray is not None
        if self._setting_aside():
            self._complaint_fades_at = now + _COMPLAINT_LINGERS
        if self._store.running is None and now >= self._rezero_at:
            self._rezero_at = now + _REZERO_EVERY
            self._filters.rezero(now)

    def _take_events(self, now: float, coin_is_spinning: bool) -> list[Press | PawnStep]:
        """Give those that are left for the game."""
        hands = []
        self.enquiries.begin_moment(self.readings)
        for event in self._filters.events:
            if self.enquiries.takes(event, self.readings):
                continue
            try:
                if (hand := self._shared(event, now)) is not None:
                    hands.append(hand)
            except RefusedError as refusal:
                # Any other is answered with a sound, since nothing else changes.
                if refusal.code == "cannot_undo":
                    self.enquiries.answer = text_of(refusal)
        # Until the coin lands, nobody at the table knows whose press is next, or what it would do.
        if coin_is_spinning:
            hands = [hand for hand in hands if not isinstance(hand, Press)]
        if self._store.running:
            self._left_off = self.readings.open_lids
            if hands or self.readings.liftings:
                self._last_hand_at = now
        self._left_off &= self.readings.open_lids
        return hands

    @property
    def _running_watcher(self) -> MatchWatcher | BoardRestorer | None:
        return self._watcher if self._store.running else None

    def choose_watcher(self) -> None:
        match = self._store.match
        earlier_id, self._match_id = self._match_id, match.id if match else None
        if match is None or match.play != "board":
            self._watcher = None
            return
        is_current = self._watcher is not None and self._watcher.match_id == match.id
        if awaits_the_board(match) and not match.over:
            if not (is_current and isinstance(self._watcher, BoardRestorer)):
                self._watcher = BoardRestorer(self._store, match)
        elif not (is_current and isinstance(self._watcher, MatchWatcher)):
            off_before = self.readings.liftings if match.id != earlier_id else ()
            self._watcher = MatchWatcher(self._store, match, self._dig_seconds, off_before)

    @property
    def match_watcher(self) -> MatchWatcher | None:
        return self._watcher if isinstance(self._watcher, MatchWatcher) else None

    def retime(self, dig_seconds: float) -> None:
        self._dig_seconds = dig_seconds
        if watcher := self.match_watcher:
            watcher.retime(dig_seconds)

    def _save_board_state(self, has_left_the_base: bool) -> None:
        readings, saved, match = self.readings, self._store.board_state, self._store.running
        is_spent = saved.tray_is_spent
        if readings.cover_open or has_left_the_base:
            is_spent = False
        elif match and self._watcher and readings.coins:
            is_in_play = bool(match.to_act) and isinstance(self._watcher, MatchWatcher)
            is_spent |= is_in_play or any(each.certain for each in readings.liftings)
        # A reed that was set aside for reading open, and no longer does, gets another chance.
        has_ended, self._was_running = self._was_running and not match, match is not None
        aside = saved.reeds_aside - self._filters.shut_reeds if has_ended else saved.reeds_aside
        if self._on_trial and (closed := self._on_trial & self._filters.shut_reeds):
            aside, self._on_trial = aside - closed, self._on_trial - closed
        if (is_spent, aside) != (saved.tray_is_spent, saved.reeds_aside):
            self._store.save(replace(saved, tray_is_spent=is_spent, reeds_aside=aside))

    def _shared(self, event: Event, now: float) -> Press | PawnStep | None:
        """Act on a press that means the same in every game, or pass the event on."""
        match = self._store.running
        if isinstance(event, PawnStep):
            return event
        if isinstance(event, Chord):
            self._question = self._take_chord(event, match, now) if match else None
        elif self._pairing.is_waiting(now) and event.button in (Button.OK, Button.BACK):
            self._pairing.answer(event.button is Button.OK, now)
        elif self._pairing.is_one_too_many(event.button is Button.OK, now):
            return None
        elif event == Press(Button.OK, held=True) and now < self._complaint_fades_at:
            if set_aside := self._setting_aside():
                set_aside()
        elif match is None:
            self._press_between_matches(event, now)
        elif question := self._question:
            self._question = None
            if event.button is Button.OK:
                self._grant(question.if_yes)
        elif request := _request_for(event, match):
            self._grant(request)
        else:
            return event
        return None

    def _press_between_matches(self, press: Press, now: float) -> None:
        has_just_ended = self._store.match and now < self._last_hand_at + _WINNING_MOVE_LINGERS
        if not (has_just_ended and press.button is Button.OK and not self._lobby.is_choosing):
            self._lobby.press(press)

    def _take_chord(self, chord: Chord, match: Match, now: float) -> _Question | None:
        until = now + _ANSWER_WITHIN
        if chord is Chord.ABANDON:
            return _Question(_ABANDON, requests.AbandonMatch(), until)
        if chord is Chord.MISTAKE and (taken := match.last_mistake):
            what = retold(match, taken, None)
            text = tr(
                "Press OK to take this back, or any other button to keep it: {what}", what=what
            )
            text = text.aloud(tr("{what} Was that a mistake? Press OK to take it back.", what=what))
            undo = requests.UndoMove(mistake=True)
            return _Question(prompts.MISTAKE(text), undo, until, match.latest)
        # A reed that has stuck shut never complains, so the table has to point it out.
        if chord is Chord.DEAD_LID and self.guidance.proposed and match.game.at_table.uses_tray:
            self._set_reeds_aside(frozenset({self.guidance.proposed}))
        return None

    def _still_stands(self, question: _Question, now: float) -> bool:
        match = self._store.running
        is_current = match is not None and (question.about or match.latest) is match.latest
        return is_current and now < question.until

    def _doubt_open_reeds(self, reeds: frozenset[Square]) -> None:
        """One that fails a second time comes and goes, and stays aside."""
        self._set_reeds_aside(reeds)
        self._on_trial |= reeds - self._tried
        self._tried |= reeds

    def _set_reeds_aside(self, reeds: frozenset[Square]) -> None:
        for square in sorted(reeds):
            self._grant(requests.SetAside(square, "reed"))

    def _setting_aside(self) -> Callable[[], None] | None:
        """Give a way to set aside the sensor that the board is complaining about, if any."""
        watcher, saved, faults = (
            self._running_watcher,
            self._store.board_state,
            self._filters.faults,
        )
        if watcher and watcher.doubts.cover:
            return self._filters.set_the_cover_aside
        if watcher and (reeds := watcher.doubts.reeds):
            return partial(self._doubt_open_reeds, reeds)
        if watcher and watcher.doubts.wells:
            return partial(self._grant, requests.SetAside(min(watcher.doubts.wells), "hall"))
        if watcher and (wells := watcher.wells_to_mend):
            unnamed = saved.unnamed_halls_aside | wells
            return partial(self._store.save, replace(saved, unnamed_halls_aside=unnamed))
        if faults.flaky_halls:
            return partial(self._grant, requests.SetAside(min(faults.flaky_halls), "hall"))
        if faults.flaky_reeds:
            return partial(self._grant, requests.SetAside(min(faults.flaky_reeds), "reed"))
        return None

    def _guide(self, hands: list[Press | PawnStep]) -> Guidance:
        watcher, match = self._watcher, self._store.running
        if match is None and (watcher is None or self._lobby.is_choosing):
            return self._lobby.guide(self.readings)

        question = self._question
        is_abandoning = question is not None and question.prompt == _ABANDON
        held = is_abandoning or (match is not None and match.paused)
        guidance = watcher.watch(self.readings, hands, held) if watcher else Guidance()
        if match is None and not (guidance.prompt or guidance.hint):
            guidance = replace(guidance, hint=_LID_THEN_AGAIN if self._left_off else PLAY_AGAIN)
        prompt: Prompt | None = None
        if self._store.is_behind:
            text = tr("Wait before playing on. {trouble}", trouble=self._store.trouble)
            prompt = prompts.NOT_STORED(text.aloud(_NOT_STORED_ALOUD))
        elif question:
            prompt = question.prompt
        elif held and not (watcher and watcher.fix):
            prompt = _PAUSED if watcher else _PAUSED_ON_SCREENS
        return _interrupted(guidance, prompt) if prompt else guidance


def _interrupted(guidance: Guidance, prompt: Prompt) -> Guidance:
    return replace(guidance, prompt=prompt, hint="", lesson="", recap="", bots_wait=True)


def _request_for(press: Press, match: Match) -> requests.Request | None:
    if press == Press(Button.BACK, held=True):
        return requests.UndoMove()
    if press == Press(Button.NEXT, held=True) or (match.paused and press.button is Button.OK):
        return requests.PauseMatch(not match.paused)
    return None
