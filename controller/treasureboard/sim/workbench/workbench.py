"""The workbench: one move of the simulated hands at a time, for a page, a program or a test."""

from treasureboard.board.squares import Square, squares
from treasureboard.sim.chosen_rolls import ChosenRolls
from treasureboard.sim.faults import NEEDS_SQUARE, TAKES_RACK, TAKES_SQUARE, Faults
from treasureboard.sim.hands.buildings import BuildingHands
from treasureboard.sim.hands.hands import TAP_SECONDS, Hands
from treasureboard.sim.hands.tiles import TileHands
from treasureboard.sim.people.lookup import players_of
from treasureboard.sim.people.players import AFTER_OK, AFTER_ROLL, GLANCE
from treasureboard.sim.people.screens import Screens
from treasureboard.sim.script_runner import ImpossibleError, Script
from treasureboard.sim.workbench import places, verbs

# Long enough for the referee to sense the change and, if it is wrong, to say so.
_SENSED = 0.75
_SENSED_SOONER = {verbs.NextRoll: 0.0, verbs.SwitchFault: 0.2, verbs.LiftLid: 0.6}
_SENSED_AS_AMISS = 1.0
_MOST_GLANCES_AT_A_THROW = 60
_USUAL_COINS = 7


class Workbench:
    def __init__(self, hands: Hands, faults: Faults, dice: ChosenRolls, screens: Screens) -> None:
        self._hands = hands
        self._faults = faults
        self._dice = dice
        self._look = screens.look
        self._bury_again = screens.bury_again

    def script(self, verb: verbs.Verb) -> Script:
        yield from self.set_out_pawns()
        if isinstance(verb, verbs.Press):
            yield from self._press(verb)
            return
        yield from self._move(verb)
        if verb.ms is not None:
            yield verb.ms / 1000
            return
        is_amiss = isinstance(verb, verbs.MoveTile) and verb.fit != "seated"
        yield _SENSED_AS_AMISS if is_amiss else _SENSED_SOONER.get(type(verb), _SENSED)
        yield from self.set_out_pawns()

    def set_out_pawns(self) -> Script:
        if match := self._look(None).on_board:
            yield from players_of(match.game).set_out_pawns(self._hands, match)

    def _move(self, verb: verbs.Verb) -> Script:
        hands = self._hands
        match verb:
            case verbs.Shake():
                yield from self._shake(verb)
            case verbs.MovePawn(start, to):
                match = self._look(None).on_board
                yield from hands.move_pawn(hands.pawn_on(start, match.to_act if match else ()), to)
            case verbs.PlacePawn(square):
                yield from self._place_pawn(square)
            case verbs.MoveTile() | verbs.PlaceBuilding() | verbs.LiftBuilding():
                yield from self._carry(verb)
            case verbs.MoveHunter(seat, name) if name:
                yield from BuildingHands(hands).move_hunter(seat, name)
            case verbs.LiftTray(edge):
                yield from hands.lift_tray(edge)
            case verbs.DockTray():
                yield from hands.dock_tray()
            case verbs.NextRoll():
                self._load(verb)
            case verbs.SwitchFault():
                self._switch(verb)
            case verbs.Reset():
                hands.clear_the_table()
                self._faults.on = ()
                self._dice.clear()
            case _:
                self._touch(verb)

    def _load(self, verb: verbs.NextRoll) -> None:
        def match_id() -> str | None:
            match = self._look(None).match
            return match.id if match else None

        meant = match_id()
        self._dice.load(verb.face, is_wanted=lambda: not verb.this_match or match_id() == meant)

    def _place_pawn(self, square: Square | None) -> Script:
        hands = self._hands
        if self._look(None).on_board:
            raise ImpossibleError("The pawns are in a match. Use move_pawn.")
        if square:
            hands.check_on_tray(square)
        hands.change(pawns=(None,) if square else ())
        if square:
            yield from hands.move_pawn(0, square)

    def _touch(self, verb: verbs.Verb) -> None:
        hands = self._hands
        match verb:
            case verbs.LiftLid(square):
                hands.lift_lid(square)
            case verbs.LayLid(square, on):
                hands.lay_lid(square, on)
            case verbs.ShutLid(square):
                hands.shut_lid(square)
            case verbs.TakeCoin(square) | verbs.PutCoin(square) if self._uses_bank(square):
                hands.reach(square, must_be_open=True)
            case verbs.TakeCoin(square):
                hands.take_coin(square)
            case verbs.PutCoin(square, askew):
                hands.put_coin(square, askew)
            case verbs.OpenCover() | verbs.ShutCover():
                hands.slide_cover(to_open=isinstance(verb, verbs.OpenCover))
            case verbs.MoveHunter(seat):
                BuildingHands(hands).lift_hunter(seat)
            case verbs.Bump(square):
                hands.bump(square)

    def _carry(self, verb: verbs.MoveTile | verbs.PlaceBuilding | verbs.LiftBuilding) -> Script:
        buildings = BuildingHands(self._hands)
        match verb:
            case verbs.PlaceBuilding(name, on):
                return buildings.place(name, on)
            case verbs.LiftBuilding(name, away):
                return buildings.put_away(name) if away else buildings.lift(name)
            case verbs.MoveTile():
                return self._move_tile(verb)

    def _move_tile(self, verb: verbs.MoveTile) -> Script:
        tiles, start, to = TileHands(self._hands), places.parse(verb.start), places.parse(verb.to)
        lying = tiles.in_rack(start) if isinstance(start, int) else tiles.at(start)
        wanted = [n for n in lying if verb.code in (None, self._hands.world.tiles[n].code)]
        if isinstance(to, int):
            to = tiles.free_slot(to)
        if not wanted and start == "box" and verb.code is not None:
            tiles.check_room(to, verb.fit)
            wanted = [tiles.add_to_box(verb.code)]
        if not wanted:
            which = "No tile" if verb.code is None else f"No tile with code {verb.code}"
            raise ImpossibleError(f"{which} is at {verb.start}. The box gives any that is named.")
        return tiles.move(wanted[0], to, verb.fit)

    def _shake(self, shake: verbs.Shake) -> Script:
        side, count = self._hands.world.tray, _USUAL_COINS
        if match := self._look(None).on_board:
            side, count = players_of(match.game).tray_for(match)
        coins = count if shake.coins is None else shake.coins
        board = self._hands.board
        if not board.trays:
            # A smaller game may lie in the board's corner.
            side = board.side if shake.side in (None, side) else shake.side
        elif shake.side:
            side = shake.side
        if board.is_ever_shaken or side != board.side:
            side = side if shake.side else min(side, board.side)
            yield from self._hands.shake(side, coins if board.senses_coins else 0)
        if isinstance(coins, list):
            yield from self._choose_burial(coins)

    def _choose_burial(self, coins: list[Square]) -> Script:
        """They count for a match that has yet to see a roll, and otherwise for the next."""
        board = self._hands.board
        if board.senses_coins and self._look(None).board.link != "down":
            return
        for square in coins:
            self._hands.check_on_tray(square)
        if board.trays:
            yield _SENSED
        self._dice.coin_squares, self._dice.objection = coins, None
        answer = self._bury_again(self._hands.world.tray)
        while not answer.done():
            yield GLANCE
        if self._dice.objection:
            raise ImpossibleError(self._dice.objection)

    def _uses_bank(self, square: Square) -> bool:
        """A coin that the referee buried is in no well, so taking it moves nothing on the board."""
        match = self._look(None).on_board
        is_imagined = bool(match and getattr(match.view, "from_bank", False))
        world, board = self._hands.world, self._hands.board
        return not board.senses_coins or (is_imagined and square not in world.coins)

    def _press(self, press: verbs.Press) -> Script:
        seconds = TAP_SECONDS if press.ms is None else press.ms / 1000
        yield from self._hands.press(*press.button.split("+"), seconds=seconds)
        yield AFTER_ROLL if press.button == "roll" else AFTER_OK
        for _ in range(_MOST_GLANCES_AT_A_THROW):
            board = self._look(None).board
            if board.die and board.flipper:
                break
            yield GLANCE
        if press.button == "roll":
            yield GLANCE  # The lights follow once the throw has landed.
        yield from self.set_out_pawns()

    def _switch(self, verb: verbs.SwitchFault) -> None:
        fault, square = verb.name, verb.square
        if fault not in self._faults.possible:
            raise ImpossibleError(f"This board has no part that the fault {fault} could befall.")
        if square is None and verb.on and fault in NEEDS_SQUARE:
            raise ImpossibleError(f"The fault {fault} needs a square. Name one.")
        if square is not None and fault not in TAKES_SQUARE:
            raise ImpossibleError(f"The fault {fault} has no square. Leave it out.")
        if square is not None and square not in squares(self._hands.base):
            raise ImpossibleError(f"The base has no square {square}.")
        if verb.rack is not None and fault not in TAKES_RACK:
            raise ImpossibleError(f"The fault {fault} has no rack. Leave it out.")
        self._faults.switch(fault, verb.on, square or verb.rack)
