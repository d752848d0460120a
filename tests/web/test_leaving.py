"""Someone leaves, and a bot minds their seat; or everyone does, and the match is put aside."""

import pytest

from tests.storage.evening import play
from tests.storage.household import finish, listed, people, put_aside, sit, start
from tests.web.conftest import error

on_screens = pytest.mark.scene(board=False)


def hand_over(client, seat, bot=True, headers=None):
    return client.patch(f"/api/seats/{seat}", json={"bot": bot}, headers=headers)


def state(client, headers=None):
    return client.get("/api/state", headers=headers).json


@on_screens
def test_a_bot_minds_a_seat_through_a_restart_and_gives_it_back(scene, phone):
    start(scene, "Ann", "Ben")
    due, mine = scene.match.to_act[0], phone()
    token = sit(scene, due)
    name = scene.match.players[due]["name"]

    answer = hand_over(mine, due, headers=token).json["match"]
    scene.restart()
    scene.wait(10)

    assert (answer["players"][due]["bot"], answer["players"][due]["away"]) == (True, True)
    assert answer["actions"] == []
    assert f"A bot plays for {name}." in scene.log
    assert scene.match.to_act == [1 - due]

    hand_over(phone(), due, bot=False, headers=token)
    while scene.match.to_act != [due]:
        play(scene, 1)
    step = scene.match.step
    scene.wait(10)

    assert scene.match.step == step
    assert state(phone(), token)["match"]["actions"]


@on_screens
def test_only_the_host_or_the_seat_itself_hands_it_over(scene, phone):
    start(scene, "Ann", "Ben")
    ann = sit(scene, 0)

    assert error(hand_over(phone(), 1)) == (401, "no_credentials")
    assert error(hand_over(phone(), 1, headers=ann)) == (403, "not_allowed")
    assert error(hand_over(scene.http, 2)) == (404, "no_such_seat")
    assert hand_over(scene.http, 1).status_code == 200


@on_screens
def test_nobody_moves_for_a_seat_while_its_bot_does(scene, phone):
    start(scene, "Ann", "Ben")
    due, action = scene.match.to_act[0], scene.match.actions[0]
    token = sit(scene, due)
    hand_over(scene.http, due)

    move = {"step": scene.match.step, "action": action}

    assert error(phone().post("/api/actions", json=move, headers=token)) == (409, "away")


@on_screens
@pytest.mark.parametrize("game", ["gold-bug", "busted", "buried-treasure"])
def test_handing_over_shows_nobody_anything_new(scene, phone, game):
    start(scene, "Ann", "Ben", "Cat", "Dev", game=game)
    tokens = [sit(scene, seat) for seat in range(3)]

    def views():
        others = [state(phone(), token) for token in (*tokens, None)]
        return [it["match"]["view"] for it in (state(scene.http), *others)]

    before = views()
    answers = [hand_over(scene.http, 0, bot).json["match"] for bot in (True, False)]

    assert before[1] != before[0]
    assert [it["view"] for it in answers] == [before[0]] * 2
    assert views() == before


@on_screens
def test_a_match_that_a_bot_finishes_is_still_the_persons(scene):
    start(scene, "Ann", "Ben")
    hand_over(scene.http, 1)

    winners = finish(scene)

    assert people(scene) == {name: (1, name in winners) for name in ("Ann", "Ben")}


@on_screens
def test_someone_who_comes_late_takes_a_bots_seat(scene):
    start(scene, "Ann", "Robot")

    hand_over(scene.http, 1, bot=False)
    sit(scene, 1, name="Ben")

    assert [(it["name"], it["bot"]) for it in scene.match.players][1] == ("Ben", False)
    assert set(people(scene)) == {"Ann", "Ben"}


def test_the_gold_bug_takes_a_bot_only_on_screens(scene):
    start(scene, "Ann", "Ben", "Cat", game="gold-bug", play="board")

    refusal = hand_over(scene.http, 1)
    scene.http.patch("/api/match", json={"play": "screens"})
    hand_over(scene.http, 1)

    assert error(refusal) == (409, "not_on_this_board")
    assert "on screens" in refusal.json["error"]["message"]
    assert (scene.match.players[1]["bot"], scene.match.can_return) == (True, False)
    assert scene.http.patch("/api/match", json={"play": "board"}).status_code == 409


@on_screens
def test_a_match_is_put_aside_for_another_and_resumed_with_its_tokens(scene, phone):
    start(scene, "Ann", "Ben", "Cat", "Dev", game="busted")
    ann = sit(scene, 0)
    before = state(phone(), ann)["match"]

    put_aside(scene)
    scene.restart()
    assert (scene.match, scene.prompt, state(phone(), ann)["you"]["seat"]) == (None, None, None)
    start(scene, "Dev", "Eve")
    assert error(scene.http.post("/api/matches/1/resume")) == (409, "match_running")
    finish(scene)
    assert scene.http.post("/api/matches/1/resume").status_code == 200
    scene.restart()

    after = state(phone(), ann)["match"]
    assert after | {"log": None} == before | {"log": None}
    assert scene.log[-2:] == ["The match is put aside.", "The match is taken up again."]
    scene.http.delete("/api/match")
    assert start(scene, "Ann", "Ben") == "3"


@on_screens
def test_a_match_that_is_aside_is_listed_and_keeps_its_secrets(scene):
    for _ in range(2):
        start(scene, "Red", "Blue")
        sit(scene, 0, name="Ann")
        put_aside(scene)
    start(scene, "Ann", "Ben")

    oldest = scene.http.get("/api/matches").json["matches"][-1]

    assert listed(scene, aside="true") == ["2", "1"]
    assert (oldest["aside"], oldest["over"], oldest["players"][0]["name"]) == (True, False, "Ann")
    for path in ("", "/log.csv", "/steps/0", "/recording"):
        assert error(scene.http.get(f"/api/matches/1{path}")) == (409, "not_over")


@on_screens
def test_the_games_clock_stands_still_while_its_match_is_aside(scene):
    start(scene, "Ann", "Ben", "Cat", "Dev", game="busted")
    scene.wait(11)
    left = scene.match.seconds_left

    put_aside(scene)
    scene.wait(100)
    scene.http.post("/api/matches/1/resume")
    scene.wait(0.2)

    assert left <= scene.match.seconds_left <= left + 5


@on_screens
def test_what_cannot_be_put_aside_resumed_or_deleted_says_why(scene, phone):
    assert error(scene.http.patch("/api/match", json={"aside": True})) == (409, "no_match")
    start(scene, "Ann", "Ben")
    assert error(scene.http.delete("/api/matches/1")) == (409, "match_running")
    assert error(scene.http.patch("/api/match", json={"aside": False})) == (400, "malformed")
    scene.http.delete("/api/match")

    assert error(scene.http.post("/api/matches/1/resume")) == (409, "match_over")
    assert error(scene.http.post("/api/matches/2/resume")) == (404, "no_such_match")
    assert error(scene.http.delete("/api/matches/2")) == (404, "no_such_match")
    assert error(phone().post("/api/matches/1/resume")) == (401, "no_credentials")
    assert error(phone().delete("/api/matches/1")) == (401, "no_credentials")


def test_a_match_from_the_board_resumes_on_screens_where_there_is_no_board(scene):
    scene.start_treasure_hunt(coins=7)
    put_aside(scene)
    scene.close()

    with type(scene)(scene.folder, board=False) as without:
        without.http.post("/api/matches/1/resume")

        assert without.match.play == "screens"
        assert without.log[-1] == "The match goes on without the board."
