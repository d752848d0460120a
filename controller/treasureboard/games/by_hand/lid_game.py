"""A game whose secrets are the referee's, and in which lifting a lid is the move.

The wells play no part, so any tray that is large enough will do, whatever lies in it.
"""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from treasureboard.board.cues import Light, Lights, Pattern, Tune
from treasureboard.board.description import BoardDescription
from treasureboard.board.prompts import FINISH_TURN, LIFT_LID, Prompt
from treasureboard.board.readings import Press, Readings
from treasureboard.board.samples import Button
from treasureboard.board.seats import Player, colour_of
from treasureboard.board.squares import Square
from treasureboard.board.text import Text, translator
from treasureboard.games.at_table import (
    AtTable,
    Chore,
    Expected,
    Followed,
    Guidance,
    Hand,
    Reveal,
    Situation,
)
from treasureboard.games.by_hand import chores, errands
from treasureboard.games.by_hand.buttons import REMIND_AFTER, pressed, step_through
from treasureboard.games.by_hand.errands import Errands, Pawns
from treasureboard.games.by_hand.lid import TO_LIFT, UNWATCHED, MoveLid
from treasureboard.games.moves import Moment, Move
from treasureboard.games.rules import Rules, Seat, State

tr = translator(__name__)

_NO_LID = frozenset[Square]()


class Opening(Struct, frozen=True):
    """A move that calls for a lid to be lifted."""

    seat: Seat
    square: Square
    number: int = 0
    """Rises with each, which tells a new one from one that an undo has come back to."""


class Gesture(Struct, frozen=True, kw_only=True):
    errands: Errands = ()
    proposed: Square | None = None
    opening: Opening | None = None
    """Until its lid is back."""
    lid: MoveLid = UNWATCHED
    since: float = 0.0
    """When the square was proposed."""


