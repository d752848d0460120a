"""A host downloads a backup and restores one, with no terminal."""

import io
import zipfile
from pathlib import Path

import pytest

from tests.storage.household import bearer, listed, people, put_aside, start
from tests.web.conftest import error
from treasureboard.storage import archive

pytestmark = pytest.mark.scene(board=False)

STORED = Path(__file__).parents[1] / "stored"


def download(scene):
    with scene.http.get("/api/backup") as response:
        assert (response.status_code, response.mimetype) == (200, "application/zip")
        return response.data


def restore(scene, content):
    answer = scene.http.post("/api/backup", data=content)
    scene.restart()
    return answer


def volume(scene):
    return scene.http.get("/api/settings").json["board"]["volume"]


def zipped(**files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as packed:
        for name, text in files.items():
            packed.writestr(name, text)
    return content.getvalue()


def test_a_restore_brings_back_the_matches_and_settings_and_keeps_the_host(scene, phone):
    start(scene, "Ann", "Ben")
    put_aside(scene)
    scene.http.patch("/api/settings", json={"board": {"volume": 5}})
    backup = download(scene)
    scene.http.delete("/api/matches/1")
    scene.http.patch("/api/settings", json={"board": {"volume": 90}})
    token = phone().post("/api/pairing", json={"code": scene._service.codes.host}).json["token"]

    answer = restore(scene, backup)

    assert (answer.status_code, answer.json, scene.prompt) == (202, {"matches": 1}, None)
    assert (listed(scene, aside="true"), volume(scene)) == (["1"], 5)
    assert phone().get("/api/state", headers=bearer(token)).json["you"]["host"]
    assert (scene.folder / "replaced-1/treasureboard.db").exists()


@pytest.mark.parametrize("sample", ["every-game-1/backup.zip", "people-1/treasureboard.db"])
def test_a_backup_of_the_released_version_is_restored_and_leaves_the_settings(scene, sample):
    scene.http.patch("/api/settings", json={"board": {"volume": 5}})

    answer = restore(scene, (STORED / sample).read_bytes())

    assert len(listed(scene)) == answer.json["matches"] > 0
    assert people(scene)
    assert volume(scene) == 5


def test_a_backup_from_before_any_change_takes_the_changes_back(scene):
    backup, usual = download(scene), volume(scene)
    scene.http.patch("/api/settings", json={"board": {"volume": 5}})

    restore(scene, backup)

    assert volume(scene) == usual


def test_neither_is_done_during_a_match_or_for_a_stranger(scene, phone):
    backup = download(scene)
    assert error(phone().get("/api/backup"))[0] == error(phone().post("/api/backup"))[0] == 401
    start(scene, "Ann", "Ben")

    assert error(scene.http.get("/api/backup")) == (409, "match_running")
    assert error(restore(scene, backup)) == (409, "match_running")
    assert scene.match.id == "1"


@pytest.mark.parametrize(
    "content", [b"", b"a shopping list" * 20, b"PK and no more", zipped(photo="smiles")]
)
def test_a_file_that_is_no_backup_changes_nothing(scene, content):
    start(scene, "Ann", "Ben")
    put_aside(scene)

    answer = restore(scene, content)

    assert error(answer) == (400, "bad_backup")
    assert answer.json["error"]["message"].startswith("That file ")
    assert listed(scene) == ["1"]


def test_a_backup_with_no_room_to_unpack_is_refused_unread(scene, monkeypatch):
    backup = download(scene)
    monkeypatch.setattr(archive, "free_bytes", lambda _: 1000)

    assert "too large to unpack" in restore(scene, backup).json["error"]["message"]


@pytest.mark.parametrize(
    ("text", "is_included"),
    [("[board]\nvolume = 3", True), ("[MQTT]\nPassword = 'hunter2'", False), ("[ hunter2", False)],
)
def test_no_password_is_downloaded(scene, tmp_path, text, is_included):
    scene._service._settings_file = file = tmp_path / "settings.toml"
    file.write_text(text)
    login = {"username": "board", "password": "hunter2"}
    assert scene.http.patch("/api/settings", json={"mqtt": login}).status_code == 200

    with zipfile.ZipFile(io.BytesIO(download(scene))) as packed:
        files = {name: packed.read(name) for name in packed.namelist()}

    assert ("settings.toml" in files, b"board" in files["settings.json"]) == (is_included, True)
    assert not any(b"hunter2" in content for content in files.values())


def test_a_backup_with_damaged_settings_is_refused(scene):
    content = io.BytesIO(download(scene))
    with zipfile.ZipFile(content, "a") as backup:
        backup.writestr("settings.json", '{"form')

    answer = scene.http.post("/api/backup", data=content.getvalue())

    assert error(answer) == (400, "bad_backup")
    assert "damaged settings.json" in answer.json["error"]["message"]
