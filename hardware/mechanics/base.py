"""What stands on the base plate: posts under the modules, and rails round them."""

from functools import cache

from build123d import Part, Pos, Rot

from hardware import dimensions as d
from hardware.mechanics import plan
from hardware.mechanics.plan import BASE_FLOOR_Z, FIT, RAIL, Area, about
from hardware.mechanics.solids import block, countersunk, disc, each, prism, turned
from hardware.mechanics.tray import PIN_TOP_Z

_POST_DIAMETER = d.MOUNTING_KEEP_OUT - 2 * FIT


@cache
def post() -> Part:
    ends = (BASE_FLOOR_Z, -d.BOARD_THICKNESS)
    return disc(_POST_DIAMETER, *ends) - disc(plan.SCREW_PILOT, *ends)


@cache
def rest() -> Part:
    """Hold a module down and the tray up, so that the gap between them is this one part."""
    return disc(_POST_DIAMETER, 0, d.TRAY_Z) - countersunk(0, d.TRAY_Z)


@cache
def corner() -> Part:
    return block(about(d.ORIGIN, RAIL, RAIL), BASE_FLOOR_Z, d.TRAY_Z, 1) - _pilot()


@cache
def rail() -> Part:
    """Lie north of a module, with an arch for its cables."""
    middle, high = d.MODULE_SIZE / 2, BASE_FLOOR_Z + 12
    arch = ((-26, BASE_FLOOR_Z), (26, BASE_FLOOR_Z), (14, high), (-14, high))
    return _bar() - Pos(middle) * Rot(X=90) * prism(arch, -RAIL, 0)


@cache
def north_rail() -> Part:
    """Carry two of the pins, and the cover's reed in a trough with a slot for each wire."""
    (x, y), width = d.COVER_REED, d.REED_DIAMETER + 2 * FIT
    trough = about(d.COVER_REED, d.REED_LEAD_PITCH, width)
    hollows = [block(trough, d.REED_Z - d.REED_DIAMETER / 2, d.TRAY_Z)]
    for end in (x - d.REED_LEAD_PITCH / 2, x + d.REED_LEAD_PITCH / 2):
        hollows.append(block(Area(end - 1.3, end + 1.3, 0, y + width / 2), -8, d.TRAY_Z))
    return _bar() + each(_pin(), (at for at in d.PINS if at[1] > 0)) - hollows


@cache
def west_rail() -> Part:
    bar = Pos(0, -d.MODULE_SIZE) * Rot(Z=90) * _bar()
    return bar + each(_pin(), (at for at in d.PINS if at[0] < 0))


def _bar() -> Part:
    bar = block(Area(0, d.MODULE_SIZE, FIT, RAIL), BASE_FLOOR_Z, d.TRAY_Z)
    return bar - each(_pilot(), ((at, RAIL / 2) for at in plan.RAIL_SCREWS))


def _pilot() -> Part:
    return disc(plan.SCREW_PILOT, BASE_FLOOR_Z, BASE_FLOOR_Z + plan.SCREW_LENGTH)


def _pin() -> Part:
    radius = d.PIN_DIAMETER / 2
    sides = ((radius, d.TRAY_Z), (radius, PIN_TOP_Z - 1.6), (radius / 2, PIN_TOP_Z))
    return turned((0, d.TRAY_Z), *sides, (0, PIN_TOP_Z))
