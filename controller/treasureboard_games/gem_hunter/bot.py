"""A raider who forgets no tile, turns a fresh one whenever it can, and keeps more within reach."""

from collections.abc import Collection, Sequence
from random import Random

from treasureboard.board.squares import Square
from treasureboard.games.game import Bot
from treasureboard.games.hints import beside
from treasureboard.games.rules import Seat
from treasureboard_games.gem_hunter import floor
from treasureboard_games.gem_hunter.state import Options, Roll, Tile, TombAction, TombView

# What it is worth to land on each kind of tile, where an unturned one is worth 1.
_SURE_GEM = 3.0
_KNOWN_TRAP = -2.0
# And for each face of the die that would lead on to an unturned tile next time.
_ANOTHER_CHANCE = 0.2
# And for each hint beside an unturned tile.
_BESIDE = {"cold": -1.5, "warm": 0.1, "hot": 0.6}


class TombBot(Bot[TombView, TombAction]):
    def __init__(self, seat: Seat, options: Options) -> None:
        super().__init__(seat, options)
        self._seen: dict[Square, Tile] = {}

    def watch(self, view: TombView) -> None:
        if view.turned:
            self._seen[view.turned.square] = view.turned.tile

    def choose(self, view: TombView, actions: Sequence[TombAction], rng: Random) -> TombAction:
        moves = [action for action in actions if not isinstance(action, Roll)]
        if not moves:
            return actions[0]
        if self.options.easy_bots:
            return rng.choice([move for move in moves if move.to not in view.face_up] or moves)
        unturned = set(floor.grid(view.rows, view.columns)).difference(self._seen, view.face_up)
        rng.shuffle(moves)
        return max(moves, key=lambda move: self._promise(view, move.to, unturned))

    def _promise(self, view: TombView, square: Square, unturned: Collection[Square]) -> float:
        if square in view.pawns:
            around = floor.around(view.rows, view.columns, square)
            return max(self._promise(view, at, unturned) for at in around if at not in view.pawns)
        worth = _KNOWN_TRAP if self._seen.get(square) in floor.TRAPS else float(square in unturned)
        if square in unturned:
            worth += sum(_BESIDE[view.hints[at]] for at in beside(square) if at in view.hints)
        if square in view.glints:
            worth = _SURE_GEM
        winding = self.options.winding_paths
        onward = (
            floor.reach(view.rows, view.columns, square, int(face), winding)
            for face in floor.D4.faces
        )
        return worth + _ANOTHER_CHANCE * sum(any(at in unturned for at in way) for way in onward)
