"""The people round the board, whatever they are playing."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from treasureboard.board.squares import Square
from treasureboard.games.game import Bot
from treasureboard.games.registry import GAMES
from treasureboard.sim.hands.hands import Hands
from treasureboard.sim.people.screens import Screens, SeenMatch, SeenPrompt
from treasureboard.sim.script_runner import Script

View = TypeVar("View", covariant=True)

GLANCE = 0.1
"""How often someone who is waiting looks up."""
AFTER_ROLL, AFTER_OK = 0.55, 0.35
"""Seconds to let pass, or the next press would be taken for a doubled one."""
_BETWEEN_STEPS = 0.15
_DOCKING = 0.8
_READING = 0.4


class SimulatedPlayers(ABC, Generic[View]):
    """The people of one match."""

    takes_larger_tray: ClassVar[bool] = False

    def __init__(self, hands: Hands, screens: Screens, rng: Random) -> None:
        self.hands = hands
        self.screens = screens
        self.look = screens.look
        self.rng = rng
        self.meant: list[tuple[int, object]] = []
        """Each action that they set out to make, with its seat, to hold the record against."""

    @staticmethod
    @abstractmethod
    def tray_for(match: SeenMatch) -> tuple[int, int]:
        """Give the side of the tray to shake, and the coins to pour into it."""

    @staticmethod
    def pawns(match: SeenMatch) -> Sequence[Square | None]:
        """Say where each seat's pawn belongs, or None if it is off the board."""
        return ()

    @abstractmethod
    def take_turn(self, seat: int) -> Script:
        """Play as the game's bot would, by hand."""

    def do_as_prompted(self, prompt: SeenPrompt) -> Script:
        """Carry out a bot's move, in a game where that takes hands."""
        yield from ()

    def set_out_as_prompted(self, prompt: SeenPrompt) -> Script:
        """Put the game's own pieces back, for a match that was put aside."""
        self.hands.set_out_pawns(self.match.id, self.pawns(self.match))
        yield _READING
        if self.look(None).prompt == prompt:
            yield from self.tap("ok")

    def finish_the_turn(self) -> Script:
        """End a turn that was put aside half played, unless `take_turn` can begin anywhere."""
        yield from ()

    @classmethod
    def set_out_pawns(cls, hands: Hands, match: SeenMatch) -> Script:
        """Put the pawns on the tray, once for each shake that the referee accepts."""
        world, side = hands.world, cls.tray_for(match)[0]
        if match.to_act and world.pawns_set_for not in (None, match.id):
            cls.clear_away(hands, match)
        may_be_larger = cls.takes_larger_tray or not hands.board.trays
        fits = world.tray >= side if may_be_larger else world.tray == side
        is_ready = match.to_act and not world.raised and fits
        if is_ready and world.pawns_set_for != match.id:
            hands.set_out_pawns(match.id, cls.pawns(match))
            yield 0.4

    @classmethod
    def clear_away(cls, hands: Hands, match: SeenMatch) -> None:
        """Put in the box what an earlier match left in the tray, and this one has no use for."""
        if hands.world.coins and cls.tray_for(match)[1] == 0:
            hands.change(coins={}, loose_coins=0)

    @property
    def match(self) -> SeenMatch:
        return self.match_from(None)

    def match_from(self, seat: int | None) -> SeenMatch:
        match = self.look(seat).match
        assert match is not None
        return match

    @property
    def view(self) -> View:
        return self.view_from(None)

    def view_from(self, seat: int | None) -> View:
        view: View = self.match_from(seat).view
        return view

    def asked_to(self, code: str) -> SeenPrompt | None:
        prompt = self.look(None).prompt
        return prompt if prompt and prompt.code == code else None

    @cached_property
    def minds(self) -> list[Bot[Any, Any]]:
        """For each seat, the game's bot, whose choices its player makes."""
        match = self.match
        return [GAMES[match.game].bot(seat, match.options) for seat in range(len(match.players))]

    def look_at_phones(self) -> None:
        for seat, mind in enumerate(self.minds):
            mind.watch(self.view_from(seat))

    def look_at_the_table(self) -> None:
        """Where no seat has a secret, this shows as much as every phone, and is far quicker."""
        for mind in self.minds:
            mind.watch(self.view)

    def choose(self, seat: int, among: Sequence[Any] | None = None) -> Any:
        """Make up a player's mind, by default among all that their phone offers."""
        match = self.match_from(seat)
        actions = match.actions if among is None else among
        return self.minds[seat].choose(match.view, actions, self.rng)

    def play(self) -> Script:
        """Play every seat that is not a bot's, to the end of the match."""
        while self.look(None).on_board:
            yield from self.play_a_turn()

    def play_a_turn(self) -> Script:
        """Do whatever comes before a person's turn, and then take it."""
        while match := self.look(None).on_board:
            if not match.to_act or self.hands.world.tray < self.tray_for(match)[0]:
                yield from self.shake()
            elif match.people_to_act and self.hands.world.pawns_set_for == match.id:
                yield from self.take_turn(match.people_to_act[0])
                return
            else:
                yield from self.set_out_pawns(self.hands, match)
                yield GLANCE

    def shake(self) -> Script:
        (side, coins), board = self.tray_for(self.match), self.hands.board
        if self.asked_to("bury_coins"):
            yield from self.tap("ok")
        elif board.is_ever_shaken:
            side = min(side, board.side) if board.trays else board.side
            yield from self.hands.shake(side, coins if board.senses_coins else 0)
        yield _DOCKING

    def enter(self, seat: int, action: object) -> Script:
        """Make an action on a seat's phone. One that is refused is not counted as meant."""
        if (yield from self.send(seat, action)):
            self.meant.append((seat, action))
        yield _READING

    def send(self, seat: int, action: object) -> Generator[float, None, bool]:
        """Wait for the phone's answer, and say whether the action was taken."""
        answer = self.screens.enter(seat, action)
        while not answer.done():
            yield GLANCE
        return answer.exception() is None

    def sketch(self) -> list[str] | None:
        """Draw the game in lines of text for the demo, if the tray does not show it."""
        return None

    def tap(self, button: str) -> Script:
        """Press a button, and wait for as long as anyone would before pressing again."""
        yield from self.hands.press(button)
        yield {"roll": AFTER_ROLL, "ok": AFTER_OK}.get(button, _BETWEEN_STEPS)
