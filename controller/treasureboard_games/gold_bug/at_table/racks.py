"""The tiles in the racks, and those that pass over the reader."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from treasureboard.board.readings import SETTING_STRAIGHT
from treasureboard.board.text import translator
from treasureboard.board.tiles import SLOTS_PER_RACK, RackReading
from treasureboard.games.tuples import without
from treasureboard_games.gold_bug.state import SlotView
from treasureboard_games.gold_bug.tiles import KINDS, Tile, Tiles, in_order, spoken

tr = translator(__name__)

IN_THE_HAND = 3.0
"""Rearranging one's rack is free, so a tile may be in the hand for this many seconds."""
AT_REST = 0.3
"""Seconds for which the pieces must have been left alone before a move is read from them."""

# Seconds. A tile that is back sooner was only set straight: nobody fetches its like so fast.
_TO_FETCH_ITS_LIKE = SETTING_STRAIGHT / 2
_BARE: RackReading = tuple("empty" for _ in range(SLOTS_PER_RACK))


class Rack(Struct, frozen=True):
    slots: RackReading | None = None
    since: float = 0.0
    """When a slot last changed."""
    tiles: Tiles = ()
    """Those that were seated when each slot last came to rest."""
    rested: RackReading = _BARE
    moved_at: float = 0.0
    """When `tiles` last changed. Noise can unsettle a slot, but cannot do that."""
    earlier: Tiles | None = None
    """What they were until then, if the change was seen."""
    changes: int = 0
    """How many times a tile has been seen to come or go, other than to be set straight."""
    moved: Tiles = ()
    """The kinds that came or went in the last such change."""
    moved_before: float = 0.0
    """When the change before that was."""
    rested_earlier: RackReading | None = None
    """The slots until the last change."""
    is_refilled: bool = False
    """The last change left every slot as it was two changes ago."""

    @property
    def is_clear(self) -> bool:
        """Every slot is either empty or holds a seated tile."""
        return self.slots == self.rested

    def left_alone(self, now: float) -> float:
        return now - (self.moved_at if self.is_clear else self.since)

    def holds(self, card: Tiles) -> bool:
        return self.is_clear and self.tiles == card

    def differs_from(self, card: Tiles) -> bool:
        return self.slots is not None and not self.holds(card)

    def read(self, slots: RackReading | None, now: float) -> "Rack":
        if slots == self.slots:
            return self
        rested = tuple(
            before if slot in ("unsettled", "rejected") else slot
            for before, slot in zip(self.rested, slots or self.rested, strict=True)
        )
        tiles = in_order(KINDS[slot] for slot in rested if isinstance(slot, int))
        rack = replace(self, slots=slots, since=now, tiles=tiles, rested=rested)
        if self.slots is None:
            return replace(rack, moved_at=now, earlier=None, moved=())
        return rack if tiles == self.tiles else self._changed_to(rack)

    def _changed_to(self, rack: "Rack") -> "Rack":
        is_back = rack.tiles == self.earlier and len(rack.tiles) > len(self.tiles)
        is_straightened = is_back and rack.since - self.moved_at < _TO_FETCH_ITS_LIKE
        differing = (*without(rack.tiles, self.tiles), *without(self.tiles, rack.tiles))
        return replace(
            rack,
            moved_at=rack.since,
            earlier=None if is_straightened else self.tiles,
            changes=self.changes + (-1 if is_straightened else 1),
            moved=() if is_straightened else differing,
            moved_before=self.moved_at,
            rested_earlier=self.rested,
            is_refilled=rack.rested == self.rested_earlier,
        )

    def in_words(self) -> tuple[SlotView, ...] | None:
        if self.slots is None:
            return None
        return tuple(KINDS[slot] if isinstance(slot, int) else slot for slot in self.slots)

    def unseated(self) -> str | None:
        """Ask for a tile to be seated, if one lies badly."""
        if self.slots is None or "rejected" not in self.slots:
            return None
        slot = self.slots.index("rejected") + 1
        return tr(
            "The tile in slot {slot} cannot be read. Seat it flat on its key, or in another slot. "
            "If that slot is empty, its sensor is faulty: pull out that cable, and play on.",
            slot=slot,
        ).aloud(
            tr(
                "The tile in slot {slot} cannot be read. Seat it flat, or in another slot.",
                slot=slot,
            )
        )

    def to_make(self, card: Tiles, names: Sequence[str]) -> str:
        """Say how to turn what is here into this card."""
        off, on = without(self.tiles, card), without(card, self.tiles)
        if off and on:
            return tr(
                "Take {off} off your card, and put {on} on it.",
                off=spoken(off, names),
                on=spoken(on, names),
            )
        if off:
            return tr("Take {tiles} off your card.", tiles=spoken(off, names))
        return tr("Put {tiles} on your card.", tiles=spoken(on, names))


class Count(Struct, frozen=True, kw_only=True):
    """Tiles that have been shown, for one purpose."""

    purpose: tuple[object, ...] = ()
    source: int | None = None
    """The number of the rack that serves as the reader."""
    reader: Rack = Rack()
    shown: Tiles = ()
    refused: Tile | None = None
    chirps: int = 0

    def read(
        self, source: int, slots: RackReading | None, now: float
    ) -> tuple["Count", list[Tile]]:
        """Give the tiles that have just been seated. One that is set straight is not new."""
        before = self.reader if source == self.source and slots is not None else Rack()
        reader = before.read(slots, now)
        if reader is self.reader:
            return self, []
        pairs = zip(before.rested, reader.rested, strict=True)
        seated = [KINDS[slot] for was, slot in pairs if isinstance(slot, int) and slot != was]
        is_straightened = reader.changes < before.changes
        return replace(self, source=source, reader=reader), [] if is_straightened else seated

    def with_tile(self, tile: Tile) -> "Count":
        shown = in_order((*self.shown, tile))
        return replace(self, shown=shown, refused=None, chirps=self.chirps + 1)

    def begun_again(self) -> "Count":
        return replace(self, shown=(), refused=None)
