"""Looking back: past matches, their replays and recordings, and how fair chance has been."""

from contextlib import suppress
from typing import Annotated

from flask import Response
from msgspec import Meta, Struct

from treasureboard.board.text import translator
from treasureboard.match.refusals import NotFoundError
from treasureboard.recording.segment_files import SegmentFiles
from treasureboard.referee import requests
from treasureboard.referee.report import Report
from treasureboard.storage.fairness import Fairness
from treasureboard.storage.history import MatchRecord, MatchSummary, PastStep
from treasureboard_web.api.play import ask
from treasureboard_web.context import history, referee
from treasureboard_web.encoded import Encoded
from treasureboard_web.history_answers import HistoryAnswers
from treasureboard_web.language import api_language
from treasureboard_web.roles import SPECTATOR, refusal, you
from treasureboard_web.routes import Routes
from treasureboard_web.wire import Body, download

tr = translator(__name__)

route = Routes("history")

Number = Annotated[int, Meta(ge=0, le=10**15)]

_PAGE = 100
_YEAR_2200 = 7_258_118_400


class Matches(Struct, frozen=True):
    matches: list[MatchSummary]


class Time(Body, frozen=True):
    now: Annotated[float, Meta(ge=0, le=_YEAR_2200)]
    """In seconds since 1970."""


class Throws(Struct, frozen=True):
    throws: list[Fairness]


@route("GET /api/matches", lane="pages")
def matches(
    before: Number | None = None, person: str | None = None, aside: bool = False
) -> Matches:
    """A hundred matches, newest first. For more, give the last one's id as `before`."""
    return Matches(referee().history.matches(_PAGE, before, person, aside))


@route("GET /api/matches.csv", media_type="text/csv", lane="history")
def matches_csv() -> Response:
    """Every match, with a row for each player, and a column for each tally of any game."""
    return download(history().read(HistoryAnswers.matches_csv), "treasureboard-matches.csv")


@route("GET /api/matches/<match_id>", lane="history")
def match_record(match_id: str) -> Encoded[MatchRecord]:
    """A match's full record, once it is over."""
    return history().read(HistoryAnswers.record, match_id, api_language())


@route("POST /api/matches/<match_id>/resume", host_only=True)
def resume_match(match_id: Number) -> Encoded[Report]:
    """Take up a match that was put aside. Its seats' tokens work again."""
    return ask(requests.TakeUpMatch(str(match_id)))


@route("DELETE /api/matches/<match_id>", host_only=True)
def delete_match(match_id: Number) -> Encoded[Report]:
    """Delete a match that is not running, for good."""
    report = ask(requests.DeleteMatch(str(match_id)))
    # A recording that stays is served to nobody, and newer ones push it out.
    with suppress(OSError):
        SegmentFiles(referee().folder).delete(match_id)
    return report


@route("POST /api/clock")
def tell_the_time(body: Time) -> Time:
    """Give the true time, so that a Pi with no clock or network can date its matches."""
    if you() == SPECTATOR:
        raise refusal("Only a host or a player may give the time. Take a seat first.")
    ask(requests.TellTheTime(body.now))
    return body


@route("GET /api/matches/<match_id>/log.csv", media_type="text/csv", lane="history")
def log_csv(match_id: str) -> Response:
    """A finished match's log."""
    match, content = history().read(HistoryAnswers.log_csv, match_id, api_language())
    return download(content, f"treasureboard-match-{match}.csv")


@route("GET /api/matches/<match_id>/steps/<step>", lane="history")
def past_step(match_id: str, step: Number) -> Encoded[PastStep]:
    """A finished match as it stood after one step, with its secrets."""
    return history().read(HistoryAnswers.step, match_id, step, api_language())


@route(
    "GET /api/matches/<match_id>/recording",
    host_only=True,
    media_type="application/gzip",
    lane="history",
)
def recording(match_id: str) -> Response:
    """What the flight recorder kept of a finished match, for `treasureboard replay`."""
    match, content = history().read(HistoryAnswers.recording, match_id)
    if not content:
        raise NotFoundError(
            "no_recording",
            tr(
                "No recording of that match is left, since only the latest are kept. "
                "Its log is at {path}.",
                path=f"/api/matches/{match}",
            ),
        )
    return download(content, f"treasureboard-match-{match}.jsonl.gz")


@route("GET /api/fairness", lane="pages")
def fairness() -> Throws:
    """How often each face of each die, and each side of the coin, has come up."""
    return Throws(referee().history.fairness())
