"""Finds the ways by which the referee would tell someone a game's secret.

Each check plays two matches that differ only in what a viewer cannot know. For as long as that
viewer's views of them agree, so must everything else that reaches them.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from random import Random
from typing import Any

from msgspec.structs import replace

from treasureboard.board.cues import Cues
from treasureboard.board.description import BoardDescription
from treasureboard.board.readings import Chord, Event, Lifting, Press, Readings
from treasureboard.board.samples import Button, DieSettled, FlipperSettled, Halls, Switches
from treasureboard.games.at_table import Situation
from treasureboard.games.game import Line
from treasureboard.games.moves import Act, Moment, Outcome
from treasureboard.games.rules import Rules, Viewer
from treasureboard.languages.catalogues import ENGLISH
from treasureboard.languages.rendering import spoken
from treasureboard.match.entries import MatchSetup
from treasureboard.match.match import Match
from treasureboard.match.random_source import FairRandomSource
from treasureboard.referee.referee import Board, Referee
from treasureboard.referee.report import You
from treasureboard.referee.settings import TableSettings
from treasureboard.referee.snapshot import Snapshot
from treasureboard.sensing.filters import BoardFilters
from treasureboard.storage.database import prepare
from treasureboard.storage.journal import Journal
from treasureboard.storage.match_store import MatchStore

OwnPieces = Callable[[Any, Viewer], Iterable[Mapping[str, Any]]]

_LONGER_THAN_ANY_PATIENCE = 4.0


def when_served(matches: Sequence[Match], own_pieces: OwnPieces) -> dict[str, str]:
    """Give an example for each way that leaks."""
    rng, leaks = Random(1), dict[str, str]()
    for match in _of_each_kind(matches, 1, _what_is_due):
        for viewer in (None, rng.randrange(len(match.players))) if match.to_act else ():
            redrawn = replace(match, state=match.game.rules.redraw(match.state, viewer, rng))
            leaks.update(differences(match, redrawn, viewer, own_pieces))
    return leaks


def differences(
    match: Match, other: Match, viewer: Viewer, own_pieces: OwnPieces
) -> Iterator[tuple[str, str]]:
    you, host, view = You(viewer, host=False), You(viewer, host=True), match.game.rules.view
    assert view(match.state, viewer) == view(other.state, viewer), "A redraw has changed the view."

    def shown(snapshot: Snapshot, cues: Cues) -> dict[str, object]:
        assert snapshot.match is not None
        return {
            "view": view(snapshot.match.state, viewer),
            "lights": cues.lights,
            "sounds": replace(cues, lights={}),
            "prompts": snapshot.report(you).prompts,
            "hint": snapshot.hint,
            "said": snapshot.utterance,
            "state": snapshot.report(you),
            "host": snapshot.report(host),
        }

    runs = ((shown(*at) for at in _serve(each, viewer, own_pieces)) for each in (match, other))
    for ours, theirs in zip(*runs, strict=False):
        if ours["view"] != theirs["view"]:
            return
        yield from _unlike(ours, theirs, match, viewer)


def of_the_moment(matches: Sequence[Match]) -> dict[str, str]:
    """Find a move whose tune or log lines, which make events and speech too, tell its secret."""
    rng, leaks = Random(2), dict[str, str]()
    for match in _of_each_kind(matches, 3, _what_was_done):
        game, moment, names = match.game, next(match.standing), [it.name for it in match.players]
        for viewer in (None, *range(len(names))):
            for other in _lookalikes(game.rules, moment, viewer, rng):
                ours, theirs = (
                    {
                        "log": [*game.narrate(it, viewer, names, it.after)],
                        "aloud": _aloud(game.narrate(it, viewer, names, it.after), viewer),
                        "tune": game.at_table.tune(it),
                    }
                    for it in (moment, other)
                )
                leaks.update(_unlike(ours, theirs, match, viewer))
    return leaks


def _aloud(lines: Iterable[Line], viewer: Viewer) -> list[str]:
    """Two lines that read alike may be spoken differently. Only a spectator's are spoken."""
    return [spoken(line.text, ENGLISH) for line in lines] if viewer is None else []


def _unlike(
    ours: Mapping[str, object], theirs: Mapping[str, object], match: Match, viewer: Viewer
) -> Iterator[tuple[str, str]]:
    who = "a spectator" if viewer is None else f"seat {viewer}"
    for way in (way for way in ours if ours[way] != theirs[way]):
        yield (
            way,
            f"At step {match.step}, {who} gets {ours[way]}, or with other secrets {theirs[way]}",
        )


