"""What Roll and another button ask for: the score and the volume. Neither touches the match."""

from collections.abc import Callable
from math import inf

from treasureboard.board.cues import Lights
from treasureboard.board.readings import Chord, Event, Press, Readings
from treasureboard.board.samples import Button
from treasureboard.board.squares import SMALLEST_SIDE
from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import Situation
from treasureboard.referee import counts
from treasureboard.storage.match_store import MatchStore

tr = translator(__name__)

_SHOWN_FOR = 5.0
_TURNS = {Press(Button.BACK): -1, Press(Button.NEXT): 1}


class Enquiries:
    def __init__(self, store: MatchStore) -> None:
        self.turn_volume: Callable[[int], int] = lambda _notches: 0
        """Turns it by so many notches, and gives the one that it is now at. It must not wait."""
        self.answer = ""
        """To what was asked at the latest moment."""
        self.lights: Lights | None = None
        """Shown in place of the game's."""
        self._store = store
        self._until = -inf
        self._is_turning = False

    def begin_moment(self, readings: Readings) -> None:
        self.answer = ""
        if readings.now >= self._until:
            self._end()

    def takes(self, event: Event, readings: Readings) -> bool:
        """Say whether the event was meant for this, and is used up."""
        if event is Chord.SCORE:
            self._tell_the_score(readings)
        elif event is Chord.VOLUME:
            self._turn(-1, tr("Back is quieter, and Next is louder."))
        elif self._is_turning and isinstance(event, Press) and event in _TURNS:
            self._turn(_TURNS[event])
        else:
            self._end()
            return event is Chord.AGAIN
        self._until = readings.now + _SHOWN_FOR
        return True

    def _end(self) -> None:
        self.lights, self._is_turning = None, False

    def _turn(self, notches: int, how: str = "") -> None:
        notch = self.turn_volume(notches)
        self.answer = sentences(tr("Volume {level}.", level=notch), how)
        self.lights, self._is_turning = counts.volume(notch), True

    def _tell_the_score(self, readings: Readings) -> None:
        self._end()
        match = self._store.match
        score = match and match.game.at_table.score(Situation(match.state, match.players, readings))
        self.answer = score.words if score else tr("There is no score to tell.")
        if score and score.points:
            self.lights = counts.score(score.points, readings.tray or SMALLEST_SIDE)
