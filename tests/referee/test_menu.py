"""Starting a match, asking for the score and turning the volume, with the buttons alone."""

import pytest

from tests.by_ear.family import Family
from treasureboard.board.cues import Pattern
from treasureboard.board.prompts import GOLD, GREEN, WHITE
from treasureboard.board.seats import colour_of
from treasureboard.games.at_table import Score
from treasureboard.overrides import files
from treasureboard.referee import counts
from treasureboard.referee.requests import DeleteMatch
from treasureboard_games.treasure_hunt import GAME

WEEKEND = pytest.mark.scene(settings={"board": {"build": "weekend"}})


def lit(scene, colour, pattern=Pattern.STEADY):
    lights = scene._service.referee.cues.lights
    return " ".join(at for at, it in lights.items() if (it.colour, it.pattern) == (colour, pattern))


def seats(scene):
    return [(player["name"], player["bot"]) for player in scene.match.players]


def start_with_names(scene, game="treasure-hunt", **options):
    players = [{"name": "Ann"}, {"name": "Green"}, {"name": "Robo", "bot": True}]
    scene._post("/api/match", game=game, play="board", players=players, options=options)


def abandon(scene):
    scene.hands.hold("back+next")
    scene.hands.press("ok")


def volume(scene):
    return scene.http.get("/api/settings").json["board"]["volume"]


def test_on_a_new_board_ok_starts_treasure_hunt_and_next_adds_a_player(scene):
    assert scene.said.startswith("Treasure Hunt for 2 players. Press OK to start.")

    scene.hands.press("next", "ok")

    assert scene.match.game == "treasure-hunt"
    assert seats(scene) == [("Red", False), ("Blue", False), ("Green", False)]


def test_the_menu_can_be_followed_by_its_words(scene):
    family = Family(scene)

    family.start("Gem Hunter", people=1, bots=2, preset="Quick")

    assert (scene.match.game, scene.match.play) == ("gem-hunter", "board")
    assert seats(scene) == [("Red", False), ("Blue", True), ("Green", True)]
    assert scene.match.options["hints"]


def test_the_menu_can_be_followed_by_its_lights(scene):
    scene.hands.hold("next")
    scene.hands.press("next", "next", "next")
    assert (lit(scene, GOLD), lit(scene, WHITE, Pattern.DIM)) == ("A1 A2 A3 A4", "E1")

    scene.hands.press("ok", "next")
    assert [lit(scene, colour_of(seat)) for seat in range(4)] == ["A1", "A2", "A3", ""]

    scene.hands.press("ok", "next")
    assert lit(scene, colour_of(3), Pattern.BLINK) == "A4"

    scene.hands.press("ok", "back")
    assert (lit(scene, GREEN), lit(scene, WHITE, Pattern.DIM)) == ("A1", "E1 E2 E3 E4")

    scene.hands.press("ok")
    assert scene.match.game == "gem-hunter"
    assert [bot for _, bot in seats(scene)] == [False, False, False, True]


@WEEKEND
def test_a_game_that_this_board_cannot_play_is_not_offered(scene):
    scene.hands.hold("next")
    offered = set()

    for _ in range(6):
        scene.hands.press("next")
        offered.add(scene.said.partition(".")[0])

    assert {"Treasure Hunt", "Gem Hunter"} <= offered
    assert "The Gold Bug" not in offered


def test_nobody_is_asked_about_bots_in_a_game_that_takes_none(scene):
    scene.hands.hold("next")

    scene.hands.press("next", "ok", "ok")

    assert scene.said.startswith("Which rules?")


def test_a_hold_on_back_goes_back_a_step_and_then_leaves_the_menu_as_it_was(scene):
    at_first = scene.said
    scene.hands.hold("next")
    scene.hands.press("next", "ok")

    scene.hands.hold("back")
    assert scene.said.startswith("Which game? The Gold Bug.")

    scene.hands.hold("back")
    assert scene.said == at_first


@pytest.mark.parametrize("restarts", [False, True])
def test_one_press_plays_the_last_set_up_again(scene, restarts):
    start_with_names(scene, "gem-hunter", hints=True)
    before = scene.match
    abandon(scene)
    if restarts:
        scene.restart()
    assert "Gem Hunter for Ann, Green and Robo." in scene.said

    scene.hands.press("ok")

    assert scene.match.id != before.id
    assert (scene.match.game, scene.match.options) == (before.game, before.options)
    assert scene.match.players == before.players


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.long
def test_one_press_after_a_win_starts_the_rematch_that_the_game_asks_for(scene, restarts):
    scene.start_busted(4, bots=range(4))
    while not scene.match.over:
        scene.wait(5)
    before = scene.match
    assert before.rematch_options != before.options
    if restarts:
        scene.restart()
    assert scene.said.endswith("Press OK to play again. Hold Next to choose another game.")

    scene.hands.press("ok")

    assert not scene.match.over
    assert scene.match.options == before.rematch_options


