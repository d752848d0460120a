"""A match that was put aside is taken up again, and the board is led back to how it stood."""

import pytest

from tests.games.at_the_board import cues, hidden, peeks
from tests.packages import python
from tests.referee.setting_out import Helpers, abandon, is_setting_out, put_aside, resume
from treasureboard.games.registry import GAMES
from treasureboard.recording.segment_files import SegmentFiles
from treasureboard.testing import replay

WEEKEND = {"board": {"build": "weekend"}}
DIGITAL_WELLS = {
    "board": {"build": "weekend", "side": 5},
    "lids": {"driver": "mcp23017", "addresses": [0x20, 0x21]},
    "wells": {"driver": "mcp23017", "addresses": [0x22, 0x23]},
}
POUR_SIX = "Pour 6 coins into the empty tray, shut its cover, shake it and dock it."


@pytest.fixture
def aside(rolled):
    """Red stands on B3 with its coin, and Blue is due."""
    rolled.hands.move_pawn("A3", "B3")
    rolled.hands.dig("B3", take=True)
    put_aside(rolled)
    return rolled


def play_gem_hunter(scene, tray):
    scene.start_gem_hunter(tray=tray)
    scene.hands.dig("A1")
    abandon(scene)


def recording(scene, folder, match_id="1"):
    path = folder / "match.gz"
    path.write_bytes(scene.http.get(f"/api/matches/{match_id}/recording").data)
    return replay(path)


def test_an_untouched_board_goes_on_with_one_press(aside):
    resume(aside)
    assert "Stand Red's pawn on B3 and Blue's pawn on F4" in aside.prompt
    assert {"B3", "F4"} <= set(cues(aside).lights)

    aside.hands.press("ok")

    assert (aside.prompt, aside.state["hint"]) == (None, "Blue: press Roll.")
    assert (aside.view.dug, aside.view.carrying) == ({"B3": "empty"}, [True, False])
    assert aside.log[-2:] == ["The match is taken up again.", "The match is back on the board."]


def test_a_match_on_screens_leaves_the_coins_where_they_were(aside):
    aside.start("crack-on-the-treasure", play="screens")
    aside.wait(5)
    abandon(aside)

    resume(aside)
    aside.hands.press("ok")

    assert (aside.prompt, aside.view.dug) == (None, {"B3": "empty"})


def test_after_another_game_the_board_asks_for_the_tray_the_coins_and_the_pawns(aside):
    play_gem_hunter(aside, tray=8)

    resume(aside)
    assert aside.prompt == "This match is played on the 6x6 tray. Dock it."
    aside.hands.shake(0, 6)
    assert (aside.prompt, len(cues(aside).lights)) == (POUR_SIX, 6)
    aside.hands.shake("A1 A2 C3 D1 D2 D3 D4", 6)
    assert aside.prompt.startswith("There are 7 coins in the tray, and this match needs 6.")
    aside.hands.shake("A1 A2 C3 D1 D2 D3", 6)
    assert "earlier digs say nothing" in aside.prompt
    aside.hands.press("ok")

    assert (aside.prompt, aside.view.carrying, aside.view.dug) == (None, [True, False], {})
    assert hidden(aside).coins == set(aside.world.coins)


def test_no_screen_can_move_until_the_coins_are_back(aside):
    play_gem_hunter(aside, tray=8)
    resume(aside)
    roll = {"step": aside.match.step, "action": {"type": "roll"}}

    assert aside.match.actions == []
    assert aside.http.post("/api/actions", json=roll).json["error"]["code"] == "setting_up"
    aside.http.patch("/api/match", json={"play": "screens"})
    assert aside.match.actions


def test_the_coins_of_the_other_match_are_not_taken_for_a_shake(aside):
    aside.start_treasure_hunt(coins="A1 B3 C3 D1 D2 D3 D4")
    aside.roll("S")
    aside.hands.dig("B3", take=True)
    abandon(aside)

    resume(aside)

    assert (len(aside.world.coins), aside.prompt) == (6, POUR_SIX)


def test_lids_buttons_and_pawns_count_for_nothing_meanwhile(rolled):
    step = rolled.match.step
    put_aside(rolled)
    resume(rolled)

    rolled.hands.lift_lid("C3")
    assert rolled.prompt == "Put the lid back on C3."
    rolled.hands.shut_lid("C3")
    rolled.hands.dig("E5")
    rolled.hands.move_pawn("A3", "C3")
    rolled.hands.press("roll", "next", "ok")

    assert (rolled.match.step, peeks(rolled), is_setting_out(rolled)) == (step, [], True)


