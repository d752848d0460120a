"""No light or tune of a signal has a second meaning."""

import sys
from itertools import combinations, pairwise
from math import log2
from pathlib import Path

from treasureboard.board import prompts, rhythms, signals
from treasureboard.board.cues import Light, Pattern
from treasureboard.board.signals import SIGNALS
from treasureboard.board.tunes import tune
from treasureboard.games.registry import GAMES

ROOT = Path(__file__).parents[2]
PROMPT_KINDS = {
    *(kind for kind in vars(prompts).values() if isinstance(kind, prompts.PromptKind)),
    *(kind for game in GAMES.values() for kind in game.at_table.prompt_kinds),
}


def melody(notes):
    """What an ear keeps of a tune, at any pitch or speed: the steps between its notes."""
    pitches = [round(12 * log2(hertz / 440)) for hertz, _ in notes if hertz]
    return tuple(after - before for before, after in pairwise(pitches))


def other_tunes():
    """Every tune that the referee or a built-in game keeps under a name."""
    for name, module in list(sys.modules.items()):
        if name.startswith("treasureboard"):
            for value in vars(module).values():
                for it in value.values() if isinstance(value, dict) else [value]:
                    if isinstance(it, tuple) and it and all(map(is_a_note, it)):
                        yield it


def is_a_note(it):
    return type(it) is tuple and list(map(type, it)) == [int, int] and it[1] >= 20


def test_every_prompt_is_given_as_a_signal():
    given = {(kind.light, kind.tune) for kind in PROMPT_KINDS}

    assert given == {(signal.light, signal.tune) for signal in SIGNALS}


def test_signals_differ_in_rhythm_wherever_one_starts_to_look():
    for one, other in combinations((rhythms.RHYTHMS[it.light.pattern] for it in SIGNALS), 2):
        assert all(one[shift:] + one[:shift] != other for shift in range(len(one)))


def test_no_other_tune_has_the_melody_of_a_signal():
    melodies = {melody(signal.tune) for signal in SIGNALS}
    others = set(other_tunes())

    assert len(melodies) == len(SIGNALS)
    assert len(others) > 40
    assert [it for it in others if melody(it) in melodies] == []


def test_no_other_light_moves_like_a_signal():
    names = [f"Pattern.{signal.light.pattern.name}" for signal in SIGNALS]
    sources = (*ROOT.glob("controller/treasureboard*/**/*.py"), *ROOT.glob("examples/*/*/*.py"))

    users = {path.name for path in sources if any(name in path.read_text() for name in names)}

    assert users == {"signals.py", "rhythms.py"}


def test_a_yes_that_cannot_be_taken_back_is_not_the_everyday_question():
    grave = (prompts.ABANDON, prompts.PAIR, prompts.BURY_COINS, prompts.CANNOT_RESTORE)

    assert {kind.signal for kind in grave} == {signals.LOOK}


def test_another_game_may_still_have_a_light_and_tune_of_its_own():
    kind = prompts.prompt_kind("plank", prompts.RED, Pattern.BLINK, "C5 G5")

    assert (kind.light, kind.tune) == (Light("#ff0000", Pattern.BLINK), tune("C5 G5"))
    assert kind.signal is None
