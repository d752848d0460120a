"""A random source that can be told what comes next."""

import logging
from collections.abc import Callable, Collection
from random import Random
from typing import Any

from treasureboard.board.squares import Square
from treasureboard.games.chance import Chance, Hiding, OneOf
from treasureboard.games.rules import AgainstTheRulesError

_log = logging.getLogger(__name__)


class ChosenRolls:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._loaded: list[tuple[object, Callable[[], bool]]] = []
        self.coin_squares: Collection[Square] | None = None
        """Where the referee's next burial is to put the coins."""
        self.objection: str | None = None
        """Why the last such squares would not do."""

    def load(self, *outcomes: object, is_wanted: Callable[[], bool] = lambda: True) -> None:
        """Queue outcomes. Each waits for the first roll, toss or choice that could give it.

        One that is no longer wanted by then is dropped.
        """
        self._loaded += [(outcome, is_wanted) for outcome in outcomes]

    def clear(self) -> None:
        self._loaded, self.coin_squares = [], None

    def draw(self, request: Chance[Any]) -> Any:
        if isinstance(request, Hiding) and (squares := self.coin_squares) is not None:
            self.coin_squares = self.objection = None
            try:
                return request.at(squares)
            except AgainstTheRulesError as rule:
                self.objection = f"{rule} The coins are buried at random instead."
                _log.warning("The chosen squares will not do. %s", self.objection)
        if isinstance(request, OneOf):
            for outcome, is_wanted in list(self._loaded):
                if outcome in request.faces:
                    self._loaded.remove((outcome, is_wanted))
                    if is_wanted():
                        return outcome
        return request.draw(self._rng)
