"""`treasureboard backup` and `restore`. tools/trials/installer has the installed service."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.cli.commands import mistake, run
from treasureboard.storage import archive
from treasureboard.testing import Scene

SETTINGS = "[board]\nvolume = 5\n"
WEEKEND = '[board]\nbuild = "weekend"\n'
# Root may write anywhere. The imports come first, since nobody else may be able to read them.
AS_A_PLAIN_USER = """
import encodings.cp437, os
import treasureboard.cli.backup, treasureboard.settings, treasureboard.storage.archive
import treasureboard.system.unit
from treasureboard.cli import main
if os.geteuid() == 0:
    os.setgid(65534)
    os.setuid(65534)
main()
"""


class Owner:
    """Has a match on screens, with the service running."""

    def __init__(self, home):
        self.data = home / "data"
        self.scene = Scene(self.data, board=False)
        self.settings, self.zip = home / "settings.toml", home / "saved.zip"
        self.where = ("--data-dir", self.data, "--config", self.settings)
        self.settings.write_text(SETTINGS)
        self.scene.start("treasure-hunt", play="screens")

    @contextmanager
    def stopped(self):
        self.scene.close()
        yield
        self.scene = Scene(self.data, board=False)

    def play(self, actions):
        for _ in range(actions):
            action = self.scene.state["match"]["actions"][0]
            self.scene.act(action.pop("type"), **action)

    def restore(self, source, *more):
        with self.stopped():
            result = run("restore", source, *self.where, *more)
        assert result.exit_code == 0, result.output
        return result.stdout

    def files(self):
        return {path: path.read_bytes() for path in self.data.rglob("*") if path.is_file()}


@pytest.fixture
def owner(tmp_path):
    """Made a backup at step 2, and has played on to step 5."""
    owner = Owner(tmp_path)
    owner.play(2)
    assert run("backup", owner.zip, *owner.where).stdout.startswith("Saved 1 match")
    owner.play(3)
    yield owner
    owner.scene.close()


def test_a_restore_goes_back_to_the_backup_and_can_itself_be_taken_back(owner):
    told = owner.restore(owner.zip)
    assert owner.scene.match.step == 2
    assert f"is in {owner.data / 'replaced-1'}" in told
    assert list((owner.data / "replaced-1/recordings").iterdir())

    owner.restore(owner.data / "replaced-1")
    assert owner.scene.match.step == 5


def test_a_backup_is_for_its_owners_eyes_and_never_overwrites(owner):
    saved = owner.zip.read_bytes()

    assert "already exists" in mistake("backup", owner.zip, *owner.where)
    assert (owner.zip.read_bytes(), owner.zip.stat().st_mode & 0o777) == (saved, 0o600)


def test_a_backup_is_not_made_without_the_settings_that_were_named(owner, tmp_path):
    owner.settings.unlink()

    assert f"There is no {owner.settings}" in mistake("backup", tmp_path, *owner.where)


def test_a_running_service_is_never_restored_under(owner):
    before = owner.files()

    assert "Stop it" in mistake("restore", owner.zip, *owner.where)
    assert owner.files().keys() == before.keys()
    owner.scene.restart()
    assert owner.scene.match.step == 5


def test_the_settings_come_back_only_when_asked_for(owner):
    owner.settings.write_text("broken")

    assert "add --with-settings" in owner.restore(owner.zip)
    assert owner.settings.read_text() == "broken"

    owner.restore(owner.zip, "--with-settings")
    assert owner.settings.read_text() == SETTINGS
    assert (owner.data / "replaced-2/settings.toml").read_text() == "broken"


def test_a_backup_that_a_desktop_has_unzipped_and_zipped_again_is_the_same(owner, tmp_path):
    shutil.unpack_archive(owner.zip, tmp_path / "desk/saved")
    (tmp_path / "desk/__MACOSX/saved").mkdir(parents=True)
    (tmp_path / "desk/__MACOSX/saved/._treasureboard.db").write_text("Finder's own")
    again = shutil.make_archive(tmp_path / "again", "zip", tmp_path / "desk")

    for source in (again, tmp_path / "desk/saved", tmp_path / "desk/saved/treasureboard.db"):
        owner.restore(source)
        assert owner.scene.match.step == 2
        owner.play(1)


def test_a_data_folder_zipped_by_hand_brings_the_moves_in_its_log(owner, tmp_path):
    by_hand = shutil.make_archive(tmp_path / "by-hand", "zip", tmp_path, "data")
    owner.play(1)

    owner.restore(by_hand)

    assert owner.scene.match.step == 5


@pytest.fixture
def desk():
    """A folder that any user may write in."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        yield Path(folder)


def as_a_plain_user(*arguments):
    command = [sys.executable, "-c", AS_A_PLAIN_USER, *arguments, "--config", os.devnull]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    return result.stdout + result.stderr


