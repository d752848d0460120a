"""Getting in: taking a seat, and pairing a device as a host."""

import threading
from typing import Annotated

from flask import Response, after_this_request, request
from msgspec import Meta, Struct

from treasureboard.board.text import translator
from treasureboard.match.match import Match
from treasureboard.match.names import distinct_name
from treasureboard.match.refusals import ConflictError
from treasureboard.referee import requests
from treasureboard.referee.report import Report
from treasureboard_web import codes
from treasureboard_web.api.play import ask, present
from treasureboard_web.context import referee, shared
from treasureboard_web.encoded import Encoded
from treasureboard_web.errors import ForbiddenError
from treasureboard_web.roles import (
    HOST_COOKIE,
    SEAT_COOKIE,
    caller,
    hash_token,
    new_token,
    refusal,
    you,
)
from treasureboard_web.routes import Routes
from treasureboard_web.wire import Body

tr = translator(__name__)

route = Routes("joining")

SeatNumber = Annotated[int, Meta(ge=0, le=99)]
Token = Annotated[str, Meta(pattern="^[A-Za-z0-9_-]+$", min_length=32, max_length=128)]

_COOKIE_LASTS = 400 * 24 * 3600
_seating = threading.Lock()


class SeatClaim(Body, frozen=True):
    code: str | None = None
    """From the invitation. A host needs none, and nor does one who sends their last token."""
    name: str | None = None
    cookie: bool = False
    """Also set the token as a cookie."""
    token: Token | None = None
    """A random one of the caller's making. If the answer is lost, the claim can be sent again."""


class SeatChange(Body, frozen=True):
    bot: bool


class SeatToken(Struct, frozen=True):
    token: str


class PairingRequest(Body, frozen=True):
    code: str | None = None
    """The one that `serve` printed. Without it, OK must be pressed on the board within 30 s."""


class HostToken(Struct, frozen=True):
    token: str
    paired: bool


@route("POST /api/seats/<seat>")
def take_seat(seat: SeatNumber, body: SeatClaim) -> SeatToken:
    """Take a free seat. Its token lasts for this match, and stands for the code in later ones."""
    token = body.token or new_token()
    token_hash = hash_token(token)
    # One claim at a time, so that two who give one name at once are still told apart.
    with _seating:
        match = referee().latest.match
        held = match.token_hashes if match else ()
        if token_hash not in held:
            _admit(body.code, match)
            _seat(present(match), seat, token_hash, body.name)
        elif held.index(token_hash) != seat:
            raise ConflictError("token_in_use", "That token holds another seat. Make up a new one.")
    if body.cookie:
        _set_cookie(SEAT_COOKIE, token)
    return SeatToken(token)


@route("PATCH /api/seats/<seat>")
def hand_over(seat: SeatNumber, body: SeatChange) -> Encoded[Report]:
    """Hand a seat to a bot, or take it back. Its token stays good."""
    snapshot = referee().latest
    asker = caller().you(snapshot)
    if not (asker.host or asker.seat == seat):
        raise refusal(tr("Only a host or the seat's own player may do that. Use the seat's token."))
    return ask(requests.HandOver(present(snapshot.match).id, seat, body.bot))


@route("DELETE /api/seats/<seat>", host_only=True)
def free_seat(seat: SeatNumber) -> Encoded[Report]:
    """Free a seat, so that its token stops working and someone else can take it."""
    return ask(requests.FreeSeat(seat))


@route("POST /api/pairing")
def pair(body: PairingRequest) -> HostToken:
    """Become a host. The token is also set as a cookie, and works once `you.host` says so."""
    knew_the_code, token = body.code is not None, new_token()
    if body.code is None:
        shared().limits.pairings.spend(request.remote_addr or "")
    else:
        wrong = tr("That is not the code. Use the one that `serve` printed as it started.")
        _check(body.code, shared().codes.host, wrong)
    referee().ask(requests.PairDevice(hash_token(token), knew_the_code))
    _set_cookie(HOST_COOKIE, token)
    return HostToken(token, paired=knew_the_code)


@route("DELETE /api/pairing", host_only=True)
def unpair() -> Encoded[Report]:
    """Unpair every device."""
    return ask(requests.UnpairDevices())


def _admit(code: str | None, match: Match | None) -> None:
    if you().host:
        return
    if match and any(referee().history.has_sat(it, match.id) for it in caller().token_hashes):
        return
    if not code:
        raise refusal(tr("Give the code that the table screen shows."))
    wrong = tr("That is not the code. Read it from the table screen again.")
    _check(code, shared().codes.join, wrong)


def _seat(match: Match, seat: int, token_hash: str, name: str | None) -> None:
    if name is not None:
        others = (player.name for other, player in enumerate(match.players) if other != seat)
        name = distinct_name(name, others)
    referee().ask(requests.TakeSeat(match.id, seat, token_hash, name))


def _check(typed: str, code: str, if_wrong: str) -> None:
    # Paying first means that guesses sent all at once are counted too.
    guesses, address = shared().limits.guesses, request.remote_addr or ""
    guesses.spend(address)
    if not codes.matches(typed, code):
        raise ForbiddenError("wrong_code", if_wrong)
    guesses.refund(address)


def _set_cookie(name: str, token: str) -> None:
    @after_this_request
    def attach(response: Response) -> Response:
        response.set_cookie(
            name,
            token,
            max_age=_COOKIE_LASTS,
            path=request.script_root or "/",
            httponly=True,
            samesite="Strict",
        )
        return response
