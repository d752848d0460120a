"""Serves each game's browser view from its own folder, and a plain one for a game with none."""

import re
from pathlib import Path

from flask import Blueprint, Response, abort, request, send_from_directory

from treasureboard.games.registry import GAMES
from treasureboard.languages.catalogues import LANGUAGES
from treasureboard_web.language import for_scripts
from treasureboard_web.proxy import PREFIX_HEADER
from treasureboard_web.wire import answer

game_files = Blueprint("game_files", __name__, url_prefix="/static/games")

_PLAIN = Path(__file__).parent / "static" / "plain-game"
_MAY_NAME_FILES = (".js", ".mjs", ".css", ".svg", ".json")
_STATIC_ROOT = re.compile(rb"""(["'`]|url\(\s*)(?=/static/)""")


@game_files.get("/<game>/<language>.catalogue")
def catalogue(game: str, language: str) -> Response:
    if game not in GAMES or language not in LANGUAGES:
        abort(404)
    response = answer(for_scripts(GAMES[game].rules.__module__, language))
    return _revalidated(response)


@game_files.get("/<game>/<path:name>")
def file(game: str, name: str) -> Response:
    if game not in GAMES:
        abort(404)
    if name == "summary.js" and not GAMES.file(game, f"static/{name}"):
        return Response('export * from "./view.js";\n', mimetype="text/javascript")
    folder = GAMES.file(game, "static")
    is_lacking = name in ("view.js", "style.css", "cover.svg") and not GAMES.file(
        game, f"static/{name}"
    )
    source = _PLAIN if folder is None or is_lacking else folder
    if request.script_root and name.endswith(_MAY_NAME_FILES):
        response = _under_prefix(send_from_directory(source, name, conditional=False))
    else:
        response = send_from_directory(source, name)
    response.vary.add(PREFIX_HEADER)
    return response


def _under_prefix(stored: Response) -> Response:
    """Games name their files from /static/, which behind a proxy's sub-path is somewhere else."""
    prefix = request.script_root.encode()
    with stored:
        content = _STATIC_ROOT.sub(lambda found: found[0] + prefix, b"".join(stored.iter_encoded()))
    response = Response(content, content_type=stored.content_type)
    return _revalidated(response)


@game_files.get("/<game>.js")
def view(game: str) -> Response:
    """A view's short address, which other programs' pages may import."""
    if game not in GAMES:
        abort(404)
    return Response(f'export * from "./{game}/view.js";\n', mimetype="text/javascript")


def _revalidated(response: Response) -> Response:
    """A browser may keep it, and must ask each time whether it has changed."""
    response.cache_control.no_cache = True
    response.add_etag()
    response.make_conditional(request)
    return response
