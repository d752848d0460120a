"""Gem Hunter, played from a phone."""

from random import Random

import pytest
from msgspec import convert, to_builtins
from playwright.sync_api import expect

from tests.browser.finding import button, call, log, square
from tests.browser.inspecting import FIRST_LOAD_BYTES, bytes_loaded, inspect
from tests.browser.service import NO_BOARD
from tests.browser.tapping import offer, open_replay, play
from treasureboard_games.gem_hunter.bot import TombBot
from treasureboard_games.gem_hunter.floor import TRAPS
from treasureboard_games.gem_hunter.state import Options, TombAction, TombView

pytestmark = NO_BOARD


def raid(service, mind, until):
    """Play on through the API, as the bot would."""
    match, rng = service.match, Random(0)
    while not until(view := convert(match["view"], TombView)):
        mind.watch(view)
        action = to_builtins(mind.choose(view, convert(match["actions"], list[TombAction]), rng))
        match = service.act(action, match["step"])
    return view


def is_trap_on_show(view):
    return view.phase == "roll" and view.turned and view.turned.tile in TRAPS


@pytest.mark.long
def test_a_phone_plays_a_raid_and_keeps_no_trace_of_a_trap(service, visit, phone):
    service.start_match("screens", "gem-hunter", rows=5, columns=6)
    mind = TombBot(0, Options())
    page = phone(service.view["turn"])
    expect(page.get_by_role("gridcell")).to_have_count(30)
    assert bytes_loaded(page) < FIRST_LOAD_BYTES
    play(offer(page, "E6", "Enter here"))
    assert service.view["turned"]["square"] == "E6"
    seat = service.view["turned"]["seat"]

    trap = raid(service, mind, lambda view: is_trap_on_show(view) and view.turn == seat).turned
    expect(square(page, trap.square).locator(f".tomb-{trap.tile}")).to_be_visible()
    expect(log(page)).to_contain_text(trap.square)
    inspect(page)

    play(button(page, "Roll"))
    to = service.view["reach"][0]
    offer(page, trap.square, "face down")
    expect(page.locator(f".tomb-{trap.tile}")).to_have_count(0)
    expect(log(page)).not_to_contain_text(trap.square)
    play(offer(page, to, "Move here"))

    raid(service, mind, lambda view: view.phase == "over")
    expect(call(page)).to_contain_text("Every gem is found")
    expect(page.locator(".tomb .tomb-back")).to_have_count(0)
    expect(open_replay(visit, service.match["id"]).locator(".tomb .tomb-gem")).to_have_count(12)
