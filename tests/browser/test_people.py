"""People: their remembered names, their pages, and the dates of their matches."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.devices import forgive
from tests.browser.finding import PHONE, button, named
from tests.browser.hunting import next_action, play_until_the_last_move
from tests.browser.inspecting import FIRST_LOAD_BYTES, bytes_loaded, inspect
from tests.browser.service import NO_BOARD
from tests.browser.test_history import downloaded

pytestmark = [NO_BOARD, pytest.mark.long]

RELEASED = Path(__file__).parents[1] / "stored/format-1/treasureboard.db"
ODD = "<b>\"A/../'&+#?%20 \N{PARROT}"


def play_out(service, *names):
    """Give the winner's name."""
    service.start_match("screens", names=names, side=5)
    play_until_the_last_move(service)
    return names[service.act(next_action(service.match))["winners"][0]]


def sit_and_abandon(service, *names):
    service.start_match("screens", names=names)
    service.ask("DELETE", "/api/match")


def remembered(page):
    return page.get_by_role("group", name="Played before").get_by_role("button")


def heading(page):
    return page.get_by_role("heading", level=1)


def counts(page, name):
    return page.get_by_role("row").filter(has_text=name).get_by_role("cell")


def matches(page):
    return page.locator("#matches > li")


def test_names_are_offered_at_the_table_and_on_a_phone(service, visit):
    sit_and_abandon(service, "Ann", "Blue", ODD)
    service.restart()
    table = visit("/", **PHONE)
    expect(remembered(table)).to_have_text([ODD, "Ann"])

    table.get_by_label("Name of player 1").fill("Cléo")
    for name in "Ann", ODD, "Ann":
        button(table, name).press("Enter")
    expect(button(table, ODD)).to_have_attribute("aria-pressed", "true")
    inspect(table)
    named(table, "Start Treasure Hunt").tap()
    expect(button(table, "Pause")).to_be_visible()
    assert [player["name"] for player in service.match["players"]] == ["Cléo", "Blue", ODD]

    page = visit(service.invitation, **PHONE)
    button(page, "Ann").tap()
    inspect(page)
    named(page, "Seat 2, free").tap()
    expect(page.locator("#badge")).to_have_text("Ann")

    service.ask("DELETE", "/api/match")
    expect(remembered(table)).to_have_text([ODD, "Ann", "Cléo"])


def test_a_person_has_a_page_and_is_renamed_and_merged(service, visit, complaints):
    winners = [play_out(service, ODD, "Ben"), play_out(service, "Ben", "Annie")]
    record = service.ask("GET", "/api/matches/1")
    won = winners.count(ODD)
    page = visit("/", **PHONE)

    page.get_by_role("link", name="People").tap()
    expect(counts(page, "Ben")).to_have_text(["2", str(winners.count("Ben"))])
    inspect(page)
    assert "Annie,treasure-hunt,1" in downloaded(page, "Export people")
    page.get_by_role("link", name=ODD).tap()

    expect(heading(page)).to_have_text(ODD)
    expect(page.locator("#games")).to_contain_text(f"Treasure HuntPlayed 1, won {won}")
    tallies = sorted(str(by_seat[0]) for by_seat in record["tallies"].values())
    assert sorted(page.get_by_role("definition").all_inner_texts()) == tallies
    expect(counts(page, "Ben")).to_have_text(["1", str(won), str(1 - won)])
    expect(matches(page)).to_have_count(1)
    inspect(page)
    assert bytes_loaded(page) < FIRST_LOAD_BYTES
    guest = visit(page.url.replace(service.url, service.url_from_afar))
    expect(matches(guest)).to_have_count(1)
    expect(guest.get_by_role("button")).to_have_count(0)

    page.get_by_label("New name").fill("\u200b")
    button(page, "Rename").press("Enter")
    expect(page.get_by_text("That name shows nothing.")).to_be_visible()
    page.get_by_label("New name").fill("Ann")
    button(page, "Rename").press("Enter")
    expect(heading(page)).to_have_text("Ann")

    service.restart()
    page.get_by_label("New name").fill("Ben")
    button(page, "Rename").press("Enter")
    button(page, "Keep them apart").press("Enter")
    page.get_by_label("The same person as").select_option("Annie")
    button(page, "Merge").press("Enter")
    assert len(service.ask("GET", "/api/people")["people"]) == 3
    button(page, "Merge them").press("Enter")
    expect(heading(page)).to_have_text("Annie")
    expect(matches(page)).to_have_count(2)

    guest.reload()
    expect(guest.get_by_text("Nobody of that name")).to_be_visible()
    for status in "400", "404", "409":
        forgive(complaints, status)


def test_the_released_databases_matches_show_under_their_people(service, visit):
    service.start_over_with(RELEASED.read_bytes())
    page = visit("/people")
    # Its first match was between bots, and its second was abandoned.
    expect(page.get_by_role("rowheader")).to_have_text(["Red", "Zoë", "Blue"])

    service.restart()
    page.get_by_role("link", name="Red").click()
    expect(matches(page)).to_contain_text(["not over", "abandoned"])
    inspect(page)
    page.get_by_role("link", name="abandoned").click()
    expect(page.get_by_role("link", name="Blue")).to_be_visible()
    button(page, "Delete this match").press("Enter")
    button(page, "Delete it").press("Enter")

    expect(matches(page)).to_contain_text(["not over", "Green\u2069 won"])
    page.get_by_role("link", name="People").click()
    expect(page.get_by_role("rowheader")).to_have_text(["Red", "Zoë"])


def test_a_game_that_has_been_removed_goes_by_its_id(service, visit):
    def without_it(route):
        catalogue = route.fetch().json()
        route.fulfill(json=catalogue | {"games": catalogue["games"][1:]})

    play_out(service, "Ann", "Ben")
    page = visit("/people")
    page.route("**/api/games", without_it)

    page.get_by_role("link", name="Ann").click()

    expect(page.get_by_role("heading", name="treasure-hunt")).to_be_visible()
    expect(matches(page)).to_contain_text("treasure-hunt: ")
    expect(page.locator("img[src*='treasure-hunt']")).to_have_count(0)


def test_a_lagging_clock_is_put_right_by_a_host_or_a_player_at_each_start(
    service, visit, phone, complaints
):
    def tell(page):
        return page.expect_response(lambda it: it.url.endswith("/api/clock") and it.ok)

    service.start_match("screens")
    guest, punctual, table, ann = visit(service.url_from_afar), visit("/"), visit("/"), phone(0)
    needless = []
    for page in guest, punctual:
        page.on("request", lambda it: it.url.endswith("/api/clock") and needless.append(it))
    next_year = datetime.now(UTC) + timedelta(days=365)
    for page in guest, punctual, table, ann:
        expect(page.locator("#match")).to_be_visible()
    for page in guest, table, ann:
        page.clock.set_system_time(next_year)

    with tell(table), tell(ann) as told:
        service.restart()

    assert told.value.request.post_data_json["now"] == pytest.approx(next_year.timestamp(), abs=600)
    service.ask("PATCH", "/api/match", paused=True)
    for page in guest, punctual:
        expect(page.locator("#call")).to_contain_text("Paused")
    assert needless == []
    forgive(complaints, "net::ERR_")
