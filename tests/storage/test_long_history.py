"""A long history is checked after the start, while play goes on."""

import errno
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.storage.evening import DATABASE, PAGE, flip, left_by_a_kill, overwrite, play
from tests.storage.household import people
from treasureboard.bench.long_histories import stock
from treasureboard.storage import backups, data_folder, database, upkeep
from treasureboard.testing import Scene

PAST_MATCHES = 20
RUNNING = PAST_MATCHES + 1
COPIED, CHECKED = 3, 9
"""Seconds after a start by which the first copy has been made, and by which it has been checked."""
REBUILT = "The database was damaged while in use, and has been rebuilt. No move was lost."


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A folder with three backups, and what its history says."""
    folder = tmp_path_factory.mktemp("long") / "data"
    stock(folder, "screens", 10, PAST_MATCHES)
    assert (folder / DATABASE).stat().st_size > data_folder.LARGEST_CHECKED_AT_ONCE
    for _ in range(3):
        with Scene(folder, board=False) as scene:
            said = history(scene)
    return folder, said


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original[0], tmp_path / "data")


@pytest.fixture(autouse=True)
def long_rests(monkeypatch):
    """They make the check of these few matches last as long as some moves do."""
    monkeypatch.setattr(upkeep, "_SECONDS_BETWEEN_SLICES", 0.25)


def history(scene):
    return scene.http.get("/api/matches/7").json, people(scene)


def copies(folder):
    return [path.name for path in backups.newest_first(folder)]


def changed(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            assert connection.execute(statement).rowcount

    return change


def flip_the_match_of_a_batch(match, number):
    """The row stays where it is on its page, as after a card's own mistake."""

    def damage(path):
        with closing(sqlite3.connect(path)) as connection:
            query = "SELECT entries FROM batches WHERE match = ? AND number = ?"
            (entries,) = connection.execute(query, (match, number)).fetchone()
        row = bytes([match]) + number.to_bytes(1 if number < 128 else 2) + entries
        content = path.read_bytes()
        assert content.count(row) == 1
        overwrite(content.index(row), bytes([match + 64]))(path)

    return damage


def garble_a_page_of_old_batches(path):
    content = path.read_bytes()
    overwrite(content.index(bytes([7, 100]) + b"[") // PAGE * PAGE, b"\xff" * PAGE)(path)


OLD_DAMAGE = {
    "a batch": (changed("UPDATE batches SET crc = 0 WHERE match = 7 AND number = 9"), "matches/7"),
    "a set-up": (changed("UPDATE matches SET started = '1999' WHERE id = 7"), "matches"),
    "an ending": (changed("UPDATE endings SET ended = '1999' WHERE match = 7"), "matches/7"),
    "a seat": (changed("UPDATE seats SET result = 'won' WHERE match = 7"), "people"),
    "a page": (garble_a_page_of_old_batches, "matches/7"),
    "a batch's key": (flip_the_match_of_a_batch(7, 50), "matches/7/steps/1"),
    "the last batch's key": (flip_the_match_of_a_batch(7, 201), "matches/7/steps/1"),
}


@pytest.mark.parametrize("name", OLD_DAMAGE)
def test_damage_to_an_earlier_match_is_repaired_while_play_goes_on(original, folder, name):
    OLD_DAMAGE[name][0](folder / DATABASE)

    with Scene(folder, board=False) as scene:
        play(scene, 3)
        match = scene.match
        assert scene.prompt is None

        scene.wait(CHECKED)

        assert scene.prompt == f"{REBUILT} The old file is kept as damaged-1.db."
        assert (scene.match, history(scene)) == (match, original[1])
        play(scene, 1)
    for backup in backups.newest_first(folder):
        database.inspect(backup)


@pytest.mark.parametrize(("damage", "route"), OLD_DAMAGE.values(), ids=OLD_DAMAGE)
def test_a_damaged_row_is_not_served_before_the_check_reaches_it(folder, damage, route):
    damage(folder / DATABASE)

    with Scene(folder, board=False) as scene:
        assert scene.http.get(f"/api/{route}").status_code == 503
        scene.wait(1)
        assert scene.prompt.startswith(REBUILT)
        assert scene.http.get(f"/api/{route}").status_code == 200


DAMAGE_TO_PLAY = {
    "the header": overwrite(0, b"rubbish" * 20),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: -2 * PAGE]),
    "the schema": lambda path: flip(path, path.read_bytes().index(b"times INTEGER")),
    "a note": changed("UPDATE notes SET crc = 0"),
    "the counts of throws": overwrite(4 * PAGE, b"\xff" * PAGE),
    "its set-up": changed(f"UPDATE matches SET started = '1999' WHERE id = {RUNNING}"),
    "no set-up": changed(f"DELETE FROM matches WHERE id = {RUNNING}"),
    "a batch": changed(f"UPDATE batches SET crc = 0 WHERE match = {RUNNING} AND number = 4"),
    "a gap": changed(f"DELETE FROM batches WHERE match = {RUNNING} AND number = 4"),
    "the last batch's key": flip_the_match_of_a_batch(RUNNING, 10),
}


