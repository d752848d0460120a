"""What the voice says in Gem Hunter."""

import pytest
from msgspec.structs import replace

from tests.games.at_the_board import hidden
from treasureboard.board.text import sentences
from treasureboard.games.moves import Act, Moment
from treasureboard.languages.rendering import spoken
from treasureboard_games.gem_hunter.narration import narrate
from treasureboard_games.gem_hunter.rules import RULES, land
from treasureboard_games.gem_hunter.state import MoveTo, Options, Phase

WEEKEND = pytest.mark.scene(settings={"board": {"build": "weekend"}})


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


@WEEKEND
def test_an_ok_just_after_the_winning_lid_starts_nothing(scene):
    scene.start("gem-hunter", target=1)
    scene.wait(3)
    scene.hands.lift_lid(first(scene, "gem"))
    assert scene.said.endswith("Put the lid back. Then press OK to play again.")

    scene.wait(1)
    scene.hands.press("ok")

    assert scene.match.over
    assert " wins." in scene.said


@WEEKEND
def test_a_lid_that_is_off_as_a_match_starts_is_neither_a_peek_nor_a_move(scene):
    scene.start("gem-hunter", target=1)
    scene.hands.lift_lid(gem := first(scene, "gem"))
    scene.wait(3)

    scene.hands.press("ok")
    scene.wait(1)

    assert scene.prompt == f"Put the lid back on {gem}."
    assert not any("peeks" in line or "finds" in line for line in scene.log)


def test_a_round_that_everyone_misses_is_not_told_name_by_name():
    tomb = replace(RULES.start(2, Options()), phase=Phase.MOVE, pawns=("A1", "C3"))
    tomb = replace(tomb, tiles={"A2": "pit"}, skips=(False, True), hidden=1)
    moment = Moment(tomb, Act(0, MoveTo("A2")), land(tomb, "A2"))

    lines = [it.text for it in narrate(moment, None, ("Opa", "Mia"), moment.after)]

    assert lines[1:] == ["Mia misses a turn.", "Opa misses a turn."]
    assert spoken(sentences(*lines), "en") == (
        "Opa falls into a pit. That costs a turn. "
        "Everyone has to wait a turn, so you all just play on."
    )
