"""Whatever reaches a viewer tells them no more than their view does, in every game.

Each check plays two matches that differ only in what the viewer cannot know. For as long as the
viewer's views of them agree, so must everything else.
"""

import dataclasses
from copy import copy
from functools import cache
from random import Random
from zlib import crc32

import pytest
from msgspec import json
from msgspec.structs import replace

from tests.games.playing import play
from tests.games.served import serve, stream
from treasureboard.board.cues import Light
from treasureboard.board.prompts import SHAKE
from treasureboard.games.at_table import AtTable, Chime, Confidence
from treasureboard.games.game import Line
from treasureboard.games.moves import Act, Moment, Outcome
from treasureboard.games.registry import GAMES
from treasureboard.table import snapshot
from treasureboard.table.report import You
from treasureboard_web.streams import Stream

MOST_MOVES = 300


@cache
def playthrough(game_id):
    game = GAMES[game_id]
    players = min(game.min_players + 1, game.max_players)
    return list(play(game, players, game_id, bots=range(0, players, 2), most_moves=MOST_MOVES))


def one_of_each_kind(game, each, kind_of):
    """Sample a match so that its rare moments count for as much as its common ones."""
    matches, kinds = playthrough(game.id), {}
    for match in Random(0).sample(matches[1:], len(matches) - 1):
        kinds.setdefault(kind_of(match), []).append(replace(match, game=game))
    return [match for alike in kinds.values() for match in alike[:each]]


def what_is_due(match):
    actions = [match.game.rules.actions(match.state, seat)[-1] for seat in match.to_act]
    return type(actions[0]) if actions else None


def what_was_done(match):
    move, before = match.latest.what.move, match.latest.what.before
    return type(move.action if isinstance(move, Act) else match.game.rules.chance(before))


def leaks_when_served(game):
    """Name each way by which the referee tells someone a secret."""
    rng, leaks = Random(1), set()
    for match in one_of_each_kind(game, 1, what_is_due):
        for viewer in (None, rng.randrange(len(match.players))) if match.to_act else ():
            redrawn = replace(match, state=game.rules.redraw(match.state, viewer, rng))
            leaks.update(differences(match, redrawn, viewer))
    return leaks


def differences(match, redrawn, viewer):
    ours, theirs = [], []
    callers = {"state": You(viewer, host=False), "host": You(viewer, host=True)}
    for (one, cues), (other, other_cues) in zip(
        serve(match, viewer), serve(redrawn, viewer), strict=False
    ):
        views = [match.game.rules.view(each.match.state, viewer) for each in (one, other)]
        if views[0] != views[1]:
            break
        ours.append(one)
        theirs.append(other)
        seen, other_seen = (each.report(callers["state"]) for each in (one, other))
        ways = {
            "lights": (cues.lights, other_cues.lights),
            "sounds": (replace(cues, lights={}), replace(other_cues, lights={})),
            "prompts": (seen.prompts, other_seen.prompts),
            "hint": (seen.hint, other_seen.hint),
            **{way: (one.report(you), other.report(you)) for way, you in callers.items()},
        }
        yield from (way for way, (a, b) in ways.items() if a != b)
    assert ours, "A redraw has changed the view itself."
    if stream(ours, callers["state"]) != stream(theirs, callers["state"]):
        yield "events"


def leaks_of_the_moment(game):
    """Say whether a move's log lines, or its tune, tell what it kept from a viewer."""
    rng, leaks, rules = Random(2), set(), game.rules
    for match in one_of_each_kind(game, 3, what_was_done):
        moment, names = match.latest.what, [player.name for player in match.players]
        for viewer in (None, *range(len(names))):
            for other in lookalikes(rules, moment, viewer, rng):
                lines = [list(game.narrate(m, viewer, names, m.after)) for m in (moment, other)]
                if lines[0] != lines[1]:
                    leaks.add("log")
                if game.at_table.tune(moment) != game.at_table.tune(other):
                    leaks.add("tune")
    return leaks


