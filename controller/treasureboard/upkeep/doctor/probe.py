"""The board as the doctor sees it: every sensor by itself, with no tray or game assumed."""

from collections.abc import Mapping, Sequence
from typing import Literal

from treasureboard.board.filters.contacts import Contacts
from treasureboard.board.filters.senses import Senses
from treasureboard.board.readings import Press
from treasureboard.board.samples import Button, FlipperSettled, Halls, Sample, Switches
from treasureboard.board.squares import Square, squares
from treasureboard.board.tiles import Rack

Answer = Literal["yes", "no", "skip"]
"""`no` also stands for "I did that, and nothing happened". `skip` leaves the rest of a part."""

_ANSWERS: dict[Press, Answer] = {
    Press(Button.OK): "yes",
    Press(Button.BACK): "no",
    Press(Button.NEXT, held=True): "skip",
}


class Probe:
    def __init__(self, base: int, rack_baselines: Mapping[Rack, Sequence[int]]) -> None:
        self.base = base
        self.now = 0.0
        self.senses = Senses(base, {}, rack_baselines=rack_baselines)
        self.levels: dict[Square, int] = {}
        self.flipper: FlipperSettled | None = None
        self._reeds: Contacts | None = None

        # What the latest sample or answer brought.
        self.frame: Halls | None = None
        self.lifted: list[Square] = []
        self.pressed: list[Button] = []
        self.typed: Answer | None = None
        self.answer: Answer | None = None
        """From a screen or from the buttons."""

    def take(self, news: Sample | Answer) -> None:
        self.frame, self.lifted, self.pressed, self.typed, self.answer = None, [], [], None, None
        if isinstance(news, str):
            self.typed = self.answer = news
            return
        self.now = news.at
        if isinstance(news, FlipperSettled):
            self.flipper = news
        elif isinstance(news, Halls):
            self.senses.take(news)
            self.frame = news
            self.levels = dict(zip(squares(self.base), news.microtesla, strict=True))
        elif isinstance(news, Switches):
            self._scan(news)

    def _scan(self, scan: Switches) -> None:
        for event in self.senses.take(scan):
            if isinstance(event, Press):
                self.pressed.append(event.button)
                self.answer = _ANSWERS.get(event)
        if scan.reeds is not None:
            self._reeds = self._reeds or Contacts(scan.reeds)
            edges = self._reeds.scan(scan.reeds, scan.at)
            self.lifted = [squares(self.base)[edge.bit] for edge in edges if not edge.closed]
