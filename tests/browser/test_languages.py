"""The pages in German and Spanish."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import forgive
from tests.browser.finding import PHONE, SMALL_PHONE, button, call, named
from tests.browser.hunting import next_action, play_until_the_last_move
from tests.browser.in_view import out_of_view, overlaps
from tests.browser.inspecting import FIRST_LOAD_BYTES, bytes_loaded, inspect
from tests.browser.rare_moments import rare_moments
from tests.browser.reading import foreign_text, spilling_text
from tests.browser.service import NO_BOARD
from tests.browser.test_every_control import BUILT_IN
from tests.browser.test_small_phone import NEEDED
from treasureboard.games.registry import GAMES
from treasureboard.languages.catalogues import LANGUAGES

pytestmark = pytest.mark.long

EACH_LANGUAGE = pytest.mark.parametrize("language", LANGUAGES[1:])


def sit(service, visit, seat, locale):
    page = visit(service.invitation, locale=locale, **SMALL_PHONE)
    page.locator("#seats button").nth(seat).tap()
    expect(page.locator("#match")).to_be_visible()
    return page


def proofread(page, names=""):
    assert foreign_text(page, names) == set()
    assert spilling_text(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def proofread_first_load(page, selector, names=""):
    expect(page.locator(selector).first).to_be_visible()
    proofread(page, names)
    assert bytes_loaded(page) < FIRST_LOAD_BYTES
    return page


def heading(page):
    return call(page).locator(".turn")


def fenced(name):
    return f"\u2068{name}\u2069"


def tap_a_turn(service, page):
    """By what is on offer, whatever it is called."""
    seat = service.view["turn"]
    while (match := service.match)["view"]["turn"] == seat:
        expect(page.locator("#match")).to_have_attribute("data-step", str(match["step"]))
        if (action := next_action(match))["type"] == "move":
            page.locator(f"[data-square={action['to']}]").tap()
        else:
            page.locator("#controls .controls button").last.tap()
        expect(page.locator("#match")).not_to_have_attribute("data-step", str(match["step"]))


@NO_BOARD
def test_a_german_and_a_spanish_phone_each_play_a_turn_at_an_english_table(service, visit):
    service.start_match("screens")
    german, spanish = sit(service, visit, 1, "de-AT"), sit(service, visit, 0, "es")
    table = visit("/", locale="de")
    expect(heading(german)).to_have_text(f"Du bist dran, {fenced('Blau')}")
    expect(heading(spanish)).to_have_text(f"Turno de {fenced('Azul')}")
    expect(heading(table)).to_contain_text(fenced("Blue"))

    tap_a_turn(service, german)
    expect(heading(spanish)).to_have_text(f"Te toca, {fenced('Rojo')}")
    tap_a_turn(service, spanish)

    expect(table.locator("#log")).to_contain_text("Red rolls")
    expect(german.locator("#log")).to_contain_text("Rot würfelt")
    expect(spanish.locator("#log")).to_contain_text("Rojo saca")
    proofread(german)
    proofread(spanish)
    assert [player["name"] for player in service.match["players"]] == ["Red", "Blue"]


@NO_BOARD
def test_a_change_of_the_tables_language_reaches_only_the_pages_that_follow_it(service, visit):
    service.start_match("screens")
    table = visit("/", locale="en")
    french, english = sit(service, visit, 1, "fr"), sit(service, visit, 0, "en")
    expect(button(table, "Invite")).to_be_visible()

    service.ask("PATCH", "/api/settings", table={"language": "de"})

    expect(button(table, "Einladen")).to_be_visible()
    expect(heading(french)).to_contain_text("Du bist dran")
    service.act({"type": "roll"})
    expect(table.locator("#log")).to_contain_text("Blau würfelt")
    expect(english.locator("#log")).to_contain_text("Blue rolls")


@NO_BOARD
def test_a_phone_that_has_to_poll_is_still_answered_in_its_own_language(service, visit, complaints):
    service.start_match("screens")
    page = sit(service, visit, 0, "de")
    page.route("**/api/events*", lambda route: route.fulfill(status=429))
    page.reload()

    service.act({"type": "roll"})

    expect(page.locator("#log")).to_contain_text("Blau würfelt")
    page.close()
    forgive(complaints, "429")


@NO_BOARD
def test_a_chosen_language_lasts_from_page_to_page_and_colours_are_stored_in_english(
    service, visit
):
    page = visit("/?lang=de", locale="es", **PHONE)
    expect(page.get_by_label("Name für Platz 1")).to_have_attribute("placeholder", "Rot")
    named(page, "Schatzsuche starten").tap()
    expect(button(page, "Abbruch")).to_be_visible()
    assert [player["name"] for player in service.match["players"]] == ["Red", "Blue"]
    service.ask("DELETE", "/api/match")

    page.goto("/join?lang=de&code=ABCD")
    expect(page).to_have_url(f"{service.url}/join?lang=de")
    for link in "Chronik", "Schatzsuche: abgebrochen", "Rot":
        page.get_by_role("link", name=link).press("Enter")
    expect(page.get_by_label("Neuer Name")).to_have_value("Rot")
    with page.expect_navigation():
        button(page, "Umbenennen").press("Enter")

    expect(page.get_by_role("heading", level=1)).to_have_text("Rot")
    assert {it["name"] for it in service.ask("GET", "/api/people")["people"]} == {"Red", "Blue"}


def test_owners_pages_stay_english_at_a_german_table(service, visit):
    service.ask("PATCH", "/api/settings", table={"language": "de"})
    service.start_match("screens")
    service.act({"type": "roll"})

    for path, words in {
        "/status": "Treasure Hunt",
        "/workbench": "Red rolls",
        "/doctor": "A match is running",
        "/settings": "Download a backup",
    }.items():
        page = visit(path, locale="de")
        expect(page.locator("html")).to_have_attribute("lang", "en")
        expect(page.get_by_role("main")).to_contain_text(words)
        page.close()


@NO_BOARD
def test_proofreading_finds_english_and_a_word_that_is_too_long(visit):
    page = visit("/people", locale="de", **PHONE)

    page.locator("h1").evaluate("(it) => (it.title = 'Whose turn?')")
    page.locator("h1").evaluate("(it) => (it.style.cssText = 'width: 9px; overflow-wrap: normal')")

    assert (foreign_text(page), spilling_text(page)) == ({"Whose turn?"}, ["Leute"])


@EACH_LANGUAGE
def test_the_pages_around_a_match_are_translated_light_and_fit_a_phone(
    service, visit, complaints, language
):
    def check(path, selector):
        page = visit(f"{path}{'&' if '?' in path else '?'}lang={language}", **PHONE)
        return proofread_first_load(page, selector, "Ann Max")

    lobby = check("/", ".chooser")
    lobby.locator(".chooser summary").tap()
    for game in lobby.locator(".shelf label").all():
        game.tap()
        proofread(lobby)
    inspect(lobby)
    lobby.close()
    check("/nowhere", "h1").close()
    forgive(complaints, "404")

    service.start_match("screens", names=["Ann", "Max"], side=5)
    play_until_the_last_move(service)
    service.act(next_action(service.match))
    check("/", "#ending h2").close()
    service.start_match("board")
    service.ask("PATCH", "/api/match", paused=True)
    hosting = check("/", "#hosting button")
    assert len({it.bounding_box()["y"] for it in hosting.locator("#hosting button").all()}) == 1
    hosting.close()
    service.ask("PATCH", "/api/match", aside=True)
    for path, selector in {
        "/": "#aside li",
        f"{service.url_from_afar}/": "#waiting",
        "/join": "#door",
        "/history": ".bars",
        "/history?match=1": "#tallies table",
        "/people": "#totals table",
        "/people?name=Ann": "#games dl",
        "/manual": ".entry",
        "/manual/at-the-table.md": "h1",
    }.items():
        check(path, selector).close()


@NO_BOARD
@EACH_LANGUAGE
@pytest.mark.parametrize("game", BUILT_IN)
def test_each_game_is_translated_light_and_fits_a_small_phone(service, visit, game, language):
    def check(path, selector):
        page = visit(f"{path}lang={language}", **SMALL_PHONE)
        proofread_first_load(page, selector).close()

    for moment in rare_moments(GAMES[game]):
        service.start_over_with(moment.database)
        page = proofread_first_load(sit(service, visit, moment.seat, language), "#match")
        assert (overlaps(page), out_of_view(page, NEEDED)) == ([], []), moment.kinds
        page.close()
        check("/?", "#match")

    service.ask("DELETE", "/api/match")
    check("/history?match=1&", "#replay")
    check(f"/manual/games/{game}.md?", "h1")
    check(f"/manual/cards/{game}?", "h1")
