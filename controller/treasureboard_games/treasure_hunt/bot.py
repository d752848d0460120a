"""A beachcomber who digs the nearest fresh sand and hurries home with what turns up."""

from collections.abc import Iterable, Sequence
from random import Random

from treasureboard.board.squares import Square, squares
from treasureboard.games.game import Bot
from treasureboard.games.hints import Heat, beside
from treasureboard.games.rules import Seat
from treasureboard_games.treasure_hunt.beach import steps_between
from treasureboard_games.treasure_hunt.state import (
    Dig,
    EndTurn,
    HuntAction,
    HuntView,
    Mark,
    MoveTo,
    Options,
    Steal,
)

# How many squares of walking each kind of prize is worth, beyond an unopened square.
_SURE_COIN = 4.0
_ONE_IN_THREE = 0.5
_BESIDE = {"warm": 0.5, "hot": 1.5}
# An easy bot takes this share of its steps without thinking.
_DAWDLES = 0.5


class HuntBot(Bot[HuntView, HuntAction]):
    def __init__(self, seat: Seat, options: Options) -> None:
        super().__init__(seat, options)
        self._dug: dict[Square, Mark] = {}

    def watch(self, view: HuntView) -> None:
        if not self.options.from_memory:
            self._dug.clear()
        self._dug.update(view.dug)
        # Coins that fit nowhere mean that the tray was shaken, or that they lie under homes.
        if self.options.from_memory and view.hidden and not self._worth_digging(view):
            self._dug = dict(view.dug)

    def choose(self, view: HuntView, actions: Sequence[HuntAction], rng: Random) -> HuntAction:
        if moves := [action for action in actions if isinstance(action, MoveTo)]:
            prizes = self._prizes(view)
            rng.shuffle(moves)
            if self.options.easy_bots and rng.random() < _DAWDLES:
                return moves[0]
            return max(moves, key=lambda move: _promise(move.to, prizes))
        if self._is_kind(view):
            actions = [action for action in actions if not isinstance(action, Steal)]
        if steals := [action for action in actions if isinstance(action, Steal)]:
            here = view.pawns[self.seat]
            return max(steals, key=lambda s: (view.pawns[s.victim] != here, view.banked[s.victim]))
        if Dig() in actions and view.pawns[self.seat] not in self._worth_digging(view):
            return EndTurn()
        return actions[0]

    def _prizes(self, view: HuntView) -> dict[Square, float]:
        home, here = view.homes[self.seat], view.pawns[self.seat]
        if view.carrying[self.seat]:
            return {home: 0.0}
        prizes = {
            square: _SURE_COIN if square in self._dug else self._warmth(view, square)
            for square in self._worth_digging(view)
        }
        if self._is_kind(view):
            return prizes
        for rival, (pawn, their_home) in enumerate(zip(view.pawns, view.homes, strict=True)):
            if rival != self.seat and view.carrying[rival] and pawn != here:
                prizes[pawn] = _ONE_IN_THREE
            if rival != self.seat and view.banked[rival] and their_home not in (pawn, here):
                prizes[their_home] = _ONE_IN_THREE if self._may_find_more(view) else _SURE_COIN
        return prizes

    def _worth_digging(self, view: HuntView) -> list[Square]:
        seen = [square for square, mark in self._dug.items() if mark == "coin"]
        if len(seen) >= view.hidden:
            return seen
        cold = (at for square, hint in self._hints(view) if hint == "cold" for at in beside(square))
        closed = {*view.homes, *self._dug, *cold}
        return seen + [square for square in squares(view.side) if square not in closed]

    def _warmth(self, view: HuntView, square: Square) -> float:
        return sum(_BESIDE.get(hint, 0.0) for at, hint in self._hints(view) if square in beside(at))

    def _hints(self, view: HuntView) -> Iterable[tuple[Square, Heat]]:
        return () if self.options.easy_bots else view.hints.items()

    def _is_kind(self, view: HuntView) -> bool:
        """An easy bot robs nobody until that is the only way left to end the match."""
        return self.options.easy_bots and self._may_find_more(view)

    def _may_find_more(self, view: HuntView) -> bool:
        return view.hidden > 0 and bool(self._worth_digging(view))


def _promise(square: Square, prizes: dict[Square, float]) -> float:
    """Score a square by the best prize near it, with a bonus for landing right on one."""
    best = float("-inf")
    for prize, worth in prizes.items():
        walk = steps_between(square, prize)
        best = max(best, worth - walk + (walk == 0))
    return best
