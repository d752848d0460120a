"""The nouns of Treasure Hunt: its options, state, actions and view."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from treasureboard.board.squares import Side, Square
from treasureboard.board.text import translator
from treasureboard.games.hints import Heat
from treasureboard.games.options import EasyBots
from treasureboard.games.rules import BaseAction, BaseOptions, Seat

tr = translator(__name__)


class Options(BaseOptions, frozen=True):
    side: Annotated[
        Side | None,
        Meta(
            title=tr.mark("Beach size"),
            description=tr.mark("Squares along each side. The board must fit it."),
        ),
    ] = None
    diagonals: Annotated[
        bool,
        Meta(
            title=tr.mark("Diagonals"),
            description=tr.mark("A 1 lets you step in all eight directions."),
        ),
    ] = False
    from_memory: Annotated[
        bool,
        Meta(
            title=tr.mark("From memory"),
            description=tr.mark("Earlier digs are not marked or listed."),
        ),
    ] = False
    high_tide: Annotated[
        bool,
        Meta(
            title=tr.mark("High tide"),
            description=tr.mark("After 60 rounds, the fullest home wins."),
        ),
    ] = False
    coins_buried: Annotated[
        Annotated[int, Meta(ge=4, le=12)] | None,
        Meta(
            title=tr.mark("Coins buried"),
            description=tr.mark("Unless given, 7 to 12, by how many play."),
        ),
    ] = None
    target: Annotated[
        Annotated[int, Meta(ge=1, le=6)] | None,
        Meta(
            title=tr.mark("Coins to win"),
            description=tr.mark("Unless given, 2 to 4, by how many play."),
        ),
    ] = None
    hints: Annotated[
        bool,
        Meta(
            title=tr.mark("Hints"),
            description=tr.mark("A dug square is cold, warm or hot, by the coins beside it."),
        ),
    ] = False
    easy_bots: EasyBots = False


class Phase(StrEnum):
    """From `STEAL` on, a phase is named for the first thing that the turn still allows."""

    SHAKE = "shake"
    WHO_STARTS = "who_starts"
    ROLL = "roll"
    ROLLING = "rolling"
    MOVE = "move"
    STEAL = "steal"
    STEALING = "stealing"
    DIG = "dig"
    TAKE = "take"
    END = "end"
    OVER = "over"


Mark = Literal["coin", "empty"]
Idleness = Literal["stuck", "fruitless"]
"""A roll leaves nothing to do at all, or only steps that reach nothing worth having."""


class Hunt(Struct, frozen=True, kw_only=True):
    options: Options
    side: int
    homes: tuple[Square, ...]
    pawns: tuple[Square, ...]
    carrying: tuple[bool, ...]
    banked: tuple[int, ...]
    coins: frozenset[Square] = frozenset()
    from_bank: bool = False
    dug: frozenset[Square] = frozenset()
    phase: Phase = Phase.SHAKE
    seat: Seat = 0
    turns: int = 0
    """How many have ended."""
    digs: int = 0
    last_dug: Square | None = None
    roll: str | None = None
    victim: Seat | None = None
    steal_roll: str | None = None
    digging: Square | None = None
    """The square dug this turn."""
    has_taken: bool = False
    """A coin, from that square."""
    winners: tuple[Seat, ...] = ()

    @property
    def players(self) -> int:
        return len(self.homes)

    @property
    def here(self) -> Square:
        """Where the pawn of the seat that is due stands."""
        return self.pawns[self.seat]


class Roll(BaseAction, frozen=True, tag="roll"):
    pass


class MoveTo(BaseAction, frozen=True, tag="move"):
    to: Square


class Steal(BaseAction, frozen=True, tag="steal"):
    victim: Seat = field(name="from")


class Dig(BaseAction, frozen=True, tag="dig"):
    pass


class Take(BaseAction, frozen=True, tag="take"):
    pass


class EndTurn(BaseAction, frozen=True, tag="end_turn"):
    pass


HuntAction = Roll | MoveTo | Steal | Dig | Take | EndTurn


class Shaken(Struct, frozen=True, tag="shaken", omit_defaults=True):
    """Where a shake left the coins: an outcome at first, and a correction after that."""

    side: Side
    coins: tuple[Square, ...]
    from_bank: bool = False
    """The board's wells are empty. The referee chose the squares, and finds come from a bank."""


class Seen(Struct, frozen=True, tag="seen"):
    """A correction: what the players see in a well whose sensor is set aside."""

    square: Square
    coin: bool


class HuntView(Struct, frozen=True, kw_only=True):
    side: int
    target: int
    hidden: int
    """How many coins are still buried."""
    from_bank: bool
    """Whether the referee has buried them on a board, so that a find is taken from the bank."""
    phase: Phase
    turn: Seat | None
    round: int
    last_round: int | None
    roll: str | None
    reach: tuple[Square, ...]
    """Where the roll leads, until the move is made."""
    steal_roll: str | None
    homes: tuple[Square, ...]
    pawns: tuple[Square, ...]
    carrying: tuple[bool, ...]
    banked: tuple[int, ...]
    dug: Mapping[Square, Mark]
    digging: Square | None
    left_buried: tuple[Square, ...] | None
    """Null until the game is over."""
    hints: Mapping[Square, Heat]
    """One for each square of `dug`, or none at all without the house rule."""
    idle: Idleness | None
    """Null unless a roll is waiting for its move, and offers nothing."""


class HuntSecrets(Struct, frozen=True):
    coins: tuple[Square, ...]
