"""What a start makes of a data folder that is damaged, too new, or in use."""

import sqlite3
from contextlib import closing

import pytest

from tests.storage.evening import (
    BACKUP_IS_DUE,
    DATABASE,
    LOG,
    PAGE,
    contents,
    flip,
    left_by_a_kill,
    overwrite,
    play,
    serve,
)
from treasureboard.storage import database
from treasureboard.storage.database import DataFolderError
from treasureboard.testing import Scene

pytestmark = pytest.mark.scene(board=False)

FRAME = 24 + PAGE


@pytest.fixture
def backed_up(scene):
    """The match as the newest backup has it. Play has gone on since."""
    scene.start_treasure_hunt(play="screens")
    scene.http.delete("/api/match")
    scene.start_treasure_hunt(3, play="screens")
    play(scene, 4)
    scene.wait(BACKUP_IS_DUE)
    match = scene.match
    play(scene, 4)
    return match


@pytest.fixture
def killed(scene, backed_up, tmp_path):
    return left_by_a_kill(scene, tmp_path / "killed")


@pytest.fixture
def checkpointed(killed):
    """The same, with all of the log moved into the database."""
    with closing(sqlite3.connect(killed / DATABASE)) as connection:
        connection.execute("PRAGMA wal_checkpoint")
    return killed


def flip_in(text):
    return lambda path: flip(path, path.read_bytes().rindex(text) + len(text) - 1)


DAMAGE = {
    "garbage header": overwrite(0, b"rubbish" * 20),
    "no format number": overwrite(60, bytes(4)),
    "damaged page": overwrite(2 * PAGE, b"\xff" * PAGE),
    "truncated": lambda path: path.write_bytes(path.read_bytes()[: 2 * PAGE + 100]),
    "zero length": lambda path: path.write_bytes(b""),
    "a bit of an entry": flip_in(b'"seat":0'),
    "a bit of a name": flip_in(b'"name":"Green'),
    "a bit of a person": flip_in(b"Greentreasure"),
    "a bit of an old log": flip_in(b"The match is abandoned"),
    "a bit of the die": flip_in(b'{"die":"'),
    "a bit of the schema": flip_in(b"faces TEXT NOT NULL, face TEXT NOT NULL, times"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_database_is_kept_aside_and_the_backup_used(checkpointed, backed_up, damage):
    damage(checkpointed / DATABASE)
    damaged = (checkpointed / DATABASE).read_bytes()

    with Scene(checkpointed, board=False) as later:
        assert later.prompt == (
            "The database was damaged, and has been kept as damaged-1.db. "
            "The newest good backup is in use, so the latest moves may be lost."
        )
        assert later.match == backed_up
        play(later, 1)
    assert (checkpointed / "damaged-1.db").read_bytes() == damaged


@pytest.mark.parametrize("offset", [2, 20, -9 * FRAME + 100], ids=["magic", "salt", "frame"])
def test_a_damaged_log_is_not_passed_over_in_silence(killed, backed_up, offset):
    flip(killed / LOG, offset)
    damaged = (killed / LOG).read_bytes()

    with Scene(killed, board=False) as later:
        assert "kept as damaged-1.db" in later.prompt
        assert later.match == backed_up
    assert (killed / "damaged-1.db-wal").read_bytes() == damaged


@pytest.mark.parametrize(
    "tear",
    [lambda log: log.write_bytes(log.read_bytes()[:-100]), lambda log: flip(log, -100)],
    ids=["short", "garbled"],
)
def test_a_torn_last_write_loses_only_itself(scene, killed, tear):
    tear(killed / LOG)

    with Scene(killed, board=False) as later:
        assert later.prompt is None
        assert later.match.step == scene.match.step - 1


def test_a_log_that_has_started_over_is_not_taken_for_damage(scene, tmp_path):
    scene.start_treasure_hunt(play="screens")
    play(scene, 90)
    killed = left_by_a_kill(scene, tmp_path / "killed")
    times_started_over = int.from_bytes((killed / LOG).read_bytes()[12:16])

    with Scene(killed, board=False) as later:
        assert times_started_over
        assert (later.prompt, later.match) == (None, scene.match)


def test_a_damaged_backup_is_passed_over_for_an_older_one(scene, backed_up):
    scene.close()
    for path in (DATABASE, "backups/3.db"):
        DAMAGE["a bit of an entry"](scene.folder / path)

    scene.restart()

    assert scene.match == backed_up


def test_without_a_good_backup_the_history_starts_afresh(scene, backed_up):
    for kept in ("damaged-1.db", "damaged-2.db"):
        scene.close()
        for path in (scene.folder / DATABASE, *(scene.folder / "backups").iterdir()):
            path.write_bytes(b"rubbish")

        scene.restart()

        assert f"kept as {kept}. There was no good backup" in scene.prompt
    scene.start_treasure_hunt(play="screens")
    assert (scene.match.id, scene.prompt) == ("1", None)


def test_a_log_without_its_database_is_not_played_onto_the_backup(killed, backed_up):
    (killed / DATABASE).unlink()

    with Scene(killed, board=False) as later:
        assert later.prompt.startswith("The database was missing.")
        assert later.match == backed_up


def test_three_backups_are_kept_and_none_is_made_of_an_idle_board(scene):
    scene.start_treasure_hunt(play="screens")
    for actions in (1, 1, 1, 0, 0):
        play(scene, actions)
        scene.wait(BACKUP_IS_DUE)

    assert {path.name for path in (scene.folder / "backups").iterdir()} == {"2.db", "3.db", "4.db"}


def test_a_disk_that_fails_at_the_start_is_not_taken_for_damage(killed, monkeypatch):
    def read_only(path):
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMSIZE
        raise error

    before = contents(killed)
    monkeypatch.setattr(database, "read_only", read_only)

    with pytest.raises(DataFolderError, match="writable and has room"):
        Scene(killed, board=False)
    assert contents(killed) == before


@pytest.mark.parametrize("is_only_in_the_log", [False, True])
def test_a_newer_format_is_refused_untouched(scene, tmp_path, is_only_in_the_log):
    scene.close()
    with closing(sqlite3.connect(scene.folder / DATABASE)) as connection:
        connection.execute("PRAGMA user_version = 3")
        if not is_only_in_the_log:
            connection.close()
        folder = left_by_a_kill(scene, tmp_path / "newer")
    before = contents(folder)

    refusal = serve(folder)

    assert (folder / LOG).exists() == is_only_in_the_log
    assert refusal.returncode == 2
    assert "is in format 3, and this release reads up to format 2. Upgrade" in refusal.stderr
    assert contents(folder) == before


def test_a_second_service_is_refused_and_touches_nothing(scene, backed_up):
    before = contents(scene.folder)

    refusal = serve(scene.folder)

    assert refusal.returncode == 2
    assert refusal.stderr.startswith("Error: Another Treasureboard service is using")
    assert contents(scene.folder) == before
