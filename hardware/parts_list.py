"""What to buy for the starter build and the full one. Prices are estimates, before shipping."""

import csv
import io
from collections.abc import Iterator
from typing import NamedTuple

from hardware.electronics import kinds, kit, sensing
from hardware.electronics.circuit import Board, Kind
from hardware.mechanics.supplies import SUPPLIES
from treasureboard.board.layout import Pins
from treasureboard.board.tiles import RACKS_AND_READER
from treasureboard_pico import pins

_MODULES, _RACKS = len(pins.MODULE_ENABLES), len(RACKS_AND_READER)
_COPIES = {"module": (1, _MODULES), "rack": (0, _RACKS), "hub": (1, 1)}
_BATCHES = {"module": (5, 28.0), "rack": (10, 16.0), "hub": (5, 14.0)}
"""The fewest boards that a factory makes and that will do, and their price."""


class Row(NamedTuple):
    group: str
    item: str
    part_number: str
    references: str
    starter: int
    full: int
    dollars: float
    """For each."""


def rows() -> list[Row]:
    mechanical = (
        Row("Filament, magnets and sheet", f"{item}: {detail}", "any", "", starter, full, dollars)
        for item, detail, starter, full, dollars in SUPPLIES
    )
    return [*(row for board in kit.boards() for row in _of_board(board)), *_loose(), *mechanical]


def as_csv() -> str:
    text = io.StringIO()
    sheet = csv.writer(text, lineterminator="\n")
    costs = ("US$ each", "Starter US$", "Full US$")
    sheet.writerow(("Group", "Item", "Part number", "References", "Starter", "Full", *costs))
    for row in rows():
        sums = (f"{count * row.dollars:.2f}" for count in (row.starter, row.full))
        sheet.writerow((*row[:-1], f"{row.dollars:.3f}", *sums))
    return text.getvalue()


def totals() -> dict[str, tuple[float, float]]:
    """Give what each group costs in the starter build and in the full one."""
    costs: dict[str, tuple[float, float]] = {}
    for row in rows():
        starter, full = costs.get(row.group, (0, 0))
        costs[row.group] = starter + row.starter * row.dollars, full + row.full * row.dollars
    return costs


def _of_board(board: Board) -> Iterator[Row]:
    starter, full = _COPIES[board.name]
    batch, dollars = _BATCHES[board.name]
    item = f"{board.title}, {board.size[0]:g} x {board.size[1]:g} mm, batch of {batch}"
    yield Row("Bare boards", item, kit.files_of(board)[0].name, "", starter, 1, dollars)
    references: dict[Kind, list[str]] = {}
    for part in board.parts:
        references.setdefault(part.kind, []).append(part.reference)
    for kind, names in sorted(references.items()):
        yield Row(
            f"{board.title} parts",
            f"{kind.value}: {kind.description}",
            kind.part_number,
            " ".join(names),
            starter * len(names),
            full * len(names),
            kind.dollars,
        )


def _loose() -> Iterator[Row]:
    ribbon = "{}-way ribbon, {} cm, keyed socket at each end".format
    for item, starter, full, dollars in (
        (ribbon(len(sensing.MODULE_RIBBON), 60), 1, _MODULES, 2.0),
        (ribbon(len(sensing.RACK_RIBBON), 100), 0, _RACKS, 1.2),
        (ribbon(len(kinds.PI_HEADER.pins), 20), 1, 1, 2.0),
        ("JST XH lead, 10 wires, 50 cm", 1, 1, 1.0),
        ("JST XH lead, 2 wires, 50 cm", 4, 4, 0.25),
        ("USB lead, to micro-B, with data", 1, 1, 1.5),
    ):
        yield Row("Cables and supply", item, "any", "", starter, full, dollars)
    supply = "Regulated supply, 5 V 3 A, 5.5 x 2.1 mm plug, centre positive"
    yield Row("Cables and supply", supply, "any", "", 1, 1, 8.0)
    for item, part_number, count, dollars in (
        ("Stepper motor, 5 V", "28BYJ-48", 1, 2.0),
        ("Red LED, 5 mm, for the die", "WP7113ID", len(Pins().die), 0.1),
        ("Push button for a 12 mm hole, normally open", "PBS-33B", len(Pins().buttons), 0.4),
        ("Push button for a 7 mm hole, normally open", "PBS-110", 1, 0.25),
        ("Passive piezo buzzer, 12 mm", "PS1240P02BT", 1, 0.5),
        (
            "Reed switch, for the cover and the flipper",
            kinds.REED.part_number,
            2,
            kinds.REED.dollars,
        ),
    ):
        yield Row("Panel and flipper", item, part_number, "", count, count, dollars)
