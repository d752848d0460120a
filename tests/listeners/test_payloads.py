"""What each game publishes and when, and that none of it depends on a secret."""

import dataclasses
import json
from collections import Counter
from importlib import import_module
from random import Random

import pytest
from msgspec.structs import replace

from tests.games.playing import play
from tests.packages import ROOT
from treasureboard.games.chance import Coin, Die
from treasureboard.games.game import Line
from treasureboard.games.moves import Outcome
from treasureboard.games.registry import GAMES
from treasureboard.listeners.mqtt_messages import EVENT_TYPES, Payloads
from treasureboard.match.log import log, tallies
from treasureboard.referee.events import PlayersKnown, events_between

WEEKEND = {"board": {"build": "weekend"}}
# For each game: what it throws, and the words with which its log tells of a find.
EXPECTED = {
    "treasure-hunt": ("roll", " finds a coin"),
    "gem-hunter": ("roll", " finds a gem"),
    "buried-treasure": (None, "the treasure is there"),
    "crack-on-the-treasure": ("toss", " has the treasure!"),
    "gold-bug": (None, " shows five "),
    "busted": (None, None),
}


def commits(game, seed):
    matches = list(play(game, max(game.min_players, 3), seed))
    return list(zip([None, *matches], matches, strict=False))


def published(pairs):
    payloads = Payloads()
    events = (event for pair in pairs for event in events_between(*pair))
    return [json.loads(payload) for event in events for payload in payloads.of(event)]


def listening(scene):
    """Give the list to which the payloads are added, at the moment that MQTT would get them."""
    told, payloads = [], Payloads()
    scene._service._events.add(
        lambda event: told.extend(map(json.loads, payloads.of(event))), waits_for_throws=True
    )
    return told


def kinds(told):
    return [it["event_type"] for it in told]


@pytest.mark.parametrize("game", GAMES)
def test_throws_and_finds_are_published_as_often_as_the_log_tells_of_them(game):
    throw, find = EXPECTED[game]
    pairs = next(it for seed in range(20) if (it := commits(GAMES[game], seed))[-1][1].winners)
    told, last = published(pairs), pairs[-1][1]
    counts, lines = Counter(kinds(told)), log(last, None)
    thrown = [it.text for it in lines if " rolls " in it.text or it.kind == "toss"]
    throws = [it for it in told if it["event_type"] in ("roll", "toss")]

    assert set(kinds(throws)) == {throw} - {None}
    assert len(throws) == len(thrown)
    for event, text in zip(throws, thrown, strict=True):
        assert "for the start" in text or text.startswith(f"{event['name']} ")
    finders = [it.text for it in lines if find and find in it.text]
    assert bool(finders) == bool(find)
    found = [it for it in told if it["event_type"] == "coin_found"]
    assert all(it["name"] in text for it, text in zip(found, finders, strict=True))
    assert (counts["match_started"], counts["match_over"]) == (1, 1)
    assert told[-1]["winners"] == [last.players[seat].name for seat in last.winners]
    assert {it["seat"] for it in told if it["event_type"] == "turn"} == set(
        range(len(last.players))
    )
    assert set(counts) <= set(EVENT_TYPES)


def differences_under_redraw(game, pairs):
    """Deal the secrets afresh after each move, and list the payloads that come out otherwise."""
    for number, (before, after) in enumerate(pairs[:-1]):
        redrawn = replace(after, state=game.rules.redraw(after.state, None, Random(number)))
        known = PlayersKnown(after.id, game.id, after.players)
        ours, theirs = (
            [it for event in (known, *events_between(before, match)) for it in payloads.of(event)]
            for match, payloads in ((after, Payloads()), (redrawn, Payloads()))
        )
        if ours != theirs:
            yield ours, theirs


@pytest.mark.parametrize("game", GAMES)
def test_nothing_published_in_a_whole_match_depends_on_a_secret(game):
    game = GAMES[game]
    pairs = commits(game, seed=2)

    assert list(differences_under_redraw(game, pairs)) == []
    # `redraw` leaves the past as it was, so what comes from there is held to the spectator's log.
    for before, after in pairs[1:]:
        told = published([(None, pairs[0][1]), (before, after)])
        seen = " ".join(it.text for it in log(after, None, 12))
        assert [it for it in told if it.get("square", "") not in seen] == []
        if faces := [it["face"] for it in told if "face" in it]:
            assert isinstance(before.draw_due, Die | Coin)
            assert [Outcome(face) for face in faces] == [after.latest.what.move]
        assert {key for it in told for key in it} <= {
            *("event_type", "match", "game", "seat", "name", "square", "face"),
            *("play", "players", "winners", "abandoned"),
        }


