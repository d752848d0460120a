"""Playing a game straight through its rules, with no board, journal or clock."""

from random import Random

import pytest
from msgspec.structs import replace

from treasureboard.board.seats import players_by_colour
from treasureboard.games.moves import Act, Outcome
from treasureboard.games.rules import AgainstTheRulesError
from treasureboard.table.entries import Heading
from treasureboard.table.log import log
from treasureboard.table.match import Match


def begin(game, players, **options):
    return Match.begin("1", game, Heading(game.id, "screens", players_by_colour(players), options))


def play(game, players, seed, *, bots=None, most_moves=20_000, **options):
    """Yield the match after each move. Seats that are not in `bots` play at random."""
    rng, rules = Random(seed), game.rules
    match = begin(game, players, **options)
    seats = range(players) if bots is None else bots
    minds = {seat: game.bot(seat, match.options) for seat in seats}
    yield match
    for _ in range(most_moves):
        if match.over:
            return
        if request := match.draw_due:
            move = Outcome(request.draw(rng))
        else:
            seat = rng.choice(match.to_act)
            actions = rules.actions(match.state, seat)
            if seat in minds:
                move = Act(seat, minds[seat].choose(rules.view(match.state, seat), actions, rng))
            else:
                move = Act(seat, rng.choice(actions))
        match = match.after([move])
        for seat, mind in minds.items():
            mind.watch(rules.view(match.state, seat))
        yield match


def play_out(game, players, seed, **how):
    *_, last = play(game, players, seed, **how)
    return last


def refused(rule):
    return pytest.raises(AgainstTheRulesError, match=rule)


class Scripted:
    """A match whose every move and outcome a test chooses. Each game adds its own words."""

    def __init__(self, match):
        self.match = match

    def arrange(self, **fields):
        self.match = replace(self.match, state=replace(self.match.state, **fields))
        return self

    def do(self, kind, outcome=None, *, seat=None, **fields):
        """Act for the first seat that is due, and give the outcome of any roll or toss."""
        seat = self.match.to_act[0] if seat is None else seat
        self.match = self.match.after([Act(seat, {"type": kind, **fields})])
        return self if outcome is None else self.comes_up(outcome)

    def comes_up(self, outcome):
        self.match = self.match.after([Outcome(outcome)])
        return self

    def seen_by(self, viewer):
        return self.match.game.rules.view(self.match.state, viewer)

    def told_to(self, viewer):
        return [line.text for line in log(self.match, viewer)]

    def offered(self, kind=object):
        actions = self.match.game.rules.actions(self.match.state, self.match.to_act[0])
        return [action for action in actions if isinstance(action, kind)]

    @property
    def view(self):
        return self.seen_by(None)

    @property
    def log(self):
        return self.told_to(None)

    @property
    def may(self):
        return {action.__struct_config__.tag for action in self.offered()}
