"""The reeds under the lids: which tray is docked, and which of its lids are off."""

from functools import cache

from msgspec import Struct, field

from treasureboard.board.description import BoardDescription
from treasureboard.board.readings import MANY_LIDS, Lifting
from treasureboard.board.samples import Switches
from treasureboard.board.squares import SMALLEST_SIDE, Square, squares
from treasureboard.sensing.debounce import Debouncer, Edge, FlickerDetector, bits

# A peek is 60 ms or more. Scans every 10 ms, and bounce, can make one look 15 ms shorter.
_SHORTEST_LIFT = 0.045
# Three reeds of a rising tray open within this time, and a flickering one never rests so long.
_CERTAIN_AFTER = 0.150
# Two hands lift two lids. More at once may be a tray that rises slowly, which is given longer.
_MOST_LIDS_AT_ONCE = 2
_RISEN_AFTER = 0.6
_DOCKED_AFTER = 0.3
_CABLE_BROKEN_AFTER = 0.1


class _Opening(Struct):
    since: float
    last_edge: float
    maybe_since: float
    """Earlier than `since` if a scan was held up, and so may have missed the start."""
    back: bool = False
    alone: bool = True
    overlaps: set[Square] = field(default_factory=set)
    """Other lids that read open at the same time, which may yet prove to be faulty reeds."""