@pytest.mark.parametrize("left", ["by a clean stop", "by a kill", "without its -shm file"])
def test_a_folder_that_can_only_be_read_is_backed_up_and_restored(owner, desk, left):
    if left == "by a clean stop":
        owner.scene.close()
    card = shutil.copytree(owner.data, desk / "card")
    if left == "without its -shm file":
        (card / "treasureboard.db-shm").unlink()
    for path in (card, *card.rglob("*")):
        path.chmod(0o555 if path.is_dir() else 0o444)

    assert "Saved 1 match" in as_a_plain_user("backup", desk / "saved.zip", "--data-dir", card)
    for number, source in enumerate((card, card / "treasureboard.db", desk / "saved.zip")):
        folder = desk / f"restored-{number}"
        assert "Restored 1 match" in as_a_plain_user("restore", source, "--data-dir", folder)
        with Scene(folder, board=False) as restored:
            assert restored.match.step == 5


def test_a_database_that_may_not_be_read_is_not_called_damaged(owner, desk):
    card = shutil.copytree(owner.data, desk / "card")
    (card / "treasureboard.db").chmod(0)

    assert "Run it with sudo" in as_a_plain_user("backup", desk, "--data-dir", card)


def test_an_unfinished_rescue_does_not_undo_a_restore(owner):
    with owner.stopped():
        shutil.copyfile(owner.data / "treasureboard.db", owner.data / "rescue.db")
        assert run("restore", owner.zip, *owner.where).exit_code == 0

    assert owner.scene.match.step == 2


def with_database(owner, statement):
    folder = owner.zip.with_name("edited")
    shutil.unpack_archive(owner.zip, folder)
    with closing(sqlite3.connect(folder / "treasureboard.db")) as database:
        database.executescript(statement)
    return folder


def written(owner, content):
    owner.zip.write_bytes(content)
    return owner.zip


def other_zip(owner):
    with zipfile.ZipFile(owner.zip, "w") as other:
        other.writestr("holiday.jpg", "")
    return owner.zip


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda owner: written(owner, owner.zip.read_bytes()[:-40]), "damaged"),
        (lambda owner: written(owner, b""), "damaged"),
        (lambda owner: owner.settings, "not Treasureboard's"),
        (other_zip, "no files called treasureboard.db"),
        (lambda owner: owner.zip.with_name("lost.zip"), "There is no"),
        (lambda owner: with_database(owner, "PRAGMA user_version = 3"), "newer release"),
        (lambda owner: with_database(owner, "UPDATE batches SET crc = 0"), "checksum"),
    ],
)
def test_a_bad_backup_changes_nothing(owner, spoil, cause):
    with owner.stopped():
        before = owner.files()

        assert cause in mistake("restore", spoil(owner), *owner.where)
        assert owner.files() == before


def test_a_full_disk_changes_nothing(owner, monkeypatch):
    def fill_up(source, target):
        Path(target).write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    with owner.stopped(), monkeypatch.context() as patch:
        before = owner.files()
        patch.setattr(archive.shutil, "copyfile", fill_up)

        assert "No space left" in mistake("restore", owner.zip, *owner.where)
        assert owner.files() == before


@pytest.mark.parametrize("moves_made", range(6))
def test_a_restore_that_is_cut_off_leaves_one_history_or_the_other(owner, monkeypatch, moves_made):
    moves = iter(range(moves_made))

    def or_die(move):
        def move_or_die(path, target):
            if next(moves, None) is None:
                raise SystemExit(9)
            return move(path, target)

        return move_or_die

    with owner.stopped(), monkeypatch.context() as patch:
        for name in ("rename", "replace"):
            patch.setattr(Path, name, or_die(getattr(Path, name)))
        assert run("restore", owner.zip, *owner.where).exit_code == 9

    if owner.scene.match.step != 5:
        assert owner.scene.match.step == 2
        owner.restore(owner.data / "replaced-1")
        assert owner.scene.match.step == 5


@pytest.fixture
def real_settings(tmp_path, monkeypatch):
    """The settings file that is read when none is named."""
    path = tmp_path / "usual.toml"
    path.write_text(WEEKEND)
    monkeypatch.setattr("treasureboard.settings.usual_settings_file", lambda: path)
    return path


@pytest.mark.parametrize(
    ("saved", "flags"), [(SETTINGS, ["--sim"]), ('[board]\nkind = "simulated"\n', [])]
)
def test_a_simulated_boards_settings_replace_a_real_boards_only_after_a_warning(
    owner, real_settings, tmp_path, monkeypatch, saved, flags
):
    owner.settings.write_text(saved)
    run("backup", backup := tmp_path / "simulated.zip", *owner.where)
    restore = ("restore", backup, "--with-settings", *flags, "--data-dir", tmp_path / "new")
    warning = f"A real board on this machine reads {real_settings} too"

    with monkeypatch.context() as at_a_terminal:
        at_a_terminal.setattr("treasureboard.cli.backup._can_be_asked", lambda: True)
        declined = run(*restore, typed="n\n")
    assert warning in declined.stderr
    assert (declined.exit_code, real_settings.read_text()) == (2, WEEKEND)
    assert not (tmp_path / "new").exists()

    in_a_script = run(*restore)
    assert warning in in_a_script.stderr
    assert f"Restored the settings to {real_settings}." in in_a_script.stdout
    assert real_settings.read_text() == saved
    assert (tmp_path / "new/replaced-1/settings.toml").read_text() == WEEKEND
