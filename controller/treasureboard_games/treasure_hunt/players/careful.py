"""People playing Treasure Hunt with care."""

from collections.abc import Sequence

from msgspec.structs import replace

from treasureboard.board.squares import Square
from treasureboard.sim.people import (
    GLANCE,
    Script,
    SeenMatch,
    SeenPrompt,
    SimulatedPlayers,
)
from treasureboard_games.treasure_hunt.rules import RULES
from treasureboard_games.treasure_hunt.state import (
    Dig,
    EndTurn,
    Hunt,
    HuntAction,
    HuntView,
    MoveTo,
    Phase,
    Roll,
    Steal,
    Take,
)

Turn = tuple[int, int | None]
"""The round, and the seat that is due."""

_PATIENCE = 3.0


class Players(SimulatedPlayers[HuntView]):
    @staticmethod
    def tray_for(match: SeenMatch) -> tuple[int, int]:
        view: HuntView = match.view
        return view.side, view.hidden

    @staticmethod
    def pawns(match: SeenMatch) -> Sequence[Square]:
        view: HuntView = match.view
        return view.pawns

    def take_turn(self, seat: int) -> Script:
        turn, here = self._turn, self.view.pawns[seat]
        yield from self.roll(seat)
        if self._turn != turn or self.view.idle == "stuck":
            self.meant += [(seat, MoveTo(here)), (seat, EndTurn())]
            yield from self.let_the_turn_pass(turn, here)
            return
        hunt = self._imagine(seat)
        move = self._decide(hunt)
        if not isinstance(move, MoveTo):
            # A dead reed has moved for them.
            return
        if move.to != hunt.here:
            yield from self.carry_pawn(seat, move.to)

        action = self._decide(RULES.apply(hunt, seat, move))
        if isinstance(action, Steal):
            yield from self.steal(hunt, move.to, action.victim)
            action = self._decide(self._imagine(seat))
        if isinstance(action, Dig) and self.view.from_bank:
            yield from self.dig_with_the_bank(seat, move.to)
        elif isinstance(action, Dig):
            yield from self.dig(seat, move.to)
        else:
            yield from self.end_turn(move.to)

    def finish_the_turn(self) -> Script:
        while self.look(None).on_board and self.match.people_to_act:
            view = self.view
            if view.phase is Phase.ROLL:
                return
            if view.phase is Phase.MOVE:
                yield from self.end_turn(view.pawns[self.match.to_act[0]])
            elif view.phase is Phase.TAKE and view.digging in self.hands.world.coins:
                assert view.digging is not None
                yield from self.open_well(view.digging, takes=True)
            else:
                yield from self.tap("ok")

    def roll(self, seat: int) -> Script:
        self.meant.append((seat, Roll()))
        yield from self.tap("roll")

    def let_the_turn_pass(self, turn: Turn, square: Square) -> Script:
        """The roll leads nowhere. Wait for the board to see that, and press OK if it does not."""
        for _ in range(round(_PATIENCE / GLANCE)):
            if self._turn != turn:
                return
            yield GLANCE
        if self._turn == turn:
            yield from self.end_turn(square)

    def carry_pawn(self, seat: int, to: Square) -> Script:
        yield from self.hands.move_pawn(seat, to)
        yield 0.4

    def steal(self, hunt: Hunt, square: Square, victim: int) -> Script:
        yield from self.propose(square)
        for _ in hunt.homes:
            offer = self.asked_to("steal")
            if offer and set(offer.squares) == {square, hunt.homes[victim]}:
                yield from self.tap("roll" if hunt.pawns[victim] == square else "ok")
                return
            yield from self.tap("next")

    def dig(self, seat: int, square: Square) -> Script:
        takes = square in self.hands.world.coins and not self.view.carrying[seat]
        self.end_dig(seat, takes)
        yield from self.open_well(square, takes)

    def dig_with_the_bank(self, seat: int, square: Square) -> Script:
        """The well is empty, and the board says whether there is a coin to take."""
        self.hands.lift_lid(square)
        yield 0.8
        self.end_dig(seat, takes=self.view.phase is Phase.TAKE)
        self.hands.shut_lid(square)
        yield 0.45

    def end_dig(self, seat: int, takes: bool) -> None:
        self.meant += [(seat, Take()), (seat, EndTurn())] if takes else [(seat, EndTurn())]

    def open_well(self, square: Square, takes: bool) -> Script:
        self.hands.lift_lid(square)
        yield 0.55
        if self.view.digging != square:
            # A lid that the last player has only just put back takes a longer look.
            yield 0.6
        if takes:
            self.hands.take_coin(square)
            yield 0.2
        self.hands.shut_lid(square)
        yield 0.35

    def end_turn(self, square: Square) -> Script:
        turn = self._turn
        yield from self.propose(square)
        if self.asked_to("steal"):
            yield from self.tap("back")
        if self._turn == turn and self.is_settled_on(square):
            yield from self.tap("ok")

    def propose(self, square: Square) -> Script:
        """Press until the right square flashes, since a pawn is not always sensed."""
        if not self.is_settled_on(square) and self.look(None).board.proposed is None:
            # Where no pawn is sensed, OK with nothing chosen may be taken for staying put.
            is_staying = square == self.view.pawns[self.match.to_act[0]]
            yield from self.tap("ok" if is_staying or self.hands.board.senses_pawns else "next")
        # Once round the nine squares that a roll can reach, declining a steal on each.
        for _ in range(18):
            if self.is_settled_on(square):
                return
            yield from self.tap("back" if self.asked_to("steal") else "next")

    def is_settled_on(self, square: Square) -> bool:
        return self.view.phase is not Phase.MOVE or self.look(None).board.proposed == square

    def do_as_prompted(self, prompt: SeenPrompt) -> Script:
        assert prompt.seat is not None
        hands, square = self.hands, prompt.squares[-1]
        pawn = hands.world.pawns[prompt.seat]
        if pawn is None or pawn.square != square:
            yield from self.carry_pawn(prompt.seat, square)
        elif prompt.code in ("lift_lid", "take_coin") and square not in hands.world.open_lids:
            hands.lift_lid(square)
            yield 0.3
        elif prompt.code != "lift_lid" and self._bots_coin_lies_in(square):
            hands.take_coin(square)
            yield 0.3
        elif square in hands.world.open_lids:
            hands.shut_lid(square)
            yield 0.3
        elif prompt.code in ("move_pawn", "finish_turn"):
            yield from self.tap("ok")

    @property
    def _turn(self) -> Turn:
        return self.view.round, self.view.turn

    def _bots_coin_lies_in(self, square: Square) -> bool:
        world = self.hands.world
        is_in_sight = square in world.open_lids and square in world.coins
        return is_in_sight and self.view.dug.get(square) == "empty"

    def _imagine(self, seat: int) -> Hunt:
        """Picture the game from what is on show, so as to think a move ahead of the referee."""
        self.look_at_the_table()
        view = self.view
        return Hunt(
            options=self.match.options,
            side=view.side,
            homes=view.homes,
            pawns=view.pawns,
            carrying=view.carrying,
            banked=view.banked,
            coins=frozenset(square for square, mark in view.dug.items() if mark == "coin"),
            dug=frozenset(view.dug),
            phase=view.phase,
            seat=seat,
            roll=view.roll,
        )

    def _decide(self, hunt: Hunt) -> HuntAction:
        # The imagined beach has no hidden coins, so the hints are read off the real one.
        view = replace(RULES.view(hunt, hunt.seat), hints=self.view.hints)
        actions = RULES.actions(hunt, hunt.seat)
        action: HuntAction = self.minds[hunt.seat].choose(view, actions, self.rng)
        self.meant.append((hunt.seat, action))
        return action
