"""Busted beside the board: the cards are on the phones, and the buzzer marks the drama."""

from collections.abc import Iterator, Sequence

from treasureboard.board.cues import Tune
from treasureboard.board.seats import Player
from treasureboard.board.tunes import tune
from treasureboard.games.by_hand.no_tray import Choice, NoTray
from treasureboard.games.moves import Act, Moment
from treasureboard_games.busted.state import GoldMove, Museum, Nominate, Pass, Phase

_ACCUSATION = "A5 - A5 - A5 -*3"
INNOCENT = tune(f"{_ACCUSATION} F5*2 C5*4", 70)
BUSTED = tune(f"{_ACCUSATION} D#6 A6 D#6 A6 D#6 A6*4", 70)
GOLD_MOVE = tune("F5 A5 C6 F6 A6 C7*4", 60)
STOCKTAKE = tune("B5*2 G5*2 B5*2 G5*3")


class MuseumAtTable(NoTray[Museum]):
    def errand(self, state: Museum) -> str:
        if state.phase in (Phase.KEEP, Phase.STOCKTAKE):
            return "choose a set to keep, on your phone"
        return "play on your phone"

    def choices(self, state: Museum, players: Sequence[Player]) -> Iterator[Choice]:
        """A turn has only a pass if the hand and the discards are empty, which everyone can see."""
        if list(self.rules.actions(state, state.seat)) == [Pass()]:
            yield Choice(Pass(), "pass", is_usual=True)

    def tune(self, moment: Moment[Museum]) -> Tune:
        before, after = moment.before, moment.after
        action = moment.move.action if isinstance(moment.move, Act) else None
        sound = GOLD_MOVE if isinstance(action, GoldMove) else ()
        if isinstance(action, Nominate):
            sound = BUSTED if after.is_busted else INNOCENT
        is_called = after.phase is Phase.STOCKTAKE and before.phase is not Phase.STOCKTAKE
        return sound + STOCKTAKE if is_called else sound
