"""Hunters that are set on roofs, and the buttons that confirm or correct what the board feels."""

import pytest

from tests.games.at_the_board import cues, heard, peeks
from tests.games.gold_bug.players import BLUE, GREEN, RED, SQUARE, TOWN, record_is_true
from treasureboard_games.gold_bug.at_table.cues import SPENDING, TAKING
from treasureboard_games.gold_bug.tiles import KINDS

BACK_TO_THE_SQUARE = "Move Red's Hunter from the Bank to the Square. Press OK if it is there"


@pytest.fixture
def table(table):
    table.set_out_the_hunters()
    return table


def hint(table):
    return table.scene.state["hint"]


def lit(table, pattern):
    lights = cues(table.scene).lights
    return {at for at in lights if lights[at].pattern == pattern}


def squares(building):
    return set(TOWN[building][0].split())


def come_round(table):
    """Have Blue and Green go to and fro by hand."""
    for seat, building in ((BLUE, "hospital"), (GREEN, "inn")):
        table.walk(seat, building if table.scene.view.hunters[seat] == "square" else "square")


def fetch_token(table, *way):
    for building in way:
        table.walk(RED, building)
        come_round(table)
    table.hands.press("next", "ok")
    come_round(table)


def test_a_hunter_set_on_a_building_is_the_move_that_ok_confirms(table):
    table.carry(RED, "bank")
    assert hint(table).startswith("Red: move to the Bank? OK takes that")
    assert lit(table, "flash") == squares("bank")
    assert table.scene.view.hunters[RED] == "square"

    table.hands.press("ok")

    assert table.scene.view.hunters[RED] == "bank"
    assert (table.scene.match.to_act, table.scene.prompt) == ([BLUE], None)


def test_a_hunter_may_try_several_buildings_and_go_back(table):
    table.carry(RED, "bank")
    table.carry(RED, "library")
    assert hint(table).startswith("Red: move to the Library?")

    table.carry(RED, "square")

    assert hint(table) == "Red: move your Hunter, lift the Square to search it, or press Next."
    assert table.scene.prompt is None


def test_a_move_that_is_left_unconfirmed_is_mentioned(table):
    table.carry(RED, "bank")
    table.scene.wait(3)

    assert table.scene.prompt.startswith("Red: move to the Bank? OK takes that")


def test_the_next_player_confirms_a_move_by_moving_their_own_hunter(table):
    table.carry(RED, "bank")
    table.carry(BLUE, "inn")
    table.hands.press("ok")

    assert table.scene.view.hunters == ["bank", "inn", "square"]


def test_the_next_player_confirms_a_move_by_beginning_a_search(table):
    table.carry(RED, "bank")

    table.search(BLUE, "square", "hunter_1", "bug")

    assert table.scene.view.hunters[RED] == "bank"
    assert (table.scene.match.to_act, peeks(table.scene)) == ([GREEN], [])
    assert record_is_true(table.scene)


def test_a_hunter_stood_out_of_the_way_of_a_search_has_not_moved(table):
    for seat in (RED, BLUE, GREEN):
        table.carry(seat, "bank")
    table.lift("square")
    assert table.scene.prompt.endswith("or Roll if the search of the Square is yours.")

    table.swap(RED, "square", "hunter_0", "bug")
    table.put("square")

    assert (table.scene.view.hunters, table.scene.match.to_act) == (["square"] * 3, [BLUE])
    assert record_is_true(table.scene)


def test_the_next_players_next_and_ok_only_confirm_the_move(table):
    table.carry(RED, "bank")

    table.hands.press("next", "ok")

    assert (table.scene.view.hunters[RED], table.scene.match.to_act) == ("bank", [BLUE])


def test_a_landing_with_no_lifting_is_not_confirmed_by_playing_on(table):
    table.hands.move_hunter(7, "bank")
    assert hint(table).startswith("Red: move to the Bank?")

    table.search(RED, "square", "hunter_0", "bug")

    assert (table.scene.view.hunters[RED], table.scene.match.to_act) == ("square", [BLUE])


