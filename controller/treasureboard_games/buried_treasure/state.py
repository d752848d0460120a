"""The nouns of Buried Treasure: its map and cards, options, state, actions and view."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from treasureboard.board.squares import Square, squares
from treasureboard.board.text import translator
from treasureboard.games.options import EasyBots
from treasureboard.games.rules import BaseAction, BaseOptions, Seat

tr = translator(__name__)

SIDE = 7
MAP = squares(SIDE)

Card = str
"""A row's letter or a column's number, so the two characters of a square are its two cards."""
ROWS, COLUMNS = "ABCDEFG", "1234567"
CARDS = (*ROWS, *COLUMNS)


class Options(BaseOptions, frozen=True):
    single_token: Annotated[
        bool,
        Meta(
            title=tr.mark("Single token"),
            description=tr.mark("One token each, which steps a square a turn."),
        ),
    ] = False
    last_call: Annotated[
        bool,
        Meta(
            title=tr.mark("Last call"), description=tr.mark("From round 21, every turn is a claim.")
        ),
    ] = False
    neighbour_only: Annotated[
        bool,
        Meta(
            title=tr.mark("Neighbour only"),
            description=tr.mark("Only the player on your left answers."),
        ),
    ] = False
    eight_digs: Annotated[
        bool,
        Meta(
            title=tr.mark("Eight digs"),
            description=tr.mark("Then you must claim. Not with Single token."),
        ),
    ] = False
    hints: Annotated[
        bool,
        Meta(
            title=tr.mark("Hints"),
            description=tr.mark("A dig beside the chest is Warm. Others are Cold."),
        ),
    ] = False
    finders_keepers: Annotated[
        bool,
        Meta(
            title=tr.mark("Finders keepers"),
            description=tr.mark("Dig on the chest to win. Nobody has to claim."),
        ),
    ] = False
    easy_bots: EasyBots = False


class Phase(StrEnum):
    BURY = "bury"
    DEAL = "deal"
    WHO_STARTS = "who_starts"
    CHOOSE = "choose"
    REPLACE = "replace"
    """A token has been picked up, and must go down elsewhere."""
    FOLLOW_UP = "follow_up"
    OVER = "over"


Hint = Literal["warm", "cold"]


class Dug(Struct, frozen=True, omit_defaults=True):
    seat: Seat
    square: Square
    maybe: tuple[Seat, ...]
    """Those who said Maybe, in order."""
    no: Seat | None
    hint: Hint | None = None


class Claimed(Struct, frozen=True):
    seat: Seat
    square: Square


class Island(Struct, frozen=True, kw_only=True):
    options: Options
    hands: tuple[tuple[Card, ...], ...]
    tokens: tuple[tuple[Square, ...], ...]
    """Each seat's, oldest first."""
    treasure: Square | None = None
    phase: Phase = Phase.BURY
    seat: Seat = 0
    starter: Seat = 0
    round: int = 1
    turns: int = 0
    """How many have ended."""
    lifted: Square | None = None
    digs: tuple[Dug, ...] = ()
    wrong_claims: tuple[Claimed, ...] = ()
    winner: Seat | None = None

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def out(self) -> tuple[Seat, ...]:
        return tuple(claimed.seat for claimed in self.wrong_claims)


class Dig(BaseAction, frozen=True, tag="dig"):
    at: Square


class PickUp(BaseAction, frozen=True, tag="pick_up"):
    square: Square = field(name="from")


class Claim(BaseAction, frozen=True, tag="claim"):
    at: Square


class EndTurn(BaseAction, frozen=True, tag="end_turn"):
    pass


IslandAction = Dig | PickUp | Claim | EndTurn


class IslandView(Struct, frozen=True, kw_only=True):
    phase: Phase
    turn: Seat | None
    round: int
    must_claim: bool
    finders_keepers: bool
    tokens: tuple[tuple[Square, ...], ...]
    spare: tuple[int, ...]
    """Each seat's tokens that are not on the map."""
    lifted: Square | None
    digs: tuple[Dug, ...]
    wrong_claims: tuple[Claimed, ...]
    you: Seat | None
    hands: tuple[tuple[Card, ...] | None, ...]
    """One's own, and at the end, everyone's."""
    treasure: Square | None
    """For one who has claimed, and at the end, for everyone."""


class IslandSecrets(Struct, frozen=True):
    treasure: Square | None
    hands: tuple[tuple[Card, ...], ...]
