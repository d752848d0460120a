"""Treasure Hunt on boards that lack some of the kit's parts."""

import pytest

from tests.games.at_the_board import cues
from treasureboard.board.pictures import picture
from treasureboard.games.hints import HEAT_LIGHTS, HEAT_TUNES
from treasureboard.sim.script_runner import ImpossibleError
from treasureboard.testing import Scene, replay
from treasureboard_games.treasure_hunt.at_table.cues import ONLY_SAND

COINS = "B4 B6 C1 C4 E2 F4 F1"
WEEKEND = {"board": {"build": "weekend"}}
BARE = {**WEEKEND, "lights": {"driver": "none"}}
DIGITAL = {**WEEKEND, "wells": {"driver": "mcp23017", "addresses": [0x20, 0x21, 0x22, 0x23]}}
KIT_WITHOUT_WELLS = {"wells": {"driver": "none"}}


def on(settings):
    return pytest.mark.scene(settings=settings)


def begin(scene, **more):
    """Red is at home on A4, and rolls south towards a coin on B4 and another on C4."""
    scene.start_treasure_hunt(players=2, coins=COINS, **more)
    scene.roll("S")


def is_gold(colour):
    red, green, blue = bytes.fromhex(colour[1:])
    return red > green > 0 == blue


@on(WEEKEND)
def test_the_referee_buries_the_coins_and_nothing_is_amiss(scene):
    scene.start_treasure_hunt(players=2)
    scene.wait(3)

    assert (scene.view.side, scene.view.hidden, scene.view.phase) == (7, 7, "roll")
    assert (scene.prompt, scene.board.faults, scene.board.link) == (None, [], "none")
    assert scene.log[0] == "The referee buries 7 coins. Finds come from the bank."


@on(WEEKEND)
@pytest.mark.pins
def test_a_find_turns_gold_and_is_taken_as_the_lid_goes_back(scene):
    begin(scene)

    scene.hands.lift_lid("B4")
    assert is_gold(scene.world.lights["B4"])
    assert scene.state["hint"].startswith("Red: take a coin from the bank, or press Back")
    assert scene.view.carrying == [False, False]

    scene.hands.shut_lid("B4")
    assert (scene.view.carrying, scene.view.pawns[0], scene.view.turn) == ([True, False], "B4", 1)


@on(WEEKEND)
@pytest.mark.parametrize(("buttons", "is_taken"), [(["back"], False), (["back", "ok"], True)])
@pytest.mark.pins
def test_back_leaves_the_coin_and_ok_thinks_better_of_that(scene, buttons, is_taken):
    begin(scene)

    scene.hands.lift_lid("B4")
    scene.hands.press(*buttons)
    assert is_gold(scene.world.lights["B4"]) == is_taken
    scene.hands.shut_lid("B4")

    assert (scene.view.carrying[0], scene.view.turn) == (is_taken, 1)
    assert scene.view.dug == {"B4": "empty" if is_taken else "coin"}


@on(WEEKEND)
def test_a_carrier_leaves_a_second_coin(scene):
    begin(scene)
    scene.hands.dig("B4")
    scene.roll("S")
    scene.hands.press("ok", "ok")
    scene.roll("S")

    scene.hands.lift_lid("C4")
    assert scene.state["hint"].startswith("Red can carry only one coin")
    scene.hands.shut_lid("C4")

    assert (scene.view.dug["C4"], scene.view.hidden, scene.view.turn) == ("coin", 6, 1)


@on(WEEKEND)
def test_a_lid_that_rocks_as_it_goes_back_is_no_peek(scene):
    begin(scene)
    scene.hands.lift_lid("B4")

    scene.hands.shut_lid("B4", ms=120)
    scene.hands.lift_lid("B4", ms=100)
    scene.hands.shut_lid("B4")

    assert (scene.view.turn, [player["peeks"] for player in scene.match.players]) == (1, [0, 0])


