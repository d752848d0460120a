"""Someone who has just built the board, and does as the doctor says."""

from collections.abc import Callable
from typing import Protocol

from treasureboard.board.squares import squares
from treasureboard.board.tiles import Slot
from treasureboard.sim.hands.hands import Hands
from treasureboard.sim.hands.tiles import TileHands
from treasureboard.sim.people.company import AFTER_OK
from treasureboard.sim.stage import Script
from treasureboard.sim.workbench.truth import Truth

_TILE = 0b0001
_PATIENCE = 1.0
_THROW_TAKES = {"lights": 0.2, "die": 0.8, "flipper": 4.0}


class Instruction(Protocol):
    @property
    def part(self) -> str: ...
    @property
    def target(self) -> str: ...


class Maker:
    def __init__(
        self, hands: Hands, truth: Callable[[], Truth], asked: Callable[[], Instruction | None]
    ) -> None:
        self._hands = hands
        self._tiles = TileHands(hands)
        self._truth = truth
        self._asked = asked

    def follow(self) -> Script:
        """Carry out instructions until there are none."""
        while instruction := self._asked():
            yield from self._do(instruction.part, instruction.target)
            waited = 0.0
            while self._asked() is instruction and waited < _PATIENCE:
                waited += 0.05
                yield 0.05
            if self._asked() is instruction and instruction.part in ("lids", "halls", "racks"):
                yield from self._press("back")

    def _do(self, part: str, target: str) -> Script:
        hands = self._hands
        match part, target:
            case "start", _:
                hands.clear_the_table()
                hands.change(tray=hands.base, pawns=(None,))
                self._tiles.fill_box([_TILE])
                yield 1.0
                yield from self._press("ok")
            case "calibration", "bare" | "docked":
                if bool(hands.world.raised) == (target == "docked"):
                    yield from hands.dock_tray() if target == "docked" else hands.lift_tray()
                yield 1.0
                yield from self._press("ok")
            case "buttons", button:
                yield from self._press(button)
            case "lids", square:
                hands.lift_lid(square)
                yield 0.08
                hands.shut_lid(square)
                yield 0.04
            case "halls", square:
                yield from hands.move_pawn(0, square, in_the_air=0.12)
            case "racks", slot:
                yield from self._tiles.move(0, Slot(*map(int, slot.split())))
            case "lights" | "die" | "flipper", _:
                yield _THROW_TAKES[part]
                yield from self._press(
                    "ok" if self._sees(part, target, hands.world.tray) else "back"
                )

    def _sees(self, part: str, target: str, tray: int) -> bool:
        truth = self._truth()
        if part == "lights":
            return set(truth.lights) == {at for at in squares(tray) if at[0] == target}
        return target == (truth.die if part == "die" else truth.flipper)

    def _press(self, button: str) -> Script:
        yield from self._hands.press(button)
        yield AFTER_OK
