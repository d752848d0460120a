"""People playing Gem Hunter with care."""

from collections.abc import Sequence

from treasureboard.board.squares import Square
from treasureboard.games.gem_hunter import floor
from treasureboard.games.gem_hunter.state import MoveTo, Phase, Roll, Sidestep, TombAction, TombView
from treasureboard.sim.people.lid_lifters import LidLifters
from treasureboard.sim.people.sight import SeenMatch
from treasureboard.sim.stage import Script


class Raiders(LidLifters[TombView]):
    @staticmethod
    def tray_for(match: SeenMatch) -> tuple[int, int]:
        view: TombView = match.view
        return max(view.rows, view.columns), 0

    @staticmethod
    def pawns(match: SeenMatch) -> Sequence[Square | None]:
        view: TombView = match.view
        return view.pawns

    def take_turn(self, seat: int) -> Script:
        yield from self.wait_for_the_bots_lid()
        self.look_at_the_table()
        if self.view.phase is Phase.ROLL:
            yield from self.roll(seat)
        if not self.view.reach or self.view.turn != seat:
            return
        square, actions = self._decide(seat)
        self.meant += [(seat, action) for action in actions]
        yield from self.choose_by_lid(square)
        if self.view.pawns[seat] == square:
            yield from self.hands.move_pawn(seat, square)

    def roll(self, seat: int) -> Script:
        self.meant.append((seat, Roll()))
        yield from self.tap("roll")

    def ways_round_rivals(self) -> dict[Square, Square]:
        """Give each tile that only a sidestep reaches, with a rival who stands beside it."""
        view = self.view
        return {
            square: rival
            for rival in view.reach
            if rival in view.pawns
            for square in floor.reach(view.rows, view.columns, rival, 1, False)
            if square not in (*view.pawns, *view.reach)
        }

    def _decide(self, seat: int) -> tuple[Square, list[TombAction]]:
        view, rivals = self.view, self.ways_round_rivals()
        direct = [action for action in self.match_from(seat).actions if action.to not in view.pawns]
        action = self.choose(seat, [*direct, *map(Sidestep, rivals)])
        return action.to, [MoveTo(rivals[action.to]), action] if action.to in rivals else [action]
