"""Treasure Hunt, by Kactus. Rule numbers are those of rules.md."""

from treasureboard.board.text import translator
from treasureboard.games.game import Game
from treasureboard.games.presets import Preset, Presets
from treasureboard_games.treasure_hunt.at_table import HuntAtTable
from treasureboard_games.treasure_hunt.bot import HuntBot
from treasureboard_games.treasure_hunt.narration import TALLIES, hindsight, narrate, tally
from treasureboard_games.treasure_hunt.rules import RULES
from treasureboard_games.treasure_hunt.state import Options

tr = translator(__name__)

GAME = Game(
    id="treasure-hunt",
    name=tr("Treasure Hunt"),
    designers="Kactus",
    summary=tr("Dig up pirate gold and carry it home before a rival takes it from you."),
    pieces=tr("5x5 lids or more, 7 to 12 coins, and a pawn and home marker each."),
    min_players=2,
    max_players=8,
    rules=RULES,
    narrate=narrate,
    hindsight=hindsight,
    tallies=TALLIES,
    tally=tally,
    bot=HuntBot,
    at_table=HuntAtTable(),
    position=1,
    presets=Presets(
        as_designed=Preset(
            tr("Nothing marks where you have dug, so you must remember."), Options(from_memory=True)
        ),
        standard=tr("The designer's coins and targets, and dug squares stay marked."),
        quick=Preset(
            tr(
                "Ten coins, and the first one home wins. With warmer-or-colder hints and easy bots."
            ),
            Options(coins_buried=10, target=1, hints=True, easy_bots=True),
        ),
    ),
)
