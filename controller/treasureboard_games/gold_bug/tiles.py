"""The sixty tiles, which come in sixteen kinds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from treasureboard.board.seats import COLOUR_NAMES, Player
from treasureboard.games.tuples import without
from treasureboard.games.words import listed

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


def spoken(tiles: Iterable[Tile], names: Sequence[str]) -> str:
    """Name tiles in a sentence, as in "2 skulls and Ann's Hunter tile"."""
    return listed(_counted(tile, count, names) for tile, count in Counter(in_order(tiles)).items())


def _counted(tile: Tile, count: int, names: Sequence[str]) -> str:
    # A Hunter tile of an empty seat can stray out of the box, and has only its colour.
    if owner := dict[Tile, str](zip(HUNTER_TILES, names, strict=False)).get(tile):
        return f"{owner}'s Hunter tile" if count == 1 else f"{count} of {owner}'s Hunter tiles"
    noun = _noun(tile)
    if count == 1:
        return f"a {noun}"
    return f"{count} {noun}es" if noun.endswith("s") else f"{count} {noun}s"


def _noun(tile: Tile) -> str:
    family, _, which = tile.partition("_")
    if family == "hunter":
        return f"{COLOUR_NAMES[int(which)]} Hunter tile"
    if family == "id":
        return "blank ID" if tile == BLANK else f"red {which} ID"
    return tile
