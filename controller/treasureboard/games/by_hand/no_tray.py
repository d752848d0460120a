"""A game that lies on the screens. The board lends it the buttons, die, flipper and buzzer."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from treasureboard.board.cues import Light, Lights, Pattern, Tune
from treasureboard.board.samples import Button
from treasureboard.board.seats import Player, colour_of
from treasureboard.board.squares import SMALLEST_SIDE, Square, rim
from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import AtTable, Expected, Followed, Guidance, Hand, Situation
from treasureboard.games.by_hand.buttons import pressed, step_through
from treasureboard.games.moves import Act, Moment
from treasureboard.games.rules import Rules, Seat, State

tr = translator(__name__)

_NEXT_SHOWS_MORE = tr("Next shows another choice.").aloud("")


class Choice(Struct, frozen=True):
    """An action that the buttons can make. Everyone sees it being chosen."""

    action: Any
    words: str = ""
    """What follows "press OK to", in a game that is only in English. Others give a `hint`."""
    throws: bool = False
    """It is made with Roll instead of OK."""
    is_usual: bool = False
    """It needs no Next first. Never so for what a stray press would be sorry for."""
    square: Square | None = None
    """For the screens to point at."""
    hint: str = ""
    """A whole sentence in place of `words`, such as "Red: press OK to stop."."""


class NoTray(AtTable[State, Choice | None]):
    """Next and Back step through the game's `choices`. The gesture is the one stepped to."""

    uses_tray = False

    def __init__(self, rules: Rules[State, Any]) -> None:
        self.rules = rules

    def hint(self, state: State, names: Sequence[str]) -> str:
        """Tell the people who are due what to do, in a whole sentence, while nothing is chosen."""
        return ""

    def errand(self, state: State) -> str:
        """Give what follows their names, in a game that is only in English and has no `hint`."""
        return "play on a screen"

    def lesson(self, state: State) -> str:
        """Explain this step aloud, to people who have never played."""
        return ""

    def choices(self, state: State, players: Sequence[Player]) -> Iterable[Choice]:
        """List what the buttons can do for the one seat that is due."""
        return ()

    def tune(self, moment: Moment[State]) -> Tune:
        return ()

    def objection(self, state: State, players: tuple[Player, ...], base: int) -> str | None:
        return None

    def begin(self, state: State) -> Choice | None:
        return None

    def catch_up(self, gesture: Choice | None, before: State, after: State) -> Choice | None:
        return None

    def expect(self, gesture: Choice | None, situation: Situation[State]) -> Expected:
        return Expected(ignores_coins=True)

    def follow(
        self, gesture: Choice | None, situation: Situation[State], hand: Hand | None
    ) -> Followed[Choice | None]:
        button = pressed(hand)
        if button is None or not (choices := self._on_offer(situation)):
            return gesture, ()
        choice = gesture or _usual(choices)
        if button in (Button.NEXT, Button.BACK):
            return step_through(choices, choice, button), ()
        if choice and choice.throws == (button is Button.ROLL):
            return None, (Act(self.rules.to_act(situation.state)[0], choice.action),)
        return gesture, ()

    def guide(self, gesture: Choice | None, situation: Situation[State]) -> Guidance:
        state = situation.state
        if winners := self.rules.winners(state):
            return Guidance(lights=_ring(winners, Pattern.FLASH))
        due = self.rules.to_act(state)
        lights, players = _ring(due, Pattern.GLOW), [situation.players[seat] for seat in due]
        if names := [player.name for player in players if not player.bot]:
            return Guidance(
                lights=lights,
                hint=self._hint(gesture, situation, names),
                proposed=gesture.square if gesture else None,
                lesson=self.lesson(state),
            )
        thinking = tr("{name} is thinking.", name=players[0].name).aloud("") if due else ""
        return Guidance(lights=lights, hint=thinking)

    def _on_offer(self, situation: Situation[State]) -> list[Choice]:
        due = self.rules.to_act(situation.state)
        if len(due) != 1 or situation.players[due[0]].bot:
            return []
        return list(self.choices(situation.state, situation.players))

    def _hint(self, gesture: Choice | None, situation: Situation[State], names: list[str]) -> str:
        choices, people = self._on_offer(situation), ", ".join(names)
        if choice := gesture or _usual(choices):
            more = _NEXT_SHOWS_MORE if len(choices) > 1 else ""
            if choice.hint:
                return sentences(choice.hint, more)
            button = "Roll" if choice.throws else "OK"
            return f"{people}: press {button} to {choice.words}. {more}".rstrip()
        if hint := self.hint(situation.state, names):
            return hint
        more = ", or press Next for the choices" if choices else ""
        return f"{people}: {self.errand(situation.state)}{more}."


def _usual(choices: Sequence[Choice]) -> Choice | None:
    return next((choice for choice in choices if choice.is_usual), None)


def _ring(seats: Sequence[Seat], pattern: Pattern) -> Lights:
    """Share a ring of lights, which every base has, between the seats' colours."""
    ring = rim(SMALLEST_SIDE) if seats else ()
    return {
        square: Light(colour_of(seats[place * len(seats) // len(ring)]), pattern)
        for place, square in enumerate(ring)
    }
