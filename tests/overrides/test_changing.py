"""Changing settings over the API: what is kept, what is refused, and what is never sent back."""

import errno
import gzip
import io
import json
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.cli.commands import run
from tests.overrides.changing import (
    WEEKEND,
    change,
    described,
    form,
    on_screens,
    saved,
    shown,
    stopped,
)
from tests.web.conftest import PHONE
from treasureboard.app import Plan, Service
from treasureboard.overrides import files
from treasureboard.overrides.saved import SavedSettings
from treasureboard.scheduler import SimulatedTime
from treasureboard.settings import load_settings, model_with, parse_settings, settings_from
from treasureboard.system.settings_keys import keys_of

PASSWORD = "open sesame"
FILE = {
    "board": {"build": "weekend", "side": 5, "volume": 30},
    "lids": {"driver": "mcp23017", "addresses": [0x20, 0x21]},
    "table": {"baselines": {"C4": 0.3}},
    "mqtt": {"password": PASSWORD, "ca_file": "/etc/ca.pem"},
}
with_a_file = pytest.mark.scene(board=False, settings=FILE)


@on_screens
@pytest.mark.parametrize(
    "route",
    [
        "GET /settings",
        "GET /api/settings",
        "PATCH /api/settings",
        "GET /api/settings/form",
        "GET /api/settings/mqtt",
        "POST /api/restart",
    ],
)
def test_only_a_host_may(scene, route):
    method, path = route.split()

    assert scene.http.open(path, method=method, environ_base=PHONE).status_code == 401
    assert not scene._service.is_restarting


@with_a_file
def test_the_answer_is_a_settings_file_and_sending_it_back_changes_nothing(scene):
    answer = shown(scene)

    assert settings_from(answer) == settings_from(FILE | {"mqtt": {"ca_file": "/etc/ca.pem"}})
    assert answer["table"]["baselines"] == {"C4": 0.3}
    assert change(scene, **answer) == answer
    assert scene._service.settings.mqtt.password == PASSWORD
    assert not list(scene.folder.glob("*.json"))


@with_a_file
def test_a_change_lies_over_the_file_through_a_restart_until_it_is_reset(scene):
    def sources():
        keys = ("board.volume", "board.brightness", "board.side")
        return [(it["value"], it["source"]) for it in (described(scene, key) for key in keys)]

    change(scene, Board={"Volume": 0})
    scene.restart()
    assert sources() == [(0, "page"), (100, "default"), (5, "file")]

    change(scene, board={"brightness": 9, "volume": None})
    assert sources() == [(30, "file"), (9, "page"), (5, "file")]

    change(scene, board=None)
    scene.restart()
    assert sources() == [(30, "file"), (100, "default"), (5, "file")]


@with_a_file
def test_a_role_keeps_its_keys_until_its_driver_changes(scene):
    assert change(scene, lids={"inputs_per_chip": 16})["lids"]["addresses"] == [0x20, 0x21]
    assert saved(scene) == {"lids": {"driver": "mcp23017", "inputs_per_chip": 16}}

    assert change(scene, lids={"driver": "HC165"})["lids"] == {"driver": "hc165", "far_end": "high"}
    assert change(scene, lids={"chips": 5})["lids"]["chips"] == 5
    assert "lids.driver" in form(scene)["waiting"]

    assert change(scene, lids={"driver": None})["lids"]["inputs_per_chip"] == 14
    assert (saved(scene), form(scene)["waiting"]) == ({}, [])


