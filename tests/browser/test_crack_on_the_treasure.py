"""Crack on the Treasure, played from a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.finding import PHONE, button, call, log, saying, square
from tests.browser.inspecting import FIRST_LOAD_BYTES, bytes_loaded, inspect
from tests.browser.service import NO_BOARD
from treasureboard_games.crack_on_the_treasure import GAME, sea

# A rock makes shallows of the hexes that the page takes to be beside it.
THE_PAGES_MAP = """async () => {
  const script = "/static/games/crack-on-the-treasure/sea.js";
  const { HEXES, LANDMARKS, isShallow } = await import(script);
  const all = [...HEXES.keys()];
  const beside = (hex) =>
    all.filter((other) => other !== hex && isShallow(other, { environment: { [hex]: "rock" } }));
  return Object.fromEntries(
    all.map((hex) => [hex, [HEXES.get(hex).piece, beside(hex), LANDMARKS[hex] ?? null]]),
  );
}"""


@NO_BOARD
def test_the_pages_have_the_map_that_the_rules_sail_on_and_do_not_wrap_it(visit):
    landmarks = {sea.ISLAND: "island", sea.START: "start"} | dict.fromkeys(sea.EXITS, "exit")
    rules = visit(f"/manual/games/{GAME.id}.md", **PHONE)

    assert rules.evaluate(THE_PAGES_MAP) == {
        at: [piece, list(sea.NEIGHBOURS[at]), landmarks.get(at)]
        for at, piece in sea.PIECE_OF.items()
    }
    expect(rules.locator("pre")).to_have_css("white-space", "pre")


@NO_BOARD
@pytest.mark.long
def test_a_phone_lays_a_current_builds_and_sees_the_cost_before_it_sails(service, phone):
    service.start_match("screens", GAME.id)
    me = service.match["to_act"][0]
    page = phone(me)
    button(page, "Current ×5").tap()  # noqa: RUF001
    assert bytes_loaded(page) < FIRST_LOAD_BYTES
    inspect(page)
    square(page, "H6").tap()
    expect(call(page)).to_contain_text("the current on H6 runs to")
    square(page, "G6").tap()
    expect(square(page, "H6")).to_have_accessible_name("H6, current to G6")

    # The first hexes on offer are the northernmost, which leaves the start's water clear.
    while (match := service.match)["view"]["phase"] != "build":
        service.act(match["actions"][0], match["step"])
    page.get_by_role("button", name="2 crew, 3 timber").tap()
    expect(log(page)).to_contain_text("has built a ship")
    service.act({"type": "build", "crew": 4, "timber": 1})

    square(page, "H6").tap()
    expect(page.locator(".helm")).to_contain_text("H6 costs 1 of your 3. The current takes you on")
    assert service.view["ships"][me]["at"] == "I6"
    inspect(page)
    square(page, "H6").tap()
    expect(square(page, "G6")).to_have_accessible_name(re.compile("ship with 2 crewmates"))
    expect(call(page)).to_contain_text("Speed left: 2")


def test_a_phone_learns_how_an_attack_went_only_once_the_flipper_has_landed(service, phone):
    service.start_match("board", GAME.id, quick_chart=True)
    for _ in range(2):
        service.act({"type": "build", "crew": 2, "timber": 3})
    page = phone(service.view["turn"])
    page.get_by_role("button", name=saying("Fight")).tap()
    expect(button(page, "Retreat")).to_be_visible()
    inspect(page)
    page.evaluate(
        """() => new MutationObserver(() => {
            const { textContent: text } = document.getElementById("match");
            if (text.includes("Spinning")) window.whileSpinning = text;
        }).observe(document.body, { subtree: true, childList: true })"""
    )

    service.hands("next_roll", face="heads")
    service.hands("press", button="roll")

    expect(log(page)).to_contain_text("attacks: heads")
    expect(page.locator(".duel").get_by_role("img", name="1 crew")).to_be_visible()
    assert "attacks" not in page.evaluate("window.whileSpinning")
