"""What a table has yet to be taught. A game is taught until one match of it has been finished."""

from collections.abc import Iterator
from zlib import crc32

from msgspec.structs import replace

from treasureboard.board.text import Text, translator
from treasureboard.games.at_table import Guidance
from treasureboard.match.match import Match
from treasureboard.storage.match_store import MatchStore

tr = translator(__name__)

_AGAIN = tr("To hear me again, hold Roll and OK together.")
_UNDO = tr("To take a move back, hold the Back button.")
_PEEKING = tr("I can feel what you lift, so look only when it is your move.")
_SCORE = tr("To hear the score, hold Roll and Next together.")
# The general lessons are spread out, so that they do not crowd the first turn.
_SCORE_FROM_STEP = 12
_UNDO_FROM_STEP = 6


class Lessons:
    def __init__(self, store: MatchStore) -> None:
        self._store = store

    def take(self, guidance: Guidance, is_a_lull: bool) -> str:
        """Give the one lesson that is due now, if there is one. It is not given again."""
        match, saved = self._store.match, self._store.board_state
        if match is None or match.play != "board" or match.game.id in saved.games_taught:
            return ""
        if match.over:
            self._store.note(replace(saved, games_taught=saved.games_taught | {match.game.id}))
            return ""
        due = [(match.game.id, guidance.lesson)] if guidance.lesson else []
        if is_a_lull:
            due += [("", lesson) for lesson in _general(match, guidance)]
        for subject, lesson in due:
            key = crc32(f"{subject} {_wording(lesson)}".encode())
            if key not in saved.lessons_heard:
                self._store.note(replace(saved, lessons_heard=saved.lessons_heard | {key}))
                return lesson
        return ""


def _general(match: Match, guidance: Guidance) -> Iterator[str]:
    if match.peeks and match.peeks[-1].step == match.step:
        yield _PEEKING
    if guidance.prompt or match.is_a_bots_turn or not match.to_act:
        return
    yield _AGAIN
    if match.step >= _UNDO_FROM_STEP and match.can_undo:
        yield _UNDO
    if match.step >= _SCORE_FROM_STEP:
        yield _SCORE


def _wording(lesson: object) -> str:
    """A lesson is the same one whichever name or square it has in it."""
    if not isinstance(lesson, Text):
        return str(lesson)
    return (
        lesson.message.id
        if lesson.message.module
        else " ".join(map(_wording, lesson.values.values()))
    )