@on(WEEKEND)
def test_the_buttons_move_a_pawn_without_digging(scene):
    begin(scene)

    scene.hands.press("next", "next", "ok")

    assert (scene.view.pawns[0], scene.view.dug, scene.view.turn) == ("B4", {}, 1)


@on(WEEKEND)
def test_a_lid_that_was_shut_while_the_power_was_off_is_asked_about(scene):
    begin(scene)
    scene.hands.lift_lid("B4")

    with scene.switched_off():
        scene.hands.shut_lid("B4")

    assert scene.prompt.startswith("Did Red take the coin from B4?")
    scene.hands.press("back")
    assert (scene.view.dug, scene.view.turn) == ({"B4": "coin"}, 1)


@on(WEEKEND)
def test_squares_chosen_before_the_match_count_and_none_do_after_the_first_roll(scene):
    scene.hands.shake(COINS)
    scene.start_treasure_hunt(players=2)
    scene.wait(0.5)
    scene.roll("S")

    scene.hands.shake("A1 A2 A3 A5 A6 A7 G1")
    scene.hands.dig("B4")

    assert scene.view.carrying == [True, False]


@on(WEEKEND)
def test_squares_that_do_not_fit_the_match_are_refused(scene):
    scene.start_treasure_hunt(players=2)

    with pytest.raises(ImpossibleError, match="Hide 7 coins"):
        scene.hands.shake("B4 C4")


def test_nothing_that_the_table_sees_depends_on_where_the_referee_buried_the_coins(tmp_path):
    def seen(coins):
        with Scene(tmp_path / coins, settings=WEEKEND) as scene:
            scene.start_treasure_hunt(players=2, coins=coins)
            scene.roll("S")
            scene.hands.dig("E2")
            scene.hands.lift_lid("B4")
            return scene.state, scene.world.lights, scene.http.get("/api/doctor").json["levels"]

    assert seen("A1 B6 C1 C4 E2 F4 F1") == seen("A2 B5 C2 C3 E3 F5 F2")


@on(WEEKEND)
def test_a_smaller_beach_lies_in_the_corner(scene):
    scene.start_treasure_hunt(players=2, side=5)
    scene.wait(1)

    assert (scene.view.side, scene.view.homes, scene.prompt) == (5, ["A3", "E3"], None)


@on(WEEKEND)
@pytest.mark.pins
def test_the_roll_is_drawn_on_the_lights_before_the_reach_glows(scene):
    scene.start_treasure_hunt(players=2, coins=COINS)
    scene.next_roll("S")

    scene._simulator.scripts.play(scene._simulator.hands.press("roll"))
    scene.wait(1)
    assert (set(scene.world.lights), scene.board.die) == (picture("S", 7), None)

    scene.wait(0.6)
    assert (set(scene.world.lights), scene.board.die) == ({"A4", "B4", "C4", "G4"}, "S")


@on(BARE)
def test_with_no_lights_or_die_nothing_waits_and_the_hint_names_the_lids(scene):
    begin(scene)

    assert (scene.board.die, scene.board.faults) == ("S", [])
    assert scene.state["hint"].startswith("Red: lift the lid on B4 or C4 to dig there")


@on(WEEKEND)
def test_lids_that_are_swept_off_are_asked_for_and_nobody_is_blamed(scene):
    begin(scene)
    swept = ["B4", "C2", "D5", "E1", "E6", "F3"]

    for square in swept:
        scene.hands.lift_lid(square, ms=10)
    scene.wait(1)
    assert scene.prompt.startswith("Put every lid on: 6 are off.")
    for square in swept:
        scene.hands.shut_lid(square)

    assert (scene.prompt, scene.view.dug, scene.match.players[0]["peeks"]) == (None, {}, 0)


