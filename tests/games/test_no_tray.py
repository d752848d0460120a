"""The words of the games that lie on the screens: their hints, lessons and scores."""

import re
from functools import cache

import pytest

from tests.packages import python
from treasureboard.board.seats import COLOUR_NAMES
from treasureboard.games.at_table import Situation
from treasureboard.games.registry import GAMES
from treasureboard.languages.rendering import spoken
from treasureboard.match.log import log
from treasureboard.testing.playing import play
from treasureboard.testing.translating import english_left

WAYS_TO_PLAY = {
    "crack-on-the-treasure": [{}, {"bots": [], "quick_chart": True, "tailwind": 3}],
    "busted": [{}, {"bots": [], "stocktake": True, "accuser_swaps": True}],
}

A_PLAIN_GAME_AT_A_GERMAN_TABLE = """
import pytest

@pytest.mark.scene(settings={"table": {"language": "de"}})
def test_it(scene):
    scene.start("the-plank", bots=[1], length=2)
    scene.roll("heads")
    state = scene.http.get("/api/state").json
    assert state["hint"] == "Red: press Roll to toss. Next shows another choice."
    assert state["said"]["text"] == f"Red tosses heads. {state['hint']}"

    scene.roll("heads")
    scene.hands.press("next")
    assert scene.said == "Red: press OK to stop. Next shows another choice."
    scene.hands.press("ok")

    assert scene.said.startswith("Red stops on step 2. Rot gewinnt.")
    told = [line["text"] for line in scene.http.get("/api/matches/1").json["log"]]
    assert told[-2:] == ["Red stops on step 2.", "Rot gewinnt."]
    games = {game["id"]: game["name"] for game in scene.http.get("/api/games").json["games"]}
    assert (games["the-plank"], games["treasure-hunt"]) == ("The Plank", "Schatzsuche")
    catalogue = "/static/games/the-plank/de.catalogue"
    for page in ("/", "/history", "/manual/games/the-plank.md", catalogue):
        assert scene.http.get(page).status_code == 200, page
"""


@cache
def words_of(game_id):
    """Give the hints, scores and lines of a few matches, and apart from them the lessons."""
    game, words, lessons = GAMES[game_id], [], set()
    for seed, options in enumerate(WAYS_TO_PLAY[game_id]):
        for match in play(game, 4, seed, most_moves=150, **options):
            situation = Situation(match.state, match.players, readings=None)
            words.append(game.at_table.score(situation).words)
            is_one_due = len(match.to_act) == 1
            choices = [*game.at_table.choices(match.state, match.players)] if is_one_due else []
            for choice in (None, *choices[:4], *choices[-1:]):
                guidance = game.at_table.guide(choice, situation)
                assert bool(guidance.hint) == bool(guidance.lesson) == bool(match.to_act)
                words.append(guidance.hint)
                lessons.add(guidance.lesson)
        words += [line.text for line in log(match, None)]
    return words, lessons - {""}


@pytest.mark.parametrize("language", ["de", "es"])
@pytest.mark.parametrize(("game", "steps"), [("crack-on-the-treasure", 9), ("busted", 5)])
def test_no_hint_lesson_or_score_stays_english(game, steps, language):
    words, lessons = words_of(game)

    left = {part for it in (*words, *lessons) for part in english_left(it, COLOUR_NAMES, language)}

    assert len(lessons) == steps
    assert left == set()


def test_every_hex_is_said_with_a_word_for_its_row():
    words, _ = words_of("crack-on-the-treasure")

    said = " ".join(spoken(it, "en") for it in words)

    assert re.search(r"(Hotel|Island|Jelly) \d", said)
    assert re.findall(r"\b[A-Z]\d+\b", said) == []


def test_a_game_with_plain_strings_is_shown_and_spoken_in_english_at_a_german_table(
    packages, tmp_path
):
    packages.add_the_released_plank()
    (tmp_path / "test_it.py").write_text(A_PLAIN_GAME_AT_A_GERMAN_TABLE)

    assert "1 passed" in python("-m", "pytest", "test_it.py", cwd=tmp_path)
