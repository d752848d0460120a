"""A family that plays The Gold Bug by ear. Each sees only their own rack and what they search."""

import re
from collections import Counter

from tests.by_ear.family import Family, hears, told
from treasureboard.board.squares import in_reading_order
from treasureboard_games.gold_bug.tiles import ALL_CLUES, ALL_IDS, CLUES, KINDS
from treasureboard_games.gold_bug.town import BUILDINGS, Plot, neighbours, outline, sites

NAME = r"(?P<name>\w+)"
PLACE = r"(?P<place>the \w+(?: (?:Hall|Rank|Station|Office))?)"

_THE_MIDDLE = "E5 E6 F5 F6"
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5}
_TURNS_ON_A_COLD_TRAIL = 10
_SECONDS_TO_THINK = 1.0


class Sleuth:
    """What one person remembers."""

    def __init__(self, seat):
        self.seat, self.rack = seat, f"rack:{seat}"
        self.piles, self.ids, self.stale = {}, {}, set()
        self.symbol, self.cold_turns = None, 0
        self.stood_on = set()
        """Where a full set of clues has not won."""

    def see(self, place, tiles):
        self.piles[place] = [tile for tile in tiles if not tile.startswith("id_")]
        self.stale.discard(place)
        self.ids.update((place, tile) for tile in tiles if tile.startswith("id_"))

    def follow_a_trail(self, card, buildings, rng):
        is_all_seen = set(self.ids) >= set(buildings)
        live = [it for it in CLUES if f"id_{it}" in self.ids.values() or not is_all_seen]
        self.cold_turns += 1
        if self.cold_turns > _TURNS_ON_A_COLD_TRAIL:
            live = [it for it in live if it != self.symbol]
        if self.symbol not in live:
            known = Counter(card * 2 + [tile for pile in self.piles.values() for tile in pile])
            self.symbol = max(live, key=lambda it: known[it] + rng.random())
            self.cold_turns, self.stood_on = 0, set()

    def leads(self, places):
        """Where the symbol was seen or they have never looked, or else where others have been."""
        fresh = [it for it in places if self.symbol in self.piles.get(it, [self.symbol])]
        return fresh or [it for it in places if it in self.stale]

    def doors_to_try(self, buildings):
        red = [it for it in buildings if self.ids.get(it) == f"id_{self.symbol}"]
        return red or [it for it in buildings if it not in {*self.ids, *self.stood_on}]


