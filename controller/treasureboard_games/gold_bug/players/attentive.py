"""People who do as the board asks, and turn to the buttons where a sensor fails them."""

from collections.abc import Callable
from functools import cached_property
from typing import Literal

from treasureboard.sim.people import (
    GLANCE,
    NOTICING,
    Script,
    SeenPrompt,
    SimulatedPlayers,
)
from treasureboard_games.gold_bug import setting_up, tiles
from treasureboard_games.gold_bug.actions import (
    BugAction,
    Search,
    Spend,
    Summon,
)
from treasureboard_games.gold_bug.players import walking
from treasureboard_games.gold_bug.players.pieces import Pieces
from treasureboard_games.gold_bug.players.planning import Intent, town_of
from treasureboard_games.gold_bug.players.tidying import (
    Layout,
    is_untidy,
    is_upset,
    layout_on,
    tidy,
)
from treasureboard_games.gold_bug.state import BugView, Choice, Phase
from treasureboard_games.gold_bug.town import (
    SIDE,
    TOWN_SQUARE,
    Place,
    Squares,
    squares_of,
)

Way = Literal["hunter", "buttons", "phone"]
"""How a turn is begun. With the last two, the Hunters are moved afterwards."""

ABOUT_THE_PIECES = frozenset(
    {
        "pass_tiles",
        "check_tiles",
        "put_building",
        "put_right",
        "cannot_build",
        "use_reader",
        "move_pawn",
    }
)
_PATIENCE = 2.5
"""Seconds that they give the board to follow their hands."""
_HOLD = 1.0


