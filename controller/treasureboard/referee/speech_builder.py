"""Turns what a spectator may know into speech: what has happened, and then what to do next."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from treasureboard.board.text import Text, translator
from treasureboard.games.at_table import Guidance
from treasureboard.games.moves import Act
from treasureboard.games.words import listed
from treasureboard.languages.rendering import spoken
from treasureboard.match.log import lines_since
from treasureboard.match.match import Match
from treasureboard.referee.lessons import Lessons
from treasureboard.referee.report import FaultReport
from treasureboard.referee.utterance import Utterance
from treasureboard.storage.match_store import MatchStore

tr = translator(__name__)

# News that is overtaken within so many seconds is kept, so that a reader who polls cannot miss it.
_OVERTAKEN_WITHIN = 1.0
# A lesson is long, so it is kept only if it can hardly have been read.
_LESSON_IS_KEPT_FOR = 0.3
_MOST_KEPT = 6
_BOTS_ARE_AWAITED_FOR = 3.0
_FAULT_RESTS_FOR = 60.0
# Words that read the same may be spoken differently, which takes too long to find at every scan.
_LOOKS_CLOSELY_EVERY = 0.1

_LOOK_AT_THE_STATUS = tr("Something is wrong. Look at the status page.")
_FACES = {
    "N": tr("North."),
    "E": tr("East."),
    "S": tr("South."),
    "W": tr("West."),
    "heads": tr("Heads."),
    "tails": tr("Tails."),
}


class TableNow(NamedTuple):
    """What there is to speak of at one moment, besides the match."""

    now: float
    language: str
    guidance: Guidance
    is_amiss: bool
    faults: Sequence[FaultReport]
    was_pressed: bool = False
    wants_it_again: bool = False
    answer: str = ""
    """To a press that asked for something, such as the score."""


class _News(NamedTuple):
    text: str
    matters: bool = False
    """It is kept even when a person has played on."""
    is_problem: bool = False
    is_a_move: bool = False
    is_an_answer: bool = False
    kept_for: float = _OVERTAKEN_WITHIN


class SpeechBuilder:
    def __init__(self, store: MatchStore, language: str) -> None:
        self.utterance = Utterance(language=language)
        self._store = store
        self._lessons = Lessons(store)
        self._match = store.match
        """As it was last told. What was stored before a restart is not news."""
        self._throws = store.die_throws, store.flipper_throws
        self._seen = TableNow(-inf, language, Guidance(), is_amiss=False, faults=())
        self._instruction = ""
        self._fresh: list[tuple[float, _News]] = []
        """The latest utterance's news, each with the time until which it may be kept."""
        self._to_repeat: list[_News] = []
        self._spoke_at = -inf
        self._faults_seen_at: dict[tuple[str, tuple[str, ...]], float] = {}
        self._bots_began_at: float | None = None
        self._held: TableNow | None = None

    def hold(self, table: TableNow) -> None:
        """Say nothing while a throw is in the air, but keep a press for when it has landed."""
        if table.was_pressed:
            self._held = table

    def update(self, table: TableNow) -> None:
        if self._is_as_seen(table) or self._awaits_a_bot(table):
            return
        if held := self._held:
            table = table._replace(
                was_pressed=True,
                wants_it_again=held.wants_it_again,
                answer=table.answer or held.answer,
            )
        store, guidance, language = self._store, table.guidance, table.language
        news = [it for it in self._gather(table) if spoken(it.text, language)]
        instruction = spoken(self._what_to_do(guidance), language)
        is_new = instruction not in ("", self._instruction)
        lessons = [self._lessons.take(guidance, is_new and self._is_a_lull(table, news))]
        if is_new and not table.is_amiss:
            lessons.append(self._lessons.take_the_rows(instruction, language))
        news += [_News(it, matters=True, kept_for=_LESSON_IS_KEPT_FOR) for it in lessons if it]
        if not (news or is_new):
            news = list(self._acknowledge(table, instruction))

        if news or is_new:
            is_stale = _step(store.match) == _step(self._match) and not any(lessons)
            is_known = is_stale and not (is_new or self._is_overtaking(table))
            self._tell(table, news, "" if is_known else instruction)
            self._instruction = instruction
        elif language != self.utterance.language or table.wants_it_again:
            self._say(table, [], self._to_repeat, instruction, is_again=True)
        elif self._meant_nothing(table, instruction):
            # It cuts in, and must not rob the table of who has won.
            is_over = store.match is not None and store.match.over
            repeated = self._to_repeat if is_over or not instruction else []
            self._say(table, [], repeated, instruction, is_again=True)
        elif table.was_pressed and instruction:
            self._say(table, [], [], instruction)

        self._match, self._seen = store.match, table
        self._throws, self._held = (store.die_throws, store.flipper_throws), None

    def _is_a_lull(self, table: TableNow, news: list[_News]) -> bool:
        """Whether a general lesson would not come between a move and what it calls for."""
        before, match = self._match, self._store.match
        has_passed = bool(before and match and before.to_act and before.to_act != match.to_act)
        is_plain = (
            not any(it.matters for it in news) if has_passed else not (news or table.was_pressed)
        )
        return is_plain and not table.is_amiss

    def _is_as_seen(self, table: TableNow) -> bool:
        store, seen = self._store, self._seen
        return (
            table.now < seen.now + _LOOKS_CLOSELY_EVERY
            and not (table.was_pressed or self._held)
            and store.match is self._match
            and (store.die_throws, store.flipper_throws) == self._throws
            and table._replace(now=seen.now) == seen
        )

    def _awaits_a_bot(self, table: TableNow) -> bool:
        """A bot's moves come faster than speech, so its turn is told all at once."""
        before, match, guidance = self._match, self._store.running, table.guidance
        is_asked = guidance.prompt and spoken(guidance.prompt.text, table.language)
        is_held = is_asked or guidance.bots_wait or table.was_pressed or table.answer
        if match and match is not before and match.is_a_bots_turn and not (is_held or match.paused):
            if self._bots_began_at is None and _movers(before, match) == {"bot"}:
                self._bots_began_at = table.now
            began_at = self._bots_began_at
            if began_at is not None and table.now < began_at + _BOTS_ARE_AWAITED_FOR:
                return True
        self._bots_began_at = None
        return False

    def _tell(self, table: TableNow, news: list[_News], instruction: str) -> None:
        kept = self._kept(table)
        earlier = [it for _, it in kept]
        self._say(table, earlier, news, instruction)
        self._fresh = kept + [(table.now + it.kept_for, it) for it in news]
        if not (news and all(it.is_an_answer for it in news)):
            self._to_repeat = [it for it in earlier + news if not it.is_an_answer]

    def _say(
        self,
        table: TableNow,
        earlier: list[_News],
        news: list[_News],
        instruction: str,
        is_again: bool = False,
    ) -> None:
        language = table.language
        self._spoke_at = table.now
        if instruction and not any(it.is_a_move for it in earlier + news):
            instruction = f"{spoken(table.guidance.recap, language)} {instruction}".lstrip()
        self.utterance = Utterance(
            number=self.utterance.number + bool(news or instruction),
            language=language,
            earlier=tuple(spoken(it.text, language) for it in earlier),
            news=tuple(spoken(it.text, language) for it in news),
            instruction=instruction,
            is_problem=any(it.is_problem for it in news) or bool(table.is_amiss and instruction),
            cuts_in=table.was_pressed,
            is_asked_for=table.was_pressed
            and (is_again or bool(table.answer) or self._store.running is None),
        )

    def _gather(self, table: TableNow) -> Iterator[_News]:
        store = self._store
        if store.match is not self._match:
            yield from _happenings(self._match, store.match)
        elif store.die_throws != self._throws[0]:
            face = store.board_state.die
            yield _News(_FACES.get(face) or tr("The die shows {number}.", number=face))
        elif store.flipper_throws != self._throws[1]:
            yield _News(_FACES[store.board_state.flipper])
        if table.faults:
            for text in dict.fromkeys(self._new_faults(table)):
                yield _News(text, matters=True, is_problem=True)
        if table.answer:
            yield _News(table.answer, is_an_answer=True)

    def _new_faults(self, table: TableNow) -> Iterator[str]:
        """One that comes and goes is told once. The details of most are for the owner to read."""
        for fault in table.faults:
            key = fault.code, fault.squares
            if table.now > self._faults_seen_at.get(key, -inf) + _FAULT_RESTS_FOR:
                yield fault.text if isinstance(fault.text, Text) else _LOOK_AT_THE_STATUS
            self._faults_seen_at[key] = table.now

    def _what_to_do(self, guidance: Guidance) -> str:
        if guidance.prompt:
            return guidance.prompt.text
        match = self._store.running
        if guidance.hint or match is None or match.play == "board" or match.paused:
            return guidance.hint
        due = [match.players[seat].name for seat in match.to_act if not match.players[seat].bot]
        if len(due) > 1:
            return tr("{names}, it is your turn.", names=listed(due))
        return tr("{name}, your turn.", name=due[0]) if due else ""

    def _acknowledge(self, table: TableNow, instruction: str) -> Iterator[_News]:
        """Answer a hand for which the game has no new words."""
        proposed = table.guidance.proposed
        if table.was_pressed and proposed and proposed != self._seen.guidance.proposed:
            yield _News(tr.within("a square is chosen", "{square}.", square=proposed))
        elif self._seen.is_amiss and not (table.is_amiss or instruction):
            yield _News(tr("Thank you."))

    def _meant_nothing(self, table: TableNow, instruction: str) -> bool:
        is_awaited = bool(instruction) or table.guidance == self._seen.guidance
        is_as_before = self._store.match is self._match and is_awaited
        return table.was_pressed and is_as_before

    def _is_overtaking(self, table: TableNow) -> bool:
        return table.now < self._spoke_at + _OVERTAKEN_WITHIN and not table.was_pressed

    def _kept(self, table: TableNow) -> list[tuple[float, _News]]:
        before, match = self._match, self._store.match
        if not self._is_overtaking(table) or _sitting(before) != _sitting(match):
            return []
        has_played_on = "person" in _movers(before, match)
        return [
            (until, it)
            for until, it in self._fresh
            if table.now < until and (it.matters or not has_played_on)
        ][-_MOST_KEPT:]


def _happenings(before: Match | None, match: Match | None) -> Iterator[_News]:
    if match is None:
        if before and not before.over:
            yield _News(tr("The match has stopped."))
        return
    since = before.latest if before else None
    if _sitting(before) != _sitting(match):
        if match.sitting:
            yield _News(tr("{game} goes on.", game=match.game.name))
            return
        since = None
        yield _News(tr("{game} begins.", game=match.game.name))
    has_moved = any(True for _ in match.moments(since))
    for _, line in reversed(list(lines_since(match, None, since))):
        is_a_peek = line.meaning == "peek"
        yield _News(line.text, line.meaning is not None, is_a_peek, is_a_move=has_moved)


def _movers(before: Match | None, match: Match | None) -> set[str]:
    if before is None or match is None or _sitting(before) != _sitting(match):
        return set()
    acts = [it.move for it in match.moments(before.latest) if isinstance(it.move, Act)]
    return {"bot" if match.players[act.seat].bot else "person" for act in acts}


def _sitting(match: Match | None) -> tuple[str, int] | None:
    return (match.id, match.sitting) if match else None


def _step(match: Match | None) -> tuple[str, int] | None:
    return (match.id, match.step) if match else None
