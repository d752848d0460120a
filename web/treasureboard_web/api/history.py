"""Looking back: past matches, their replays and recordings, and how fair chance has been."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Annotated

from flask import Response
from msgspec import Meta, Struct

from treasureboard.board.text import translator
from treasureboard.languages.catalogues import ENGLISH
from treasureboard.languages.rendering import translated
from treasureboard.match.refusals import NotFoundError
from treasureboard.recording.segment_files import SegmentFiles
from treasureboard.referee import requests
from treasureboard.referee.report import Report
from treasureboard.storage.fairness import Fairness
from treasureboard.storage.history import History, MatchRecord, MatchSummary, PastStep
from treasureboard_web.api.play import ask
from treasureboard_web.context import referee
from treasureboard_web.language import api_language
from treasureboard_web.roles import SPECTATOR, refusal, you
from treasureboard_web.routes import Routes
from treasureboard_web.spreadsheet import as_csv, as_name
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


@route("GET /api/matches")
def matches(
    before: Number | None = None, person: str | None = None, aside: bool = False
) -> Matches:
    """A hundred matches, newest first. For more, give the last one's id as `before`."""
    return Matches(referee().history.matches(_PAGE, before, person, aside))


@route("GET /api/matches.csv", media_type="text/csv")
def matches_csv() -> Response:
    """Every match, with a row for each player, and a column for each tally of any game."""
    every_match = list(_every_match(referee().history))
    labels = sorted({label for match in every_match for label in match.tallies})
    columns = ("match", "game", "play", "started", "ended", "seat", "name", "bot", "result")
    rows = (
        (
            *(m.id, m.game, m.play, m.started, m.ended),
            *(seat, as_name(player.name), player.bot, _result(m, seat)),
            *(m.tallies[label][seat] if label in m.tallies else None for label in labels),
        )
        for m in every_match
        for seat, player in enumerate(m.players)
    )
    return download(as_csv((*columns, *labels), rows), "treasureboard-matches.csv")


@route("GET /api/matches/<match_id>")
def match_record(match_id: str) -> MatchRecord:
    """A match's full record, once it is over."""
    return referee().history.record(match_id, is_translated=api_language() != ENGLISH)


@route("POST /api/matches/<match_id>/resume", host_only=True)
def resume_match(match_id: Number) -> Report:
    """Take up a match that was put aside. Its seats' tokens work again."""
    return ask(requests.TakeUpMatch(str(match_id)))


@route("DELETE /api/matches/<match_id>", host_only=True)
def delete_match(match_id: Number) -> Report:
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


@route("GET /api/matches/<match_id>/log.csv", media_type="text/csv")
def log_csv(match_id: str) -> Response:
    """A finished match's log."""
    record = match_record(match_id)
    rows = ((line.step, line.kind, translated(line.text, api_language())) for line in record.log)
    return download(as_csv(("step", "kind", "text"), rows), f"treasureboard-match-{record.id}.csv")


@route("GET /api/matches/<match_id>/steps/<step>")
def past_step(match_id: str, step: Number) -> PastStep:
    """A finished match as it stood after one step, with its secrets."""
    return referee().history.step(match_id, step)


@route("GET /api/matches/<match_id>/recording", host_only=True, media_type="application/gzip")
def recording(match_id: str) -> Response:
    """What the flight recorder kept of a finished match, for `treasureboard replay`."""
    match = referee().history.finished(match_id)
    segments = SegmentFiles(referee().folder).recording(int(match.id))
    if (first := next(segments, None)) is None:
        raise NotFoundError(
            "no_recording",
            tr(
                "No recording of that match is left, since only the latest are kept. "
                "Its log is at {path}.",
                path=f"/api/matches/{match.id}",
            ),
        )
    return download(chain([first], segments), f"treasureboard-match-{match.id}.jsonl.gz")


@route("GET /api/fairness")
def fairness() -> Throws:
    """How often each face of each die, and each side of the coin, has come up."""
    return Throws(referee().history.fairness())


def _every_match(history: History) -> Iterator[MatchSummary]:
    before = None
    while page := history.matches(_PAGE, before):
        yield from page
        before = int(page[-1].id)


def _result(match: MatchSummary, seat: int) -> str:
    if not match.over:
        return "aside" if match.aside else "playing"
    if match.abandoned:
        return "abandoned"
    return "won" if seat in match.winners else "lost"
