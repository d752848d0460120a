"""The die and the coin as pictures on the squares' lights."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from treasureboard.board.cues import CoinSide, Colour, Cues, DieFace, Light, Lights
from treasureboard.board.pictures import picture
from treasureboard.board.prompts import GOLD, WHITE
from treasureboard.board.samples import DieSettled, FlipperSettled
from treasureboard.board.squares import rim
from treasureboard.drivers.roles import DieDriver, FlipperDriver, Post, Thrower

if TYPE_CHECKING:
    from treasureboard.drivers.header import Header

# Seconds from the throw. A light runs round the rim, and then the face is shown. Once everyone
# has had time to read it, the throw has settled, and the face stays until the game lights or
# throws anew.
_TUMBLES_UNTIL = 0.5
_SETTLES_AT = 1.2
_FADES_AT = 4.0


class DrawnDie(DieDriver, frozen=True, tag="lights"):
    def open(self, header: Header, side: int, post: Post) -> Thrower:
        return _Drawn(
            side, WHITE, lambda cues: (cues.die, cues.die_throw), lambda *at: post(DieSettled(*at))
        )


class DrawnFlipper(FlipperDriver, frozen=True, tag="lights"):
    def open(self, header: Header, side: int, post: Post) -> Thrower:
        return _Drawn(
            side,
            GOLD,
            lambda cues: (cues.flipper, cues.flipper_throw),
            lambda *at: post(FlipperSettled(*at)),
        )


class _Drawn(Thrower):
    def __init__(
        self,
        side: int,
        colour: Colour,
        cued: Callable[[Cues], tuple[DieFace | CoinSide, int]],
        settle: Callable[[float, int], None],
    ) -> None:
        self._side = side
        self._light = Light(colour)
        self._cued = cued
        self._settle = settle
        self._throw: int | None = None
        self._thrown_at = -inf
        self._throws = (0, 0)
        self._covered: Lights | None = None
        """What the game had lit when the throw settled. None until it has."""

    def show(self, cues: Cues, now: float) -> None:
        face, throw = self._cued(cues)
        if throw != self._throw:
            self._throw, self._covered = throw, None
            self._thrown_at = now if throw else -inf
        since, throws = now - self._thrown_at, (cues.die_throw, cues.flipper_throw)
        if since >= _SETTLES_AT and self._covered is None:
            self._covered, self._throws = cues.lights, throws
            self._settle(now, throw)

        is_current = self._covered is None or (self._covered, self._throws) == (cues.lights, throws)
        if since < _TUMBLES_UNTIL:
            edge = rim(self._side)
            self.picture = {edge[int(len(edge) * since / _TUMBLES_UNTIL)]: self._light}
        elif since < _FADES_AT and is_current:
            self.picture = dict.fromkeys(picture(face, self._side), self._light)
        else:
            self.picture, self._thrown_at = None, -inf
        self.is_at_rest = self.picture is None
