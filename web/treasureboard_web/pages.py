"""The pages. All but the status page and the manual draw themselves from the API.

What only those two need is imported when they are first opened, so that a start is quick.
"""

from flask import Blueprint, Response, abort, render_template, request
from markupsafe import Markup

from treasureboard.board.seats import COLOUR_NAMES
from treasureboard.games.registry import GAMES, HOUSE_GAME
from treasureboard_web.context import referee
from treasureboard_web.language import asked_language, for_templates, owners_page, page_language
from treasureboard_web.roles import you

pages = Blueprint("pages", __name__)


@pages.app_context_processor
def for_every_page() -> dict[str, object]:
    """`root` is what a proxy puts before each of the service's paths."""
    return {"root": request.script_root, "is_host": you().host, **for_templates()}


@pages.after_app_request
def vary_by_language(response: Response) -> Response:
    if response.mimetype == "text/html":
        response.vary.add("Accept-Language")
    return response


@pages.get("/")
def table_screen() -> str:
    return render_template("table.html", house_game=HOUSE_GAME)


@pages.get("/join")
def phone() -> str:
    return render_template("join.html", colour_names=COLOUR_NAMES)


@pages.get("/history")
def history() -> str:
    return render_template("history.html")


@pages.get("/people")
def people() -> str:
    return render_template("people.html")


@pages.get("/status")
def status_page() -> str:
    from treasureboard_web import status

    return owners_page("status.html", **status.page(referee().latest))


@pages.get("/manual")
@pages.get("/manual/")
def manual_index() -> str:
    from treasureboard_web import manual

    games = [(game, manual.players_of(game)) for game in GAMES.values()]
    return render_template("manual-index.html", games=games)


@pages.get("/manual/at-the-table.md")
def at_the_table() -> str:
    from treasureboard_web import manual

    return _manual_page(manual.at_the_table(page_language()))


@pages.get("/manual/cards/<game>")
def picture_card(game: str) -> str:
    from treasureboard_web import picture_cards

    if game not in GAMES:
        abort(404)
    card = picture_cards.page(GAMES[game], referee().latest.board.parts)
    return render_template("picture-card.html", **card)


@pages.get("/manual/games/<game>.md")
def rules(game: str) -> str:
    from treasureboard_web import manual

    if game not in GAMES:
        abort(404)
    return _manual_page(manual.rules_of(GAMES[game], page_language()))


def _manual_page(markdown: str) -> str:
    from treasureboard_web import manual

    board = referee().latest.board.parts
    title, body = manual.rendered(markdown, board, request.script_root, asked_language())
    return render_template("manual.html", title=title, body=Markup(body))
