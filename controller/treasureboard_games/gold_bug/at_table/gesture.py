"""What the hands have begun and not finished, and what is said about it."""

from collections.abc import Mapping
from enum import Enum, auto

from msgspec import Struct

from treasureboard.board.prompts import Prompt
from treasureboard.board.readings import Press
from treasureboard.board.samples import Button
from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import Situation
from treasureboard.games.rules import Seat
from treasureboard_games.gold_bug.actions import Summon
from treasureboard_games.gold_bug.at_table import allowances, cues
from treasureboard_games.gold_bug.at_table.buildings import Streets
from treasureboard_games.gold_bug.at_table.hunters import Hunters
from treasureboard_games.gold_bug.at_table.racks import Count, Rack
from treasureboard_games.gold_bug.state import Choice, Deed, Mystery, Phase, SummonForClue
from treasureboard_games.gold_bug.tiles import Tile
from treasureboard_games.gold_bug.town import Place

tr = translator(__name__)

OK = Press(Button.OK)
HELD_OK = Press(Button.OK, held=True)
BACK = Press(Button.BACK)


class Lift(Enum):
    """Whether the place that is to be opened has been."""

    NOT_YET = auto()
    UNWATCHED = auto()
    """It may have been, during a restart or while no scans came."""
    SEEN = auto()


class Undone(Enum):
    """Whether a swap of this search has been taken back, and if so, whether its tiles have."""

    NO = auto()
    TILES_ASTRAY = auto()
    TILES_BACK = auto()


class Errand(Struct, frozen=True):
    """Tiles that the record has moved, and that hands have yet to."""

    deed: Deed
    place: Place | None
    """To be lifted for it."""
    turns: int
    is_begun: bool = False
    """Its place has been lifted, or need not be."""
    is_undone: bool = False
    """The deed was taken back, so its tiles are to go back."""
    changes: int = 0
    """How often its racks had changed when it arose."""

    @property
    def is_secret(self) -> bool:
        return self.deed.kind == "spend" and self.deed.token == "police_station"

    @property
    def seats(self) -> tuple[Seat, ...]:
        deed = self.deed
        return (deed.seat,) if deed.rival is None else (deed.seat, deed.rival)


class Gesture(Struct, frozen=True, kw_only=True):
    racks: tuple[Rack, ...]
    hunters: Hunters
    streets: Streets = Streets()
    count: Count = Count()
    lift: Lift = Lift.UNWATCHED
    undone: Undone = Undone.NO
    stirred: frozenset[Tile] = frozenset()
    """Kinds that have left the searcher's rack for their like since the building was lifted."""
    opened: frozenset[Place] = frozenset()
    """Lifted since every piece was last in its place."""
    unread: frozenset[tuple[Seat, Place]] = frozenset()
    """Who has searched where while their rack could not be read, until it is found right."""
    amiss: frozenset[Seat] = frozenset()
    """Those who are asked to put their tiles right."""
    is_reader_cluttered: bool = False
    errands: tuple[Errand, ...] = ()
    choice: Choice | None = None
    summons: Summon | SummonForClue | None = None
    """Announced, and waiting for its tiles to change hands."""
    choices_shown: int = 0
    """Each is shown with a sound."""


class Advice(Struct, frozen=True):
    prompt: Prompt | None = None
    hint: str = ""
    whispers: Mapping[Seat, str] = {}
    """What a seat's own phone says in place of the prompt's text."""
    lesson: str = ""


def put_right(situation: Situation[Mystery], whispers: Mapping[Seat, str]) -> Advice:
    """Whatever is wrong with someone's tiles, the table hears the same."""
    seat, mystery = min(whispers), situation.state
    who = situation.players[seat].name
    text = tr("{name} is putting something right. Their phone says what.", name=who)
    # With no phone, the rule of the moment is all the help that gives nothing away.
    if seat == mystery.seat and mystery.searching:
        rule = sentences(allowances.of(mystery).aloud, tr("The ID belongs under the building."))
    elif seat == mystery.seat and mystery.phase in (Phase.CHOOSE, Phase.DEAL):
        rule = tr("You need three clues and one ID. Back starts again.")
    else:
        rule = tr("Your rack must hold what it held before.")
    aloud = sentences(tr("{name}, check your tiles.", name=who), rule)
    return Advice(cues.PUT_RIGHT(text.aloud(aloud), seat=seat), whispers=whispers)
