"""What a tile gives at the four hall sensors of a slot, from where its magnets are.

Lengths are in millimetres and fields in millitesla. Each magnet is a dipole, softened by its own
radius. A seated tile gives about 25, as in a field simulation of the design; none has been built.
"""

import math
from random import Random
from typing import NamedTuple

from treasureboard.board.tiles import Code, poles_of
from treasureboard.sim.world import Fit

_SITES = ((-5.0, 5.0), (5.0, 5.0), (-5.0, -5.0), (5.0, -5.0))
_GAP = 3.5
"""From a seated magnet's centre to its hall element."""
_POCKET_DEPTH = 3.0
_RADIUS = 1.5
_MOMENT = 1190 * _RADIUS**2 / 4
"""Remanence times volume over four pi, for an N35 disc 1 mm thick."""

# One standard deviation of each, but for the play of a tile in its pocket.
_STRENGTH = 0.05
_GAP_ERROR = 0.15
_SITE_ERROR = 0.15
_PLAY = 0.25


class Pose(NamedTuple):
    """How far a tile is from lying seated in a slot."""

    x: float = 0.0
    y: float = 0.0
    height: float = 0.0
    turn: float = 0.0
    """In radians."""
    slope: float = 0.0
    """Its rise for each millimetre towards the player."""


def pose_of(rng: Random, fit: Fit) -> Pose:
    x, y = rng.uniform(-_PLAY, _PLAY), rng.uniform(-_PLAY, _PLAY)
    match fit:
        case "seated":
            return Pose(x, y)
        case "half_in":
            # Its far edge is in the pocket, and its near edge sticks up over the rim.
            slope = rng.uniform(0.24, 0.32)
            return Pose(x, y - rng.uniform(0.5, 1.5), height=12 * slope, slope=slope)
        case "off_key":
            # Quarter turns are the worst, for they bring a magnet over every sensor.
            turn = rng.randint(1, 3) * math.pi / 2 + rng.gauss(0, 0.03)
            return Pose(x, y, _POCKET_DEPTH, turn)
        case "passing":
            height = _POCKET_DEPTH + rng.expovariate(1 / 2)
            return Pose(rng.gauss(0, 3), rng.gauss(0, 3), height, rng.uniform(0, math.tau))


def fields(rng: Random, code: Code, pose: Pose) -> tuple[float, ...]:
    cos, sin = math.cos(pose.turn), math.sin(pose.turn)
    totals = [0.0] * len(_SITES)
    for (across, along), is_positive in zip(_SITES, poles_of(code), strict=True):
        x, y = across * cos - along * sin, across * sin + along * cos
        z = _GAP + pose.height - pose.slope * y + rng.gauss(0, _GAP_ERROR)
        x += pose.x + rng.gauss(0, _SITE_ERROR)
        y += pose.y + rng.gauss(0, _SITE_ERROR)
        moment = (_MOMENT if is_positive else -_MOMENT) * rng.gauss(1, _STRENGTH)
        above = z**2 + _RADIUS**2
        for site, (hall_x, hall_y) in enumerate(_SITES):
            aside = (x - hall_x) ** 2 + (y - hall_y) ** 2
            totals[site] += moment * (2 * above - aside) / (above + aside) ** 2.5
    return tuple(round(total, 2) for total in totals)
