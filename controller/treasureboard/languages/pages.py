"""Pages for players, such as a game's rules. `rules.md` is in German as `locale/rules.de.md`."""

import re

from treasureboard.languages.catalogues import FOLDER

# From this heading on, a rules page is for programmers.
_END_OF_RULES = "\n## In the API"
_STAMP = re.compile(r"^<!-- translates \w+ -->\n?", re.MULTILINE)


def translation_of(page: str, language: str) -> str:
    """Give the translation's path, from the folder of the English page."""
    return f"{FOLDER}/{page.removesuffix('.md')}.{language}.md"


def for_players(markdown: str) -> str:
    return _STAMP.sub("", markdown.partition(_END_OF_RULES)[0])
