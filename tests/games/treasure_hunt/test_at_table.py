"""Treasure Hunt with no input but hands. Red lives on A3 and Blue on F4."""

import pytest

COINS = "B2 B3 C1 D4 E2 E5 F1"


@pytest.fixture
def hunt(scene):
    scene.start_treasure_hunt(players=2, coins=COINS)
    return scene


def walk(scene, face, start, to):
    scene.roll(face)
    if to != start:
        scene.hands.move_pawn(start, to)
    scene.hands.press("ok", *(["ok"] if to == start else []))


def dig(scene, face, start, to, take=False):
    scene.roll(face)
    scene.hands.move_pawn(start, to)
    scene.hands.dig(to, take)


@pytest.fixture
def blue_carries(scene):
    """Red is due on B4, and Blue stands on D4 with a coin."""
    scene.start_treasure_hunt(players=2, coins=COINS)
    walk(scene, "E", "A3", "A4")
    dig(scene, "N", "F4", "D4", take=True)
    walk(scene, "S", "A4", "B4")
    walk(scene, "E", "D4", "D4")
    return scene


@pytest.mark.parametrize("players", [2, 4, 5, 6, pytest.param(8, marks=pytest.mark.pins)])
@pytest.mark.scene(seed=4)
@pytest.mark.long
def test_a_whole_match_by_hand_keeps_the_referees_coins_equal_to_the_worlds(scene, players):
    scene.start_treasure_hunt(players)
    simulator, table = scene._simulator, scene._service.client
    people = simulator.players("treasure-hunt")
    take_turn, turns = people.take_turn, []

    def checked_turn(seat):
        yield from take_turn(seat)
        turns.append((table.latest.match.state.coins, set(simulator.hands.world.coins)))

    people.take_turn = checked_turn
    scene._time.wait_for(simulator.scripts.play(people.play()))

    assert len(scene.match.winners) == 1
    assert len(turns) == table.latest.match.state.turns
    assert all(recorded == true for recorded, true in turns)
    moves = [moment.move for moment in table.latest.match.moments()]
    assert [(move.seat, move.action) for move in moves if hasattr(move, "seat")] == people.meant


@pytest.mark.scene(settings={"board": {"modules": 1}})
def test_the_starter_board_of_one_module_plays_a_match(scene):
    scene.start_treasure_hunt(players=4)

    scene.play_out()

    assert (scene.view.side, len(scene.match.winners)) == (5, 1)


@pytest.mark.scene(seed=2)
def test_simulated_hands_carry_out_the_moves_of_bots(scene):
    scene.start_treasure_hunt(players=4, bots=[1, 2, 3], coins=COINS)

    scene.play_out()
    scene.wait(1)

    assert scene.view.left_buried == scene.world.coins
    assert scene.view.pawns == scene.world.pawns
    assert not any(player["peeks"] for player in scene.match.players)


@pytest.mark.pins
def test_a_match_starts_with_no_screen(scene):
    assert set(scene.world.lights) == {"A3", "F4"}

    scene.hands.press("next", "next", "next", "back")
    assert set(scene.world.lights) == {"A3", "C6", "F4", "D1"}

    scene.hands.press("ok")
    assert [player["name"] for player in scene.match.players] == ["Red", "Blue", "Green", "Yellow"]
    assert len(scene.world.lights) == 7
    assert scene.match.to_act == []


def test_a_shake_before_the_match_counts(scene):
    scene.hands.shake(COINS)
    scene.start_treasure_hunt()

    assert (scene.match.to_act, scene.prompt, scene.board.coins_inside) == ([0], None, 7)


@pytest.mark.parametrize(
    ("coins", "prompt"),
    [
        ("B2 B3 C1 D4 E2 E5", "Only 6 of the 7 coins are seated. Shake again."),
        (f"{COINS} A1", "There are 8 coins in the tray, and this match needs 7."),
        ("A3 C6 F4 B2 B3 B4 B5", "Too many coins are out of reach. Shake again (TH-6)."),
    ],
)
def test_a_bad_shake_is_made_again(scene, coins, prompt):
    scene.start_treasure_hunt(players=4, coins=coins)
    assert scene.prompt.startswith(prompt)
    assert scene.match.to_act == []

    scene.hands.shake(COINS)

    assert (scene.match.to_act, scene.prompt) == ([0], None)


def test_a_shake_sometimes_leaves_a_coin_unseated(scene):
    loose = []
    for _ in range(20):
        scene.hands.shake(12, side=7)
        loose.append(scene.world.loose_coins)
        assert scene.board.coins_inside == 12 - loose[-1]

    assert 0 < sum(map(bool, loose)) < 10


