"""Squares for the ear. B, D and E sound alike across a table, so each row has a word."""

from treasureboard.board.text import Text, translator

tr = translator(__name__)

# The voices blur Golf, India and Juliet, so those are not the radio alphabet's.
_ROWS = {
    "A": tr.within("row A, aloud", "Alpha"),
    "B": tr.within("row B, aloud", "Bravo"),
    "C": tr.within("row C, aloud", "Charlie"),
    "D": tr.within("row D, aloud", "Delta"),
    "E": tr.within("row E, aloud", "Echo"),
    "F": tr.within("row F, aloud", "Forest"),
    "G": tr.within("row G, aloud", "Garden"),
    "H": tr.within("row H, aloud", "Hotel"),
    "I": tr.within("row I, aloud", "Island"),
    "J": tr.within("row J, aloud", "Jelly"),
}

SQUARE = rf"\b[{''.join(_ROWS)}](?:10|[1-9])\b"


def spoken_square(square: str) -> Text:
    return tr.within("a square, aloud", "{row} {column}", row=_ROWS[square[0]], column=square[1:])
