"""Requests as a reverse proxy passes them on."""

import pytest

from tests.web.conftest import error
from treasureboard.games.registry import GAMES

pytestmark = pytest.mark.scene(
    board=False, settings={"web": {"host": "192.0.2.1", "port": 8123, "names": ["games.example"]}}
)

PREFIX = {"X-Forwarded-Prefix": "/treasure"}
KEPT_HOST = PREFIX | {"Host": "games.example:8000"}
NEW_HOST = PREFIX | {
    "Host": "127.0.0.1:8123",
    "X-Forwarded-Host": "games.example, inner.example",
    "X-Forwarded-Proto": "https",
}
VIEW = "/static/games/treasure-hunt/beach.js"


@pytest.mark.parametrize(
    ("headers", "root"),
    [
        (KEPT_HOST, "http://games.example:8000/treasure/"),
        (NEW_HOST, "https://games.example/treasure/"),
        (KEPT_HOST | {"X-Forwarded-Prefix": "/a/b-2/"}, "http://games.example:8000/a/b-2/"),
        (KEPT_HOST | {"X-Forwarded-Prefix": "/"}, "http://games.example:8000/"),
        (KEPT_HOST | {"X-Forwarded-Proto": "javascript"}, "http://games.example:8000/treasure/"),
        (KEPT_HOST | {"X-Forwarded-Host": "else.example"}, "http://games.example:8000/treasure/"),
        (NEW_HOST | {"X-Forwarded-Host": "else.example\\@games.example"}, "http://192.0.2.1:8123/"),
        (PREFIX | {"Host": "localhost"}, "http://192.0.2.1:8123/"),
    ],
)
def test_the_invitation_leads_through_the_proxy_if_phones_can_follow(scene, headers, root):
    token = scene.http.post("/api/pairing", json={"code": scene._service.codes.host}).json["token"]

    answer = scene.http.get(
        "/api/invitation", headers=headers | {"Authorization": f"Bearer {token}"}
    )

    assert answer.json["url"] == f"{root}join?code={answer.json['code']}"
    assert answer.json["reachable"]


@pytest.mark.parametrize(
    "prefix",
    ["//else.example", "/\\else.example", "http://else.example", "/a/..", "/./", "/%2f", '/"', "a"],
)
def test_a_prefix_that_is_not_a_plain_path_is_refused_and_reaches_no_link(scene, prefix):
    headers = {"X-Forwarded-Prefix": prefix}

    assert error(scene.http.get("/api/state", headers=headers)) == (400, "bad_prefix")
    assert 'href="/static/' in scene.http.get("/", headers=headers).text


@pytest.mark.parametrize(
    ("headers", "refusal"),
    [
        (KEPT_HOST | {"Origin": "http://games.example:8000"}, None),
        (NEW_HOST | {"Origin": "https://games.example"}, None),
        (KEPT_HOST | {"Origin": "http://games.example:9000"}, "bad_origin"),
        (NEW_HOST | {"Origin": "https://else.example"}, "bad_origin"),
        (NEW_HOST | {"Host": "else.example"}, "bad_host"),
        ({"Origin": "http://else.example", "X-Forwarded-Host": "else.example"}, "bad_host"),
    ],
)
def test_only_the_proxys_own_pages_may_use_the_board(scene, headers, refusal):
    answer = scene.http.get("/api/state", headers=headers).json

    assert answer.get("error", {}).get("code") == refusal


def test_a_redirect_stays_under_the_prefix(scene):
    moved = scene.http.get("/api//state", headers=NEW_HOST)

    assert moved.location == "https://games.example/treasure/api/state"


def test_the_description_names_the_root_by_which_it_was_asked_for(scene):
    answers = [scene.http.get("/api/openapi.json", headers=each).json for each in (PREFIX, {})]

    assert [answer["servers"] for answer in answers] == [[{"url": "/treasure"}], [{"url": "/"}]]


def test_a_games_files_name_each_other_under_the_prefix(scene):
    plain, moved = (scene.http.get(VIEW, headers=each, buffered=True) for each in ({}, PREFIX))

    assert moved.text == plain.text.replace('"/static/', '"/treasure/static/') != plain.text
    assert moved.content_length == len(moved.data)
    assert "X-Forwarded-Prefix" in plain.vary
    assert "X-Forwarded-Prefix" in moved.vary


def test_a_cached_file_is_good_only_for_its_own_prefix(scene):
    cached = {"If-None-Match": scene.http.get(VIEW, headers=PREFIX).headers["ETag"]}

    answers = [
        scene.http.get(VIEW, headers=cached | prefix, buffered=True).status_code
        for prefix in (PREFIX, {"X-Forwarded-Prefix": "/other"}, {})
    ]

    assert answers == [304, 200, 200]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.css", "a{background:url(@/static/a.svg)}b{mask:url('@/static/b.svg')}"),
        ("a.js", "import(`@/static/${a}.js`);(/static/).test('//else.example/static/')"),
        ("a.svg", '<use href="@/static/art/pieces.svg#art-coin"/>'),
    ],
)
def test_every_way_of_naming_a_file_gets_the_prefix(scene, tmp_path, monkeypatch, name, text):
    (tmp_path / name).write_text(text.replace("@", ""))
    monkeypatch.setattr(type(GAMES), "file", lambda *_: tmp_path)

    served = scene.http.get(f"/static/games/busted/{name}", headers=PREFIX)

    assert served.text == text.replace("@", "/treasure")


def test_a_stream_asks_not_to_be_buffered(scene):
    with scene.http.get("/api/events", headers=PREFIX) as stream:
        assert stream.headers["X-Accel-Buffering"] == "no"
