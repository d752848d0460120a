"""Crack on the Treasure beside the board: Roll throws every toss, and the flipper shows it."""

from collections.abc import Iterator, Mapping, Sequence

from treasureboard.board.cues import Tune
from treasureboard.board.seats import Player
from treasureboard.board.tunes import tune
from treasureboard.games.by_hand.no_tray import Choice, NoTray
from treasureboard.games.moves import Moment
from treasureboard_games.crack_on_the_treasure import sailing
from treasureboard_games.crack_on_the_treasure.state import (
    Attack,
    Cultivate,
    EndTurn,
    Fight,
    Happened,
    Jump,
    Phase,
    Retreat,
    Sacrifice,
    Sail,
    Search,
    Toss,
    Voyage,
    VoyageAction,
)

HEADS = tune("G5 D6*2", 70)
TAILS = tune("D5 G4*2", 70)
TO_ARMS = tune("D5 - D5 D5 A5*3", 70)
TREASURE = tune("D6 F#6 A6 D7 A6 D7*3", 70)
SHIPWRECK = tune("A5 F5 D5 A#4 A4*4")
WAVE = tune("C4 E4 A4 C5 A4 E4 C4*3", 80)

# Where several things follow from one move, the first of these is heard.
_SOUNDS = {
    Happened.TOOK_TREASURE: TREASURE,
    Happened.RESPAWNED: SHIPWRECK,
    Happened.ELIMINATED: SHIPWRECK,
    Happened.WAVE: WAVE,
}
_TOSSES: Mapping[VoyageAction, Choice] = {
    choice.action: choice
    for choice in (
        Choice(Attack(), "attack", throws=True, is_usual=True),
        Choice(Search(), "search for the treasure", throws=True, is_usual=True),
        Choice(Retreat(), "retreat", throws=True),
        Choice(Sacrifice(), "sacrifice a crewmate", throws=True),
    )
}
_ON_A_SCREEN = {
    Phase.PLACE: "lay something on the map",
    Phase.AIM: "aim the current on the map",
    Phase.BUILD: "choose a ship on a screen",
    Phase.JUMP: "tap a whirlpool on the map",
}


class VoyageAtTable(NoTray[Voyage]):
    def errand(self, state: Voyage) -> str:
        return _ON_A_SCREEN.get(state.phase, "tap a hex on the map to sail there")

    def choices(self, state: Voyage, players: Sequence[Player]) -> Iterator[Choice]:
        if state.phase in (Phase.PLACE, Phase.AIM, Phase.BUILD):
            return
        routes = sailing.routes(state)
        actions = self.rules.actions(state, state.seat)
        idling = _idling(actions)
        for action in actions:
            match action:
                case Toss():
                    yield Choice(action, f"toss for the {state.stake}", throws=True, is_usual=True)
                case Sail(to):
                    yield Choice(action, f"sail to {to} for {routes[to].cost}", square=to)
                case Jump(to):
                    yield Choice(action, f"jump to {to}", square=to)
                case Fight(rival):
                    yield Choice(action, f"fight {players[rival].name}")
                case EndTurn():
                    yield Choice(action, "end your turn", is_usual=action == idling)
                case Cultivate():
                    yield Choice(action, "cultivate", throws=True, is_usual=action == idling)
                case _:
                    yield _TOSSES[action]

    def tune(self, moment: Moment[Voyage]) -> Tune:
        before, after = moment.before, moment.after
        happened = {news.what for news in after.news}
        sound = next((sound for what, sound in _SOUNDS.items() if what in happened), ())
        if after.tossed:
            return sound or (HEADS if after.tossed.side == "heads" else TAILS)
        return TO_ARMS if before.foe is None and after.foe is not None else sound


def _idling(actions: Sequence[VoyageAction]) -> VoyageAction | None:
    """Give what a ship does at one press when it has nowhere to go and nobody to fight."""
    if any(isinstance(action, Sail | Jump | Fight | Search) for action in actions):
        return None
    return Cultivate() if Cultivate() in actions else EndTurn()
