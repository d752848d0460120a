"""A family with no screen starts a plain Gold Bug from the buttons, and plays it to a win."""

import re

import pytest

from tests.by_ear.gold_bug import Sleuths
from tests.games.gold_bug.players import record_is_true
from treasureboard.testing.scene import Scene

pytestmark = pytest.mark.long


def play_by_ear(scene, family, people):
    family.start("The Gold Bug", people=people, preset="As designed")
    family.play(most_utterances=1500)

    match = scene.match
    assert family.winners == [match.players[seat]["name"] for seat in match.winners]
    assert record_is_true(scene)
    before_the_win = " ".join(family.heard[:-1])
    assert not re.search(r"\b(bug|skull|goat|tree|spyglass)(e?s)?\b", before_the_win)


@pytest.mark.parametrize(
    ("people", "seed", "through_pins"), [(3, 0, True), (4, 1, False), (5, 2, False)]
)
def test_a_careful_family_needs_no_phone(tmp_path, people, seed, through_pins):
    with Scene(tmp_path, seed=seed, through_pins=through_pins) as scene:
        family = Sleuths(scene, seed)

        play_by_ear(scene, family, people)

        assert not any(player["peeks"] for player in scene.match.players)
        assert not any("phone" in words for words in family.heard)


@pytest.mark.parametrize(("people", "seed"), [(3, 3), (4, 4)])
def test_the_voice_alone_puts_a_familys_slips_right(tmp_path, people, seed):
    with Scene(tmp_path, seed=seed, through_pins=False) as scene:
        family = Sleuths(scene, seed, slips=0.2)

        play_by_ear(scene, family, people)

        assert sum(player["peeks"] for player in scene.match.players) == family.slipped["a peek"]
        assert {*+family.slipped} >= {"a long step", "a peek", "no swap", "the ID"}
