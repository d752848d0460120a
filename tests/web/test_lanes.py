"""Which requests wait behind which."""

import pytest

from treasureboard_web.lanes import Lanes


@pytest.mark.scene(board=False)
def test_each_kind_of_request_has_its_lane(scene):
    wanted = {
        "POST /api/actions": "play",
        "DELETE /api/matches/1": "play",
        "GET /api/events": "state",
        "HEAD /api/state": "state",
        "GET /api/matches/1": "history",
        "GET /api/matches/1/steps/2": "history",
        "GET /api/matches/1/log.csv": "history",
        "GET /api/matches/1/recording": "history",
        "GET /api/matches.csv": "history",
        "GET /api/people.csv": "history",
        "GET /api/person": "history",
        "GET /api/matches": "pages",
        "GET /manual/games/busted.md": "pages",
        "GET /static/pages/table.js": "pages",
        "GET /api//state": "pages",
        "GET /nowhere/\xff%": "pages",
        "PUT /api/actions": "pages",
        "OPTIONS *": "pages",
    }
    lanes = Lanes(scene.http.application)

    found = {request: lanes.lane_of(*request.split()) for request in wanted}
    lanes.shutdown()

    assert found == wanted
