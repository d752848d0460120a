"""KiCad passes each board, and plots the very files that are committed."""

import shutil

import pytest

from hardware.electronics import kicad, kinds, kit, library
from hardware.electronics.circuit import GROUND, Board

pytestmark = pytest.mark.skipif(not shutil.which("kicad-cli"), reason=kicad.NEEDED)


@pytest.mark.parametrize("board", kit.boards(), ids=lambda board: board.name)
def test_a_board_passes_erc_and_drc_and_is_the_one_committed(board, tmp_path):
    kicad.build(board, tmp_path)

    assert kit.is_current(board, tmp_path), "Run `make hardware`."


def scrap(kind, nets, places):
    board = Board("scrap", "Scrap", (30, 30), holes=(), widths={})
    board.begin("Scrap", "Scrap", "")
    for at in places:
        board.add(kind, at, nets)
    return board


def test_parts_too_close_together_fail_drc(tmp_path):
    board = scrap(kinds.resistor("1K"), ("A", GROUND), [(15, 15), (15, 16.7)])

    with pytest.raises(kicad.KicadError):
        kicad.build(board, tmp_path)

    assert "courtyards_overlap" in (tmp_path / "drc.txt").read_text()


def test_a_sensor_with_no_supply_fails_erc(tmp_path):
    board = scrap(kinds.HALL, {"VCC": "NOTHING", "GND": GROUND}, [(10, 10), (20, 20)])

    with pytest.raises(kicad.KicadError):
        kicad.build(board, tmp_path)

    assert "power_pin_not_driven" in (tmp_path / "erc.txt").read_text()


@pytest.mark.parametrize("setting", ["KICAD_SHARE", "KICAD_PYTHON"])
def test_a_part_of_kicad_that_is_not_there_is_named_with_its_setting(
    setting, tmp_path, monkeypatch
):
    monkeypatch.setenv(setting, str(tmp_path / "nowhere"))

    with pytest.raises(kicad.KicadError, match=f"nowhere.*{setting}"):
        kicad.build(kit.boards()[0], tmp_path)


def test_a_pinout_that_is_not_kicad_s_is_refused():
    with pytest.raises(ValueError, match="of DRV5055A1 is"):
        library.check_pins(kinds.HALL._replace(pins=("VCC", "GND", "OUT")))
