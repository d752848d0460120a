import re
from collections import defaultdict

import pytest
from msgspec import json, to_builtins
from playwright.sync_api import expect

from tests.browser.finding import button, call, log, saying, square
from tests.browser.inspecting import FIRST_LOAD_BYTES, bytes_loaded, inspect
from tests.browser.service import NO_BOARD
from tests.games.gold_bug.towns import cut_off, position
from tests.games.playing import play
from treasureboard.board.seats import COLOUR_NAMES
from treasureboard_games.gold_bug import GAME
from treasureboard_games.gold_bug.actions import Search, Spend, Swap
from treasureboard_games.gold_bug.tiles import KINDS

THE_PAGES_KINDS = 'async () => (await import("/static/games/gold-bug/words.js")).KINDS'
# Taps at random on a view of each scene, until it has played every action that it was given.
MONKEY = """async (scenes) => {
  const { createView } = await import("/static/games/gold-bug.js");
  let seed = 1;
  const any = (things) => things[(seed = (seed * 48271) % 2147483647) % things.length];
  return scenes.flatMap((scene) => {
    const missed = new Set(scene.actions);
    const view = createView((action) => missed.delete(action));
    view.draw(scene);
    for (let taps = 0; missed.size > 0 && taps < 2000; taps++) {
      const onTheTown = [...view.board.querySelectorAll("button.offered")];
      const onTheDesk = [...view.controls.querySelectorAll("button:enabled")];
      any(any([onTheTown, onTheDesk].filter((some) => some.length > 0))).click();
    }
    return [...missed];
  });
}"""

SHOW_THE_DESK = """async (scene) => {
  const { createDesk } = await import("/static/games/gold-bug/desk.js");
  const desk = createDesk((action) => (window.played = action), () => desk.draw(scene));
  desk.draw(scene);
  document.body.replaceChildren(desk.element);
}"""


def tiles_in(page, name):
    return page.get_by_role("group", name=name).get_by_role("img")


def names_of(tiles):
    return sorted(tiles.evaluate_all("(all) => all.map((tile) => tile.ariaLabel)"))


@NO_BOARD
@pytest.mark.long
def test_a_search_on_a_phone_swaps_a_tile_and_shows_nobody_else_which(service, visit, phone):
    service.start_match("screens", GAME.id, 3, quick_town=True)
    seat = service.view["turn"]
    mine, rival, table = phone(seat), phone((seat + 1) % 3), visit("/")
    assert bytes_loaded(mine) < FIRST_LOAD_BYTES

    button(mine, "Search the Square").tap()
    found = tiles_in(mine, "Under the Square")
    expect(found).to_have_count(3)
    expect(call(table)).to_contain_text("is searching the Square.")
    clue = found.first.get_attribute("aria-label")
    expect(button(mine, "Swap")).to_be_disabled()
    found.first.tap()
    tiles_in(mine, "Your File Card").first.tap()
    inspect(mine)
    button(mine, "Swap").tap()

    expect(call(rival)).to_contain_text("Your turn")
    assert clue in names_of(tiles_in(mine, "Your File Card"))
    expect(square(mine, "E5")).to_have_accessible_name(re.compile("holds .*Hunter"))
    for page in (rival, table):
        expect(square(page, "E5")).not_to_have_accessible_name(saying("holds"))
        expect(log(page).get_by_role("listitem").first).not_to_contain_text(clue)
    expect(table.locator(".chit:not(.face-down)")).to_have_count(0)
    assert bytes_loaded(table) < FIRST_LOAD_BYTES


@NO_BOARD
def test_a_building_is_chosen_turned_and_placed_on_a_phone(service, phone):
    service.start_match("screens", GAME.id, 3)
    mine = phone(service.view["turn"])
    mine.get_by_role("button", name="Taxi Rank").tap()
    expect(tiles_in(mine, "Under the Taxi Rank")).to_have_count(4)

    square(mine, "E1").tap()
    square(mine, "D5").tap()
    expect(mine.get_by_text("It is on D3, D4, D5, D6, D7.")).to_be_attached()
    button(mine, "Turn").tap()
    expect(mine.get_by_text("It is on B4, C4, D4, E4, F4.")).to_be_attached()
    square(mine, "F7").tap()
    button(mine, "Place it here").tap()

    expect(square(mine, "H7")).to_have_accessible_name(saying("Taxi Rank"))
    assert service.view["town"][1]["squares"] == ["D7", "E7", "F7", "G7", "H7"]


