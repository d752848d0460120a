"""The table at one instant, from which any thread can build any viewer's report."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field, fields

from msgspec import Raw
from msgspec.structs import replace

from treasureboard.board.prompts import Prompt
from treasureboard.board.seats import COLOUR_NAMES, colour_of
from treasureboard.games.at_table import Confidence
from treasureboard.games.rules import Seat, listed_actions
from treasureboard.languages.catalogues import ENGLISH
from treasureboard.languages.rendering import json_in
from treasureboard.match.log import RecentLogs, retold
from treasureboard.match.match import Match
from treasureboard.referee.report import (
    BoardReport,
    MatchReport,
    PlayerReport,
    PromptReport,
    Report,
    Thrown,
    TuneReport,
    You,
)
from treasureboard.referee.utterance import ScreenVoice, Utterance
from treasureboard.storage.journal import BoardState

_OF_THE_TABLE = ("board", "prompts", "hint", "tune", "utterance")
"""What changes often, and is in no viewer's match."""


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    match: Match | None
    board: BoardReport
    prompts: tuple[PromptReport, ...] = ()
    hint: str = ""
    language: str = ENGLISH
    """The table's."""
    finishing: Seat | None = None
    tune: TuneReport = field(default_factory=TuneReport)
    utterance: Utterance = field(default_factory=Utterance)
    screen_voice: ScreenVoice | None = None
    board_state: BoardState = field(default_factory=BoardState)
    coins_are_secret: bool = False
    moves_wait: bool = False
    seconds_left: int | None = None
    confidences: Mapping[Seat, Confidence] = field(default_factory=dict)
    logs: RecentLogs = field(default_factory=RecentLogs, compare=False)
    _reports: dict[You, Report] = field(default_factory=dict, compare=False)
    _texts: dict[tuple[You, str], bytes] = field(default_factory=dict, compare=False)
    _match_reports: dict[You, MatchReport] = field(default_factory=dict, compare=False)
    _match_texts: dict[tuple[You, str], Raw] = field(default_factory=dict, compare=False)
    _encoding: threading.Lock = field(default_factory=threading.Lock, compare=False)

    def reuse_the_match_of(self, earlier: "Snapshot") -> None:
        """Most changes, such as a lid that moves, leave each viewer's view and log as they were."""
        if self.match is earlier.match and self._beside_the_match == earlier._beside_the_match:
            self._match_reports.update(earlier._match_reports)
            self._match_texts.update(earlier._match_texts)

    @property
    def _beside_the_match(self) -> object:
        """All else that `_match_report` may read, which includes any field that is added."""
        compared = (it.name for it in fields(self) if it.compare and it.name not in _OF_THE_TABLE)
        return self.board.parts, *(getattr(self, name) for name in compared)

    def as_json(self, you: You, language: str | None = None) -> bytes:
        """Encoded once for all who see the same."""
        reader = you, language or self.language
        if reader not in self._texts:
            # After an action, its poster's thread and the streams' both want this at once.
            with self._encoding:
                report, encode = self.report(you), json_in(reader[1])
                if reader not in self._match_texts:
                    self._match_texts[reader] = Raw(encode(report.match))
                self._texts[reader] = encode(replace(report, match=self._match_texts[reader]))
        return self._texts[reader]

    def report(self, you: You) -> Report:
        if you not in self._reports:
            if self.match is not None and you not in self._match_reports:
                self._match_reports[you] = self._match_report(self.match, you)
            prompts = self.prompts
            own = self._confidence(you).prompt
            if own and prompts and prompts[0].code == own.kind.code:
                prompts = (prompt_report(own), *prompts[1:])
            self._reports[you] = Report(
                you,
                self.board,
                prompts,
                self.hint,
                self.tune,
                self._match_reports.get(you),
                self.utterance.report(self.screen_voice),
                self.language,
            )
        return self._reports[you]

    def _confidence(self, you: You) -> Confidence:
        return Confidence() if you.seat is None else self.confidences.get(you.seat, Confidence())

    def _match_report(self, match: Match, you: You) -> MatchReport:
        rules, seat = match.game.rules, _acting_seat(match, you)
        return MatchReport(
            id=match.id,
            game=match.game.id,
            play=match.play,
            options=match.options,
            rematch_options=(
                rules.rematch_options(match.state, match.options) if match.over else None
            ),
            has_secrets=rules.has_secrets,
            step=match.step,
            players=_players_report(match),
            to_act=match.to_act,
            paused=match.paused,
            over=match.over,
            winners=match.winners or (),
            can_undo=match.can_undo,
            mistake=retold(match, taken, you.seat) if (taken := match.last_mistake) else None,
            finishing=self.finishing,
            can_return=match.play == "screens"
            and self.board.parts is not None
            and not (match.over or match.why_not_back_on(self.board.parts)),
            seconds_left=self.seconds_left,
            view=rules.view(match.state, you.seat),
            actions=()
            if seat is None or seat in match.away or self.moves_wait
            else tuple(listed_actions(rules, match.state, seat)),
            log=self.logs.log(match, you.seat),
            sensed=self._confidence(you).sensed,
            thrown=_thrown(match),
        )


def prompt_report(prompt: Prompt) -> PromptReport:
    return PromptReport(prompt.kind.code, prompt.text, prompt.squares, prompt.seat)


def _players_report(match: Match) -> tuple[PlayerReport, ...]:
    return tuple(
        PlayerReport(
            name=player.name,
            bot=player.bot,
            colour=colour_of(seat),
            seated=match.token_hashes[seat] is not None,
            peeks=sum(it.seat == seat for it in match.peeks),
            named=player.name != COLOUR_NAMES[seat],
            away=seat in match.away,
        )
        for seat, player in enumerate(match.players)
    )


def _thrown(match: Match) -> tuple[Thrown, ...]:
    has_thrown: dict[Thrown, bool] = {"die": match.has_rolled, "flipper": match.has_tossed}
    return tuple(thing for thing in has_thrown if has_thrown[thing])


def _acting_seat(match: Match, you: You) -> Seat | None:
    if match.paused:
        return None
    if you.seat is None and you.host and not match.game.rules.has_secrets:
        return next(iter(match.to_act), None)
    return you.seat


class LatestSnapshot:
    """Holds the latest snapshot, and wakes those who wait for the next."""

    def __init__(self, first: Snapshot) -> None:
        self.latest = first
        self.closed = False
        self._changed = threading.Condition()

    def post(self, snapshot: Snapshot) -> None:
        if snapshot != self.latest:
            snapshot.reuse_the_match_of(self.latest)
            with self._changed:
                self.latest = snapshot
                self._changed.notify_all()

    def wait_after(self, seen: Snapshot, timeout: float) -> None:
        """Wait for a newer snapshot than `seen`, for the timeout, or for closing."""
        with self._changed:
            self._changed.wait_for(lambda: self.latest is not seen or self.closed, timeout)

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify_all()
