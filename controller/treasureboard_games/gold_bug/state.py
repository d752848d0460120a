"""The nouns of The Gold Bug: its options, its state, and what each viewer is shown."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from treasureboard.board.text import translator
from treasureboard.games.options import EasyBots
from treasureboard.games.rules import BaseOptions, Seat, Viewer
from treasureboard_games.gold_bug.actions import BugAction
from treasureboard_games.gold_bug.tiles import Clue, Id, Tile, Tiles
from treasureboard_games.gold_bug.town import TOWN_SQUARE, Building, Place, Squares, Town

tr = translator(__name__)


class Options(BaseOptions, frozen=True):
    plain_town: Annotated[
        bool,
        Meta(
            title=tr.mark("Plain town"),
            description=tr.mark("Only the designer's five buildings have tokens."),
        ),
    ] = False
    no_dead_trails: Annotated[
        bool,
        Meta(
            title=tr.mark("No dead trails"),
            description=tr.mark("Every red ID is in town, so any symbol can win."),
        ),
    ] = False
    quick_town: Annotated[
        bool,
        Meta(
            title=tr.mark("Quick town"), description=tr.mark("The referee lays out the buildings.")
        ),
    ] = False
    clues_to_win: Annotated[
        int,
        Meta(
            title=tr.mark("Clues to win"),
            description=tr.mark("How many of one symbol you need."),
            ge=2,
            le=5,
        ),
    ] = 5
    signposts: Annotated[
        bool,
        Meta(
            title=tr.mark("Signposts"),
            description=tr.mark("Everyone is told where the red IDs lie."),
        ),
    ] = False
    easy_bots: EasyBots = False


class Phase(StrEnum):
    """What the game waits for."""

    UNPACK = "unpack"
    """On the board: the empty tray, the Square and the File Cards."""
    WHO_STARTS = "who_starts"
    PLAN = "plan"
    CHOOSE = "choose"
    """A `choose`."""
    DEAL = "deal"
    """The tiles of the building in `placing`. On the board, they come from the reader."""
    PLACE = "place"
    """A `place`."""
    SPARES = "spares"
    """On the board: the spare clues, to be put in the Square."""
    ACT = "act"
    """A turn's one action: `move`, `return`, `search`, `take`, `spend`, `summon` or `unlock`."""
    OFFER = "offer"
    """An `offer`."""
    SWAP = "swap"
    """A `swap`."""
    EXTRA = "extra"
    """An `extra`, or `done`."""
    LOOK = "look"
    """`done`, since there is nothing to swap."""
    PAY = "pay"
    """A `pay`, from the rival who was summoned."""
    OVER = "over"


class Pile(Struct, frozen=True):
    """What lies under a building, or in the Square, which has no ID."""

    tiles: Tiles = ()
    id: Id | None = None


class Sighting(Struct, frozen=True):
    """What one player last saw of a place. Null is what they have not seen."""

    tiles: Tiles | None = None
    id: Id | None = None
    stale: bool = False
    """Someone else may have changed the tiles since. An ID never moves."""


class Deed(Struct, frozen=True, kw_only=True):
    """The action of a turn. The last three fields are null but for `seat` and `rival`."""

    seat: Seat
    kind: Literal["move", "return", "search", "take", "spend", "summon", "unlock"]
    token: Building | None = None
    """Taken, spent or demanded."""
    place: Place | None = None
    """Entered, searched, locked, unlocked or looked at."""
    then: Place | None = None
    rival: Seat | None = None
    """Robbed, questioned, looked at, put out of a building or summoned."""
    for_clue: bool = False
    """A summons demands a clue, and not a token."""
    symbol: Clue | None = None
    """Named to the rival."""
    gave: Tiles | None = None
    """What left the card of `seat`; or at the Library, what is on offer."""
    got: Tiles | None = None

    def involves(self, viewer: Viewer) -> bool:
        return viewer is not None and viewer in (self.seat, self.rival)


