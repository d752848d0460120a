import csv
import io

import pytest

from tests.web.conftest import error
from treasureboard.storage.fairness import fairness


@pytest.fixture
def played(scene):
    """Red digs up a coin, peeks, thinks again about a move, and the match is abandoned."""
    scene.start_treasure_hunt(coins="B2 B3 C1 D4 E2 E5 F1")
    scene.http.post("/api/seats/0", json={"name": '=1+1,"赤"'})
    scene.roll("S")
    scene.hands.dig("E5")
    scene.hands.dig("B3", take=True)
    assert error(scene.http.get("/api/matches/1")) == (409, "not_over")
    assert error(scene.http.get("/api/matches/1/steps/1")) == (409, "not_over")
    scene.http.delete("/api/match")
    return scene


def rows(response):
    return list(csv.reader(io.StringIO(response.data.decode("utf-8-sig"))))


def test_a_record_holds_the_log_the_tallies_and_the_journal_but_no_token(played):
    record = played.http.get("/api/matches/1").json

    assert record["tallies"] == {"digs": [1, 0], "finds": [1, 0], "steals": [0, 0], "peeks": [1, 0]}
    assert (record["steps"], record["log"][-1]["text"]) == (6, "The match is abandoned.")
    assert {entry["entry"] for entry in record["entries"]} == {
        "outcome",
        "action",
        "peek",
        "abandoned",
    }


def test_a_replay_shows_each_step_with_its_secrets(played):
    steps = [played.http.get(f"/api/matches/1/steps/{step}").json for step in range(7)]

    assert [len(step["secrets"]["coins"]) for step in steps] == [0, 7, 7, 7, 7, 6, 6]
    assert steps[4]["view"]["dug"] == {"B3": "coin"}
    assert error(played.http.get("/api/matches/1/steps/7")) == (404, "no_such_step")


def test_a_name_stays_text_in_a_spreadsheet(played):
    matches = rows(played.http.get("/api/matches.csv"))
    log = rows(played.http.get("/api/matches/1/log.csv"))

    assert [row[6:9] for row in matches[1:]] == [
        ['\'=1+1,"赤"', "False", "abandoned"],
        ["Blue", "False", "abandoned"],
    ]
    assert ["5", "take", '\'=1+1,"赤" picks up the coin.'] in log


@pytest.mark.scene(board=False)
def test_the_history_comes_a_hundred_at_a_time(scene):
    for _ in range(103):
        scene.start_treasure_hunt(play="screens")
        scene.http.delete("/api/match")

    first = scene.http.get("/api/matches").json["matches"]
    rest = scene.http.get(f"/api/matches?before={first[-1]['id']}").json["matches"]

    assert [match["id"] for match in first + rest] == [str(n) for n in range(103, 0, -1)]
    assert len(rows(scene.http.get("/api/matches.csv"))) == 1 + 2 * 103
    assert error(scene.http.get("/api/matches?before=x")) == (400, "malformed")
    assert error(scene.http.get("/api/matches/104")) == (404, "no_such_match")


def test_throws_in_and_out_of_matches_are_counted(played):
    played.roll("1")

    (die,) = played.http.get("/api/fairness").json["throws"]

    assert (die["name"], die["total"], die["p_value"]) == ("Direction die", 2, None)
    assert die["faces"][-1] == {"face": "1", "count": 1, "expected": pytest.approx(2 / 3)}


@pytest.mark.parametrize(
    ("faces", "counts", "p_value"),
    [
        (["heads", "tails"], [60, 40], 0.0455),
        ("1234", [25, 25, 25, 25], 1.0),
        ("1234", [35, 25, 20, 20], 0.1116),
        ("NESW11", [20, 10, 10, 10, 10], 0.0047),
    ],
)
def test_fairness_agrees_with_tables_of_chi_squared(faces, counts, p_value):
    found = fairness(faces, dict(zip(faces, counts, strict=False)))

    assert found.p_value == pytest.approx(p_value, abs=0.0001)