@pytest.mark.parametrize(
    "_",
    [
        pytest.param(n, marks=on(board))
        for n, board in enumerate([BARE, DIGITAL, KIT_WITHOUT_WELLS])
    ],
)
@pytest.mark.long
def test_a_person_and_three_bots_play_to_the_end_and_the_recording_replays(scene, _, tmp_path):
    scene.start_treasure_hunt(players=4, bots=[1, 2, 3])

    scene.play_out()

    assert max(scene.view.banked) == 2
    assert [player["peeks"] for player in scene.match.players] == [0] * 4
    (recording := tmp_path / "match.gz").write_bytes(
        scene.http.get("/api/matches/1/recording").data
    )
    assert replay(recording).divergence is None


@on(DIGITAL)
def test_digital_sensors_track_real_coins(scene):
    scene.start_treasure_hunt(players=2)
    scene.wait(2)
    assert scene.prompt == "Take the lids off, shake 7 coins in unseen, and put every lid back."
    scene.hands.shake(COINS)
    scene.roll("S")

    scene.hands.dig("B4")
    assert scene.prompt.startswith("The coin is still in B4.")
    scene.hands.dig("B4", take=True)

    assert (scene.view.from_bank, scene.view.carrying, scene.view.turn) == (False, [True, False], 1)


@on(DIGITAL)
def test_a_beach_smaller_than_a_board_with_real_coins_is_refused(scene):
    with pytest.raises(AssertionError, match="whole of this board"):
        scene.start_treasure_hunt(players=2, side=5)


@on(KIT_WITHOUT_WELLS)
def test_another_tray_before_the_first_roll_is_buried_in_afresh(scene):
    begin(scene, tray=7)

    scene.hands.dig("B4")

    assert (scene.view.side, scene.view.carrying) == (7, [True, False])


def test_with_the_pico_missing_at_set_up_the_referee_offers_to_bury_the_coins(scene):
    scene.fault("unplug_pico")
    scene.wait(1)
    scene.start_treasure_hunt(players=2)
    scene.wait(0.2)
    assert scene.state["prompts"][0]["code"] == "bury_coins"

    scene.hands.press("ok")
    scene.hands.shake("B3 B5 C1 D4 E2 E5 F1")
    scene.roll("S")
    scene.hands.dig("B3")

    assert (scene.view.from_bank, scene.view.carrying, scene.view.turn) == (True, [True, False], 1)


def test_a_pico_that_comes_back_does_not_miss_the_coins_that_the_referee_buried(scene):
    scene.fault("unplug_pico")
    scene.start_treasure_hunt(players=2)
    scene.wait(2)
    scene.hands.press("ok")

    scene.fault("unplug_pico", on=False)
    scene.restart()
    scene.wait(3)

    assert (scene.board.link, scene.prompt, scene.view.phase) == ("up", None, "roll")


def test_the_offer_lapses_if_the_pico_comes_back_first(scene):
    scene.fault("unplug_pico")
    scene.start_treasure_hunt(players=2)
    scene.wait(2)

    scene.fault("unplug_pico", on=False)
    scene.wait(2)
    scene.hands.press("ok")

    assert scene.prompt.startswith("Pour 7 coins")


@pytest.mark.parametrize("board", ["kit", pytest.param("weekend", marks=on(WEEKEND))])
@pytest.mark.parametrize(
    ("beside", "hint"), [("F2 F3", "cold"), ("D3 F3", "warm"), ("D3 C2", "hot")]
)
def test_a_hint_is_lit_and_sounded_and_its_light_stays(scene, board, beside, hint):
    scene.start_treasure_hunt(coins=f"{beside} E1 E5 E6 F1 F6", tray=7, hints=True)
    scene.roll("S")
    for kind, fields in [("move", {"to": "C4"}), ("end_turn", {})]:
        scene.act(kind, **fields)
    scene.roll("S")
    scene.wait(5)
    scene.roll("W")

    scene.hands.lift_lid("C3")
    assert cues(scene).tune == ONLY_SAND + HEAT_TUNES[hint]
    assert cues(scene).lights["C3"] == HEAT_LIGHTS[hint]

    scene.hands.shut_lid("C3")
    scene.restart()
    scene.wait(1)
    assert (cues(scene).lights["C3"], scene.match.to_act) == (HEAT_LIGHTS[hint], [1])