class Mystery(Struct, frozen=True, kw_only=True):
    options: Options
    cards: tuple[Tiles, ...]
    hunters: tuple[Place, ...]
    tokens: tuple[tuple[Building, ...], ...]
    seen: tuple[Mapping[Place, Sighting], ...]
    cards_seen: tuple[Mapping[Seat, Tiles], ...]
    stale_cards: frozenset[tuple[Seat, Seat]] = frozenset()
    """Pairs of a viewer and a rival whose card may have changed since the viewer saw it."""
    piles: Mapping[Place, Pile]
    town: Town = (TOWN_SQUARE,)
    plan: Town = ()
    """In a quick town, the whole of it."""
    mirrors: bool = False
    """The buildings are drawn on screens, so they may be turned over."""
    phase: Phase = Phase.UNPACK
    starter: Seat = 0
    seat: Seat = 0
    turns: int = 0
    """How many have ended."""
    placing: Building | None = None
    lock: Building | None = None
    deed: Deed | None = None
    """This turn's, once it is chosen, and until then the last turn's."""
    solved: Clue | None = None

    @property
    def players(self) -> int:
        return len(self.cards)

    @property
    def next_seat(self) -> Seat:
        return (self.seat + 1) % self.players

    @property
    def here(self) -> Place:
        """Where the Hunter is whose turn it is."""
        return self.hunters[self.seat]

    @property
    def searching(self) -> Place | None:
        return self.deed.place if self.deed and self.phase in _IN_A_SEARCH else None

    @property
    def summoned(self) -> Seat | None:
        """The rival who has yet to pay."""
        return self.deed.rival if self.phase is Phase.PAY and self.deed else None

    @property
    def chooser(self) -> Seat:
        """The seat whose choice is awaited."""
        return self.seat if self.summoned is None else self.summoned


_IN_A_SEARCH = frozenset({Phase.OFFER, Phase.SWAP, Phase.EXTRA, Phase.LOOK})


class PlaceView(Struct, frozen=True, kw_only=True):
    place: Place
    squares: Squares
    touches: tuple[Place, ...]
    tiles: int
    """How many lie there, not counting the ID."""
    pool: int | None
    """How many of its tokens nobody holds. Null if it has no token."""


class BugSecrets(Struct, frozen=True):
    cards: tuple[Tiles, ...]
    piles: Mapping[Place, Pile]


class BugView(Struct, frozen=True, kw_only=True):
    phase: Phase
    turn: Seat | None
    """Whose turn it is, or who is placing. While a summons is paid, still the summoner."""
    turns: int
    """How many have ended."""
    clues_to_win: int
    town: tuple[PlaceView, ...]
    """On a 10x10 grid: the Square, then the buildings in the order of their placing."""
    to_place: int
    """How many buildings the town still lacks."""
    unbuilt: Mapping[Building, Squares]
    """During set-up, the shape of each building that is not in town, in the north-west corner."""
    placing: Building | None
    """The building that has been taken and not yet placed. Its tiles are in its placer's `seen`."""
    hunters: tuple[Place, ...]
    tokens: tuple[tuple[Building, ...], ...]
    card_sizes: tuple[int, ...]
    lock: Building | None
    searching: Place | None
    """The place that is open. Its tiles are in the searcher's `seen`."""
    deed: Deed | None
    """This turn's action once it is chosen, and until then the last turn's."""
    solved: Clue | None
    """The winning symbol."""
    revealed: BugSecrets | None
    """Null until the game is over."""

    card: Tiles | None
    """The viewer's File Card. Null for a spectator, whose `cards_seen` is empty."""
    seen: Mapping[Place, Sighting]
    """With the signposts, which are all that a spectator has."""
    cards_seen: Mapping[Seat, Tiles]
    """Rivals' cards, as they were when the viewer last spent the Inn's token on them."""
    stale_cards: tuple[Seat, ...]
    """Those of `cards_seen` that may have changed since, going by what everyone saw."""


class SummonForClue(Struct, frozen=True, tag="summon_for_clue"):
    """A summons on the buttons, which leave its symbol to be whispered."""

    rival: Seat


SlotView = Tile | Literal["empty", "unsettled", "rejected"]
Choice = BugAction | SummonForClue | Tile
"""What the board's buttons can pick: an action, a summons, or a tile that nothing can read."""


class Sensed(Struct, frozen=True):
    """On the board, a seat's `match.sensed`: what its hands are doing, before it is recorded."""

    rack: tuple[SlotView, ...] | None
    """The seven slots from the left; `rejected` is a tile not seated. Null while unread."""
    reader: Tiles = ()
    """What this seat has shown the reader so far, for a new building or a recount."""
    choice: Choice | None = None
    """What this seat has picked with Next and Back, and OK would take."""
