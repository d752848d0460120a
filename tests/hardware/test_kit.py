"""The committed files are what their sources give, as far as can be told without KiCad."""

from dataclasses import replace

import pytest

from hardware import paperwork, parts_list, paths
from hardware.electronics import kit
from tests.hardware.assembly import BOARDS, exported

EACH_BOARD = pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)


@EACH_BOARD
def test_a_board_s_files_came_from_its_description(board):
    assert kit.is_current(board), "Run `make hardware`."
    assert not kit.is_current(replace(board, holes=board.holes[1:]))


@EACH_BOARD
def test_the_routed_board_has_every_part_with_the_described_net_on_each_pin(board):
    routed = exported(board.name)

    assert {
        part.reference: {pin: routed[part.reference].nets[pin] for pin in part.nets}
        for part in board.parts
    } == {part.reference: part.nets for part in board.parts}
    assert {name: part.value for name, part in routed.items()} == {
        part.reference: part.kind.value for part in board.parts
    }


def test_the_parts_list_the_diagrams_the_cutting_files_and_the_paper_are_up_to_date():
    files = paperwork.files()
    stale = [file.name for file, text in files.items() if file.read_text() != text]

    assert stale == [], "Run `make hardware`."
    assert {*paths.CUTTING.iterdir(), *paths.PAPER.iterdir()} - files.keys() == set()


def test_the_guide_s_costs_are_those_of_the_parts_list():
    guide = (paths.DOCS / "build-guide.md").read_text().replace("**", "")
    totals = parts_list.totals()
    totals["Total"] = tuple(map(sum, zip(*totals.values(), strict=True)))
    lines = [
        f"| {group} | {starter:.0f} | {full:.0f} |" for group, (starter, full) in totals.items()
    ]

    assert [line for line in lines if line not in guide] == []