def test_another_tray_may_be_shaken_until_the_first_roll(hunt):
    hunt.hands.shake(COINS, side=8)
    assert hunt.view.homes == hunt.world.pawns == ["A4", "H5"]

    hunt.roll("S")
    hunt.hands.shake(COINS, side=6)

    assert hunt.prompt == "This match is played on the 8x8 tray. Dock it."


@pytest.mark.pins
def test_a_roll_shows_on_the_die_and_the_legal_squares_glow(hunt):
    hunt.roll("S")

    assert hunt.view.roll == hunt.board.die == hunt.world.die == "S"
    assert set(hunt.world.lights) == {"A3", "B3", "C3", "F4"}


def test_an_ordinary_turn_is_one_press_and_one_lid(hunt):
    hunt.roll("S")

    hunt.hands.lift_lid("C3")
    assert (hunt.view.pawns[0], hunt.view.dug, hunt.prompt) == ("C3", {"C3": "empty"}, None)

    hunt.hands.shut_lid("C3")
    assert (hunt.match.to_act, hunt.prompt) == ([1], None)


@pytest.mark.pins
def test_a_coin_that_is_gone_when_the_lid_shuts_was_taken(hunt):
    hunt.roll("S")
    hunt.hands.lift_lid("B3")
    gold = hunt.world.lights["B3"]

    hunt.hands.take_coin("B3", ms=200)
    assert hunt.world.lights["B3"] != gold
    assert hunt.view.carrying == [False, False]

    hunt.hands.shut_lid("B3")
    assert (hunt.view.carrying, hunt.board.coins_inside) == ([True, False], 6)
    assert hunt.match.to_act == [1]


def test_a_lid_that_slips_shut_can_be_lifted_again(hunt):
    dig(hunt, "S", "A3", "B3")
    assert hunt.prompt.startswith("The coin is still in B3.")

    hunt.hands.dig("B3", take=True)

    assert (hunt.view.carrying, hunt.match.to_act) == ([True, False], [1])
    assert hunt.match.players[0]["peeks"] == 0


def test_ok_leaves_a_coin_where_it_was_found(hunt):
    dig(hunt, "S", "A3", "B3")

    hunt.hands.press("ok")

    assert (hunt.view.dug, hunt.match.to_act, hunt.view.roll) == ({"B3": "coin"}, [1], None)


def test_the_next_roll_leaves_it_too(hunt):
    dig(hunt, "S", "A3", "B3")

    hunt.roll("W")

    assert (hunt.view.carrying, hunt.match.to_act, hunt.view.roll) == ([False, False], [1], "W")


def test_a_pawn_proposes_its_square_and_can_still_be_moved(hunt):
    hunt.roll("S")
    hunt.hands.move_pawn("A3", "B3")
    assert (hunt.board.proposed, hunt.view.pawns[0]) == ("B3", "A3")

    hunt.hands.move_pawn("B3", "C3")
    hunt.hands.press("ok")

    assert (hunt.view.pawns[0], hunt.match.to_act) == ("C3", [1])


def test_next_and_back_step_through_the_legal_squares(hunt):
    hunt.roll("S")

    proposals = []
    for button in ("next", "next", "next", "next", "back"):
        hunt.hands.press(button)
        proposals.append(hunt.board.proposed)

    assert proposals == ["A3", "B3", "C3", "A3", "C3"]


def test_coming_home_banks_the_coin(hunt):
    dig(hunt, "S", "A3", "B3", take=True)
    walk(hunt, "S", "F4", "F4")

    walk(hunt, "N", "B3", "A3")

    assert (hunt.view.banked, hunt.view.carrying) == ([1, 0], [False, False])


def test_a_homes_lid_is_always_a_peek(hunt):
    hunt.roll("S")

    hunt.hands.lift_lid("A3")

    assert (hunt.prompt, hunt.view.dug) == ("Put the lid back on A3.", {})


def test_ok_first_proposes_a_rivals_square_and_roll_tries_for_the_coin(blue_carries):
    scene = blue_carries
    scene.roll("S")

    scene.hands.press("ok")
    assert scene.prompt == "Red: press Roll to try for Blue's coin, or Back to leave it."

    scene.roll("1")
    assert (scene.view.pawns, scene.view.carrying) == (["D4", "D4"], [True, False])

    scene.hands.press("ok")
    assert scene.match.to_act == [1]


def test_after_a_failed_steal_the_thief_may_dig(blue_carries):
    scene = blue_carries
    scene.roll("S")
    scene.hands.press("ok")
    scene.roll("E")

    scene.hands.dig("D4")

    assert scene.log[-2:] == [
        "Red rolls east, and Blue keeps hold of the coin.",
        "Red digs at D4 and finds only sand.",
    ]


