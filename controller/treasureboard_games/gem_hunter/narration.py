"""Gem Hunter's log, in plain words. Of earlier turns it tells what happened, and never where."""

from collections.abc import Iterator, Sequence

from treasureboard.board.squares import Square
from treasureboard.board.text import Text, sentences, translator
from treasureboard.games.game import Line
from treasureboard.games.hints import heat_in_words
from treasureboard.games.moves import Correction, Moment, Outcome
from treasureboard.games.rules import Seat, Viewer
from treasureboard_games.gem_hunter.floor import TRAPS
from treasureboard_games.gem_hunter.rules import hints, to_find
from treasureboard_games.gem_hunter.state import Phase, Tile, Tomb, Turned

tr = translator(__name__)

TALLIES = (tr.mark("gems found"), tr.mark("traps sprung"), tr.mark("gems lost"))

_FEW_LEFT = 3
"""From so many gems on, the voice counts down."""


def narrate(
    moment: Moment[Tomb],
    viewer: Viewer,  # noqa: ARG001 (GH-18: everyone is told the same)
    names: Sequence[str],
    now: Tomb,
) -> Iterator[Line]:
    before, after = moment.before, moment.after
    who = names[before.seat]
    # GH-18. An old roll, or the square of an old gem, would be a trail to the tiles in between.
    tells_all = now.options.chalk_marks or now.phase is Phase.OVER
    is_this_turn = tells_all or before.turns == now.turns

    if isinstance(moment.move, Correction):
        yield Line("tray", tr("Another tray is docked."))
    elif before.phase is Phase.SHUFFLE:
        yield Line("shuffle", _laying(after))
    elif before.phase is Phase.WHO_STARTS:
        yield from _rolling_off(moment, names)
    elif before.phase is Phase.GLINT:
        square = min(after.glints - before.glints)
        yield Line("glint", tr("Something glints on {square}.", square=square))
    elif before.phase is Phase.ROLLING and after.phase is not Phase.MOVE:
        if tells_all or after.turns == now.turns:
            text = tr("{name} rolls {roll}, and has nowhere to go.", name=who, roll=_face(moment))
            yield Line("roll", text)
    elif before.phase is Phase.ROLLING and is_this_turn:
        yield Line("roll", tr("{name} rolls {roll}.", name=who, roll=after.roll))
    elif after.aim and is_this_turn:
        rival = names[after.pawns.index(after.aim)]
        yield Line("move", tr("{name} runs into {rival}.", name=who, rival=rival).aloud(""))
    elif turned := just_turned(moment):
        is_on_show = tells_all or (now.turned is not None and now.landings == after.landings)
        yield _landing(moment, turned, who, turned.square if is_on_show else None)

    yield from _missed_turns(moment, names)


def tally(moment: Moment[Tomb]) -> Iterator[tuple[Seat, str]]:
    if turned := just_turned(moment):
        if turned.tile in TRAPS:
            yield turned.seat, "traps sprung"
        if turned.gems:
            yield turned.seat, "gems found" if turned.gems > 0 else "gems lost"


def just_turned(moment: Moment[Tomb]) -> Turned | None:
    return moment.after.turned if moment.after.landings > moment.before.landings else None


def standing(tomb: Tomb, names: Sequence[str]) -> Text:
    hoards = (
        tr.plural("{name} has one gem.", "{name} has {n} gems.", gems, name=name)
        if gems
        else tr("{name} has no gems.", name=name)
        for name, gems in zip(names, tomb.gems, strict=True)
    )
    return sentences(*hoards, _to_go(tomb))


def _to_go(tomb: Tomb) -> Text | None:
    left = to_find(tomb)
    return tr.plural("There is one gem to go.", "There are {n} gems to go.", left) if left else None


def _missed_turns(moment: Moment[Tomb], names: Sequence[str]) -> Iterator[Line]:
    before = moment.before
    # A glint comes between two turns. Any other move is in one, which was therefore not missed.
    first = 0 if before.phase is Phase.GLINT else 1
    missed = range(first, moment.after.turns - before.turns)
    for later in missed:
        text = tr("{name} misses a turn.", name=names[(before.seat + later) % before.players])
        # Named one by one, the first of them would miss a turn and be called in the same breath.
        if len(missed) >= before.players:
            all_at_once = tr("Everyone has to wait a turn, so you all just play on.")
            text = text.aloud(all_at_once if later == first else "")
        yield Line("skip", text)


