"""Busted, played from a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.finding import button, call, log, saying
from tests.browser.inspecting import FIRST_LOAD_BYTES, bytes_loaded, inspect
from tests.browser.service import NO_BOARD


def hand(page):
    return page.get_by_role("group", name="Your hand").get_by_role("button")


@NO_BOARD
@pytest.mark.long
def test_phones_discard_collect_and_accuse_and_the_table_sees_no_hand(service, phone, visit):
    service.start_match("screens", "busted", 4, bots=[2, 3], dealer=4)
    red, blue, table = phone(0), phone(1), visit("/")
    expect(hand(red)).to_have_count(10)
    assert bytes_loaded(red) < FIRST_LOAD_BYTES
    artefacts = hand(red).filter(has_not_text="Bust")
    card = artefacts.first.inner_text().lower()
    artefacts.first.tap()
    artefacts.last.tap()
    clock = red.get_by_role("timer")
    expect(clock).not_to_have_text(clock.inner_text())
    inspect(red)
    red.get_by_role("button", name=saying("Discard ")).tap()
    expect(hand(red)).to_have_count(8)

    expect(call(blue)).to_contain_text("Your turn")
    blue.get_by_role("button", name=f"{card} in the discards").tap()
    button(blue, f"Collect {card}").tap()
    expect(log(table)).to_contain_text(f"Blue collects {card}.")

    expect(call(red)).to_contain_text("Your turn")
    red.get_by_role("button", name=re.compile(r"Blue\W+11 cards")).tap()
    red.get_by_role("button", name=saying("Accuse")).tap()
    expect(log(table)).to_contain_text("Red accuses Blue")
    expect(hand(table)).to_have_count(0)
    inspect(table)


@NO_BOARD
@pytest.mark.long
def test_a_rematch_passes_the_deal_on(service, visit):
    service.start_match("screens", "busted", 4, bots=range(4), dealer=4)
    table = visit("/")
    expect(table.locator("#board")).to_contain_text(re.compile(r"Dealt by \WYellow"))

    button(table, "Rematch").click(timeout=60_000)

    expect(table.locator("#board")).to_contain_text(re.compile(r"Dealt by \WRed"))
