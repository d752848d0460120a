"""What a hall sensor's level means. All in microtesla from its baseline, with pawns positive.

The figures come from the field simulation in docs/magnetics.md, not from a built board: a seated
coin reads 3,900 to 9,500 of either sign, and a pawn on the lid 680 to 1,460. With anything on top,
an empty well never left -670 to 1,840, and a coin was always below -2,480 or above 3,640.
"""

NOISE = 200
"""A level that moves less than this has not moved."""

_EMPTY = range(-1_100, 2_550)
_NOT_A_COIN = range(-2_300, 3_350)
# Hysteresis: a well turns from empty to coin outside the first, and back inside the second.
_STAYS_EMPTY = range(-1_900, 3_250)
_TURNS_EMPTY = range(-1_300, 2_600)
_OPEN_AND_EMPTY = range(-800, 800)
# A coin with the spade on it reads up to 15,000.
_POSSIBLE = range(-18_000, 18_000)
# A building's foot reads 780 to 2,200, or up to 4,100 with a Hunter over it. A free square among
# buildings reads -650 to 150.
_ANY_PIECE = range(-850, 4_600)
_TURNS_COVERED = range(550, _STAYS_EMPTY.stop)
_STAYS_COVERED = range(350, _STAYS_EMPTY.stop)

# A bump shifts a coin by over 400 one time in fourteen, and taking that for a pawn would show
# where the coin is. Missing a pawn only costs a press of a button, so the bar is set above the
# weakest pawns: under one in twenty is missed, and under one bumped coin in a hundred passes.
_PAWN_STEP = range(800, 2_400)


def holds_coin(level: int, held_one: bool) -> bool:
    return level not in (_TURNS_EMPTY if held_one else _STAYS_EMPTY)


def is_covered(level: int, was_covered: bool) -> bool:
    return level in (_STAYS_COVERED if was_covered else _TURNS_COVERED)


def is_stacked(level: int) -> bool:
    return _STAYS_COVERED.stop <= level < _ANY_PIECE.stop


def is_unclear(level: int) -> bool:
    return level in _NOT_A_COIN and level not in _EMPTY


def has_drifted(level: int) -> bool:
    return level in _NOT_A_COIN and level not in _ANY_PIECE


def is_loose_coin(level_with_lid_off: int) -> bool:
    return level_with_lid_off in _NOT_A_COIN and level_with_lid_off not in _OPEN_AND_EMPTY


def may_still_be_loose(level_with_lid_off: int, level: int) -> bool:
    """A pawn on the lid can cancel a negative coin's field, but only adds to a positive one's."""
    return level_with_lid_off < 0 or level >= _TURNS_COVERED.start


def is_impossible(level: int) -> bool:
    return level not in _POSSIBLE


def is_pawn_step(step: int) -> bool:
    return abs(step) in _PAWN_STEP


def could_hide_a_pawn(step: int, *, has_lasted: bool) -> bool:
    """One that has not lasted counts only if it is more than a bump makes."""
    return abs(step) >= (_PAWN_STEP.start if has_lasted else _PAWN_STEP.stop)


def is_hunter_step(before: int, after: int) -> bool:
    """A Hunter comes and goes over a foot, at levels that no seated coin has."""
    return is_pawn_step(after - before) and min(before, after) in _TURNS_COVERED


def is_spill(step: int) -> bool:
    """A Hunter moves the squares beside it a little, which may tip them over `NOISE`."""
    return abs(step) < 2 * NOISE


def is_leap(level: int, step: int) -> bool:
    """Whether a step is more than any pawn, building or bump makes: a coin's, or a fault's."""
    is_a_foot = level in _ANY_PIECE and level + step in _ANY_PIECE
    return abs(step) >= _PAWN_STEP.stop and not is_a_foot
