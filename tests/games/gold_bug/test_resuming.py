"""The town is set out again after the match was put aside, and nobody learns a tile."""

import re
from collections import Counter
from random import Random

import pytest

from tests.games.at_the_board import hidden, peeks
from tests.games.gold_bug.players import BLUE, GREEN, RED, TOWN, record_is_true
from tests.referee.setting_out import Helpers, abandon, is_setting_out, put_aside, resume
from treasureboard.testing import replay
from treasureboard_games.gold_bug.at_table import dealing
from treasureboard_games.gold_bug.rules import RULES

A_TILE = re.compile("bug|skull|goat|tree|spyglass|Hunter tile|ID")


@pytest.fixture
def aside(table):
    """Red has taken a bug from the Square, and Blue is due."""
    table.set_out_the_hunters()
    table.search(RED, "square", "hunter_0", "bug")
    put_aside(table.scene)
    return table


def empty_the_racks(table, *seats):
    for tile in table.scene.world.tiles:
        if tile["place"].startswith(tuple(f"rack:{seat}" for seat in seats)):
            table.hands.move_tile(tile["place"], "box", ms=1)


def test_an_untouched_town_goes_on_with_one_press(aside):
    resume(aside.scene)
    assert aside.scene.prompt.startswith("Stand Red's Hunter on the Square, Blue's Hunter on")

    aside.hands.press("ok")
    aside.search(BLUE, "square", "hunter_1", "goat")

    assert (aside.scene.match.to_act, aside.scene.prompt) == ([GREEN], None)
    assert record_is_true(aside.scene)


def test_a_search_that_was_half_made_is_finished(table):
    table.lift("square")
    table.move("hunter_0", "rack:0", "under:square")
    put_aside(table.scene)

    resume(table.scene)
    table.hands.press("ok")
    table.move("bug", "under:square", "rack:0")
    table.put("square")

    assert (table.scene.match.to_act, record_is_true(table.scene)) == ([BLUE], True)


def test_buildings_that_kept_their_tiles_are_stood_one_by_one(aside):
    scene = aside.scene
    scene.start_treasure_hunt(coins="B2 B3 C1 D4 E2 E5 F1")
    abandon(scene)
    resume(scene)

    (helpers := Helpers(scene)).set_out()

    assert "Stand the Bank on B6, B7, C6, D6 and D7" in " ".join(helpers.heard)
    assert {name: " ".join(scene.world.buildings[name]["squares"]) for name in TOWN} == {
        name: squares for name, (squares, _) in TOWN.items()
    }
    assert (scene.prompt, peeks(scene), record_is_true(scene)) == (None, [], True)


def test_only_its_own_phone_lists_the_tiles_of_a_rack(aside):
    empty_the_racks(aside, RED)
    resume(aside.scene)
    aside.hands.press("ok")

    assert aside.phone(RED).prompt.startswith("Rack 1 should hold a bug and 3 of Red's Hunter")
    assert aside.phone(BLUE).prompt == aside.scene.prompt
    assert not A_TILE.search(aside.scene.prompt)
    for tile in ("bug", "hunter_0", "hunter_0", "hunter_0"):
        aside.move(tile, "box", "rack:0")
    aside.hands.press("ok")

    assert (is_setting_out(aside.scene), record_is_true(aside.scene)) == (False, True)


@pytest.mark.long
def test_cards_that_were_mixed_are_dealt_back_without_a_phone(aside):
    empty_the_racks(aside, RED, GREEN)
    resume(aside.scene)

    (helpers := Helpers(aside.scene)).set_out()

    assert any("empty rack 1 and rack 3," in text for text in helpers.heard)
    assert record_is_true(aside.scene)


@pytest.mark.long
def test_tiles_that_have_been_moved_are_dealt_back_unseen(aside, tmp_path):
    scene = aside.scene
    aside.lift("bank")
    aside.lift("inn")
    aside.move("id_bug", "under:bank", "under:inn")
    aside.move("skull", "under:inn", "rack:1")
    resume(scene)
    before, helpers = hidden(scene), Helpers(scene, tiles_were_used=True)

    helpers.go_on_until("30 to go")
    scene.restart()
    helpers.set_out()

    assert (hidden(scene), record_is_true(scene), peeks(scene)) == (before, True, [])
    assert not A_TILE.search(" ".join(helpers.heard))
    abandon(scene)
    (path := tmp_path / "match.gz").write_bytes(scene.http.get("/api/matches/1/recording").data)
    assert replay(path).divergence is None


@pytest.mark.long
def test_back_takes_back_a_tile_that_went_astray(aside):
    resume(aside.scene)
    helpers = Helpers(aside.scene, tiles_were_used=True)
    helpers.go_on_until("Put that tile under")

    aside.hands.move_tile("reader", "box")
    aside.hands.press("back")
    helpers.set_out()

    assert record_is_true(aside.scene)


def test_where_a_tile_goes_says_nothing_of_what_it_is(table):
    """A tile drawn blind is as likely to go to any one place as to another, whatever lies there."""
    rng, first_homes = Random(1), Counter()
    for _ in range(600):
        to_deal = dealing.begin(RULES.redraw(hidden(table.scene), None, rng)).to_deal
        tile, _ = rng.choice(to_deal)
        first_homes[next(home for kind, home in to_deal if kind == tile)] += 1

    shares = Counter(home for _, home in to_deal)
    for home, share in shares.items():
        assert first_homes[home] == pytest.approx(600 * share / len(to_deal), abs=22)


@pytest.mark.parametrize("is_touched", [False, True])
def test_whether_the_police_found_anything_does_not_show(table, is_touched):
    table.fetch_token("bank", "town_hall", "taxi_rank", "police_station")
    table.act("spend", token="police_station", rival=BLUE, symbol="bug", give="hunter_0")
    put_aside(table.scene)
    resume(table.scene)
    if is_touched:
        table.lift("inn")
        table.hands.press("ok")
        table.put("inn")
    as_it_lies = table.scene.prompt

    table.move("hunter_0", "rack:0", "rack:1")

    assert table.scene.prompt == as_it_lies


def test_without_the_reader_mixed_tiles_lead_to_the_screens(aside):
    aside.scene.fault("unplug_rack", rack=5)
    resume(aside.scene)

    aside.hands.press("back")
    assert "only with the reader" in aside.scene.prompt
    aside.hands.press("ok")

    assert (aside.scene.match.play, aside.phone(RED).card[0]) == ("screens", "bug")


def test_without_the_pico_each_building_is_confirmed_with_ok(aside):
    aside.scene.fault("unplug_pico")
    resume(aside.scene)
    aside.scene.wait(10)

    aside.hands.press(*["ok"] * (2 + len(TOWN)))
    assert aside.phone(RED).prompt.startswith("Your card should be a bug and 3 of")
    aside.hands.press("ok")

    assert not is_setting_out(aside.scene)
