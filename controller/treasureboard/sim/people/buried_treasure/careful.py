"""People playing Buried Treasure with care. They dig by hand, and claim by phone."""

from treasureboard.board.squares import Square
from treasureboard.games.buried_treasure.state import (
    MAP,
    SIDE,
    Dig,
    EndTurn,
    IslandView,
    Phase,
    PickUp,
)
from treasureboard.sim.people.lid_lifters import LidLifters
from treasureboard.sim.people.sight import SeenMatch
from treasureboard.sim.stage import Script


class Pirates(LidLifters[IslandView]):
    @staticmethod
    def tray_for(match: SeenMatch) -> tuple[int, int]:
        return SIDE, 0

    def take_turn(self, seat: int) -> Script:
        yield from self.wait_for_the_bots_lid()
        while self.view.turn == seat:
            action = self.choose(seat)
            if isinstance(action, PickUp) and not self.picks_up_by_phone():
                # The oldest token moves by itself.
                self.meant.append((seat, PickUp(self.view.tokens[seat][0])))
                action = self.choose(seat, [Dig(square) for square in self.free_squares()])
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
