"""A sleuth who settles on a symbol, collects it, and goes to where its red ID lies."""

from collections.abc import Mapping, Sequence
from random import Random

from treasureboard.games.game import Bot
from treasureboard.games.rules import Seat
from treasureboard_games.gold_bug import tiles
from treasureboard_games.gold_bug.actions import (
    BugAction,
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
    Unlock,
)
from treasureboard_games.gold_bug.choices import LIBRARY_SWAPS
from treasureboard_games.gold_bug.state import BugView, Options, Phase, Sighting
from treasureboard_games.gold_bug.tiles import CLUES, RED_ID, Clue, Tile
from treasureboard_games.gold_bug.town import Place, cuts_off_the_locksmith
from treasureboard_games.gold_bug.turn import WITH_AN_EXTRA_TILE

# Worth is counted in wanted clues, and loses this share for each turn that it lies ahead.
_PATIENCE = 0.7
_THE_WIN = 10.0
_A_FIFTH_SLOT = 1.3
_AN_UNSEEN_ID = 0.25
# A little whim keeps two bots from undoing each other for ever.
_WHIM = 0.12
# The share of an easy bot's turns on which it wanders next door.
_DAYDREAMS = 0.4


_UNSEEN = Sighting()
# How likely a tile is to lie where it was seen, after each search there by someone else.
_STAYS_PUT = 0.7
# Turns without a new clue, after which a symbol begins to look like a rival's too.
_TURNS_OF_PATIENCE = 10


class Knowledge:
    """What a bot makes of the views that its seat has been shown."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.symbol: Clue = CLUES[seat]
        """The one being collected."""
        self._view: BugView
        self._searches_since: dict[Place, int] = {}
        self._tried: dict[Clue, set[Place]] = {clue: set() for clue in CLUES}
        """Buildings in which a turn began with enough of a symbol, and nothing came of it."""
        self._denied: dict[tuple[Seat, Clue], int] = {}
        """When a rival was last found to lack a symbol."""
        self._doubt = dict.fromkeys(CLUES, 0.0)
        self._most_held = 0
        self._fruitless = 0
        self._noted_turn = -1

    @property
    def rivals(self) -> list[Seat]:
        return [seat for seat in range(len(self._view.hunters)) if seat != self.seat]

    def take_in(self, view: BugView) -> None:
        self._view, deed = view, view.deed
        if deed and view.searching and view.turns != self._noted_turn:
            self._noted_turn = view.turns
            searches = self._searches_since.get(view.searching, 0) + 1
            self._searches_since[view.searching] = 0 if deed.seat == self.seat else searches
        if deed and deed.symbol and deed.rival is not None and deed.got is not None:
            if deed.seat != self.seat:
                self._denied.pop((deed.seat, deed.symbol), None)
            elif deed.symbol not in deed.got:
                self._denied[deed.rival, deed.symbol] = view.turns
        if view.phase is Phase.ACT and view.turn == self.seat:
            for clue in CLUES:
                if self._held(clue) >= view.clues_to_win:
                    self._tried[clue].add(view.hunters[self.seat])

    def reconsider(self, rng: Random) -> None:
        """Once a turn, think again about which symbol to collect."""
        held = self._held(self.symbol)
        self._fruitless = 0 if held > self._most_held else self._fruitless + 1
        self._most_held = max(held, self._most_held)
        if self._fruitless > _TURNS_OF_PATIENCE and held < self._view.clues_to_win:
            self._doubt[self.symbol] += rng.uniform(0, 0.5)
        best = max(CLUES, key=lambda clue: self._promise(clue) + 0.5 * (clue == self.symbol))
        if best != self.symbol:
            self._doubt = {clue: doubt * 0.9 for clue, doubt in self._doubt.items()}
            self.symbol, self._most_held, self._fruitless = best, self._held(best), 0

    def worth(self, tile: Tile) -> float:
        """Score a tile to have on the card. Only the wanted symbol is worth much."""
        if tile == self.symbol:
            return 1.0
        # Another clue may be a rival's, or the start of a second trail.
        return 0.02 * (tile in CLUES) + 0.01 * (tile != tiles.HUNTER_TILES[self.seat])

    def clues_at(self, place: Place) -> float:
        """Guess how many of the wanted symbol lie in a place."""
        return self._remembered(place, self.symbol) + self._in_doubt(place) * self._density()

    def curiosity(self, place: Place) -> float:
        return 0.04 * self._in_doubt(place)

    def chance_of_holding(self, rival: Seat) -> float:
        view = self._view
        rounds = (view.turns - self._denied.get((rival, self.symbol), -1000)) / len(view.hunters)
        none_of_them = (1 - self._density()) ** view.card_sizes[rival]
        return (1 - none_of_them) * min(1.0, rounds / 12)

    def chance_of_id(self, place: Place, clue: Clue | None = None) -> float:
        """Give the chance that a symbol's red ID is in this place, supposing that it is in town."""
        candidates = self._candidates(clue or self.symbol)
        return 1 / len(candidates) if place in candidates else 0.0

    def _candidates(self, clue: Clue) -> list[Place]:
        ids = {
            plot.place: self._view.seen.get(plot.place, _UNSEEN).id
            for plot in self._view.town[1:]
            if plot.place not in self._tried[clue]
        }
        found = [place for place, seen in ids.items() if seen == RED_ID[clue]]
        return found or [place for place, seen in ids.items() if seen is None]

    def _promise(self, clue: Clue) -> float:
        if not (candidates := self._candidates(clue)):
            return float("-inf")
        lying_about = sum(self._remembered(plot.place, clue) for plot in self._view.town)
        return self._held(clue) + 0.5 * lying_about + 0.7 / len(candidates) - self._doubt[clue]

    def _held(self, clue: Clue) -> int:
        return (self._view.card or ()).count(clue)

    def _trust(self, place: Place) -> float:
        seen = self._view.seen.get(place, _UNSEEN)
        if seen.tiles is None:
            return 0.0
        return _STAYS_PUT ** max(1, self._searches_since.get(place, 0)) if seen.stale else 1.0

    def _remembered(self, place: Place, clue: Clue) -> float:
        return (self._view.seen.get(place, _UNSEEN).tiles or ()).count(clue) * self._trust(place)

    def _in_doubt(self, place: Place) -> float:
        """Count a place's tiles that could be anything."""
        size = next(plot.tiles for plot in self._view.town if plot.place == place)
        return size * (1 - self._trust(place))

    def _density(self) -> float:
        """Give the share of the wanted symbol among the tiles that could be anything."""
        view = self._view
        places = [plot.place for plot in view.town]
        placed = self._held(self.symbol) + sum(self._remembered(at, self.symbol) for at in places)
        unknown = sum(map(self._in_doubt, places)) + sum(view.card_sizes[r] for r in self.rivals)
        return min(1.0, max(0.0, tiles.CLUES_PER_SYMBOL - placed) / unknown)


