"""A Pi with no clock and no network learns the date from a browser."""

import sqlite3
from contextlib import closing, nullcontext
from datetime import datetime
from types import SimpleNamespace

import pytest

from treasureboard.board.seats import players_by_colour
from treasureboard.games.registry import GAMES
from treasureboard.match.entries import Abandoned, MatchSetup
from treasureboard.match.random_source import FairRandomSource
from treasureboard.storage.database import prepare
from treasureboard.storage.dates import Dates
from treasureboard.storage.history import History
from treasureboard.storage.journal import Journal
from treasureboard.storage.match_store import MatchStore


def at(date):
    return datetime.fromisoformat(f"{date}+00:00").timestamp()


@pytest.fixture
def pi():
    """Its clock goes on from when it was last switched off, in March."""
    pi = SimpleNamespace(uptime=0, booted=at("2026-03-01T20:00"), has_network=False)
    dates = Dates(lambda: pi.booted + pi.uptime, lambda: pi.uptime, lambda: pi.has_network)
    with closing(sqlite3.connect(":memory:")) as database:
        prepare(database)
        pi.store = MatchStore(Journal(database, dates), FairRandomSource(0), GAMES)
        pi.history = History(lambda: nullcontext(database), GAMES)
        yield pi


def play_for_ten_minutes(pi):
    pi.store.start(MatchSetup("treasure-hunt", "screens", players_by_colour(2), {}))
    pi.uptime += 600
    pi.store.enter(Abandoned())


def dates(pi):
    return [(it.started[:16], it.ended[11:16]) for it in reversed(pi.history.matches(10))]


def test_a_browser_dates_the_matches_before_it_came_and_after(pi):
    play_for_ten_minutes(pi)

    pi.store.set_the_date(at("2026-08-09T15:00"))
    play_for_ten_minutes(pi)

    assert dates(pi) == [("2026-08-09T14:50", "15:00"), ("2026-08-09T15:00", "15:10")]


def test_a_tablet_from_1970_and_the_pis_own_browser_change_nothing(pi):
    pi.store.set_the_date(at("2026-08-09T15:00"))

    pi.store.set_the_date(3600)
    pi.store.set_the_date(pi.booted)
    play_for_ten_minutes(pi)

    assert dates(pi) == [("2026-08-09T15:00", "15:10")]


def test_a_clock_that_runs_ahead_is_overruled_by_the_next_browser(pi):
    pi.store.set_the_date(at("2031-01-01T00:00"))
    play_for_ten_minutes(pi)

    pi.store.set_the_date(at("2026-08-09T15:00"))

    assert dates(pi) == [("2026-08-09T14:50", "15:00")]


def test_the_networks_time_is_believed_over_any_browser(pi):
    pi.has_network = True

    pi.store.set_the_date(at("2031-01-01T00:00"))
    play_for_ten_minutes(pi)

    assert dates(pi) == [("2026-03-01T20:00", "20:10")]
