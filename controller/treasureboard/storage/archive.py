"""A data folder's matches as one zip file, and putting them back without losing what was there."""

import json
import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from msgspec.structs import replace

from treasureboard.storage import backups, database, rescue
from treasureboard.storage.data_folder import FolderLock, free_bytes
from treasureboard.storage.database import FILE_NAME, DamagedError, DataFolderError
from treasureboard.storage.journal import Journal

SETTINGS_NAME = "settings.toml"
PAGE_SETTINGS_NAME = "settings.json"

_SIDE_FILES = "[!.]*.json"
"""What goes with the database, such as the simulated world."""
_ZIP_MAGIC = b"PK"
_CANNOT_WRITE = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
_UNZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


class BackupError(Exception):
    """The message names the cause and the next step."""


class Backup(NamedTuple):
    """Checked copies of the files, in a temporary folder."""

    folder: Path
    matches: int
    speaks_for_the_settings_page: bool
    """A bare database does not, and nor does a backup from before there was such a page."""

    @property
    def settings(self) -> bytes | None:
        file = self.folder / SETTINGS_NAME
        return file.read_bytes() if file.exists() else None


@contextmanager
def gather(source: Path, called: str = "") -> Iterator[Backup]:
    """Read a zip file, a database, or a folder with one, even while a service writes to it."""
    called = called or str(source)
    with tempfile.TemporaryDirectory(prefix="treasureboard-") as scratch:
        folder = Path(scratch)
        try:
            with database.errors_as_damage():
                _collect(source, folder, called)
            database.inspect(folder / FILE_NAME)
        except PermissionError:
            raise BackupError(f"This user may not read {called}. Run it with sudo.") from None
        except OSError as error:
            raise BackupError(f"{called} cannot be copied: {error.strerror}.") from None
        except sqlite3.Error as error:
            raise BackupError(
                f"{called} cannot be copied: {error}. Check the disk, and that "
                f"{tempfile.gettempdir()} has room."
            ) from None
        except (DamagedError, *_UNZIP_ERRORS) as error:
            raise BackupError(
                f"{called} is damaged, or is not Treasureboard's ({error}). Use another copy."
            ) from None
        except DataFolderError:
            raise BackupError(f"{called} is from a newer release. Upgrade Treasureboard.") from None
        with database.read_only(folder / FILE_NAME) as copy:
            (matches,) = copy.execute("SELECT count(*) FROM matches").fetchone()
            is_recent = database.format_of(copy) > 1
        yield Backup(folder, matches, is_recent and (source.is_dir() or _is_zip(source)))


