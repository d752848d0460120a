"""Warmer-or-colder hints, and dealing afresh what they hint at."""

import dataclasses
from copy import copy
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from tests.games.playing import play
from treasureboard.board.squares import squares
from treasureboard.games.hints import heat, scatter
from treasureboard.games.presets import preset_options
from treasureboard.games.registry import GAMES
from treasureboard.testing import GameSuite, leaks

with_hints = pytest.mark.parametrize("game_id", ["treasure-hunt", "gem-hunter"])


def quick_match(game, seed=1):
    return list(play(game, 4, seed, **preset_options(game.presets, "quick")))


@pytest.mark.parametrize(
    ("hidden", "hint"),
    [
        ("B2 D4 C3 C5 A3", "cold"),
        ("B3 B2", "warm"),
        ("C2 C4", "hot"),
        ("B3 C2 C4 D3", "hot"),
    ],
)
def test_a_hint_counts_the_four_squares_beside_it(hidden, hint):
    assert heat("C3", hidden.split()) == hint


def test_every_layout_that_fits_the_hints_can_come_up_and_no_other():
    hints = {"A1": "warm", "B2": "warm", "C3": "cold"}
    among = [square for square in squares(3) if square not in hints]
    layouts = {frozenset(it) for it in combinations(among, 3)}
    fitting = {it for it in layouts if all(heat(at, it) == hints[at] for at in hints)}
    rng = Random(0)

    assert {scatter(3, among, hints, rng) for _ in range(100)} == fitting
    assert 1 < len(fitting) < len(layouts)


@pytest.mark.parametrize("seed", range(20))
def test_a_crowded_board_of_hints_is_still_solved(seed):
    rng = Random(seed)
    board = rng.sample(squares(10), 100)
    opened, count = rng.randrange(60), rng.randrange(1, 41)
    hints = {at: heat(at, board[opened : opened + count]) for at in board[:opened]}

    layout = scatter(count, board[opened:], hints, rng)

    assert len(layout) == count
    assert layout <= set(board[opened:])
    assert {at: heat(at, layout) for at in hints} == hints


def test_hints_that_cannot_all_be_true_are_refused():
    with pytest.raises(ValueError, match="No layout"):
        scatter(1, ["A2", "B1"], {"A1": "hot"}, Random(0))


@with_hints
def test_a_redraw_keeps_the_hints_and_owes_nothing_to_the_true_layout(game_id):
    rules = GAMES[game_id].rules
    state = quick_match(GAMES[game_id])[-2].state
    other = rules.redraw(state, None, Random(0))

    def layout(state):
        secrets = rules.secrets(rules.redraw(state, None, Random(1)))
        return getattr(secrets, "coins", 0) or {
            at for at, it in secrets.tiles.items() if it == "gem"
        }

    assert len(rules.view(state, None).hints) > 3
    assert rules.view(other, None) == rules.view(state, None)
    assert rules.secrets(other) != rules.secrets(state)
    assert layout(other) == layout(state)


@with_hints
def test_the_suite_catches_a_redraw_that_ignores_the_hints(game_id):
    sound, rules = GAMES[game_id], copy(GAMES[game_id].rules)

    def redraw(state, viewer, rng):
        unhinted = replace(state, options=replace(state.options, hints=False))
        return replace(sound.rules.redraw(unhinted, viewer, rng), options=state.options)

    rules.redraw = redraw
    suite = GameSuite()
    suite.game = dataclasses.replace(sound, rules=rules)

    with pytest.raises(AssertionError):
        suite.test_nothing_a_viewer_is_shown_depends_on_what_they_cannot_know(
            quick_match(suite.game)
        )


@with_hints
def test_the_suite_catches_a_tune_that_says_more_than_the_hint(game_id):
    sound, at_table = GAMES[game_id], copy(GAMES[game_id].at_table)

    def tune(moment):
        secrets = sound.rules.secrets(moment.after)
        is_hinted = sound.rules.view(moment.after, None).hints
        return ((sum(map(ord, repr(secrets)[:200])), 50),) if is_hinted else ()

    at_table.tune = tune
    leaky = dataclasses.replace(sound, at_table=at_table)

    assert "tune" in leaks.of_the_moment(quick_match(leaky))
