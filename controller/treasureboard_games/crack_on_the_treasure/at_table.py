"""Crack on the Treasure beside the board: Roll throws every toss, and the flipper shows it."""

from collections.abc import Iterator, Sequence

from treasureboard.board.cues import Tune
from treasureboard.board.seats import Player
from treasureboard.board.text import joined, sentences, translator
from treasureboard.board.tunes import tune
from treasureboard.games.at_table import Score, Situation
from treasureboard.games.by_hand.no_tray import Choice, NoTray
from treasureboard.games.moves import Moment
from treasureboard.games.words import listed
from treasureboard_games.crack_on_the_treasure import sailing
from treasureboard_games.crack_on_the_treasure.narration import muster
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
    Stake,
    Toss,
    Tossing,
    Voyage,
    VoyageAction,
)

tr = translator(__name__)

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
_LESSONS = {
    Phase.PLACE: tr("Fill the sea with dangers and loot. Pick a thing, and tap where it goes."),
    Phase.AIM: tr("A current pushes ships along. Tap the hex that it pushes them to."),
    Phase.BUILD: tr("Ships are built in secret. Crew helps in a fight, and timber makes you fast."),
    Phase.TURN: tr(
        "The treasure is on the island. Tap a hex twice to sail there. "
        "Or press Next to hear your choices."
    ),
    Phase.UNDER_WAY: tr("A turn can have several moves. Next tells you what you can still do."),
    Phase.TOSS: tr("Now the coin decides. Heads is always good."),
    Phase.JUMP: tr("You can come up in any other whirlpool. Tap it on the map."),
    Phase.FIGHT: tr(
        "In a fight, you take turns to toss. Heads costs the other ship a crewmate. "
        "To run away, press Next, and then Roll."
    ),
}
_RUN_FOR_IT = tr(
    "Take the treasure to an exit, at the bottom of the map. The sea sinks behind you."
)


class VoyageAtTable(NoTray[Voyage]):
    def hint(self, state: Voyage, names: Sequence[str]) -> str:
        name = names[0]
        match state.phase:
            case Phase.PLACE:
                text = tr("{name}: lay something on the map.", name=name)
                return text.aloud(tr("{name}, your turn.", name=name))
            case Phase.AIM:
                return tr("{name}: aim the current on the map.", name=name)
            case Phase.BUILD:
                return tr.plural(
                    "{names}: choose a ship on a screen.",
                    "{names}: choose a ship on a screen.",
                    len(names),
                    names=joined(", ", names).aloud(listed(names)),
                )
            case Phase.JUMP:
                return tr(
                    "{name}: tap a whirlpool on the map, or press Next for the choices.", name=name
                ).aloud(tr("{name}, jump or stay.", name=name))
        text = tr(
            "{name}: tap a hex on the map to sail there, or press Next for the choices.", name=name
        )
        if state.phase is Phase.UNDER_WAY:
            return text.aloud(tr("{name}, play on, or end your turn.", name=name))
        return text.aloud(tr("{name}, your turn. Speed {speed}.", name=name, speed=state.speed))

    def lesson(self, state: Voyage) -> str:
        if state.phase is Phase.TURN and state.carrier == state.seat:
            return _RUN_FOR_IT
        return _LESSONS[state.phase]

    def choices(self, state: Voyage, players: Sequence[Player]) -> Iterator[Choice]:
        if state.phase in (Phase.PLACE, Phase.AIM, Phase.BUILD):
            return
        actions = self.rules.actions(state, state.seat)
        usual = Toss(), Attack(), Search(), _idling(actions)
        for action in actions:
            yield Choice(
                action,
                hint=_to_press(action, state, players),
                throws=isinstance(action, Tossing),
                is_usual=action in usual,
                square=action.to if isinstance(action, Sail | Jump) else None,
            )

    def score(self, situation: Situation[Voyage]) -> Score:
        voyage, names = situation.state, [player.name for player in situation.players]
        afloat = (muster(name, it) for name, it in zip(names, voyage.ships, strict=False) if it.at)
        return Score(sentences(_the_treasure(voyage, names), *afloat))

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


def _to_press(action: VoyageAction, voyage: Voyage, players: Sequence[Player]) -> str:
    name = players[voyage.seat].name
    match action:
        case Sail(to):
            cost = sailing.routes(voyage)[to].cost
            text = tr("{name}: press OK to sail to {to} for {cost}.", name=name, to=to, cost=cost)
            return text.aloud(tr("To sail to {to}, press OK.", to=to))
        case Jump(to):
            text = tr("{name}: press OK to jump to {to}.", name=name, to=to)
            return text.aloud(tr("To jump to {to}, press OK.", to=to))
        case Fight(rival):
            return tr("{name}: press OK to fight {rival}.", name=name, rival=players[rival].name)
        case EndTurn():
            return tr("{name}: press OK to end your turn.", name=name)
        case Cultivate():
            text = tr("{name}: press Roll to cultivate.", name=name)
            return text.aloud(tr("{name}, press Roll to look for crew.", name=name))
        case Sacrifice():
            return tr("{name}: press Roll to sacrifice a crewmate.", name=name)
        case Search():
            return tr("{name}: press Roll to search for the treasure.", name=name)
        case Attack():
            return tr("{name}: press Roll to attack.", name=name)
        case Retreat():
            return tr("{name}: press Roll to retreat.", name=name)
    return _to_toss(voyage.stake, name)


def _to_toss(stake: Stake | None, name: str) -> str:
    match stake:
        case "whirlpool":
            text = tr("{name}: press Roll to toss for the whirlpool.", name=name)
            return text.aloud(tr("A whirlpool! {name}, press Roll.", name=name))
        case "piranhas":
            text = tr("{name}: press Roll to toss for the piranhas.", name=name)
            return text.aloud(tr("Piranhas! {name}, press Roll.", name=name))
        case "mine":
            text = tr("{name}: press Roll to toss for the mine.", name=name)
            return text.aloud(tr("A mine! {name}, press Roll.", name=name))
    text = tr("{name}: press Roll to toss for the treasure.", name=name)
    return text.aloud(tr("{name}, press Roll to dig.", name=name))


def _the_treasure(voyage: Voyage, names: Sequence[str]) -> str:
    if voyage.carrier is not None:
        return tr("{name} has the treasure!", name=names[voyage.carrier])
    if voyage.adrift:
        return tr("The treasure is adrift on {at}.", at=voyage.adrift)
    if voyage.is_unclaimed:
        return tr("The treasure is still on the island.")
    return tr("The treasure has sunk.")
