"""Busted, by shazzaz. Rule numbers are those of rules.md."""

from treasureboard.board.text import translator
from treasureboard.games.game import Game
from treasureboard.games.presets import Preset, Presets
from treasureboard_games.busted.at_table import MuseumAtTable
from treasureboard_games.busted.bot import MuseumBot
from treasureboard_games.busted.narration import TALLIES, narrate, tally
from treasureboard_games.busted.rules import RULES
from treasureboard_games.busted.state import Options

tr = translator(__name__)

GAME = Game(
    id="busted",
    name=tr("Busted"),
    designers="shazzaz",
    summary=tr(
        "Curate one whole set of artefacts within the hour, and catch whoever hides the bust."
    ),
    pieces=tr("A phone each, and the table screen for the discards and the clock. No lids."),
    needs=tr("Everyone needs a phone."),
    min_players=4,
    max_players=6,
    rules=RULES,
    narrate=narrate,
    tallies=TALLIES,
    tally=tally,
    bot=MuseumBot,
    at_table=MuseumAtTable(RULES),
    position=6,
    presets=Presets(
        as_designed=Preset(
            tr("The same as Standard, which keeps to the designer's rules."), Options()
        ),
        standard=tr("Collect all six of a set within the hour."),
        quick=Preset(
            tr("Five alike win, so one lost card spoils no set. Nobody can hoard. Bots are easy."),
            Options(cards_to_win=5, even_deal=True, stocktake=True, easy_bots=True),
        ),
    ),
)
