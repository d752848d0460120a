"""Buried Treasure, played from phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.finding import button, call, log
from tests.browser.inspecting import FIRST_LOAD_BYTES, bytes_loaded, inspect
from tests.browser.service import NO_BOARD
from tests.browser.tapping import offer, open_replay, play

pytestmark = NO_BOARD


def hand_of(page):
    cards = page.get_by_role("list", name="Your cards").locator("b")
    expect(cards).to_have_count(4)
    return cards.all_inner_texts()


def claim(page, name):
    offer(page, name, "Claim this square").tap()
    expect(page.get_by_text(f"If the treasure is not at {name}, you are out.")).to_be_visible()
    play(button(page, f"Claim {name}"))


@pytest.mark.long
def test_phones_dig_and_claim_with_secret_hands_and_notes(service, visit, phone):
    service.start_match("screens", "buried-treasure", 3)
    phones = [phone(seat) for seat in range(3)]
    due = service.view["turn"]
    first, second, third = phones[due:] + phones[:due]
    hands = [hand_of(page) for page in (first, second, third)]
    row, column = (card for card in "ABCDEFG1234567" if not any(card in hand for hand in hands))
    assert bytes_loaded(first) < FIRST_LOAD_BYTES

    card = hands[2][0]
    probe, name = (
        (card + column, f"row {card}") if card.isalpha() else (row + card, f"column {card}")
    )
    play(offer(first, probe, "Dig here"))
    expect(second.locator(".chart-answers q")).to_have_text(["Maybe", "No"])
    expect(second.locator(".chart-cards")).to_have_count(1)

    crossed = first.locator(".crossed").count()
    button(first, name).tap()
    first.get_by_role("button", name=f"{name}: no note").last.tap()
    first.reload()
    expect(button(first, f"{name}, crossed off")).to_be_visible()
    expect(first.get_by_role("button", name=f"{name}: holds it")).to_have_count(1)
    assert first.locator(".crossed").count() > crossed
    inspect(first)
    first.set_viewport_size({"width": 1024, "height": 768})
    logbook, footer = (first.locator(part).bounding_box() for part in (".logbook", "footer"))
    assert logbook["y"] + logbook["height"] <= footer["y"]

    button(second, "Claim the treasure").tap()
    offer(second, row + column, "Claim this square").tap()
    button(second, "Not yet").tap()
    button(second, "Claim the treasure").tap()
    claim(second, probe)
    expect(call(second)).to_contain_text(f"It lies at {row}{column}")
    expect(log(third)).to_contain_text("is wrong, and is out")
    expect(third.locator(".chart-chest")).to_have_count(0)

    play(offer(third, row + column, "Dig here"))
    expect(button(third, "End turn")).to_be_visible()
    claim(third, row + column)
    expect(call(first)).to_contain_text(f"The treasure lay at {row}{column}.")
    expect(first.get_by_role("list", name="Cards", exact=True)).to_have_count(3)
    expect(open_replay(visit, service.match["id"]).locator(".chart-chest")).to_be_visible()
