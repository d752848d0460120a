"""Finds words that no catalogue can reach, because they were never made with `tr`."""

import re
from collections.abc import Collection, Iterator

from treasureboard.board.text import Text
from treasureboard.languages.rendering import is_in_catalogue


def english_left(text: object, names: Collection[str], language: str) -> Iterator[str]:
    """Give each piece of a text that would stay English, other than the players' names."""
    if not isinstance(text, Text):
        if isinstance(text, str) and text not in names and re.search("[a-z]{2}", text):
            yield text
        return
    if text.message.module and text.message.id and not is_in_catalogue(text.message, language):
        yield text.message.id
    for part in (*text.values.values(), text.for_the_ear):
        yield from english_left(part, names, language)