class Sleuths(Family):
    def __init__(self, scene, seed=0, slips=0.0):
        """`slips` is how often a hand does something wrong."""
        super().__init__(scene, seed)
        self.slips, self.slipped = slips, Counter()
        self.sleuths, self.due = {}, None
        self.clues = self.rng.sample(ALL_CLUES, len(ALL_CLUES))
        self.ids = self.rng.sample(ALL_IDS, len(ALL_IDS))
        self.clues_to_win, self.growing_at, self.have_its_token = None, None, set()
        self.drawn, self.building, self.wanted, self.searching = [], None, "", None
        self.moved_by_mistake = []

    # What they are taught.

    @hears(r"collect (?P<number>\w+) clues of one symbol")
    def learn_the_aim(self, number):
        self.clues_to_win = _NUMBERS[number]

    @hears(rf"You will need a fifth tile. {PLACE}'s token")
    def learn_where_a_card_grows(self, place):
        self.growing_at = place

    # Setting up.

    @told(r"the 10x10 tray. Dock it")
    def fit_the_tray(self):
        self.hands.shake(0, 10)

    @told(r"Stand the Square in the middle, with your Hunters on its roof")
    def stand_the_square(self):
        self.hands.place_building("square", _THE_MIDDLE)
        for seat in range(len(self.names)):
            self.hands.move_hunter(seat, "square")

    @told(rf"{NAME}, put your four Hunter tiles in rack (?P<rack>\d)")
    def sit_down(self, name, rack):
        sleuth = self.sleuths[name] = Sleuth(int(rack) - 1)
        for _ in range(4):
            self._carry(f"hunter_{sleuth.seat}", "box", sleuth.rack)

    @told(rf"{NAME}, show the reader three clues and one ID")
    def draw(self, name):
        self.due = self.sleuths[name]
        self.drawn = self.drawn or [*(self.clues.pop() for _ in range(3)), self.ids.pop()]
        is_wrong = self._slips("a fourth clue")
        for tile in [*self.drawn[:3], self.drawn[0] if is_wrong else self.drawn[3]]:
            self._carry(tile, "box", "reader")
            self._carry(tile, "reader", "box")

    @told(r"You need three clues and one ID. Back starts again")
    def start_the_tiles_again(self):
        self.hands.press("back")

    @told(r"Stick the tiles under (?P<which>.+), and set it down")
    def build(self, which):
        named = BUILDINGS if which == "a building" else map(_place, which.split(" or "))
        unbuilt = [it for it in named if it not in self.table.buildings and self._sites(it)]
        self.building = self.rng.choice(unbuilt)
        for tile in self.drawn:
            self._carry(tile, "box", f"under:{self.building}")
        self.due.see(self.building, self.drawn)
        self.drawn = []
        is_alone = len(self.table.buildings) == 1
        if is_alone and self._slips("too far out", 5):
            self.hands.place_building(self.building, " ".join(outline(self.building)))
        else:
            self._set_down()

    @told(r"Stand it nearer to the Square")
    def build_nearer(self):
        self.hands.lift_building(self.building)
        self._set_down()

    @told(r"Lift the Square, lay the (?P<count>\d) spare clues face down in its chest")
    def fill_the_chest(self, count):
        assert int(count) == len(self.clues)
        self.hands.lift_building("square")
        for tile in self.clues:
            self._carry(tile, "box", "under:square")
        self.hands.place_building("square")

    # A turn.

    @hears(rf"{NAME} searches {PLACE}")
    def note_a_search(self, name, place):
        self._open(name, _place(place))

    @hears(rf"{NAME} searches with {PLACE} token")
    def note_a_token_spent(self, name, place):
        self.have_its_token.discard(name)

    @hears(rf"{NAME} takes {PLACE} token(?: from (?P<rival>\w+))?")
    def note_a_token_taken(self, name, place, rival):
        self.have_its_token = self.have_its_token - {rival} | {name}

    @told(rf"{NAME}, your turn")
    def take_a_turn(self, name):
        self.wait(_SECONDS_TO_THINK)
        me = self.due = self.sleuths[name]
        card, here = self._lying(me.rack), self._hunters()[me.seat]
        places = list(self.table.buildings)
        buildings = [it for it in places if it != "square"]
        if card.count(me.symbol) >= self.clues_to_win:
            me.stood_on.add(here)
            if doors := me.doors_to_try(buildings):
                return self._walk(doors)
            me.cold_turns = _TURNS_ON_A_COLD_TRAIL
        me.follow_a_trail(card, buildings, self.rng)
        is_short = self.growing_at and len(card) < self.clues_to_win
        has_the_token, is_a_lead = name in self.have_its_token, here in me.leads(places)
        if is_short and has_the_token and (is_a_lead or card.count(me.symbol) == len(card)):
            return self._choose(f"Spend {self.growing_at} token")
        if is_short and not has_the_token and here == _place(self.growing_at):
            return self._choose(f"Take {self.growing_at} token")
        if here == "square" and not is_a_lead and (rival := self._in_debt(card)):
            return self._choose(f"Summon {rival} for a clue")
        if is_a_lead and card.count(me.symbol) < len(card):
            return self.hands.lift_building(here)
        return self._walk(
            [_place(self.growing_at)] if is_short and not has_the_token else me.leads(places)
        )

    @told(r"(?P<question>[^.?!]+)\? Press OK")
    def answer(self, question):
        is_wanted = question.strip().lower().startswith(self.wanted.lower())
        self.hands.press("ok" if is_wanted else "next")

    @told(rf"to search (?:it|{PLACE}), press OK")
    @told(r"take your extra tile, or press OK")
    def press_ok(self, place=None):
        self.hands.press("ok")

    @told(rf"Lift {PLACE}\.")
    def lift(self, place):
        self._open(self.names[self.due.seat], _place(place))
        self.hands.lift_building(_place(place))

    @told(r"Swap one tile(?P<extra>, and take one more)?\.")
    def swap(self, extra):
        me, under = self.due, f"under:{self.searching}"
        if not self.table.buildings[self.searching]["lifted"]:
            self.hands.lift_building(self.searching)
        me.see(self.searching, self._lying(under))
        if self._slips("no swap"):
            return self.hands.place_building(self.searching)
        card = self._lying(me.rack)
        given = min(card, key=self._worth)
        taken = sorted(me.piles[self.searching], key=self._worth, reverse=True)[: 2 if extra else 1]
        if self.searching in me.ids and self._slips("the ID"):
            taken = [me.ids[self.searching]]
            self.moved_by_mistake = [(taken[0], me.rack, under), (given, under, me.rack)]
        self._carry(given, me.rack, under)
        self.wait(1)
        for tile in taken:
            self._carry(tile, under, me.rack)
        if self._lying(me.rack).count(me.symbol) > card.count(me.symbol):
            me.cold_turns = 0
        me.see(self.searching, self._lying(under))
        return self.hands.place_building(self.searching)

    @told(r"There is nothing to swap. Just look")
    def look(self):
        self.due.see(self.searching, self._lying(f"under:{self.searching}"))
        self.hands.place_building(self.searching)

    @told(rf"{NAME}, whisper a symbol to (?P<rival>\w+). Take a clue, and give one Hunter tile")
    def collect(self, name, rival):
        me, them = self.sleuths[name], self.sleuths[rival]
        self._carry(f"hunter_{them.seat}", me.rack, "hand")
        if clues := [tile for tile in self._lying(them.rack) if tile in CLUES]:
            self._carry(me.symbol if me.symbol in clues else clues[0], them.rack, me.rack)
        self._carry(f"hunter_{them.seat}", "hand", them.rack)
        self.hands.move_hunter(them.seat, "square")

    # Putting things right.

    @told(rf"{NAME}, check your tiles. Swap one tile(?P<extra>, and take one more)?. The ID")
    def swap_again(self, name, extra):
        self.hands.lift_building(self.searching)
        while self.moved_by_mistake:
            self._carry(*self.moved_by_mistake.pop(0))
        slips, self.slips = self.slips, 0
        self.swap(extra)
        self.slips = slips

    @told(rf"{NAME}, stand your Hunter on {PLACE}")
    def stand_a_hunter(self, name, place):
        self.hands.move_hunter(self.sleuths[name].seat, _place(place))

    @told(rf"Put {PLACE} on its lit squares")
    def put_back(self, place):
        self.hands.place_building(_place(place))

    def _walk(self, goals):
        """Take one step on the shortest free way, or any step if there is none."""
        me, hunters = self.due, self._hunters()
        here, touching = hunters[me.seat], neighbours(self._town())
        free = [it for it in touching if it == "square" or it not in hunters.values()]
        far = [it for it in free if it not in (here, "square", *touching[here])]
        if far and self._slips("a long step"):
            return self.hands.move_hunter(me.seat, self.rng.choice(far))
        if far and self._slips("a peek"):
            return self.hands.lift_building(self.rng.choice(far))
        ways = [[here]]
        for way in ways:
            steps = [it for it in (*touching[way[-1]], "square") if it in free]
            ways += [[*way, it] for it in dict.fromkeys(steps) if all(it != w[-1] for w in ways)]
        if len(ways) == 1:
            return self.hands.lift_building(here)
        way = next((it for it in ways[1:] if it[-1] in goals), None) or self.rng.choice(ways[1:])
        self.wanted = "Return" if way[1] == "square" else "Move"
        return self.hands.move_hunter(me.seat, way[1])

    def _choose(self, words):
        self.wanted = words
        self.hands.press("next")

    def _open(self, name, place):
        """Everyone else's memory of that place is now stale."""
        self.searching = place
        for other, sleuth in self.sleuths.items():
            if other != name:
                sleuth.stale.add(place)

    def _in_debt(self, card):
        rivals = ((name, it) for name, it in self.sleuths.items() if it is not self.due)
        return next((name for name, it in rivals if card.count(f"hunter_{it.seat}") > 1), None)

    def _worth(self, tile):
        is_a_rivals = tile.startswith("hunter_") and tile != f"hunter_{self.due.seat}"
        return 2 * (tile == self.due.symbol) + is_a_rivals / 2 + self.rng.random() * 0.9

    def _slips(self, what, times_likelier=1):
        does = self.rng.random() < self.slips * times_likelier
        self.slipped[what] += does
        return does

    def _set_down(self):
        site = self.rng.choice(self._sites(self.building))
        self.hands.place_building(self.building, " ".join(site))

    def _sites(self, building):
        return sites(self._town(), building, mirrored=False)

    def _town(self):
        standing = ((name, it) for name, it in self.table.buildings.items() if not it["lifted"])
        return tuple(Plot(name, in_reading_order(it["squares"])) for name, it in standing)

    def _hunters(self):
        return {it["seat"]: it["building"] for it in self.table.hunters}

    def _lying(self, where):
        at = re.compile(rf"{where}(:\d)?")
        return [KINDS[tile["code"]] for tile in self.table.tiles if at.fullmatch(tile["place"])]

    def _carry(self, tile, start, to):
        self.hands.move_tile(start, to, code=KINDS.index(tile))


def _place(words):
    return words.lower().removeprefix("the ").replace(" ", "_")
