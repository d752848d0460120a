"""A family that plays Gem Hunter by ear."""

from tests.by_ear.family import hears, told
from tests.by_ear.lid_lifters import LidLifters
from treasureboard.board.squares import position, squares

_FAVOURITE_TRAY = 5


class Raiders(LidLifters):
    def __init__(self, scene, seed=0):
        super().__init__(scene, seed)
        self.gems = {}

    @hears(r"(?P<name>\w+) finds a gem!")
    def count_a_gem(self, name):
        self.gems[name] = self.gems.get(name, 0) + 1

    @hears(r"(?P<name>\w+) [^.!]+, and loses a gem")
    def give_up_a_gem(self, name):
        self.gems[name] -= 1

    @told(r"dock the tray")
    def dock_a_tray(self):
        self.hands.shake(0, _FAVOURITE_TRAY)

    @told(r"lift any free lid")
    def enter(self):
        self._lift_where(lambda _square: True)

    @told(r"lift (?:a|any) lid next to your pawn")
    @told(r"lift a lid up to (?P<count>\d) steps away")
    def wind(self, count=1):
        self._lift_where(lambda square: max(self._way_to(square)) <= int(count))

    @told(r"lift a lid (?P<count>\d) steps away, in a straight line")
    def go_straight(self, count):
        self._lift_where(lambda square: set(self._way_to(square)) <= {0, int(count)})

    @told(r"put the lid back, and stand (?P<name>\w+)'s pawn on it")
    def step_onto_the_lid(self, name):
        for square in self.table.open_lids:
            self.hands.shut_lid(square)
            self.stand(name, square)

    def unexplored(self):
        return set(squares(self.table.side)) - self.lifted

    def _lift_where(self, is_in_reach):
        free = [square for square in squares(self.table.side) if square not in self.table.pawns]
        self.lift(self.likeliest(list(filter(is_in_reach, free))))

    def _way_to(self, square):
        places = zip(position(square), position(self.pawn_of(self.due)), strict=True)
        return [abs(there - here) for there, here in places]
