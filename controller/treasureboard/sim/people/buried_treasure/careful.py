"""People playing Buried Treasure with care. They dig by hand, and claim by phone."""

from collections.abc import Sequence

from treasureboard.board.squares import Square
from treasureboard.games.buried_treasure.bot import Pirate
from treasureboard.games.buried_treasure.state import (
    MAP,
    SIDE,
    Dig,
    EndTurn,
    IslandAction,
    IslandView,
    Phase,
    PickUp,
)
from treasureboard.sim.people.lid_lifters import LidLifters
from treasureboard.sim.people.sight import SeenMatch
from treasureboard.sim.stage import Script


class Pirates(LidLifters):
    @staticmethod
    def tray_for(match: SeenMatch) -> tuple[int, int]:
        return SIDE, 0

    @property
    def view(self) -> IslandView:
        view: IslandView = self.match.view
        return view

    def take_turn(self, seat: int) -> Script:
        yield from self.wait_for_the_bots_lid()
        while self.view.turn == seat:
            action = self.decide(seat, self.match_from(seat).actions)
            if isinstance(action, PickUp) and not self.picks_up_by_phone():
                # The oldest token moves by itself.
                self.meant.append((seat, PickUp(self.view.tokens[seat][0])))
                action = self.decide(seat, [Dig(square) for square in self.free_squares()])
            if isinstance(action, Dig):
                self.meant.append((seat, action))
                yield from self.choose_by_lid(action.at)
            elif isinstance(action, EndTurn):
                self.meant.append((seat, action))
                yield from self.end_turn()
            else:
                yield from self.enter(seat, action)

    def picks_up_by_phone(self) -> bool:
        return False

    def end_turn(self) -> Script:
        while self.view.phase is Phase.FOLLOW_UP:
            yield from self.tap("ok")

    def free_squares(self) -> list[Square]:
        taken = {self.view.lifted}.union(*self.view.tokens)
        return [square for square in MAP if square not in taken]

    def decide(self, seat: int, actions: Sequence[IslandAction]) -> IslandAction:
        match = self.match_from(seat)
        return Pirate(seat, match.options).choose(match.view, actions, self.rng)
