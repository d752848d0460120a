"""Builds the Flask application."""

from functools import cache
from typing import Any

from flask import Flask, request

from treasureboard.referee.client import RefereeClient
from treasureboard_web.api import games, history, invitation, joining, people, play
from treasureboard_web.codes import Codes
from treasureboard_web.context import Shared
from treasureboard_web.errors import explain_errors
from treasureboard_web.game_files import game_files
from treasureboard_web.guards import guard
from treasureboard_web.history_reader import HistoryReader
from treasureboard_web.lazy_rule import LazyRule
from treasureboard_web.limits import Limits
from treasureboard_web.names import Names
from treasureboard_web.pages import pages
from treasureboard_web.proxy import BehindProxy
from treasureboard_web.routes import Routes
from treasureboard_web.settings import WebSettings
from treasureboard_web.shrinking import shrunk
from treasureboard_web.streams import Streams
from treasureboard_web.wire import LARGEST_BODY


def create_app(
    referee: RefereeClient,
    history_reader: HistoryReader,
    settings: WebSettings,
    codes: Codes,
    extras: list[Routes],
) -> Flask:
    """The extras are the routes that need a board, or a simulated one."""
    app = Flask(__package__ or __name__)
    app.url_rule_class = LazyRule
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    backend = referee.latest.board.backend
    app.jinja_env.globals |= {"backend": backend, "simulated": backend == "sim"}
    app.jinja_env.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    names = Names(settings.names)
    app.wsgi_app = BehindProxy(app.wsgi_app, names)  # type: ignore[method-assign]
    app.extensions["treasureboard"] = Shared(
        referee,
        history_reader,
        settings,
        names,
        Limits(referee.time.now),
        codes,
        Streams(referee.snapshots),
    )
    guard(app)
    explain_errors(app)
    app.after_request(shrunk)

    about = Routes("about")
    api = [
        games.route,
        play.route,
        invitation.route,
        joining.route,
        history.route,
        people.route,
        about,
        *extras,
    ]

    @cache
    def document() -> dict[str, Any]:
        from treasureboard_web import openapi

        return openapi.document([op for routes in api for op in routes.operations], referee.games)

    @about("GET /api/openapi.json", lane="pages")
    def description() -> dict[str, Any]:
        """This document."""
        return document() | {"servers": [{"url": request.script_root or "/"}]}

    for blueprint in (pages, game_files, *(routes.blueprint for routes in api)):
        app.register_blueprint(blueprint)
    return app
