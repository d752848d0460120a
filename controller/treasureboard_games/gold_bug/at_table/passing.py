"""Tiles that the record has moved, or moved back, and that hands have yet to.

Whether the police found anything is a secret. So their errand begins, lasts and ends alike
either way: it waits for a rack to be handled, even when the racks are right already.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import Hand, Situation
from treasureboard.games.rules import Seat
from treasureboard.games.words import listed
from treasureboard_games.gold_bug import turn
from treasureboard_games.gold_bug.at_table import cues
from treasureboard_games.gold_bug.at_table.gesture import (
    HELD_OK,
    Advice,
    Errand,
    Gesture,
    Lift,
    Undone,
)
from treasureboard_games.gold_bug.state import Deed, Mystery
from treasureboard_games.gold_bug.tiles import Tiles, names_of, spoken
from treasureboard_games.gold_bug.town import Place, squares_of, title

tr = translator(__name__)

_FOR_SHOW = tr("If the board still asks, take a tile off your card for a second.")


def after_a_change(gesture: Gesture, before: Mystery, after: Mystery) -> tuple[Errand, ...]:
    kept = (each for each in gesture.errands if each.turns <= after.turns or each.is_undone)
    return (*kept, *_called_for(gesture, before, after), *_taken_back(gesture, before, after))


def _called_for(gesture: Gesture, before: Mystery, after: Mystery) -> Iterator[Errand]:
    deed = after.deed
    if deed is None or after.turns <= before.turns or deed.gave is None:
        return
    if before.searching:
        yield Errand(deed, before.searching, after.turns, is_begun=gesture.lift is Lift.SEEN)
    else:
        yield _exchange(gesture, deed, turn.has_overflowed(before, after), after)


def _taken_back(gesture: Gesture, before: Mystery, after: Mystery) -> Iterator[Errand]:
    deed = before.deed
    if deed is None or after.searching:
        return
    if before.searching and after.turns == before.turns:
        # A swap of like for like needs no undoing, but the table is not to learn that it was one.
        has_changed = gesture.racks[deed.seat].differs_from(after.cards[deed.seat])
        has_swapped = has_changed or gesture.stirred or gesture.undone is Undone.TILES_ASTRAY
        if has_swapped or gesture.lift is not Lift.NOT_YET:
            yield Errand(deed, deed.place, after.turns, is_begun=not has_swapped, is_undone=True)
    elif after.turns < before.turns and deed.gave is not None:
        if deed.rival is None:
            yield Errand(deed, deed.place, after.turns, is_undone=True)
            return
        waiting = [each for each in gesture.errands if each.deed is deed and not each.is_undone]
        if not any(_is_sensed(each, gesture) and not _is_begun(each, gesture) for each in waiting):
            errand = _exchange(gesture, deed, turn.has_overflowed(after, before), after)
            yield replace(errand, is_undone=True)


def _exchange(gesture: Gesture, deed: Deed, has_overflowed: bool, mystery: Mystery) -> Errand:
    errand = Errand(deed, "square" if has_overflowed else None, mystery.turns)
    return replace(errand, changes=_changes(errand, gesture))


def still_to_run(gesture: Gesture, mystery: Mystery) -> tuple[Errand, ...]:
    left = []
    for errand in gesture.errands:
        is_out = errand.place is not None and gesture.streets.is_out(errand.place)
        is_seen = _is_sensed(errand, gesture) or (errand.place and not errand.is_undone)
        # Playing on vouches for an errand that no rack speaks against.
        is_vouched = mystery.turns > errand.turns and not errand.is_secret
        is_over = (_is_begun(errand, gesture) and is_seen) or is_vouched
        if is_out or not is_over or _is_contradicted(errand, gesture, mystery):
            left.append(replace(errand, is_begun=errand.is_begun or is_out))
    return tuple(left)


def is_ended_by(hand: Hand | None, errand: Errand, gesture: Gesture, mystery: Mystery) -> bool:
    """A tap of OK says that it is done. A hold says so against the racks."""
    is_read = [gesture.racks[seat].slots is not None for seat in errand.seats]
    could_begin = all(is_read) if hand == HELD_OK else any(is_read)
    if errand.is_secret and could_begin and not _is_begun(errand, gesture):
        return False
    return hand == HELD_OK or not _is_contradicted(errand, gesture, mystery)


def _changes(errand: Errand, gesture: Gesture) -> int:
    return sum(gesture.racks[seat].changes for seat in errand.seats)


def _is_begun(errand: Errand, gesture: Gesture) -> bool:
    return errand.is_begun if errand.place else _changes(errand, gesture) > errand.changes


def _is_sensed(errand: Errand, gesture: Gesture) -> bool:
    return all(gesture.racks[seat].slots for seat in errand.seats)


def _is_contradicted(errand: Errand, gesture: Gesture, mystery: Mystery) -> bool:
    return any(gesture.racks[seat].differs_from(mystery.cards[seat]) for seat in errand.seats)


def advise(errand: Errand, gesture: Gesture, situation: Situation[Mystery]) -> Advice:
    who = listed(situation.players[seat].name for seat in errand.seats)
    place = errand.place
    if errand.is_undone and place:
        values = {"names": who, "place": title(place)}
        todo = tr(
            "{names}: that was taken back. Open {place}, do as your phone says, and set it down.",
            **values,
        )
        todo = todo.aloud(
            tr("{names}: open {place}, and put the tiles back as they were.", **values)
        )
    elif errand.is_undone:
        todo = tr(
            "{names}: that was taken back. Pass the tiles back face down, as your phones show.",
            names=who,
        )
        todo = todo.aloud(tr("{names}: pass the tiles back, face down.", names=who))
    elif errand.deed.rival is None and place:
        todo = tr(
            "{name}: lift {place} and make the swap that your phone shows.",
            name=who,
            place=title(place),
        )
    elif place:
        todo = tr(
            "{names}: leave the Hunter tile in the Square, since that card is full.", names=who
        )
    else:
        todo = tr("{names}: pass the tiles that your phones show, face down.", names=who)
    squares = squares_of(situation.state.town, place) if place else ()
    otherwise = tr("Press OK if that is done, or hold it if a rack is wrong.")
    text = sentences(todo, otherwise.aloud(tr("Press OK if that is done.")))
    return Advice(
        cues.PASS_TILES(text, *squares, seat=errand.deed.seat),
        whispers={seat: _whisper(errand, seat, gesture, situation) for seat in errand.seats},
    )


def _whisper(errand: Errand, seat: Seat, gesture: Gesture, situation: Situation[Mystery]) -> str:
    deed, rack, due = errand.deed, gesture.racks[seat], situation.state.cards[seat]
    gave, got, names = deed.gave or (), deed.got or (), names_of(situation.players)
    card = rack.unseated() or tr("Your card should then be {tiles}.", tiles=spoken(due, names))
    if deed.rival is None:
        todo = tr(
            "Leave {given} and take {taken}.", given=spoken(gave, names), taken=spoken(got, names)
        )
        if errand.is_undone:
            todo = tr(
                "Lift {place}, and put back any tile that you moved.", place=_the(errand.place)
            )
        return sentences(todo, card)
    other = names[deed.rival if seat == deed.seat else deed.seat]
    if not gave:
        return sentences(_bluff(other, is_the_caller=seat == deed.seat), card, _FOR_SHOW)
    if errand.place and seat != deed.seat:
        return tr("Your card is full, so it stays as it is.")
    if errand.place:
        todo = tr("Lift the Square and leave {tile} in it.", tile=spoken(gave, names))
        if errand.is_undone:
            todo = tr("Lift the Square and take {tile} back.", tile=spoken(gave, names))
        return sentences(todo, card)
    if rack.holds(due):
        return sentences(tr("Your card is right."), _FOR_SHOW)
    out, back = (gave, got) if (seat == deed.seat) != errand.is_undone else (got, gave)
    return sentences(_to_pass(out, back, other, names), card)


def _bluff(other: str, *, is_the_caller: bool) -> str:
    if is_the_caller:
        return tr(
            "Nothing changes hands. So that nobody can tell, pass any tile to {name}, and rack it "
            "again.",
            name=other,
        )
    return tr(
        "Nothing changes hands. So that nobody can tell, take a tile off your card, hand {name}'s "
        "back, and rack yours again.",
        name=other,
    )


def _to_pass(out: Tiles, back: Tiles, other: str, names: Sequence[str]) -> str:
    given, taken = spoken(out, names), spoken(back, names)
    if out and back:
        return tr("Pass {name} {given}, and take {taken}.", name=other, given=given, taken=taken)
    if out:
        return tr("Pass {name} {given}.", name=other, given=given)
    return tr("Take {taken} from {name}.", name=other, taken=taken)


def _the(place: Place | None) -> str:
    assert place is not None
    return title(place)