def write(backup: Backup, settings_file: Path | None, target: Path) -> None:
    """The file appears whole or not at all. Only its owner may read it: it shows hidden coins."""
    if target.exists():
        raise BackupError(f"{target} already exists. Name another file.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".treasureboard-") as scratch:
            partial = Path(scratch) / target.name
            partial.touch(0o600)
            with zipfile.ZipFile(
                partial, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
            ) as archive:
                for file in (backup.folder / FILE_NAME, *backup.folder.glob(_SIDE_FILES)):
                    archive.write(file, file.name)
                if settings_file and settings_file.exists():
                    archive.write(settings_file, SETTINGS_NAME)
            database.move_into_place(partial, target)
    except OSError as error:
        raise BackupError(
            f"{target} cannot be written: {error.strerror}. Name another place."
        ) from None


def pair_devices(backup: Backup, host_hashes: tuple[str, ...]) -> None:
    """Have these devices be the hosts once it is restored, in place of its own."""
    with closing(sqlite3.connect(backup.folder / FILE_NAME)) as copy:
        journal = Journal(copy)
        with journal.transaction():
            journal.write_board_state(replace(journal.board_state(), host_hashes=host_hashes))


def put_back(backup: Backup, folder: Path, settings_file: Path | None) -> Path | None:
    """Give the folder in which whatever it replaced is kept. The settings go to `settings_file`."""
    try:
        _make_folder(folder)
        with closing(FolderLock(folder)):
            return _replace(backup, folder, settings_file)
    except DataFolderError as error:
        raise BackupError(f"{error} Nothing was restored.") from None
    except OSError as error:
        advice = "Run it with sudo" if isinstance(error, PermissionError) else "Check the disk"
        raise BackupError(
            f"{error.filename or folder} cannot be written: {error.strerror}. {advice}."
        ) from None


def _collect(source: Path, folder: Path, called: str) -> None:
    if source.is_dir():
        if FILE_NAME not in os.listdir(source):  # noqa: PTH208 (a forbidden folder must say so)
            raise BackupError(f"{source} holds no {FILE_NAME}. Check the path.")
        _snapshot(source / FILE_NAME, folder / FILE_NAME)
        for file in (*source.glob(_SIDE_FILES), *source.glob(SETTINGS_NAME)):
            shutil.copyfile(file, folder / file.name)
        return
    if not source.exists():
        raise BackupError(f"There is no {source}. Check the path.")
    if _is_zip(source):
        _unzip(source, folder, called)
        _check_side_files(folder, called)
    else:
        _snapshot(source, folder / FILE_NAME)


def _check_side_files(folder: Path, called: str) -> None:
    for file in folder.glob(_SIDE_FILES):
        try:
            json.loads(file.read_bytes())
        except (ValueError, RecursionError):
            raise BackupError(
                f"{called} has a damaged {file.name}. Use another copy, or take that file out of "
                "the zip to restore the rest."
            ) from None


def _is_zip(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(len(_ZIP_MAGIC)) == _ZIP_MAGIC


def _snapshot(source: Path, target: Path) -> None:
    try:
        with database.read_only(source) as original, closing(sqlite3.connect(target)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF not in _CANNOT_WRITE:
            raise
        # Even to read, SQLite needs a -shm file. A running service would have made one,
        # so nothing is writing here, and the files can be copied as they are.
        shutil.copyfile(source, target)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{source}-wal", f"{target}-wal")
        _fold_in_log(target)


def _fold_in_log(path: Path) -> None:
    database.inspect(path)
    with closing(sqlite3.connect(path)) as copy:
        copy.execute("PRAGMA journal_mode = DELETE")


def _unzip(source: Path, folder: Path, called: str) -> None:
    """The files may lie in a folder, as they do once a desktop has unzipped and zipped them."""
    with zipfile.ZipFile(source) as archive:
        paths = {
            PurePosixPath(name.replace("\\", "/").lower()): name for name in archive.namelist()
        }
        homes = [path.parent for path in paths if path.name == FILE_NAME]
        if len(homes) != 1:
            raise BackupError(
                f"{called} holds {len(homes) or 'no'} files called {FILE_NAME}. "
                "Use a backup that Treasureboard made."
            )
        wanted = (FILE_NAME, f"{FILE_NAME}-wal", SETTINGS_NAME, _SIDE_FILES)
        for path, name in paths.items():
            if path.parent == homes[0] and any(map(path.match, wanted)):
                if archive.getinfo(name).file_size > free_bytes(folder):
                    raise BackupError(
                        f"{called} is too large to unpack in {folder.parent}. Make room there."
                    )
                with archive.open(name) as packed, (folder / path.name).open("wb") as file:
                    shutil.copyfileobj(packed, file)
    # A data folder that was zipped by hand may have its latest moves in the log.
    _fold_in_log(folder / FILE_NAME)


def _replace(backup: Backup, folder: Path, settings_file: Path | None) -> Path | None:
    places = (folder / f"replaced-{number}" for number in count(1))
    kept = next(place for place in places if not place.exists())
    older, newest = backups.newest_first(folder), backups.next_name(folder)
    # Every byte is written before anything is moved, in case the disk has no room.
    moves = {backup.folder / FILE_NAME: [newest, folder / FILE_NAME]}
    moves |= {file: [folder / file.name] for file in backup.folder.glob(_SIDE_FILES)}
    if settings_file:
        moves[backup.folder / SETTINGS_NAME] = [settings_file]
    with _staged(moves) as partials:
        _make_folder(kept)
        if settings_file and settings_file.exists():
            shutil.copyfile(settings_file, kept / SETTINGS_NAME)
            database.sync(kept / SETTINGS_NAME)
        # If the power goes while there is no database, the next start takes the newest backup.
        database.move_into_place(partials.pop(newest), newest)
        # Recordings go by their match's number, which the restored history will give out again.
        for pattern in (rescue.FILE_NAME, FILE_NAME, f"{FILE_NAME}-*", _SIDE_FILES, "recordings"):
            for old in list(folder.glob(pattern)):
                if old.name != PAGE_SETTINGS_NAME or backup.speaks_for_the_settings_page:
                    old.rename(kept / old.name)
        for old in older:
            old.rename(kept / f"backup-{old.name}")
        database.sync(kept)
        database.sync(folder)
        for target, partial in partials.items():
            database.move_into_place(partial, target)
    if any(kept.iterdir()):
        return kept
    kept.rmdir()
    return None


@contextmanager
def _staged(moves: dict[Path, list[Path]]) -> Iterator[dict[Path, Path]]:
    """Copy each file to beside its targets, and give each target's copy."""
    partials = {}
    try:
        for source, targets in moves.items():
            for target in targets:
                _make_folder(target.parent)
                partials[target] = partial = target.with_name(f"restoring-{target.name}.partial")
                shutil.copyfile(source, partial)
                _give_to_folder_owner(partial)
        yield partials
    finally:
        for partial in partials.values():
            with suppress(OSError):
                partial.unlink()


def _make_folder(folder: Path) -> None:
    if not folder.exists():
        folder.mkdir(parents=True)
        _give_to_folder_owner(folder)


def _give_to_folder_owner(path: Path) -> None:
    """What root writes must belong to the folder's owner, or the service could not use it."""
    if os.geteuid() == 0:
        home = path.parent.stat()
        os.chown(path, home.st_uid, home.st_gid)
        # Whatever root's umask, the service must be able to read the settings.
        if path.is_file():
            path.chmod(0o644)
