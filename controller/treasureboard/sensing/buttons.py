"""The four buttons and the cover: taps, holds, and presses that are one too many."""

from treasureboard.board.readings import Chord, Event, Press
from treasureboard.board.samples import Button, Switches
from treasureboard.sensing.debounce import Debouncer, Timings

# A press that begins this soon after the last one ended is the same press, fumbled.
# Next and Back have no such window, because stepping through choices is meant to be quick.
DOUBLE_PRESS_SECONDS = {Button.ROLL: 0.5, Button.OK: 0.3}

# A chord with Roll changes nothing in a match, so it need not be held for long. Any shorter overlap
# is two taps, as when one player rolls while the last is still letting go of OK.
_WITH_ROLL_SECONDS = 0.3

_BUTTONS = tuple(Button)
_COVER_BIT = len(_BUTTONS)


class ButtonFilter:
    def __init__(self, timings: Timings) -> None:
        self.cover_is_aside = False
        """Its reed is taken to be dead, until it closes."""
        self._timings = timings
        self._contacts: Debouncer | None = None
        self._down_since: dict[Button, float] = {}
        self._fumbled: set[Button] = set()
        """Down again too soon to be a press. They still count in a chord with Roll."""
        self._released_at: dict[Button, float] = {}
        self._chords_since: dict[Chord, float] = {}

    @property
    def cover_open(self) -> bool:
        if self._contacts is None or self.cover_is_aside:
            return False
        return not self._contacts.closed >> _COVER_BIT & 1

    def retime(self, timings: Timings) -> None:
        self._timings = timings
        if self._contacts:
            self._contacts.debounce = timings.debounce

    def scan(self, scan: Switches) -> list[Event]:
        raw = scan.cover_shut << _COVER_BIT
        for button in scan.pressed:
            raw |= 1 << _BUTTONS.index(button)
        # A button that is already down at the first scan was not seen to be pressed.
        self._contacts = self._contacts or Debouncer(raw, self._timings.debounce)

        events: list[Event] = []
        for bit, closed, at, _ in self._contacts.scan(raw, scan.at):
            if bit == _COVER_BIT:
                self.cover_is_aside = False
            elif closed:
                self._press(_BUTTONS[bit], at)
            elif self._release(_BUTTONS[bit], at):
                events.append(Press(_BUTTONS[bit]))
        return events + self._holds(scan.at)

    def _press(self, button: Button, at: float) -> None:
        since_last = at - self._released_at.get(button, float("-inf"))
        if since_last >= DOUBLE_PRESS_SECONDS.get(button, 0):
            self._down_since[button] = at
        else:
            self._fumbled.add(button)
        for chord in Chord:
            is_with_roll = Button.ROLL in chord.value
            down = self._down_since.keys() | (self._fumbled if is_with_roll else ())
            if down.issuperset(chord.value):
                self._chords_since.setdefault(chord, at)
                if not is_with_roll:
                    self._use_up(chord)

    def _use_up(self, chord: Chord) -> None:
        """Its buttons are no longer taps or holds, nor part of a chord with Roll."""
        for member in chord.value:
            self._down_since.pop(member, None)
            self._fumbled.discard(member)
        for other in list(self._chords_since):
            if Button.ROLL in other.value and set(other.value) & set(chord.value):
                del self._chords_since[other]

    def _release(self, button: Button, at: float) -> bool:
        """Say whether this ends a tap."""
        self._released_at[button] = at
        self._fumbled.discard(button)
        self._chords_since = {
            chord: since for chord, since in self._chords_since.items() if button not in chord.value
        }
        return self._down_since.pop(button, None) is not None

    def _holds(self, now: float) -> list[Event]:
        holds: list[Event] = []
        for chord, since in list(self._chords_since.items()):
            is_with_roll = Button.ROLL in chord.value
            needed = _WITH_ROLL_SECONDS if is_with_roll else self._timings.hold
            if chord in self._chords_since and now - since >= needed:
                del self._chords_since[chord]
                self._use_up(chord)
                holds.append(chord)
        for button, since in list(self._down_since.items()):
            is_in_a_chord = any(button in chord.value for chord in self._chords_since)
            if now - since >= self._timings.hold and not is_in_a_chord:
                del self._down_since[button]
                holds.append(Press(button, held=True))
        return holds
