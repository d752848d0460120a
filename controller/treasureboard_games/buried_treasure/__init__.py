"""Buried Treasure, of 1977. Rule numbers are those of rules.md."""

from treasureboard.board.text import translator
from treasureboard.games.game import Game
from treasureboard.games.presets import Preset, Presets
from treasureboard_games.buried_treasure.at_table import IslandAtTable
from treasureboard_games.buried_treasure.bot import MapBot
from treasureboard_games.buried_treasure.narration import TALLIES, narrate, tally
from treasureboard_games.buried_treasure.rules import RULES
from treasureboard_games.buried_treasure.state import Options

tr = translator(__name__)

GAME = Game(
    id="buried-treasure",
    name=tr("Buried Treasure"),
    designers=tr("an unnamed inventor, in 1977"),
    summary=tr("Dig, hear who says No, and be the first to work out where the chest lies."),
    pieces=tr("7x7 lids or more, and a phone each for the cards."),
    needs=tr("Everyone needs a phone."),
    min_players=2,
    max_players=4,
    rules=RULES,
    narrate=narrate,
    tallies=TALLIES,
    tally=tally,
    bot=MapBot,
    at_table=IslandAtTable(RULES),
    position=3,
    presets=Presets(
        as_designed=Preset(
            tr("Only the player on your left answers."), Options(neighbour_only=True)
        ),
        standard=tr("Every rival answers in turn, until one says No."),
        quick=Preset(
            tr(
                "Each dig is Warm or Cold, and a dig on the chest wins. Nobody is out. "
                "Bots are easy."
            ),
            Options(hints=True, finders_keepers=True, easy_bots=True),
        ),
    ),
)