@with_a_file
@pytest.mark.parametrize(
    ("patch", "named"),
    [
        ({"board": {"volume": 101}}, "board.volume must be a whole number from 0 to 100"),
        ({"board": {"volume": True}}, "board.volume"),
        ({"board": {"volume": {}}}, "board.volume"),
        ({"board": {"volme": None}}, "The nearest is volume"),
        ({"board": 5}, "board must be a table"),
        ({"colours": {}}, "no key 'colours'"),
        ({"quiet": {"start": "25:00"}}, "quiet.start must be a time of day"),
        ({"quiet": {"start": "07:00"}}, "different times, under [quiet]"),
        ({"table": {"baselines": {"Z99": 1}}}, "[table.baselines]"),
        ({"lids": {"driver": "hc4067"}}, "lids.select is missing"),
        ({"lids": {"addresses": [0x20]}}, "too few inputs"),
        ({"pins": {"buzzer": 2}}, "pins.buzzer"),
        ({"mqtt": {"password": 271828}}, "mqtt.password must be text"),
        ({"web": {"trust_localhost": False}}, "web.trust_localhost cannot be changed"),
        ({"Web": {"PORT": 1}}, "web.port cannot be changed"),
        ({"board": {"kind": "none"}}, "board.kind cannot be changed"),
        ({"board": {"port": "/dev/null"}}, "board.port cannot be changed"),
        ({"mqtt": {"ca-file": ""}}, "mqtt.ca_file cannot be changed"),
        ({"format": 2}, "format cannot be changed"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_changes_nothing(scene, patch, named):
    before = shown(scene)

    answer = scene.http.patch("/api/settings", json={"die": {"driver": "none"}} | patch)

    assert answer.status_code == 400
    assert named in answer.json["error"]["message"]
    assert "271828" not in answer.text
    assert shown(scene) == before
    assert not list(scene.folder.glob("*.json"))


_PLACES = sorted({key.place for key in keys_of(model_with())} | {("lids", "driver")})
_VALUES = st.recursive(
    st.sampled_from([None, True, 0, 5, 21, 0.3, -1, 2**70, "", "none", "matrix", "kit", "07:00"]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["driver", "C4", "", "a.b", "row"]), inner, max_size=2)
    ),
    max_leaves=4,
)


@with_a_file
@pytest.mark.long
@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(place=st.sampled_from(_PLACES), value=_VALUES)
def test_any_patch_is_refused_or_is_what_the_next_start_finds(scene, place, value):
    for name in reversed(place):
        value = {name: value}

    assert scene.http.patch("/api/settings", json=value).status_code in (200, 400)

    found = SavedSettings(settings_from(FILE), scene.folder)
    assert (found.settings, found.troubles) == (scene._service.settings, {})


@on_screens
def test_a_full_card_changes_nothing(scene, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    change(scene, board={"volume": 1})
    monkeypatch.setattr(files, "move_into_place", full)

    assert scene.http.patch("/api/settings", json={"board": {"volume": 2}}).status_code == 503
    assert shown(scene)["board"]["volume"] == saved(scene)["board"]["volume"] == 1
    assert not list(scene.folder.glob("*.partial"))


@pytest.mark.scene(settings=WEEKEND)
def test_a_password_is_kept_and_is_in_nothing_that_leaves_the_board(scene, tmp_path, caplog):
    scene.start_treasure_hunt()
    answer = change(scene, mqtt={"password": PASSWORD}, table={"bot_pause": 1})
    change(scene, **answer)
    scene.restart()
    assert scene._service.settings.mqtt.password == PASSWORD
    assert (scene.folder / files.PASSWORDS).stat().st_mode & 0o077 == 0
    change(scene, board={"volume": 7})
    scene.http.delete("/api/match")
    run("backup", tmp_path / "backup.zip", "--data-dir", scene.folder)

    bundle = zipfile.ZipFile(io.BytesIO(scene.http.get("/api/doctor/bundle").data))
    backup = zipfile.ZipFile(tmp_path / "backup.zip")
    recording = gzip.decompress(scene.http.get("/api/matches/1/recording").data)
    zipped = [it.read(name) for it in (bundle, backup) for name in it.namelist()]
    told = [json.dumps([answer, form(scene), scene.state]).encode(), caplog.text.encode()]
    assert not [it for it in (*zipped, *told, recording) if PASSWORD.encode() in it]
    assert json.loads(bundle.read("report.json"))["settings"]["board"]["volume"] == 7
    assert described(scene, "mqtt.password")["is_set"]

    change(scene, mqtt={"password": None})
    assert PASSWORD not in (scene.folder / files.PASSWORDS).read_text()


@on_screens
def test_a_backup_brings_the_changes_back(scene, tmp_path):
    change(scene, board={"volume": 7})
    run("backup", tmp_path / "backup.zip", "--data-dir", scene.folder)
    change(scene, board={"volume": 8, "brightness": 8})

    with stopped(scene):
        assert run("restore", tmp_path / "backup.zip", "--data-dir", scene.folder).exit_code == 0

    assert (shown(scene)["board"]["volume"], shown(scene)["board"]["brightness"]) == (7, 100)


@on_screens
def test_the_form_has_every_key_with_the_limits_and_words_of_its_type(scene):
    dig = described(scene, "table.timings.dig")
    addresses = described(scene, "lids.addresses", "mcp23017")

    assert (dig["least"], dig["most"], dig["default"], dig["marks"]) == (0.2, 3, 0.4, ["at_once"])
    assert dig["description"].startswith("A lid that may be lifted")
    assert (addresses["control"], addresses["format"]) == ("list", "hex")
    assert "servo" in described(scene, "flipper.driver")["choices"]
    on_the_page = {tuple(it["key"]) for table in form(scene)["tables"] for it in table["fields"]}
    keys = {key.place for key in keys_of(model_with()) if not key.tables}
    assert keys - on_the_page == {("format",)}


def test_a_restart_is_refused_while_the_file_would_stop_the_service(tmp_path):
    (config := tmp_path / "settings.toml").write_text("[board]\nvolume = 500")
    plan = Plan(
        board="none", folder=tmp_path / "data", check_the_file=lambda: load_settings(config)
    )
    with Service(plan, SimulatedTime()) as service:
        http = service.web_app().test_client()

        assert "board.volume" in http.post("/api/restart").json["error"]["message"]
        assert not service.is_restarting

        config.write_text("")
        assert (http.post("/api/restart").status_code, service.is_restarting) == (202, True)


@pytest.mark.parametrize("typed", ['"7:30"', '"07:30"', "07:30:00"])
def test_a_time_of_day_is_read_however_it_is_typed(typed):
    assert parse_settings(f"[quiet]\nstart = {typed}".encode(), "It").quiet.start == "07:30"
