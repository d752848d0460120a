"""What the voice teaches in a first match, just before it asks. Only public facts decide which."""

from treasureboard.board.text import sentences, translator
from treasureboard_games.gold_bug.actions import Spend, Summon, TakeToken
from treasureboard_games.gold_bug.choices import of_a_turn as choices_of_a_turn
from treasureboard_games.gold_bug.narration import clues_to_win
from treasureboard_games.gold_bug.state import Choice, Mystery, SummonForClue
from treasureboard_games.gold_bug.town import Place
from treasureboard_games.gold_bug.turn import WITH_AN_EXTRA_TILE

tr = translator(__name__)

UNPACKING = tr("Mix the clues and the IDs, face down.")
RACKS = tr("Keep your rack secret. If I miss a piece, hold OK.")
READER = tr(
    "Each building hides four tiles. Draw them blind, and seat each face up behind the reader's "
    "screen until it chirps."
)
SITE = tr("Remember what you drew. A building must touch the Square, or a building that does.")
PLANNED_SITE = tr("Remember what you drew.")
SPARES = tr("The spare IDs go back in the box, unseen.")
CHOOSING = tr("Next and Back go through your choices. Roll drops them.")
PAYING = tr("A rival who lacks the symbol that you name pays another clue.")
HUNTER_ASTRAY = tr("If I ask for a Hunter that is in place, press OK.")

_MOVING = tr("You can still put your Hunter back.")
_SUMMONING = tr("To summon a rival, you need two of their Hunter tiles.")
_SPENDING = tr("To spend a token, press Next until you hear it. Do that before you lift anything.")
_A_FIFTH_TILE = tr("This building's token wins you a fifth tile. Press Next to take it.")
_ONE_TILE_MORE = tr("This token lets you search, and take one tile more.")
_POWERS: dict[Place, str] = {
    "town_hall": _ONE_TILE_MORE,
    "bank": _ONE_TILE_MORE,
    "library": tr("This token lets you swap up to three tiles in one search."),
    "locksmith": tr("This token locks your building, or unlocks one next door."),
    "taxi_rank": tr("This token lets you move twice."),
    "hospital": tr("This token lets you push a rival out of a building next door."),
    "police_station": tr("This token makes a rival trade you a clue. You need a phone for it."),
    "railway_station": tr("This token takes you to any free building."),
    "newspaper": tr("This token shows any building's ID on your phone."),
    "post_office": tr("This token shows any building's other tiles on your phone."),
    "inn": tr("This token shows a rival's tiles on your phone."),
    "church": tr("This token lets you search a free building next door."),
}


def of_a_turn(mystery: Mystery) -> str:
    """Each rule waits for a turn on which it is of use, so that none has too much to take in."""
    is_short = len(mystery.cards[mystery.seat]) < mystery.options.clues_to_win
    if mystery.tokens[mystery.seat]:
        return _SPENDING
    if mystery.turns == 0:
        aim = tr(
            "To win, collect {number} clues of one symbol. Then stand on the building that hides "
            "that symbol's red ID.",
            number=clues_to_win(mystery),
        )
        return sentences(aim, tr("Start by moving your Hunter to a free building next door."))
    if (
        is_short
        and mystery.here in WITH_AN_EXTRA_TILE
        and TakeToken() in choices_of_a_turn(mystery)
    ):
        return _A_FIFTH_TILE
    if mystery.here != "square":
        return tr(
            "To search a building that you are in, lift it. Or move on, or go back to the Square. "
            "Next offers more."
        )
    return tr("You will need a fifth tile. The Town Hall's token wins you one.") if is_short else ""


def of_a_choice(choice: Choice, mystery: Mystery, *, is_by_hand: bool) -> str:
    match choice:
        case TakeToken():
            return _POWERS[mystery.here]
        case Spend(token):
            return _POWERS[token]
        case Summon() | SummonForClue():
            return _SUMMONING
    return _MOVING if is_by_hand else CHOOSING
