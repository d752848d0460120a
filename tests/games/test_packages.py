"""Games from other packages, and packages that go wrong."""

import html
import re
import shutil
from contextlib import contextmanager
from enum import Enum
from typing import Annotated, Literal
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from msgspec import Meta, to_builtins

from tests.browser.service import Service
from tests.packages import RELEASED_PLANK, ROOT, python
from treasureboard.games.options import describe_options
from treasureboard.games.registry import GAMES
from treasureboard.games.rules import BaseOptions
from treasureboard.sim.people import lookup
from treasureboard_web.scripts import without_spacing

BUILT_IN = [
    *("treasure-hunt", "gold-bug", "buried-treasure"),
    *("gem-hunter", "crack-on-the-treasure", "busted"),
]


PLAYED_UNTIL_IT_FAILS = """
import pytest

def test_it(scene):
    with pytest.raises(AssertionError, match="That game has a fault of its own"):
        scene.start_the_plank(length=2)
    scene.start_the_plank()
    scene.roll("heads")
    for _ in range(2):
        assert scene.match is None
        assert scene.prompt.startswith("The Plank has a fault of its own")
        scene.restart()

    scene.start_treasure_hunt(players=2, coins="B2 B3 C1 D4 E2 E5 F1")
    scene.roll("S")
    assert (scene.prompt, scene.log[-1]) == (None, "Red rolls south.")
    assert scene.http.get("/api/matches/1").json["abandoned"]
"""


@contextmanager
def serving(folder):
    service = Service(folder, "--no-board")
    service.start()
    try:
        yield service
    finally:
        service.stop()


def page(service, path):
    try:
        with build_opener(ProxyHandler({})).open(service.url + path) as response:
            return html.unescape(response.read().decode())
    except HTTPError as refusal:
        with refusal:
            return refusal.read().decode()


def ids(service):
    return [game["id"] for game in service.ask("GET", "/api/games")["games"]]


@pytest.mark.long
def test_the_example_passes_its_own_tests_and_the_shipped_suite(packages, tmp_path):
    packages.add_the_example()
    shutil.copytree(ROOT / "examples" / "the-plank" / "tests", tmp_path / "tests")

    assert re.search(r"\b\d\d passed", python("-m", "pytest", "tests", cwd=tmp_path))


def test_packages_that_go_wrong_are_named_and_the_rest_carry_on(packages, tmp_path):
    packages.add_the_released_plank()
    packages.add("a-thief", {"busted": "the_plank:GAME"})
    packages.add("second-plank", {"the-plank": "the_plank:GAME"})
    packages.add("misnamed", {"walk": "the_plank:GAME"})
    packages.add("needy", {"needy": "needy:GAME"}, needy="import no_such_library")
    packages.add("quitter", {"quitter": "quitter:GAME"}, quitter="raise SystemExit('<b>Bye</b>')")
    listy = RELEASED_PLANK.replace("the-plank", "listy").replace(
        "    length: Annotated", "    ropes: tuple[int, ...] = ()\n    length: Annotated"
    )
    packages.add("listy", {"listy": "listy:GAME"}, listy=listy)

    with serving(tmp_path) as service:
        status = page(service, "/status")
        assert ids(service) == [*BUILT_IN, "the-plank"]
        service.start_match("screens", "busted", players=4)
        assert service.match["view"]["round"] == 1

    for told in (
        "busted from the package a-thief is left out: treasureboard already has a game",
        "the-plank from the package second-plank is left out: plank already has a game",
        'must name a Game whose id is "walk"',
        "needy is left out: it does not load (ModuleNotFoundError: No module named 'no_such_lib",
        "quitter is left out: it does not load (SystemExit: <b>Bye</b>)",
        "the option ropes must be a bool",
    ):
        assert told in status


def test_broken_simulated_players_are_named_and_the_bot_plays_instead(packages, tmp_path):
    packages.add("plank", {"the-plank": "the_plank:GAME"})
    folder = shutil.copytree(ROOT / "examples/the-plank/the_plank", packages.folder / "the_plank")
    (folder / "players.py").write_text("import no_such_library")
    (tmp_path / "test_it.py").write_text(
        "def test_it(scene):\n"
        "    scene.start_the_plank()\n"
        "    scene.play_out()\n"
        "    assert 'players that do not load' in scene.http.get('/status').text\n"
    )

    assert "1 passed" in python("-m", "pytest", "test_it.py", cwd=tmp_path)


