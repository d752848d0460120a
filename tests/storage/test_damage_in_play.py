"""A database that is damaged or taken away during play is reported, and rebuilt from memory."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.storage.evening import (
    BACKUP_IS_DUE,
    COINS,
    DATABASE,
    LOG,
    PAGE,
    contents,
    flip,
    left_by_a_kill,
    overwrite,
    play,
)
from tests.storage.household import people, put_aside, rename, start
from treasureboard.storage import database, rescue
from treasureboard.storage.data_folder import FolderLock
from treasureboard.storage.database import DataFolderError
from treasureboard.testing import Scene, replay

INDEX = f"{DATABASE}-shm"
NOTICED = 1.1
"""Seconds in which damage is found and repaired, and the screens are told."""

on_screens = pytest.mark.scene(board=False)


@pytest.fixture
def evening(scene):
    """Match 1 is in a backup. Match 2 has ended since, and match 3 is running."""
    scene.start_treasure_hunt(play="screens")
    play(scene, 6)
    scene.http.delete("/api/match")
    scene.start_treasure_hunt(play="screens")
    scene.restart()
    play(scene, 6)
    scene.http.delete("/api/match")
    scene.start_treasure_hunt(3, play="screens")
    play(scene, 6)
    return scene


def everything(scene):
    """The match, and all that the history says."""
    paths = ("/api/matches", "/api/matches/1", "/api/matches/2", "/api/fairness")
    answers = [scene.http.get(path) for path in paths]
    assert [answer.status_code for answer in answers] == [200] * len(paths)
    return scene.match, [answer.json for answer in answers]


def written(name, damage, seconds_later=1):
    """A file's date moves in ticks of some milliseconds, so the time of the write is set."""

    def write(folder):
        before = (folder / name).stat()
        damage(folder / name)
        os.utime(folder / name, ns=(0, before.st_mtime_ns + seconds_later * 10**9))

    return write


def rotted(name, damage):
    """Damage by the card itself, of which the file's date shows nothing."""
    return written(name, damage, seconds_later=0)


def rubbish_on_page(number):
    return overwrite((number - 1) * PAGE, Random(number).randbytes(PAGE))


def cut_short(size, *names):
    return lambda folder: [os.truncate(folder / name, size) for name in names]


def deleted(*names):
    return lambda folder: [(folder / name).unlink() for name in names]


def another_tables_folder(folder):
    with Scene(folder.with_name("other"), seed=9, board=False) as other:
        other.start_treasure_hunt(4, play="screens")
        other.http.delete("/api/match")
    return other.folder


def swap_the_folder(folder):
    other = another_tables_folder(folder)
    shutil.rmtree(folder)
    other.rename(folder)


def move_another_over_it(folder):
    (another_tables_folder(folder) / DATABASE).replace(folder / DATABASE)


def copy_another_into(path):
    shutil.copyfile(another_tables_folder(path.parent) / DATABASE, path)


def delete_every_row(path):
    with closing(sqlite3.connect(path.with_name(DATABASE))) as connection, connection:
        connection.execute("DELETE FROM batches")


MISHAPS = {
    **{f"page {n}": ("damaged", written(DATABASE, rubbish_on_page(n))) for n in range(1, 7)},
    "log overwritten": ("damaged", written(LOG, rubbish_on_page(2))),
    "database cut short": ("damaged", cut_short(PAGE + 100, DATABASE)),
    "log emptied": ("damaged", cut_short(0, LOG)),
    "all three emptied": ("damaged", cut_short(0, DATABASE, LOG, INDEX)),
    "another copied into it": ("damaged", written(DATABASE, copy_another_into)),
    "rows deleted": ("damaged", written(LOG, delete_every_row)),
    "database deleted": ("deleted", deleted(DATABASE)),
    "log deleted": ("deleted", deleted(LOG)),
    "index deleted": ("deleted", deleted(INDEX)),
    "folder deleted": ("deleted", shutil.rmtree),
    "folder renamed": ("deleted", lambda folder: folder.rename(folder.with_name("moved"))),
    "another moved over it": ("replaced", move_another_over_it),
    "folder swapped": ("replaced", swap_the_folder),
}


@on_screens
@pytest.mark.parametrize(("word", "mishap"), MISHAPS.values(), ids=MISHAPS)
def test_the_screens_say_it_and_nothing_is_lost(evening, tmp_path, word, mishap):
    before = everything(evening)

    mishap(evening.folder)
    evening.wait(NOTICED)

    assert evening.prompt.startswith(
        f"The database was {word} while in use, and has been rebuilt. No move was lost."
    )
    assert everything(evening) == before
    play(evening, 3)
    with Scene(left_by_a_kill(evening, tmp_path / "killed"), board=False) as later:
        assert (later.prompt, everything(later)) == (None, everything(evening))


