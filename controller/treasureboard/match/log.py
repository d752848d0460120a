"""A match as people read it: one viewer's log, and each player's tallies."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from treasureboard.board.text import sentences, translator
from treasureboard.games.game import PEEKS, Line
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

tr = translator(__name__)


def tallies(match: Match) -> dict[str, tuple[int, ...]]:
    counts = Counter(earned for moment in match.standing for earned in match.game.tally(moment))
    counts.update((it.seat, PEEKS) for it in match.peeks if it.seat is not None)
    return {
        label: tuple(counts[seat, label] for seat in range(len(match.players)))
        for label in (*match.game.tallies, PEEKS)
    }


LOG_LINES = 50
"""How many a state carries."""


def log(match: Match, viewer: Viewer, most: int | None = None) -> tuple[LogLine, ...]:
    """Give the latest lines, oldest first."""
    return _log_since(match, viewer, None, most)


class RecentLogs:
    """Each viewer's last `LOG_LINES`, kept so that only new ones need telling. For any thread."""

    def __init__(self) -> None:
        self._told: dict[Viewer, tuple[Match, tuple[LogLine, ...]]] = {}

    def log(self, match: Match, viewer: Viewer) -> tuple[LogLine, ...]:
        told = self._told.get(viewer)
        if told and _is_told_alike(told[0], match):
            lines = (told[1] + _log_since(match, viewer, told[0].latest, LOG_LINES))[-LOG_LINES:]
        else:
            lines = log(match, viewer, LOG_LINES)
        self._told[viewer] = match, lines
        return lines


def _is_told_alike(earlier: Match, match: Match) -> bool:
    """Whether `match` follows closely on `earlier`, and leaves every line of its log as it was."""
    hindsight = match.game.hindsight
    return (
        hindsight is not None
        and any(it is earlier.latest for it in islice(match.happenings(), LOG_LINES))
        and not earlier.over
        and earlier.players == match.players
        and hindsight(earlier.state) == hindsight(match.state)
    )


def _log_since(
    match: Match, viewer: Viewer, since: Happening | None, most: int | None
) -> tuple[LogLine, ...]:
    latest = islice(lines_since(match, viewer, since), most)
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
        return tr("Nobody wins.")
    who = listed(names[seat] for seat in winners)
    if len(winners) > 1:
        return tr("{names} share the win.", names=who)
    return tr("{name} wins.", name=who)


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
            lines = [Line("undo", _taken_back(what, retold(match, what, viewer)))]
        else:
            lines = [_notice(what, match)]
        yield from ((happening.step, line) for line in reversed(lines))


def retold(match: Match, taken: TakenBack, viewer: Viewer) -> str:
    """Say what is taken back, in no more detail than this viewer's log has it."""
    names = [player.name for player in match.players]
    if taken.peek:
        return _notice(taken.peek.peek, match).text
    narrate, first = match.game.narrate, taken.moments[0].move
    lines = [line.text for it in taken.moments for line in narrate(it, viewer, names, match.state)]
    if not lines and isinstance(first, Act):
        has_ended = first.seat not in match.game.rules.to_act(taken.moments[-1].after)
        name = names[first.seat]
        if has_ended:
            return tr("{name} ends the turn.", name=name)
        return tr("{name}'s last step.", name=name)
    return sentences(*lines) or tr("The last correction.")


def _taken_back(taken: TakenBack, what: str) -> str:
    if taken.was_a_mistake:
        text = tr("That was a mistake, and is taken back: {what}", what=what)
    else:
        text = tr("The last move is taken back: {what}", what=what)
    return text.aloud(tr("That is taken back."))


def _notice(notice: Notice, match: Match) -> Line:
    match notice:
        case Peek(square, ""):
            text = tr("Someone peeks under the lid on {square}.", square=square)
            return Line("peek", text.aloud(tr("No peeking!")), "peek", square=square)
        case Peek(square, under):
            # The piece is stored by its English name, which is in its game's catalogue.
            piece = translator(match.game.rules.__module__)(str(under))
            text = tr("Someone peeks under {piece}.", piece=piece).aloud(tr("No peeking!"))
            return Line("peek", text, "peek", square=square)
        case Pardon(square):
            text = tr("That was no peek on {square}, but a faulty sensor.", square=square)
            return Line("pardon", text)
        case Pause(paused):
            return Line("pause", tr("The match is paused.") if paused else tr("The match goes on."))
        case ToScreens():
            return Line("screens", tr("The match goes on without the board."))
        case ToBoard():
            return Line("board", tr("The match is back on the board."))
    return _coming_or_going(notice, [player.name for player in match.players])


def _coming_or_going(notice: Notice, names: list[str]) -> Line:
    match notice:
        case HandedOver(seat, True):
            return Line("seat", tr("A bot plays for {name}.", name=names[seat]))
        case HandedOver(seat, False):
            return Line("seat", tr("{name} takes over from the bot.", name=names[seat]))
        case PutAside():
            return Line("aside", tr("The match is put aside."))
        case TakenUp():
            return Line("resume", tr("The match is taken up again."))
        case Seated(seat):
            return Line("seat", tr("{name} sits down.", name=names[seat]))
        case Freed(seat):
            return Line("seat", tr("The host frees {name}'s seat.", name=names[seat]))
    return Line("abandon", tr("The match is abandoned."))
