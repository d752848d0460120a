"""Every refusal as `{"error": {"code", "message"}}`, or as a page outside the API."""

from flask import Flask, Response, render_template, request
from msgspec import Struct
from werkzeug.exceptions import HTTPException

from treasureboard.board.text import text_of, translator
from treasureboard.languages.rendering import translated
from treasureboard.match import refusals
from treasureboard.match.refusals import RefusedError
from treasureboard_web.language import page_language
from treasureboard_web.limits import TooManyError
from treasureboard_web.wire import LARGEST_BODY, answer

tr = translator(__name__)


class UnknownCallerError(RefusedError):
    pass


class ForbiddenError(RefusedError):
    pass


class Problem(Struct, frozen=True):
    code: str
    message: str


class ErrorBody(Struct, frozen=True):
    error: Problem


_STATUS = {
    refusals.MalformedError: 400,
    UnknownCallerError: 401,
    ForbiddenError: 403,
    refusals.NotFoundError: 404,
    refusals.ConflictError: 409,
    refusals.IllegalError: 422,
    TooManyError: 429,
    refusals.NotStoredError: 503,
}
_PROBLEMS = {
    404: Problem("not_found", tr("There is nothing at this address. Check it for a slip.")),
    405: Problem(
        "wrong_method", tr("This address does not take that method. See the Allow header.")
    ),
    413: Problem(
        "too_large", tr("The request is over {most} bytes. Send less.", most=LARGEST_BODY)
    ),
    500: Problem(
        "internal", tr("The service has hit a fault of its own. Its log has the details.")
    ),
}


def explain_errors(app: Flask) -> None:
    @app.errorhandler(RefusedError)
    def refused(error: RefusedError) -> Response:
        response = _explain(_STATUS[type(error)], Problem(error.code, text_of(error)))
        if isinstance(error, TooManyError):
            response.headers["Retry-After"] = str(error.seconds)
        elif isinstance(error, UnknownCallerError):
            response.headers["WWW-Authenticate"] = "Bearer"
        return response

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> Response:
        status = error.code or 500
        problem = _PROBLEMS.get(status, Problem("bad_request", error.description or error.name))
        response = _explain(status, problem)
        response.headers.extend(item for item in error.get_headers() if item[0] != "Content-Type")
        return response


def _explain(status: int, problem: Problem) -> Response:
    if request.path.startswith("/api/"):
        return answer(ErrorBody(problem), status)
    message = translated(problem.message, page_language())
    return Response(render_template("error.html", code=status, message=message), status)
