"""People fumbling through Buried Treasure."""

from collections.abc import Collection, Sequence
from typing import Any

from treasureboard.board.squares import Square
from treasureboard.games.buried_treasure.state import MAP, Claim, IslandAction, IslandView
from treasureboard.sim.people.buried_treasure.careful import Pirates
from treasureboard.sim.people.lid_lifters import ClumsyLidLifters

_THOUGHTLESS = 0.6
_RASH = 0.01


class ClumsyPirates(ClumsyLidLifters[IslandView], Pirates):
    usual_prompts = frozenset({"claim"})

    def within_reach(self) -> Collection[Square]:
        return self.free_squares()

    def public_squares(self) -> Collection[Square]:
        """The whole map is always lit. Its own test shows that no light follows the cards."""
        return MAP

    def picks_up_by_phone(self) -> bool:
        return self.rng.random() < 0.5

    def choose(self, seat: int, among: Sequence[IslandAction] | None = None) -> Any:
        """They often dig without thought, or no match would last until tokens have to move."""
        actions = self.match_from(seat).actions if among is None else among
        claims = [action for action in actions if isinstance(action, Claim)]
        others = [action for action in actions if not isinstance(action, Claim)]
        if claims and self.rng.random() < _RASH:
            return self.rng.choice(claims)
        if others and self.rng.random() < _THOUGHTLESS:
            return self.rng.choice(others)
        return super().choose(seat, actions)
