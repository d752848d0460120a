"""Follows one match on the board: holds play while anything is amiss, else lets the game look."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from msgspec.structs import replace

from treasureboard.board import prompts
from treasureboard.board.cues import Light, Lights, Pattern
from treasureboard.board.prompts import Prompt
from treasureboard.board.readings import Lifting, PawnStep, Press, Readings
from treasureboard.board.samples import Button
from treasureboard.board.squares import Square, in_reading_order, squares
from treasureboard.board.text import sentences, text_of, translator
from treasureboard.games.at_table import Confidence, Expected, Guidance, Hand, Reveal, Situation
from treasureboard.games.by_hand.buttons import pressed
from treasureboard.games.moves import Act, Moment, Move
from treasureboard.games.rules import AgainstTheRulesError, Seat
from treasureboard.games.words import either
from treasureboard.match.entries import Peek, ToBoard, ToScreens
from treasureboard.match.match import Match
from treasureboard.referee.coin_checks import CoinCheck, TrayCheck, count_lights
from treasureboard.referee.doubts import Doubts
from treasureboard.referee.false_alarms import FalseAlarms
from treasureboard.referee.lid_checks import LidCheck, Verdict
from treasureboard.storage.match_store import MatchStore

tr = translator(__name__)

_YES_OR_NO = (Button.OK, Button.BACK)
_NOWHERE = frozenset[Square]()
_OFFER_TO_BURY = prompts.BURY_COINS(
    tr(
        "The coin sensors are not answering. To play without them, take out any coins and"
        " press OK: the referee then buries the coins itself."
    )
)


class MatchWatcher:
    def __init__(
        self, store: MatchStore, match: Match, dig: float, off_before: Iterable[Lifting] = ()
    ) -> None:
        """The lids in `off_before` were lifted before the match began."""
        self.match_id = match.id
        self.fix: Prompt | None = None
        """What must be put right before play on the board goes on."""
        self.finishing: Seat | None = None
        """The seat whose turn is over but for putting its lid back."""
        self.doubts = Doubts()
        self._false_alarms = FalseAlarms(store, match)
        self._asked: Prompt | None = None
        """A question that holds only the bots: whoever plays on has answered it."""
        self._coins = CoinCheck()
        self._store = store
        self._at_table = match.game.at_table
        self._state = state = match.left_on_board if _is_just_back(match) else match.state
        self._players = match.players
        self._gesture = self._recalled(match)
        self._own_moves_owed = False
        """Moves that were made by hand are still waiting for the disk."""
        self._revealed = _NOWHERE
        self._lids = LidCheck(dig)
        self._lids.excuse(off_before)
        self._tray = TrayCheck()
        self._last_situation = Situation(state, match.players, Readings(now=0.0))
        self._expected: tuple[object, Situation[Any], Expected] | None = None
        self._catch_up()

    @property
    def wells_to_mend(self) -> frozenset[Square]:
        """They follow from hidden coins, so the table is never told which they are."""
        return self._coins.wrong if self.fix and not self._tray.disturbed else _NOWHERE

    def expected(self, readings: Readings) -> Expected:
        """A moment asks this several times, and mostly nothing has changed in between."""
        gesture, situation, known = self._gesture, self._situation(readings), self._expected
        if known is None or known[1] is not situation or known[0] != gesture:
            self._expected = known = gesture, situation, self._at_table.expect(gesture, situation)
        return known[2]

    def confidences(self, readings: Readings) -> Mapping[Seat, Confidence]:
        return self._at_table.confide(self._gesture, self._situation(readings))

    def watch(self, readings: Readings, hands: list[Press | PawnStep], held: bool) -> Guidance:
        """Take in one moment. While `held`, as in a pause, only peeks are recorded."""
        self._catch_up()
        held = held or self._store.is_behind
        verdict = Verdict()
        if self._store.running and self._at_table.uses_tray:
            verdict = self._check_board(readings, held)
            self._observe(readings)
        self._act(readings, verdict, hands, held)

        guidance = self._guide(readings)
        self.finishing = self._asked = None
        if (match := self._store.running) is None or not self._at_table.uses_tray:
            return guidance
        expected = self.expected(readings)
        if (expected.must_shut and expected.lids_are_moves) or verdict.being_straightened:
            self.finishing = _last_mover(match)
        guidance = replace(guidance, hint=_hint(guidance, readings, expected, verdict))
        if held or self.fix or match.is_a_bots_turn:
            guidance = replace(guidance, lights=_without_invitations(guidance.lights))
        prompt = self.doubts.with_a_way_out(guidance, bool(self.fix), readings, expected)
        if not (held or self.fix) and (asked := self._false_alarms.question(readings)):
            self._asked = asked
            return replace(guidance, prompt=asked, hint="", recap="", bots_wait=True)
        return replace(guidance, prompt=prompt)

    @property
    def memory(self) -> object:
        """What the game has learnt from the hands, beyond the journal."""
        return self._at_table.memory(self._gesture)

    def remember(self, memory: object) -> None:
        self._gesture = self._at_table.with_memory(self._gesture, memory)

    @property
    def is_between_gestures(self) -> bool:
        """Whether a new watcher, given the journal and `memory`, would know as much as this one."""
        match = self._store.running
        return match is not None and self._gesture == self._at_table.with_memory(
            self._recalled(match), self.memory
        )

    def retime(self, dig: float) -> None:
        self._lids.reveal_seconds = dig

    def _recalled(self, match: Match) -> Any:
        moves = (it.what for it in match.happenings() if isinstance(it.what, Moment))
        return self._at_table.recall(self._at_table.begin(self._state), self._state, moves)

    def _act(
        self, readings: Readings, verdict: Verdict, hands: list[Press | PawnStep], held: bool
    ) -> None:
        if self.fix is _OFFER_TO_BURY and Button.OK in map(pressed, hands):
            self._bury(readings)
        elif self.fix and self._coins.may_lie_askew and Button.OK in map(pressed, hands):
            self._coins.may_lie_askew = _NOWHERE
        elif self._asked and (answers := [it for it in map(pressed, hands) if it in _YES_OR_NO]):
            self._false_alarms.answer(self._asked.squares[0], answers[0] is Button.OK)
        elif verdict.reveal:
            self._revealed = frozenset({verdict.reveal})
            self._follow(readings, Reveal(verdict.reveal))
        elif not (held or self.fix or verdict.undecided):
            for hand in (*hands, None):
                self._follow(readings, hand)
        elif not held and self.wells_to_mend:
            # A move made on a screen leaves both a pawn and a coin to see to, in either order.
            for step in (hand for hand in hands if isinstance(hand, PawnStep)):
                self._follow(readings, step)

    def _guide(self, readings: Readings) -> Guidance:
        guidance = self._at_table.guide(self._gesture, self._situation(readings))
        if self.fix is None:
            return guidance
        lights = count_lights(self.fix, self.expected(readings)) or guidance.lights
        return Guidance(lights=lights, prompt=self.fix, bots_wait=True, chime=guidance.chime)

    def _situation(self, readings: Readings) -> Situation[Any]:
        assert self._store.match is not None
        if self._tray.disturbed and readings.coins is None and readings.tray:
            # The coins may have moved where no sensor could see, so the record is no guide.
            readings = replace(readings, halls_aside=frozenset(squares(readings.tray)))
        last, players = self._last_situation, self._store.match.players
        if not (
            last.readings is readings and last.state is self._state and last.players is players
        ):
            self._last_situation = Situation(self._state, players, readings)
        return self._last_situation

    def _catch_up(self) -> None:
        assert self._store.match is not None
        state, players = self._store.match.state, self._store.match.players
        # What a person had half chosen must not outlast the handing of their seat to a bot.
        is_handed_over = players is not self._players and any(
            now.bot and not before.bot for before, now in zip(self._players, players, strict=True)
        )
        if (state is not self._state or is_handed_over) and not self._own_moves_owed:
            self._gesture = self._at_table.catch_up(self._gesture, self._state, state)
        self._state, self._players = state, players
        self._own_moves_owed &= self._store.is_behind
        if not self._store.running:
            self.fix, self.doubts = None, Doubts()

    def _check_board(self, readings: Readings, held: bool) -> Verdict:
        situation, expected = self._situation(readings), self.expected(readings)
        placing = self._tray.placing(readings, expected)
        while self._false_alarms.pardoned:
            self._coins.may_name(self._false_alarms.pardoned.pop())
        self._coins.compare(readings, expected)

        # A coin astray elsewhere may be noticed just as a hand reaches for a legal lid.
        is_unshaken = self.fix and self._tray.disturbed
        may_reveal = _NOWHERE if held or placing or is_unshaken else expected.may_reveal
        ajar = expected.ajar | self._coins.mendable
        if self._own_moves_owed:
            ajar |= self._revealed
        verdict = self._lids.judge(readings, may_reveal, ajar)
        self._false_alarms.note(readings, verdict, may_reveal)
        # Before a shake has been accepted, a lifted lid only calls for another shake.
        if expected.coins is not None:
            for square in verdict.peeks:
                self._store.enter_when_able(Peek(square))

        self.fix = placing or verdict.prompt or self._check_coins(situation, expected, held)
        return verdict

    def _check_coins(
        self, situation: Situation[Any], expected: Expected, held: bool
    ) -> Prompt | None:
        if held or self._store.is_behind:
            return None
        readings = situation.readings
        if readings.tray and self._at_table.burial(self._state, readings.tray):
            is_waiting = expected.coins is None
            is_another_tray = (
                not is_waiting and expected.any_tray and readings.tray != expected.tray
            )
            if is_another_tray or (is_waiting and not readings.board.senses_coins):
                self._bury(readings)
                return None
            if is_waiting and readings.wells_are_silent:
                return _OFFER_TO_BURY
        is_spent = self._store.board_state.tray_is_spent
        shake = self._tray.shake(self._at_table, situation, expected, is_spent)
        if shake is None:
            return self._coins.prompt(situation.readings, expected)
        if isinstance(shake, Prompt):
            return shake
        try:
            self._enter((shake,))
        except AgainstTheRulesError as rule:
            return prompts.SHAKE(text_of(rule))
        self._gesture = self._at_table.begin(self._state)
        self._coins = CoinCheck()
        return None

    def _bury(self, readings: Readings) -> None:
        assert readings.tray is not None
        burial = self._at_table.burial(self._state, readings.tray)
        assert burial is not None
        self._enter((self._at_table.buried(self._state, self._store.draw(burial)),))
        self._gesture, self.fix = self._at_table.begin(self._state), None

    def _observe(self, readings: Readings) -> None:
        situation = self._situation(readings)
        self._gesture, peeks = self._at_table.observe(self._gesture, situation)
        for peek in peeks:
            self._store.enter_when_able(Peek(peek.square, peek.under))

    def _follow(self, readings: Readings, hand: Hand | None) -> None:
        if self._store.running and not self._store.is_behind:
            situation = self._situation(readings)
            self._gesture, moves = self._at_table.follow(self._gesture, situation, hand)
            if moves:
                self._enter(moves)

    def _enter(self, moves: tuple[Move, ...]) -> None:
        self._store.enter_when_able(*moves)
        self._own_moves_owed = True
        self._catch_up()


def _is_just_back(match: Match) -> bool:
    """From screens, as opposed to having been set out again after it was put aside."""
    if match.latest is None or not isinstance(match.latest.what, ToBoard):
        return False
    places = (it.what for it in match.happenings() if isinstance(it.what, ToBoard | ToScreens))
    return isinstance(next(islice(places, 1, None), None), ToScreens)


def _last_mover(match: Match) -> Seat | None:
    """Give None while it is still their turn."""
    seat = next((it.move.seat for it in match.standing if isinstance(it.move, Act)), None)
    return None if seat in match.to_act else seat


def _hint(guidance: Guidance, readings: Readings, expected: Expected, verdict: Verdict) -> str:
    if verdict.being_straightened:
        return tr("Put the lid back on {square}.", square=min(verdict.being_straightened)).aloud("")
    unfelt = in_reading_order(expected.may_reveal & readings.reeds_aside)
    if unfelt and guidance.hint and not guidance.proposed:
        return sentences(
            guidance.hint, tr("For {squares}, use Next and OK.", squares=either(unfelt))
        )
    return guidance.hint


def _without_invitations(lights: Lights) -> Lights:
    """A glow says that a lid may be lifted."""
    return {
        square: Light(light.colour) if light.pattern is Pattern.GLOW else light
        for square, light in lights.items()
    }
