"""The nouns of Crack on the Treasure: its options, state, actions and view."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from treasureboard.board.cues import CoinSide
from treasureboard.board.text import translator
from treasureboard.games.options import EasyBots
from treasureboard.games.rules import BaseAction, BaseOptions, Seat
from treasureboard.games.tuples import with_seat
from treasureboard_games.crack_on_the_treasure.sea import (
    FAST_WAVE,
    SLOW_WAVE,
    START,
    Chart,
    Element,
    Environment,
    Hex,
    Loot,
    Piece,
)

tr = translator(__name__)

BUILD_POINTS = 5
FULL_CREW = 6


class Options(BaseOptions, frozen=True):
    quick_chart: Annotated[
        bool,
        Meta(
            title=tr.mark("Quick chart"),
            description=tr.mark("The referee lays out the hazards and loot."),
        ),
    ] = False
    fast_wave: Annotated[
        bool,
        Meta(
            title=tr.mark("Fast wave"),
            description=tr.mark("The sea sinks in four turns instead of seven."),
        ),
    ] = False
    tailwind: Annotated[
        int,
        Meta(
            title=tr.mark("Tailwind"),
            description=tr.mark("Extra speed for every ship."),
            ge=0,
            le=3,
        ),
    ] = 0
    safe_passage: Annotated[
        bool,
        Meta(
            title=tr.mark("Safe passage"),
            description=tr.mark("Nobody fights once the wave is on its way."),
        ),
    ] = False
    easy_bots: EasyBots = False


class Phase(StrEnum):
    WHO_STARTS = "who_starts"
    CHARTING = "charting"
    PLACE = "place"
    AIM = "aim"
    BUILD = "build"
    TURN = "turn"
    UNDER_WAY = "under_way"
    """The turn is a move: the ship has sailed, or made its sacrifice."""
    TOSS = "toss"
    """A hazard or the island calls for a toss."""
    TOSSING = "tossing"
    JUMP = "jump"
    FIGHT = "fight"
    OVER = "over"


Stake = Literal[
    "whirlpool", "piranhas", "mine", "treasure", "cultivate", "sacrifice", "attack", "retreat"
]
"""What a toss decides."""


class Happened(StrEnum):
    LOOT = "loot"
    NO_ROOM = "no_room"
    MINED = "mined"
    KNOCKED_BACK = "knocked_back"
    DOCKED = "docked"
    TOOK_TREASURE = "took_treasure"
    DROPPED_TREASURE = "dropped_treasure"
    LEFT_ISLAND = "left_island"
    WRECKED = "wrecked"
    DEFEATED = "defeated"
    DROWNED = "drowned"
    RESPAWNED = "respawned"
    ELIMINATED = "eliminated"
    WAVE = "wave"
    TREASURE_LOST = "treasure_lost"
    ESCAPED = "escaped"


class News(Struct, frozen=True):
    """Something that followed from a move."""

    what: Happened
    seat: Seat
    at: Hex


class Ship(Struct, frozen=True):
    crew: int
    timber: int
    at: Hex | None = START
    """None once it is out of the game."""

    @classmethod
    def built(cls, crew: int) -> Self:
        return cls(crew, BUILD_POINTS - crew)


class Tossed(Struct, frozen=True):
    seat: Seat
    stake: Stake
    side: CoinSide


class Voyage(Struct, frozen=True, kw_only=True):
    options: Options
    builds: tuple[int | None, ...]
    """Each seat's crew, once it has chosen."""
    chart: Chart
    ships: tuple[Ship, ...] = ()
    """Empty until every build is in."""
    phase: Phase = Phase.WHO_STARTS
    first: Seat = 0
    turn: Seat = 0
    """Whose regular turn it is."""
    seat: Seat = 0
    """Who is due: in a fight or a free turn, it may be another."""
    is_free_turn: bool = False
    turns: int = 0
    """How many have begun at sea, or been spent on laying the pool."""
    speed: int = 0
    has_sacrificed: bool = False
    aiming: Hex | None = None
    stake: Stake | None = None
    foe: Seat | None = None
    """In a fight, the ship that is not due."""
    wake: tuple[Hex, ...] = ()
    """The hexes of the latest stretch sailed, from where it began."""
    carrier: Seat | None = None
    adrift: Hex | None = None
    """Where the treasure was dropped."""
    timekeeper: Seat | None = None
    """Who carried the treasure off the island."""
    waves: int = 0
    tossed: Tossed | None = None
    """The latest toss, until the next move."""
    news: tuple[News, ...] = ()
    """Of the latest move alone."""
    winners: tuple[Seat, ...] = ()

    @property
    def players(self) -> int:
        return len(self.builds)

    @property
    def ship(self) -> Ship:
        """That of the seat that is due."""
        return self.ships[self.seat]

    @property
    def here(self) -> Hex:
        return self.where(self.seat)

    @property
    def is_unclaimed(self) -> bool:
        """Whether the treasure is still buried on the island."""
        return self.carrier is None and self.timekeeper is None

    @property
    def still_to_sink(self) -> tuple[tuple[Piece, ...], ...]:
        return (FAST_WAVE if self.options.fast_wave else SLOW_WAVE)[self.waves :]

    def where(self, seat: Seat) -> Hex:
        at = self.ships[seat].at
        assert at is not None
        return at

    def with_ship(self, seat: Seat, **changes: Any) -> Self:
        ship = replace(self.ships[seat], **changes)
        return replace(self, ships=with_seat(self.ships, seat, ship))

    def telling(self, what: Happened, seat: Seat, at: Hex) -> Self:
        return replace(self, news=(*self.news, News(what, seat, at)))