class Attentive(SimulatedPlayers[BugView]):
    way: Way = "hunter"
    _swapping: tuple[int, Place, Intent] | None = None
    _is_founding = False
    _unanswerable: object = None

    @cached_property
    def pieces(self) -> Pieces:
        return Pieces(self.hands)

    def squares(self, place: Place) -> Squares:
        return squares_of(town_of(self.view), place)

    def forget(self) -> None:
        """Drop a turn that is half done. The next goes by the screens and the table alone."""
        self._swapping, self._is_founding, self._unanswerable = None, False, None

    def wait(self, is_done: Callable[[], object], seconds: float = _PATIENCE) -> Script:
        while seconds > 0 and self.look(None).on_board and not is_done():
            yield from self.glance()
            seconds -= GLANCE

    def glance(self) -> Script:
        yield GLANCE

    def hold_ok(self) -> Script:
        yield from self.hands.press("ok", seconds=_HOLD)
        yield NOTICING

    # Entering what no sensor has shown

    @property
    def has_a_fault(self) -> bool:
        """Then they make no move on a phone, to show that none is needed."""
        return bool(self.look(None).board.faults)

    def insist(self, seat: int, action: BugAction, is_done: Callable[[], object]) -> Script:
        """Enter an action again and again, until it has been taken."""
        while self.look(None).on_board and not is_done():
            step = self.match.step
            if needs_a_phone(action) or (self.way == "phone" and not self.has_a_fault):
                yield from self.send(seat, action)
            else:
                yield from self.pick(seat, action)
            if self.match.step != step:
                return
            yield from self.obey()
            yield from self.glance()

    def pick(self, seat: int, choice: Choice) -> Script:
        """Press Next until the phone shows this, and then OK. Give up if it does not come."""
        passed: set[Choice | None] = set()
        while (sensed := self.match_from(seat).sensed) and sensed.choice not in passed:
            if sensed.choice == choice:
                yield from self.tap("ok")
                return
            passed.add(sensed.choice)
            yield from self.tap("next")
        if passed and sensed and sensed.choice:
            yield from self.tap("roll")

    # Putting things right

    def layout(self) -> Layout:
        """Say where everything belongs, going by all the phones and any swap that is in hand."""
        layout = layout_on([self.view_from(seat) for seat in range(len(self.match.players))])
        if self._swapping and self.view.searching and self.view.phase is not Phase.EXTRA:
            seat, place, intent = self._swapping
            return layout.after_a_swap(seat, place, intent.leave, intent.take)
        return layout

    @property
    def is_untidy(self) -> bool:
        return not self._is_founding and is_untidy(self.pieces, self.layout())

    def tidy(self) -> Script:
        before = self.view
        yield from tidy(self.pieces, self.layout())
        yield NOTICING
        # To mend their own pile, the one who is due has to search it.
        if before.phase is Phase.ACT and before.turn is not None and self.view.searching:
            self.meant.append((before.turn, Search()))

    def settle(self) -> Script:
        """Put every piece where it belongs, and do all that the board asks."""
        if not self.look(None).on_board or self.view.phase is Phase.UNPACK:
            return
        if not self.hands.world.tiles:
            yield from self.unbox()
        yield from self.obey()
        while self.look(None).on_board and self.is_untidy:
            yield from self.tidy()
            yield from self.obey()
        for seat in self.match.to_act if self.look(None).on_board else ():
            if self.match_from(seat).sensed.choice:
                yield from self.tap("roll")
            if self.match_from(seat).sensed.reader and self.view.phase is not Phase.PLACE:
                yield from self.tap("back")
        yield from self.stand_the_hunters()

    def stand_the_hunters(self) -> Script:
        if self.look(None).on_board and not self.view.to_place:
            yield from walking.stand_the_hunters(self.pieces, self.view)

    def obey(self) -> Script:
        while (sight := self.look(None)).on_board and sight.prompt:
            if (reply := self.reply(sight.prompt)) is None:
                return
            yield from reply
            yield GLANCE

    def reply(self, prompt: SeenPrompt) -> Script | None:
        """Give a way to answer a prompt, unless playing on will."""
        view = self.view
        if prompt.code not in ABOUT_THE_PIECES or view.phase is Phase.UNPACK:
            return None
        if prompt.code == "move_pawn":
            return self._fetch_the_hunters(prompt)
        if "Roll drops the summons" in prompt.text:
            return self.tap("roll")
        if prompt.code == "pass_tiles":
            return self._run_the_errand(prompt)
        if self.is_untidy:
            return self.tidy()
        if prompt.code in ("check_tiles", "put_building"):
            return self._vouch(prompt)
        # What one hold of OK has not cleared is no obstacle to playing on.
        if view.phase is Phase.ACT and self._unanswerable != (asked := (prompt, view.turns)):
            self._unanswerable = asked
            return self._vouch(prompt)
        return None

    def _fetch_the_hunters(self, prompt: SeenPrompt) -> Script:
        yield from self.stand_the_hunters()
        if self.look(None).prompt == prompt:
            yield from self.tap("ok")

    def _vouch(self, prompt: SeenPrompt) -> Script:
        def is_content() -> bool:
            return self.look(None).prompt != prompt

        if prompt.code in ("check_tiles", "pass_tiles") and not is_content():
            yield from self.tap("ok")
        yield NOTICING
        if not is_content():
            yield from self.hold_ok()

    def _run_the_errand(self, prompt: SeenPrompt) -> Script:
        view, pieces = self.view, self.pieces
        place = next((plot.place for plot in view.town if plot.squares == prompt.squares), None)
        if self.is_untidy:
            yield from self.tidy()
        elif place:
            yield from pieces.lift(place)
            yield 0.4
            yield from pieces.stand(place, prompt.squares)
        elif prompt.seat is not None:
            # With nothing to hand over, a tile goes there and back for show.
            for tile in pieces.kinds_at(prompt.seat)[:1]:
                yield from pieces.carry(tile, prompt.seat, "hand")
                yield from pieces.carry(tile, "hand", prompt.seat)
        yield NOTICING
        yield from self._vouch(prompt)

    def mix_the_tiles(self) -> None:
        seats = range(len(self.match.players))
        ids = setting_up.ids_in_play(self.match.options, len(seats))
        hunters = (tile for seat in seats for tile in tiles.starting_card(seat))
        self.pieces.unbox((*tiles.ALL_CLUES, *ids, *hunters))

    def unbox(self) -> Script:
        pieces, world = self.pieces, self.hands.world
        self.mix_the_tiles()
        if world.tray != SIDE or world.pawns or is_upset(self.hands):
            yield from self.hands.shake(SIDE, 0)
        for seat in range(len(self.match.players)):
            yield from pieces.flick(tiles.starting_card(seat), "box", seat)
        yield from pieces.stand("square", TOWN_SQUARE.squares)

    def press_ok_unless(self, is_done: Callable[[], object]) -> Script:
        yield from self.wait(is_done)
        yield from self.obey()
        if self.look(None).on_board and not is_done():
            yield from self.tap("ok")


def needs_a_phone(action: BugAction) -> bool:
    """Whether the buttons alone cannot enter it."""
    return isinstance(action, Summon) or (isinstance(action, Spend) and action.symbol is not None)
