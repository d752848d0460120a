"""Keeps every prompt, hint, lesson and whisper that The Gold Bug gives on the board."""

import re

from treasureboard.board.text import Text
from treasureboard.languages.catalogues import LANGUAGES
from treasureboard.languages.rendering import spoken
from treasureboard.testing.translating import english_left
from treasureboard_games.gold_bug.at_table import BugAtTable

_A_SYMBOL_OR_A_RULE_NUMBER = re.compile(r"\b(bug|skull|goat|tree|spyglass)(e?s)?\b|GB-\d")


class Overheard:
    def __init__(self, monkeypatch):
        self.public, self.private, self._names = {}, {}, set()
        guide, confide, set_out = BugAtTable.guide, BugAtTable.confide, BugAtTable.set_out

        def guiding(game, gesture, situation):
            it = guide(game, gesture, situation)
            self._names.update(player.name for player in situation.players)
            _keep(self.public, it.prompt and it.prompt.text, it.hint, it.lesson)
            return it

        def confiding(game, gesture, situation):
            told = confide(game, gesture, situation)
            _keep(self.private, *(it.prompt.text for it in told.values() if it.prompt))
            return told

        def setting_out(game, progress, situation, press):
            progress, chore = set_out(game, progress, situation, press)
            if chore:
                _keep(self.public, chore.prompt.text)
                _keep(self.private, *chore.whispers.values())
            return progress, chore

        monkeypatch.setattr(BugAtTable, "guide", guiding)
        monkeypatch.setattr(BugAtTable, "confide", confiding)
        monkeypatch.setattr(BugAtTable, "set_out", setting_out)

    def left_in_english(self):
        return {
            piece
            for text in (*self.public.values(), *self.private.values())
            for language in LANGUAGES[1:]
            for piece in english_left(text, self._names, language)
        }

    def unfit_for_the_ear(self):
        said = (spoken(text, "en") for text in self.public.values())
        return set(filter(_A_SYMBOL_OR_A_RULE_NUMBER.search, said))


def _keep(kept, *texts):
    for text in filter(None, texts):
        kept[text, text.for_the_ear if isinstance(text, Text) else None] = text