class TownBot(Bot[BugView, BugAction]):
    def __init__(self, seat: Seat, options: Options) -> None:
        super().__init__(seat, options)
        self._known = Knowledge(seat)

    def watch(self, view: BugView) -> None:
        self._known.take_in(view)

    def choose(self, view: BugView, actions: Sequence[BugAction], rng: Random) -> BugAction:
        if isinstance(actions[0], Choose | Build):
            return rng.choice(actions)
        known = self._known
        known.take_in(view)
        if view.phase is not Phase.ACT:
            return max(actions, key=lambda choice: (self._gain(view, choice), rng.random()))
        moves = [action for action in actions if isinstance(action, MoveTo)]
        if moves and self.options.easy_bots and rng.random() < _DAYDREAMS:
            return rng.choice(moves)
        known.reconsider(rng)
        prospects = _Prospects(known, view)
        return max(actions, key=lambda act: prospects.of(act) * rng.uniform(1 - _WHIM, 1 + _WHIM))

    def _gain(self, view: BugView, choice: BugAction) -> float:
        """Score a private choice by what it does to the card."""
        assert view.card is not None
        worth = self._known.worth
        match choice:
            case Swap(give, take):
                return sum(map(worth, take)) - sum(map(worth, give))
            case Offer(give) if view.searching:
                best = sorted(map(worth, view.seen[view.searching].tiles or ()), reverse=True)
                return sum(best[: len(give)]) - sum(map(worth, give))
            case Extra(take):
                return 1 + worth(take)
            case Pay(clue) if clue:
                return -worth(clue)
        return 0.0


