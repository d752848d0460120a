"""The Gold Bug, by Scurra. Rule numbers are those of rules.md."""

from treasureboard.board.text import translator
from treasureboard.games.game import Game
from treasureboard.games.presets import Preset, Presets
from treasureboard_games.gold_bug.at_table import BugAtTable
from treasureboard_games.gold_bug.bot import TownBot
from treasureboard_games.gold_bug.narration import TALLIES, narrate, tally
from treasureboard_games.gold_bug.rules import RULES
from treasureboard_games.gold_bug.state import Options

tr = translator(__name__)

GAME = Game(
    id="gold-bug",
    name=tr("The Gold Bug"),
    designers="Scurra",
    summary=tr("Search a town for five matching clues, and find the building that they point to."),
    pieces=tr("The full kit at 10x10, with its buildings, tiles and Hunters."),
    min_players=3,
    max_players=5,
    rules=RULES,
    narrate=narrate,
    hindsight=lambda _now: None,
    tallies=TALLIES,
    tally=tally,
    bot=TownBot,
    at_table=BugAtTable(),
    position=2,
    presets=Presets(
        as_designed=Preset(
            tr("Only the designer's five buildings have tokens."), Options(plain_town=True)
        ),
        standard=tr("Every building has a token. Seven of the powers are ours."),
        quick=Preset(
            tr(
                "The town is planned for you, two clues win, and signposts show the red IDs. "
                "Bots are easy."
            ),
            Options(
                no_dead_trails=True, quick_town=True, clues_to_win=2, signposts=True, easy_bots=True
            ),
        ),
    ),
)