def lookalikes(rules, moment, viewer, rng):
    """Find moments with other secrets that look the same: from another deal, or by another move."""
    seen = rules.view(moment.after, viewer)
    redrawn = rules.redraw(moment.before, viewer, rng)
    for before in (moment.before, redrawn):
        for other in could_follow(rules, before, moment.move, viewer, rng):
            is_alike = rules.view(other.after, viewer) == seen
            if is_alike and rules.secrets(other.after) != rules.secrets(moment.after):
                yield other


def could_follow(rules, state, move, viewer, rng):
    if isinstance(move, Outcome):
        for outcome in (rules.chance(state).draw(rng) for _ in range(3)):
            yield Moment(state, Outcome(outcome), rules.resolve(state, outcome))
        return
    legal = rules.actions(state, move.seat)
    # Everyone sees what sort of action is made, and its maker knows which.
    alike = [a for a in legal if type(a) is type(move.action) and move.seat != viewer]
    for action in [move.action] * (move.action in legal) + rng.sample(alike, min(len(alike), 4)):
        yield Moment(state, Act(move.seat, action), rules.perform(state, move.seat, action))


@pytest.mark.parametrize("game_id", GAMES)
def test_nothing_served_lit_or_sounded_depends_on_what_a_viewer_cannot_know(game_id):
    assert leaks_when_served(GAMES[game_id]) == set()


@pytest.mark.parametrize("game_id", GAMES)
def test_no_log_line_or_tune_tells_a_secret_of_its_own_moment(game_id):
    assert leaks_of_the_moment(GAMES[game_id]) == set()


# Each check can fail: a game that confides in its seats is given one leak at a time.

SOUND = next(game for game in GAMES.values() if type(game.at_table).confide is not AtTable.confide)


def giveaway(secret):
    return crc32(json.encode(secret)) % 1000 + 100


def with_at_table(**methods):
    at_table = copy(SOUND.at_table)
    vars(at_table).update(methods)
    return dataclasses.replace(SOUND, at_table=at_table)


def first_leaks(game):
    match = replace(playthrough(game.id)[60], game=game)
    redrawn = replace(match, state=game.rules.redraw(match.state, None, Random(3)))
    return set(differences(match, redrawn, None))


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


def test_a_confidence_that_reaches_the_wrong_seat_is_caught():
    def confide(gesture, situation):
        own = SOUND.at_table.confide(gesture, situation)
        return {seat: Confidence(sensed=own[(seat + 1) % len(own)].sensed) for seat in own}

    match = replace(playthrough(SOUND.id)[60], game=with_at_table(confide=confide))
    redrawn = replace(match, state=SOUND.rules.redraw(match.state, 0, Random(3)))

    assert {"state", "events"} <= set(differences(match, redrawn, 0))


def test_a_host_who_is_shown_a_players_choices_is_caught(monkeypatch):
    monkeypatch.setattr(
        snapshot, "_acting_seat", lambda match, you: match.to_act[0] if you.host else you.seat
    )

    assert first_leaks(SOUND) == {"host"}


def test_an_event_with_nothing_new_in_it_is_caught(monkeypatch):
    def stammer(stream, latest):
        for _ in range(giveaway(SOUND.rules.secrets(latest.match.state))):
            stream.line.send(latest.as_json(stream.viewer.you(latest)))

    monkeypatch.setattr(Stream, "tell", stammer)

    assert first_leaks(SOUND) == {"events"}


@pytest.mark.parametrize(
    "secret_of",
    [
        lambda moment: moment.move,
        lambda moment: SOUND.rules.secrets(moment.before),
    ],
    ids=["the move", "the state"],
)
def test_a_line_or_tune_that_leaks_its_moment_is_caught(secret_of):
    def narrate(moment, viewer, names, now):
        yield Line("leak", str(giveaway(secret_of(moment))))

    leaky = with_at_table(tune=lambda moment: ((giveaway(secret_of(moment)), 50),))

    assert leaks_of_the_moment(dataclasses.replace(leaky, narrate=narrate)) == {"log", "tune"}