class _Prospects:
    """What each action of one turn is worth."""

    def __init__(self, known: Knowledge, view: BugView) -> None:
        assert view.card is not None
        self._known, self._view = known, view
        self._here = view.hunters[known.seat]
        self._tokens = view.tokens[known.seat]
        self._has_extra = any(token in WITH_AN_EXTRA_TILE for token in self._tokens)
        self._lacking = view.clues_to_win - view.card.count(known.symbol)
        self._spare = len(view.card) - view.card.count(known.symbol)
        self._needs_room = len(view.card) < view.clues_to_win
        self._touching = {plot.place: plot.touches for plot in view.town}
        self._can_unlock = "locksmith" in self._tokens or (
            view.lock is not None
            and not any("locksmith" in held for held in view.tokens)
            and cuts_off_the_locksmith(self._touching, view.lock)
        )
        self._prizes = {plot.place: self._prize(plot.place, plot.pool) for plot in view.town}

    def of(self, action: BugAction) -> float:
        match action:
            case MoveTo(to):
                return self._arriving(to)
            case Return():
                return self._arriving("square")
            case Search():
                return self._searching(self._here)
            case TakeToken():
                return self._token(self._here)
            case Summon(rival, symbol=self._known.symbol) if self._lacking > 0:
                return self._known.chance_of_holding(rival) + self._threat(rival)
            case Unlock() if self._view.lock:
                return self._arriving(self._view.lock)
            case Spend():
                return self._spending(action)
        return 0.0

    def _spending(self, use: Spend) -> float:
        known = self._known
        match use.token, use.place:
            case "town_hall" | "bank", _:
                return self._searching(self._here, extra=True)
            case "library", _:
                return self._searching(self._here, swaps=LIBRARY_SWAPS) - 0.1
            case "police_station", _ if use.symbol == known.symbol and use.rival is not None:
                return self._questioning(use.rival, use.give)
            case "church", place if place:
                return self._searching(place)
            case "newspaper", place if place:
                return self._finding_the_id(place) * (1.0 if self._lacking > 0 else 0.5)
            case "locksmith", place if place == self._view.lock and place:
                return self._arriving(place)
            case "hospital", place if place:
                return self._arriving(place) + self._threat(self._view.hunters.index(place))
            case "taxi_rank" | "railway_station", place if place:
                return 0.95 * self._arriving(use.then or place)
        return 0.0

    def _questioning(self, rival: Seat, give: Tile | None) -> float:
        if give is None or give == self._known.symbol or self._lacking <= 0:
            return 0.0
        return 1.2 * self._known.chance_of_holding(rival) - self._known.worth(give)

    def _arriving(self, place: Place) -> float:
        """Score a place by the best prize that can be reached from it."""
        turns = self._turns_from(place)
        return max(self._prizes[goal] * _PATIENCE ** (1 + away) for goal, away in turns.items())

    def _turns_from(self, start: Place) -> Mapping[Place, int]:
        """Count moves. A Hunter is in the way for a turn or two, and the lock perhaps for good."""
        turns, frontier = {start: 0}, [start]
        for place in frontier:
            for door in (*self._touching[place], "square"):
                if door == self._view.lock and not self._can_unlock:
                    continue
                is_occupied = door not in ("square", self._here) and door in self._view.hunters
                away = turns[place] + (3 if is_occupied and "hospital" not in self._tokens else 1)
                if away < turns.get(door, away + 1):
                    turns[door] = away
                    frontier.append(door)
        return turns

    def _prize(self, place: Place, pool: int | None) -> float:
        if self._lacking <= 0 and (chance := self._known.chance_of_id(place)):
            return _THE_WIN * chance
        token = 0.0 if pool is None or place in self._tokens else self._token(place)
        return max(self._searching(place, extra=self._has_extra), token, 0.01)

    def _searching(self, place: Place, swaps: int = 1, extra: bool = False) -> float:
        there = self._known.clues_at(place)
        if self._lacking <= 0:
            return 0.0
        if not next(plot.tiles for plot in self._view.town if plot.place == place):
            return self._finding_the_id(place)
        gained = min(there, self._lacking, min(swaps, self._spare) + extra)
        # With nothing else to leave, the compulsory swap costs a clue unless one lies there.
        lost = 0.0 if self._spare or extra else max(0.0, 1 - there)
        room = _A_FIFTH_SLOT if extra and self._needs_room else -0.05 * extra
        return gained - lost + room + self._finding_the_id(place) + self._known.curiosity(place)

    def _finding_the_id(self, place: Place) -> float:
        return _AN_UNSEEN_ID * (0 < self._known.chance_of_id(place) < 1)

    def _token(self, place: Place) -> float:
        view, known = self._view, self._known
        goal = next((at for at in self._touching if known.chance_of_id(at) == 1), None)
        match place:
            case "town_hall" | "bank" if not self._has_extra:
                return _A_FIFTH_SLOT * _PATIENCE * self._needs_room
            case "police_station" if self._lacking > 0 and self._spare:
                return _PATIENCE * max(map(known.chance_of_holding, known.rivals))
            case "locksmith" if view.lock:
                return 1.0 if goal == view.lock else 0.3
            case "hospital" if self._lacking <= 0 and goal in view.hunters:
                return 1.0
        return 0.02

    def _threat(self, rival: Seat) -> float:
        """Score putting a rival out of a building in which they may be about to win."""
        deed = self._view.deed
        has_just_come = deed is not None and deed.seat == rival and deed.kind == "move"
        return 0.2 * (has_just_come and self._view.card_sizes[rival] >= self._view.clues_to_win)
