"""A family that plays Treasure Hunt by ear."""

import re

from tests.by_ear.family import SQUARE, hears, told
from tests.by_ear.lid_lifters import SQUARES, LidLifters, named
from treasureboard.board.squares import squares as all_squares

_FAVOURITE_TRAY = 6


class Beachcombers(LidLifters):
    def __init__(self, scene, seed=0):
        super().__init__(scene, seed)
        self.homes = {}
        self.left_lying = set()

    @hears(r"Set out the homes: (?P<homes>[^.]+)\.")
    def note_the_homes(self, homes):
        self.homes = dict(re.findall(r"(\w+) on ([A-J]\d+)", homes))

    @told(r"pour (?P<count>\d+) coins")
    @told(r"of the (?P<count>\d+) coins are seated. Shake again")
    def shake(self, count):
        self.coins = int(count)
        self.shake_again()

    @told(r"out of reach. Shake again")
    def shake_again(self):
        self.hands.shake(self.coins, _FAVOURITE_TRAY)

    @told(rf"\bDig at {SQUARES}")
    def dig(self, squares):
        square = self.likeliest(named(squares))
        self.stand(self.due, square)
        self.lift(square)

    @told(rf"move (?P<name>\w+)'s pawn to {SQUARE}, and lift that lid")
    def dig_for_a_bot(self, name, square):
        self.stand(name, square)
        self.lift(square)

    @told(r"take the coin, and put the lid back")
    def take_the_coin_and_shut(self):
        for square in self.table.open_lids:
            self.take_the_coin(square)
        self.shut_the_lids()

    @told(rf"take the coin out of {SQUARE}")
    def take_the_coin(self, square):
        self.left_lying.discard(square)
        if self.table.has_coin(square):
            self.hands.take_coin(square)

    @told(r"a coin from the bank, and put the lid back")
    def take_from_the_bank(self):
        self.left_lying.difference_update(self.table.open_lids)
        self.shut_the_lids()

    @told(r"leave the coin, and put the lid back")
    def leave_the_coin(self):
        self.left_lying.update(self.table.open_lids)
        self.shut_the_lids()

    @told(rf"Move to {SQUARES}, and press (?P<button>OK|Next)")
    def head_for_home(self, squares, button):
        self._walk(self.nearest(named(squares), [self.homes[self.due]]), button)

    @told(rf"Move to {SQUARES}, or stay. Then press (?P<button>OK)")
    @told(rf"Press (?P<button>Next) to move to {SQUARES}, or OK to stay")
    def wander(self, squares, button):
        here = self.pawn_of(self.due)
        square = self.likeliest([here, *named(squares)])
        self._walk(square, "OK" if square == here else button)

    @told(rf"Stop on {SQUARE}\? Press OK, or Next for another square")
    @told(rf"To get home, press Next. Or stop on {SQUARE} with OK")
    @told(rf"{SQUARE} is your home! Press OK")
    def say_whether_the_pawn_is_there(self, square):
        self.hands.press("ok" if square == self.pawn_of(self.due) else "next")

    @told(r"Press OK to stay")
    @told(r"Press OK to stop on")
    @told(r"You cannot move. Press OK")
    def press_ok(self):
        self.hands.press("ok")

    @told(rf"Press OK to steal on [^.]+\.(?: Or dig at {SQUARES})?")
    def think_of_stealing(self, squares):
        if squares and self.rng.random() < 0.5:
            self.dig(squares)
        else:
            self.hands.press("ok")

    @told(rf"Stand on {SQUARE}, and press (?P<button>Roll|OK) to [^.]+")
    def steal(self, square, button):
        self.stand(self.due, square)
        self.hands.press(button.lower())

    def unexplored(self):
        """With no sand left, only the other homes can have coins."""
        sand = set(all_squares(self.table.side)) - self.lifted - set(self.homes.values())
        if any("nothing left to dig up" in words for words in self.heard):
            sand = set()
        rivals = {home for name, home in self.homes.items() if name != self.due}
        return sand | self.left_lying or rivals

    def _walk(self, square, button):
        self.stand(self.due, square)
        if not self.is_interrupted():
            self.hands.press(button.lower())
