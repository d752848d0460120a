"""A database of format 2, its backup and a resumed match's recording. Never change or remake them.

Ann beat Benn, who was then renamed. Match 2 was deleted, match 3 is aside, and in match 4 a bot is
minding Ben's seat. The backup was made while match 4 was aside too.
"""

import shutil
from pathlib import Path

import pytest

from tests.storage.household import bearer, finish, listed, people, put_aside
from treasureboard.storage import archive
from treasureboard.testing import Scene, replay

SAMPLES = Path(__file__).with_name("format-2")
ANNS_TOKEN = "a-token-that-ann-keeps-on-her-phone-0123456789"


@pytest.fixture(params=["database", "backup"])
def scene(request, tmp_path):
    if request.param == "database":
        shutil.copy(SAMPLES / "treasureboard.db", tmp_path)
    else:
        with archive.gather(SAMPLES / "backup.zip") as backup:
            archive.put_back(backup, tmp_path, None)
    with Scene(tmp_path, board=False) as scene:
        if request.param == "backup":
            scene.http.post("/api/matches/4/resume")
        yield scene


def test_the_history_has_its_people_under_their_new_names(scene):
    assert listed(scene) == ["4", "3", "1"]
    assert people(scene) == {"Ann": (1, 1), "Ben": (1, 0), "Cat": (0, 0)}


def test_the_bot_still_minds_the_seat_and_the_match_goes_on(scene):
    assert (scene.match.id, scene.match.step) == ("4", 5)
    assert [player["away"] for player in scene.match.players] == [True, False]
    assert finish(scene)


def test_the_match_that_is_aside_comes_back_with_its_seats(scene):
    put_aside(scene)
    scene.http.post("/api/matches/3/resume")

    state = scene.http.get("/api/state", headers=bearer(ANNS_TOKEN)).json

    assert (state["match"]["game"], state["match"]["step"]) == ("gem-hunter", 6)
    assert state["you"]["seat"] == 0


def test_the_recording_replays():
    assert replay(SAMPLES / "resumed.jsonl.gz").divergence is None
