"""What the hands have begun in this turn and not finished."""

from msgspec import Struct

from treasureboard.board.squares import Square
from treasureboard.games.at_table import Situation
from treasureboard.games.by_hand.errands import Errands
from treasureboard.games.by_hand.lid import UNWATCHED, MoveLid
from treasureboard.games.moves import Act
from treasureboard_games.treasure_hunt.state import Hunt, HuntAction


class Gesture(Struct, frozen=True, kw_only=True):
    errands: Errands = ()

    pawn_lifted: bool = False
    awaited: frozenset[Square] = frozenset()
    """Squares that some other pawn was lifted from, and will be put back on."""
    proposed: Square | None = None
    is_sensed: bool = False
    """The proposal came from the pawn itself, and nobody need have looked at it."""
    stepping: bool = False
    """The proposal came from Next or Back, which should go on stepping past a steal."""
    victim: int = 0
    """An index into those who could be robbed."""
    declined: bool = False
    remind_at: float | None = None

    looking: Square | None = None
    """A well being dug, whose sensor is set aside: the players are asked what it holds."""
    lid: MoveLid = UNWATCHED
    """Of the square dug this turn."""
    leaves_coin: bool = False
    """Back was pressed over a coin that the referee buried, so it is not taken with the lid."""
    owes_the_bank: bool = False
    """A dig has been taken back, and its find is still in the player's hand."""
    early_roll: bool = False
    """The next player pressed Roll before the scans had shown whether the coin was taken."""

    rolled_at: float | None = None
    """When Roll was pressed, for as long as nothing suggests that the pawn has moved since."""
    felt: frozenset[Square] = frozenset()
    """Squares whose pawn would be sensed leaving. Unlike the rest, this outlasts a turn."""
    spare_oks: int = 0
    spare_until: float = 0.0
    """A stay has just ended a turn, and so many presses of OK may yet come for it until then."""


def acts(hunt: Hunt, *actions: HuntAction) -> tuple[Act, ...]:
    return tuple(Act(hunt.seat, action) for action in actions)


def uses_bank(situation: Situation[Hunt]) -> bool:
    """Whether the record alone says what the wells hold."""
    return situation.state.from_bank or not situation.readings.board.senses_coins
