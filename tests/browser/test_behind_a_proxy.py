"""Every page, under a proxy's sub-path."""

import pytest
from playwright.sync_api import expect

from tests.browser.finding import PHONE, button, call, log
from tests.browser.hunting import tap_a_turn
from tests.browser.proxy import Proxy
from tests.browser.service import NO_BOARD

NAMED_ADDRESSES = """() => [...document.querySelectorAll("a[href], link[href], [src], form")]
    .map((each) => each.href ?? each.src ?? each.action)"""


@pytest.fixture
def proxy(service):
    with Proxy(service) as proxy:
        yield proxy
        proxy.shutdown()
    assert proxy.refused == []


@pytest.fixture
def host(service, proxy, visit):
    """A table page that has been paired through the proxy."""
    page = visit(f"{proxy.url}/")
    button(page, "Be host").click()
    page.get_by_label("The host code").fill(service.host_code)
    page.keyboard.press("Enter")
    expect(button(page, "Start Treasure Hunt")).to_be_visible()
    return page


def expect_links_under_the_prefix(page, proxy):
    named = page.evaluate(NAMED_ADDRESSES)
    assert named
    assert [url for url in named if not url.startswith(f"{proxy.url}/")] == []


@NO_BOARD
@pytest.mark.long
def test_a_match_is_joined_played_and_replayed(service, proxy, host, visit):
    service.start_match("screens")
    invitation = host.evaluate("fetch('api/invitation').then((answer) => answer.json())")
    assert invitation["url"].startswith(f"{proxy.url}/join?")
    expect(host.locator("img[src*='invitation.svg']").first).to_be_attached()

    phone = visit(invitation["url"], **PHONE)
    phone.get_by_role("button", name=f"Seat {service.view['turn'] + 1}, free").tap()
    tap_a_turn(service, [phone, phone])
    expect(log(host)).to_contain_text(service.match["log"][-1]["text"])
    for page in host, phone:
        expect_links_under_the_prefix(page, proxy)

    service.ask("DELETE", "/api/match")
    host.goto(f"{proxy.url}/history")
    host.locator("a[href*='match=1']").press("Enter")
    button(host, "Next").press("Enter")
    expect(host.locator("#position")).to_contain_text("Step 1 ")
    expect_links_under_the_prefix(host, proxy)

    host.get_by_role("link", name="People").press("Enter")
    host.get_by_role("link", name="Red").press("Enter")
    host.get_by_label("New name").fill("../Ann/")
    host.keyboard.press("Enter")
    expect(host.get_by_role("heading", level=1)).to_have_text("../Ann/")
    expect(host.locator("a[href*='match=1']")).to_be_visible()
    expect_links_under_the_prefix(host, proxy)


@NO_BOARD
def test_every_games_view_is_drawn(service, proxy, visit):
    table = visit(f"{proxy.url}/")
    for game in service.ask("GET", "/api/games")["games"]:
        with table.expect_response(f"**/{game['id']}/view.js"):
            service.start_match("screens", game["id"], game["min_players"])
        expect(table.locator("#board > *").first).to_be_visible()
        service.ask("DELETE", "/api/match")


@NO_BOARD
def test_a_games_rules_lead_on_to_the_card(proxy, visit):
    page = visit(f"{proxy.url}/manual/games/treasure-hunt.md")

    expect(page.get_by_text("TH-1").first).to_be_visible()
    expect_links_under_the_prefix(page, proxy)


def test_the_pages_around_the_board_work(service, proxy, host):
    for path, words in [
        ("/status", "No faults"),
        ("/doctor", "Test every part"),
        ("/manual/at-the-table.md", "Buttons"),
    ]:
        host.goto(proxy.url + path)
        expect(host.get_by_text(words).first).to_be_visible()
        expect_links_under_the_prefix(host, proxy)

    service.start_match("screens")
    host.goto(f"{proxy.url}/workbench")
    expect(call(host)).to_contain_text("s turn")
    expect_links_under_the_prefix(host, proxy)
