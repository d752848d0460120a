"""What a family does alike in the games of lids and pawns."""

import re

from tests.by_ear.family import SQUARE, Family, hears, told
from treasureboard.board.squares import position

SQUARES = r"(?P<squares>[A-J]\d+(?: or [A-J]\d+)*)"

_TO_LISTEN = 1.0


class LidLifters(Family):
    def __init__(self, scene, seed=0):
        super().__init__(scene, seed)
        self.due = None
        self.lifted = set()
        """The lids that they remember lifting."""
        hands, scripts = scene._simulator.hands, scene._simulator.scripts
        # The workbench knows a pawn by its square, which it may share, or may not have yet.
        self._pick_up_and_put = lambda seat, square: scripts.play(hands.move_pawn(seat, square))

    @hears(r"(?P<name>\w+), (?:press Roll|lift any)")
    @hears(r"(?P<name>\w+) rolls")
    def note_whose_turn_it_is(self, name):
        self.due = name

    @told(r"put the lid back")
    def shut_the_lids(self):
        for square in self.table.open_lids:
            self.hands.shut_lid(square)

    @told(rf"lift the lid on {SQUARES}")
    def lift_one_of(self, squares):
        self.lift(self.likeliest(named(squares)))

    @told(rf"move (?P<name>\w+)'s pawn to {SQUARE}, and press OK")
    def run_an_errand(self, name, square):
        self.stand(name, square)
        if not self.is_interrupted():
            self.hands.press("ok")

    def lift(self, square):
        self.lifted.add(square)
        if square not in self.table.open_lids:
            self.hands.lift_lid(square)

    def likeliest(self, squares):
        """Prefer a lid that is new to them, or else the way to one."""
        return self.nearest(squares, self.unexplored())

    def unexplored(self):
        raise NotImplementedError

    def nearest(self, squares, goals):
        shuffled = self.rng.sample(squares, len(squares))
        return min(shuffled, key=lambda at: min((steps(at, goal) for goal in goals), default=0))

    def pawn_of(self, name):
        return self.table.pawns[self.names.index(name)]

    def stand(self, name, square):
        if self.pawn_of(name) != square:
            self._pick_up_and_put(self.names.index(name), square)
            self.wait(1)

    def is_interrupted(self):
        """Whether the board has spoken while their hands were busy."""
        return self._poll()["number"] != self._number

    def _obey(self, words):
        """They hear it out first, and do nothing if the board has gone on meanwhile."""
        self.wait(_TO_LISTEN)
        if not self.is_interrupted():
            super()._obey(words)


def named(squares):
    return re.findall(r"[A-J]\d+", squares)


def steps(one, other):
    return sum(abs(a - b) for a, b in zip(position(one), position(other), strict=True))
