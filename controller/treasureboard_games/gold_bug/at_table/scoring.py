"""How the match stands. Who is ahead is a secret, so this tells what everyone could have noted."""

from treasureboard.board.text import Text, sentences, translator
from treasureboard.games.at_table import Score, Situation
from treasureboard.games.words import listed
from treasureboard_games.gold_bug.narration import clues_to_win, on_the_signposts
from treasureboard_games.gold_bug.setting_up import to_place
from treasureboard_games.gold_bug.state import Mystery
from treasureboard_games.gold_bug.town import title

tr = translator(__name__)


def score(situation: Situation[Mystery]) -> Score:
    mystery = situation.state
    if left := to_place(mystery):
        return Score(
            tr.plural("One building is still to come.", "{n} buildings are still to come.", left)
        )
    words = [tr("{number:cap} clues of one symbol win.", number=clues_to_win(mystery))]
    for player, card, tokens in zip(situation.players, mystery.cards, mystery.tokens, strict=True):
        words.append(_holdings(player.name, len(card), [*map(title, tokens)]))
    if mystery.lock:
        words.append(tr("The lock is on {place}.", place=title(mystery.lock)))
    return Score(sentences(*words, *on_the_signposts(mystery)))


def _holdings(name: str, tiles: int, tokens: list[Text]) -> Text:
    if not tokens:
        return tr.plural("{name} has one tile.", "{name} has {n} tiles.", tiles, name=name)
    return tr.plural(
        "{name} has one tile, and the token of {buildings}.",
        "{name} has {n} tiles, and the token of {buildings}.",
        tiles,
        name=name,
        buildings=listed(tokens),
    )
