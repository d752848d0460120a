"""The hall sensors under the wells: where coins lie, and where pawns and buildings stand."""

from collections.abc import Iterable, Mapping
from operator import sub

from msgspec import Struct

from treasureboard.board.readings import PawnStep
from treasureboard.board.samples import Halls, are_within
from treasureboard.board.squares import Square, squares
from treasureboard.sensing import levels
from treasureboard.sensing.debounce import FlickerDetector

# Seconds from the first frame at one level to the latest. Each is a little short of a number of
# 50 ms frames, so that jitter does not cost one more.
_TO_READ = 0.04
_TO_DECIDE = 0.09
_TO_LAND = 0.14
_TO_STAND = 0.24
# Squares that may have moved within this time of each other were bumped.
_TOGETHER = 0.045
# Two frames this far apart cannot tell a bump from a pawn that was carried quickly.
_SLOW_FRAME = 0.06
# A building is seldom moved dead level, so one foot may come or go well before the rest.
_FEWEST_FEET = 4
_TILTED_FOR = 0.14
_STALE_AFTER = 0.5
_STEADY_TO_REZERO = 3.0


class _Stir(Struct):
    """A square that is not yet at rest."""

    before: int
    moved_at: float
    last_at_rest: int
    """Differs from `before` if its lid moved while it was already stirring."""
    jumped_at: float = float("-inf")
    could_be_pawn: bool = True
    frames: int = 0
    """How many have shown its present level, which is their mean."""
    level_since: float = 0.0
    steady_for: float = 0.0

    def hold(self, at: float) -> None:
        """Count a frame at the present level."""
        if not self.frames:
            self.level_since = at
        self.frames += 1
        self.steady_for = at - self.level_since

    def jump(self, at: float) -> None:
        self.jumped_at, self.frames, self.steady_for = at, 0, 0.0
        if at >= self.moved_at:
            self.hold(at)


