"""The released database comes through its migration whole, wherever the power is cut."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.storage.evening import DATABASE, LOG, PAGE
from tests.storage.household import listed, people, person
from treasureboard.storage import database, rescue
from treasureboard.storage.data_folder import BEFORE_UPGRADE, open_journal
from treasureboard.testing import Scene

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(STORED / "format-1", tmp_path / "released")


def rows(path, *more_tables):
    with closing(sqlite3.connect(path)) as connection:
        tables = (*database.MATCH_TABLES, "throws", "notes WHERE name = 'board'", *more_tables)
        found = [connection.execute(f"SELECT * FROM {it}").fetchall() for it in tables]
        return database.format_of(connection), found


def opened(folder):
    journal, trouble = open_journal(folder, sqlite3.Connection, time.time)
    journal.close()
    assert trouble is None
    return rows(folder / DATABASE, "seats", "notes")


def test_the_released_matches_show_under_their_people(released):
    with Scene(released) as scene:
        assert people(scene) == {"Red": (0, 0), "Zoë": (0, 0), "Blue": (0, 0)}
        assert (listed(scene, person="Zoë"), listed(scene, person="Red")) == (["3"], ["3", "2"])


def test_wins_and_tallies_from_the_released_version_are_counted(tmp_path):
    """Ben, once typed as "ben", beat Ann twice. A bot won the match between."""
    with Scene(shutil.copytree(STORED / "people-1", tmp_path / "data"), board=False) as scene:
        ben = person(scene, "Ben").json

        assert people(scene) == {"Ann": (2, 0), "Ben": (3, 2), "Zoë": (1, 0)}
        assert ben["games"][0]["tallies"] == {"digs": 154, "finds": 29, "steals": 1, "peeks": 0}
        assert [tuple(it.values()) for it in ben["rivals"]] == [("Ann", 2, 2, 0), ("Zoë", 1, 0, 0)]


def test_no_row_changes_and_a_copy_is_kept_for_the_old_release(released):
    _, before = rows(released / DATABASE)

    opened(released)

    assert rows(released / DATABASE) == (2, before)
    assert rows(released / BEFORE_UPGRADE) == (1, before)


def test_a_power_cut_at_any_statement_or_in_any_write_loses_nothing(released, tmp_path):
    cuts = []

    def cut_the_power(_statement=None):
        cuts.append(shutil.copytree(released, tmp_path / f"cut-{len(cuts)}"))
        return cuts[-1]

    class Watched(sqlite3.Connection):
        def __init__(self, *args, **kwargs):
            super().__init__(*args, **kwargs)
            self.set_trace_callback(lambda it: it.startswith("SELECT") or cut_the_power())

    journal, _ = open_journal(released, Watched, time.time)
    log = (released / LOG).read_bytes()
    for written in range(0, len(log), PAGE // 2):
        (cut_the_power() / LOG).write_bytes(log[:written])
    journal.close()
    whole = opened(released)

    assert len(log) > 2 * PAGE
    assert len(cuts) > 20
    assert [opened(folder) for folder in cuts] == [whole] * len(cuts)


def test_a_repair_that_the_old_release_began_is_finished(released):
    shutil.copyfile(released / DATABASE, released / rescue.FILE_NAME)

    with Scene(released) as scene:
        assert "No move was lost." in scene.prompt
        assert (scene.match.id, listed(scene, person="Red")) == ("3", ["3", "2"])
