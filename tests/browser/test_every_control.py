"""Every control of every game, double-tapped on a small phone.

The service is started on a match that offers some kind of action for the first time. The finger
taps what it has not tapped yet, and each move is taken back, until nothing is left to try.
"""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.double_tapping import Finger
from tests.browser.finding import SMALL_PHONE, named
from tests.browser.rare_moments import kind_of, rare_moments
from tests.browser.service import NO_BOARD
from treasureboard.games.registry import GAMES

pytestmark = [NO_BOARD, pytest.mark.long]

BUILT_IN = [it for it in GAMES if GAMES[it].rules.__module__.startswith("treasureboard_games.")]
CONTROLS = "#board button, #controls button:not([data-repeats]), #controls summary"
MOST_TAPS = 400

# A square that is not on offer is a button too, for the keyboard's sake.
_LOOK = """(selector) => [...document.querySelectorAll(selector)].map((node) => {
    const isSquare = Boolean(node.closest("#board")) && !node.matches(".pile, .curator");
    const words = node.getAttribute("aria-label") ?? node.textContent;
    const isLive = node.checkVisibility() && !node.matches(":disabled, [aria-disabled=true]")
        && (!isSquare || node.closest(".offered"));
    return isLive && { words: isSquare ? words.split(". ").pop() : words, look: node.classList[0] };
})"""


def kind_of_control(control):
    """It goes by its look and its first word, unless that is a name, a number or a square."""
    word = re.sub(r"\u2068.*?\u2069|\b[A-J]?\d+\b", "_", control["words"]).split(" ")[0]
    return control.get("look"), word


class Walk:
    def __init__(self, service, visit, game):
        self.service, self.visit, self.game, self.rng = service, visit, game, Random(1)
        self.played, self.tapped, self.near_misses = set(), set(), 0
        self.page = None
        # Staying put is a move, the end of the turn, and perhaps the next player's roll.
        self.in_a_row = 3 if game.id == "treasure-hunt" else 1

    def go_to(self, moment):
        if self.page:
            self.page.close()
        self.service.start_over_with(moment.database)
        # Without secrets the host's screen plays for everyone, so the most buttons follow a tap.
        is_seated = self.game.rules.has_secrets
        self.page = self.visit("/join" if is_seated else "/", **SMALL_PHONE)
        self.finger = Finger(self.page)
        way_in = f"Seat {moment.seat + 1}, free" if is_seated else "Hide"
        self.finger.double_tap(named(self.page, way_in))
        self.view = self.service.view
        self.is_drawn(self.service.ask("GET", "/api/state"))

    def is_drawn(self, state):
        """A control that plays several actions may already have led further."""
        steps = "|".join(str(state["match"]["step"] + more) for more in range(self.in_a_row))
        expect(self.page.locator("#match")).to_have_attribute(
            "data-step", re.compile(f"^({steps})$")
        )

    def live_controls(self):
        controls = enumerate(self.page.evaluate(_LOOK, CONTROLS))
        return {number: kind_of_control(it) for number, it in controls if it}

    def try_everything(self, moment):
        self.go_to(moment)
        seen, before = set(), set()
        for _ in range(MOST_TAPS):
            live = self.live_controls()
            now = set(live.values())
            seen |= now
            if moment.kinds <= self.played and seen <= self.tapped:
                return
            # What the last tap brought up is the likeliest to lead on to a move.
            kind = self.rng.choice(sorted(now - self.tapped or now - before or now, key=str))
            number = self.rng.choice([number for number in live if live[number] == kind])
            self.tapped.add(kind)
            before = now
            if self.tap(number):
                self.take_back(moment)
                before = set()
        pytest.fail(f"Never played: {moment.kinds - self.played}. Or tapped: {seen - self.tapped}.")

    def tap(self, number):
        control = self.page.locator(CONTROLS).nth(number)
        sent = self.finger.double_tap(control, self.is_drawn, self.in_a_row)
        self.near_misses += self.finger.met_a_button
        if sent:
            self.played.add(kind_of(sent.body["action"]))
        return sent

    def take_back(self, moment):
        if not self.service.match["over"]:
            state = self.service.ask("POST", "/api/undo", mistake=True)
            # Some moves can only be taken back along with the rest of their turn.
            if state["match"]["view"] == self.view:
                self.is_drawn(state)
                return
        self.go_to(moment)


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_double_tap_on_any_control_is_one_action(service, visit, game):
    walk = Walk(service, visit, GAMES[game])

    for moment in rare_moments(GAMES[game]):
        walk.try_everything(moment)

    assert walk.near_misses > 0, "No second tap came down on a button, so this showed nothing."