class WellFilter:
    def __init__(self, base: int, baselines: Mapping[Square, int]) -> None:
        self.aside: frozenset[Square] = frozenset()
        self.unclear: frozenset[Square] = frozenset()
        self.drifted: frozenset[Square] = frozenset()
        self.loose: frozenset[Square] = frozenset()
        self.dead: frozenset[Square] = frozenset()
        self._squares = squares(base)
        self._calibrated = {square: baselines.get(square, 0) for square in self._squares}
        self._baselines = dict(self._calibrated)
        self._resting = dict(self._calibrated)
        self._steady_since = dict.fromkeys(self._squares, float("inf"))
        self._coins: frozenset[Square] = frozenset()
        self._feet: frozenset[Square] = frozenset()
        self._stacks: frozenset[Square] = frozenset()
        self._covered: frozenset[Square] | None = None
        """The feet as they were when the whole tray was last at rest."""
        self._stacked: frozenset[Square] = frozenset()
        self._levels_when_open: dict[Square, int] = {}
        self._maybe_shaken_out: set[Square] = set()
        self._stirs: dict[Square, _Stir] = {}
        self._under_pawns: dict[Square, int] = {}
        """Where a pawn was seen to land, the level from before it did."""
        self._unread: set[Square] = set()
        self._open: frozenset[Square] = frozenset()
        self._tray: frozenset[Square] = frozenset()
        self._flicker = FlickerDetector[Square]()
        self._sampled_at = self._slow_frame_at = float("-inf")

    @property
    def faulty(self) -> frozenset[Square]:
        """Sensors that misbehave in a way that no coin could cause, so they may be named."""
        return self._flicker.flickering | self.dead

    @property
    def bad(self) -> frozenset[Square]:
        return self._flicker.flickering.union(self.dead, self.aside)

    @property
    def unsettled(self) -> frozenset[Square]:
        return frozenset(at for at, stir in self._stirs.items() if stir.steady_for < _TO_DECIDE)

    @property
    def may_have_missed_a_pawn(self) -> bool:
        """Whether a shut well has changed as much as a pawn would, but gives no `PawnStep`."""
        return any(
            levels.could_hide_a_pawn(
                self._resting[square] - stir.last_at_rest, has_lasted=stir.steady_for >= _TO_DECIDE
            )
            and not (square in self._open or square in self.bad or self._is_pawn_step(square, stir))
            for square, stir in self._stirs.items()
        )

    def coins(self, now: float) -> frozenset[Square] | None:
        bad = self.bad
        if not self._tray or now - self._sampled_at > _STALE_AFTER or not self._unread <= bad:
            return None
        return self._coins - bad

    def covered(self, now: float) -> frozenset[Square] | None:
        if self._covered is None or self.coins(now) is None:
            return None
        return self._covered - self.bad

    def stacked(self, now: float) -> frozenset[Square]:
        is_known = self._stacked and self.covered(now) is not None
        return self._stacked - self.bad if is_known else frozenset()

    def tray_moved(self, side: int | None, at: float) -> None:
        self._tray = frozenset(squares(side or 0))
        self._coins = self.unclear = self.drifted = self.dead = frozenset()
        if side is None:
            self._maybe_shaken_out |= self.loose
        else:
            self.loose &= self._tray
        self._feet, self._stacks, self._covered = frozenset(), frozenset(), None
        self._stirs.clear()
        self._under_pawns.clear()
        self._unread = set(self._tray)
        self._reread(self._tray, at)

    def pawn_may_be_landing(self, down_by: float, now: float) -> bool:
        """Whether a `PawnStep` is likely soon, or the frames have yet to reach `down_by`."""
        if now - _STALE_AFTER <= self._sampled_at < down_by:
            return True
        return any(self._is_pawn_step(square, stir) for square, stir in self._stirs.items())

    def lids_moved(
        self, open_lids: frozenset[Square], unsensed: frozenset[Square], at: float
    ) -> None:
        # Over a dead reed, what passed for a loose coin may have been a pawn on the lid.
        self.loose -= self._open & unsensed
        self._reread((open_lids ^ self._open) & self._tray, at)
        self._open = open_lids

    def scan(self, frame: Halls) -> list[PawnStep]:
        at, frame_before = frame.sampled_at, self._sampled_at
        if at - frame_before > _STALE_AFTER:
            self._unread, self._covered = set(self._tray), None
            self._reread(self._tray, at)
        self._sampled_at = at
        if at - frame_before > _SLOW_FRAME:
            self._slow_frame_at = at
        self._reread(self._flicker.forgive(at) & self._tray, at)

        resting = self._resting.values()
        if not self._stirs and are_within(levels.NOISE, frame.microtesla, resting):
            return []
        offsets = list(map(sub, frame.microtesla, resting))
        for square, offset in zip(self._squares, offsets, strict=True):
            if abs(offset) > levels.NOISE:
                self._jump(square, offset, at)
            elif (stir := self._stirs.get(square)) and at >= stir.moved_at:
                stir.hold(at)
                self._resting[square] += offset // stir.frames
        self._drop_bumps(frame_before, at)
        return self._settle(at)

    def rezero(self, now: float) -> None:
        """Follow slow drift, but never far from the calibration. Not for use during a match."""
        for square, calibrated in self._calibrated.items():
            is_steady = now - self._steady_since[square] >= _STEADY_TO_REZERO
            if is_steady and abs(self._resting[square] - calibrated) <= levels.NOISE:
                self._baselines[square] = self._resting[square]

    def _reread(self, some: Iterable[Square], at: float) -> None:
        for square in some:
            level, stir = self._resting[square], self._stirs.get(square)
            last_at_rest = stir.last_at_rest if stir else level
            self._stirs[square] = _Stir(level, at, last_at_rest, could_be_pawn=False)

    def _jump(self, square: Square, offset: int, at: float) -> None:
        if square in self._tray:
            level = self._resting[square]
            self._stirs.setdefault(square, _Stir(level, at, level)).jump(at)
            if levels.is_leap(level - self._baselines[square], offset):
                self._flicker.changed(square, at)
        self._resting[square] += offset
        self._steady_since[square] = float("inf")

    def _drop_bumps(self, frame_before: float, at: float) -> None:
        """What a frame shows may have moved at any time since the frame before it."""
        bad = self.bad
        ago = {square: frame_before - stir.jumped_at for square, stir in self._stirs.items()}
        feet = [square for square in ago if ago[square] < _TILTED_FOR and square not in bad]
        jumping = [square for square in feet if ago[square] < _TOGETHER]
        if len(feet) >= _FEWEST_FEET:
            jumping = feet
        if not self._open:
            if len(jumping) < 2 or self._is_one_pawn_sliding() or self._is_one_hunter(feet):
                return
            if len(feet) < _FEWEST_FEET and self._slow_frame_at >= at - _TO_STAND:
                jumping = [square for square in jumping if not self._has_lost_its_pawn(square)]
        for square in jumping:
            self._stirs[square].could_be_pawn = False

    def _has_lost_its_pawn(self, square: Square) -> bool:
        """It is back at the very level from before the pawn came, which a bump would not hit."""
        before = self._under_pawns.get(square)
        return before is not None and abs(self._resting[square] - before) <= levels.NOISE

    def _is_one_pawn_sliding(self) -> bool:
        """It leaves one square as it reaches the next, and nothing else stirs."""
        steps = sorted(self._resting[at] - stir.before for at, stir in self._stirs.items())
        return len(steps) == 2 and steps[0] < 0 < steps[1] and all(map(levels.is_pawn_step, steps))

    def _is_one_hunter(self, moving: list[Square]) -> bool:
        moves = [
            (self._stirs[at].before - self._baselines[at], self._resting[at] - self._baselines[at])
            for at in moving
        ]
        moves = [(before, after) for before, after in moves if not levels.is_spill(after - before)]
        return len(moves) == 1 and levels.is_hunter_step(*moves[0])

    def _is_pawn_step(self, square: Square, stir: _Stir) -> bool:
        step = self._resting[square] - stir.before
        return stir.could_be_pawn and levels.is_pawn_step(step) and square not in self.bad

    def _settle(self, at: float) -> list[PawnStep]:
        steps = []
        for square, stir in list(self._stirs.items()):
            if stir.steady_for >= _TO_READ:
                self._read(square)
            if stir.steady_for >= _TO_STAND:
                del self._stirs[square]
                self._steady_since[square] = at
                if self._has_lost_its_pawn(square):
                    del self._under_pawns[square]
                if self._is_pawn_step(square, stir):
                    steps.append(step := PawnStep(square, down=self._resting[square] > stir.before))
                    if step.down:
                        self._under_pawns[square] = stir.before
        if (self._feet, self._stacks) != (self._covered, self._stacked) and self._is_at_rest():
            self._covered, self._stacked = self._feet, self._stacks
        return sorted(steps, key=lambda step: step.down)

    def _is_at_rest(self) -> bool:
        """Whether every foot of a building that was set down askew has had time to land."""
        bad = self.bad
        return all(stir.steady_for >= _TO_LAND or at in bad for at, stir in self._stirs.items())

    def _is_loose(self, square: Square, level: int) -> bool:
        if square in self._open:
            self._levels_when_open[square] = level
            return levels.is_loose_coin(level) and square not in self.drifted
        # Under a shut lid a loose coin looks like a pawn, so it is remembered.
        if square not in self.loose:
            return False
        level_when_open = self._levels_when_open[square]
        if square in self._maybe_shaken_out:
            self._maybe_shaken_out.remove(square)
            return abs(level - level_when_open) <= 2 * levels.NOISE
        return levels.may_still_be_loose(level_when_open, level)

    def _read(self, square: Square) -> None:
        level = self._resting[square] - self._baselines[square]
        has_coin = levels.holds_coin(level, square in self._coins)
        is_loose = self._is_loose(square, level) and not (has_coin and square not in self._open)

        def marked(group: frozenset[Square], is_member: bool) -> frozenset[Square]:
            return group ^ {square} if (square in group) != is_member else group

        self._unread.discard(square)
        self._coins = marked(self._coins, has_coin)
        self._feet = marked(self._feet, levels.is_covered(level, square in self._feet))
        self._stacks = marked(self._stacks, levels.is_stacked(level))
        self.loose = marked(self.loose, is_loose)
        self.unclear = marked(self.unclear, levels.is_unclear(level))
        self.drifted = marked(self.drifted, levels.has_drifted(level) and not is_loose)
        self.dead = marked(self.dead, levels.is_impossible(level))
