"""Crack on the Treasure. Rule numbers are those of rules.md."""

from treasureboard.board.text import translator
from treasureboard.games.game import Game
from treasureboard.games.presets import Preset, Presets
from treasureboard.games.words import listed
from treasureboard_games.crack_on_the_treasure.at_table import VoyageAtTable
from treasureboard_games.crack_on_the_treasure.bot import VoyageBot
from treasureboard_games.crack_on_the_treasure.narration import TALLIES, narrate, tally
from treasureboard_games.crack_on_the_treasure.rules import RULES
from treasureboard_games.crack_on_the_treasure.state import Options

tr = translator(__name__)

GAME = Game(
    id="crack-on-the-treasure",
    name=tr("Crack on the Treasure"),
    designers=listed(["Adam Badura", "Tomi Faludi", "Andrei Mataoanu", "Ciprian Prohozescu"]),
    summary=tr(
        "Chart a deadly sea, seize the island's treasure, and outrun the wave that follows."
    ),
    pieces=tr("The board's buttons to toss the coin, and a screen for the map. No lids."),
    needs=tr("You need a phone or another screen."),
    min_players=2,
    max_players=4,
    rules=RULES,
    narrate=narrate,
    tallies=TALLIES,
    tally=tally,
    bot=VoyageBot,
    at_table=VoyageAtTable(RULES),
    position=5,
    presets=Presets(
        as_designed=Preset(
            tr("The same as Standard, which keeps to the designers' rules."), Options()
        ),
        standard=tr("Take turns to lay the hazards and loot, and then race for the island."),
        quick=Preset(
            tr(
                "The sea is laid for you, ships are faster, and fights end when the wave begins. "
                "Bots are easy."
            ),
            Options(quick_chart=True, tailwind=2, safe_passage=True, easy_bots=True),
        ),
    ),
)
