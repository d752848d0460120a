"""A project's own library: the symbols and footprints that its board takes from KiCad's."""

import functools
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hardware import dimensions as d
from hardware.dimensions import Point
from hardware.electronics import kinds
from hardware.electronics.circuit import Board, Kind
from hardware.electronics.kinds import OWN_LIBRARY
from hardware.electronics.sexpr import Node, atoms, children, parse, quote, unparse

SUPPLY, RETURN, FLAG = "power:VCC", "power:GND", "power:PWR_FLAG"


class Pin(NamedTuple):
    number: str
    name: str
    at: Point
    """With y running up, as in every symbol."""
    angle: int
    """From its tip towards the body."""
    is_supply: bool


class Symbol(NamedTuple):
    name: str
    source: Node
    pins: list[Pin]
    outline: list[Point]

    def text(self, prefix: str = "") -> str:
        return unparse(["symbol", quote(prefix + self.name), *self.source[2:]])


def share() -> Path:
    """Find the folder that holds KiCad's `symbols` and `footprints`."""
    return Path(os.environ.get("KICAD_SHARE", "/usr/share/kicad"))


@functools.cache
def symbol(full_name: str) -> Symbol:
    library, name = full_name.split(":")
    text = (share() / "symbols" / f"{library}.kicad_sym").read_text()
    start = text.index(f'\n\t(symbol "{name}"')
    source = parse(text[start : text.find('\n\t(symbol "', start + 1)])
    if children(source, "extends"):
        parent = symbol(f"{library}:{atoms(source, 'extends')[0]}")
        source = parse(parent.text().replace(f'(symbol "{parent.name}', f'(symbol "{name}'))
    units = children(source, "symbol")
    pins = [_pin(pin) for unit in units for pin in children(unit, "pin")]
    outline = [point for unit in units for point in _corners(unit)]
    return Symbol(name, source, pins, outline)


def _pin(node: Node) -> Pin:
    x, y, angle = map(float, atoms(node, "at"))
    name = atoms(node, "name")[0]
    # The Pi and the Pico each claim to drive the ground, which ERC would take for a clash.
    if node[1] == "power_out" and name.endswith("GND"):
        node[1] = "passive"
    return Pin(atoms(node, "number")[0], name, (x, y), int(angle), node[1] == "power_out")


def _corners(node: Node) -> Iterator[Point]:
    for child in node:
        if isinstance(child, list):
            if child[0] in ("xy", "start", "mid", "end"):
                yield float(str(child[1])), float(str(child[2]))
            else:
                yield from _corners(child)


def check_pins(kind: Kind) -> None:
    """Hold our names for a part's pins to those in KiCad's library, where it gives any."""
    for pin in symbol(kind.symbol).pins if kind.pins else ():
        # KiCad writes ~{CE} for an inverted pin, and GPIO02 on the Pi's header.
        plain = re.sub(r"[{}]|(?<=GPIO)0(?=\d)", "", pin.name)
        ours = kind.pins[int(pin.number) - 1]
        if pin.name != "~" and ours not in re.split("[/_]", plain):
            raise ValueError(f"Pin {pin.number} of {kind.value} is {pin.name} in KiCad, not {ours}")


def symbols_of(board: Board) -> list[Symbol]:
    names = {part.kind.symbol for part in board.parts} | {SUPPLY, RETURN, FLAG}
    return [symbol(name) for name in sorted(names)]


def write(board: Board, folder: Path) -> None:
    symbols = "\n".join(each.text() for each in symbols_of(board))
    (folder / f"{OWN_LIBRARY}.kicad_sym").write_text(
        f"(kicad_symbol_lib (version 20241209)\n{symbols})\n"
    )
    footprints = folder / f"{OWN_LIBRARY}.pretty"
    footprints.mkdir()
    (footprints / "Hole.kicad_mod").write_text(_hole())
    for kind in {part.kind for part in board.parts}:
        check_pins(kind)
        library, name = kind.footprint.split(":")
        theirs = share() / "footprints" / f"{library}.pretty" / f"{name}.kicad_mod"
        text = _reed() if kind == kinds.REED else theirs.read_text()
        (footprints / theirs.name).write_text(text)
    for table, ending in (("sym", "kicad_sym"), ("fp", "pretty")):
        (folder / f"{table}-lib-table").write_text(
            f'({table}_lib_table (version 7) (lib (name "{OWN_LIBRARY}") (type "KiCad")'
            f' (uri "${{KIPRJMOD}}/{OWN_LIBRARY}.{ending}") (options "") (descr "")))\n'
        )


def _reed() -> str:
    """Draw a glass reed with its leads bent down, for which KiCad has no footprint."""
    lead, glass = d.REED_LEAD_PITCH / 2, d.REED_LENGTH / 2
    radius = d.REED_DIAMETER / 2
    boxes = (
        f"(fp_rect (start {-x} {-y}) (end {x} {y}) (stroke (width {width}) (type solid))"
        f' (fill no) (layer "{layer}"))'
        for layer, x, y, width in (
            ("F.SilkS", glass, radius, 0.12),
            ("F.CrtYd", lead + 1, radius + 0.25, 0.05),
        )
    )
    pads = (
        f'(pad "{number}" thru_hole circle (at {x} 0) (size 1.6 1.6) (drill 0.8)'
        ' (layers "*.Cu" "*.Mask"))'
        for number, x in ((1, -lead), (2, lead))
    )
    return (
        '(footprint "Reed" (version 20241229) (layer "F.Cu") (attr through_hole)\n'
        '(property "Reference" "REF**" (at 0 0) (layer "F.SilkS"))\n'
        '(property "Value" "Reed" (at 0 0) (layer "F.Fab"))\n' + "\n".join((*boxes, *pads)) + ")\n"
    )


def _hole() -> str:
    """Draw a mounting hole. Its courtyards let DRC find any part in the way of the screw."""
    size, keep_out = d.MOUNTING_HOLE, d.MOUNTING_KEEP_OUT / 2
    courtyards = "".join(
        f"(fp_circle (center 0 0) (end {keep_out} 0) (stroke (width 0.05) (type solid))"
        f' (fill no) (layer "{side}.CrtYd"))\n'
        for side in "FB"
    )
    return (
        '(footprint "Hole" (version 20241229) (layer "F.Cu")\n'
        "(attr board_only exclude_from_pos_files exclude_from_bom)\n"
        '(property "Reference" "REF**" (at 0 0) (layer "F.Fab"))\n'
        '(property "Value" "M3" (at 0 0) (layer "F.Fab"))\n'
        f'{courtyards}(pad "" np_thru_hole circle (at 0 0) (size {size} {size}) (drill {size})'
        ' (clearance 1.5) (layers "*.Cu" "*.Mask")))\n'
    )