def test_a_game_that_gave_a_coin_away_would_be_noticed():
    def blurt(moment, viewer, names, now):
        yield Line("dig", "", "found", 0, min(now.coins, default=None))

    game = dataclasses.replace(GAMES["treasure-hunt"], narrate=blurt)

    assert next(differences_under_redraw(game, commits(game, seed=2)))


def test_an_added_game_is_published_like_any_other(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples/the-plank")
    pairs = commits(import_module("the_plank").GAME, seed=1)

    told = published(pairs)

    assert {"match_started", "turn", "toss", "match_over"} <= set(kinds(told))
    assert kinds(told).count("toss") == sum(tallies(pairs[-1][1])["tosses"])
    assert {it["game"] for it in told} == {"the-plank"}


def test_seats_that_choose_at_once_are_each_told_once(scene):
    told = listening(scene)
    scene.start_crack_on_the_treasure(players=3, play="screens", quick_chart=True)
    scene.act("build", seat=0, crew=4, timber=1)
    scene.wait(0.1)

    assert [it["name"] for it in told if it["event_type"] == "turn"] == ["Red", "Blue", "Green"]


@pytest.mark.scene(board=False)
def test_a_match_that_is_taken_up_again_is_told_with_its_own_game_and_names(scene):
    told = listening(scene)
    scene.start_treasure_hunt(play="screens")
    scene.http.patch("/api/match", json={"aside": True})
    scene.start_busted(players=4, play="screens")
    scene.http.delete("/api/match")
    scene.http.post("/api/matches/1/resume", json={})
    scene.wait(0.1)

    first = [it for it in told if it["match"] == "1"]
    assert kinds(first) == ["match_started", "turn", "match_put_aside", "match_resumed", "turn"]
    assert told[-1] == told[1]


@pytest.mark.scene(board=False)
def test_a_name_stays_text_and_is_known_after_a_restart(scene):
    name = '{{ 1 }} "<b>\\ü/#'
    players = [{"name": name}, {"name": "Blue"}]
    body = {"game": "treasure-hunt", "play": "screens", "players": players}
    assert scene.http.post("/api/match", json=body).status_code < 300
    scene.restart()
    told, due = listening(scene), scene.match.to_act[0]

    scene.act("roll")
    scene.wait(1)

    assert (told[0]["game"], told[0]["name"]) == ("treasure-hunt", players[due]["name"])


@pytest.mark.parametrize(
    "thing",
    [
        pytest.param("die", id="the kit's die"),
        pytest.param("flipper", id="the kit's flipper"),
        pytest.param("die", id="a die on the lights", marks=pytest.mark.scene(settings=WEEKEND)),
        pytest.param(
            "flipper", id="a toss on the lights", marks=pytest.mark.scene(settings=WEEKEND)
        ),
    ],
)
def test_nothing_is_told_of_a_throw_until_it_has_landed(scene, thing):
    told = listening(scene)
    if thing == "die":
        scene.start_treasure_hunt(play="screens")
    else:
        scene.start_crack_on_the_treasure(quick_chart=True)
        for seat in (0, 1):
            scene.act("build", seat=seat, crew=4, timber=1)
    scene.wait(0.1)
    told.clear()

    scene.act("roll" if thing == "die" else "cultivate")
    assert getattr(scene.board, thing) is None
    while getattr(scene.board, thing) is None:
        assert told == []
        scene.wait(0.01)
    scene.wait(0.03)

    assert told[0]["face"] == getattr(scene.board, thing)


@pytest.mark.scene(board=False)
def test_with_no_die_a_roll_waits_for_the_one_on_the_screens(scene):
    told = listening(scene)
    scene.start_treasure_hunt(play="screens")
    scene.act("roll")
    scene.http.delete("/api/match")

    scene.wait(0.65)
    assert kinds(told) == ["match_started", "turn"]
    scene.wait(0.1)
    assert kinds(told) == ["match_started", "turn", "roll", "match_over"]


def test_a_jammed_flipper_holds_nothing_back_for_long(scene):
    told = listening(scene)
    scene.start_crack_on_the_treasure(quick_chart=True)
    for seat in (0, 1):
        scene.act("build", seat=seat, crew=4, timber=1)
    scene.fault("jam_flipper")

    scene.act("cultivate")
    scene.wait(10)

    assert "toss" in kinds(told)
