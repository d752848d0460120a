"""A host's table screen on a laptop and on a tablet, where height is short."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.finding import button
from tests.browser.service import NO_BOARD
from treasureboard.games.registry import GAMES

SCREENS = (1280, 720), (1024, 768)
NAMES = ("Grandmother", "Maximilian", "Ann", "Cléo", "Ben", "Friederike", "Jo", "Sam")
# After two frames, by when the page has measured its board.
TOO_MUCH = """async () => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const hidden = (node) => node.scrollHeight - node.clientHeight;
  const rows = new Set([...document.querySelectorAll(".masthead button")]
    .filter((it) => it.checkVisibility()).map((it) => it.offsetTop));
  const found = {
    "rows of buttons": rows.size - 1,
    "pixels of players": hidden(document.querySelector(".crew")),
    "pixels of page": hidden(document.documentElement),
  };
  return Object.entries(found).filter(([, count]) => count > 0).map((it) => it.join(": "));
}"""


def misfits(table):
    found = []
    for width, height in SCREENS:
        table.set_viewport_size({"width": width, "height": height})
        found += [f"At {width}, {what}" for what in table.evaluate(TOO_MUCH)]
    return found


def test_the_hosts_buttons_take_one_row_and_the_other_pages_are_a_tap_away(service, visit):
    service.start_match("board", players=4)
    table = visit("/")
    expect(button(table, "Finish on screens")).to_be_visible()
    assert misfits(table) == []

    button(table, "Pages").click()
    table.get_by_role("link", name="Workbench").click()

    table.wait_for_url("**/workbench")


@NO_BOARD
def test_four_players_fit_under_the_invitation(service, visit):
    service.start_match("screens", "gem-hunter", players=4)
    table = visit("/?lang=de")
    expect(table.locator("#beckon img")).to_be_visible()
    expect(table.locator("#players > li")).to_have_count(4)

    assert misfits(table) == []


@pytest.mark.long
@NO_BOARD
@pytest.mark.parametrize("game", list(GAMES))
def test_every_player_is_in_view_in_every_game_and_language(service, visit, game):
    for players in {4, GAMES[game].max_players}:
        service.start_match("screens", game, names=NAMES[:players])
        tables = [visit(f"/?lang={language}") for language in ("en", "de", "es")]
        for table in tables:
            expect(table.locator("#beckon img")).to_be_visible()
            expect(table.locator("#players > li")).to_have_count(players)
            assert misfits(table) == [], (players, table.url)
            table.locator("#dismiss").click()

        match, rng = service.match, Random(1)
        while match["actions"] and match["step"] < 30:
            match = service.act(rng.choice(match["actions"]), match["step"])
        for table in tables:
            expect(table.locator("#match")).to_have_attribute("data-step", str(match["step"]))
            assert misfits(table) == [], (players, table.url)
            table.close()
        service.ask("DELETE", "/api/match")
