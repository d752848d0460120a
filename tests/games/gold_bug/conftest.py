import shutil

import pytest

from tests.games.gold_bug.overhearing import Overheard
from tests.games.gold_bug.players import Players
from treasureboard.testing.scene import Scene


@pytest.fixture(autouse=True)
def overheard(monkeypatch):
    """Between them these tests make every slip, so each also proofreads what the board told it."""
    words = Overheard(monkeypatch)
    yield words
    assert words.left_in_english() == set()
    assert words.unfit_for_the_ear() == set()


@pytest.fixture
def unbuilt(scene):
    """Red is to place the first building."""
    return Players.sitting_down(scene)


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    with Scene(tmp_path_factory.mktemp("town") / "treasureboard") as scene:
        players = Players.sitting_down(scene)
        players.build_the_town()
    return scene.folder, players.tokens


@pytest.fixture
def table(built_once, tmp_path):
    """The town of `players.TOWN`, with Red to take the first turn."""
    folder, tokens = built_once
    with Scene(shutil.copytree(folder, tmp_path / "treasureboard")) as scene:
        scene.wait(0.5)
        yield Players(scene, tokens)
