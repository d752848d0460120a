"""People fumbling through Gem Hunter."""

from collections.abc import Collection

from treasureboard.board.squares import SMALLEST_SIDE, Square
from treasureboard.games.gem_hunter.state import Roll, TombView
from treasureboard.sim.people.gem_hunter.careful import Raiders
from treasureboard.sim.people.lid_lifters import ClumsyLidLifters
from treasureboard.sim.stage import Script


class ClumsyRaiders(ClumsyLidLifters[TombView], Raiders):
    def least_tray(self) -> int:
        return SMALLEST_SIDE

    def within_reach(self) -> Collection[Square]:
        view = self.view
        return {*view.reach, *self.ways_round_rivals()}.difference(view.pawns)

    def public_squares(self) -> Collection[Square]:
        """A tile that was turned earlier is not among them, so the audit guards GH-18."""
        view = self.view
        return {*filter(None, view.pawns), *view.face_up, *view.glints, *self.within_reach()}

    def roll(self, seat: int) -> Script:
        step = self.match.step
        yield from self.meddle(0.25, self.mishaps)
        self.meant.append((seat, Roll()))
        while self.match.step == step:
            yield from self.tap("roll")
            yield from self.heed()
