"""What the buttons may offer: only matches that this board can start."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import astuple

from treasureboard.board.description import BoardDescription
from treasureboard.board.seats import COLOUR_NAMES, Player, players_by_colour
from treasureboard.board.text import english_json, translator
from treasureboard.games.game import AnyGame
from treasureboard.games.presets import describe_presets
from treasureboard.match.entries import MatchSetup
from treasureboard.match.match import Match
from treasureboard.match.refusals import RefusedError
from treasureboard.referee.match_setup import checked_setup
from treasureboard.referee.requests import StartMatch

tr = translator(__name__)

STANDARD, HOUSE_RULES = 2, 4


class RuleSet(NamedTuple):
    number: int
    """For the lights to show. It is the same in every game."""
    name: str
    options: dict[str, Any]


class Offers:
    def __init__(self, games: Mapping[str, AnyGame], board: BoardDescription) -> None:
        self.installed = games
        self._board = board

    def can_start(self, match: StartMatch) -> bool:
        try:
            checked_setup(MatchSetup(*astuple(match)), self.installed, self._board)
        except RefusedError:
            return False
        return True

    def number_of(self, game: AnyGame) -> int:
        """Count among all that are installed, so that a game has one number on every board."""
        return 1 + next((n for n, it in enumerate(self.installed) if it == game.id), 0)

    def games(self) -> list[AnyGame]:
        return [game for game in self.installed.values() if any(self.people(game))]

    def people(self, game: AnyGame) -> Iterator[int]:
        return (n for n in range(1, game.max_players + 1) if self.bots(game, n))

    def bots(self, game: AnyGame, people: int) -> list[int]:
        counts = range(max(0, game.min_players - people), game.max_players - people + 1)
        seated = players_by_colour(people)
        return [n for n in counts if any(self.rule_sets(game, with_bots(seated, n)))]

    def rule_sets(
        self, game: AnyGame, players: tuple[Player, ...], last: StartMatch | None = None
    ) -> Iterator[RuleSet]:
        """Give the presets, and the last match's options unless they are one of those."""
        presets = enumerate(describe_presets(game.presets), start=1)
        sets = [RuleSet(number, it.name, it.options) for number, it in presets]
        sets = sets or [RuleSet(STANDARD, tr("Standard"), {})]
        if last and last.game == game.id and last.options not in (it.options for it in sets):
            sets.append(RuleSet(HOUSE_RULES, tr("Your house rules"), last.options))
        return (
            it for it in sets if self.can_start(StartMatch(game.id, "board", players, it.options))
        )


def with_bots(people: Sequence[Player], bots: int) -> tuple[Player, ...]:
    """A bot is called after its pawn, unless a person already is."""
    taken = {person.name.casefold() for person in people}
    colours = COLOUR_NAMES[len(people) :] + COLOUR_NAMES[: len(people)]
    free = [name for name in colours if name.casefold() not in taken]
    return (*people, *(Player(name, bot=True) for name in free[:bots]))


def rematch(match: Match) -> StartMatch:
    rules, options = match.game.rules, match.options
    if match.winners is not None:
        options = rules.rematch_options(match.state, options)
    usual, given = (json.decode(english_json(it)) for it in (rules.options_type(), options))
    players = tuple(
        Player(it.name, it.bot and seat not in match.away) for seat, it in enumerate(match.players)
    )
    changed = {name: it for name, it in given.items() if name not in usual or it != usual[name]}
    return StartMatch(match.game.id, match.play, players, changed)
