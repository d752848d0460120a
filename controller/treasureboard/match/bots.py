"""Bots in their seats: each is shown its views in order, and moves at a pace people can follow."""

from copy import copy
from random import Random
from typing import Any

from treasureboard.games.chance import Chance
from treasureboard.games.game import Bot
from treasureboard.games.moves import Act, Moment
from treasureboard.games.rules import AgainstTheRulesError, Seat, listed_actions
from treasureboard.match.match import Happening, Match
from treasureboard.match.random_source import RandomSource


class _BotSeed(Chance[int]):
    """A seed for one choice. Drawn like any outcome, it lets a recording replay a bot exactly."""

    def draw(self, rng: Random) -> int:
        return rng.getrandbits(48)

    def check(self, outcome: object) -> int:
        if not isinstance(outcome, int):
            raise AgainstTheRulesError(f"{outcome!r} is no bot's seed.")
        return outcome


class Bots:
    def __init__(self, pause: float) -> None:
        self._pause = pause
        self._bots: dict[Seat, Bot[Any, Any]] = {}
        self._watched: dict[Seat, Happening | None] = {}
        self._thinking: tuple[int, float] | None = None

    def move(self, match: Match, now: float, random: RandomSource, may_move: bool) -> Act | None:
        """Give a bot's move once it has had its pause. Any change of step starts that afresh."""
        seat = next((seat for seat in match.to_act if match.players[seat].bot), None)
        if seat is None or not may_move:
            self._thinking = None
            return None
        if self._thinking is None or self._thinking[0] != match.step:
            self._thinking = match.step, now
        if now - self._thinking[1] < self._pause:
            return None

        self._thinking = None
        # One that takes a seat over is shown all that the seat has seen, and nothing else.
        if seat not in self._bots:
            self._bots[seat] = match.game.bot(seat, match.options)
        rules, bot = match.game.rules, self._bots[seat]
        for happening in reversed(list(match.happenings(since=self._watched.get(seat)))):
            if isinstance(happening.what, Moment):
                bot.watch(rules.view(happening.what.after, seat))
        self._watched[seat] = match.latest
        rng = Random(random.draw(_BotSeed()))
        # A bot may sort or shuffle what it is given.
        actions = copy(listed_actions(rules, match.state, seat))
        return Act(seat, bot.choose(rules.view(match.state, seat), actions, rng))
