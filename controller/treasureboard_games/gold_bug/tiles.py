"""The sixty tiles, which come in sixteen kinds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from treasureboard.board.seats import COLOUR_NAMES, Player
from treasureboard.board.text import Text, translator
from treasureboard.games.tuples import without
from treasureboard.games.words import listed

tr = translator(__name__)

Clue = Literal["bug", "skull", "goat", "tree", "spyglass"]
"""A clue tile is named for its symbol."""
Id = Literal["id_bug", "id_skull", "id_goat", "id_tree", "id_spyglass", "id_blank"]
"""All but the blank are red."""
HunterTile = Literal["hunter_0", "hunter_1", "hunter_2", "hunter_3", "hunter_4"]
"""Numbered by its owner's seat."""
Tile = Clue | Id | HunterTile

Tiles = tuple[Tile, ...]
"""Always in the order of `KINDS`, so that an order tells nothing."""

CLUES: tuple[Clue, ...] = get_args(Clue)
IDS: tuple[Id, ...] = get_args(Id)
HUNTER_TILES: tuple[HunterTile, ...] = get_args(HunterTile)
KINDS: Tiles = (*CLUES, *IDS, *HUNTER_TILES)
"""A kind's index is the code of its magnets."""

BLANK: Id = "id_blank"
RED_ID: dict[Clue, Id] = dict(zip(CLUES, IDS, strict=False))

SYMBOLS: dict[Clue, Text] = {
    "bug": tr("bug"),
    "skull": tr("skull"),
    "goat": tr("goat"),
    "tree": tr("tree"),
    "spyglass": tr("spyglass"),
}

CLUES_PER_SYMBOL = 6
CLUES_PER_BUILDING = 3
TILES_PER_HUNTER = 4
CARD_SLOTS = 7
ALL_CLUES: Tiles = tuple(clue for clue in CLUES for _ in range(CLUES_PER_SYMBOL))
ALL_IDS: Tiles = (*RED_ID.values(), *[BLANK] * 5)

_CODES = {kind: code for code, kind in enumerate(KINDS)}


def in_order(tiles: Iterable[Tile]) -> Tiles:
    return tuple(sorted(tiles, key=_CODES.__getitem__))


def exchanged(tiles: Tiles, gone: Iterable[Tile], come: Iterable[Tile]) -> Tiles:
    return in_order((*without(tiles, gone), *come))


def clues_among(tiles: Iterable[Tile]) -> list[Clue]:
    """List each symbol once."""
    return [clue for clue in CLUES if clue in tiles]


def starting_card(seat: int) -> Tiles:
    return (HUNTER_TILES[seat],) * TILES_PER_HUNTER


def names_of(players: Iterable[Player]) -> list[str]:
    return [player.name for player in players]


def spoken(tiles: Iterable[Tile], names: Sequence[str]) -> Text:
    """Name tiles in a sentence, as in "2 skulls and Ann's Hunter tile"."""
    return listed(_counted(tile, count, names) for tile, count in Counter(in_order(tiles)).items())


def _counted(tile: Tile, count: int, names: Sequence[str]) -> Text:
    if tile in CLUES:
        return _clues(tile, count)
    if tile == BLANK:
        return tr.plural("a blank ID", "{n} blank IDs", count)
    if tile in IDS:
        symbol = SYMBOLS[CLUES[IDS.index(tile)]]
        return tr.plural("a red {symbol} ID", "{n} red {symbol} IDs", count, symbol=symbol)
    seat = HUNTER_TILES.index(tile)
    if seat < len(names):
        owner = names[seat]
        return tr.plural("{name}'s Hunter tile", "{n} of {name}'s Hunter tiles", count, name=owner)
    # A Hunter tile of an empty seat can stray out of the box, and has only its colour.
    colour = COLOUR_NAMES[seat]
    return tr.plural("a {colour} Hunter tile", "{n} {colour} Hunter tiles", count, colour=colour)


def _clues(clue: Tile, count: int) -> Text:
    match clue:
        case "bug":
            return tr.plural("a bug", "{n} bugs", count)
        case "skull":
            return tr.plural("a skull", "{n} skulls", count)
        case "goat":
            return tr.plural("a goat", "{n} goats", count)
        case "tree":
            return tr.plural("a tree", "{n} trees", count)
    return tr.plural("a spyglass", "{n} spyglasses", count)
