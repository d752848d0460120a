"""The log as one viewer may read it. It is told afresh from the match, never stored ahead."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from treasureboard.games.game import Line
from treasureboard.games.moves import Act, Moment
from treasureboard.games.rules import Seat, Viewer
from treasureboard.games.words import listed
from treasureboard.table.entries import Freed, Notice, Pardon, Pause, Peek, Seated, ToScreens, Undo
from treasureboard.table.match import Happening, Match
from treasureboard.table.report import LogLine

LOG_LINES = 50
"""How many a state carries."""


def log(match: Match, viewer: Viewer, most: int | None = None) -> tuple[LogLine, ...]:
    """Give the latest lines, oldest first."""
    return tuple(islice(_newest_first(match, viewer), most))[::-1]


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


def _newest_first(match: Match, viewer: Viewer) -> Iterator[LogLine]:
    names = [player.name for player in match.players]
    if (winners := match.winners) is not None:
        yield LogLine(match.step, "win", result(winners, names))
    for happening in match.happenings():
        for line in reversed(list(_tell(happening, match, viewer, names))):
            yield LogLine(happening.step, line.kind, line.text)


def _tell(happening: Happening, match: Match, viewer: Viewer, names: list[str]) -> Iterable[Line]:
    if isinstance(happening.what, Moment):
        return match.game.narrate(happening.what, viewer, names, match.state)
    return [_notice(happening.what, names)]


def _notice(notice: Notice, names: list[str]) -> Line:
    match notice:
        case Peek(square, under):
            return Line("peek", f"Someone peeks under {under or f'the lid on {square}'}.")
        case Pardon(square):
            return Line("pardon", f"That was no peek on {square}, but a faulty sensor.")
        case Pause(paused):
            return Line("pause", "The match is paused." if paused else "The match goes on.")
        case Undo():
            return Line("undo", "The last move is taken back.")
        case ToScreens():
            return Line("screens", "The match goes on without the board.")
        case Seated(seat):
            return Line("seat", f"{names[seat]} sits down.")
        case Freed(seat):
            return Line("seat", f"The host frees {names[seat]}'s seat.")
    return Line("abandon", "The match is abandoned.")
