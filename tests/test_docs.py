"""The docs' examples run, and their tables and links hold."""

import ast
import re
import shutil
import subprocess
import tomllib
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from urllib.request import urlopen

import pytest
from msgspec import json

from tests.board.test_signals import PROMPT_KINDS
from tests.browser.service import Service
from tests.packages import python
from treasureboard.drivers.registry import BUILT_IN
from treasureboard.settings import Settings
from treasureboard.sim.faults import Fault
from treasureboard.sim.workbench.verbs import Verb

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted([*DOCS.glob("*.md"), *ROOT.glob("controller/*/*/rules.md")])]
LINK = r'(?:\]\(|<img src=")(?!https?:)([^)"#]*)#?([^)"]*)[)"]'


def example(page, language="python"):
    return re.search(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)[1]


def test_the_example_tests_pass_in_a_project_of_their_own(tmp_path):
    (tmp_path / "test_example.py").write_text(example("testing.md"))
    (tmp_path / "test_first.py").write_text(example("for-developers.md"))

    assert "3 passed" in python("-m", "pytest", cwd=tmp_path)


@pytest.fixture
def service(tmp_path):
    service = Service(tmp_path, "--no-board")
    try:
        service.start()
        yield service
    finally:
        service.stop()


def test_the_example_client_plays_a_match(service, tmp_path):
    client = example("api.md").replace("http://127.0.0.1:8080", service.url)

    assert "win" in python("-c", client, cwd=tmp_path).splitlines()[-1]


@pytest.mark.skipif(
    not (shutil.which("curl") and shutil.which("jq")), reason="sudo apt install curl jq"
)
def test_the_example_commands_play_a_move(service):
    commands = example("api.md", "sh").replace("http://127.0.0.1:8080", service.url)

    printed = subprocess.check_output(["sh", "-ec", commands], text=True)

    before, roll, after = printed.splitlines()
    assert before in (DOCS / "api.md").read_text()
    assert re.match("(Ann|Ben) rolls", roll)
    assert after.startswith('{"step":1,"actions":[{"type":"move"')


def test_every_route_is_documented(service):
    paths = service.ask("GET", "/api/openapi.json")["paths"]
    routes = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    listed = re.findall(r"`([A-Z]+ /api/[^`?]+)", (DOCS / "api.md").read_text())

    assert {re.sub(r"{\w+}", "*", it) for it in routes} <= {
        re.sub(r"\b(ID|N)\b", "*", it) for it in listed
    }


@pytest.mark.long
def test_the_example_card_is_served_for_a_game_from_another_package(packages, tmp_path):
    plank = packages.folder / "the_plank"
    shutil.copytree(ROOT / "examples/the-plank/the_plank", plank)
    packages.add("plank", {"the-plank": "the_plank:GAME"})
    drawing = example("cards.md", "xml")
    (plank / "static/card.svg").write_text(drawing)
    (plank / "picture_card.py").write_text(example("cards.md"))
    service = Service(tmp_path, "--no-board")
    try:
        service.start()
        with urlopen(f"{service.url}/manual/cards/the-plank") as answer:
            page = answer.read().decode()
    finally:
        service.stop()

    assert all(it in page for it in ("Take a step.", 'id="walk"', 'href="#walk"', 'id="card-pawn"'))


def test_the_example_prompt_shows_as_its_signal():
    names = {}
    exec(example("prompts.md"), names)

    assert names["prompt"].kind.signal.name == "move"


def test_every_prompt_code_is_listed_with_its_signal():
    listed = re.findall(
        r"^\| `([a-z_]+)` \| `(\w+)` \|", (DOCS / "prompts.md").read_text(), re.MULTILINE
    )

    assert sorted(listed) == sorted((kind.code, kind.signal.name.upper()) for kind in PROMPT_KINDS)


def test_every_verb_and_fault_of_the_workbench_is_documented():
    names = {*Fault, *(verb.__struct_config__.tag for verb in Verb.__args__)}

    assert names - set(re.findall(r"`(\w+)`", (DOCS / "simulator.md").read_text())) == set()


def anchors(page):
    """As GitHub makes them from the headings."""
    text = re.sub(r"```.*?```|<!--.*?-->", "", page.read_text(), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*?) *$", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for path, anchor in re.findall(LINK, page.read_text()):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{path}#{anchor}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_a_file_and_a_heading_in_it(page):
    assert list(broken_links(page)) == []


def test_a_link_to_a_missing_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# The `matrix`, wired\n[a](#the-matrix-wired) [b](page.md#wires) [c](gone.md)")

    assert list(broken_links(page)) == ["page.md#wires", "gone.md#"]


def test_every_file_that_the_architecture_names_is_there():
    named = re.findall(r"`([\w/]+\.(?:py|js))`", (DOCS / "architecture.md").read_text())
    homes = (".", "controller/treasureboard", "controller", "web", "web/treasureboard_web")

    assert len(named) > 20
    assert [it for it in named if not any((ROOT / home / it).exists() for home in homes)] == []


def game_api():
    rows = re.findall(
        r"^\| `([\w.]+)` \| ([^|]*)", (DOCS / "game-api.md").read_text(), re.MULTILINE
    )
    return {
        f"treasureboard.{module}.{name}"
        for module, names in rows
        for name in re.findall(r"`(\w+)`", names)
    }


def names_from_treasureboard(source):
    nodes = list(ast.walk(ast.parse(source)))
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (it.name for it in node.names if it.name.startswith("treasureboard"))
        elif isinstance(node, ast.ImportFrom) and re.match(r"treasureboard(?!_games)", node.module):
            for alias in node.names:
                name = f"{node.module}.{alias.name}"
                if isinstance(resolve_name(name), ModuleType):
                    used = re.findall(rf"(?<![\w.]){alias.asname or alias.name}\.(\w+)", source)
                    yield from (f"{name}.{each}" for each in used)
                else:
                    yield name


def test_every_name_of_the_game_api_can_be_imported():
    assert all(resolve_name(name) is not None for name in game_api())


def test_the_built_in_games_and_the_example_use_only_the_game_api():
    folders = (ROOT / "controller/treasureboard_games", ROOT / "examples/the-plank/the_plank")
    sources = [path.read_text() for folder in folders for path in folder.rglob("*.py")]
    used = {name for source in sources for name in names_from_treasureboard(source)}

    assert "treasureboard.board.prompts.LIFT_LID" in used
    assert used - game_api() == set()


def test_the_example_settings_are_every_key_at_its_default():
    text = (ROOT / "systemd/settings.toml").read_text()
    defaults = json.decode(json.encode(Settings()))
    for table in (defaults["board"], defaults["pins"]):
        for key in [key for key, value in table.items() if value is None]:
            assert f"\n# {key} = " in text
            del table[key]
    for role in BUILT_IN:
        assert (defaults.pop(role), f"\n# [{role}]\n" in text) == (None, True)
    for key in list(defaults["mqtt"]):
        assert f"\n# {key} = {json.encode(defaults['mqtt'].pop(key)).decode()}" in text
    # Its keys are the racks' names, which a comment gives.
    defaults["table"]["rack_baselines"].clear()

    assert tomllib.loads(text) == defaults


def test_every_driver_and_each_of_its_keys_is_documented():
    drivers = [driver for of_a_role in BUILT_IN.values() for driver in of_a_role]
    names = {
        name for driver in drivers for name in (driver.name(), *driver.__struct_encode_fields__)
    }

    assert names - set(re.findall(r"`(\w+)`", (DOCS / "boards.md").read_text())) == set()
