"""The few things that the board can ask for without words. Every prompt shows as one of them."""

from msgspec import Struct

from treasureboard.board.cues import Light, Pattern, Tune
from treasureboard.board.tunes import tune


class Signal(Struct, frozen=True):
    """One light and one tune with one meaning. Nothing else on the board has either."""

    name: str
    light: Light
    tune: Tune


LIFT = Signal("lift", Light("#ffffff", Pattern.RISE), tune("C5 D5 E5 F5 G5 A5*2"))
"""Take off what is on the lit squares."""
PUT_BACK = Signal("put_back", Light("#ff0000", Pattern.FALL), tune("B6 F6 B6 F6 B6 F6"))
"""Put back what belongs there."""
MOVE = Signal("move", Light("#00d020", Pattern.ONE_PULSE), tune("C5 - G4 - C5 - G4"))
"""Carry a piece to the lit squares."""
YES_OR_NO = Signal("yes_or_no", Light("#0050ff", Pattern.TWO_PULSES), tune("A5*2 E5*2 B5*4"))
"""OK is yes and Back is no. Never for a yes that cannot be taken back."""
SHAKE = Signal("shake", Light("#ffb000", Pattern.THREE_PULSES), tune("C5 D5 " * 5, 55))
"""Shake the coins in: one for each lit square."""
YOUR_TURN = Signal("your_turn", Light("#00e0e0", Pattern.WINK), tune("C6 - C6 A5*3"))
"""The turn is not finished."""
LOOK = Signal("look", Light("#9000ff", Pattern.LONG_SHORT), tune("D4*4 - D4*4 - D4*4"))
"""Stop, for this needs words: listen, or look at a screen."""

SIGNALS = (LIFT, PUT_BACK, MOVE, YES_OR_NO, SHAKE, YOUR_TURN, LOOK)
