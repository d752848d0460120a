"""What a table has yet to be taught. A game is taught until one match of it has been finished."""

from collections.abc import Iterator
from zlib import crc32

from msgspec.structs import replace

from treasureboard.board.squares import LARGEST_SIDE, squares
from treasureboard.board.text import Text, translator
from treasureboard.games.at_table import Guidance
from treasureboard.games.moves import Act, Moment
from treasureboard.languages.rendering import spoken
from treasureboard.match.match import Match
from treasureboard.storage.match_store import MatchStore

tr = translator(__name__)

_AGAIN = tr("To hear me again, hold Roll and OK together.")
_UNDO = tr("To take a move back, hold the Back button.")
_PEEKING = tr("I can feel what you lift, so look only when it is your move.")
_SCORE = tr("To hear the score, hold Roll and Next together.")
_ROWS = tr("When I say {square}, I mean row B, square 4.", square="B4")
# The general lessons are spread out, so that they do not crowd the first turn.
_SCORE_FROM_STEP = 12
_UNDO_FROM_STEP = 6


class Lessons:
    def __init__(self, store: MatchStore) -> None:
        self._store = store

    def take(self, guidance: Guidance, is_a_lull: bool) -> str:
        """Give the one lesson that is due now, if there is one. It is not given again."""
        match, saved = self._match_to_teach, self._store.board_state
        if match is None:
            return ""
        if match.over:
            self._store.note(replace(saved, games_taught=saved.games_taught | {match.game.id}))
            return ""
        due = [(match.game.id, guidance.lesson)] if guidance.lesson else []
        if is_a_lull:
            due += [("", lesson) for lesson in _general(match, guidance)]
        return next((lesson for subject, lesson in due if self._notes_as_new(subject, lesson)), "")

    def take_the_rows(self, instruction: str, language: str) -> str:
        """Explain the rows' words, the first time that a spoken instruction has one."""
        if self._match_to_teach is None or _key("", _ROWS) in self._store.board_state.lessons_heard:
            return ""
        has_a_square = any(spoken(it, language) in instruction for it in squares(LARGEST_SIDE))
        return _ROWS if has_a_square and self._notes_as_new("", _ROWS) else ""

    @property
    def _match_to_teach(self) -> Match | None:
        match, taught = self._store.match, self._store.board_state.games_taught
        return match if match and match.play == "board" and match.game.id not in taught else None

    def _notes_as_new(self, subject: str, lesson: str) -> bool:
        saved, key = self._store.board_state, _key(subject, lesson)
        if is_new := key not in saved.lessons_heard:
            self._store.note(replace(saved, lessons_heard=saved.lessons_heard | {key}))
        return is_new


def _general(match: Match, guidance: Guidance) -> Iterator[str]:
    if match.peeks and match.peeks[-1].step == match.step:
        yield _PEEKING
    is_busy = guidance.prompt or guidance.proposed or guidance.bots_wait
    if is_busy or match.is_a_bots_turn or not _is_the_start_of_a_turn(match):
        return
    yield _AGAIN
    if match.step >= _UNDO_FROM_STEP and match.can_undo:
        yield _UNDO
    if match.step >= _SCORE_FROM_STEP:
        yield _SCORE


def _is_the_start_of_a_turn(match: Match) -> bool:
    moves = (it.what.move for it in match.happenings() if isinstance(it.what, Moment))
    last = next((move.seat for move in moves if isinstance(move, Act)), None)
    return bool(match.to_act) and last not in match.to_act


def _key(subject: str, lesson: str) -> int:
    return crc32(f"{subject} {_wording(lesson)}".encode())


def _wording(lesson: object) -> str:
    """A lesson is the same one whichever name or square it has in it."""
    if not isinstance(lesson, Text):
        return str(lesson)
    return (
        lesson.message.id
        if lesson.message.module
        else " ".join(map(_wording, lesson.values.values()))
    )
