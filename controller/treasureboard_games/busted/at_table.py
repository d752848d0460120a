"""Busted beside the board: the cards are on the phones, and the buzzer marks the drama."""

from collections.abc import Iterator, Sequence

from treasureboard.board.cues import Tune
from treasureboard.board.seats import Player
from treasureboard.board.text import joined, sentences, translator
from treasureboard.board.tunes import tune
from treasureboard.games.at_table import Score, Situation
from treasureboard.games.by_hand.no_tray import Choice, NoTray
from treasureboard.games.moves import Act, Moment
from treasureboard.games.words import listed
from treasureboard_games.busted.state import GoldMove, Museum, Nominate, Pass, Phase

tr = translator(__name__)

_ACCUSATION = "A5 - A5 - A5 -*3"
INNOCENT = tune(f"{_ACCUSATION} F5*2 C5*4", 70)
BUSTED = tune(f"{_ACCUSATION} D#6 A6 D#6 A6 D#6 A6*4", 70)
GOLD_MOVE = tune("F5 A5 C6 F6 A6 C7*4", 60)
STOCKTAKE = tune("B5*2 G5*2 B5*2 G5*3")

_LESSONS = {
    Phase.TURN: tr(
        "You win with one set, and no other cards. On your phone, discard up to three cards, "
        "or collect a discard, or accuse someone of hiding the bust."
    ),
    Phase.KEEP: tr("Look at your new card. You keep one set, and discard all the rest."),
    Phase.ACCUSER_SWAP: tr("In a swap, you give one card, and take the hidden card in the centre."),
    Phase.STOCKTAKE: tr("Tap a card of your set. All your other artefacts are discarded."),
}


class MuseumAtTable(NoTray[Museum]):
    def hint(self, state: Museum, names: Sequence[str]) -> str:
        name = names[0]
        if state.phase in (Phase.KEEP, Phase.STOCKTAKE):
            text = tr.plural(
                "{names}: choose a set to keep, on your phone.",
                "{names}: choose a set to keep, on your phone.",
                len(names),
                names=joined(", ", names),
            )
            if state.phase is Phase.KEEP:
                return text.aloud(tr("{name}, choose a set to keep.", name=name))
            return text.aloud(tr("Waiting for {names}.", names=listed(names)))
        text = tr("{name}: play on your phone.", name=name)
        if state.phase is Phase.ACCUSER_SWAP:
            return text.aloud(tr("{name}, swap a card, or pass.", name=name))
        if _may_swap(state):
            return text.aloud(tr("{name}, your turn. You may swap first.", name=name))
        return text.aloud(tr("{name}, your turn.", name=name))

    def lesson(self, state: Museum) -> str:
        if state.phase is Phase.TURN and state.is_busted:
            return tr("From now on, you only discard or collect.")
        if state.phase is Phase.TURN and _may_swap(state):
            return _LESSONS[Phase.ACCUSER_SWAP]
        return _LESSONS[state.phase]

    def choices(self, state: Museum, players: Sequence[Player]) -> Iterator[Choice]:
        """A turn has only a pass if the hand and the discards are empty, which everyone can see."""
        if list(self.rules.actions(state, state.seat)) == [Pass()]:
            hint = tr("{name}: press OK to pass.", name=players[state.seat].name)
            yield Choice(Pass(), hint=hint, is_usual=True)

    def score(self, situation: Situation[Museum]) -> Score:
        """How near anyone is to a set is secret, so there are no points."""
        museum = situation.state
        holdings = (
            tr.plural("{name} has one card.", "{name} has {n} cards.", len(hand), name=player.name)
            for player, hand in zip(situation.players, museum.hands, strict=True)
        )
        return Score(sentences(*holdings, tr("The bust is caught.") if museum.is_busted else None))

    def tune(self, moment: Moment[Museum]) -> Tune:
        before, after = moment.before, moment.after
        action = moment.move.action if isinstance(moment.move, Act) else None
        sound = GOLD_MOVE if isinstance(action, GoldMove) else ()
        if isinstance(action, Nominate):
            sound = BUSTED if after.is_busted else INNOCENT
        is_called = after.phase is Phase.STOCKTAKE and before.phase is not Phase.STOCKTAKE
        return sound + STOCKTAKE if is_called else sound


def _may_swap(museum: Museum) -> bool:
    return museum.seat in museum.swap_rights and bool(museum.hands[museum.seat])
