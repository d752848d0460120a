"""Treasure Hunt, by Kactus. Rule numbers are those of rules.md."""

from treasureboard.games.game import Game
from treasureboard.games.presets import Preset, Presets
from treasureboard_games.treasure_hunt.at_table import HuntAtTable
from treasureboard_games.treasure_hunt.bot import HuntBot
from treasureboard_games.treasure_hunt.narration import TALLIES, narrate, tally
from treasureboard_games.treasure_hunt.rules import RULES
from treasureboard_games.treasure_hunt.state import Options

GAME = Game(
    id="treasure-hunt",
    name="Treasure Hunt",
    designers="Kactus",
    summary="Dig up pirate gold and carry it home before a rival takes it from you.",
    pieces="5x5 lids or more, 7 to 12 coins, and a pawn and home marker each.",
    min_players=2,
    max_players=8,
    rules=RULES,
    narrate=narrate,
    tallies=TALLIES,
    tally=tally,
    bot=HuntBot,
    at_table=HuntAtTable(),
    position=1,
    presets=Presets(
        as_designed=Preset(
            "Nothing marks where you have dug, so you must remember.", Options(from_memory=True)
        ),
        standard="The designer's coins and targets, and dug squares stay marked.",
        quick=Preset(
            "Ten coins, and the first one home wins. With warmer-or-colder hints and easy bots.",
            Options(coins_buried=10, target=1, hints=True, easy_bots=True),
        ),
    ),
)
