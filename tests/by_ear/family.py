"""A family with no screen. They have what the board says, their hands, and what lies on the table.

Each game has a subclass, which adds what its players listen for with `hears` and `told`.
"""

import re
from random import Random

from treasureboard.board.seats import COLOUR_NAMES

ROWS = [
    "Alpha",
    "Bravo",
    "Charlie",
    "Delta",
    "Echo",
    "Forest",
    "Garden",
    "Hotel",
    "Island",
    "Jelly",
]
SQUARE = r"(?P<square>[A-J]\d+)"

_GLANCE = 0.25
_PATIENCE = 6.0
_MOST_TIMES_ALIKE = 5
_MOST_CHOICES = 12


def hears(pattern):
    """Mark a method that takes in a piece of news. Named groups are its arguments."""
    return _marked("hears", pattern)


def told(pattern):
    """Mark a method that does as it is told. Only an utterance's last instruction is obeyed."""
    return _marked("told", pattern)


def _marked(kind, pattern):
    def mark(method):
        vars(method).setdefault(kind, []).append(re.compile(pattern, re.IGNORECASE))
        return method

    return mark


class Table:
    """What eyes can see without lifting anything. The lights are left out."""

    def __init__(self, scene):
        self._world = lambda: scene.world

    @property
    def side(self):
        return self._world().tray

    @property
    def open_lids(self):
        return self._world().open_lids

    @property
    def pawns(self):
        return self._world().pawns

    @property
    def buildings(self):
        return self._world().buildings

    @property
    def hunters(self):
        return self._world().hunters

    @property
    def tiles(self):
        hidden = {f"under:{name}" for name, it in self.buildings.items() if not it["lifted"]}
        return [tile for tile in self._world().tiles if tile["place"] not in hidden]

    def has_coin(self, square):
        assert square in self.open_lids, f"The lid of {square} is on."
        return square in self._world().coins


class Family:
    def __init__(self, scene, seed=0):
        self.hands, self.table, self.wait = scene.hands, Table(scene), scene.wait
        self.rng = Random(seed)
        self.names = ()
        self.heard = []
        self.winners = None
        self._poll = lambda: scene.state["said"]
        self._number = None
        self._told_by = self._marked("told")
        self._hears_by = self._marked("hears")

    def start(self, game, people=2, bots=0, preset="Standard"):
        """Choose from the menu, which is where the board's first words lead."""
        assert "Hold Next to choose" in self._listen(), self._story()
        self.hands.hold("next")
        answers = {
            "Which game?": f"{game}.",
            "How many people?": f"{people} {'person' if people == 1 else 'people'}.",
            "How many bots?": f"{bots or 'No'} {'bot' if bots == 1 else 'bots'}.",
            "Which rules?": f"{preset}.",
        }
        words = ""
        while "Press OK to start" not in words:
            words = self._listen()
            question = next((it for it in answers if it in words), None)
            assert question, self._story()
            words = self._step_to(answers[question], words)
            self.hands.press("ok")
        self.names = COLOUR_NAMES[: people + bots]

    def play(self, most_utterances=5000):
        """Do as the board says, until it names the winner."""
        for _ in range(most_utterances):
            before = self.heard[-1] if self.heard else ""
            words = self._listen()
            self._take_in(_less_what_is_repeated(words, before))
            if self.winners is not None:
                return
            self._obey(words)
        raise AssertionError(f"The match never ends. {self._story()}")

    @hears(r"(?P<name>\w+) wins[.!]")
    @hears(r"(?P<name>\w+(?:, \w+)* and \w+) share the win")
    def note_the_winners(self, name):
        names = re.split(", | and ", name)
        if name == "Nobody" or set(names) <= set(self.names or COLOUR_NAMES):
            self.winners = [] if name == "Nobody" else names

    @told(r"press Roll")
    def press_roll(self):
        self.hands.press("roll")

    @told(rf"put the lid back on {SQUARE}")
    def put_the_lid_back(self, square):
        if square in self.table.open_lids:
            self.hands.shut_lid(square)

    @told(rf"lift the lid on {SQUARE}")
    def lift_the_lid(self, square):
        if square not in self.table.open_lids:
            self.hands.lift_lid(square)

    def _step_to(self, answer, words):
        for _ in range(_MOST_CHOICES):
            if answer in words:
                return words
            assert "Next for another" in words, self._story()
            self.hands.press("next")
            words = self._listen()
        raise AssertionError(f"{answer} is never offered. {self._story()}")

    def _listen(self):
        """Wait for new words. After a long silence, ask for the last ones again."""
        for _ in range(round(_PATIENCE / _GLANCE)):
            if (said := self._poll())["number"] != self._number:
                self._number = said["number"]
                self.heard.append(_with_plain_squares(said["text"]))
                is_stuck = self.heard[-_MOST_TIMES_ALIKE:] == self.heard[-1:] * _MOST_TIMES_ALIKE
                assert not is_stuck, f"Nobody knows what to do. {self._story()}"
                return self.heard[-1]
            self.wait(_GLANCE)
        self.hands.hold("roll+ok")
        assert self._poll()["number"] != self._number, f"The board is silent. {self._story()}"
        return self._listen()

    def _take_in(self, words):
        for found, method in sorted(_matches(self._hears_by, words), key=lambda it: it[0].start()):
            method(**found.groupdict())

    def _obey(self, words):
        if matches := _matches(self._told_by, words):
            found, method = max(matches, key=lambda it: it[0].end())
            method(**found.groupdict())

    def _marked(self, kind):
        """A subclass's come first, and so win a tie."""
        names = dict.fromkeys(name for cls in type(self).__mro__ for name in vars(cls))
        return [
            (pattern, getattr(self, name))
            for name in names
            for pattern in getattr(getattr(type(self), name, None), kind, ())
        ]

    def _story(self):
        return "They heard:\n" + "\n".join(self.heard[-12:])


def _matches(marked, words):
    return [(found, method) for pattern, method in marked for found in pattern.finditer(words)]


def _with_plain_squares(words):
    return re.sub(rf"\b({'|'.join(ROWS)}) (\d+)", lambda it: it[1][0] + it[2], words)


def _less_what_is_repeated(words, before):
    """News that was overtaken opens the next utterance too."""
    new, old = (re.split(r"(?<=[.!?]) ", it) for it in (words, before))
    while new and new[0] in old:
        old = old[old.index(new.pop(0)) + 1 :]
    return " ".join(new)