class Place(BaseAction, frozen=True, tag="place"):
    element: Element
    at: Hex


class Aim(BaseAction, frozen=True, tag="aim"):
    toward: Hex


class Build(BaseAction, frozen=True, tag="build"):
    crew: int
    timber: int


class Sail(BaseAction, frozen=True, tag="sail"):
    to: Hex


class Sacrifice(BaseAction, frozen=True, tag="sacrifice"):
    pass


class Cultivate(BaseAction, frozen=True, tag="cultivate"):
    pass


class Search(BaseAction, frozen=True, tag="search"):
    pass


class Toss(BaseAction, frozen=True, tag="toss"):
    pass


class Jump(BaseAction, frozen=True, tag="jump"):
    to: Hex


class Fight(BaseAction, frozen=True, tag="fight"):
    rival: Seat


class Attack(BaseAction, frozen=True, tag="attack"):
    pass


class Retreat(BaseAction, frozen=True, tag="retreat"):
    pass


class EndTurn(BaseAction, frozen=True, tag="end_turn"):
    pass


Tossing = Sacrifice | Cultivate | Search | Toss | Attack | Retreat
"""The actions that include a toss."""
VoyageAction = Place | Aim | Build | Sail | Jump | Fight | EndTurn | Tossing


class Route(Struct, frozen=True):
    cost: int
    path: tuple[Hex, ...]
    """Every hex entered, up to the one where the ship comes to rest."""


class VoyageView(Struct, frozen=True, kw_only=True):
    phase: Phase
    turn: Seat | None
    is_free_turn: bool
    environment: Mapping[Hex, Environment]
    currents: Mapping[Hex, Hex]
    loot: Mapping[Hex, Loot]
    sunken: tuple[Piece, ...]
    pool: Mapping[Element, int]
    aiming: Hex | None
    built: tuple[bool, ...]
    ships: tuple[Ship, ...]
    speed: int
    routes: Mapping[Hex, Route]
    """For each hex that the ship which is due may sail to."""
    wake: tuple[Hex, ...]
    stake: Stake | None
    tossed: Tossed | None
    foe: Seat | None
    carrier: Seat | None
    treasure: Hex | None
    """Null once it has sunk."""
    timekeeper: Seat | None
    still_to_sink: tuple[tuple[Piece, ...], ...]


class VoyageSecrets(Struct, frozen=True):
    builds: tuple[Build | None, ...]
