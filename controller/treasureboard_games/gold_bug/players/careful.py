"""People playing The Gold Bug with care, who need a phone only to send the police."""

from treasureboard.games.tuples import without
from treasureboard.sim.people import (
    NOTICING,
    Script,
    SeenMatch,
    Under,
)
from treasureboard_games.gold_bug.actions import (
    BugAction,
    Done,
    Pay,
    Search,
    Summon,
)
from treasureboard_games.gold_bug.players import walking
from treasureboard_games.gold_bug.players.attentive import needs_a_phone
from treasureboard_games.gold_bug.players.planning import Intent, plan_search
from treasureboard_games.gold_bug.players.restoring import Restorers
from treasureboard_games.gold_bug.players.sketch import sketch
from treasureboard_games.gold_bug.state import Phase, SummonForClue
from treasureboard_games.gold_bug.tiles import CARD_SLOTS, CLUES, HUNTER_TILES, clues_among
from treasureboard_games.gold_bug.town import (
    SIDE,
    Place,
)

_LEFT_TO_STAND = 1.8


class Players(Restorers):
    @staticmethod
    def tray_for(match: SeenMatch) -> tuple[int, int]:
        return SIDE, 0

    def sketch(self) -> list[str]:
        return sketch(self.view)

    def play_a_turn(self) -> Script:
        if self.look(None).on_board:
            yield from self.take_turn(self.view.turn or 0)

    def take_turn(self, seat: int) -> Script:
        """Play to the end of the turn or the placement under way, however the table lies."""

        def progress() -> object:
            view = self.view
            return view.turns, view.to_place, view.phase in (Phase.UNPACK, Phase.SPARES)

        began = progress()
        yield from self.settle()
        while self.look(None).on_board and progress() == began:
            view = self.view
            if view.turn is None:
                yield from self.unpack() if view.to_place else self.fill_the_square()
            elif view.to_place:
                yield from self.found(view.turn)
            elif view.searching:
                yield from self.search(view.turn, view.searching)
            else:
                yield from self.act(self.match.to_act[0])
            self.forget()
            # A turn that is over is left as it lies, unless the board asks: it may be audited.
            yield from self.settle() if progress() == began else self.obey()

    def act(self, seat: int) -> Script:
        match = self.match_from(seat)
        offered = [it for it in match.actions if not (self.has_a_fault and needs_a_phone(it))]
        if not match.actions:
            # Play has moved on while they were busy with something else.
            return
        action = self.choose(seat, offered or match.actions)
        if isinstance(action, Summon) and self.way != "phone":
            yield from self.summon(seat, action)
            return
        self.meant.append((seat, action))

        def is_taken() -> bool:
            return self.match.step != match.step

        if action == Search() and "to search it" in self.look(None).hint:
            yield from self.begin_to_search(seat, here := match.view.hunters[seat])
            yield from self.wait(is_taken)
            if not is_taken():
                yield from self.pieces.stand(here, self.squares(here))
                yield NOTICING
        elif self.way == "hunter":
            yield from self.walk(seat, action)
        yield from self.insist(seat, action, is_taken)
        yield from self._end_the_action()

    def _end_the_action(self) -> Script:
        self.look_at_phones()
        if not self.view.searching:
            yield from self.stand_the_hunters()
        yield 0.3

    def walk(self, seat: int, action: BugAction) -> Script:
        for whose, place in walking.carries(self.view, seat, action):
            yield from self.pieces.carry_hunter(whose, place)

    def summon(self, seat: int, call: Summon) -> Script:
        """Announce it and pass the tiles. If the board does not follow, the turn is begun again."""
        turns, rival, pieces = self.view.turns, call.rival, self.pieces
        owed = clues_among(pieces.kinds_at(rival)) if call.symbol else ()
        paid = call.symbol if call.symbol in owed else self.rng.choice([*owed] or [None])

        def is_taken() -> bool:
            return self.view.turns > turns

        yield from self.walk(seat, call)
        yield from self.pick(seat, SummonForClue(rival) if call.symbol else call)
        if not self.asked_to("pass_tiles"):
            return
        yield from pieces.carry(HUNTER_TILES[rival], seat, "hand")
        if paid:
            yield from pieces.carry(paid, rival, seat)
        if len(pieces.kinds_at(rival)) < CARD_SLOTS:
            yield from pieces.carry(HUNTER_TILES[rival], "hand", rival)
        yield from self.wait(is_taken)
        yield from self.obey()
        if is_taken() and call.symbol:
            self.meant += [(seat, Summon(rival, symbol=paid or CLUES[0])), (rival, Pay(paid))]
        elif is_taken():
            self.meant.append((seat, call))
        yield from self._end_the_action()

    def begin_to_search(self, seat: int, place: Place) -> Script:
        """Some take the Hunters off the roof first, and some lift it with them on."""
        for whose, at in enumerate(self.view.hunters) if self.rng.random() < 0.5 else ():
            if at == place:
                self.pieces.buildings.lift_hunter(whose)
                yield NOTICING
        yield from self.reach_for(place)

    def reach_for(self, place: Place) -> Script:
        """Lift a building, and not so soon that it is only being set straight."""
        if place in self.pieces.just_down:
            yield _LEFT_TO_STAND
            self.pieces.just_down.clear()
        yield from self.pieces.lift(place)

    def search(self, seat: int, place: Place) -> Script:
        view = self.view_from(seat)
        intent = plan_search(self.minds[seat], view, self.rng)
        self.meant += [(seat, action) for action in intent.actions]

        def is_over() -> bool:
            return self.view.turns > view.turns

        yield from self.pieces.lift(place)
        yield 0.4
        yield from self.swap(seat, place, intent)
        self._swapping = seat, place, intent
        yield from self.put_back(place)
        yield NOTICING
        yield from self.obey()
        if intent.actions[-1] == Done() and not is_over():
            yield from self.tap("ok")
        yield from self.wait(is_over)
        if intent.actions == [Done()]:
            yield from self.press_ok_unless(is_over)
        self._swapping = None if is_over() else self._swapping
        for action in intent.actions:
            yield from self.insist(seat, action, is_over)
        yield from self._end_the_action()

    def put_back(self, place: Place) -> Script:
        yield from self.pieces.stand(place, self.squares(place))

    def swap(self, seat: int, place: Place, intent: Intent) -> Script:
        for tile in without(intent.leave, without(intent.leave, self.pieces.kinds_at(seat))):
            yield from self.pieces.carry(tile, seat, Under(place))
        there = self.pieces.kinds_at(Under(place))
        for tile in without(intent.take, without(intent.take, there)):
            yield from self.pieces.carry(tile, Under(place), seat)
