"""The game in docs/adding-a-game.md, run straight from the page."""

import inspect
import re
import runpy

import pytest

from tests.games import test_every_game as suite
from tests.games.playing import play
from treasureboard.games.registry import GAMES

PAGE = (suite.ROOT / "docs" / "adding-a-game.md").read_text()
ONLY_FOR_A_GAME_WITH_TESTS = suite.test_every_rule_has_a_test_that_names_it.__name__


def checks_of(fixture):
    return [
        name
        for name, check in vars(suite).items()
        if name.startswith("test_") and list(inspect.signature(check).parameters) == [fixture]
    ]


@pytest.fixture(scope="module")
def plank(tmp_path_factory):
    module = tmp_path_factory.mktemp("guide") / "the_plank.py"
    module.write_text(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1])
    return runpy.run_path(str(module))["GAME"]


@pytest.fixture
def registered(plank, monkeypatch):
    monkeypatch.setattr("treasureboard.app.GAMES", {**GAMES, plank.id: plank})


@pytest.fixture
def matches(plank, monkeypatch):
    matches = list(play(plank, 3, seed=0, bots=[0]))
    assert matches[-1].over
    monkeypatch.setattr(suite, "rules_page", lambda _: PAGE)
    monkeypatch.setattr(suite, "playthrough", lambda _: matches)
    return matches


@pytest.mark.parametrize("check", checks_of("matches"))
def test_its_matches_pass_the_common_suite(matches, check):
    getattr(suite, check)(matches)


@pytest.mark.parametrize("check", sorted({*checks_of("game")} - {ONLY_FOR_A_GAME_WITH_TESTS}))
def test_the_game_passes_the_common_suite(plank, matches, check):
    getattr(suite, check)(plank)


def test_it_is_played_with_the_buttons_against_a_bot_and_survives_a_restart(registered, scene):
    scene.start("the-plank", bots=[1], length=3)
    scene.roll("heads")
    scene.roll("heads")
    scene.restart()
    scene.next_roll("tails")
    scene.hands.press("next", "ok")
    scene.wait(4)
    scene.roll("heads")
    scene.hands.press("next", "ok")

    assert scene.log[2:] == [
        "Red stops on step 2.",
        "Blue tosses tails.",
        "Red tosses heads.",
        "Red stops on step 3.",
        "Red wins.",
    ]
    assert scene.world.flipper == "heads"