@on_screens
def test_no_action_is_acknowledged_into_a_deleted_file(evening):
    before = evening.match
    shutil.rmtree(evening.folder)

    action = {"step": before.step, "action": before.actions[0]}
    refusal = evening.http.post("/api/actions", json=action)

    assert refusal.status_code == 503
    assert refusal.json["error"]["message"].startswith("The database was deleted")
    evening.wait(NOTICED)
    assert evening.match == before
    assert evening.http.post("/api/actions", json=action).status_code == 200


@on_screens
def test_the_damaged_file_is_kept_and_named_until_the_next_match(evening):
    written(DATABASE, rubbish_on_page(2))(evening.folder)
    damaged = (evening.folder / DATABASE).read_bytes()

    evening.wait(NOTICED)

    assert evening.prompt.endswith("The old file is kept as damaged-1.db.")
    evening.http.delete("/api/match")
    evening.start_treasure_hunt(play="screens")
    assert evening.prompt is None
    evening.restart()
    assert (evening.folder / "damaged-1.db").read_bytes() == damaged


def garble_a_name(path):
    flip(path, path.read_bytes().rindex(b'Green"'))


@on_screens
@pytest.mark.parametrize(
    "found_by",
    [lambda scene: scene.wait(BACKUP_IS_DUE), lambda scene: scene.http.get("/api/matches")],
    ids=["the next backup", "reading the history"],
)
def test_damage_that_leaves_no_trace_is_repaired_when_it_is_read(evening, found_by):
    before = everything(evening)
    rotted(LOG, garble_a_name)(evening.folder)

    found_by(evening)
    evening.wait(NOTICED)

    assert "has been rebuilt. No move was lost." in evening.prompt
    assert everything(evening) == before
    for backup in (evening.folder / "backups").iterdir():
        database.inspect(backup)


@on_screens
@pytest.mark.parametrize("mishap", [shutil.rmtree, rotted(LOG, garble_a_name)])
def test_damage_just_before_a_stop_loses_nothing(evening, mishap):
    before = everything(evening)

    with evening.switched_off():
        mishap(evening.folder)

    assert everything(evening) == before


@on_screens
def test_with_no_backup_a_bad_row_costs_only_its_own_match(evening):
    evening.restart()
    match, second = evening.match, evening.http.get("/api/matches/2").json
    shutil.rmtree(evening.folder / "backups")
    with closing(sqlite3.connect(evening.folder / DATABASE)) as connection, connection:
        connection.execute("UPDATE batches SET crc = 0 WHERE match = 1 AND number = 3")

    evening.wait(NOTICED)

    assert "The latest match is whole, but 1 earlier match is missing or cut" in evening.prompt
    evening.restart()
    assert (evening.match, evening.http.get("/api/matches/2").json) == (match, second)
    assert evening.http.get("/api/matches/1/steps/1").status_code == 200


@on_screens
def test_the_match_outlives_the_emptying_of_every_file(evening):
    match = evening.match
    for path in evening.folder.rglob("*.db*"):
        os.truncate(path, 0)

    evening.wait(NOTICED)

    assert "1 earlier match is missing" in evening.prompt
    evening.restart()
    assert evening.match == match


def test_seats_pairings_and_the_boards_state_outlive_the_folder(scene):
    scene.start_treasure_hunt(play="screens")
    seat = scene.http.post("/api/seats/1").json["token"]
    host = scene.http.post("/api/pairing", json={}).json["token"]
    scene.wait(1.5)
    scene.hands.press("ok")
    scene.http.post("/api/sensors", json={"square": "C4", "sensor": "reed"})

    shutil.rmtree(scene.folder)
    scene.wait(NOTICED)
    scene.restart()

    def who_has(token):
        headers, phone = {"Authorization": f"Bearer {token}"}, {"REMOTE_ADDR": "192.0.2.7"}
        return scene.http.get("/api/state", headers=headers, environ_base=phone).json["you"]

    assert (who_has(seat)["seat"], who_has(host)["host"]) == (1, True)
    assert [fault["text"] for fault in scene.board.faults] == ["The lid sensor on C4 is set aside."]


@pytest.mark.pins
def test_the_status_page_opens_while_there_is_no_folder(scene):
    shutil.rmtree(scene.folder)

    assert "Free space" in scene.http.get("/status").text
    assert not scene.folder.exists()


def test_what_hands_do_waits_until_the_folder_can_be_made_again(scene, tmp_path):
    scene.start_treasure_hunt(coins=COINS)
    scene.roll("S")
    shutil.rmtree(scene.folder)
    scene.folder.write_text("a file in the folder's way")

    scene.hands.move_pawn("A3", "B3")
    scene.hands.dig("B3", take=True)

    assert scene.prompt.startswith("Wait before playing on. The database was deleted, and cannot")
    assert scene.view.dug == {}
    assert scene.http.get("/api/matches").status_code == 503
    scene.folder.unlink()
    scene.wait(20)
    assert "has been rebuilt" in scene.prompt
    scene.restart()
    assert (scene.view.dug, scene.view.carrying) == ({"B3": "empty"}, [True, False])


