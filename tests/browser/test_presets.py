"""Choosing a preset, playing Quick to its end across a restart, and staying put in one tap."""

import pytest
from playwright.sync_api import expect

from tests.browser.finding import INLAND, PHONE, button, call, log, saying, square
from tests.browser.hunting import tap_a_turn
from tests.browser.inspecting import FIRST_LOAD_BYTES, bytes_loaded, inspect
from tests.browser.service import NO_BOARD
from tests.browser.tapping import play

OUT_TO_SEA = {"A3": "N", "F4": "S"}


def preset(page, name):
    return page.get_by_role("group", name="How to play it").get_by_role("radio", name=name)


def restart(service, complaints, page):
    service.stop()
    service.start()
    page.reload()
    expect(page.locator("#match")).to_have_attribute("data-step", str(service.match["step"]))
    complaints[:] = [it for it in complaints if "net::ERR" not in it]


def expect_the_hints(page, view):
    assert view["hints"]
    for place, hint in view["hints"].items():
        expect(square(page, place)).to_have_accessible_name(saying(hint))
        expect(square(page, place).get_by_text(hint)).to_be_visible()


@NO_BOARD
def test_a_preset_fills_in_the_house_rules_which_can_then_be_changed(service, visit):
    page = visit("/", **PHONE)
    expect(preset(page, "Standard")).to_be_checked()
    expect(page.get_by_label("Coins to win")).to_be_hidden()

    preset(page, "Quick").check()
    page.get_by_text("House rules").tap()
    expect(page.get_by_role("switch", name="Hints")).to_be_checked()
    expect(page.get_by_label("Coins to win")).to_have_value("1")
    page.get_by_label("Coins to win").fill("2")
    page.get_by_role("switch", name="Easy bots").uncheck()
    expect(page.get_by_text("House rules (changed from Quick)")).to_be_visible()
    inspect(page)
    button(page, "Start Treasure Hunt").tap()

    expect(button(page, "Roll")).to_be_visible()
    wanted = {"coins_buried": 10, "target": 2, "hints": True, "easy_bots": False}
    assert service.match["options"].items() >= wanted.items()


@pytest.mark.long
@NO_BOARD
def test_quick_treasure_hunt_is_played_to_its_end_across_a_restart(service, visit, complaints):
    page = visit("/", **PHONE)
    preset(page, "Quick").check()
    button(page, "Start Treasure Hunt").tap()
    expect(log(page)).to_contain_text("The first coin home wins.")
    while not service.view["hints"]:
        tap_a_turn(service, [page, page])
    before = service.view

    restart(service, complaints, page)

    assert service.view == before
    expect_the_hints(page, before)
    expect(log(page)).to_contain_text("It is ")
    inspect(page)
    assert bytes_loaded(page) < FIRST_LOAD_BYTES
    while not service.match["over"]:
        tap_a_turn(service, [page, page])
    expect(log(page)).to_contain_text("banks a coin: 1 of 1.")


@pytest.mark.long
@NO_BOARD
def test_quick_gem_hunter_is_played_to_its_end_across_a_restart(service, visit, complaints):
    def tap():
        match = service.match
        expect(page.locator("#match")).to_have_attribute("data-step", str(match["step"]))
        view = match["view"]
        fresh = [at for at in view["reach"] if at not in (*view["face_up"], *view["pawns"])]
        play(square(page, (fresh or view["reach"])[0]) if view["reach"] else button(page, "Roll"))

    page = visit("/", **PHONE)
    page.get_by_role("radio", name="Gem Hunter").check()
    preset(page, "Quick").check()
    button(page, "Start Gem Hunter").tap()
    expect(log(page)).to_contain_text("The game ends with gem number 10.")
    while len(service.view["hints"]) < 2:
        tap()
    before = service.view

    restart(service, complaints, page)

    assert service.view == before
    expect_the_hints(page, before)
    inspect(page)
    assert bytes_loaded(page) < FIRST_LOAD_BYTES
    while not service.match["over"]:
        tap()
    expect(page.get_by_text("Enough gems are found").first).to_be_visible()
    assert service.view["hidden"] == 30


@pytest.mark.long
def test_staying_put_takes_one_tap_or_none(service, visit):
    def roll(face):
        service.hands("next_roll", face=face)
        button(page, "Roll").tap()

    service.start_match("screens")
    page = visit("/", **PHONE)
    view = service.view
    (first, home), (second, other) = [
        (["Red", "Blue"][seat], view["homes"][seat]) for seat in (view["turn"], 1 - view["turn"])
    ]

    roll(OUT_TO_SEA[home])
    expect(log(page)).to_contain_text(f"{first} stays on {home}.")
    expect(call(page)).to_contain_text(second)

    roll(INLAND[other][0])
    button(page, f"Stay on {other}").tap()
    expect(log(page)).to_contain_text(f"{second} stays on {other}.")
    expect(call(page)).to_contain_text(first)

    face, inland = INLAND[home]
    for _ in range(2):
        service.hands("next_roll", face=face)
        here = service.view["pawns"][service.view["turn"]]
        for action in ({"type": "roll"}, {"type": "move", "to": inland if here == home else here}):
            service.act(action)
        service.act({"type": "end_turn"})
    roll("E")
    button(page, f"Dig at {inland}").tap()
    expect(log(page)).to_contain_text(f"{first} digs at {inland}")
    assert service.view["digging"] == inland


@pytest.mark.long
def test_on_a_shared_screen_one_tap_stays_and_rolls_for_the_next_player(service, visit):
    service.start_match("screens")
    view = service.view
    service.hands("next_roll", face=OUT_TO_SEA[view["homes"][view["turn"]]])
    service.act({"type": "roll"})
    page = visit("/", **PHONE)
    following = 1 - view["turn"]
    service.hands("next_roll", face="1")

    button(page, "Next roll").tap()

    expect(log(page)).to_contain_text("rolls a 1.")
    assert (service.view["turn"], service.view["roll"]) == (following, "1")