def test_moving_in_and_lifting_the_building_in_one_turn_is_a_peek(table):
    table.carry(RED, "bank")
    table.lift("bank")

    assert peeks(table.scene) == ["Someone peeks under the Bank."]


def test_gb9_a_building_out_of_reach_is_refused_with_its_rule(table):
    table.carry(RED, "church")

    assert "(GB-9)" in table.scene.prompt
    assert "Move Red's Hunter from the Church to the Square." in table.scene.prompt
    assert lit(table, "one_pulse") == set(SQUARE.split())

    table.carry(RED, "square")
    assert (table.scene.prompt, table.scene.match.to_act) == (None, [RED])


def test_a_hunter_moved_out_of_turn_is_asked_back_and_is_nobodys_move(table):
    table.walk(RED, "bank")

    table.carry(RED, "library")

    assert table.scene.prompt.startswith("Move Red's Hunter from the Library to the Bank.")
    table.carry(RED, "bank")
    assert (table.scene.prompt, table.scene.match.to_act) == (None, [BLUE])


def test_roll_drops_the_move_and_the_hunter_is_asked_back(table):
    table.carry(RED, "bank")
    table.hands.press("roll")

    assert table.scene.prompt.startswith(BACK_TO_THE_SQUARE)


def test_a_move_that_is_undone_is_not_proposed_again(table):
    table.walk(RED, "bank")
    table.hands.hold("back")

    assert table.scene.prompt.startswith(BACK_TO_THE_SQUARE)


def test_ok_vouches_for_a_hunter_that_was_not_felt(table):
    table.act("move", to="bank")
    table.scene.wait(0.2)
    assert table.scene.prompt.startswith("Move Red's Hunter from the Square to the Bank.")

    table.hands.press("ok")

    assert (table.scene.prompt, table.scene.match.to_act) == (None, [BLUE])


def test_carrying_out_a_move_from_a_phone_is_not_the_next_players_move(table):
    table.act("move", to="bank")

    table.carry(RED, "bank")

    assert table.scene.prompt is None
    assert hint(table).startswith("Blue: move your Hunter")


@pytest.mark.parametrize("taken_off", [(), (RED,), (RED, BLUE, GREEN)])
def test_a_search_may_leave_the_hunters_on_the_roof_or_take_them_off(table, taken_off):
    for seat in taken_off:
        table.carry(seat, None)
    table.search(RED, "square", "hunter_0", "bug")
    for seat in taken_off:
        table.carry(seat, "square")

    assert hint(table).startswith("Blue: move your Hunter")
    assert (table.scene.prompt, table.scene.state["board"]["faults"]) == (None, [])


def test_putting_hunters_back_after_a_search_is_not_the_next_players_return(table):
    for seat, place in (RED, "bank"), (BLUE, "inn"), (GREEN, "library"), (RED, "square"):
        table.walk(seat, place)
    for _ in (BLUE, GREEN):
        table.hands.press("next", "ok")
    table.carry(RED, None)
    table.search(RED, "square", "hunter_0", "bug")
    table.scene.wait(1)

    table.carry(RED, "square")

    assert hint(table).startswith("Blue: move your Hunter")


def test_next_offers_the_token_first_in_gold_with_a_sound_of_its_own(table):
    table.walk(RED, "bank")
    come_round(table)

    table.hands.press("next")
    assert (lit(table, "flash"), heard(table.scene)) == (squares("bank"), TAKING)
    table.hands.press("ok")

    assert table.scene.view.tokens[RED] == ["bank"]


def test_gb16_two_hops_spend_the_taxi_token_and_only_ok_confirms_that(table):
    fetch_token(table, "bank", "taxi_rank")

    table.carry(RED, "bank")
    assert hint(table).startswith("Red: move to the Bank?")
    table.carry(RED, "library")
    assert hint(table).startswith("Red: spend the Taxi Rank token on the Bank, and then the Libr")
    assert heard(table.scene) == SPENDING
    table.carry(BLUE, "hospital")
    assert table.scene.match.to_act == [RED]

    table.hands.press("ok")

    assert (table.scene.view.hunters[RED], table.scene.view.tokens[RED]) == ("library", [])


