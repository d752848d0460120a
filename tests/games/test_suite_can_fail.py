"""Each of the suite's checks for secrets can fail: a sound game is given one leak at a time."""

import dataclasses
from copy import copy
from functools import cache
from random import Random
from zlib import crc32

import pytest
from msgspec import json
from msgspec.structs import replace

from tests.games.gold_bug import laid_out
from tests.games.playing import play
from treasureboard.board.cues import Light
from treasureboard.board.prompts import SHAKE
from treasureboard.board.text import translator
from treasureboard.games.at_table import Chime, Confidence, Score
from treasureboard.games.game import Line
from treasureboard.referee import snapshot
from treasureboard.testing import GameSuite, leaks
from treasureboard_games import treasure_hunt
from treasureboard_games.gold_bug import GAME as SOUND


@cache
def playthrough():
    return list(play(SOUND, 4, SOUND.id, bots=(0, 2), most_moves=300))


def giveaway(secret):
    return crc32(json.encode(secret)) % 1000 + 100


def only_aloud(secret):
    return translator(__name__)("Hush.").aloud(str(secret))


def with_at_table(**methods):
    at_table = copy(SOUND.at_table)
    vars(at_table).update(methods)
    return dataclasses.replace(SOUND, at_table=at_table)


def first_leaks(game, viewer=None):
    match = replace(playthrough()[60], game=game)
    redrawn = replace(match, state=game.rules.redraw(match.state, viewer, Random(3)))
    return set(dict(leaks.differences(match, redrawn, viewer, laid_out.scenes)))


@pytest.mark.parametrize(
    ("way", "leak"),
    [
        ("hint", lambda n: {"hint": str(n)}),
        ("prompts", lambda n: {"prompt": SHAKE(str(n))}),
        ("lights", lambda n: {"lights": {"J10": Light(f"#00{n:04}")}}),
        ("sounds", lambda n: {"chime": Chime(1, ((n, 50),))}),
    ],
)
def test_guidance_that_leaks_is_caught(way, leak):
    def guide(gesture, situation):
        secret = giveaway(SOUND.rules.secrets(situation.state))
        return replace(SOUND.at_table.guide(gesture, situation), **leak(secret))

    assert way in first_leaks(with_at_table(guide=guide))


@pytest.mark.parametrize(
    "leak",
    [
        lambda n: {"hint": only_aloud(n), "prompt": None},
        lambda n: {"prompt": SHAKE(only_aloud(n))},
        lambda n: {"lesson": str(n)},
    ],
    ids=["a hint", "a prompt", "a lesson"],
)
def test_guidance_that_leaks_only_aloud_is_caught(leak):
    def guide(gesture, situation):
        secret = giveaway(SOUND.rules.secrets(situation.state))
        return replace(SOUND.at_table.guide(gesture, situation), **leak(secret))

    assert first_leaks(with_at_table(guide=guide)) == {"said", "state", "host"}


@pytest.mark.parametrize(
    ("way", "leak"),
    [
        ("said", lambda n: Score(only_aloud(n))),
        ("lights", lambda n: Score("Hush.", (n % 97 + 1, 97))),
    ],
)
def test_a_score_that_leaks_is_caught(way, leak):
    def score(situation):
        return leak(giveaway(SOUND.rules.secrets(situation.state)))

    assert way in first_leaks(with_at_table(score=score))


def test_a_confidence_that_reaches_the_wrong_seat_is_caught():
    def confide(gesture, situation):
        own = SOUND.at_table.confide(gesture, situation)
        return {seat: Confidence(sensed=own[(seat + 1) % len(own)].sensed) for seat in own}

    assert "state" in first_leaks(with_at_table(confide=confide), viewer=0)


def test_a_host_who_is_shown_a_players_choices_is_caught(monkeypatch):
    monkeypatch.setattr(
        snapshot, "_acting_seat", lambda match, you: match.to_act[0] if you.host else you.seat
    )

    assert first_leaks(SOUND) == {"host"}


@pytest.mark.parametrize(
    "secret_of",
    [lambda moment: moment.move, lambda moment: SOUND.rules.secrets(moment.before)],
    ids=["the move", "the state"],
)
@pytest.mark.parametrize("field", ["text", "square"])
def test_a_line_or_tune_that_leaks_its_moment_is_caught(secret_of, field):
    def narrate(moment, viewer, names, now):
        yield replace(Line("leak", "Hush."), **{field: str(giveaway(secret_of(moment)))})

    leaky = with_at_table(tune=lambda moment: ((giveaway(secret_of(moment)), 50),))
    leaky = dataclasses.replace(leaky, narrate=narrate)

    found = leaks.of_the_moment([replace(it, game=leaky) for it in playthrough()])

    assert found.keys() - {"aloud"} == {"log", "tune"}


def test_a_line_that_leaks_only_aloud_is_caught():
    def narrate(moment, viewer, names, now):
        yield Line("leak", only_aloud(giveaway(SOUND.rules.secrets(moment.before))))

    leaky = dataclasses.replace(SOUND, narrate=narrate)

    found = leaks.of_the_moment([replace(it, game=leaky) for it in playthrough()])

    assert found.keys() == {"aloud"}


def test_a_dig_that_can_be_undone_is_caught():
    rules = copy(treasure_hunt.GAME.rules)
    rules.reveals = lambda state, seat, action: False
    suite = GameSuite()
    suite.game = dataclasses.replace(treasure_hunt.GAME, rules=rules)

    with pytest.raises(AssertionError):
        suite.test_what_can_be_undone_has_shown_the_actor_nothing(list(play(suite.game, 2, seed=0)))