def test_coins_that_someone_looks_for_meanwhile_must_be_shaken(aside):
    resume(aside)

    aside.hands.dig("E5")
    assert aside.prompt == POUR_SIX
    aside.hands.do("lift_tray")
    aside.hands.do("dock_tray")
    aside.wait(1)
    assert aside.prompt == POUR_SIX
    aside.restart()
    aside.wait(2)

    assert aside.prompt == POUR_SIX


def test_a_look_into_a_well_that_everyone_has_seen_costs_nothing(aside):
    resume(aside)

    aside.hands.dig("B3")
    aside.hands.press("ok")

    assert (aside.prompt, aside.view.dug, peeks(aside)) == (None, {"B3": "empty"}, [])


def test_nothing_that_the_table_is_shown_depends_on_where_the_coins_lay(scene):
    shown = []
    for coins in ("B2 B3 C1 D4 E2 E5 F1", "A1 A2 B1 C5 C6 D1 E1"):
        scene.start_treasure_hunt(coins=coins)
        match_id = put_aside(scene)
        scene.hands.shake("B2 B3 C1 C5 C6", 6)
        resume(scene, match_id)
        shown.append((scene.state["prompts"], scene.board.coins_inside, cues(scene).lights))
        abandon(scene)

    assert shown[0] == shown[1]


def test_a_bot_waits_until_the_board_is_ready(scene):
    scene.start_treasure_hunt(coins="B2 B3 C1 D4 E2 E5 F1", bots=[1])
    scene.roll("N")
    scene.act("move", to="A3")
    scene.act("end_turn")
    step = scene.match.step
    put_aside(scene)

    resume(scene)
    scene.wait(30)
    assert scene.match.step == step
    scene.hands.press("ok")
    scene.wait(5)

    assert scene.match.step > step


def test_the_clock_waits_until_the_board_is_ready(hunt, monkeypatch):
    monkeypatch.setattr(type(GAMES["treasure-hunt"].rules), "time_limit", lambda *_: 600)
    hunt.wait(12)
    put_aside(hunt)
    hunt.wait(100)

    resume(hunt)
    left = hunt.match.seconds_left
    hunt.wait(100)
    assert hunt.match.seconds_left == left > 580
    hunt.hands.press("ok")
    hunt.wait(10)

    assert hunt.match.seconds_left <= left - 10


@pytest.mark.long
def test_a_restart_at_every_step_loses_nothing_and_the_recording_replays(aside, tmp_path):
    play_gem_hunter(aside, tray=8)
    resume(aside)
    aside.restart()

    Helpers(aside).set_out(between_steps=aside.restart)
    aside.play_out()

    replayed = recording(aside, tmp_path)
    assert (replayed.divergence, replayed.winners) == (None, aside.match.winners)
    assert {"The match is put aside.", "Red digs at B3 and finds a coin."} <= set(replayed.log)
    assert POUR_SIX in replayed.prompts
    assert recording(aside, tmp_path, "2").divergence is None


@pytest.mark.scene(settings=WEEKEND)
def test_coins_that_the_referee_buried_stay_where_they_were(scene):
    scene.start_treasure_hunt()
    scene.wait(1)
    scene.roll("1")
    before = hidden(scene)
    put_aside(scene)
    play_gem_hunter(scene, tray=None)

    resume(scene)
    scene.hands.press("ok")

    assert (scene.prompt, hidden(scene)) == (None, before)


@pytest.mark.scene(settings=DIGITAL_WELLS)
def test_a_board_without_trays_has_its_lids_taken_off_for_the_shake(scene):
    scene.start_treasure_hunt(coins="B2 B3 C1 D4 E2 E5 D1")
    scene.roll("1")
    put_aside(scene)
    scene.hands.shake(0)

    resume(scene)
    assert scene.prompt.startswith("Take the lids off, shake 7 coins in unseen")
    Helpers(scene).set_out()

    assert hidden(scene).coins == set(scene.world.coins)


