"""People who set the board out again, knowing only what the prompts and their own phones say."""

import re

from treasureboard.board.prompts import SETTING_OUT

_MOST_STEPS = 400
_BUILDING = r"the ((?:[A-Z]\w+ ?)+)"


def put_aside(scene):
    match_id = scene.match.id
    answer = scene.http.patch("/api/match", json={"aside": True})
    assert (answer.status_code, scene.match) == (200, None)
    scene.wait(0.5)
    return match_id


def resume(scene, match_id="1"):
    answer = scene.http.post(f"/api/matches/{match_id}/resume", json={})
    assert answer.status_code < 300, answer.json
    scene.wait(1.5)


def abandon(scene):
    scene.http.delete("/api/match")


def is_setting_out(scene):
    return scene.state["hint"] == SETTING_OUT


def _name(title):
    return title.strip().lower().replace(" ", "_")


class Helpers:
    """They see what stands on the table, and where a tile lies, but never a tile's face."""

    def __init__(self, scene, *, tiles_were_used=False):
        self.scene, self.hands = scene, scene.hands
        self.tiles_were_used = tiles_were_used
        self.heard = []

    def set_out(self, between_steps=lambda: None):
        for _ in range(_MOST_STEPS):
            if not is_setting_out(self.scene):
                return
            self.step()
            between_steps()
        raise AssertionError(f"The board is never content: {self.heard[-3:]}")

    def go_on_until(self, words):
        for _ in range(_MOST_STEPS):
            if words in (self.scene.prompt or ""):
                return
            self.step()
        raise AssertionError(f"The board never says {words!r}: {self.heard[-3:]}")

    def step(self):
        prompt = next(iter(self.scene.state["prompts"]), {"text": "Keep", "squares": []})
        text, self.lit = prompt["text"], prompt["squares"]
        self.heard.append(text)
        for pattern, do in self._replies():
            if found := re.search(pattern, text):
                do(*found.groups())
                return
        raise AssertionError(f"Nobody knows what to do about: {text}")

    def _replies(self):
        hands = self.hands
        return (
            (r"^Keep", lambda: self.scene.wait(0.5)),
            (r"(?:on the|a tray of) (\d+)x", lambda side: hands.shake(0, int(side))),
            (r"(?:Pour|shake|of the|needs) (\d+)(?: coin|\. Empty)", self._shake),
            (r"Shake again \(TH-6\)", lambda: self._shake(self._poured)),
            (r"Dock the tray", lambda: hands.do("dock_tray")),
            (r"Shut the tray's cover", lambda: hands.do("shut_cover")),
            (r"Put (?:the lid back|every lid)", self._shut_the_lids),
            (r"Take every coin out", lambda: hands.shake(0, self.scene.world.tray)),
            (r"still under its buildings", self._answer_about_the_piles),
            (r"Without looking, empty (.*), and mix", self._mix_the_tiles),
            (r"Seat one tile in the reader", self._draw_a_tile),
            (r"unseen to .*, for rack (\d)", lambda n: self._carry(f"rack:{int(n) - 1}")),
            (rf"that tile under {_BUILDING}unseen", lambda it: self._carry(f"under:{_name(it)}")),
            (r"that tile in the Square's chest", lambda: self._carry("under:square")),
            (r"that tile in the box|that tile off the reader", lambda: self._carry("hand")),
            (r"Clear the lit squares", self._clear),
            (rf"^Stand {_BUILDING}on ", self._stand),
            (r"seat your own tiles again", lambda: hands.press("next")),
            (r"(.*)Then press OK to play on", self._stand_the_pieces),
        )

    def _shake(self, coins):
        self._poured = coins
        self.hands.shake(int(coins), self.scene.world.tray)
        self.scene.wait(0.5)

    def _shut_the_lids(self):
        for square in self.scene.world.open_lids:
            self.hands.shut_lid(square)
        if not self.scene.world.docked:
            self.hands.do("dock_tray")
        self.scene.wait(0.5)

    def _answer_about_the_piles(self):
        self.hands.press("back" if self.tiles_were_used else "ok")

    def _mix_the_tiles(self, what):
        is_whole = what.startswith("every")
        self.tiles_were_used |= is_whole
        racks = [f"rack:{int(number) - 1}" for number in re.findall(r"\d", what)]
        for name in self.scene.world.buildings if is_whole else ():
            self.hands.do("lift_building", name=name, away=True, ms=1)
        for place in [tile["place"] for tile in self.scene.world.tiles]:
            if place != "box" and (is_whole or place.startswith((*racks, "reader", "hand"))):
                self.hands.move_tile(place, "box", ms=1)
        self.scene.wait(1)
        self.hands.press("ok")

    def _draw_a_tile(self):
        places = {tile["place"] for tile in self.scene.world.tiles}
        self.hands.move_tile("box" if "box" in places else "hand", "reader")

    def _carry(self, to):
        self.hands.move_tile("reader", to)

    def _clear(self):
        world = self.scene.world
        for name, building in world.buildings.items():
            if not building["lifted"] and set(building["squares"]) & set(self.lit):
                self.hands.do("lift_building", name=name, away=True)
                return
        self.hands.shake(0, world.tray)

    def _stand(self, title):
        self.tiles_were_used = False
        for name, building in self.scene.world.buildings.items():
            is_in_the_way = name == _name(title) or set(building["squares"]) & set(self.lit)
            if is_in_the_way and not building["lifted"]:
                self.hands.do("lift_building", name=name, away=True)
        self.hands.place_building(_name(title), " ".join(self.lit))
        self.scene.wait(0.5)

    def _stand_the_pieces(self, text):
        if self.tiles_were_used and "or Back if" in self.scene.prompt:
            self.hands.press("back")
            return
        seats = {player["name"]: seat for seat, player in enumerate(self.scene.match.players)}
        for name, square in re.findall(r"(\w+)'s pawn on (\w+)", text):
            if (start := self.scene.world.pawns[seats[name]]) not in (square, None):
                self.hands.move_pawn(start, square)
        for name, title in re.findall(rf"(\w+)'s Hunter on {_BUILDING}", text):
            if not self.scene.world.buildings[_name(title)]["lifted"]:
                self.hands.move_hunter(seats[name], _name(title))
        self.hands.press("ok")
        self.scene.wait(0.3)
