"""All that the lid games ask of clumsy people can be put into German and Spanish."""

import pytest

from treasureboard.board.seats import COLOUR_NAMES
from treasureboard.referee.match_watcher import MatchWatcher
from treasureboard.settings import settings_from
from treasureboard.soak.run import Run, soak
from treasureboard.testing.translating import english_left


@pytest.mark.long
@pytest.mark.parametrize(("build", "preset"), [("kit", "standard"), ("weekend", "quick")])
@pytest.mark.parametrize("game", ["treasure-hunt", "gem-hunter", "buried-treasure"])
def test_no_prompt_hint_or_lesson_stays_english(monkeypatch, game, build, preset):
    watch, told = MatchWatcher.watch, {}

    def overheard(*arguments, **named):
        guidance = watch(*arguments, **named)
        for text in (guidance.prompt and guidance.prompt.text, guidance.hint, guidance.lesson):
            told[text, getattr(text, "for_the_ear", None)] = text
        return guidance

    monkeypatch.setattr(MatchWatcher, "watch", overheard)
    settings = settings_from({"board": {"build": build}})

    soak(Run(game, seed=1, turns=80, settings=settings, preset=preset))

    assert len(told) > 40
    for language in ("de", "es"):
        left = {it for text in told.values() for it in english_left(text, COLOUR_NAMES, language)}
        assert not left
