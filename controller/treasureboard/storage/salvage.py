"""Piecing earlier matches together from the rows that backups and a damaged database still hold."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import count, takewhile
from pathlib import Path

from msgspec import json

from treasureboard.board.text import english_json
from treasureboard.match.entries import Batch, MatchSetup, PutAside
from treasureboard.storage import database, seats
from treasureboard.storage.contents import read_contents
from treasureboard.storage.database import DamagedError, Row
from treasureboard.storage.journal import unfinished_ending
from treasureboard.storage.migration import migrate
from treasureboard.storage.recent_rows import MatchRows, key_of

_SETUP, _ENDING = "matches", "endings"


def salvage(partial: Path, sources: Sequence[sqlite3.Connection]) -> int:
    """Add the matches that a database lacks, and count those that are missing or cut short.

    Where sources disagree about a match, the earlier source is believed.
    """
    lost = 0
    with closing(sqlite3.connect(partial)) as target:
        target.execute("PRAGMA synchronous = OFF")  # It is synced once, when it is whole.
        migrate(target)
        contents = read_contents(target)
        held = (match for (match,) in target.execute("SELECT id FROM matches"))
        for match in sorted(set(range(1, contents.last + 1)).difference(held, contents.deleted)):
            found, is_whole = _find(match, sources)
            lost += not is_whole
            if _SETUP in found:
                _add(target, found)
        seats.rebuild(target)
        target.commit()
    return lost


def _find(match: int, sources: Iterable[sqlite3.Connection]) -> tuple[MatchRows, bool]:
    found: MatchRows = {}
    is_sound_aside = False
    for source in sources:
        its, has_all_batches = _read(source, match)
        # Another history has used the same number for another match.
        if _SETUP in its and its[_SETUP] != found.get(_SETUP, its[_SETUP]):
            continue
        found = its | found
        if has_all_batches and _ENDING in its and _SETUP in found:
            return found, True
        is_sound_aside |= has_all_batches and _was_put_aside(its)
    return found, is_sound_aside and _SETUP in found and _was_put_aside(found)


def _read(source: sqlite3.Connection, match: int) -> tuple[MatchRows, bool]:
    """Each match is looked up afresh in each table, so a bad page costs only its own rows."""
    found: MatchRows = {}
    has_all_batches = True
    for table in database.MATCH_TABLES:
        try:
            for _, row in database.rows_of_match(source, match, [table]):
                found[key_of(table, row)] = row
        except (DamagedError, sqlite3.Error, UnicodeDecodeError):
            has_all_batches &= table != "batches"
    batches = sum(isinstance(key, int) for key in found)
    return found, has_all_batches and len(_batches_before_a_gap(found)) == batches


def _batches_before_a_gap(found: MatchRows) -> list[Row]:
    return [found[number] for number in takewhile(found.__contains__, count(1))]


def _was_put_aside(found: MatchRows) -> bool:
    batches = _batches_before_a_gap(found)
    return bool(batches) and PutAside() in json.decode(batches[-1][2], type=Batch)


def _add(target: sqlite3.Connection, found: MatchRows) -> None:
    """A match whose ending is lost goes down as abandoned, or it would never open."""
    match, started, heading, _ = found[_SETUP]
    batches = (("batches", row) for row in _batches_before_a_gap(found))
    database.insert(target, [("matches", found[_SETUP]), *batches])
    if _ENDING in found:
        database.insert(target, [("endings", found[_ENDING])])
    elif not _was_put_aside(found):
        ending = unfinished_ending(target, match, json.decode(heading, type=MatchSetup))
        database.insert(
            target, [("endings", database.sealed(match, started, english_json(ending)))]
        )
