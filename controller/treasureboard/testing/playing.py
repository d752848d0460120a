"""Playing a game straight through its rules, with no board, journal or clock."""

from collections.abc import Collection, Iterator
from random import Random
from typing import Any, Self

from msgspec.structs import replace

from treasureboard.board.seats import players_by_colour
from treasureboard.games.game import AnyGame
from treasureboard.games.moves import Act, Move, Outcome
from treasureboard.games.rules import Seat, Viewer, listed_actions
from treasureboard.match.entries import MatchSetup
from treasureboard.match.log import log
from treasureboard.match.match import Match


def begin(game: AnyGame, players: int, **options: Any) -> Match:
    return Match.begin(
        "1", game, MatchSetup(game.id, "screens", players_by_colour(players), options)
    )


def play(
    game: AnyGame,
    players: int,
    seed: int | str,
    *,
    bots: Collection[Seat] | None = None,
    most_moves: int = 20_000,
    **options: Any,
) -> Iterator[Match]:
    """Yield the match after each move. Seats that are not in `bots` play at random."""
    rng, rules, match = Random(seed), game.rules, begin(game, players, **options)
    minds = {
        seat: game.bot(seat, match.options)
        for seat in range(players)
        if bots is None or seat in bots
    }
    yield match
    for _ in range(most_moves):
        if match.over:
            return
        if request := match.draw_due:
            move: Move = Outcome(request.draw(rng))
        elif (seat := rng.choice(match.to_act)) in minds:
            view, actions = rules.view(match.state, seat), rules.actions(match.state, seat)
            move = Act(seat, minds[seat].choose(view, actions, rng))
        else:
            move = Act(seat, rng.choice(listed_actions(rules, match.state, seat)))
        match = match.after([move])
        for seat, mind in minds.items():
            mind.watch(rules.view(match.state, seat))
        yield match


class Scripted:
    """A match whose every move and outcome a test chooses."""

    def __init__(self, match: Match) -> None:
        self.match = match

    @classmethod
    def of(cls, game: AnyGame, players: int, **options: Any) -> Self:
        return cls(begin(game, players, **options))

    def arrange(self, **fields: Any) -> Self:
        """Change fields of the state, to set up a position."""
        self.match = replace(self.match, state=replace(self.match.state, **fields))
        return self

    def do(self, kind: str, outcome: Any = None, *, seat: Viewer = None, **fields: Any) -> Self:
        """Act for the first seat that is due, and give the outcome of any roll or toss."""
        seat = self.match.to_act[0] if seat is None else seat
        self.match = self.match.after([Act(seat, {"type": kind, **fields})])
        return self if outcome is None else self.comes_up(outcome)

    def comes_up(self, outcome: Any) -> Self:
        self.match = self.match.after([Outcome(outcome)])
        return self

    def seen_by(self, viewer: Viewer) -> Any:
        return self.match.game.rules.view(self.match.state, viewer)

    def told_to(self, viewer: Viewer) -> list[str]:
        return [line.text for line in log(self.match, viewer)]

    def offered(self, kind: type = object) -> list[Any]:
        actions = self.match.game.rules.actions(self.match.state, self.match.to_act[0])
        return [action for action in actions if isinstance(action, kind)]

    @property
    def view(self) -> Any:
        return self.seen_by(None)

    @property
    def log(self) -> list[str]:
        return self.told_to(None)

    @property
    def may(self) -> set[str]:
        return {action.__struct_config__.tag for action in self.offered()}
