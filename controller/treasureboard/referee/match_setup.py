"""Checking what someone asks to play, and with whom."""

from collections.abc import Mapping
from typing import Any

from msgspec import ValidationError, convert

from treasureboard.board.description import BoardDescription
from treasureboard.board.seats import Player, players_by_colour
from treasureboard.board.text import sentences, text_of, translator
from treasureboard.games.game import AnyGame
from treasureboard.games.rules import AgainstTheRulesError
from treasureboard.match.entries import MatchSetup
from treasureboard.match.names import distinct_names
from treasureboard.match.refusals import ConflictError, IllegalError, MalformedError

tr = translator(__name__)

_NO_BOARD = tr("This service has no board.")


def find_game(game_id: str, games: Mapping[str, AnyGame]) -> AnyGame:
    if game_id not in games:
        raise MalformedError(
            "unknown_game", f"There is no game called {game_id!r}. Choose from {', '.join(games)}."
        )
    return games[game_id]


def check_player_count(game: AnyGame, count: int) -> None:
    if not game.min_players <= count <= game.max_players:
        raise IllegalError(
            "player_count",
            tr(
                "{game} is for {fewest} to {most} players, not {count}. Add or remove some.",
                game=game.name,
                fewest=game.min_players,
                most=game.max_players,
                count=count,
            ),
        )


def checked_setup(
    asked: MatchSetup, games: Mapping[str, AnyGame], board: BoardDescription | None
) -> MatchSetup:
    game = find_game(asked.game, games)
    check_player_count(game, len(asked.players))
    names = distinct_names([player.name for player in asked.players])
    players = tuple(Player(name, it.bot) for name, it in zip(names, asked.players, strict=True))
    options = _options(game, asked.options)
    try:
        state = game.rules.start(len(players), options)
    except AgainstTheRulesError as rule:
        raise IllegalError("bad_option", text_of(rule)) from None

    if asked.play == "board":
        if board is None:
            raise ConflictError("no_board", sentences(_NO_BOARD, tr("Play on screens instead.")))
        if objection := _objection(game, state, players, board):
            raise ConflictError(
                "not_on_this_board", sentences(objection, tr("You can play on screens instead."))
            )
    return MatchSetup(game.id, asked.play, players, options)


def why_not_on(board: BoardDescription | None, game: AnyGame) -> str | None:
    """Say why a board cannot play a game, going by its smallest match under the usual rules."""
    if board is None:
        return _NO_BOARD
    state = game.rules.start(game.min_players, game.rules.options_type())
    return _objection(game, state, players_by_colour(game.min_players), board)


def _objection(
    game: AnyGame, state: Any, players: tuple[Player, ...], board: BoardDescription
) -> str | None:
    at_table = game.at_table
    return at_table.misfit(state, board) or at_table.objection(state, players, board.side)


def _options(game: AnyGame, given: dict[str, Any]) -> Any:
    try:
        return convert(given, game.rules.options_type)
    except ValidationError as error:
        names = ", ".join(game.rules.options_type.__struct_fields__)
        raise MalformedError(
            "bad_option", f"{error}. The options of {game.name} are: {names}."
        ) from None
