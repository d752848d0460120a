"""The games that can be chosen, and their options and presets."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from treasureboard.board.description import BoardDescription
from treasureboard.board.seats import SEAT_COLOURS
from treasureboard.games.game import AnyGame, tally_labels
from treasureboard.games.options import OptionListing, describe_options
from treasureboard.games.presets import (
    PresetListing,
    UnknownPresetError,
    describe_presets,
    preset_options,
)
from treasureboard.match.refusals import MalformedError
from treasureboard.referee.match_setup import find_game, why_not_on
from treasureboard_web.context import referee
from treasureboard_web.routes import Routes

route = Routes("games")


class GameListing(Struct, frozen=True):
    id: str
    name: str
    min_players: int
    max_players: int
    summary: str
    designers: str
    pieces: str
    options: tuple[OptionListing, ...]
    on_board: bool
    """Whether this service's board can play it."""
    why_not_on_board: str | None
    presets: tuple[PresetListing, ...]
    """As designed, Standard and Quick, or none."""
    tally_labels: dict[str, str]
    """What to call each key of a match's `tallies`."""


class SeatListing(Struct, frozen=True):
    name: str
    colour: str


class Catalogue(Struct, frozen=True):
    games: tuple[GameListing, ...]
    seats: tuple[SeatListing, ...] = tuple(SeatListing(*seat) for seat in SEAT_COLOURS.items())


def _listing(game: AnyGame, board: BoardDescription | None) -> GameListing:
    objection = why_not_on(board, game)
    return GameListing(
        game.id,
        game.name,
        game.min_players,
        game.max_players,
        game.summary,
        game.designers,
        game.pieces,
        describe_options(game.rules.options_type),
        objection is None,
        objection,
        describe_presets(game.presets),
        tally_labels(game),
    )


def chosen_options(
    game_id: str, preset: str | None, on_top: Mapping[str, Any] | None
) -> dict[str, Any]:
    """Give the options of a new match: those of its preset, with the posted ones on top."""
    try:
        return preset_options(find_game(game_id, referee().games).presets, preset, on_top)
    except UnknownPresetError as error:
        raise MalformedError("unknown_preset", str(error)) from None


@route("GET /api/games", lane="pages")
def games() -> Catalogue:
    """The games, their options and presets, and the seats' usual names and colours."""
    board = referee().latest.board.parts
    return Catalogue(tuple(_listing(game, board) for game in referee().games.values()))
