"""Builds the Flask application."""

from functools import cache
from typing import Any

from flask import Flask

from treasureboard.table.table import Table
from treasureboard_web import openapi
from treasureboard_web.api import events, history, joining, play
from treasureboard_web.codes import Codes
from treasureboard_web.context import Shared
from treasureboard_web.errors import explain_errors
from treasureboard_web.guards import guard
from treasureboard_web.limits import Limits
from treasureboard_web.pages import pages
from treasureboard_web.routes import Routes
from treasureboard_web.settings import WebSettings
from treasureboard_web.streams import Streams
from treasureboard_web.wire import LARGEST_BODY


def create_app(table: Table, settings: WebSettings, codes: Codes, extras: list[Routes]) -> Flask:
    """The extras are the routes that need a board, or a simulated one."""
    app = Flask(__package__ or __name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    backend = table.latest.board.backend
    app.jinja_env.globals |= {"backend": backend, "simulated": backend == "sim"}
    app.extensions["treasureboard"] = Shared(
        table, settings, Limits(table.time.now), codes, Streams(table.bulletin)
    )
    guard(app)
    explain_errors(app)

    about = Routes("about")
    api = [play.route, events.route, joining.route, history.route, about, *extras]

    @about("GET /api/openapi.json")
    @cache
    def description() -> dict[str, Any]:
        """This document."""
        return openapi.document([op for routes in api for op in routes.operations], table.games)

    for blueprint in (pages, *(routes.blueprint for routes in api)):
        app.register_blueprint(blueprint)
    return app
