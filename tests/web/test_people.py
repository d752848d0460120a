"""The history knows people: their wins, their tallies, and their changes of name."""

import csv
import io

import pytest

from tests.storage.household import finish, listed, people, person, put_aside, rename, sit, start
from tests.web.conftest import error

pytestmark = pytest.mark.scene(board=False)


def rows(scene, path):
    return list(csv.DictReader(io.StringIO(scene.http.get(path).data.decode("utf-8-sig"))))


@pytest.fixture
def winners(scene):
    """Of three matches. A fourth was abandoned."""
    results = []
    for seed, names in enumerate([("Ann", "Ben"), ("ben", "Ann", "Robot"), ("Ann", "Cat")]):
        start(scene, *names, preset="quick")
        results.append({name.title() for name in finish(scene, seed)})
    start(scene, "Ann", "Dev")
    scene.http.delete("/api/match")
    return results


def test_people_are_counted_over_finished_matches_and_bots_are_nobody(scene, winners):
    def wins(name):
        return sum(name in it for it in winners)

    scene.restart()

    assert list(people(scene).items()) == [
        ("Ann", (3, wins("Ann"))),
        ("Dev", (0, 0)),
        ("Cat", (1, wins("Cat"))),
        ("Ben", (2, wins("Ben"))),
    ]
    assert listed(scene, person="BEN") == ["2", "1"]
    assert listed(scene, person="Nobody") == []


def test_a_persons_tallies_and_rivals_add_up_to_their_matches(scene, winners):
    records = [scene.http.get(f"/api/matches/{match}").json for match in (1, 2)]
    bens = {it: records[0]["tallies"][it][1] + n[0] for it, n in records[1]["tallies"].items()}
    both = winners[:2]

    ben = person(scene, "Ben").json

    assert any(bens.values())
    assert ben["games"] == [
        {"game": "treasure-hunt", "played": 2, "won": ben["won"], "tallies": bens}
    ]
    assert ben["rivals"] == [
        {
            "name": "Ann",
            "played": 2,
            "won": sum("Ben" in it and "Ann" not in it for it in both),
            "lost": sum("Ann" in it and "Ben" not in it for it in both),
        }
    ]
    assert error(person(scene, "Robot")) == (404, "no_such_person")


def test_a_new_name_follows_a_person_and_frees_the_old_one(scene, winners):
    before = people(scene)

    assert rename(scene, "Ben", "Benjamin").json["name"] == "Benjamin"
    start(scene, "Ben", "Ann")
    scene.restart()

    assert (people(scene)["Benjamin"], people(scene)["Ben"]) == (before["Ben"], (0, 0))
    assert scene.http.get("/api/matches/2").json["players"][0]["name"] == "Benjamin"
    assert rename(scene, "Ann", "ANN").json["name"] == "ANN"


def test_two_people_are_merged_only_when_that_is_asked_for(scene, winners):
    before = people(scene)

    assert error(rename(scene, "Cat", "ben")) == (409, "name_taken")
    rename(scene, "Cat", "ben", merge=True)

    assert people(scene)["Ben"] == (3, before["Ben"][1] + before["Cat"][1])
    assert "Cat" not in people(scene)

    ann = rename(scene, "Ben", "Ann", merge=True).json
    assert (ann["played"], ann["rivals"]) == (3, [])


def test_a_match_that_ends_after_a_rename_goes_under_the_new_name(scene):
    start(scene, "Red", "Blue")
    sit(scene, 0, name="Sma")
    put_aside(scene)
    rename(scene, "Sma", "Sam")

    scene.http.post("/api/matches/1/resume")
    finish(scene)

    assert set(people(scene)) == {"Sam", "Blue"}


def test_only_a_host_renames_and_only_to_a_name(scene, phone):
    start(scene, "Ann", "Ben")

    assert error(phone().patch("/api/person?name=Ann", json={"name": "X"}))[0] == 401
    assert error(rename(scene, "Ann", "\u200b")) == (400, "bad_name")
    assert error(rename(scene, "Cat", "Kat")) == (404, "no_such_person")


def test_a_deleted_match_is_gone_and_its_number_is_not_used_again(scene, winners):
    scene.http.get("/api/matches/3/steps/1")

    for match in (3, 4):
        assert scene.http.delete(f"/api/matches/{match}").status_code == 200

    for path in ("", "/steps/1", "/recording"):
        assert error(scene.http.get(f"/api/matches/3{path}")) == (404, "no_such_match")
    scene.restart()
    assert (set(people(scene)), people(scene)["Ann"][0]) == ({"Ann", "Ben"}, 2)
    assert (scene.match, start(scene, "Ann", "Ben")) == (None, "5")


def test_deleting_the_match_that_has_just_ended_clears_the_table(scene):
    start(scene, "Ann", "Ben")
    finish(scene)

    assert scene.http.delete("/api/matches/1").json["match"] is None


def test_exports_carry_the_tallies_and_names_stay_text(scene):
    start(scene, "=SUM(A1)", 'Zoë, "Z"')
    finish(scene)
    tallies = scene.http.get("/api/matches/1").json["tallies"]

    for path in ("/api/matches.csv", "/api/people.csv"):
        exported = rows(scene, path)

        assert [row["name"] for row in exported] == ["'=SUM(A1)", 'Zoë, "Z"']
        assert {it: [int(row[it]) for row in exported] for it in tallies} == tallies


def test_a_name_that_looks_like_a_number_or_a_date_stays_text(scene):
    start(scene, "007", "1/2", "TRUE", "R2")

    names = [row["name"] for row in rows(scene, "/api/matches.csv")]

    assert names == ["'007", "'1/2", "'TRUE", "R2"]