@on_screens
def test_the_new_folder_is_locked_and_another_services_is_left_alone(evening):
    shutil.rmtree(evening.folder)

    with closing(FolderLock(evening.folder)):
        evening.wait(NOTICED)
        assert "Another Treasureboard service has taken the data folder" in evening.prompt
        assert not list(evening.folder.glob("*.db"))

    evening.wait(20)
    assert "has been rebuilt" in evening.prompt
    with pytest.raises(DataFolderError, match="Another Treasureboard service"):
        FolderLock(evening.folder)


@on_screens
def test_a_disk_too_full_for_the_history_still_takes_the_match(evening, tmp_path, monkeypatch):
    def fill_up(source, target):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = everything(evening)
    with monkeypatch.context() as patch:
        patch.setattr(rescue.shutil, "copyfile", fill_up)
        deleted(LOG)(evening.folder)
        evening.wait(NOTICED)

    assert "cannot be rebuilt yet" in evening.prompt
    assert "No space left" in evening.prompt
    with Scene(left_by_a_kill(evening, tmp_path / "killed"), board=False) as later:
        assert later.prompt.startswith("The database was being rebuilt when the service stopped")
        assert everything(later) == before


@on_screens
@pytest.mark.parametrize("name", ["page 2", "log deleted", "another moved over it"])
def test_a_rescue_that_is_cut_off_after_any_step_loses_nothing(
    evening, tmp_path, monkeypatch, name
):
    before, cuts = everything(evening), []

    def then_cut(step):
        def step_then_cut(*arguments):
            step(*arguments)
            cuts.append(left_by_a_kill(evening, tmp_path / f"cut-{len(cuts)}"))

        return step_then_cut

    MISHAPS[name][1](evening.folder)
    with monkeypatch.context() as patch:
        for step in ("rename", "replace", "unlink"):
            patch.setattr(Path, step, then_cut(getattr(Path, step)))
        evening.wait(NOTICED)

    assert len(cuts) >= 6
    for cut in cuts:
        with Scene(cut, board=False) as later:
            assert everything(later) == before
        assert not (cut / rescue.FILE_NAME).exists()


@on_screens
def test_a_damaged_rescue_file_is_kept_aside_and_not_believed(evening):
    before = everything(evening)
    (evening.folder / rescue.FILE_NAME).write_text("rubbish")

    evening.restart()

    assert everything(evening) == before
    assert (evening.folder / "damaged-1.db").read_text() == "rubbish"


@on_screens
def test_reading_and_copying_the_files_is_not_taken_for_damage(evening):
    with closing(sqlite3.connect(evening.folder / DATABASE)) as connection:
        connection.execute("SELECT * FROM batches").fetchall()
    contents(evening.folder)
    (evening.folder / DATABASE).chmod(0o600)

    play(evening, 60)
    evening.wait(BACKUP_IS_DUE)

    assert evening.prompt is None


def test_a_recording_is_written_again_and_replays_across_the_rescue(scene, tmp_path):
    scene.start_treasure_hunt(coins=COINS)
    shutil.rmtree(scene.folder)
    scene.roll("S")
    scene.wait(NOTICED)
    scene.hands.dig("E5")
    scene.http.delete("/api/match")

    (tmp_path / "saved.gz").write_bytes(scene.http.get("/api/matches/1/recording").data)

    assert "Someone peeks under the lid on E5." in replay(tmp_path / "saved.gz").log


@on_screens
@pytest.mark.parametrize("is_backed_up_since", [False, True])
@pytest.mark.parametrize("mishap", [shutil.rmtree, written(DATABASE, rubbish_on_page(1))])
def test_a_repair_keeps_what_was_put_aside_resumed_renamed_and_deleted(
    scene, mishap, is_backed_up_since
):
    for names in (("Ann", "Ben"), ("Ann", "Cat"), ("Ann", "Dev"), ("Ann", "Eve")):
        start(scene, *names)
        play(scene, 4)
        put_aside(scene)
    scene.restart()
    scene.http.delete("/api/matches/3")
    scene.http.post("/api/matches/2/resume")
    play(scene, 4)
    put_aside(scene)
    rename(scene, "Ann", "Annie")
    scene.http.post("/api/matches/1/resume")
    scene.wait(BACKUP_IS_DUE * is_backed_up_since)
    play(scene, 4)
    before = scene.match, scene.http.get("/api/matches").json, people(scene)

    mishap(scene.folder)
    scene.wait(NOTICED)

    assert "No move was lost." in scene.prompt
    scene.restart()
    assert (scene.match, scene.http.get("/api/matches").json, people(scene)) == before
    put_aside(scene)
    assert scene.http.post("/api/matches/2/resume").json["match"]["step"] == 8
