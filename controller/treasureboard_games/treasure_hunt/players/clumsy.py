"""People fumbling through Treasure Hunt."""

from collections import Counter
from collections.abc import Collection, Generator

from treasureboard.board.squares import Square
from treasureboard.sim.people import (
    NOTICING,
    Clumsy,
    Script,
    SeenPrompt,
)
from treasureboard_games.treasure_hunt.players.careful import Players, Turn
from treasureboard_games.treasure_hunt.rules import RULES
from treasureboard_games.treasure_hunt.state import (
    Dig,
    EndTurn,
    Hunt,
    HuntSecrets,
    HuntView,
    MoveTo,
    Phase,
    Roll,
    Steal,
    Take,
)

_MOST_TRIES_AT_A_LID = 3
_READING_A_ROLL = 1.2


class ClumsyPlayers(Clumsy[HuntView], Players):
    usual_prompts = frozenset({"steal"})
    can_start_anywhere = True
    _digging: tuple[Square, bool, bool] | None = None
    """The square that they mean to dig, whether it holds a coin, and whether they take it."""
    _left_by_the_referee: frozenset[Square] | None = None
    """Where it buried the coins, less those that they have taken since."""

    def within_reach(self) -> Collection[Square]:
        view = self.view
        return () if view.turn is None else view.reach or [view.pawns[view.turn]]

    def public_squares(self) -> Collection[Square]:
        view = self.view
        return {*view.homes, *view.pawns, *view.dug, *self.within_reach()}

    def agrees_with(self, secrets: HuntSecrets) -> bool:
        if self.view.from_bank:
            if self._left_by_the_referee is None:
                self._left_by_the_referee = frozenset(secrets.coins)
            return set(secrets.coins) == self._left_by_the_referee
        return set(secrets.coins) == self.hands.world.coins.keys()

    def forget(self) -> None:
        super().forget()
        self._digging = self._left_by_the_referee = None

    def take_turn(self, seat: int) -> Script:
        if not self.has_lost_track:
            yield from super().take_turn(seat)
            return
        turn, unfelt = self._turn, Counter[Square]()
        while self.look(None).on_board and self._turn == turn:
            if self.view.digging or self.asked_to("question"):
                yield from self._go_on_digging()
            elif self.hands.world.open_lids:
                yield from self.tidying.close_up()
            elif self.view.phase is Phase.ROLL:
                yield from self.tap("roll")
            else:
                yield from self._go_on_moving(seat, unfelt)
            yield from self.heed()

    def _go_on_moving(self, seat: int, unfelt: Counter[Square]) -> Script:
        """Take one step. `unfelt` counts the lifts of each lid that have come to nothing."""
        hunt = self._imagine(seat)
        square, action = hunt.here, self._decide(hunt)
        if isinstance(action, MoveTo):
            square, action = action.to, self._decide(RULES.apply(hunt, seat, action))
        self.touched.add(square)
        yield from self.hands.move_pawn(seat, square)
        yield 0.4
        if isinstance(action, Steal):
            yield from Players.steal(self, hunt, square, action.victim)
        elif not isinstance(action, Dig) or unfelt[square] > _MOST_TRIES_AT_A_LID:
            yield from Players.end_turn(self, square)
        elif unfelt[square] or "press Next to dig" in getattr(self.look(None).prompt, "text", ""):
            unfelt[square] += 1
            yield from self._dig_by_buttons(square)
        else:
            unfelt[square] += 1
            self.hands.lift_lid(square)
            yield 1.2

    def _dig_by_buttons(self, square: Square) -> Script:
        if self.view.phase is Phase.MOVE:
            yield from self.propose(square)
            if self.asked_to("steal"):
                yield from self.tap("back")
            if "press OK to move" not in self.look(None).hint:
                yield from self.tidying.hold("next", "ok")
            yield from self.tap("ok")
        if self.asked_to("steal"):
            yield from self.tap("back")
        if self.asked_to("finish_turn"):
            yield from self.tap("next")

    def _go_on_digging(self) -> Script:
        hands, view, question = self.hands, self.view, self.asked_to("question")
        square = view.digging or (question.squares[0] if question else view.pawns[0])
        has_coin = square in hands.world.coins
        if not view.digging:
            yield from self.tap("ok" if has_coin else "back")
        elif has_coin and view.phase is Phase.TAKE and not view.from_bank:
            if square not in hands.world.open_lids:
                hands.lift_lid(square)
                yield 0.5
            hands.take_coin(square)
            yield 0.4
        elif hands.world.open_lids:
            yield from self.tidying.close_up()
        else:
            yield 1.0
            yield from self.tap("ok") if self.view.digging else ()

    def answer(self, prompt: SeenPrompt) -> Script | None:
        if prompt.code != "question" or self.has_lost_track:
            return None
        square, has_coin, takes = self._digging or (None, False, False)
        if self.view.phase is Phase.TAKE:
            if square and takes and square in self.hands.world.coins:
                return self._dig_again(square, takes)
            return self.tap("ok" if takes else "back")
        return self.tap("ok" if has_coin else "back")

    def heed(self) -> Script:
        square, _, takes = self._digging or (None, False, False)
        if square and takes and self.view.digging:
            self.buried.discard(square)
        yield from super().heed()

    def roll(self, seat: int) -> Script:
        coin_mishaps = [] if self.view.from_bank else self.coin_mishaps
        mishaps = [*self.mishaps, *coin_mishaps, self._knock_a_pawn_over]
        yield from self.meddle(0.25, mishaps)
        self.meant.append((seat, Roll()))
        turn = self._turn
        while self._turn == turn and self.view.phase is Phase.ROLL:
            yield from self.tap("roll")
            yield from self.heed()
        yield from self.meddle(0.2, mishaps)

    def let_the_turn_pass(self, turn: Turn, square: Square) -> Script:
        if self.slips(0.3):
            # Out of habit, they propose staying and confirm it, without looking.
            yield from self.tap("ok")
            yield from self.tap("ok")
        yield from super().let_the_turn_pass(turn, square)
        yield from self.heed()

    def carry_pawn(self, seat: int, to: Square) -> Script:
        self.touched.add(to)
        if self.slips(0.1):
            yield from self._slide(seat)
        self.hands.lift_pawn(seat)
        yield self.rng.uniform(0.3, 0.6)
        if self.slips(0.05):
            self.hands.bump()
            yield self.rng.uniform(0, 0.6)
        self.hands.set_pawn(seat, to)
        yield 0.4
        yield from self.meddle(0.1, [*self.small_mishaps, self._knock_a_pawn_over])

    def steal(self, hunt: Hunt, square: Square, victim: int) -> Script:
        while self.view.phase in (Phase.MOVE, Phase.STEAL):
            yield from super().steal(hunt, square, victim)
            yield from self.heed()

    def end_turn(self, square: Square) -> Script:
        seat, step, turn = self.match.to_act[0], self.match.step, self._turn
        if self.view.phase is Phase.MOVE and self.slips(0.2):
            yield from self._think_twice(seat, square)
        elif square == self.view.pawns[seat] and self._is_left_to_the_next() and self.slips(0.5):
            yield _READING_A_ROLL
            yield from self.tap("roll")
            if self._turn != turn:
                return
        while self._turn == turn:
            yield from super().end_turn(square)
            yield from self.heed()
        is_plain = self.match.step == step + 2 and not self.look(None).board.faults
        if is_plain and not self.match.over and self.slips(0.05):
            yield from self._undo(seat, square, turn)

    def dig_with_the_bank(self, seat: int, square: Square) -> Script:
        turn, takes = self._turn, False
        self.touched.add(square)
        while self._turn == turn:
            if not self.view.digging:
                takes = yield from self._look_for_gold(square)
            elif self.asked_to("finish_turn"):
                yield from self.tap("ok")
            yield 0.45
            yield from self.heed()
        self.end_dig(seat, takes)
        if takes and self._left_by_the_referee:
            self._left_by_the_referee -= {square}

    def _look_for_gold(self, square: Square) -> Generator[float, None, bool]:
        """Lift a lid and put it back. Say whether they took a coin from the bank meanwhile."""
        hands = self.hands
        hands.lift_lid(square)
        yield self.rng.uniform(0.6, 1.2)
        while self.asked_to("not_stored"):
            yield 0.5
        takes = self.view.phase is Phase.TAKE
        if takes and self.slips(0.3):
            yield from self.tap("back")
            takes = "leaves the coin" not in self.look(None).hint
        if self.view.digging and self.slips(0.1):
            # The lid rocks before it seats.
            hands.shut_lid(square)
            yield self.rng.uniform(0.03, 0.15)
            hands.lift_lid(square)
            yield self.rng.uniform(0.03, 0.3)
        hands.shut_lid(square)
        if self.view.digging and self.slips(0.15):
            yield self.rng.uniform(0, 0.1)
            yield from hands.press("roll")
        return takes

    def open_well(self, square: Square, takes: bool) -> Script:
        turn = self._turn
        self.touched.add(square)
        self._digging = square, square in self.buried, takes
        yield from self._fumble_at(square, takes)
        while self._turn == turn:
            yield from self.heed()
            if self.view.phase is Phase.END and not self.view.digging:
                # The tray was shaken in mid-dig, and any coin that they held went back in.
                if takes:
                    self.meant.remove((self.match.to_act[0], Take()))
                takes, self._digging = False, None
                yield from self.tap("ok")
            elif self._turn == turn:
                yield from self._dig_again(square, takes)
        if takes:
            self.buried.discard(square)
        self._digging = None
        if takes and square in self.hands.world.coins:
            # It lies askew, where a digital sensor cannot see it, and the lid slipped shut on it.
            yield from self.reach_into(square, self.hands.take_coin)
        if takes and self.view.phase is Phase.ROLL and self.slips(0.1):
            yield from self.drop_a_coin_elsewhere()
            yield NOTICING
        yield from self.heed()

    def _is_left_to_the_next(self) -> bool:
        return "To stay, let " in self.look(None).hint

    def _fumble_at(self, square: Square, takes: bool) -> Script:
        hands = self.hands
        hands.lift_lid(square)
        yield self.rng.uniform(0.5, 0.9)
        if square in hands.world.coins and self.slips(0.3):
            hands.take_coin(square)
            yield 0.8
            if not takes and self.slips(0.5):
                # A carrier makes off with a second coin, and has to be told.
                hands.shut_lid(square)
                yield NOTICING
                return
            hands.put_coin(square, askew=self.slips(0.3))
            yield 0.8
        # Otherwise the lid slips shut on the coin.
        if takes and not self.slips(0.2):
            hands.take_coin(square)
            yield self.rng.uniform(0.05, 0.4)
        hands.shut_lid(square)
        if square not in hands.world.coins and self.slips(0.15):
            yield self.rng.uniform(0, 0.1)
            yield from hands.press("roll")
            yield 0.3
        elif self.view.digging and self.slips(0.2):
            yield self.rng.uniform(0.1, 1)
            yield from self.set_straight(square)
        yield 0.35

    def _dig_again(self, square: Square, takes: bool) -> Script:
        """The turn has not ended: the lid slipped, or a sensor has failed."""
        hands, turn = self.hands, self._turn
        yield 0.5
        if self._turn != turn:
            return
        if not self.view.digging or (takes and square in hands.world.coins):
            hands.lift_lid(square)
            yield 0.6
            if takes and square in hands.world.coins and self.view.digging:
                hands.take_coin(square)
                yield 0.3
            hands.shut_lid(square)
            yield 0.4
        elif self.asked_to("finish_turn"):
            yield from self.tap("ok")

    def _undo(self, seat: int, square: Square, turn: Turn) -> Script:
        """Take the move back, and then think better of that and make it again."""
        yield from self.hold("back")
        yield from self.heed()
        if self._turn == turn:
            if self.view.phase is Phase.MOVE:
                self.meant.append((seat, MoveTo(square)))
                yield from self.tap("next")
            self.meant.append((seat, EndTurn()))
            self.touched.add(square)
            yield from self.end_turn(square)

    def _think_twice(self, seat: int, square: Square) -> Script:
        """Try another square, come back, and press OK without looking at the lights."""
        others = [at for at in self.view.reach if at != square and at not in self.view.pawns]
        if not others or not self.hands.board.senses_pawns or self.look(None).prompts:
            return
        self.touched.update((square, other := self.rng.choice(others)))
        yield from self.hands.move_pawn(seat, other)
        yield 0.6
        if self.look(None).board.proposed == other:
            yield from self.hands.move_pawn(seat, square, self.rng.uniform(0.2, 0.5))
            yield from self.tap("ok")
        else:
            yield from self.hands.move_pawn(seat, square)
        yield 0.5

    def _slide(self, seat: int) -> Script:
        """Drag the pawn over other squares on the way, resting on each."""
        for _ in range(self.rng.randint(1, 3)):
            near = sorted(self.within_reach()) if self.rng.random() < 0.7 else [self.any_square()]
            self.touched.add(square := self.rng.choice(near))
            yield from self.hands.move_pawn(seat, square, in_the_air=self.rng.uniform(0.05, 0.3))
            yield self.rng.uniform(0.1, 0.6)

    def _knock_a_pawn_over(self) -> Script:
        seat = self.rng.randrange(len(self.hands.world.pawns))
        if pawn := self.hands.world.pawns[seat]:
            self.touched.add(pawn.square)
            yield from self.hands.move_pawn(seat, pawn.square, self.rng.uniform(0.3, 1.5))
