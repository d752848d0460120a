"""People playing a game that needs no tray. Each does on a phone what the game's bot would."""

from typing import Any

from treasureboard.board.squares import SMALLEST_SIDE
from treasureboard.sim.people.company import GLANCE, Company, View
from treasureboard.sim.people.sight import SeenMatch
from treasureboard.sim.stage import Script


class ByPhone(Company[View]):
    @staticmethod
    def tray_for(match: SeenMatch) -> tuple[int, int]:
        return SMALLEST_SIDE, 0

    def play_a_turn(self) -> Script:
        while match := self.look(None).on_board:
            if match.people_to_act and self.look(None).board.flipper:
                yield from self.take_turn(match.people_to_act[0])
                return
            yield GLANCE

    def take_turn(self, seat: int) -> Script:
        self.look_at_phones()
        if self.match_from(seat).actions:
            yield from self.make(seat, self.choose(seat))
        yield GLANCE

    def make(self, seat: int, action: Any) -> Script:
        """Carry out what a player has decided."""
        yield from self.enter(seat, action)