def _laying(tomb: Tomb) -> Text:
    hidden = tr.plural(
        "{n} gem lies hidden among {rows}x{columns} tiles.",
        "{n} gems lie hidden among {rows}x{columns} tiles.",
        tomb.hidden,
        rows=tomb.rows,
        columns=tomb.columns,
    ).aloud(
        tr.plural("One gem is hidden in the tomb.", "{n} gems are hidden in the tomb.", tomb.hidden)
    )
    if (last := to_find(tomb)) == tomb.hidden:
        return hidden
    said = tr.plural(
        "Find one gem, and the game is over.", "When {n} gems are found, the game is over.", last
    )
    return sentences(hidden, tr("The game ends with gem number {last}.", last=last).aloud(said))


def _face(moment: Moment[Tomb]) -> str:
    assert isinstance(moment.move, Outcome)
    return str(moment.move.value)


def _rolling_off(moment: Moment[Tomb], names: Sequence[str]) -> Iterator[Line]:
    before, after = moment.before, moment.after
    roller = names[before.contenders[len(before.bids)]]
    text = tr("{name} rolls {roll} for the start.", name=roller, roll=_face(moment))
    yield Line("start", text.aloud(""))
    if not after.contenders:
        yield Line("start", tr("{name} goes first.", name=names[after.seat]))
    elif not after.bids:
        yield Line("start", tr("The highest are tied, and roll again.").aloud(""))


def _landing(moment: Moment[Tomb], turned: Turned, who: str, square: Square | None) -> Line:
    """The voice leaves the square out, since its lid is off or is about to be asked for."""
    after = moment.after
    if turned.gems > 0:
        text = tr("{name} finds a gem.", name=who)
        if square:
            text = tr("{name} finds a gem on {square}.", name=who, square=square)
        cheer = tr.plural(
            "{name} finds a gem!",
            "{name} finds a gem! That makes {n}.",
            after.gems[turned.seat],
            name=who,
        )
        said = sentences(cheer, _to_go(after) if to_find(after) <= _FEW_LEFT else None)
        return Line("gem", text.aloud(said), "found", turned.seat, square)
    if turned.tile not in TRAPS:
        text = tr("{name} finds nothing.", name=who)
        if square:
            text = tr("{name} finds nothing on {square}.", name=who, square=square).aloud(text)
            text = sentences(text, heat_in_words(hints(after).get(square)))
        return Line("empty", text, "nothing_found", turned.seat, square)
    cost = None if moment.before.phase is Phase.ENTER else tr("That costs a turn.")
    said = sentences(_mishap(moment, turned, who, None), cost)
    text = _mishap(moment, turned, who, square).aloud(said)
    return Line("trap", text, "trap", turned.seat, square)


def _mishap(moment: Moment[Tomb], turned: Turned, who: str, square: Square | None) -> Text:
    clause = _sprung_on(turned.tile, who, square) if square else _sprung(turned.tile, who)
    if moment.before.phase is Phase.ENTER:
        return tr("{mishap}, and is thrown out of the tomb.", mishap=clause)
    if turned.gems:
        return tr("{mishap}, and loses a gem.", mishap=clause)
    return tr("{mishap}.", mishap=clause)


def _sprung(trap: Tile, name: str) -> Text:
    """Give a main clause, to which the cost can be added."""
    return {
        "pit": tr("{name} falls into a pit", name=name),
        "web": tr("{name} is caught in a spider's web", name=name),
        "quicksand": tr("{name} sinks into quicksand", name=name),
        "scarab": tr("{name} is bitten by a scarab beetle", name=name),
        "mummy": tr("{name} wakes a mummy", name=name),
    }[trap]


def _sprung_on(trap: Tile, name: str, square: Square) -> Text:
    who = {"name": name, "square": square}
    return {
        "pit": tr("{name} falls into a pit on {square}", **who),
        "web": tr("{name} is caught in a spider's web on {square}", **who),
        "quicksand": tr("{name} sinks into quicksand on {square}", **who),
        "scarab": tr("{name} is bitten by a scarab beetle on {square}", **who),
        "mummy": tr("{name} wakes a mummy on {square}", **who),
    }[trap]