def scenes_of_every_kind_of_action():
    """From random play, each with a few of its legal actions, which are all of that kind."""
    scenes, rules = {}, GAME.rules
    players = [{"name": name, "colour": "#f00"} for name in COLOUR_NAMES[:3]]
    played = (it.state for seed in range(5) for it in play(GAME, 3, seed, bots=(), most_moves=500))
    for state in (*played, cut_off()):
        for seat in rules.to_act(state):
            kinds = defaultdict(list)
            for action in to_builtins(rules.actions(state, seat)):
                kinds[action["type"], action.get("token"), *action].append(action)
            for kind in kinds.keys() - scenes.keys():
                view = to_builtins(rules.view(state, seat))
                scenes[kind] = {"view": view, "seat": seat, "actions": kinds[kind][:6]}
                scenes[kind] |= {"players": players, "winners": [], "pointedAt": []}
    return scenes


@NO_BOARD
def test_every_kind_of_action_can_be_made_by_tapping(visit):
    scenes = scenes_of_every_kind_of_action()

    missed = visit("/status").evaluate(MONKEY, list(scenes.values()))

    assert len({kind for kind, *_ in scenes}) == 14
    assert len({token for kind, token, *_ in scenes if kind == "spend"}) == 12
    assert missed == []


@NO_BOARD
def test_a_swap_can_be_tapped_although_the_rack_no_longer_shows_the_card(visit):
    scene = scenes_of_every_kind_of_action()["swap", None, "type", "give", "take"]
    scene["sensed"] = {"rack": ["rejected", *["empty"] * 6], "reader": []}

    assert visit("/status").evaluate(MONKEY, [scene]) == []


def desk_of(visit, state, seat, names):
    rules, page = GAME.rules, visit("/status")
    scene = {"view": rules.view(state, seat), "seat": seat, "actions": rules.actions(state, seat)}
    scene["players"] = [{"name": name, "colour": "#f00"} for name in names]
    page.evaluate(SHOW_THE_DESK, json.decode(json.encode(scene | {"winners": [], "pointedAt": []})))
    return page


@NO_BOARD
def test_players_with_one_name_are_each_offered_and_so_are_their_tiles(visit):
    state = position("hunter_1 hunter_1 hunter_2 hunter_2", tokens=("police_station", "", ""))
    page = desk_of(visit, state, 0, ["Ann", "Sam", "Sam"])
    expect(page.get_by_role("button", name="Summon")).to_have_count(2)

    button(page, "Police Station token").click()
    page.get_by_role("button", name="Sam").nth(1).click()
    button(page, "goat").click()
    page.get_by_role("button", name="Sam").nth(1).click()

    played = page.evaluate("window.played")
    assert (played["rival"], played["give"]) == (2, "hunter_2")


@NO_BOARD
def test_a_phone_marks_the_card_of_a_rival_who_has_searched_since_the_inn(visit):
    state, apply = position(tokens=("inn", "inn", "")), GAME.rules.apply
    for seat, action in enumerate([Spend("inn", rival=2), Spend("inn", rival=0), Search()]):
        state = apply(state, seat, action)
    state = apply(state, 2, Swap(("hunter_2",), ("tree",)))

    anns, bobs = (desk_of(visit, state, seat, ["Ann", "Bob", "Cy"]) for seat in (0, 1))

    expect(anns.locator(".sightings li")).to_contain_text("may have changed")
    expect(bobs.locator(".sightings li")).not_to_contain_text("may have changed")


def test_tiles_buildings_and_hunters_moved_on_the_workbench_reach_the_phone(service, visit, phone):
    service.start_match("board", GAME.id, 3)
    bench, red = visit("/workbench"), phone(0)
    button(bench, "Shake the tray").click()
    button(bench, "Carry the Square").click()
    square(bench, "E5").click()
    expect(square(bench, "F6")).to_have_accessible_name(saying("Square"))

    button(bench, "Set out the Hunters").click()
    expect(square(bench, "F5")).to_have_accessible_name(saying("Hunter"))
    bench.get_by_role("button", name=re.compile("Pick up.*Red.*Hunter")).click()
    square(bench, "F6").click()
    expect(bench.locator("body")).not_to_have_class(re.compile("busy"))
    assert [hunter["seat"] for hunter in service.ask("GET", "/api/sim")["hunters"]] == [1, 2, 0]

    bench.get_by_label("A tile goes into its slot").select_option("off_key")
    button(bench, "In the box, red goat ID").click()
    bench.get_by_role("button", name=re.compile("Red.*rack, slot 3, empty")).click()
    third = tiles_in(red, "Your File Card").nth(2)
    expect(third).to_have_accessible_name("not seated")

    bench.get_by_label("A tile goes into its slot").select_option("seated")
    bench.get_by_role("button", name="off its key").click()
    bench.get_by_role("button", name=re.compile("Red.*rack, slot 3, empty")).click()
    expect(third).to_have_accessible_name("red goat ID")
    tiles = service.ask("GET", "/api/sim")["tiles"]
    assert {"code": KINDS.index("id_goat"), "place": "rack:0:2", "fit": "seated"} in tiles
    assert bench.evaluate(THE_PAGES_KINDS) == list(KINDS)
    inspect(bench)
    assert bytes_loaded(bench) < FIRST_LOAD_BYTES