def test_a_game_that_fails_in_play_stops_its_own_match_and_not_the_service(packages, tmp_path):
    choices = "    def choices(self, state, players):\n"
    packages.add_the_released_plank(
        RELEASED_PLANK.replace(choices, f"{choices}        1 / (state.steps - 1)\n").replace(
            "Plank(options.length,", "Plank(9 // (options.length - 2),"
        )
    )
    (tmp_path / "test_it.py").write_text(PLAYED_UNTIL_IT_FAILS)

    assert "1 passed" in python("-m", "pytest", "test_it.py", cwd=tmp_path)


def test_the_history_of_a_removed_game_opens_and_says_that_it_is_not_installed(packages, tmp_path):
    installed = packages.add_the_released_plank()
    with serving(tmp_path) as service:
        for _ in range(2):
            service.start_match("screens", "the-plank")
            service.act({"type": "toss"})
            if service.match["id"] == "1":
                service.ask("DELETE", "/api/match")

    installed.rename(aside := tmp_path / "aside")
    with serving(tmp_path) as service:
        assert service.ask("GET", "/api/matches/1")["log"][0]["text"].startswith("Red tosses")
        assert "the-plank is not installed" in page(service, "/api/matches/1/steps/0")
        assert "the-plank is not installed" in page(service, "/status")

    aside.rename(installed)
    with serving(tmp_path) as service:
        assert (service.match["id"], service.match["step"]) == ("2", 1)


@pytest.mark.parametrize("game", ["buried-treasure", "gem-hunter", "crack-on-the-treasure"])
@pytest.mark.scene(settings={"board": {"build": "weekend"}})
@pytest.mark.long
def test_a_game_with_no_simulated_players_is_played_by_its_bot(scene, monkeypatch, game):
    monkeypatch.setattr(lookup, "_module", lambda game: None)
    scene.start(game, bots=[1])

    scene.play_out()

    assert scene.match.over


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_rules_page_reads_the_same_however_it_was_saved(tmp_path, monkeypatch, encoding):
    text = "# The Plank\n\nBy Zoë, for two to four players.\n"
    (tmp_path / "rules.md").write_text(text, encoding, newline="\r\n")
    monkeypatch.setattr(GAMES, "file", lambda game, name: next(tmp_path.glob(name), None))

    assert GAMES.rules_page("the-plank") == text


class Tide(Enum):
    HIGH = "high"
    LOW = "low"


class EveryKind(BaseOptions, frozen=True):
    sharks: bool = True
    crew_size: Annotated[int, Meta(gt=0, lt=9)] | None = None
    odds: Annotated[float, Meta(title="Odds", description="Of a splash.", ge=0, le=1)] = 0.5
    motto: Annotated[str, Meta(max_length=20)] | None = "Arr"
    flag: Literal["red", "black"] = "red"
    tide: Tide = Tide.LOW


def test_options_of_every_simple_type_are_described():
    listed = to_builtins(describe_options(EveryKind), enc_hook=str)

    assert [(it["title"], it["type"], it["default"]) for it in listed] == [
        ("Sharks", "boolean", True),
        ("Crew size", "integer", None),
        ("Odds", "number", 0.5),
        ("Motto", "string", "Arr"),
        ("Flag", "choice", "red"),
        ("Tide", "choice", "low"),
    ]
    assert [it["maximum"] for it in listed[1:4]] == [8, 1, 20]
    assert listed[5]["choices"] == ("high", "low")


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_games_files_are_served_from_its_folder_and_nothing_beside_them(scene, game):
    with scene.http.get(f"/static/games/{game}/view.js") as view:
        assert view.text == without_spacing(GAMES.file(game, "static/view.js").read_text("utf-8"))
    assert f"./{game}/view.js" in scene.http.get(f"/static/games/{game}.js").text
    assert scene.http.get(f"/static/games/{game}/../rules.py").status_code == 404
