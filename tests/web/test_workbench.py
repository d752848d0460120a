"""The routes that move the simulated hands."""

import pytest

from tests.web.conftest import error

pytestmark = pytest.mark.pins


def test_the_workbench_moves_hands_and_the_referee_follows(scene):
    shaken = scene.http.post("/api/sim", json={"do": "shake", "side": 5, "coins": ["b2", "C3"]})
    lifted = scene.http.post("/api/sim", json={"do": "lift_lid", "square": "b2"})

    assert (shaken.json["coins"], lifted.json["open_lids"]) == (["B2", "C3"], ["B2"])
    assert (scene.board.tray, scene.board.coins_inside, scene.board.open_lids) == (5, 2, ["B2"])


@pytest.mark.parametrize(
    ("verb", "refusal"),
    [
        ({"do": "take_coin", "square": "B2"}, (409, "impossible")),
        ({"do": "shut_lid", "square": "B2"}, (409, "impossible")),
        ({"do": "lift_lid", "square": "J9"}, (409, "impossible")),
        ({"do": "move_pawn", "from": "B2", "to": "B3"}, (409, "impossible")),
        ({"do": "shake", "side": 5, "coins": ["B2", "b2"]}, (409, "impossible")),
        ({"do": "fault", "name": "stuck_reed"}, (409, "impossible")),
        ({"do": "fault", "name": "gremlins"}, (400, "malformed")),
        ({"do": "juggle"}, (400, "malformed")),
    ],
)
def test_what_no_hand_could_do_is_refused(scene, verb, refusal):
    before = scene.world.coins, scene.world.open_lids, scene.world.docked

    assert error(scene.http.post("/api/sim", json=verb)) == refusal
    assert (scene.world.coins, scene.world.open_lids, scene.world.docked) == before


@pytest.mark.scene(settings={"board": {"build": "weekend"}})
def test_the_workbench_knows_the_referees_coins_only_while_they_are_on_the_board(scene):
    coins = ["B2", "B5", "C1", "D4", "E2", "E5", "F1"]
    scene.start_treasure_hunt(coins=" ".join(coins))
    world = scene.http.get("/api/sim").json
    assert (world["coins"], world["buried"]) == ([], coins)

    scene.http.patch("/api/match", json={"play": "screens"})

    assert scene.http.get("/api/sim").json["buried"] == []


def test_a_spare_pawn_can_be_stood_anywhere_and_put_away_but_not_during_a_match(scene):
    def place(square=None):
        return scene.http.post("/api/sim", json={"do": "place_pawn", "square": square})

    assert [place(square).json["pawns"] for square in ("B2", "C3", None)] == [["B2"], ["C3"], []]

    place("C3")
    scene.start_treasure_hunt(coins="B2 B5 C1 D4 E2 E5 F1")
    assert (error(place("C3")), scene.world.pawns) == ((409, "impossible"), scene.view.homes)


@pytest.mark.parametrize("game", ["gem-hunter", "buried-treasure", "crack-on-the-treasure"])
def test_the_last_matchs_coins_are_put_away_for_a_game_that_has_none(scene, game):
    scene.start_treasure_hunt(coins="B2 B5 C1 D4 E2 E5 F1", tray=7)
    assert len(scene.world.coins) == 7
    scene.http.delete("/api/match")

    scene.start(game)
    scene.wait(3)

    assert (scene.world.coins, scene.world.tray, scene.prompt) == ([], 7, None)


def test_a_building_left_from_the_last_match_is_taken_off_the_lids(scene):
    scene.start("gem-hunter", tray=7)
    scene.http.delete("/api/match")
    scene.hands.do("place_building", name="bank", squares=["A1", "A2"])

    scene.start("buried-treasure")
    scene.wait(3)

    assert scene.world.buildings == {}


def test_a_roll_that_was_chosen_for_one_match_is_not_left_for_the_next(scene):
    scene.start("treasure-hunt", play="screens")
    scene.hands.do("next_roll", face="1", this_match=True)
    scene.hands.do("next_roll", face="W")
    scene.http.delete("/api/match")

    scene.start("treasure-hunt", play="screens")
    scene.act("roll")

    assert scene.view.roll == "W"