def test_a_restart_takes_the_hunters_to_be_where_the_record_has_them(table):
    table.walk(RED, "bank")
    table.scene.restart()
    table.scene.wait(1)

    table.walk(BLUE, "inn")

    assert (table.scene.view.hunters, table.scene.prompt) == (["bank", "inn", "square"], None)


def test_strong_hunters_on_strong_feet_are_neither_coins_nor_a_missing_square(scene, monkeypatch):
    monkeypatch.setattr("treasureboard.sim.sensors.magnetics.foot", lambda _: 2.9)
    monkeypatch.setattr("treasureboard.sim.sensors.magnetics.hunter", lambda _: 1.5)
    scene.start_gold_bug(players=4)
    scene.hands.shake(0, 10)
    scene.hands.place_building("square", SQUARE)
    for seat in range(4):
        scene.hands.move_hunter(seat, "square")
    assert scene.prompt.startswith("Red: seat your four Hunter tiles")

    for seat in [*range(4)] * 4:
        scene.hands.move_tile("box", f"rack:{seat}", code=KINDS.index(f"hunter_{seat}"), ms=1)
    scene.wait(1)

    assert (scene.view.phase, scene.prompt, scene.board.faults) == ("choose", None, [])
    assert scene.board.coins_inside == 0


def test_a_coin_left_in_the_tray_is_still_asked_for(scene):
    scene.start_gold_bug(players=3)
    scene.hands.shake("B2", 10)
    scene.hands.place_building("square", SQUARE)

    assert "coin" in scene.prompt


@pytest.fixture
def two_of_blues(table):
    """Red holds two of Blue's Hunter tiles. Blue is in the Hospital, with a goat."""

    def search(seat, give, take):
        table.scene.wait(2)
        table.search(seat, "square", give, take)

    search(RED, "hunter_0", "bug")
    search(BLUE, "hunter_1", "goat")
    search(GREEN, "hunter_2", "spyglass")
    search(RED, "hunter_0", "hunter_1")
    search(BLUE, "hunter_1", "hunter_0")
    table.walk(GREEN, "inn")
    search(RED, "hunter_0", "hunter_1")
    table.walk(BLUE, "hospital")
    table.hands.press("next", "ok")
    return table


def test_gb12_a_summons_is_made_by_fetching_the_hunter_and_passing_the_tiles(two_of_blues):
    table = two_of_blues
    table.carry(BLUE, "square")
    assert hint(table).startswith("Red: summon Blue for a clue?")
    table.hands.press("ok")
    assert table.scene.prompt.startswith("Red: whisper a symbol to Blue")

    table.move("hunter_1", "rack:0", "rack:1")
    assert table.scene.match.to_act == [RED]
    table.move("goat", "rack:1", "rack:0")
    table.scene.wait(0.5)

    assert table.phone(RED).card == ["bug", "goat", "hunter_0", "hunter_1"]
    assert (table.scene.view.hunters[BLUE], table.scene.match.to_act) == ("square", [BLUE])
    assert table.scene.prompt is None
    assert record_is_true(table.scene)


def test_a_rival_who_has_paid_may_reach_for_the_square_at_once(two_of_blues):
    table = two_of_blues
    table.carry(BLUE, "square")
    table.hands.press("ok")
    table.move("goat", "rack:1", "hand")
    table.move("hunter_1", "rack:0", "rack:1")

    table.lift("square")
    table.move("goat", "hand", "rack:0")
    table.scene.wait(0.5)

    assert (table.scene.match.to_act, table.scene.view.searching) == ([BLUE], "square")
    assert record_is_true(table.scene)


def test_gb12_with_no_two_tiles_a_summons_is_never_recorded_and_roll_drops_it(two_of_blues):
    table = two_of_blues
    table.choose("summon Green for the Inn token")
    asked = table.scene.prompt
    table.move("hunter_1", "rack:0", "rack:2")
    table.scene.wait(5)
    assert (table.scene.prompt, table.scene.match.to_act) == (asked, [RED])

    table.move("hunter_1", "rack:2", "rack:0")
    table.hands.press("roll")

    assert (table.scene.prompt, table.scene.match.to_act) == (None, [RED])
