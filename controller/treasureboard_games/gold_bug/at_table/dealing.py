"""Dealing mixed tiles back to where the record has them, so that nobody learns what lies where.

Someone seats each tile in the reader without looking, and is told only where it goes. Each kind's
places are shuffled, the box among them, so the order in which they are named tells nothing.
"""

from collections.abc import Collection, Iterator
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from treasureboard.board.readings import Readings
from treasureboard.board.tiles import READER
from treasureboard.games.rules import Seat
from treasureboard.games.tuples import without
from treasureboard_games.gold_bug import setting_up, tiles
from treasureboard_games.gold_bug.at_table.racks import Count
from treasureboard_games.gold_bug.rules import RULES
from treasureboard_games.gold_bug.state import BugSecrets, Mystery
from treasureboard_games.gold_bug.tiles import Tile
from treasureboard_games.gold_bug.town import Place

Home = Seat | Place | Literal["box"]
Homing = tuple[Tile, Home]


class Deal(Struct, frozen=True):
    secrets: BugSecrets
    """What it was worked out from."""
    to_deal: tuple[Homing, ...]
    last: Homing | None = None
    """The tile that was seated last, until Back takes that back."""
    count: Count = Count()
    number: int = 0
    """Rises with each tile that is read."""

    @property
    def left(self) -> int:
        return sum(home != "box" for _, home in self.to_deal)

    @property
    def on_the_reader(self) -> int:
        return len(self.count.reader.tiles)

    def read(self, readings: Readings) -> "Deal":
        count, seated = self.count.read(READER, readings.racks[READER], readings.now)
        deal = replace(self, count=count)
        if len(seated) != 1 or deal.on_the_reader != 1:
            return deal
        homing = next((it for it in self.to_deal if it[0] == seated[0]), (seated[0], "box"))
        to_deal = without(self.to_deal, [homing])
        return replace(deal, to_deal=to_deal, last=homing, number=self.number + 1)

    def without_the_last(self) -> "Deal":
        if self.last is None:
            return self
        return replace(self, to_deal=(self.last, *self.to_deal), last=None)


def begin(mystery: Mystery, only: Collection[Seat] | None = None) -> Deal:
    """Deal every tile of the match, or `only` these seats' cards."""
    recorded = list(_homings(mystery))
    cards = (tile for seat in range(mystery.players) for tile in tiles.starting_card(seat))
    ids = setting_up.ids_in_play(mystery.options, mystery.players)
    spare = without((*tiles.ALL_CLUES, *ids, *cards), (tile for tile, _ in recorded))
    homings: list[Homing] = [it for it in recorded if only is None or it[1] in only]
    homings += [(tile, "box") for tile in spare]
    # Seeded by the secrets themselves, so that nobody can foresee it and a replay repeats it.
    Random(repr(recorded)).shuffle(homings)
    return Deal(RULES.secrets(mystery), tuple(homings))


def _homings(mystery: Mystery) -> Iterator[Homing]:
    for seat, card in enumerate(mystery.cards):
        yield from ((tile, seat) for tile in card)
    for place, pile in mystery.piles.items():
        yield from ((tile, place) for tile in (*pile.tiles, *filter(None, [pile.id])))