def test_an_ok_that_follows_the_winning_move_by_habit_starts_nothing(scene):
    scene.start_treasure_hunt(coins="B2 B3 C1 D4 E2 E5 F1", target=1)
    scene.roll("S")
    scene.hands.move_pawn("A3", "B3")
    scene.hands.dig("B3", take=True)
    scene.roll("N")
    scene.hands.press("ok", "ok")
    assert scene.match.to_act == [0]
    scene.roll("N")
    scene.hands.move_pawn("B3", "A3")

    scene.hands.press("ok", "ok")

    assert scene.match.winners == [0]
    assert "Red wins." in scene.said
    scene.wait(3)
    scene.hands.press("ok")
    assert not scene.match.over


def test_the_same_people_keep_their_names_and_are_offered_their_house_rules(scene):
    start_with_names(scene, hints=True)
    options = scene.match.options
    abandon(scene)

    scene.hands.hold("next")
    scene.hands.press("ok", "ok", "ok")
    assert "Your house rules." in scene.said
    scene.hands.press("ok")

    assert seats(scene) == [("Ann", False), ("Green", False), ("Yellow", True)]
    assert scene.match.options == options


def test_another_number_of_players_goes_by_colours(scene):
    start_with_names(scene)
    abandon(scene)

    scene.hands.press("back", "ok")

    assert seats(scene) == [("Red", False), ("Blue", False)]


def test_a_deleted_match_is_not_offered_again(scene):
    start_with_names(scene)
    match_id = scene.match.id
    abandon(scene)

    scene._service.client.ask(DeleteMatch(match_id))

    assert "Ann" not in scene.said


def test_the_score_is_told_and_shown_for_a_moment(hunt, monkeypatch):
    monkeypatch.setattr(GAME.at_table, "score", lambda _: Score("Red leads.", (3, 0)))
    lights = hunt._service.referee.cues.lights
    hunt.wait(2)

    hunt.hands.hold("roll+next")

    assert hunt.said == "Red leads."
    assert (lit(hunt, colour_of(0)), lit(hunt, colour_of(1), Pattern.DIM)) == ("A1 A2 A3", "D1")
    assert (hunt.match.paused, hunt.board.die_throws) == (False, 0)
    hunt.wait(6)
    assert hunt._service.referee.cues.lights == lights


def test_with_no_match_there_is_no_score(scene):
    scene.hands.hold("roll+next")

    assert scene.said == "There is no score to tell."


@pytest.mark.parametrize("side", [5, 10])
@pytest.mark.parametrize("points", [(0,), (1, 2), (-3, 0, 400, 200), (1, 2, 3, 0, 1, 2, 3, 0)])
def test_each_seat_has_a_bar_and_a_leaders_is_the_longest(points, side):
    lights = list(counts.score(points, side).values())

    lengths = [sum(it.colour == colour_of(seat) for it in lights) for seat in range(len(points))]

    assert min(lengths) >= 1
    assert lengths.index(max(lengths)) == points.index(max(points))


def test_the_volume_goes_down_and_up_and_is_saved(rolled):
    rolled.hands.hold("roll+back")
    assert rolled.said.startswith("Volume 3.")
    assert (volume(rolled), lit(rolled, WHITE)) == (40, "A1 A2 A3")

    rolled.hands.press("back", "back", "back")
    assert volume(rolled) == 10

    rolled.hands.press("next")
    assert rolled.board.proposed is None
    rolled.restart()
    assert volume(rolled) == rolled._service.quiet_hours.levels.volume == 25


def test_next_and_back_go_back_to_the_game_after_five_seconds(rolled):
    rolled.hands.hold("roll+back")
    rolled.wait(5)

    rolled.hands.press("next")

    assert rolled.board.proposed
    assert volume(rolled) == 40


def test_a_volume_that_cannot_be_saved_is_used_until_the_page_sets_another(scene, monkeypatch):
    def fail(_files):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as full_disk:
        full_disk.setattr(files, "write", fail)
        scene.hands.hold("roll+back")
    assert (volume(scene), scene._service.quiet_hours.levels.volume) == (60, 40)

    scene._service.editor.change({"board": {"volume": 80}})
    assert scene._service.quiet_hours.levels.volume == 80


def test_a_roll_that_only_overlaps_another_tap_is_still_a_roll(hunt):
    hunt.hands.press("roll+next")

    assert hunt.board.die_throws == 1


def test_the_menu_says_which_games_need_phones(scene):
    scene.hands.hold("next")
    heard = [scene.said]
    for _ in range(5):
        scene.hands.press("next")
        heard.append(scene.said)

    assert "phone" not in heard[0]
    assert any("Busted. Everyone needs a phone." in it for it in heard)
