"""The weekend board's guide agrees with its settings, its sizes and its own sums."""

import re

import pytest

from hardware import paths
from hardware.weekend import dimensions as w
from hardware.weekend import pictures
from treasureboard.board.squares import square_at
from treasureboard.settings import load_settings, parse_settings
from treasureboard.wiring.header import NAMES, place_of
from treasureboard_web import manual

GUIDE = (paths.DOCS / "weekend-board.md").read_text()
BUILD = load_settings(paths.ROOT / "examples" / "weekend.toml").build


def test_the_guide_shows_every_picture_and_each_is_up_to_date():
    for file, text in pictures.files().items():
        assert f"(images/{file.name})" in GUIDE
        assert file.read_text() == text, "Run `make hardware ARGS=weekend`."


def test_the_supply_pins_in_the_pictures_are_what_they_are_called():
    named = set(re.findall(r"Pi pin (\d+) \((5 V|ground)\)", "".join(pictures.files().values())))

    assert {(name, NAMES[int(place)]) for place, name in named} == {
        ("5 V", "5V"),
        ("ground", "GND"),
    }


def test_the_template_is_of_the_board_that_the_settings_describe():
    along_the_string = [square_at(*place) for place in w.pixel_order()]

    assert BUILD.usual_numbers["lights"] == {
        square: number for number, square in enumerate(along_the_string)
    }


def test_the_table_of_wires_gives_the_settings_pins():
    tables = re.findall(r"^\| Pi pin \|(.*)\|$", GUIDE, re.MULTILINE)

    assert [[int(cell) for cell in row.split("|")] for row in tables] == [
        [place_of(gpio) for gpio in wires]
        for wires in (BUILD.scanned_lids.rows, BUILD.scanned_lids.columns)
    ]


def test_the_boards_card_speaks_of_no_wells():
    _, card = manual.rendered(manual.at_the_table("en"), BUILD.description, root="")

    assert "keep a bank of coins" in card
    assert not re.search(r"\bwells?\b", card)


def test_the_guide_tells_what_the_grid_shows_and_how_to_be_host():
    trial, playing = (GUIDE.split(f"\n## {step}. ")[1].split("\n## ")[0] for step in (2, 9))

    assert all(words in trial for words in ("`#`", "Lid on", "Host code", "stops the service"))
    assert "**Be host**" in playing


def test_the_shopping_list_adds_up():
    prices = re.findall(r"\| (\d+\.\d\d) \|$", GUIDE, re.MULTILINE)
    total = re.search(r"\*\*Total\*\* \|.*\| \*\*(\d+\.\d\d)\*\*", GUIDE)[1]

    assert sum(map(float, prices)) == pytest.approx(float(total))


def test_the_guide_gives_the_sizes_of_the_design():
    sizes = (
        "{:g} x {:g} mm".format(*w.DECK),
        f"{w.MAGNET} mm",
        f"{w.CARD:g} mm thick",
        f"{w.STRIP_WIDTH:g} mm wide",
        f"{w.POCKET:g} mm long",
        f"{w.REED_OFFSET:g} mm from",
        f"{w.CAP_DIAMETER:g} to {w.POCKET - 1:g} mm",
    )

    assert [size for size in sizes if size not in GUIDE] == []


def test_each_example_of_settings_is_accepted_and_changes_the_board():
    examples = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)

    assert examples
    for example in examples:
        changed = parse_settings(f'[board]\nbuild = "weekend"\n{example}'.encode(), "guide").build
        assert changed.drivers != BUILD.drivers
