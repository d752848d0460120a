from io import BytesIO

import pdfplumber
import pytest
from playwright.sync_api import expect

from tests.browser.finding import PHONE, button
from tests.browser.inspecting import FIRST_LOAD_BYTES, bytes_loaded, inspect
from tests.browser.service import NO_BOARD
from treasureboard.board.signals import LIFT
from treasureboard.games.registry import GAMES
from treasureboard.languages.catalogues import LANGUAGES

pytestmark = pytest.mark.long

NOTE_WHAT_IS_PLAYED = """() => {
    window.played = [];
    AudioParam.prototype.setValueAtTime = (hertz) => window.played.push(hertz);
}"""


@pytest.mark.parametrize("backend", ["--sim", "--no-board"])
def test_every_card_fits_a_phone_and_one_sheet_of_paper_in_every_language(visit):
    page = visit("/manual", viewport={"width": 360, "height": 740})

    for path in (f"/manual/cards/{game}?lang={it}" for game in GAMES for it in LANGUAGES):
        page.goto(path)

        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        for paper in "A4", "Letter":
            with pdfplumber.open(BytesIO(page.pdf(format=paper))) as printed:
                assert len(printed.pages) == 1, (path, paper)


@NO_BOARD
def test_a_child_opens_a_card_from_the_manual_and_hears_a_signal(visit):
    page = visit("/manual", **PHONE)
    page.get_by_role("link", name="Picture card: Gem Hunter").tap()
    expect(page.get_by_text("A gem is yours!")).to_be_visible()
    assert bytes_loaded(page) < FIRST_LOAD_BYTES
    inspect(page)
    page.evaluate(NOTE_WHAT_IS_PLAYED)

    button(page, "Listen to: Lift it off").tap()

    assert page.evaluate("played") == [hertz for hertz, _ in LIFT.tune]
