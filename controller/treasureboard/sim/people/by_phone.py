"""People playing a game that needs no tray. Each does on a phone what the game's bot would."""

from abc import abstractmethod
from functools import cached_property
from typing import Any

from treasureboard.board.squares import SMALLEST_SIDE
from treasureboard.games.game import Bot
from treasureboard.sim.hands.hands import Hands
from treasureboard.sim.people.company import GLANCE, Company
from treasureboard.sim.people.sight import SeenMatch
from treasureboard.sim.stage import Script


class ByPhone(Company):
    @staticmethod
    @abstractmethod
    def mind(seat: int, options: Any) -> Bot[Any, Any]:
        """Give the bot whose choices a seat's player makes."""

    @staticmethod
    def tray_for(match: SeenMatch) -> tuple[int, int]:
        return SMALLEST_SIDE, 0

    @classmethod
    def set_out_pawns(cls, hands: Hands, match: SeenMatch) -> Script:
        yield from ()

    def play_a_turn(self) -> Script:
        while match := self.look(None).on_board:
            people = [seat for seat in match.to_act if not match.players[seat].bot]
            if people and self.look(None).board.flipper:
                yield from self.take_turn(people[0])
                return
            yield GLANCE

    def take_turn(self, seat: int) -> Script:
        for other, mind in enumerate(self._minds):
            mind.watch(self.match_from(other).view)
        match = self.match_from(seat)
        if match.actions:
            yield from self.make(
                seat, self._minds[seat].choose(match.view, match.actions, self.rng)
            )
        yield GLANCE

    def make(self, seat: int, action: Any) -> Script:
        """Carry out what a player has decided."""
        yield from self.enter(seat, action)

    @cached_property
    def _minds(self) -> list[Bot[Any, Any]]:
        return [self.mind(seat, self.match.options) for seat in range(len(self.match.players))]
