"""The rules of The Gold Bug."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from treasureboard.board.text import sentences, translator
from treasureboard.games.chance import Chance, any_seat
from treasureboard.games.rules import Rules, Seat, Viewer
from treasureboard_games.gold_bug import choices, corrections, secrecy, setting_up, turn
from treasureboard_games.gold_bug.actions import (
    BugAction,
    Build,
    Choose,
    Done,
    Extra,
    MoveTo,
    Offer,
    Pay,
    Recounted,
    Reread,
    Return,
    Search,
    Spend,
    Summon,
    Swap,
    TakeToken,
    Unlock,
)
from treasureboard_games.gold_bug.state import BugSecrets, BugView, Mystery, Options, Phase
from treasureboard_games.gold_bug.tiles import HUNTER_TILES
from treasureboard_games.gold_bug.town import Building, any_of, sites, title

tr = translator(__name__)

_NOBODY_IS_DUE = frozenset(
    {Phase.UNPACK, Phase.WHO_STARTS, Phase.PLAN, Phase.DEAL, Phase.SPARES, Phase.OVER}
)
_TOKENS_THAT_ONLY_MOVE = frozenset({"taxi_rank", "hospital", "locksmith", "railway_station"})


_WHAT_IS_DUE = {
    Phase.CHOOSE: tr("The town is still being built. Choose a building (GB-3)."),
    Phase.PLACE: tr(
        "Stand your building on five free squares of its shape, touching the Square or a "
        "building that touches the Square. Only on screens may it be turned over (GB-3, GB-4)."
    ),
    Phase.OFFER: tr(
        "Offer one to three tiles of your card, in its order, and no more than lie here "
        "(GB-14, GB-19)."
    ),
    Phase.SWAP: tr(
        "A search ends with a swap. Give from your card, and take as many of the tiles "
        "that lie here, never the ID (GB-9, GB-10)."
    ),
    Phase.EXTRA: tr("Take one more tile from here, never the ID, or be done (GB-15, GB-19)."),
    Phase.LOOK: tr("There is nothing here to swap, so you only look. Be done (GB-10)."),
    Phase.PAY: tr(
        "You are summoned. Pay the clue that was named, or if you lack it, any clue that "
        "you hold (GB-13)."
    ),
}

_TO_UNLOCKING = tr(
    "A lock opens without a token only from next door, when it cuts the Locksmith off from the "
    "Square and nobody holds that token. Do something else (GB-29)."
)

_POWERS: dict[Building, str] = {
    "taxi_rank": tr(
        "The token of the Taxi Rank makes two moves, each to the Square or a free building next "
        "door (GB-16)."
    ),
    "hospital": tr(
        "The token of the Hospital enters an occupied building next door, whose Hunter goes to a "
        "free, unlocked one that touches it, or failing that to the Square (GB-17, GB-19)."
    ),
    "locksmith": tr(
        "The token of the Locksmith locks the building that you are in, unless it is the Locksmith "
        "or there is a lock already; or it opens the lock from next door (GB-18, GB-19)."
    ),
    "police_station": tr(
        "The token of the Police Station needs a rival, a symbol and a tile of your card (GB-20)."
    ),
    "railway_station": tr(
        "The token of the Railway Station goes to a free, unlocked building (GB-20)."
    ),
    "inn": tr("The token of the Inn needs a rival (GB-20)."),
    "church": tr("The token of the Church searches a free, unlocked building next door (GB-20)."),
}


class BugRules(Rules[Mystery, BugAction]):
    options_type = Options
    action_type = BugAction
    correction_type = Recounted | Reread
    has_secrets = True

    def start(self, players: int, options: Options) -> Mystery:
        return setting_up.start(players, options)

    def chance(self, state: Mystery) -> Chance[Any] | None:
        match state.phase:
            case Phase.UNPACK:
                return setting_up.Unpacking()
            case Phase.WHO_STARTS:
                return any_seat(state.players)
            case Phase.PLAN:
                return setting_up.Planning(state.options, state.players, state.mirrors)
            case Phase.DEAL:
                return setting_up.in_the_box(state)
            case Phase.SPARES:
                return setting_up.FILLING
        return None

    def resolve(self, state: Mystery, outcome: Any) -> Mystery:
        match state.phase:
            case Phase.UNPACK:
                return replace(state, mirrors=outcome == "drawn", phase=Phase.WHO_STARTS)
            case Phase.WHO_STARTS if state.options.quick_town:
                return replace(state, starter=outcome, phase=Phase.PLAN)
            case Phase.WHO_STARTS:
                return setting_up.next_placement(replace(state, starter=outcome))
            case Phase.PLAN:
                return setting_up.next_placement(replace(state, plan=outcome))
            case Phase.DEAL:
                return setting_up.deal(state, outcome)
        return setting_up.fill_the_square(state)

    def to_act(self, state: Mystery) -> tuple[Seat, ...]:
        if (rival := state.summoned) is not None:
            return (rival,)
        return () if state.phase in _NOBODY_IS_DUE else (state.seat,)

    def actions(self, state: Mystery, seat: Seat) -> Sequence[BugAction]:
        if seat not in self.to_act(state):
            return ()
        match state.phase:
            case Phase.ACT:
                return choices.of_a_turn(state)
            case Phase.PAY:
                return choices.payments(state)
            case Phase.CHOOSE:
                return [Choose(building) for building in setting_up.choices(state)]
            case Phase.PLACE if state.placing:
                return [Build(at) for at in sites(state.town, state.placing, state.mirrors)]
        return choices.of_a_search(state)

    def objection(self, state: Mystery, seat: Seat, action: BugAction) -> str:
        """None of these depends on what its reader cannot know."""
        if state.phase is Phase.CHOOSE and isinstance(action, Choose):
            return _to_choosing(state, action.building)
        if state.phase is not Phase.ACT:
            return _WHAT_IS_DUE[state.phase]
        match action:
            case MoveTo(to):
                return _to_moving(state, to)
            case Return():
                return tr(
                    "You are in the Square already, and nobody may pass. Do something else (GB-10)."
                )
            case TakeToken() | Unlock():
                return _TO_UNLOCKING if action == Unlock() else _to_taking(state)
            case Spend(token) if token in state.tokens[state.seat]:
                return _to_spending(token)
            case Spend(token):
                return tr(
                    "You hold no token of {building}. Take one there first (GB-9).",
                    building=title(token),
                )
            case Summon(rival):
                return _to_summoning(state, rival)
        return tr("A turn is one action: move, return, search, take, spend or summon (GB-9).")

    def perform(self, state: Mystery, seat: Seat, action: BugAction) -> Mystery:
        match action:
            case MoveTo(to):
                return turn.walk(state, to)
            case Return():
                return turn.walk(state, "square")
            case Search():
                return turn.search(state)
            case TakeToken(rival):
                return turn.take_token(state, rival)
            case Spend():
                return turn.spend(state, action)
            case Summon():
                return turn.summon(state, action)
            case Unlock():
                return turn.unlock(state)
            case Choose(building):
                return replace(state, placing=building, phase=Phase.DEAL)
            case Build(squares):
                return setting_up.build(state, squares)
        return _follow_up(state, action)

    def correct(self, state: Mystery, correction: Recounted | Reread) -> Mystery:
        if isinstance(correction, Reread):
            return corrections.reread(state, correction)
        return corrections.recount(state, correction)

    def winners(self, state: Mystery) -> tuple[Seat, ...] | None:
        return (state.seat,) if state.phase is Phase.OVER else None

    def view(self, state: Mystery, viewer: Viewer) -> BugView:
        return secrecy.view(state, viewer)

    def secrets(self, state: Mystery) -> BugSecrets:
        return secrecy.secrets(state)

    def redraw(self, state: Mystery, viewer: Viewer, rng: Random) -> Mystery:
        return secrecy.redraw(state, viewer, rng)

    def reveals(self, state: Mystery, seat: Seat, action: BugAction) -> bool:
        if isinstance(action, Search | Summon | Pay):
            return True
        if isinstance(action, Spend) and action.token not in _TOKENS_THAT_ONLY_MOVE:
            return True
        if isinstance(action, Build) and state.options.signposts:
            return setting_up.to_place(state) == 1
        # Even a check for a win that finds none tells the table something.
        following = (state.seat + 1) % state.players
        has_enough = len(state.cards[following]) >= state.options.clues_to_win
        return state.hunters[following] != "square" and has_enough


RULES = BugRules()


def _follow_up(mystery: Mystery, choice: Pay | Offer | Swap | Extra | Done) -> Mystery:
    match choice:
        case Pay(clue):
            return turn.pay(mystery, clue)
        case Offer(give):
            return turn.offer(mystery, give)
        case Swap(give, take):
            return turn.swap(mystery, give, take)
        case Extra(take):
            return turn.take_extra(mystery, take)
        case Done():
            return turn.end_turn(mystery)


def _to_choosing(mystery: Mystery, building: Building) -> str:
    others, name = any_of(setting_up.choices(mystery)), title(building)
    if building not in setting_up.unbuilt(mystery.town):
        why, rule = tr("The town has {building} already.", building=name), "GB-1"
    elif building in setting_up.wanted(mystery.town, mystery.options, mystery.players):
        why, rule = tr("There is no room for {building}.", building=name), "GB-4"
    else:
        why, rule = tr("The last places are kept for buildings that every town needs."), "GB-5"
    choose = tr("Choose {buildings} ({rule}).", buildings=others, rule=rule)
    return sentences(why, choose.aloud(tr("Choose {buildings}.", buildings=others)))


def _to_moving(mystery: Mystery, to: Building) -> str:
    name = title(to)
    if to not in choices.next_door(mystery, mystery.here):
        why = tr("You are not next door to {building}.", building=name)
        todo = tr("Move to a building that is (GB-9).")
    elif to == mystery.lock:
        why = tr("There is a lock on {building}.", building=name)
        todo = tr("A Locksmith token opens it (GB-18).")
        if choices.needs_no_token(mystery):
            todo = tr("Spend a turn opening it first (GB-29).")
    else:
        why = tr("There is a Hunter in {building}.", building=name)
        todo = tr("Move to a free building (GB-9).")
    return sentences(why, todo.aloud(""))


def _to_spending(token: Building) -> str:
    match token:
        case "library" | "town_hall" | "bank":
            rule = {"library": "GB-14", "town_hall": "GB-15", "bank": "GB-20"}[token]
            return tr(
                "The token of {building} searches where you are, and takes no target ({rule}).",
                building=title(token),
                rule=rule,
            )
        case "newspaper" | "post_office":
            return tr(
                "The token of {building} needs a building in town (GB-20).", building=title(token)
            )
    return _POWERS[token]


def _to_taking(mystery: Mystery) -> str:
    here = mystery.here
    if here == "square":
        return tr("The Square has no token. Enter a building first (GB-9).")
    if choices.pool(mystery, here) is None:
        return tr(
            "In a plain town, {building} has no token. Try another building (GB-26).",
            building=title(here),
        )
    if here in mystery.tokens[mystery.seat]:
        return tr("You cannot hold two tokens of one building. Spend this one first (GB-9).")
    return tr(
        "Take from the pool while it has a token, and only then from one who holds it (GB-9)."
    )


def _to_summoning(mystery: Mystery, rival: Seat) -> str:
    if mystery.here != "square":
        return tr("A summons is made from the Square. Return there first (GB-9).")
    card = mystery.cards[mystery.seat]
    is_a_rival = rival in choices.rivals(mystery)
    if not is_a_rival or card.count(HUNTER_TILES[rival]) < choices.TILES_TO_SUMMON:
        return tr("You need two of a rival's Hunter tiles to summon them. Search for more (GB-12).")
    return tr("Demand either a symbol, or a token that they hold and you do not (GB-13).")
