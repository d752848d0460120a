"""A match as people read it: one viewer's log, and each player's tallies."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from treasureboard.games.game import Line
from treasureboard.games.moves import Act, Moment
from treasureboard.games.rules import Seat, Viewer
from treasureboard.games.words import listed
from treasureboard.match.entries import (
    Freed,
    HandedOver,
    LogLine,
    Notice,
    Pardon,
    Pause,
    Peek,
    PutAside,
    Seated,
    TakenUp,
    ToBoard,
    ToScreens,
)
from treasureboard.match.match import Happening, Match
from treasureboard.match.undo import TakenBack


def tallies(match: Match) -> dict[str, tuple[int, ...]]:
    counts = Counter(earned for moment in match.standing for earned in match.game.tally(moment))
    counts.update((it.seat, "peeks") for it in match.peeks if it.seat is not None)
    return {
        label: tuple(counts[seat, label] for seat in range(len(match.players)))
        for label in (*match.game.tallies, "peeks")
    }


LOG_LINES = 50
"""How many a state carries."""


def log(match: Match, viewer: Viewer, most: int | None = None) -> tuple[LogLine, ...]:
    """Give the latest lines, oldest first."""
    latest = islice(lines_since(match, viewer, None), most)
    return tuple(LogLine(step, line.kind, line.text) for step, line in latest)[::-1]


def reveals(match: Match) -> list[str]:
    """Tell each action that has shown something hidden, as far as a spectator may still know."""
    game, names = match.game, [player.name for player in match.players]
    return [
        line.text
        for moment in match.moments()
        if isinstance(moment.move, Act)
        and game.rules.reveals(moment.before, moment.move.seat, moment.move.action)
        for line in game.narrate(moment, None, names, match.state)
    ]


def result(winners: Sequence[Seat], names: Sequence[str]) -> str:
    if not winners:
        return "Nobody wins."
    who = listed(names[seat] for seat in winners)
    return f"{who} share the win." if len(winners) > 1 else f"{who} wins."


def lines_since(
    match: Match, viewer: Viewer, since: Happening | None
) -> Iterator[tuple[int, Line]]:
    """Tell what has happened after `since`, newest first, with the step of each line."""
    names = [player.name for player in match.players]
    if (winners := match.winners) is not None:
        alone = winners[0] if len(winners) == 1 else None
        yield match.step, Line("win", result(winners, names), "win" if winners else None, alone)
    for happening in match.happenings(since):
        what = happening.what
        if isinstance(what, Moment):
            lines = list(match.game.narrate(what, viewer, names, match.state))
        elif isinstance(what, TakenBack):
            it = "That was a mistake, and" if what.was_a_mistake else "The last move"
            lines = [Line("undo", f"{it} is taken back: {retold(match, what, viewer)}")]
        else:
            lines = [_notice(what, names)]
        yield from ((happening.step, line) for line in reversed(lines))


def retold(match: Match, taken: TakenBack, viewer: Viewer) -> str:
    """Say what is taken back, in no more detail than this viewer's log has it."""
    names = [player.name for player in match.players]
    if taken.peek:
        return _notice(taken.peek.peek, names).text
    narrate, first = match.game.narrate, taken.moments[0].move
    lines = [line.text for it in taken.moments for line in narrate(it, viewer, names, match.state)]
    if not lines and isinstance(first, Act):
        has_ended = first.seat not in match.game.rules.to_act(taken.moments[-1].after)
        name = names[first.seat]
        return f"{name} ends the turn." if has_ended else f"{name}'s last step."
    return " ".join(lines) or "The last correction."


def _notice(notice: Notice, names: list[str]) -> Line:
    match notice:
        case Peek(square, under):
            text = f"Someone peeks under {under or f'the lid on {square}'}."
            return Line("peek", text, "peek", square=square)
        case Pardon(square):
            return Line("pardon", f"That was no peek on {square}, but a faulty sensor.")
        case Pause(paused):
            return Line("pause", "The match is paused." if paused else "The match goes on.")
        case ToScreens():
            return Line("screens", "The match goes on without the board.")
        case ToBoard():
            return Line("board", "The match is back on the board.")
    return _coming_or_going(notice, names)


def _coming_or_going(notice: Notice, names: list[str]) -> Line:
    match notice:
        case HandedOver(seat, True):
            return Line("seat", f"A bot plays for {names[seat]}.")
        case HandedOver(seat, False):
            return Line("seat", f"{names[seat]} takes over from the bot.")
        case PutAside():
            return Line("aside", "The match is put aside.")
        case TakenUp():
            return Line("resume", "The match is taken up again.")
        case Seated(seat):
            return Line("seat", f"{names[seat]} sits down.")
        case Freed(seat):
            return Line("seat", f"The host frees {names[seat]}'s seat.")
    return Line("abandon", "The match is abandoned.")