class LidFilter:
    def __init__(self, board: BoardDescription, debounce: float) -> None:
        """A board with no trays counts as one tray of its own size.

        If no coins are shaken into it either, that tray never leaves, however many lids do.
        """
        self._base = base = board.side
        self._is_fixed = not board.is_ever_shaken
        self._sides = range(SMALLEST_SIDE if board.trays else base, base + 1)
        self.tray = base if self._is_fixed else None
        self.open: frozenset[Square] = frozenset()
        self.missing: frozenset[Square] | None = None
        self.cable_broken = False
        self.aside: frozenset[Square] = frozenset()
        self._debounce = debounce
        self._squares = squares(base)
        self._contacts: Debouncer | None = None
        self._flicker = FlickerDetector[Square]()
        self._openings: dict[Square, _Opening] = {}
        self._cable_good_at: float | None = None
        self._fit: tuple[int | None, float] = (None, 0.0)
        self._surveyed: tuple[int, frozenset[Square]] | None = None

    @property
    def flickering(self) -> frozenset[Square]:
        return self._flicker.flickering

    @property
    def bad(self) -> frozenset[Square]:
        return frozenset(self._squares) if self.cable_broken else self.flickering | self.aside

    @property
    def shut(self) -> frozenset[Square]:
        """The reeds that read steadily closed, whether or not they are set aside."""
        return self._squares_of(self._contacts.closed if self._contacts else 0) - self.flickering

    def retime(self, debounce: float) -> None:
        self._debounce = debounce
        if self._contacts:
            self._contacts.debounce = debounce

    def scan(self, scan: Switches) -> None:
        if scan.reeds is not None or self._cable_good_at is None:
            self._cable_good_at = scan.at
        self.cable_broken = scan.at - self._cable_good_at >= _CABLE_BROKEN_AFTER
        if self.cable_broken:
            self._contacts, self._surveyed, self.open = None, None, frozenset()
            self.missing = None
            self._openings.clear()
        if scan.reeds is None:
            return

        if self._contacts is None:
            self._contacts = Debouncer(scan.reeds, self._debounce)
            self.tray = self._fitting_tray(scan.reeds)
        for edge in self._contacts.scan(scan.reeds, scan.at, scan.late_ms / 1000):
            self._follow(edge)
        self._flicker.forgive(scan.at)
        self._survey(self._contacts.closed, scan.at)

    def liftings(self, now: float) -> tuple[Lifting, ...]:
        """List the lids seen to move. One that is back and certain is listed for the last time."""
        if not self._openings:
            return ()
        restless = {at for at, it in self._openings.items() if now - it.last_edge < _CERTAIN_AFTER}
        just_opened = {at for at in restless if now - self._openings[at].since < _CERTAIN_AFTER}
        truly_off = (self.open | self._openings.keys()) - restless
        recent = [it for it in self._openings.values() if now - it.since < _RISEN_AFTER]
        may_be_rising = sum(not it.back for it in recent) > _MOST_LIDS_AT_ONCE
        listed = []
        for square, opening in self._openings.items():
            opening.alone &= opening.overlaps.isdisjoint(truly_off)
            is_in_doubt = opening.alone and not opening.overlaps.isdisjoint(just_opened)
            certain = square not in restless and not (is_in_doubt or may_be_rising)
            listed.append(Lifting(square, opening.since, opening.back, opening.alone, certain))
        for lifting in listed:
            if lifting.back and lifting.certain:
                del self._openings[lifting.square]
        return tuple(listed)

    def _follow(self, edge: Edge) -> None:
        square = self._squares[edge.bit]
        if self.tray is None or square not in squares(self.tray):
            return
        self._flicker.changed(square, edge.at)
        opening = self._openings.get(square)
        if opening is None:
            if not edge.closed:
                self._openings[square] = _Opening(edge.at, edge.at, edge.at - edge.late)
        elif edge.closed and edge.at - opening.maybe_since < _SHORTEST_LIFT:
            del self._openings[square]
        else:
            opening.back, opening.last_edge = edge.closed, edge.at

    def _survey(self, closed: int, now: float) -> None:
        bad = self.bad
        changed = (closed, bad) != self._surveyed
        if changed:
            self._surveyed = closed, bad
            if (side := self._fitting_tray(closed)) != self._fit[0]:
                self._fit = side, now
        side, since = self._fit
        if side is not None and side != self.tray and now - since >= _DOCKED_AFTER:
            self.tray, changed = side, True
        if not changed:
            return
        if self.tray is not None:
            self._find_open_lids(self.tray, closed, bad)
        if len(self.open) >= MANY_LIDS:
            # The tray is rising, or the board was tipped or is being laid out. Nobody is peeking.
            self._openings.clear()
            if not self._is_fixed:
                self.tray, self.open, self._fit = None, frozenset(), (side, now)
        self.missing = self._missing(closed) if self.tray is None else None

    def _find_open_lids(self, side: int, closed: int, bad: frozenset[Square]) -> None:
        self.open = self._squares_of(_tray_mask(self._base, side) & ~closed) - bad
        self._openings = {at: seen for at, seen in self._openings.items() if at not in bad}
        for square in self.open & self._openings.keys():
            self._openings[square].overlaps |= self.open - {square}

    def _missing(self, closed: int) -> frozenset[Square] | None:
        """Take the tray to be the smallest that reaches every closed reed."""
        masks = (_tray_mask(self._base, side) for side in self._sides)
        tray = next(mask for mask in masks if not closed & ~mask)
        is_half_there = 2 * closed.bit_count() >= tray.bit_count()
        return self._squares_of(tray & ~closed) - self.bad if is_half_there else None

    def _fitting_tray(self, closed: int) -> int | None:
        """Find the tray whose lids would close these reeds, give or take a few lids."""
        if self._is_fixed:
            return self._base
        ignored = sum(1 << self._squares.index(square) for square in self.bad)
        misfits = {
            side: ((closed ^ _tray_mask(self._base, side)) & ~ignored).bit_count()
            for side in self._sides
        }
        side = min(misfits, key=misfits.__getitem__)
        return side if misfits[side] < MANY_LIDS else None

    def _squares_of(self, mask: int) -> frozenset[Square]:
        return frozenset(self._squares[bit] for bit in bits(mask))


@cache
def _tray_mask(base: int, side: int) -> int:
    return sum(1 << squares(base).index(square) for square in squares(side))
