"""The Plank: its log, its bot and its buttons, put together with its rules as a game."""

from collections.abc import Iterator, Sequence
from random import Random

from the_plank.rules import Action, Plank, PlankRules, Stop, Toss
from treasureboard.board.seats import Player
from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import Score, Situation
from treasureboard.games.by_hand.no_tray import Choice, NoTray
from treasureboard.games.game import Bot, Game, Line
from treasureboard.games.moves import Act, Moment, Outcome
from treasureboard.games.rules import Seat, Viewer

tr = translator(__name__)


def narrate(
    moment: Moment[Plank], viewer: Viewer, names: Sequence[str], now: Plank
) -> Iterator[Line]:
    seat = moment.before.seat
    name = names[seat]
    match moment.move:
        case Outcome("heads"):
            yield Line("toss", tr("{name} tosses heads.", name=name).aloud(tr("Heads!")))
        case Outcome("tails"):
            yield Line("toss", tr("{name} tosses tails.", name=name), "trap", seat)
        case Act(action=Stop()):
            text = tr("{name} stops on step {step}.", name=name, step=moment.after.places[seat])
            yield Line("stop", text, "scored", seat)


def tally(moment: Moment[Plank]) -> Iterator[tuple[Seat, str]]:
    if isinstance(moment.move, Outcome):
        yield moment.before.seat, "tosses"


class CarefulBot(Bot[Plank, Action]):
    def choose(self, view: Plank, actions: Sequence[Action], rng: Random) -> Action:
        return Stop() if Stop() in actions else Toss()


class PlankAtTable(NoTray[Plank]):
    def choices(self, state: Plank, players: Sequence[Player]) -> Iterator[Choice]:
        name = players[state.seat].name
        to_toss = tr("{name}: press Roll to toss.", name=name)
        yield Choice(Toss(), hint=to_toss, throws=True, is_usual=True)
        if state.steps:
            yield Choice(Stop(), hint=tr("{name}: press OK to stop.", name=name))

    def lesson(self, state: Plank) -> str:
        if state.steps:
            return tr(
                "Toss again if you dare. To stop and keep your place, press Next and then OK."
            )
        return tr("Heads takes you a step along the plank. Tails takes this turn's steps back.")

    def score(self, situation: Situation[Plank]) -> Score:
        places = situation.state.places
        standings = (
            tr("{name} is on step {step}.", name=player.name, step=step)
            for player, step in zip(situation.players, places, strict=True)
        )
        return Score(sentences(*standings), points=places)


RULES = PlankRules()
GAME = Game(
    id="the-plank",
    name=tr("The Plank"),
    designers="Treasureboard",
    summary=tr("Toss your way along the plank, and know when to stop."),
    pieces=tr("The buttons and the coin flipper."),
    min_players=2,
    max_players=4,
    rules=RULES,
    narrate=narrate,
    tallies=(tr.mark("tosses"),),
    tally=tally,
    bot=CarefulBot,
    at_table=PlankAtTable(RULES),
)
