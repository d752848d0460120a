"""A recording from a real table, as something for a test to look at."""

from os import PathLike
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from msgspec import json

from treasureboard.board.text import english_json
from treasureboard.games.registry import GAMES
from treasureboard.match.log import log
from treasureboard.recording import replay as recordings


class Replayed(NamedTuple):
    divergence: str | None
    """The first difference from what the table stored, or None if there was none."""
    checked: int
    """How many stored batches came out the same."""
    log: list[str]
    """All of it, as a spectator reads it."""
    prompts: list[str]
    """Each prompt, every time that it appeared."""
    view: SimpleNamespace
    """A spectator's, where the replay ended."""
    winners: list[int]


def replay(path: str | PathLike[str]) -> Replayed:
    """Feed a recording to today's referee. It plays on past a divergence for as long as it can."""
    result = recordings.replay(Path(path), GAMES)
    match = result.match
    assert match is not None, result.divergence
    return Replayed(
        divergence=result.divergence,
        checked=result.checked,
        log=[line.text for line in log(match, None)],
        prompts=result.prompts,
        view=SimpleNamespace(**json.decode(english_json(match.game.rules.view(match.state, None)))),
        winners=list(match.winners or ()),
    )
