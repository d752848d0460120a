"""A builder's mistakes, as a map from each square to the one that its sensors answer as."""

from collections.abc import Iterable

from treasureboard.board.layout import MODULE_SIDE
from treasureboard.board.squares import Square, position, square_at, squares
from treasureboard.sim.faults import Fault


def rewired(
    base: int, on: Iterable[tuple[Fault, object]], lights: bool = False
) -> list[int] | None:
    """Give, in reading order, the index that each square answers as. None if all is well."""
    mistakes = [
        (fault, at)
        for fault, at in on
        if fault in (Fault.SWAP_MODULES, Fault.TURN_MODULE)
        or (fault is Fault.SWAP_CHANNELS and not lights)
    ]
    if not mistakes:
        return None
    answers = list(squares(base))
    for fault, at in mistakes:
        assert isinstance(at, str)
        answers = [_through(fault, at, square, base) for square in answers]
    return [squares(base).index(square) for square in answers]


def _through(fault: Fault, at: Square, square: Square, base: int) -> Square:
    (row, column), (at_row, at_column) = position(square), position(at)
    top, left = at_row - at_row % MODULE_SIDE, at_column - at_column % MODULE_SIDE
    is_level_with_it = top <= row < top + MODULE_SIDE
    if fault is Fault.SWAP_MODULES and is_level_with_it:
        return square_at(row, (column + MODULE_SIDE) % base)
    if fault is Fault.TURN_MODULE and is_level_with_it and left <= column < left + MODULE_SIDE:
        return square_at(top + column - left, left + MODULE_SIDE - 1 - (row - top))
    if fault is Fault.SWAP_CHANNELS:
        beside = square_at(at_row, at_column + (1 if at_column == left else -1))
        return {at: beside, beside: at}.get(square, square)
    return square
