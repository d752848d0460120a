"""One thing that the table is told aloud."""

from typing import Literal

from msgspec import Struct

from treasureboard.languages.catalogues import ENGLISH
from treasureboard.referee.report import SaidReport, ScreenWords

Level = Literal["off", "problems", "everything"]


class ScreenVoice(Struct, frozen=True):
    """How the table screen speaks, when it is the one to."""

    level: Level = "everything"
    speed: int = 100


class Utterance(Struct, frozen=True, kw_only=True):
    """Every part is in the voice's words, and in `language`."""

    number: int = 0
    language: str = ENGLISH
    earlier: tuple[str, ...] = ()
    """News from a moment ago, for a reader who missed it. Whoever hears each utterance has it."""
    news: tuple[str, ...] = ()
    """What has happened, oldest first, and then any lesson."""
    instruction: str = ""
    """What to do next. It is stale as soon as a later utterance has one."""
    is_problem: bool = False
    """It tells of a fault or a peek, or of something to put right or to answer."""
    cuts_in: bool = False
    """It answers a press, so whatever is still being said should stop."""
    is_asked_for: bool = False
    """Someone pressed a button in order to hear it."""

    @property
    def text(self) -> str:
        return " ".join(filter(None, (*self.earlier, *self.news, self.instruction)))

    @property
    def is_urgent(self) -> bool:
        return self.cuts_in or self.is_problem

    def at_level(self, level: Level) -> "Utterance":
        """Give what is sounded of it. Even with no words, it makes the last instruction stale."""
        if level == "everything" or (level != "off" and (self.is_problem or self.is_asked_for)):
            return self
        return Utterance(number=self.number, language=self.language)

    def report(self, screen: ScreenVoice | None = None) -> SaidReport:
        words = None
        if screen:
            heard = self.at_level(screen.level)
            words = ScreenWords(
                heard.earlier, heard.news, heard.instruction, heard.is_urgent, screen.speed
            )
        return SaidReport(self.number, self.text, self.language, self.is_problem, words)
