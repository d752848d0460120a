"""How few presses a turn with nothing to do takes. Red lives on the north edge."""

import pytest

from tests.games.at_the_board import heard
from treasureboard.testing import replay
from treasureboard_games.treasure_hunt.at_table.cues import STAYED

COINS = "B2 B3 B4 D4 E2 E5 F1"
WEEKEND = pytest.mark.scene(settings={"board": {"build": "weekend"}})
on_both_boards = pytest.mark.parametrize("board", ["kit", pytest.param("weekend", marks=WEEKEND)])


def start(scene, **how):
    scene.start_treasure_hunt(coins=COINS, **how)
    scene.wait(1)
    return scene.view.homes[0]


def carry_a_coin(scene):
    """Leave Red due, one square south of home with a coin."""
    home = start(scene)
    square = f"B{home[1]}"
    scene.roll("S")
    scene.hands.move_pawn(home, square)
    scene.hands.dig(square, take=not scene.view.from_bank)
    scene.wait(0.5)
    scene.roll("S")
    scene.wait(5)
    assert (scene.view.carrying, scene.match.to_act) == ([True, False], [0])
    return square


@on_both_boards
def test_a_roll_that_leads_nowhere_is_the_whole_turn(scene, board):
    home = start(scene)

    scene.roll("N")
    assert scene.state["hint"] == "Red: you cannot move, so your turn passes."
    scene.wait(3)

    assert scene.log[-2:] == ["Red rolls north.", f"Red stays on {home}."]
    assert (scene.match.to_act, scene.view.phase, heard(scene)) == ([1], "roll", STAYED)


@on_both_boards
def test_after_a_roll_that_is_no_help_the_next_player_just_rolls(scene, board):
    square = carry_a_coin(scene)
    scene.roll("E")
    scene.wait(5)
    assert "To stay, let Blue roll." in scene.state["hint"]

    scene.roll("W")

    assert scene.log[-2:] == [f"Red stays on {square}.", "Blue rolls west."]


@on_both_boards
def test_ok_stays_after_such_a_roll_too(scene, board):
    square = carry_a_coin(scene)
    scene.roll("E")

    scene.hands.press("ok")

    assert (scene.log[-1], scene.match.to_act) == (f"Red stays on {square}.", [1])


def test_a_roll_pressed_twice_does_not_pass_the_turn(scene):
    carry_a_coin(scene)
    scene.roll("E")

    scene.hands.press("roll")

    assert (scene.view.roll, scene.match.to_act) == ("E", [0])


@on_both_boards
def test_roll_never_throws_away_a_roll_that_leads_somewhere(scene, board):
    start(scene)
    scene.roll("S")
    scene.wait(5)

    scene.hands.press("roll")

    assert (scene.view.roll, scene.match.to_act) == ("S", [0])


def test_where_pawns_are_sensed_one_ok_stays_after_any_roll_and_can_be_undone(scene):
    start(scene)
    scene.roll("S")

    scene.hands.press("ok")
    assert (scene.log[-1], scene.match.to_act) == ("Red stays on A3.", [1])

    scene.hands.hold("back")
    assert (scene.view.roll, scene.match.to_act) == ("S", [0])


@WEEKEND
def test_ok_only_proposes_where_a_pawn_may_have_been_carried_home_unsensed(scene):
    square = carry_a_coin(scene)
    scene.roll("N")

    scene.hands.press("ok")

    assert (scene.board.proposed, scene.match.to_act) == (square, [0])


def test_ok_only_proposes_after_a_restart_since_the_pawn_may_have_moved(scene):
    start(scene)
    scene.roll("S")
    with scene.switched_off():
        scene.hands.move_pawn("A3", "C3")
    scene.wait(1)

    scene.hands.press("ok")

    assert (scene.board.proposed, scene.match.to_act) == ("A3", [0])


def test_ok_only_proposes_if_drifting_sensors_hid_the_pawns_move(scene):
    start(scene)
    scene.roll("S")
    scene.fault("hall_drift")
    scene.wait(0.5)
    scene.hands.move_pawn("A3", "C3")

    scene.hands.press("ok")

    assert (scene.board.proposed, scene.match.to_act) == ("A3", [0])


@pytest.mark.parametrize("fault", ["hall_drift", "unplug_pico"])
def test_ok_does_not_confirm_a_square_that_the_pawn_may_have_left_unsensed(scene, fault):
    start(scene)
    scene.roll("S")
    scene.hands.move_pawn("A3", "C3")
    assert scene.board.proposed == "C3"
    scene.fault(fault)
    scene.wait(0.5)
    scene.hands.move_pawn("C3", "B3")

    scene.hands.press("ok")
    scene.wait(1)

    assert (scene.log[-1], scene.match.to_act) == ("Red rolls south.", [0])


def test_ok_only_proposes_for_a_pawn_that_was_set_down_beside_another(scene):
    start(scene)
    for face, start_at, to in [("S", "A3", "C3"), ("N", "F4", "D4"), ("E", "C3", "C4")]:
        scene.roll(face)
        scene.hands.move_pawn(start_at, to)
        scene.hands.press("ok")
    scene.roll("N")
    scene.hands.move_pawn("D4", "C4")
    scene.hands.press("next", "next", "ok")
    assert scene.view.pawns == ["C4", "C4"]
    scene.roll("E")
    scene.hands.move_pawn("C4", "C6")
    scene.hands.dig("C6")
    scene.roll("W")

    scene.hands.press("ok")

    assert (scene.board.proposed, scene.match.to_act) == ("C4", [1])


@on_both_boards
@pytest.mark.parametrize("hesitation", [0, 2.2])
@pytest.mark.parametrize("bots", [[], [1]])
def test_ok_pressed_twice_out_of_habit_does_no_harm(scene, board, hesitation, bots):
    home = start(scene, bots=bots)
    scene.roll("N")
    scene.next_roll("N")
    scene.wait(hesitation)

    scene.hands.press("ok")
    scene.wait(0.7)
    # Had a bot moved by now, the second press would say that its pawn had been moved for it.
    assert scene.log[-1] == f"Red stays on {home}."
    scene.hands.press("ok")
    scene.wait(4)

    if bots:
        assert "Blue rolls north." in scene.log
    else:
        assert (scene.match.to_act, scene.view.phase, scene.prompt) == ([1], "roll", None)


def test_a_program_that_posts_each_action_is_never_overtaken(scene):
    start(scene)
    scene.next_roll("N")
    scene.act("roll")
    scene.wait(10)

    assert (scene.view.idle, scene.match.actions) == ("stuck", [{"type": "move", "to": "A3"}])
    scene.act("move", to="A3")
    scene.act("end_turn")
    assert scene.match.to_act == [1]


def test_a_turn_that_passed_by_itself_replays_the_same(scene, tmp_path):
    start(scene)
    scene.roll("N")
    scene.wait(3)
    scene.roll("W")
    scene.http.delete("/api/match")
    (path := tmp_path / "match.jsonl.gz").write_bytes(
        scene.http.get("/api/matches/1/recording").data
    )

    replayed = replay(path)

    assert replayed.divergence is None
    assert "Red stays on A3." in replayed.log
