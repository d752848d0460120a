"""Leaving a match and coming back: a bot minds a seat, or the whole match is put aside."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import forgive, lock
from tests.browser.finding import PHONE, SMALL_PHONE, button, call, named
from tests.browser.inspecting import inspect
from tests.browser.service import NO_BOARD

pytestmark = pytest.mark.long

CARD_GAME = "buried-treasure"


def cards(page):
    return page.get_by_label("Your cards")


def card_of(page, name):
    return page.locator("#players > li").filter(has_text=name)


def standing_in(service):
    return [(player["bot"], player["away"]) for player in service.match["players"]]


def put_aside(service):
    service.ask("PATCH", "/api/match", aside=True)


@NO_BOARD
def test_a_bot_plays_for_a_phone_until_its_player_is_back(service, visit, phone, complaints):
    service.start_match("screens", CARD_GAME)
    seat = service.match["to_act"][0]
    ann, table = phone(seat, "Ann"), visit("/")

    button(ann, "Let a bot play for me").tap()

    expect(call(ann)).to_contain_text("A bot is playing for you.")
    expect(button(ann, "Take my seat back")).to_be_in_viewport()
    expect(card_of(table, "Ann")).to_contain_text("away")
    expect(table.locator("#match")).not_to_have_attribute("data-step", "0")
    expect(cards(table)).to_have_count(0)
    inspect(ann)

    service.restart()
    ann.reload()
    expect(cards(ann)).to_be_visible()
    button(ann, "Take my seat back").tap()

    expect(button(ann, "Let a bot play for me")).to_be_visible()
    expect(card_of(table, "Ann")).not_to_contain_text("away")
    assert standing_in(service) == [(False, False)] * 2
    forgive(complaints, "net::ERR_")


@NO_BOARD
def test_the_host_hands_any_seat_over_and_back_and_sees_no_cards(service, visit, phone):
    service.start_match("screens", CARD_GAME, names=["Ann", "Ben", "Robot"], bots=[2])
    service.ask("PATCH", "/api/match", paused=True)
    ann, table, guest = phone(0), visit("/", **SMALL_PHONE), visit(service.url_from_afar)

    button(table, "Seats").tap()
    named(table, "Let a bot play for \u2068Ann").press("Enter")

    expect(named(table, "Give the seat back")).to_be_focused()
    expect(button(ann, "Take my seat back")).to_be_visible()
    expect(card_of(guest, "Ann")).to_contain_text("away")
    expect(button(guest, "Seats")).to_be_hidden()
    assert standing_in(service) == [(True, True), (False, False), (True, False)]
    inspect(table)
    expect(cards(table)).to_have_count(0)

    named(table, "Give the seat back").press("Enter")
    named(table, "Let a person play").press("Enter")

    expect(named(table, "Let a bot play")).to_have_count(3)
    expect(button(ann, "Let a bot play for me")).to_be_visible()


@NO_BOARD
def test_a_rematch_gives_a_seat_that_a_bot_was_minding_to_its_person(service, visit):
    service.start_match("screens", CARD_GAME, names=["Ann", "Robot"], bots=[1])
    service.ask("PATCH", "/api/seats/0", bot=True)
    table = visit("/")

    button(table, "Rematch").click(timeout=240_000)

    expect(button(table, "Pause")).to_be_visible()
    assert standing_in(service) == [(False, False), (True, False)]


def test_the_gold_bug_goes_on_on_screens_before_a_bot_takes_a_seat(
    service, visit, phone, complaints
):
    service.start_match("board", "gold-bug", 3)
    ann, table = phone(0, "Ann"), visit("/")

    button(ann, "Let a bot play for me").tap()
    expect(ann.get_by_role("dialog")).to_contain_text("Ask the host")
    button(ann, "Close").tap()
    button(table, "Seats").click()
    named(table, "Let a bot play for \u2068Ann").click()
    expect(button(table, "Go to screens")).to_be_visible()
    assert service.match["play"] == "board"
    button(table, "Go to screens").click()

    expect(button(ann, "Take my seat back")).to_be_visible()
    assert service.match["play"] == "screens"
    forgive(complaints, "409")


@NO_BOARD
def test_phones_go_back_to_a_resumed_match_after_playing_another(service, visit, phone, complaints):
    service.start_match("screens", CARD_GAME)
    ann, ben, table = phone(0, "Ann"), phone(1, "Ben"), visit("/")
    hands = [cards(page).inner_html() for page in (ann, ben)]

    button(table, "Abandon").click()
    button(table, "Put it aside").click()

    aside = table.get_by_role("region", name="Put aside")
    for words in "Buried Treasure", "Ann", "Ben", "Match 1 · ":
        expect(aside).to_contain_text(words)
    expect(table.locator("#news")).to_be_empty()
    inspect(table)
    ann.reload()
    expect(ann.get_by_text("Your seat is kept")).to_be_visible()
    inspect(ann)

    lock(ben)
    service.start_match("screens", names=["Cléo", "Ann"])
    named(ann, "Play again as").tap()
    expect(ann.locator("#match")).to_have_attribute("data-game", "treasure-hunt")
    button(table, "Put aside").click()
    expect(aside.get_by_role("listitem")).to_have_count(2)
    service.restart()
    button(table, "Resume match 1").click()
    lock(ben, False)

    for page, name, hand in zip((ann, ben), ("Ann", "Ben"), hands, strict=True):
        expect(page.locator("#match")).to_have_attribute("data-game", CARD_GAME)
        expect(page.locator("#badge")).to_have_text(name)
        assert cards(page).inner_html() == hand

    button(table, "Put aside").click()
    button(table, "Resume match 2").click()
    expect(ann.locator("#match")).to_have_attribute("data-game", "treasure-hunt")
    expect(ben.get_by_text("Your seat is kept")).to_be_visible()
    forgive(complaints, "net::ERR_")


@NO_BOARD
def test_a_phone_that_another_has_used_meanwhile_goes_back_behind_its_cover(service, phone):
    service.start_match("screens", CARD_GAME)
    page = phone(0, "Ann")
    put_aside(service)
    service.start_match("screens")
    page.get_by_label("Your name").fill("Ben")
    named(page, "Seat 2, free").tap()
    expect(page.locator("#badge")).to_have_text("Ben")

    service.ask("DELETE", "/api/match")
    service.ask("POST", "/api/matches/1/resume")

    expect(named(page, "I am \u2068Ann")).to_be_visible()
    expect(cards(page)).to_have_count(0)
    named(page, "I am").tap()
    expect(cards(page)).to_be_visible()


@NO_BOARD
def test_only_a_host_deletes_or_resumes_a_match_put_aside(service, visit):
    for _ in range(2):
        service.start_match("screens")
        put_aside(service)
    table = visit("/", **PHONE)
    for path in "/", "/history":
        guest = visit(service.url_from_afar + path)
        expect(guest.get_by_text("Treasure Hunt: put aside")).to_have_count(2)
        expect(named(guest, "match 1")).to_have_count(0)

    button(table, "Delete match 2").press("Enter")
    button(table, "Keep it").press("Enter")
    assert len(service.ask("GET", "/api/matches")["matches"]) == 2
    button(table, "Delete match 2").press("Enter")
    button(table, "Delete it").press("Enter")
    expect(table.get_by_text("Treasure Hunt: put aside")).to_have_count(1)

    table.goto("/history")
    expect(button(table, "Resume match 1")).to_be_visible()
    inspect(table)
    button(table, "Resume match 1").tap()
    expect(button(table, "Put aside")).to_be_visible()
    assert service.match["id"] == "1"
