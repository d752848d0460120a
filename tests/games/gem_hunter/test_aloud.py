"""What the voice says in Gem Hunter."""

import pytest

from tests.games.at_the_board import hidden


@pytest.fixture
def tomb(scene):
    scene.start_gem_hunter(tray=5)
    return scene


def first(scene, *tiles):
    return next(square for square, tile in hidden(scene).tiles.items() if tile in tiles)


def test_a_gem_is_told_by_name_and_counts_in_the_score(tomb):
    name = ("Red", "Blue")[tomb.view.turn]

    tomb.hands.lift_lid(first(tomb, "gem"))
    assert f"{name} finds a gem!" in tomb.said
    assert tomb.said.endswith(f"Put the lid back, and stand {name}'s pawn on it.")

    tomb.hands.hold("roll+next")
    assert f"{name} has one gem." in tomb.said
    assert "There are 9 gems to go." in tomb.said


def test_a_pawn_that_is_thrown_out_is_not_asked_for(tomb):
    tomb.hands.lift_lid(first(tomb, "pit"))

    assert "falls into a pit, and is thrown out of the tomb." in tomb.said
    assert tomb.said.endswith("Put the lid back.")
