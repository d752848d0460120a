"""The nouns of Busted: its options, state, actions and view."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from treasureboard.board.text import translator
from treasureboard.games.options import EasyBots
from treasureboard.games.rules import BaseAction, BaseOptions, Seat

tr = translator(__name__)

Artefact = Literal["bronze", "copper", "ivory", "jade", "pottery", "silver"]
Card = Literal[Artefact, "bust"]
Cards = tuple[Card, ...]

SETS: tuple[Artefact, ...] = get_args(Artefact)
SET_SIZE = 6
BUST: Card = "bust"
DECK: Cards = (*(artefact for artefact in SETS for _ in range(SET_SIZE)), BUST)

NAMES: Mapping[Card, str] = {
    "bronze": tr("bronze"),
    "copper": tr("copper"),
    "ivory": tr("ivory"),
    "jade": tr("jade"),
    "pottery": tr("pottery"),
    "silver": tr("silver"),
    "bust": tr("bust"),
}


def heap(*cards: Card) -> Cards:
    return tuple(sorted(cards))


def is_display(hand: Cards, cards_to_win: int) -> bool:
    """BU-19 and BU-25: enough of one set, and nothing else."""
    return len(hand) >= cards_to_win and hand[0] == hand[-1]


MOST_DISCARDS = 3
UNTIMED_ROUNDS = 40
STOCKTAKE_EVERY = 8


class Options(BaseOptions, frozen=True):
    stocktake: Annotated[
        bool,
        Meta(
            title=tr.mark("Stocktake"),
            description=tr.mark(
                "Every eighth round, everyone keeps one set and discards the rest. "
                "Recommended: it stops a hoarder."
            ),
        ),
    ] = False
    accuser_swaps: Annotated[
        bool,
        Meta(
            title=tr.mark("Accuser swaps"),
            description=tr.mark("A wrong accusation earns the accuser the swap."),
        ),
    ] = False
    even_deal: Annotated[
        bool,
        Meta(
            title=tr.mark("Even deal"),
            description=tr.mark("Cards are dealt singly instead of in pairs."),
        ),
    ] = False
    untimed: Annotated[
        bool,
        Meta(
            title=tr.mark("Untimed"),
            description=tr.mark("The bust wins after 40 rounds, with no clock."),
        ),
    ] = False
    minutes: Annotated[
        int,
        Meta(
            title=tr.mark("Minutes"), description=tr.mark("How long the clock runs."), ge=1, le=120
        ),
    ] = 60
    dealer: Annotated[
        Annotated[int, Meta(ge=1, le=6)] | None,
        Meta(
            title=tr.mark("Dealer"),
            description=tr.mark("Which player deals: 1 for the first, and so on."),
        ),
    ] = None
    cards_to_win: Annotated[
        int,
        Meta(
            title=tr.mark("Cards to win"),
            description=tr.mark("How many of one set are enough."),
            ge=4,
            le=6,
        ),
    ] = SET_SIZE
    easy_bots: EasyBots = False


class Phase(StrEnum):
    WHO_DEALS = "who_deals"
    DEAL = "deal"
    TURN = "turn"
    KEEP = "keep"
    """The second half of a Gold move."""
    ACCUSER_SWAP = "accuser_swap"
    STOCKTAKE = "stocktake"
    OVER = "over"


class Museum(Struct, frozen=True, kw_only=True):
    options: Options
    phase: Phase
    dealer: Seat
    hands: tuple[Cards, ...]
    collected: tuple[Cards, ...]
    """What each seat was seen to collect, and has not been seen to discard."""
    keeping: tuple[Artefact | None, ...]
    """Each seat's choice in a stocktake that is under way."""
    discards: Cards = ()
    centre: Card | None = None
    centre_known_to: tuple[Seat | None, ...] = ()
    """Whoever laid it there, or every viewer after a Gold move."""
    is_busted: bool = False
    swap_rights: frozenset[Seat] = frozenset()
    has_swapped: bool = False
    turns: int = 0
    """How many have ended."""
    winners: tuple[Seat, ...] = ()

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def seat(self) -> Seat:
        """Whose turn it is."""
        return (self.dealer + 1 + self.turns) % self.players


class Discard(BaseAction, frozen=True, tag="discard"):
    cards: Cards

    def __post_init__(self) -> None:
        force_setattr(self, "cards", heap(*self.cards))


class Collect(BaseAction, frozen=True, tag="collect"):
    card: Card


class Nominate(BaseAction, frozen=True, tag="nominate"):
    rival: Seat


class Swap(BaseAction, frozen=True, tag="swap"):
    card: Card


class GoldMove(BaseAction, frozen=True, tag="gold_move"):
    pass


class Keep(BaseAction, frozen=True, tag="keep"):
    set: Artefact


class Pass(BaseAction, frozen=True, tag="pass"):
    pass


MuseumAction = Discard | Collect | Nominate | Swap | GoldMove | Keep | Pass


class MuseumSecrets(Struct, frozen=True):
    hands: tuple[Cards, ...]
    centre: Card | None
    keeping: tuple[Artefact | None, ...]


class MuseumView(Struct, frozen=True, kw_only=True):
    phase: Phase
    turn: Seat | None
    dealer: Seat | None
    round: int
    last_round: int | None
    cards_to_win: int
    next_stocktake: int | None
    """The round after which it comes."""
    hand_sizes: tuple[int, ...]
    collected: tuple[Cards, ...]
    discards: Cards
    is_busted: bool
    swap_rights: tuple[bool, ...]
    has_chosen: tuple[bool, ...]
    """In a stocktake that is under way."""
    centre: Card | None
    """Null unless this viewer knows it."""
    hand: Cards | None
    keeping: Artefact | None
    all_hands: tuple[Cards, ...] | None
    """Null until the game is over."""
