"""What a search allows, in each sentence that says so."""

from typing import NamedTuple

from treasureboard.board.text import translator
from treasureboard_games.gold_bug import turn
from treasureboard_games.gold_bug.choices import LIBRARY_SWAPS
from treasureboard_games.gold_bug.state import Mystery, Phase

tr = translator(__name__)


class Allowance(NamedTuple):
    """`lift`, `put_back` and `again` are still to be given to `tr`, with their values."""

    lift: str
    put_back: str
    aloud: str
    too_many: str = ""
    again: str = ""
    lesson: str = ""


_LOOK = Allowance(
    lift=tr.mark("{name}: lift {place} and look at it."),
    put_back=tr.mark("{name}: look at it, then put {place} back."),
    aloud=tr("There is nothing to swap. Just look."),
    too_many=tr("That is too many: you may look at it."),
)
_THE_EXTRA = Allowance(
    lift=tr.mark("{name}: lift {place} and take one more tile if you like."),
    put_back=tr.mark("{name}: take one more tile if you like, then put {place} back."),
    aloud=tr("Take one more tile if you like."),
)
_AS_OFFERED = Allowance(
    lift=tr.mark("{name}: lift {place} and swap what you offered."),
    put_back=tr.mark("{name}: swap what you offered, then put {place} back."),
    aloud=tr("Swap what you offered."),
    too_many=tr("That is too many: you may swap what you offered."),
)
_ONE = Allowance(
    lift=tr.mark("{name}: lift {place} and swap one tile."),
    put_back=tr.mark("{name}: swap one tile, then put {place} back."),
    aloud=tr("Swap one tile."),
    too_many=tr("That is too many: you may swap one tile."),
    again=tr.mark("Lift {place} again and swap one tile (GB-9)."),
    lesson=tr(
        "Let nobody see what lies there. The ID always stays. Put the building back when you are "
        "done."
    ),
)
_UP_TO_TWO = Allowance(
    lift=tr.mark("{name}: lift {place} and swap one or two tiles."),
    put_back=tr.mark("{name}: swap one or two tiles, then put {place} back."),
    aloud=tr("Swap one or two tiles."),
    too_many=tr("That is too many: you may swap one or two tiles."),
    again=tr.mark("Lift {place} again and swap one or two tiles (GB-9)."),
)
_UP_TO_THREE = Allowance(
    lift=tr.mark("{name}: lift {place} and swap one to three tiles."),
    put_back=tr.mark("{name}: swap one to three tiles, then put {place} back."),
    aloud=tr("Swap one to three tiles."),
    too_many=tr("That is too many: you may swap one to three tiles."),
    again=tr.mark("Lift {place} again and swap one to three tiles (GB-9)."),
)
_ONE_AND_AN_EXTRA = Allowance(
    lift=tr.mark("{name}: lift {place} and swap one tile and take another if you like."),
    put_back=tr.mark("{name}: swap one tile and take another if you like, then put {place} back."),
    aloud=tr("Swap one tile, and take one more."),
    too_many=tr("That is too many: you may swap one tile and take another if you like."),
    again=tr.mark("Lift {place} again and swap one tile and take another if you like (GB-9)."),
)


def of(mystery: Mystery) -> Allowance:
    """It follows from the token and from how many tiles there are, which everyone knows."""
    assert mystery.deed is not None
    assert mystery.searching is not None
    if mystery.phase is Phase.LOOK:
        return _LOOK
    if mystery.phase is Phase.EXTRA:
        return _THE_EXTRA
    if mystery.deed.token == "library" and mystery.phase is Phase.SWAP:
        return _AS_OFFERED
    heaps = mystery.cards[mystery.seat], mystery.piles[mystery.searching].tiles
    if mystery.deed.token == "library" and (most := min(LIBRARY_SWAPS, *map(len, heaps))) > 1:
        return _UP_TO_TWO if most < LIBRARY_SWAPS else _UP_TO_THREE
    return _ONE_AND_AN_EXTRA if turn.may_take_extra(mystery) else _ONE
