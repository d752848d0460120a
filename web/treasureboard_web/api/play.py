"""Playing: the match, actions, and the live state."""

from typing import Any, Literal

from flask import Response, request
from msgspec import Struct

from treasureboard import __version__
from treasureboard.board.seats import Player
from treasureboard.board.squares import Square
from treasureboard.board.text import translator
from treasureboard.match.entries import Play
from treasureboard.match.match import Match
from treasureboard.match.refusals import MalformedError, no_match
from treasureboard.referee import requests
from treasureboard.referee.report import Report
from treasureboard.referee.snapshot import Snapshot
from treasureboard_web.api.games import chosen_options
from treasureboard_web.context import referee, shared
from treasureboard_web.encoded import Encoded
from treasureboard_web.language import api_language, asked_language
from treasureboard_web.roles import SPECTATOR, caller, refusal
from treasureboard_web.routes import Routes
from treasureboard_web.stream_bodies import body_for
from treasureboard_web.streams import Window
from treasureboard_web.wire import Body

tr = translator(__name__)

route = Routes("play")


class Health(Struct, frozen=True):
    status: Literal["ok"]
    version: str


class NewMatch(Body, frozen=True):
    game: str
    play: Play
    players: tuple[Player, ...]
    options: dict[str, Any] | None = None
    preset: str | None = None
    """One of the game's `presets`. Any `options` go on top of it."""


class MatchChange(Body, frozen=True):
    paused: bool | None = None
    play: Play | None = None
    aside: Literal[True] | None = None


class ActionPost(Body, frozen=True):
    step: int
    action: dict[str, Any]
    seat: int | None = None


class UndoPost(Body, frozen=True):
    step: int | None = None
    mistake: bool = False


class SensorChange(Body, frozen=True):
    square: Square
    sensor: Literal["reed", "hall"]
    aside: bool = True


def ask(request: requests.Request) -> Encoded[Report]:
    """Put a request to the referee, and give the caller's state once it is stored."""
    return _state_at(referee().ask(request))


def _state_at(snapshot: Snapshot) -> Encoded[Report]:
    """The streams need the same bytes, so whichever comes first makes them for both."""
    return Encoded(snapshot.as_json(caller().you(snapshot), api_language()))


def present(match: Match | None) -> Match:
    if match is None:
        raise no_match()
    return match


@route("GET /api/health", lane="state")
def health() -> Health:
    """Answers once the service is serving."""
    return Health("ok", __version__)


@route("GET /api/state", lane="state")
def state() -> Encoded[Report]:
    """The state, as the caller may know it."""
    return _state_at(referee().latest)


@route("POST /api/match", status=201, host_only=True)
def start_match(body: NewMatch) -> Encoded[Report]:
    """Start a match, unless one is running."""
    options = chosen_options(body.game, body.preset, body.options)
    return ask(requests.StartMatch(body.game, body.play, body.players, options))


@route("PATCH /api/match", host_only=True)
def change_match(body: MatchChange) -> Encoded[Report]:
    """Pause or resume the match, go on on screens alone or on the board, or put it aside."""
    if sum(change is not None for change in (body.paused, body.play, body.aside)) != 1:
        raise MalformedError("malformed", 'Send "paused", "play" or "aside", one at a time.')
    if body.aside:
        return ask(requests.PutMatchAside())
    if body.paused is not None:
        return ask(requests.PauseMatch(body.paused))
    return ask(requests.LeaveBoard() if body.play == "screens" else requests.ReturnToBoard())


@route("DELETE /api/match", host_only=True)
def abandon_match() -> Encoded[Report]:
    """Abandon the match. It stays in the history."""
    return ask(requests.AbandonMatch())


@route("POST /api/actions")
def play_action(body: ActionPost) -> Encoded[Report]:
    """Make one of the state's `actions`. The answer comes once it is stored."""
    snapshot = referee().latest
    you = caller().you(snapshot)
    if you == SPECTATOR:
        raise refusal(tr("Take a seat first, and send its token."))
    match = present(snapshot.match)
    seat = you.seat if body.seat is None else body.seat
    is_own = seat is not None and seat == you.seat
    if not is_own and not (you.host and not match.game.rules.has_secrets):
        raise refusal(tr("Only its own player may act for that seat. Use its token."))
    return ask(requests.PlayAction(match.id, body.step, seat, body.action))


@route("POST /api/undo", host_only=True)
def undo(body: UndoPost) -> Encoded[Report]:
    """Take back the last action, unless it rolled or revealed something and was no `mistake`."""
    return ask(requests.UndoMove(body.step, body.mistake))


@route("POST /api/sensors", host_only=True)
def set_sensor_aside(body: SensorChange) -> Encoded[Report]:
    """Play without a faulty sensor, or use it again."""
    return ask(requests.SetAside(body.square, body.sensor, body.aside))


@route("DELETE /api/sensors", host_only=True)
def use_all_sensors() -> Encoded[Report]:
    """Use every sensor again."""
    return ask(requests.UseAllSensors())


@route("GET /api/events", media_type="text/event-stream", lane="state")
def events() -> Response:
    """The state as `state` events: one at once, then one on each change. Also `ping` events."""
    body = body_for(request.environ)
    shared().streams.open(body, caller(), _window(), asked_language())
    # Without this header, nginx holds events back until it has a buffer full.
    return Response(body, headers={"X-Accel-Buffering": "no"})


def _window() -> Window | None:
    browser, _, name = request.headers.get("Treasureboard-Window", "").partition("/")
    # Browsers that can store nothing all give one name, and only their addresses tell them apart.
    return Window(f"{request.remote_addr} {browser}", name) if name else None
