"""A viewer's match is kept from one snapshot to the next, but only while it is the same."""

from dataclasses import replace

import pytest
from msgspec import json

from treasureboard.games.at_table import Confidence
from treasureboard.referee.report import You
from treasureboard.referee.snapshot import LatestSnapshot, Snapshot

RED = You(0, host=False)


def like(snapshot, **changes):
    return replace(Snapshot(match=snapshot.match, board=snapshot.board), **changes)


@pytest.fixture
def snapshots(scene):
    scene.start_treasure_hunt(play="screens")
    snapshots = LatestSnapshot(like(scene._service.client.latest))
    snapshots.latest.as_json(RED)
    return snapshots


def test_a_new_hint_does_not_have_the_log_told_again(snapshots):
    before = snapshots.latest

    snapshots.post(like(before, hint="Roll."))

    assert snapshots.latest.report(RED).match is before.report(RED).match
    assert json.decode(snapshots.latest.as_json(RED))["hint"] == "Roll."


@pytest.mark.parametrize(
    ("change", "key", "value"),
    [
        ({"seconds_left": 9}, "seconds_left", 9),
        ({"finishing": 1}, "finishing", 1),
        ({"confidences": {0: Confidence(sensed=RED)}}, "sensed", {"seat": 0, "host": False}),
    ],
)
def test_what_the_match_shows_of_the_table_is_never_stale(snapshots, change, key, value):
    snapshots.post(like(snapshots.latest, **change))

    assert json.decode(snapshots.latest.as_json(RED))["match"][key] == value