def test_back_declines_a_steal(blue_carries):
    scene = blue_carries
    scene.roll("S")

    scene.hands.press("ok", "back", "ok")

    assert (scene.log[-1], scene.match.to_act) == ("Red moves to D4.", [1])


def test_ok_takes_a_coin_from_an_unguarded_home(blue_carries):
    scene = blue_carries
    walk(scene, "E", "B4", "B5")
    walk(scene, "S", "D4", "F4")
    walk(scene, "S", "B5", "D5")
    walk(scene, "W", "F4", "F2")
    walk(scene, "S", "D5", "F5")
    walk(scene, "N", "F2", "D2")
    scene.roll("W")

    scene.hands.move_pawn("F5", "F4")
    assert scene.prompt == "Red: press OK to take a coin from Blue's home, or Back to leave it."

    scene.hands.press("ok")
    assert (scene.view.carrying, scene.view.banked) == ([True, False], [0, 0])


def test_next_picks_the_victim(scene):
    scene.start_treasure_hunt(players=3, coins="B2 B3 C1 D6 E2 D1 F1", starter=1)
    for face, square in [("N", "D6"), ("N", "D1"), ("S", "C3"), ("W", "D4"), ("E", "D3")]:
        scene.roll(face)
        scene.hands.dig(square, take=square in ("D6", "D1"))
    for face, square in [("S", "C3"), ("1", "D3"), ("N", "D3")]:
        scene.next_roll(face)
        for action, fields in [("roll", {}), ("move", {"to": square}), ("end_turn", {})]:
            scene.act(action, **fields)
    scene.roll("S")

    scene.hands.press("ok")
    assert "Blue's coin" in scene.prompt
    scene.hands.press("next")
    scene.roll("1")

    assert scene.view.carrying == [True, True, False]


def test_an_unfinished_move_is_mentioned_after_three_seconds(hunt):
    hunt.roll("S")
    hunt.hands.move_pawn("A3", "C3")
    assert hunt.prompt is None

    hunt.wait(3)

    assert hunt.prompt == "Red: lift the lid on C3 to dig, or press OK to end your turn there."


def test_thinking_is_not_an_unfinished_move(hunt):
    hunt.roll("S")

    hunt.wait(30)

    assert hunt.prompt is None


def test_a_turn_entered_on_a_screen_is_lit_for_hands_to_carry_out(hunt):
    hunt.roll("S")

    hunt.act("move", to="b3")
    assert hunt.prompt.startswith("Move Red's pawn from A3 to B3.")
    hunt.hands.move_pawn("A3", "B3")
    assert hunt.prompt is None

    hunt.act("dig")
    assert hunt.prompt == "Red digs at B3. Lift the lid."
    hunt.hands.lift_lid("B3")

    hunt.act("take")
    assert hunt.prompt == "Take the coin out of B3."
    hunt.hands.take_coin("B3")
    hunt.hands.shut_lid("B3")

    assert (hunt.match.to_act, hunt.prompt, hunt.match.players[0]["peeks"]) == ([1], None, 0)


def test_a_coin_taken_only_on_a_screen_is_still_asked_for_after_the_turn(hunt):
    hunt.roll("S")
    for action, fields in [("move", {"to": "B3"}), ("dig", {}), ("take", {}), ("end_turn", {})]:
        hunt.act(action, **fields)
    hunt.wait(1)
    assert hunt.prompt == "Take the coin out of B3."

    hunt.hands.dig("B3", take=True)

    assert hunt.prompt.startswith("Move Red's pawn")
    assert not any(player["peeks"] for player in hunt.match.players)


@pytest.mark.pins
def test_dug_squares_stay_lit_unless_playing_from_memory(scene):
    lit = []
    for from_memory in (False, True):
        scene.start_treasure_hunt(coins=COINS, from_memory=from_memory)
        dig(scene, "S", "A3", "C3")
        lit.append("C3" in scene.world.lights)
        scene.http.delete("/api/match")

    assert lit == [True, False]


@pytest.mark.scene(seed=1)
@pytest.mark.pins
@pytest.mark.long
def test_the_coins_still_buried_glow_until_a_button_asks_for_the_next_match(scene):
    scene.start_treasure_hunt(players=4)
    scene.play_out()
    winner = scene.view.homes[scene.match.winners[0]]
    assert set(scene.world.lights) == {*scene.world.coins, winner}

    scene.wait(3)
    scene.hands.press("next")

    assert (scene.match.over, set(scene.world.lights)) == (True, set(scene.view.homes))
