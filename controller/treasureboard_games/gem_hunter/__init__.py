"""Gem Hunter, by the Innovative Innovators. Rule numbers are those of rules.md."""

from treasureboard.board.text import translator
from treasureboard.games.game import Game
from treasureboard.games.presets import Preset, Presets
from treasureboard_games.gem_hunter.at_table import TombAtTable
from treasureboard_games.gem_hunter.bot import TombBot
from treasureboard_games.gem_hunter.narration import TALLIES, hindsight, narrate, tally
from treasureboard_games.gem_hunter.rules import RULES
from treasureboard_games.gem_hunter.state import Options

tr = translator(__name__)

GAME = Game(
    id="gem-hunter",
    name=tr("Gem Hunter"),
    designers=tr("the Innovative Innovators"),
    summary=tr("Turn the tiles of a tomb, pocket its gems, and remember where the traps are."),
    pieces=tr("5x5 lids or more, and a pawn each. 10x10 is the full game."),
    min_players=2,
    max_players=8,
    rules=RULES,
    narrate=narrate,
    hindsight=hindsight,
    tallies=TALLIES,
    tally=tally,
    bot=TombBot,
    at_table=TombAtTable(RULES),
    position=4,
    presets=Presets(
        as_designed=Preset(
            tr("All 100 tiles. On the board, that takes 10x10 lids."),
            Options(rows=10, columns=10),
        ),
        standard=tr(
            "The designers' rules on as many lids as the board has, or 100 tiles on screens."
        ),
        quick=Preset(
            tr(
                "It ends with the tenth gem. With chalk marks, winding paths, "
                "warmer-or-colder hints and easy bots."
            ),
            Options(winding_paths=True, chalk_marks=True, target=10, hints=True, easy_bots=True),
        ),
    ),
)
