"""The Quick presets of the games without coins, each played to its end across a restart."""

import re

import pytest
from msgspec import json
from playwright.sync_api import expect

from tests.browser.finding import button, call, log, saying, square
from tests.browser.inspecting import FIRST_LOAD_BYTES, bytes_loaded, inspect
from tests.browser.service import NO_BOARD
from tests.browser.tapping import offer, play
from tests.games.busted.test_rules import Table
from treasureboard.games.presets import preset_options
from treasureboard.games.registry import GAMES
from treasureboard_games.buried_treasure.state import MAP
from treasureboard_games.busted.state import Phase

pytestmark = NO_BOARD

SHOW_THE_HAND = """async (scene) => {
  const { createView } = await import("/static/games/busted.js");
  const view = createView((action) => (window.played = action));
  view.draw(scene);
  document.body.replaceChildren(view.controls);
}"""


@pytest.fixture
def board():
    return "[table]\nbot_pause = 0.1\n"


@pytest.fixture
def restart(service, complaints):
    def stop_and_start(*pages):
        service.stop()
        service.start()
        for page in pages:
            page.reload()
            expect(page.locator("#match")).to_be_visible()
        complaints[:] = [line for line in complaints if "net::ERR_" not in line]

    return stop_and_start


def start_quick(service, game, players, bots=()):
    options = preset_options(GAMES[game].presets, "quick")
    service.start_match("screens", game, players, bots, **options)


def own_turns(service, page):
    """Check the first load. Then yield whenever the first seat is due, until the match is over."""
    expect(page.locator("#board > *")).to_be_visible()
    assert bytes_loaded(page) < FIRST_LOAD_BYTES
    while not (match := service.match)["over"]:
        if 0 in match["to_act"]:
            expect(call(page)).to_contain_text("Your turn")
            yield match["view"]
        else:
            page.wait_for_timeout(50)


@pytest.mark.long
def test_buried_treasure_keeps_its_hints_and_a_dig_wins(service, phone, visit, restart):
    start_quick(service, "buried-treasure", 2)
    phones, table = [phone(0), phone(1)], visit("/")
    cards = [page.get_by_role("list", name="Your cards").locator("b") for page in phones]
    for hand in cards:
        expect(hand).to_have_count(6)
    held = {card for hand in cards for card in hand.all_inner_texts()}
    chest = next(at for at in MAP if held.isdisjoint(at))
    away = {at: sum(abs(ord(a) - ord(b)) for a, b in zip(at, chest, strict=True)) for at in MAP}
    cold, warm = (next(at for at in MAP if away[at] == steps) for steps in (2, 1))

    for at in (cold, warm):
        play(offer(phones[service.view["turn"]], at, "Dig here"))
    restart(*phones, table)

    due = phones[service.view["turn"]]
    for page in (due, table):
        expect(square(page, cold)).to_have_accessible_name(saying("cold"))
        expect(square(page, warm)).to_have_accessible_name(saying("warm"))
        inspect(page)
    expect(button(due, "Claim the treasure")).to_have_count(0)
    play(offer(due, chest, "Dig here"))
    expect(log(table)).to_contain_text(f"digs at {chest}, and the treasure is there.")


@pytest.mark.long
def test_the_gold_bug_shows_its_signposts_and_two_clues_win(service, phone, visit, restart):
    start_quick(service, "gold-bug", 3, bots=[1, 2])
    mine, table = phone(0), visit("/")

    for turn, _ in enumerate(own_turns(service, mine)):
        if turn == 1:
            restart(mine, table)
            expect(call(mine)).to_contain_text("Find 2 alike.")
            for page in (mine, table):
                expect(page.locator(".cache [aria-label^='red ']")).to_have_count(5)
                inspect(page)
        play(button(mine, "Search the Square"))
        for heap in ("Under the Square", "Your File Card"):
            mine.get_by_role("group", name=heap).get_by_role("checkbox").first.tap()
        play(button(mine, "Swap"))

    assert turn >= 1
    expect(log(table)).to_contain_text(re.compile(r"shows two \w+ clues"))


@pytest.mark.long
def test_crack_on_the_treasure_sails_with_a_tailwind(service, phone, restart):
    start_quick(service, "crack-on-the-treasure", 2, bots=[1])
    mine = phone(0)
    play(mine.get_by_role("button", name="2 crew, 3 timber"))

    for turn, _ in enumerate(own_turns(service, mine)):
        if turn == 1:
            restart(mine)
            expect(call(mine)).to_contain_text("Speed 5.")
            inspect(mine)
        play(button(mine, "End turn"))

    assert turn >= 1
    expect(call(mine)).to_contain_text(re.compile("treasure leaves by|sea keeps the treasure"))


@pytest.mark.long
def test_busted_is_won_with_five_alike(service, phone, restart):
    start_quick(service, "busted", 4, bots=[1, 2, 3])
    mine = phone(0)
    hand = mine.get_by_role("group", name="Your hand").get_by_role("button")

    for turn, _ in enumerate(own_turns(service, mine)):
        if turn == 1:
            restart(mine)
            expect(call(mine)).to_contain_text("Hold 5 alike")
            inspect(mine)
        hand.filter(has_not_text="Bust").first.tap()
        play(mine.get_by_role("button", name=saying("Discard ")))

    assert turn >= 1
    expect(log(mine)).to_contain_text(re.compile(r"puts five \w+ on display"))


@pytest.mark.parametrize(("red", "keeps"), [("$jj", "jade"), ("", "bronze"), ("jjc", None)])
def test_a_stocktake_with_nothing_to_choose_takes_one_tap(visit, red, keeps):
    table, page = Table(red=red, blue="ii").arrange(phase=Phase.STOCKTAKE), visit("/status")
    players = [{"name": it.name, "colour": "#f00"} for it in table.match.players]
    scene = {"view": table.seen_by(0), "actions": table.offered(), "players": players, "seat": 0}

    page.evaluate(SHOW_THE_HAND, json.decode(json.encode(scene)))

    confirm = page.get_by_role("button", name="Keep only")
    expect(confirm).to_have_count(1 if keeps else 0)
    if keeps:
        confirm.click()
        assert page.evaluate("window.played") == {"type": "keep", "set": keeps}
