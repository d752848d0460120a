"""The buzzer's sounds, written as notes."""

from treasureboard.board.cues import Tune

_SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def tune(score: str, beat_ms: int = 90) -> Tune:
    """Read notes such as `C5 F#5 - G5*3`: a dash rests, and a star holds for several beats."""
    notes = []
    for word in score.split():
        name, _, beats = word.partition("*")
        notes.append((_hertz(name), beat_ms * int(beats or 1)))
    return tuple(notes)


def _hertz(name: str) -> int:
    if name == "-":
        return 0
    semitones = _SEMITONES_FROM_A[name[0]] + name.count("#") + 12 * (int(name[-1]) - 4)
    return round(440 * 2 ** (semitones / 12))


TICK = tune("A5", 35)
"""A choice has moved."""
ACCEPTED = tune("E5 A5", 60)
REFUSED = tune("C4 - C4", 60)
"""A press that means nothing just now."""
PUT_RIGHT = tune("G5 C6", 110)
BREATH = tune("-*3")
FANFARE = tune("C5 E5 G5 C6*2 G5 C6*5", 120)
NOBODY_WINS = tune("G5*2 F#5*2 F5*2 E5*6", 120)
CHIME = tune("C7*2 -*2")
"""Struck once for each minute left, in a timed game's last few."""