class LidGame(AtTable[State, Gesture]):
    def __init__(self, rules: Rules[State, Any]) -> None:
        self.rules = rules

    @abstractmethod
    def least_tray(self, state: State) -> int:
        """Give the side of the smallest tray that holds the game."""

    @abstractmethod
    def choices(self, state: State) -> Sequence[Square]:
        """List, in reading order, the lids whose lifting would be a move."""

    @abstractmethod
    def lift(self, state: State, square: Square) -> tuple[Move, ...]:
        """Give the moves, usually one `Act`, that lifting one of the `choices` stands for."""

    @abstractmethod
    def press(self, state: State, button: Button) -> tuple[Move, ...]:
        """Give the moves that a button stands for while there are no `choices`."""

    @abstractmethod
    def latest_opening(self, state: State) -> Opening | None:
        """Name the last move that called for a lid, however that move was made."""

    @abstractmethod
    def lights(self, state: State, uncovered: Square | None) -> Lights:
        """Light the game. The choices are to glow only while no move's lid is `uncovered`."""

    @abstractmethod
    def ask(self, state: State, name: str) -> Prompt | str:
        """Tell the person who is due what to do, as a prompt or a mere hint."""

    def pawns(self, state: State) -> Pawns:
        """Say where each seat's pawn belongs, in a game that has pawns."""
        return ()

    def lesson(self, state: State, uncovered: Square | None) -> str:
        """Teach the step that `ask` calls for, or with a lid `uncovered`, what it has shown."""
        return ""

    def recap(self, state: State, name: str) -> str:
        """Give what the spoken form of `ask` takes as just heard, such as the name and the roll."""
        return ""

    def tune(self, moment: Moment[State]) -> Tune:
        return ()

    def objection(self, state: State, players: tuple[Player, ...], base: int) -> str | None:
        if (side := self.least_tray(state)) <= base:
            return None
        return tr(
            "It needs {side}x{side} squares or more, and this board has {base}x{base}.",
            side=side,
            base=base,
        )

    def misfit(self, state: State, board: BoardDescription) -> str | None:
        return None

    def begin(self, state: State) -> Gesture:
        return Gesture(opening=self.latest_opening(state))

    def catch_up(self, gesture: Gesture, before: State, after: State) -> Gesture:
        to_run = errands.after_change(gesture.errands, self.pawns(before), self.pawns(after))
        opening, earlier = self.latest_opening(after), self.latest_opening(before)
        if opening and earlier and opening.number < earlier.number:
            # The later one was a mistake, and this one's lid has already been seen to.
            opening = None
        if opening not in (None, earlier):
            return Gesture(errands=to_run, opening=opening, lid=TO_LIFT)
        if opening is None and gesture.lid.state == "to_lift":
            # Play has gone on, and asking for the lid would point at what is hidden again.
            return Gesture(errands=to_run)
        return replace(gesture, errands=to_run, proposed=None)

    def set_out(
        self, progress: None, situation: Situation[State], press: Press | None
    ) -> tuple[None, Chore]:
        return None, chores.stand_the_pawns(self.pawns(situation.state), situation.players)

    def expect(self, gesture: Gesture, situation: Situation[State]) -> Expected:
        opening = gesture.opening
        may_choose = opening is None and self._person_due(situation) is not None
        lid = frozenset([opening.square] if opening else ())
        return Expected(
            tray=self.least_tray(situation.state),
            or_larger=True,
            ignores_coins=True,
            may_reveal=frozenset(self.choices(situation.state) if may_choose else ()),
            ajar=lid,
            must_shut=_NO_LID if gesture.lid == UNWATCHED else lid,
        )

    def follow(
        self, gesture: Gesture, situation: Situation[State], hand: Hand | None
    ) -> Followed[Gesture]:
        if gesture.opening:
            gesture, hand = _follow_lid(gesture, gesture.opening.square, situation.readings, hand)
        to_run, hand = errands.follow(gesture.errands, hand, situation.readings)
        gesture, seat = replace(gesture, errands=to_run), self._person_due(situation)
        if seat is not None and isinstance(hand, Reveal):
            return self._open(situation, Opening(seat, hand.square), is_open=True)
        if seat is not None and isinstance(hand, Press):
            return self._choose(gesture, situation, seat, hand.button)
        return gesture, ()

    def guide(self, gesture: Gesture, situation: Situation[State]) -> Guidance:
        state, opening = situation.state, gesture.opening
        lights = dict(self.lights(state, opening.square if opening else None))
        if (seat := self._due(state)) is None:
            return Guidance(lights=lights)
        if gesture.proposed:
            lights[gesture.proposed] = Light(colour_of(seat), Pattern.FLASH)
        words, player = self._words(gesture, situation, seat), situation.players[seat]
        is_asked = not (opening or gesture.errands or gesture.proposed or player.bot)
        return Guidance(
            lights=lights,
            prompt=words if isinstance(words, Prompt) else None,
            hint=words if isinstance(words, str) else "",
            proposed=gesture.proposed,
            bots_wait=bool(opening or gesture.errands),
            lesson=self._lesson(gesture, situation),
            recap=self.recap(state, player.name) if is_asked else "",
        )

    def _lesson(self, gesture: Gesture, situation: Situation[State]) -> str:
        if opening := gesture.opening:
            if situation.players[opening.seat].bot:
                return tr("A bot has no hands, so help it.")
            return self.lesson(situation.state, opening.square)
        is_asked = not gesture.errands and self._person_due(situation) is not None
        return self.lesson(situation.state, None) if is_asked else ""

    def _due(self, state: State) -> Seat | None:
        return next(iter(self.rules.to_act(state)), None)

    def _person_due(self, situation: Situation[State]) -> Seat | None:
        seat = self._due(situation.state)
        return None if seat is None or situation.players[seat].bot else seat

    def _choose(
        self, gesture: Gesture, situation: Situation[State], seat: Seat, button: Button
    ) -> Followed[Gesture]:
        readings, proposed = situation.readings, gesture.proposed
        # Whoever needs the buttons most likely wants a lid that cannot be sensed.
        choices = sorted(self.choices(situation.state), key=lambda at: at not in readings.bad_reeds)
        if not choices:
            return gesture, self.press(situation.state, button)
        if button in (Button.NEXT, Button.BACK):
            return Gesture(proposed=step_through(choices, proposed, button), since=readings.now), ()
        if button is Button.OK and proposed:
            return self._open(situation, Opening(seat, proposed), proposed in readings.bad_reeds)
        return gesture, ()

    def _open(
        self, situation: Situation[State], opening: Opening, is_open: bool
    ) -> Followed[Gesture]:
        lid = MoveLid("open", situation.readings.now) if is_open else TO_LIFT
        return Gesture(opening=opening, lid=lid), self.lift(situation.state, opening.square)

    def _words(self, gesture: Gesture, situation: Situation[State], due: Seat) -> Prompt | str:
        readings, players = situation.readings, situation.players
        if gesture.opening:
            seat, square = gesture.opening.seat, gesture.opening.square
            if gesture.lid.state == "to_lift":
                text = tr(
                    "{name} chooses {square}. Lift its lid.", name=players[seat].name, square=square
                ).aloud(tr("Lift the lid on {square}.", square=square))
                return LIFT_LID(text, square, seat=seat)
            text = self._put_back(gesture.opening, situation)
        elif errand := errands.prompt(gesture.errands, players, readings):
            return errand
        elif players[due].bot:
            return tr("{name} is thinking.", name=players[due].name).aloud("")
        elif gesture.proposed:
            seat, square = due, gesture.proposed
            text = tr(
                "{name}: press OK to choose {square}, or lift a glowing lid.",
                name=players[seat].name,
                square=square,
            ).aloud(tr("{square}? Press OK for yes.", square=square))
        else:
            return self.ask(situation.state, players[due].name)
        since = gesture.lid.since if gesture.opening else gesture.since
        is_overdue = readings.now - since >= REMIND_AFTER
        return FINISH_TURN(text, square, seat=seat) if is_overdue else text

    def _put_back(self, opening: Opening, situation: Situation[State]) -> Text:
        square, player = opening.square, situation.players[opening.seat]
        if square in situation.readings.bad_reeds:
            return tr("Put the lid back on {square}, then press OK.", square=square)
        said = tr("Put the lid back.")
        if square in self.pawns(situation.state):
            # By name, since the news may have ended with someone else's missed turn.
            said = tr("Put the lid back, and stand {name}'s pawn on it.", name=player.name)
        return tr("Put the lid back on {square}.", square=square).aloud(said)


def _follow_lid(
    gesture: Gesture, square: Square, readings: Readings, hand: Hand | None
) -> tuple[Gesture, Hand | None]:
    """Follow a move's lid. A press that this uses up is given back as None."""
    button, done = pressed(hand), Gesture(errands=gesture.errands)
    if button and square in readings.open_lids:
        # The referee then asks for it like any other lid, and so offers to set its reed aside.
        return done, None
    if button is Button.ROLL:
        return done, hand
    lid = gesture.lid.followed(square, readings, button)
    gesture = replace(gesture, lid=lid) if lid.state in ("to_lift", "open") else done
    return gesture, None if button else hand
