"""A build that was saved on the page: who sees it, and what happens when it is bad."""

import zipfile

import pytest

from tests.cli.commands import mistake, run
from tests.overrides.changing import (
    WEEKEND,
    change,
    described,
    form,
    on_screens,
    saved,
    shown,
    start_with_saved,
    stopped,
)
from treasureboard.app import Plan, Service
from treasureboard.drivers import gpio
from treasureboard.drivers.errors import DeviceError
from treasureboard.drivers.servo import Servo
from treasureboard.scheduler import SimulatedTime

GONE = {"lids": {"driver": "gone"}, "board": {"volume": 7}}
weekend = pytest.mark.scene(settings=WEEKEND)


@weekend
def test_a_new_build_waits_for_a_restart_and_the_match_goes_on(scene):
    scene.start_treasure_hunt()
    scene.roll("S")
    match = scene.match

    change(scene, lids={"driver": "hc165"}, flipper={"driver": "none"})
    assert scene.board.parts["flipper"] == "lights"
    scene.restart()

    assert (scene.board.parts["flipper"], scene.board.faults) == ("none", [])
    assert (scene.match, form(scene)["waiting"]) == (match, [])
    scene.hands.dig("B3")
    assert "B3" in scene.view.dug


@weekend
@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (GONE, 'not "gone"'),
        ({"pins": {"buzzer": 21}}, "GPIO 21 cannot serve both"),
        ('{"format": 1, "settings": {"boa', "settings.json is damaged"),
        ("[" * 100_000, "settings.json is damaged"),
        ("", "settings.json is damaged"),
        ('{"format": 1,\n"settings": {},}', "line 2"),
        ('{"format": 2}', "from a newer release"),
    ],
    ids=["uninstalled", "invalid", "cut short", "deep", "empty", "comma", "newer"],
)
def test_a_bad_saved_build_leaves_the_board_off_and_the_page_up(scene, content, reason):
    scene.start_treasure_hunt()
    start_with_saved(scene, content)

    assert (scene.board.backend, scene.match.id) == ("none", "1")
    assert [(it["code"], reason in it["text"]) for it in scene.board.faults] == [("settings", True)]
    assert "The board is off" in scene.http.get("/status").text
    assert scene.http.get("/settings").status_code == 200
    assert reason in form(scene)["trouble"]

    change(scene, board=None, pins=None)
    scene.restart()
    assert (scene.board.backend, scene.board.faults, scene.match.id) == ("sim", [], "1")


@on_screens
def test_what_could_not_be_used_is_not_thrown_away_by_another_change(scene):
    start_with_saved(scene, GONE)
    assert shown(scene)["board"]["volume"] == 7
    change(scene, board={"volume": 8})
    assert saved(scene) == GONE | {"board": {"volume": 8}}

    start_with_saved(scene, "{half")
    assert scene.http.patch("/api/settings", json={"board": {"volume": 9}}).status_code == 409
    change(scene, board={"build": "weekend"})
    assert (scene.folder / "settings.json.unreadable").read_text() == "{half"
    assert scene.board.faults == []


@on_screens
@pytest.mark.parametrize(
    "wrong", [{"lids": {"driver": "gone"}}, {"pins": {"buzzer": 21}}, {"pins": {"buzer": 18}}]
)
def test_mending_one_value_of_a_saved_build_keeps_the_rest(scene, wrong):
    build = {"board": {"build": "weekend", "side": 5}}
    start_with_saved(scene, build | wrong)
    fields = {tuple(it["key"]): it for table in form(scene)["tables"] for it in table["fields"]}
    assert (fields["board", "side"]["value"], fields["board", "side"]["source"]) == (5, "page")

    change(scene, pins={"buzzer": None})

    assert (saved(scene), scene.board.faults) == (build, [])


@weekend
def test_a_bad_table_that_is_not_the_builds_leaves_the_board_on(scene):
    start_with_saved(scene, {"quiet": {"start": "late"}, "web": {"trust_localhost": False}})

    assert scene.board.backend == "sim"
    assert "quiet.start" in scene.prompt
    assert shown(scene)["web"]["trust_localhost"]
    change(scene, quiet=None)
    assert scene.board.faults == []


@weekend
def test_a_driver_that_fails_to_open_leaves_the_page_up(scene, monkeypatch):
    def fail(*_):
        raise RuntimeError("The servo is not there")

    monkeypatch.setattr(Servo, "open", fail)
    change(scene, flipper={"driver": "servo"})
    scene.restart()

    assert scene.board.backend == "none"
    assert "The servo is not there" in scene.prompt
    assert described(scene, "flipper.driver")["value"] == "servo"


def test_pins_that_cannot_be_opened_stop_the_service_unless_the_page_chose_the_build(
    tmp_path, monkeypatch
):
    def refuse(library, _):
        raise DeviceError(f"{library} does not work here.")

    monkeypatch.setattr(gpio, "open_pins", refuse)
    plan, saved_file = Plan(board="real", folder=tmp_path), tmp_path / "settings.json"
    saved_file.write_text('{"format": 1, "settings": {"board": {"volume": 1}}}')
    with pytest.raises(DeviceError):
        Service(plan, SimulatedTime())

    saved_file.write_text('{"format": 1, "settings": {"board": {"gpio": "RPi.GPIO"}}}')
    with Service(plan, SimulatedTime()) as service:
        assert "RPi.GPIO does not work here" in service.web_app().test_client().get("/status").text


@on_screens
def test_wiring_and_the_doctor_see_the_saved_build(scene, tmp_path):
    change(scene, **WEEKEND, lids={"driver": "mcp23017", "addresses": [0x20, 0x21]})
    picture, bundle = tmp_path / "wiring.svg", tmp_path / "bundle.zip"

    with stopped(scene):
        run("wiring", "--data-dir", scene.folder, picture)
        run("doctor", "--sim", "--checks", "--data-dir", scene.folder, "--bundle", bundle)

    assert "I2C" in picture.read_text()
    assert b"mcp23017" in zipfile.ZipFile(bundle).read("report.json")
    run("wiring", picture)
    assert "I2C" not in picture.read_text()


@on_screens
def test_the_commands_say_when_the_saved_build_is_bad(scene, tmp_path):
    start_with_saved(scene, GONE)

    with stopped(scene):
        drawn = run("wiring", "--data-dir", scene.folder, tmp_path / "wiring.svg")
        assert (drawn.exit_code, "the settings file alone" in drawn.stderr) == (0, True)
        assert 'not "gone"' in mistake("doctor", "--sim", "--data-dir", scene.folder)


ADDED = """
from treasureboard.drivers.roles import FlipperDriver

class Catapult(FlipperDriver, frozen=True, tag="catapult"):
    pull: int = 3
    'How hard it throws.'
"""


@on_screens
def test_a_driver_from_another_package_is_offered_and_a_broken_one_is_not(
    scene, packages, monkeypatch
):
    about = packages.add("catapult", {}, catapult=ADDED, snapped="raise OSError")
    entries = "[treasureboard.drivers]\ncatapult = catapult:Catapult\nsnapped = snapped:Snapped"
    (about / "entry_points.txt").write_text(entries)
    monkeypatch.syspath_prepend(packages.folder)

    assert described(scene, "flipper.driver")["choices"][-2:] == ["none", "catapult"]
    assert described(scene, "flipper.pull", "catapult")["description"] == "How hard it throws."
    assert change(scene, flipper={"driver": "catapult", "pull": 4})["flipper"]["pull"] == 4
