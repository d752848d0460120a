"""A match is what its entries add up to. It is immutable, so any thread may read one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

from msgspec import Struct, ValidationError, convert, defstruct
from msgspec.structs import replace

from treasureboard.board.description import BoardDescription
from treasureboard.board.seats import Player
from treasureboard.board.text import translator
from treasureboard.games.chance import Chance, Coin, Die
from treasureboard.games.game import AnyGame
from treasureboard.games.moves import Act, Correction, Moment, Move, Outcome, TimeUp
from treasureboard.games.rules import AgainstTheRulesError, Seat
from treasureboard.games.tuples import with_seat, without
from treasureboard.match import undo
from treasureboard.match.entries import (
    Abandoned,
    Elapsed,
    Entry,
    Freed,
    HandedOver,
    MatchSetup,
    Mistake,
    Notice,
    Pardon,
    Pause,
    Peek,
    Play,
    PutAside,
    Seated,
    TakenUp,
    ToBoard,
    ToScreens,
    Undo,
)
from treasureboard.match.undo import CountedPeek, KeptOutcome, TakenBack, UndoPoint

tr = translator(__name__)


class Happening(Struct, frozen=True):
    """A link in the chain of all that has happened, newest first. An undo removes nothing."""

    step: int
    what: Moment[Any] | Notice | TakenBack
    earlier: Happening | None


class Match(Struct, frozen=True, kw_only=True, eq=False, dict=True):
    id: str
    game: AnyGame
    play: Play
    players: tuple[Player, ...]
    options: Any
    state: Any
    token_hashes: tuple[str | None, ...]
    asked_at: tuple[int, ...]
    """For each seat, the step at which the decision before it last changed."""
    step: int = 0
    latest: Happening | None = None
    undo_point: UndoPoint | None = None
    peeks: tuple[CountedPeek, ...] = ()
    kept_outcomes: tuple[KeptOutcome, ...] = ()
    has_rolled: bool = False
    has_tossed: bool = False
    """An undo changes neither, since the die and the coin stay as they fell."""
    elapsed: float = 0.0
    paused: bool = False
    away: frozenset[Seat] = frozenset()
    """People's seats that a bot is minding."""
    aside: bool = False
    sitting: int = 0
    """How often it has been taken up again. What is not stored must start afresh each time."""
    abandoned: bool = False
    left_on_board: Any = None
    """The state when the match last went to screens, which is how the pieces were left."""

    @classmethod
    def begin(cls, match_id: str, game: AnyGame, setup: MatchSetup) -> Match:
        options = convert(setup.options, game.rules.options_type)
        count = len(setup.players)
        return cls(
            id=match_id,
            game=game,
            play=setup.play,
            players=setup.players,
            options=options,
            state=game.rules.start(count, options),
            token_hashes=(None,) * count,
            asked_at=(0,) * count,
        )

    @property
    def to_act(self) -> tuple[Seat, ...]:
        return self.game.rules.to_act(self.state)

    @property
    def is_a_bots_turn(self) -> bool:
        return any(self.players[seat].bot for seat in self.to_act)

    @property
    def winners(self) -> tuple[Seat, ...] | None:
        return self.game.rules.winners(self.state)

    @cached_property
    def over(self) -> bool:
        return self.abandoned or self.winners is not None

    @property
    def can_undo(self) -> bool:
        return undo.last_move(self.undo_point) is not None and not self.over

    def why_not_on(self, board: BoardDescription, players: tuple[Player, ...]) -> str | None:
        """Say why a board cannot play this match among these players."""
        start = self.game.rules.start(len(players), self.options)
        at_table = self.game.at_table
        return at_table.misfit(start, board) or at_table.objection(start, players, board.side)

    def why_not_back_on(self, board: BoardDescription) -> str | None:
        if self.left_on_board is None:
            return tr("This match began on screens, so the board has none of its pieces.")
        if not self.game.at_table.can_catch_up(self.left_on_board, self.state):
            return tr("The board cannot check what has moved since the match left it.")
        return self.why_not_on(board, self.players)

    @property
    def last_mistake(self) -> TakenBack | None:
        """What a `Mistake` would take back."""
        return None if self.over else undo.last_mistake(self.undo_point, self.peeks, self.players)

    @property
    def draw_due(self) -> Chance[Any] | None:
        """What the table must draw next. None if the rules want nothing, or the board decides."""
        request = self.game.rules.chance(self.state)
        if request is None or (self.play == "board" and self.game.at_table.decides(request)):
            return None
        return request

    def kept_outcome(self, request: Chance[Any]) -> KeptOutcome | None:
        """Find what such a draw gave before it was taken back, if that still fits."""
        for kept in (it for it in self.kept_outcomes if it.kind is type(request)):
            with suppress(AgainstTheRulesError, ValidationError):
                request.check(kept.value)
                return kept
        return None

    def happenings(self, since: Happening | None = None) -> Iterator[Happening]:
        """Go back in time, as far as `since` and not including it."""
        happening = self.latest
        while happening is not None and happening is not since:
            yield happening
            happening = happening.earlier

    def moments(self, since: Happening | None = None) -> list[Moment[Any]]:
        """List the moves made after `since`, oldest first."""
        return [h.what for h in self.happenings(since) if isinstance(h.what, Moment)][::-1]

    @property
    def standing(self) -> Iterator[Moment[Any]]:
        """The moves that have not been undone, newest first."""
        state = self.state
        for happening in self.happenings():
            if isinstance(moment := happening.what, Moment) and moment.after is state:
                state = moment.before
                yield moment

    def after(self, batch: Iterable[Entry]) -> Match:
        """Add a batch of entries, or raise AgainstTheRulesError."""
        match = self
        for entry in batch:
            match = match.with_entry(entry)
        return match.as_one_batch_after(self)

    def with_entry(self, entry: Entry) -> Match:
        """Add one entry of a batch, which `as_one_batch_after` then closes."""
        return self._with_move(entry) if isinstance(entry, Move) else self._with_notice(entry)

    def as_one_batch_after(self, earlier: Match) -> Match:
        """Let one undo take back all the moves since `earlier`."""
        moments = self.moments(since=earlier.latest)
        if not moments:
            return self
        point = undo.point_after(moments, self.step, self.game.rules, earlier.undo_point)
        return replace(self, undo_point=point)

    def _with_move(self, move: Move) -> Match:
        rules, before, kept = self.game.rules, self.state, self.kept_outcomes
        request = None
        match move:
            case Act(seat, action):
                move = Act(seat, _decoded(action, rules.action_type))
                after = rules.apply(before, seat, move.action)
            case Outcome(value):
                if (request := rules.chance(before)) is None:
                    raise AgainstTheRulesError("Nothing is waiting to be rolled or drawn.")
                move = Outcome(request.check(value))
                after = rules.resolve(before, move.value)
                if used := self.kept_outcome(request):
                    kept = without(kept, [used])
            case Correction(fact):
                move = Correction(_decoded(fact, rules.correction_type))
                after = rules.correct(before, move.fact)
            case TimeUp():
                after = rules.run_out(before)

        # An action and the outcomes that it calls for are one step.
        step = self.step + (not isinstance(move, Outcome) or self.draw_due is None)
        # A seat that was due and still is, while another acted, is choosing at the same time.
        asked_at = (step,) * len(self.players)
        if isinstance(move, Act):
            for seat in rules.to_act(before):
                if seat != move.seat and seat in rules.to_act(after):
                    asked_at = with_seat(asked_at, seat, self.asked_at[seat])
        return replace(
            self,
            state=after,
            step=step,
            latest=Happening(step, Moment(before, move, after), self.latest),
            asked_at=asked_at,
            kept_outcomes=kept,
            has_rolled=self.has_rolled or isinstance(request, Die),
            has_tossed=self.has_tossed or isinstance(request, Coin),
        )

    def _with_notice(self, notice: Notice) -> Match:
        if isinstance(notice, Elapsed):
            return replace(self, elapsed=notice.seconds)
        if isinstance(notice, Undo):
            return self._without(undo.last_move(self.undo_point))
        if isinstance(notice, Mistake):
            return self._without(self.last_mistake)
        match = replace(self, **self._changes(notice))
        return replace(match, latest=Happening(match.step, notice, self.latest))

    def _without(self, taken: TakenBack | None) -> Match:
        if taken is None:
            raise AgainstTheRulesError("There is nothing to undo.")
        step = self.step + 1
        match = replace(self, step=step, latest=Happening(step, taken, self.latest))
        if taken.peek:
            return replace(match, peeks=self.peeks[:-1])
        return replace(
            match,
            state=taken.moments[0].before,
            undo_point=taken.undo_point,
            asked_at=(step,) * len(self.players),
            kept_outcomes=(*taken.outcomes(self.game.rules), *self.kept_outcomes),
        )

    def _changes(self, notice: Notice) -> dict[str, Any]:
        match notice:
            case Peek():
                seat = due[0] if len(due := self.to_act) == 1 else None
                return {"peeks": (*self.peeks, CountedPeek(notice, seat, self.step))}
            case Pardon(square):
                last = max(n for n, it in enumerate(self.peeks) if it.peek.square == square)
                return {"peeks": self.peeks[:last] + self.peeks[last + 1 :]}
            case Pause(paused):
                return {"paused": paused}
            case ToScreens():
                return {"play": "screens", "left_on_board": self.state}
            case ToBoard():
                return {"play": "board"}
        return self._comings_and_goings(notice)

    def _comings_and_goings(self, notice: Notice) -> dict[str, Any]:
        match notice:
            case Seated(seat, token_hash, name):
                player = Player(name or self.players[seat].name)
                return {
                    "token_hashes": with_seat(self.token_hashes, seat, token_hash),
                    "players": with_seat(self.players, seat, player),
                }
            case Freed(seat):
                return {"token_hashes": with_seat(self.token_hashes, seat, None)}
            case HandedOver(seat, bot):
                return {
                    "players": with_seat(self.players, seat, Player(self.players[seat].name, bot)),
                    "away": self.away | {seat} if bot else self.away - {seat},
                }
            case PutAside():
                return {"aside": True}
            case TakenUp():
                return {"aside": False, "sitting": self.sitting + 1}
        return {"abandoned": isinstance(notice, Abandoned)}


def _decoded(value: object, union: Any) -> Any:
    return convert((value,), _holder_of(union)).value


@cache
def _holder_of(union: Any) -> Any:
    """msgspec studies a bare union afresh at each call, which doubles the time to resume."""
    return defstruct("Holder", [("value", union)], array_like=True)
