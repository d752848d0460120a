"""What is remembered to save work never changes an answer."""

from dataclasses import replace
from random import Random

import pytest

from treasureboard.games.game import Bot
from treasureboard.games.moves import Act
from treasureboard.games.registry import GAMES
from treasureboard.games.rules import AgainstTheRulesError, listed_actions
from treasureboard.match.bots import Bots
from treasureboard.match.entries import Abandoned, HandedOver, Seated, Undo
from treasureboard.match.log import LOG_LINES, RecentLogs, log
from treasureboard.match.random_source import FairRandomSource
from treasureboard.testing.playing import begin, play
from treasureboard_games.treasure_hunt.rules import HuntRules
from treasureboard_games.treasure_hunt.state import Phase, Roll

HUNT = GAMES["treasure-hunt"]


class CountedRules(HuntRules):
    listings = 0

    def actions(self, state, seat):
        self.listings += 1
        return super().actions(state, seat)


def about_to_move(game=HUNT, after=0):
    matches = play(game, 2, seed=1, bots=())
    return next(it for it in matches if it.state.phase is Phase.MOVE and it.step >= after)


def test_a_step_is_listed_once_for_offering_and_checking():
    rules, state = CountedRules(), about_to_move().state

    rules.apply(state, state.seat, listed_actions(rules, state, state.seat)[0])

    assert rules.listings == 1


def test_a_listing_serves_no_other_seat_state_or_rules():
    rules, state = HuntRules(), about_to_move().state
    (move, *_) = listed_actions(rules, state, state.seat)
    assert not listed_actions(rules, state, 1 - state.seat)

    class OnlyRolling(HuntRules):
        def actions(self, _state, _seat):
            return [Roll()]

    assert listed_actions(OnlyRolling(), state, state.seat) == [Roll()]
    moved = rules.apply(state, state.seat, move)
    with pytest.raises(AgainstTheRulesError, match="one move a turn"):
        rules.apply(moved, state.seat, move)


def test_a_bot_may_empty_the_list_that_it_is_given():
    class Popper(Bot):
        def choose(self, _view, actions, _rng):
            return actions.pop()

    match = about_to_move(replace(HUNT, bot=Popper))
    match = match.after([HandedOver(match.to_act[0], bot=True)])

    move = Bots(pause=0).move(match, 0.0, FairRandomSource(0), may_move=True)

    assert match.after([move]).step == match.step + 1


def test_only_the_new_lines_of_a_log_are_told():
    told = []

    def narrate(moment, *rest):
        told.append(moment)
        return HUNT.narrate(moment, *rest)

    logs, match = RecentLogs(), about_to_move(replace(HUNT, narrate=narrate), after=100)
    logs.log(match, None)
    told.clear()
    match = match.after([Act(match.to_act[0], HUNT.rules.actions(match.state, match.to_act[0])[0])])

    assert len(logs.log(match, None)) == LOG_LINES
    assert told == [match.latest.what]


def test_a_kept_log_follows_an_undo_a_new_name_the_end_and_another_match():
    logs, match = RecentLogs(), about_to_move(after=20)
    seat = match.to_act[0]
    move = Act(seat, Random(0).choice(HUNT.rules.actions(match.state, seat)))
    stages = [match]
    for entry in (move, Undo(), Seated(seat, "a hash", "Zoe"), Abandoned()):
        stages.append(stages[-1].after([entry]))

    for stage in (*stages, match, about_to_move(), begin(HUNT, 2)):
        assert logs.log(stage, None) == log(stage, None, LOG_LINES)
