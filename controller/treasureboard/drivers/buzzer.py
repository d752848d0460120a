"""The passive buzzer."""

from collections import deque
from math import ceil, inf

from treasureboard.board.cues import Tune
from treasureboard.drivers.header import Header, stop_pulses

LOWEST_HERTZ = 200
HIGHEST_HERTZ = 4000


class Buzzer:
    def __init__(self, header: Header, pin: int, volume: int) -> None:
        self._output = header.pwm(pin, "the buzzer")
        self.volume = volume
        """In percent. Any thread may set it, and it holds from the next note."""
        self._number = 0
        self._notes: deque[tuple[int, int]] = deque()
        self.hush()

    @property
    def is_at_rest(self) -> bool:
        return self._note_ends == inf

    def play(self, tune: Tune, number: int, now: float) -> None:
        """Sound the note that is due. A new tune cuts the last one off."""
        if number != self._number:
            self._number = number
            self._notes = deque(tune)
            self._note_ends = now
        if now < self._note_ends:
            return
        if self._notes:
            hertz, milliseconds = self._notes.popleft()
            self._note_ends += milliseconds / 1000
            self._sound(hertz)
        else:
            self.hush()

    def hush(self) -> None:
        self._note_ends = inf
        self._sound(0)

    def _sound(self, hertz: int) -> None:
        # A square wave is loudest at half duty, and lgpio takes only whole percents.
        if hertz and (duty := ceil(self.volume / 2) / 100):
            self._output.frequency = min(max(hertz, LOWEST_HERTZ), HIGHEST_HERTZ)
            self._output.value = duty
        else:
            stop_pulses(self._output)
