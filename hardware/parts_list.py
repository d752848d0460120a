"""What to buy for the starter kit and the full one, in whole packs. Prices are estimates."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from hardware.electronics import board, catalogue, kinds, kit
from hardware.electronics.assembler import as_csv as _table
from hardware.mechanics.supplies import SUPPLIES
from treasureboard.board.layout import Pins
from treasureboard.board.tiles import RACKS_AND_READER
from treasureboard_pico import pins

_MODULES, _RACKS = len(pins.MODULE_ENABLES), len(RACKS_AND_READER)
_COPIES = {"module": (1, _MODULES), "rack": (0, _RACKS), "hub": (1, 1)}
_BATCHES = {"module": (5, 28.0), "rack": (10, 16.0), "hub": (5, 14.0)}
"""The fewest boards that a factory makes and that will do, and their price."""
_PACKS = {
    "PLA": (1000, 18.0),
    "Magnet 10": (10, 6.0),
    "Magnet": (50, 5.0),
    "Clear acrylic rod": (5, 7.0),
    "Steel washer": (25, 5.0),
    "Screw M": (10, 2.0),
    "Screw": (100, 7.0),
    "Sticky paper": (10, 4.0),
}
"""By the start of a supply's name: how many are sold together, and the least that they cost."""
_LOOSE_REEDS = 2
"""The cover's and the flipper's."""
_SEEN = "Other projects' parts lists (maker's number only)"


class Row(NamedTuple):
    group: str
    item: str
    starter: int
    full: int
    pack: int
    dollars: float
    """For a pack."""
    part_number: str = "any"
    lcsc: str = ""
    checked_against: str = ""

    @property
    def costs(self) -> tuple[float, float]:
        starter, full = (ceil(n / self.pack) * self.dollars for n in (self.starter, self.full))
        return starter, full


def rows() -> list[Row]:
    return [*_bare_boards(), *_soldered(), *_cables(), *_panel(), *_mechanical(), *_shipping()]


def as_csv() -> str:
    heading = (
        *("Group", "Item", "Part number", "LCSC", "Number checked against"),
        *("Starter needs", "Full needs", "Pack", "US$ a pack", "Starter US$", "Full US$"),
    )
    lines = (
        (
            *(row.group, row.item, row.part_number, row.lcsc, row.checked_against),
            *(row.starter, row.full, row.pack),
            *(f"{dollars:.2f}" for dollars in (row.dollars, *row.costs)),
        )
        for row in rows()
    )
    return _table(heading, lines)


def totals() -> dict[str, tuple[float, float]]:
    """Give what each group costs in the starter kit and in the full one."""
    costs: dict[str, tuple[float, float]] = {}
    for row in rows():
        starter, full = costs.get(row.group, (0, 0))
        costs[row.group] = starter + row.costs[0], full + row.costs[1]
    return costs


def _bare_boards() -> Iterator[Row]:
    for each in map(board.load, board.NAMES):
        item = "{}, {:g} x {:g} mm".format(each.title, *each.size)
        gerbers = kit.files_of(each.name)[0].name
        yield Row("Bare boards", item, *_COPIES[each.name], *_BATCHES[each.name], gerbers)


def _soldered() -> Iterator[Row]:
    """Count each part over all the boards, since one pack serves them all."""
    reed = catalogue.entries()[kinds.REED.value]
    starter, full = Counter({reed: _LOOSE_REEDS}), Counter({reed: _LOOSE_REEDS})
    for name, copies in _COPIES.items():
        for entry in map(catalogue.entry_for, board.load(name).parts):
            starter[entry] += copies[0]
            full[entry] += copies[1]
    for entry in catalogue.entries().values():
        yield Row(
            "Parts for the boards",
            f"{entry.value}: {entry.description}",
            starter[entry],
            full[entry],
            entry.pack,
            entry.pack * entry.dollars,
            f"{entry.maker} {entry.part_number}",
            entry.lcsc,
            entry.checked_against,
        )


def _cables() -> Iterator[Row]:
    def ribbon(label: str, length: int) -> str:
        ways = len(board.load("hub").socket(label).nets)
        return f"{ways}-way ribbon, {length} cm, keyed socket at each end"

    for item, starter, full, pack, dollars in (
        (ribbon("NW", 60), 1, _MODULES, 1, 3.0),
        (ribbon("READER", 100), 0, _RACKS, 2, 5.0),
        (ribbon("RASPBERRY PI", 20), 1, 1, 1, 3.0),
        ("JST XH lead, 10 wires, 50 cm", 1, 1, 5, 4.0),
        ("JST XH lead, 2 wires, 50 cm", 4, 4, 10, 3.0),
        ("USB lead, to micro-B, with data", 1, 1, 1, 3.0),
        ("USB-C supply with its lead, 3 A at 5 V", 1, 1, 1, 9.0),
    ):
        yield Row("Cables and supply", item, starter, full, pack, dollars)


def _panel() -> Iterator[Row]:
    die, buttons = len(Pins().die), len(Pins().buttons)
    for item, count, pack, dollars, number, checked in (
        ("Stepper motor, 5 V", 1, 1, 3.0, "28BYJ-48", "A type that many make"),
        ("Red LED, 5 mm, for the die", die, 1, 0.2, "Kingbright WP7113ID", _SEEN),
        ("Push button for a 12 mm hole, normally open", buttons, 6, 4.0, "PBS-33B", "Not checked"),
        ("Push button for a 7 mm hole, normally open", 1, 6, 2.5, "PBS-110", "Not checked"),
        ("Passive piezo buzzer, 12 mm", 1, 1, 0.6, "TDK PS1240P02BT", _SEEN),
    ):
        yield Row("Panel and flipper", item, count, count, pack, dollars, number, "", checked)


def _mechanical() -> Iterator[Row]:
    for item, detail, starter, full, each in SUPPLIES:
        pack, least = next((it for start, it in _PACKS.items() if item.startswith(start)), (1, 0))
        dollars = max(least, pack * each)
        yield Row("Filament, magnets and sheet", f"{item}: {detail}", starter, full, pack, dollars)


def _shipping() -> Iterator[Row]:
    for item, starter, dollars in (
        ("Boards: the module's and the hub's, about 1.2 kg", 1, 28.0),
        ("Boards: the racks' in the same parcel, 0.5 kg more", 0, 8.0),
        ("Parts that have an LCSC number", 1, 12.0),
        ("Parts from a second distributor", 1, 8.0),
        ("Cables, magnets, filament and sheet", 1, 15.0),
        ("The full kit's larger sheets and further filament", 0, 10.0),
    ):
        yield Row("Shipping", item, starter, 1, 1, dollars, "")