def _of_each_kind(
    matches: Sequence[Match], each: int, kind_of: Callable[[Match], object]
) -> list[Match]:
    """Sample a match so that its rare moments count for as much as its common ones."""
    kinds: dict[object, list[Match]] = {}
    begun = [match for match in matches if match.latest]
    for match in Random(0).sample(begun, len(begun)):
        kinds.setdefault(kind_of(match), []).append(match)
    return [match for alike in kinds.values() for match in alike[:each]]


def _what_is_due(match: Match) -> object:
    return match.to_act and type(match.game.rules.actions(match.state, match.to_act[0])[-1])


def _what_was_done(match: Match) -> object:
    moment = next(match.standing)
    move = moment.move
    return type(move.action if isinstance(move, Act) else match.game.rules.chance(moment.before))


def _lookalikes(
    rules: Rules[Any, Any], moment: Moment[Any], viewer: Viewer, rng: Random
) -> Iterator[Moment[Any]]:
    """Find moments with other secrets that look the same: from another deal, or by another move."""
    seen, move, others = rules.view(moment.after, viewer), moment.move, list[Moment[Any]]()
    for state in (moment.before, rules.redraw(moment.before, viewer, rng)):
        if request := rules.chance(state):
            outcomes = [request.draw(rng) for _ in range(3)]
            others += [Moment(state, Outcome(it), rules.resolve(state, it)) for it in outcomes]
        elif isinstance(move, Act):
            legal = rules.actions(state, move.seat)
            # Everyone sees what sort of action is made, and its maker knows which.
            alike = [it for it in legal if type(it) is type(move.action) and move.seat != viewer]
            for it in [move.action] * (move.action in legal) + rng.sample(
                alike, min(len(alike), 4)
            ):
                others.append(
                    Moment(state, Act(move.seat, it), rules.perform(state, move.seat, it))
                )
    for other in others:
        is_alike = rules.view(other.after, viewer) == seen
        if is_alike and rules.secrets(other.after) != rules.secrets(moment.after):
            yield other


def _serve(match: Match, viewer: Viewer, own_pieces: OwnPieces) -> Iterator[tuple[Snapshot, Cues]]:
    """Yield what the referee shows after each moment of a fixed run of mishaps and presses."""

    class Filters(BoardFilters):
        def take(self, _sample: Switches | Halls) -> list[Event]:
            return heard

        def read(self, now: float) -> Readings:
            return replace(readings, now=now)

    with closing(sqlite3.connect(":memory:")) as database:
        prepare(database)
        journal = Journal(database)
        store, now = MatchStore(journal, FairRandomSource(0), {}), 0.0
        with journal.transaction():
            journal.write_setup(match.id, MatchSetup(match.game.id, "board", match.players, {}))
        store.match = replace(match, play="board")
        board = Board("sim", BoardDescription(), match.game)
        referee = Referee(store, TableSettings(), board, filters=Filters)
        for readings, presses in _mishaps(match, viewer, own_pieces):  # noqa: B007 (Filters reads it)
            for heard in (presses, []):  # noqa: B007
                referee.post(Switches(now, None, True, frozenset()))
                referee.step(now)
                referee.post(DieSettled(now, store.die_throws))
                referee.post(FlipperSettled(now, store.flipper_throws))
                referee.step(now)
                yield referee.snapshots.latest, referee.cues
                now += _LONGER_THAN_ANY_PATIENCE


def _mishaps(
    match: Match, viewer: Viewer, own_pieces: OwnPieces
) -> Iterator[tuple[Readings, list[Event]]]:
    at_table, state = match.game.at_table, match.state
    situation = Situation(state, match.players, Readings(now=0.0))
    expected = at_table.expect(at_table.begin(state), situation)
    in_order = Readings(now=0.0, tray=expected.tray, coins=expected.coins)
    for pieces in own_pieces(state, viewer):
        yield (in_order := replace(in_order, **pieces)), []
    yield replace(in_order, liftings=(Lifting("A1", since=0.0, back=True, certain=True),)), []
    coins = expected.coins or frozenset()
    if hidden := coins - expected.known - expected.ajar:
        yield replace(in_order, coins=coins - {min(hidden)}), []
    yield in_order, []
    yield in_order, [Chord.SCORE]
    for button in (Button.NEXT, Button.OK, Button.ROLL):
        yield in_order, [Press(button)]