@pytest.mark.parametrize("game", ["gem-hunter", "buried-treasure"])
def test_a_lid_game_keeps_its_secrets_and_asks_only_for_a_tray_that_fits(scene, game):
    scene.start(game, players=3, tray=10)
    scene.hands.dig("A1")
    before = hidden(scene)
    put_aside(scene)
    scene.start_treasure_hunt(coins=7, tray=5)
    abandon(scene)

    resume(scene)
    assert scene.prompt.startswith("This match needs a tray of")
    Helpers(scene).set_out()

    assert (scene.prompt, hidden(scene), peeks(scene)) == (None, before, [])


@pytest.mark.parametrize("game", ["busted", "crack-on-the-treasure"])
def test_a_game_that_needs_no_tray_goes_on_at_once(scene, game):
    scene.start(game, players=4)
    scene.wait(3)
    hint = scene.state["hint"]
    put_aside(scene)
    scene.hands.do("lift_tray")

    resume(scene)

    assert (scene.prompt, scene.state["hint"]) == (None, hint)


def test_a_match_put_aside_before_its_shake_just_asks_for_that(scene):
    scene.start_treasure_hunt()
    put_aside(scene)

    resume(scene)
    scene.hands.shake("B2 B3 C1 D4 E2 E5 F1")

    assert (scene.prompt, scene.match.to_act) == (None, [0])


def test_a_match_that_was_on_screens_is_set_out_when_it_returns(rolled):
    rolled.http.patch("/api/match", json={"play": "screens"})
    rolled.act("move", to="C3")
    put_aside(rolled)
    resume(rolled)
    assert rolled.prompt is None

    rolled.http.patch("/api/match", json={"play": "board"})
    rolled.wait(1)
    assert "Red's pawn on C3" in rolled.prompt
    rolled.hands.press("ok")
    rolled.restart()

    assert rolled.prompt is None


def test_without_the_coin_sensors_the_board_offers_the_screens(aside):
    aside.fault("unplug_pico")
    resume(aside)
    aside.wait(10)
    assert aside.state["prompts"][0]["code"] == "cannot_restore"

    aside.hands.press("ok")

    assert (aside.match.play, aside.view.dug) == ("screens", {"B3": "empty"})


def test_a_dead_reed_is_no_dead_end(aside):
    resume(aside)
    aside.fault("dead_reed", "B3")
    aside.wait(1)

    aside.hands.hold("ok")
    aside.wait(3)
    aside.hands.press("ok")

    assert not is_setting_out(aside)


def test_a_paused_match_comes_back_paused(hunt):
    hunt.hands.hold("next")
    put_aside(hunt)

    resume(hunt)
    assert hunt.prompt.startswith("The match is paused.")
    hunt.hands.press("ok")
    assert is_setting_out(hunt)
    hunt.hands.press("ok")

    assert hunt.state["hint"] == "Red: press Roll."


def test_a_game_that_says_nothing_of_its_pieces_points_to_the_screens(aside, monkeypatch):
    monkeypatch.delattr(type(GAMES["treasure-hunt"].at_table), "set_out")
    resume(aside)
    assert "Set the pieces out as the screens show them." in aside.prompt

    aside.hands.press("ok")

    assert aside.state["hint"] == "Blue: press Roll."


RESUMES_THE_PLANK = """
def test_it(scene):
    scene.start_the_plank()
    scene.roll("heads")
    before = scene.view
    scene.http.patch("/api/match", json={"aside": True})
    scene.start_treasure_hunt(coins=7)
    scene.http.delete("/api/match")

    scene.http.post("/api/matches/1/resume", json={})
    assert (scene.view, scene.prompt) == (before, None)
    scene.roll("heads")
    assert scene.view != before
"""


@pytest.mark.long
@pytest.mark.parametrize("add", ["add_the_example", "add_the_released_plank"])
def test_a_game_from_another_package_resumes_unchanged(packages, tmp_path, add):
    getattr(packages, add)()
    (tmp_path / "test_plank.py").write_text(RESUMES_THE_PLANK)

    assert "1 passed" in python("-m", "pytest", "test_plank.py", cwd=tmp_path)


def test_deleting_a_recording_leaves_the_others(aside):
    play_gem_hunter(aside, tray=6)
    files = SegmentFiles(aside.folder)

    files.delete(1)

    assert (len(list(files.recording(1))), len(list(files.recording(2)))) == (0, 1)
