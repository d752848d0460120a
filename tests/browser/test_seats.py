"""A seat belongs to a person, whatever the host, the network and the other players do."""

from playwright.sync_api import expect

from tests.browser.devices import forgive
from tests.browser.finding import PHONE, button, named
from tests.browser.service import NO_BOARD

pytestmark = NO_BOARD


def seats(service):
    return [(player["name"], player["seated"]) for player in service.match["players"]]


def start_again(service, *names):
    service.ask("DELETE", "/api/match")
    service.start_match("screens", "buried-treasure", names=names)


def expect_to_sit_as(page, name):
    expect(page.locator("#badge")).to_have_text(name)


def test_play_again_finds_the_seat_that_has_ones_name_and_never_anothers(service, phone):
    service.start_match("screens", "buried-treasure")
    ann = phone(0, "Ann")

    start_again(service, "Cléo", "ann")
    named(ann, "Play again as").tap()
    expect_to_sit_as(ann, "ann")
    assert seats(service) == [("Cléo", False), ("ann", True)]

    start_again(service, "Red", "Cléo")
    named(ann, "Play again as").tap()
    expect_to_sit_as(ann, "ann")
    assert seats(service) == [("ann", True), ("Cléo", False)]

    start_again(service, "Ánn", "Blue")
    named(ann, "Play again as").tap()
    expect_to_sit_as(ann, "ann")
    assert seats(service) == [("Ánn", False), ("ann", True)]

    start_again(service, "Cléo", "Ben")
    expect(named(ann, "Ben Seat 2, free")).to_be_visible()
    expect(named(ann, "Play again as")).to_have_count(0)
    named(ann, "Cléo Seat 1").tap()
    button(ann, "Choose another").tap()
    named(ann, "Ben Seat 2").tap()
    button(ann, "Take it").tap()
    expect_to_sit_as(ann, "Ann")
    assert seats(service) == [("Cléo", False), ("Ann", True)]


def test_two_sams_can_be_told_apart_and_each_comes_back_to_their_own_seat(service, phone):
    service.start_match("screens", "buried-treasure")
    first, second = phone(0, "Sam"), phone(1, "Sam")
    expect_to_sit_as(second, "Sam 2")

    start_again(service, "Sam 2", "Sam")
    for page, name in (first, "Sam"), (second, "Sam 2"):
        named(page, "Play again as").tap()
        expect_to_sit_as(page, name)

    assert seats(service) == [("Sam 2", True), ("Sam", True)]


def test_a_seat_is_won_although_the_answer_is_lost(service, visit, complaints):
    def lose_the_answer(route):
        route.fetch(url=route.request.url.replace(service.url_from_afar, service.url), headers={})
        route.abort()

    service.start_match("screens", "buried-treasure")
    page = visit(service.invitation, **PHONE)
    page.route("**/api/seats/*", lose_the_answer, times=1)
    page.get_by_label("Your name").fill("Ann")

    named(page, "Seat 2, free").tap()

    expect_to_sit_as(page, "Ann")
    page.reload()
    expect(page.get_by_label("Your cards")).to_be_visible()
    forgive(complaints, "net::ERR_")


def test_the_loser_of_a_race_is_told_who_won_and_takes_another_seat(service, visit, complaints):
    def be_too_late(route):
        service.ask("POST", "/api/seats/1", name="Ben")
        route.continue_()

    service.start_match("screens", "buried-treasure")
    page = visit(service.invitation, **PHONE)
    page.route("**/api/seats/1", be_too_late)

    named(page, "Seat 2, free").tap()

    expect(page.get_by_text("Ben has taken that seat.")).to_be_visible()
    named(page, "Seat 1, free").tap()
    expect_to_sit_as(page, "Red")
    forgive(complaints, "409")


def test_a_code_from_before_a_restart_is_not_called_wrong(service, visit, complaints):
    service.start_match("screens", "buried-treasure")
    page = visit(f"{service.url_from_afar}/join?code=STALE2", **PHONE)

    named(page, "Seat 1, free").tap()

    expect(page.get_by_text("Type the code that the table screen shows now.")).to_be_visible()
    page.get_by_label("The code").fill(service.invitation[-6:])
    named(page, "Seat 1, free").tap()
    expect_to_sit_as(page, "Red")
    forgive(complaints, "403")


def test_a_newcomer_who_reloads_the_form_sees_the_cover_and_no_hand(service, phone):
    service.start_match("screens", "buried-treasure")
    page = phone(0, "Ann")
    hand = page.get_by_label("Your cards")
    button(page, "Add a player on this device").tap()

    page.reload()

    expect(page.get_by_text("nobody else can see")).to_be_visible()
    expect(hand).to_have_count(0)
    named(page, "I am").tap()
    expect(hand).to_be_visible()
    page.reload()
    expect(hand).to_be_visible()


def test_two_who_share_a_phone_play_again_behind_its_cover(service, phone):
    service.start_match("screens", "buried-treasure")
    page = phone(0, "Ann")
    button(page, "Add a player on this device").tap()
    page.get_by_label("Your name").fill("Ben")
    named(page, "Seat 2, free").tap()
    expect(named(page, "I am")).to_have_count(2)

    start_again(service, "Ben", "Cléo", "Green")
    named(page, "Play again as").tap()

    expect(named(page, "I am")).to_have_count(2)
    assert seats(service) == [("Ben", True), ("Cléo", False), ("Ann", True)]

    start_again(service, "Ann", "Benjamin")
    named(page, "Play again as").tap()
    expect(named(page, "I am")).to_have_count(1)


def test_the_cover_falls_with_the_service_out_of_reach(service, phone):
    service.start_match("screens", "buried-treasure")
    page = phone(0, "Ann")
    button(page, "Add a player on this device").tap()
    named(page, "Seat 2, free").tap()
    named(page, "I am").first.tap()
    expect(page.get_by_label("Your cards")).to_be_visible()
    page.route("**/api/events", lambda _: None)

    named(page, "Hide").tap()

    expect(named(page, "I am")).to_have_count(2)
    expect(page.locator("#badge")).to_be_empty()
