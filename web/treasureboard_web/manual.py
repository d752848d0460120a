"""The pages that players read: At the table, and each game's rules, cut to this board's parts.

A comment such as `<!-- if trays -->` or `<!-- if trays, coin sensors -->` says what some text
needs. It governs the sentence that it follows, or the section in whose `##` heading it stands. In
a table's first column it governs its row, or from the heading row that whole column.

What is for programmers stays in the files and is never served: everything from `## In the API` on,
the names of options in brackets, and a table's last column if it is headed `Code`.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from treasureboard.board.description import BoardDescription
from treasureboard.board.text import translator
from treasureboard.games.game import AnyGame
from treasureboard.games.registry import GAMES
from treasureboard.languages.pages import for_players, translation_of
from treasureboard.languages.rendering import translated
from treasureboard.referee.match_setup import why_not_on

tr = translator(__name__)

AT_THE_TABLE = Path(__file__).with_name("at-the-table.md")

_PAGES_REMEMBERED = 32

_OPTION_NAMES = re.compile(r"\s\(`\w+`(?:, `\w+`)*\)")
_TABLE_WITH_CODES = re.compile(r"^\|.*\| Code \|\n(?:\|.*\n)*", re.MULTILINE)
_LAST_CELL = re.compile(r"[^|\n]*\|$", re.MULTILINE)
_PICTURE = re.compile(r"!\[[^]]*\]\([^)]*\)")
_LINK = re.compile(r"\[([^]]*)\]\(([^)]*)\)")
_MARK = r" *<!-- if (?P<needs>[^>]+) -->"
_SECTION = re.compile(rf"^## [^\n<]*{_MARK}\n(?:(?!## ).*\n)*", re.MULTILINE)
_ROW = re.compile(rf"^\|[^|\n<]*{_MARK}.*\n(?!\|-)", re.MULTILINE)
_TABLE = re.compile(rf"^\|[^|\n<]*{_MARK}.*\n\|-.*\n(?:\|.*\n)*", re.MULTILINE)
# It takes its line's end with it, since an empty line would split the paragraph.
_SENTENCE = re.compile(
    rf"(?<!\S)[*¿¡„«“]*\w(?:[^.?!|<>\n]|\n(?!\n))*[.?!][“”»]?{_MARK}(?:\n(?!\n))?"
)
_FIRST_CELL = re.compile(r"^\|[^|\n]*", re.MULTILINE)


def at_the_table(language: str) -> str:
    translation = AT_THE_TABLE.parent / translation_of(AT_THE_TABLE.name, language)
    return for_players((translation if translation.exists() else AT_THE_TABLE).read_text("utf-8"))


def players_of(game: AnyGame) -> str:
    if game.min_players == game.max_players:
        return tr.plural("For {n} player.", "For {n} players.", game.max_players)
    return tr("For {least} to {most} players.", least=game.min_players, most=game.max_players)


def rules_of(game: AnyGame, language: str) -> str:
    if page := GAMES.rules_page(game.id, language):
        return for_players(page)
    credit = tr("By {designers}. It came with no rules page.", designers=game.designers)
    return "# " + "\n\n".join(translated(it, language) for it in (game.name, game.summary, credit))


@lru_cache(_PAGES_REMEMBERED)
def rendered(
    markdown: str, board: BoardDescription | None, root: str, language: str | None = None
) -> tuple[str, str]:
    """Give a page's title and its HTML. With no board, no part is left out.

    `root` is what a proxy puts before each of the service's paths. Links ask for `language`.
    """
    from markdown_it import MarkdownIt

    heading, _, text = markdown.partition("\n")
    address = f"{quote(root)}/manual/{AT_THE_TABLE.name}"
    address += f"?lang={language}" if language else ""
    text = _LINK.sub(lambda link: _only_if_served(link, address), _PICTURE.sub("", text))
    text = _TABLE_WITH_CODES.sub(lambda table: _LAST_CELL.sub("", table[0]), text)
    text = _OPTION_NAMES.sub("", text)
    if board is not None:
        playable = {name: why_not_on(board, game) is None for name, game in GAMES.items()}
        text = _cut(text, _features(board) | playable)
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(re.sub(_MARK, "", text))
    return heading.removeprefix("# "), html


def _only_if_served(link: re.Match[str], address: str) -> str:
    """The rest of docs/ is not served."""
    return f"[{link[1]}]({address})" if link[2].endswith(AT_THE_TABLE.name) else link[1]


def _features(board: BoardDescription) -> dict[str, bool]:
    """What a comment may name, besides the id of a game that the board must be able to play."""
    return {
        "trays": board.trays,
        "shaking": board.is_ever_shaken,
        "coin sensors": board.senses_coins,
        "analogue sensors": board.senses_pawns,
        "lights": board.lights,
        "no lights": not board.lights,
        "drawn die": board.die == "lights",
        "drawn coin": board.flipper == "lights",
        "drawn throws": "lights" in (board.die, board.flipper),
    }


def _cut(markdown: str, has: Mapping[str, bool]) -> str:
    def is_met(found: re.Match[str]) -> bool:
        return all(has.get(need, False) for need in found["needs"].split(", "))

    def if_met(found: re.Match[str]) -> str:
        return found[0] if is_met(found) else ""

    paragraphs = _ROW.sub(if_met, _SECTION.sub(if_met, markdown)).split("\n\n")
    # A search cannot be interrupted, and this one over a whole page would hold up a Pi's scan.
    markdown = "\n\n".join(_SENTENCE.sub(if_met, it) if "<!--" in it else it for it in paragraphs)
    return _TABLE.sub(
        lambda found: found[0] if is_met(found) else _FIRST_CELL.sub("", found[0]), markdown
    )
