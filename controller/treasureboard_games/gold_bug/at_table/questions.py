"""Each choice that waits for OK, as a question."""

from collections.abc import Sequence

from treasureboard.board.text import Text, joined, translator
from treasureboard_games.gold_bug.actions import (
    Build,
    Choose,
    Extra,
    MoveTo,
    Offer,
    Pay,
    Return,
    Search,
    Spend,
    Summon,
    Swap,
    TakeToken,
)
from treasureboard_games.gold_bug.state import Choice, Mystery, SummonForClue
from treasureboard_games.gold_bug.tiles import spoken
from treasureboard_games.gold_bug.town import title

tr = translator(__name__)


def in_public(choice: Choice, mystery: Mystery, names: Sequence[str]) -> Text:
    """It has no capital, since it follows the name of whoever is asked."""
    here = title(mystery.here)
    match choice:
        case Choose(building):
            question = tr("build {building}?", building=title(building))
        case Build(site):
            question = tr("stand it on {squares}?", squares=joined(" ", site))
            question = question.aloud(tr("On the flashing squares?"))
        case MoveTo(to):
            question = tr("move to {place}?", place=title(to))
        case Return():
            question = tr("return to the Square?")
        case Search():
            question = tr("search {place}?", place=here)
        case TakeToken(int(rival)):
            question = tr("take {building} token from {rival}?", building=here, rival=names[rival])
        case TakeToken():
            question = tr("take {building} token?", building=here)
        case Spend():
            question = _about_a_token(choice, names)
        case Summon() | SummonForClue():
            question = _about_a_summons(choice, names[choice.rival])
        case _:
            question = tr("open the lock?")
    return question


def in_secret(choice: Choice, names: Sequence[str]) -> Text:
    match choice:
        case str():
            return tr("Do you hide {tile}?", tile=spoken([choice], names))
        case Offer(give):
            return tr("Do you offer {tiles}?", tiles=spoken(give, names))
        case Swap(give, take):
            given, taken = spoken(give, names), spoken(take, names)
            return tr("Do you leave {given} and take {taken}?", given=given, taken=taken)
        case Extra(take):
            return tr("Do you take {tile} as well?", tile=spoken([take], names))
        case Pay(clue):
            return tr("Do you pay {tile}?", tile=spoken([clue] if clue else [], names))
    return tr("Do you do without the extra tile?")


def _about_a_token(use: Spend, names: Sequence[str]) -> Text:
    token = title(use.token)
    if use.rival is not None:
        return tr("spend {building} token on {rival}?", building=token, rival=names[use.rival])
    if use.place is None:
        return tr("spend {building} token?", building=token)
    if use.then is None:
        return tr("spend {building} token on {place}?", building=token, place=title(use.place))
    stops = {"place": title(use.place), "then": title(use.then)}
    if use.token == "hospital":
        return tr("spend the Hospital token on {place}, sending its Hunter to {then}?", **stops)
    question = tr("spend the Taxi Rank token on {place}, and then {then}?", **stops)
    return question.aloud(tr("Take a taxi to {then}, by way of {place}?", **stops))


def _about_a_summons(call: Summon | SummonForClue, rival: str) -> Text:
    if isinstance(call, SummonForClue):
        return tr("summon {rival} for a clue?", rival=rival)
    if call.token is None:
        return tr("summon {rival} for nothing?", rival=rival)
    return tr("summon {rival} for {building} token?", rival=rival, building=title(call.token))
