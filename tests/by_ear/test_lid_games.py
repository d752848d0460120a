"""A family with no screen starts and finishes the lid games, going by the voice alone."""

import pytest

from tests.by_ear.gem_hunter import Raiders
from tests.by_ear.treasure_hunt import Beachcombers
from treasureboard.sim.simulator import Simulator

BOARDS = {"weekend": {"board": {"build": "weekend"}}, "kit": {}}
# People, bots and rules.
TABLES = [(2, 0, "Standard"), (3, 1, "Standard"), (1, 1, "Quick"), (4, 2, "Quick")]


def on(board, seed):
    return pytest.mark.scene(settings=BOARDS[board], seed=seed)


every_table = pytest.mark.parametrize(
    ("people", "bots", "preset"),
    [
        pytest.param(*table, marks=on(board, seed), id="-".join(map(str, (board, *table))))
        for board in BOARDS
        for seed, table in enumerate(TABLES)
    ],
)


@pytest.fixture(autouse=True)
def _nobody_else_moves_for_the_bots(monkeypatch):
    monkeypatch.setattr(Simulator, "_stand_in_for_bots", lambda _simulator: iter(()))


def play(scene, family, game, people, bots, preset):
    """Only afterwards is the referee's record held against what the family believes."""
    family.start(game, people, bots, preset)
    family.play()

    assert family.winners
    assert family.winners == [family.names[seat] for seat in scene.match.winners]
    assert scene.http.get("/api/matches/1").json["tallies"]["peeks"] == [0] * (people + bots)


@on("weekend", seed=1)
def test_a_child_and_a_bot_play_a_quick_treasure_hunt(scene):
    play(scene, Beachcombers(scene), "Treasure Hunt", 1, 1, "Quick")


@pytest.mark.long
@every_table
def test_a_family_plays_treasure_hunt(scene, people, bots, preset):
    family = Beachcombers(scene)

    play(scene, family, "Treasure Hunt", people, bots, preset)

    assert list(family.homes.values()) == scene.view.homes


@pytest.mark.long
@every_table
def test_a_family_plays_gem_hunter(scene, people, bots, preset):
    family = Raiders(scene)

    play(scene, family, "Gem Hunter", people, bots, preset)

    assert [family.gems.get(name, 0) for name in family.names] == scene.view.gems