@pytest.mark.parametrize("damage", DAMAGE_TO_PLAY.values(), ids=DAMAGE_TO_PLAY)
def test_damage_to_what_play_needs_is_still_found_at_the_start(folder, damage):
    damage(folder / DATABASE)

    with Scene(folder, board=False) as scene:
        assert "The newest good backup is in use" in scene.prompt
        assert scene.match.step == 10


def test_no_backup_is_pushed_out_until_the_new_copy_has_been_checked(folder, tmp_path):
    with Scene(folder, board=False) as scene:
        scene.wait(COPIED)
        play(scene, 3)
        killed = left_by_a_kill(scene, tmp_path / "killed")
        assert (folder / "backups/next.partial").exists()
        assert copies(folder) == ["3.db", "2.db", "1.db"]

        scene.wait(CHECKED)

        assert (copies(folder), scene.prompt) == (["4.db", "3.db", "2.db"], None)
    with Scene(killed, board=False) as later:
        later.wait(CHECKED)
        assert (later.match.step, later.prompt) == (13, None)
        assert {it.name for it in (killed / "backups").iterdir()} == {"4.db", "3.db", "2.db"}


@pytest.mark.parametrize("actions", [0, 3])
def test_a_stop_during_the_check_leaves_a_backup_of_every_move(folder, actions):
    with Scene(folder, board=False) as scene:
        scene.wait(COPIED)
        play(scene, actions)
    (folder / DATABASE).unlink()

    assert copies(folder) == ["4.db", "3.db", "2.db"]
    with Scene(folder, board=False) as later:
        assert later.match.step == 10 + actions


def test_a_repair_does_not_wait_for_the_check(original, folder):
    with Scene(folder, board=False) as scene:
        scene.wait(COPIED)
        assert (folder / "backups/next.partial").exists()
        (folder / DATABASE).unlink()

        assert scene.http.get("/api/matches").status_code == 503
        scene.wait(0.001)

        assert history(scene) == original[1]


def test_a_card_with_no_room_for_a_copy_is_checked_all_the_same(folder, monkeypatch):
    def fill_up(source, partial):
        raise OSError(errno.ENOSPC, "No space left on device")

    OLD_DAMAGE["a batch"][0](folder / DATABASE)
    monkeypatch.setattr(backups, "copy", fill_up)

    with Scene(folder, board=False) as scene:
        scene.wait(CHECKED)

        assert scene.prompt.startswith(REBUILT)


def test_the_doctor_says_that_the_check_is_still_going_on(folder):
    def verdict(scene):
        return scene.http.get("/api/doctor").text

    with Scene(folder) as scene:
        assert "The database is sound so far, and is still being checked." in verdict(scene)
        scene.wait(CHECKED)
        assert "The database is sound." in verdict(scene)


def test_a_database_is_checked_whole_before_it_is_upgraded(tmp_path, monkeypatch):
    folder = shutil.copytree(Path(__file__).parents[1] / "stored/format-1", tmp_path / "released")
    changed("UPDATE batches SET crc = 0 WHERE match = 1 AND number = 2")(folder / DATABASE)
    monkeypatch.setattr(data_folder, "LARGEST_CHECKED_AT_ONCE", 0)

    with Scene(folder, board=False) as scene:
        assert scene.prompt.startswith("The database was damaged, and has been kept")
