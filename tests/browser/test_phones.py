import pytest
from playwright.sync_api import expect

from tests.browser.devices import forgive, lock
from tests.browser.finding import PHONE, button, call, log, named
from tests.browser.hunting import play_until_the_last_move, tap_a_turn
from tests.browser.inspecting import FIRST_LOAD_BYTES, bytes_loaded, inspect
from tests.browser.service import NO_BOARD

pytestmark = NO_BOARD

NAMES = ("Scarlet", "أزرق", "<b>緑</b>")


@pytest.mark.long
def test_three_phones_and_a_table_play_through_a_restart(service, visit, phone, complaints):
    table = visit(service.url_from_afar)
    assert not table.evaluate("isSecureContext")
    button(table, "Be host").click()
    table.get_by_label("The host code").fill(service.host_code)
    table.keyboard.press("Enter")
    button(table, "One player more").click()
    button(table, "Start Treasure Hunt").click()
    banner = table.get_by_role("region", name="Invitation")
    expect(banner).to_contain_text("3 seats free")
    expect(banner).to_contain_text(service.invitation[-6:])

    phones = [phone(seat, name) for seat, name in enumerate(NAMES)]
    screens = [table, *phones]
    expect(banner).to_be_hidden()
    assert "code" not in phones[0].url
    due = service.view["turn"]
    expect(call(phones[due])).to_contain_text("Your turn")
    expect(phones[due - 1].locator("#controls button")).to_have_count(0)
    tap_a_turn(service, phones)

    service.stop()
    for screen in screens:
        expect(screen.get_by_text("Lost touch")).to_be_visible()
    service.start()
    for screen in screens:
        expect(screen.get_by_text("Lost touch")).to_be_hidden()
    phones[0].reload()
    for _ in phones:
        tap_a_turn(service, phones)

    for screen in screens:
        lock(screen)
    play_until_the_last_move(service)
    winner = service.view["turn"]
    for screen in screens:
        lock(screen, False)
    tap_a_turn(service, phones)
    for screen in screens:
        expect(screen.get_by_role("region", name="The ending")).to_contain_text(NAMES[winner])
    expect(phones[winner].get_by_role("heading", name="You win")).to_be_visible()
    inspect(table)

    # The restart made a new code, which the table shows and a returning player does not need.
    button(table, "Rematch").click()
    expect(banner).to_contain_text(service.invitation[-6:])
    named(phones[1], "Play again as").tap()
    expect(banner).to_contain_text("2 seats free")
    forgive(complaints, "net::ERR_")


def test_a_phone_waits_joins_by_keyboard_is_freed_and_sits_again(service, visit):
    page = visit(f"{service.url_from_afar}/join", **PHONE)
    expect(page.get_by_role("heading", name="Waiting")).to_be_visible()
    service.start_match("screens")
    page.get_by_label("The code").fill(service.invitation[-6:].lower())
    inspect(page)
    page.get_by_label("Your name").fill("Scarlet")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(log(page)).to_contain_text("Scarlet")
    inspect(page)
    assert bytes_loaded(page) < FIRST_LOAD_BYTES

    table = visit("/")
    button(table, "Invite").press("Enter")
    expect(table.get_by_role("dialog").get_by_role("img", name="QR code")).to_be_visible()
    inspect(table)
    named(table, "Free the seat of").press("Enter")
    expect(page.get_by_text("The host freed")).to_be_visible()
    named(page, "Seat 2, free").tap()
    expect(page.get_by_text("The host freed")).to_be_hidden()

    service.ask("DELETE", "/api/match")
    service.start_match("screens")
    named(page, "Play again as").tap()
    expect(log(page)).to_contain_text("Scarlet")
    assert [player["seated"] for player in service.match["players"]] == [False, True]


def test_a_shared_device_holds_nothing_of_a_seat_while_it_is_covered(service, phone):
    service.start_match("screens")
    page = phone(0)
    button(page, "Add a player on this device").tap()
    with page.expect_request("**/api/events") as stream:
        named(page, "Seat 2, free").tap()
    assert "authorization" not in stream.value.headers
    due = service.view["turn"]
    first, second = ("Red", "Blue")[due], ("Blue", "Red")[due]

    def expect_the_cover():
        expect(page.get_by_text("nobody else can see")).to_be_visible()
        expect(page.locator("#board > *, #controls > *, #players > *, [data-kind]")).to_have_count(
            0
        )

    expect_the_cover()
    inspect(page)
    named(page, first).tap()
    tap_a_turn(service, [page, page])
    named(page, "Hide, and pass to").tap()
    expect_the_cover()

    for put_down in (page.reload, lambda: (lock(page), lock(page, False))):
        named(page, second).press("Enter")
        expect(button(page, "Roll")).to_be_visible()
        put_down()
        expect_the_cover()

    # The player whose seat is freed is still holding the device, with the other's seat on it.
    named(page, second).tap()
    expect(button(page, "Roll")).to_be_visible()
    service.ask("DELETE", f"/api/seats/{1 - due}")
    expect(page.get_by_text("The host freed")).to_be_visible()
    expect_the_cover()


@pytest.mark.long
def test_a_phone_replaces_a_silent_stream_and_polls_when_refused_one(service, phone, complaints):
    service.start_match("screens")
    page = phone(service.view["turn"])
    page.clock.install()
    page.reload()
    expect(button(page, "Roll")).to_be_visible()

    page.route("**/api/events", lambda route: route.fulfill(status=429))
    with page.expect_request("**/api/state"):
        page.clock.fast_forward(13_000)
    tap_a_turn(service, [page, page])

    expect(call(page)).not_to_contain_text("Your turn")
    expect(page.get_by_text("Lost touch")).to_be_hidden()
    forgive(complaints, "429")
