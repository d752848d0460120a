"""A search by hand: the building is lifted, tiles change places, and the building goes back."""

from collections.abc import Collection
from enum import Enum, auto

from msgspec.structs import replace

from treasureboard.board.prompts import FINISH_TURN
from treasureboard.board.text import sentences, translator
from treasureboard.board.tiles import READER
from treasureboard.games.at_table import Followed, Hand, Situation
from treasureboard.games.by_hand.buttons import REMIND_AFTER
from treasureboard.games.moves import Act, Correction
from treasureboard.games.tuples import without
from treasureboard_games.gold_bug import turn
from treasureboard_games.gold_bug.actions import BugAction, Done, Extra, Offer, Recounted, Swap
from treasureboard_games.gold_bug.at_table import allowances, checking, cues
from treasureboard_games.gold_bug.at_table.gesture import (
    BACK,
    OK,
    Advice,
    Gesture,
    Lift,
    Undone,
    put_right,
)
from treasureboard_games.gold_bug.at_table.racks import AT_REST, Count
from treasureboard_games.gold_bug.choices import LIBRARY_SWAPS
from treasureboard_games.gold_bug.state import Mystery, Phase
from treasureboard_games.gold_bug.tiles import IDS, Tile, Tiles, in_order, names_of, spoken
from treasureboard_games.gold_bug.town import Place, squares_of, title

tr = translator(__name__)

# Seconds for which the building and the rack must both have been left alone.
_TO_COMPLAIN = 1.5


class Slip(Enum):
    TOOK_THE_ID = auto()
    STRANGER = auto()
    """A tile has come that the record does not have in this place."""
    SHORT = auto()
    NO_SWAP = auto()
    TOO_MANY = auto()


def count(gesture: Gesture, situation: Situation[Mystery]) -> Count:
    """Any tile on the reader during a search is part of a recount."""
    readings = situation.readings
    slots = readings.racks[READER]
    counted = gesture.count if slots or not gesture.count.shown else gesture.count.begun_again()
    counted, seated = counted.read(READER, slots, readings.now)
    for tile in seated if situation.state.searching else ():
        counted = counted.with_tile(tile)
    return counted


def ending(gesture: Gesture, mystery: Mystery) -> list[BugAction] | None:
    """Give the actions that the hands have made, if the search could end as things lie."""
    return None if gesture.streets.is_out(_place(mystery)) else made(gesture, mystery)


def made(gesture: Gesture, mystery: Mystery) -> list[BugAction] | None:
    """Give the same, whether or not the building is back."""
    rack = gesture.racks[mystery.seat]
    has_an_errand = any(mystery.seat in errand.seats for errand in gesture.errands)
    if gesture.count.shown or has_an_errand or checking.are_piles_in_doubt(gesture):
        return None
    if rack.slots is None and mystery.phase is Phase.LOOK:
        return [Done()]
    actions = explain(mystery, rack.tiles, gesture.stirred) if rack.is_clear else None
    return None if isinstance(actions, Slip) else actions


def follow(gesture: Gesture, situation: Situation[Mystery], hand: Hand | None) -> Followed[Gesture]:
    mystery, counted = situation.state, gesture.count
    if counted.shown and hand == BACK:
        return replace(gesture, count=counted.begun_again()), ()
    if counted.shown and hand == OK and (fact := _recount(gesture, mystery)):
        return replace(gesture, count=counted.begun_again()), (Correction(fact),)
    # With nothing to swap, OK is all that the buttons have, so it must not wait for a sensor.
    is_a_look = mystery.phase is Phase.LOOK and hand == OK
    actions = made(gesture, mystery) if is_a_look else ending(gesture, mystery)
    if actions and (hand == OK or _has_ended(gesture, situation, actions)):
        return gesture, tuple(Act(mystery.seat, action) for action in actions)
    return gesture, ()


def is_amiss(gesture: Gesture, situation: Situation[Mystery]) -> bool:
    """Whether the searcher should be told of a slip. Once told, they are until it is mended."""
    mystery, now = situation.state, situation.readings.now
    rack = gesture.racks[mystery.seat]
    slip = explain(mystery, rack.tiles, gesture.stirred)
    if rack.slots is None or not (isinstance(slip, Slip) or rack.unseated()):
        return False
    if mystery.seat in gesture.amiss:
        return True
    is_plain_at_once = rack.unseated() or slip in (Slip.TOOK_THE_ID, Slip.STRANGER)
    has_tried = gesture.lift is Lift.SEEN or slip is not Slip.NO_SWAP
    is_back = has_tried and not gesture.streets.is_out(_place(mystery))
    is_left = is_plain_at_once or (is_back and gesture.streets.is_still(now, _TO_COMPLAIN))
    return bool(is_left) and rack.left_alone(now) >= _TO_COMPLAIN


def advise(gesture: Gesture, situation: Situation[Mystery]) -> Advice:
    mystery, seat = situation.state, situation.state.seat
    who, place = situation.players[seat].name, _place(mystery)
    squares = squares_of(mystery.town, place)
    if gesture.count.shown:
        return _while_recounting(gesture, situation)
    if seat in gesture.amiss:
        return put_right(situation, {seat: _whisper(gesture, situation)})
    rack, streets, now = gesture.racks[seat], gesture.streets, situation.readings.now
    if rack.slots is None and mystery.phase is not Phase.LOOK:
        unread = tr("{name}: your rack, Rack {rack}, cannot be read.", name=who, rack=seat + 1)
        unread = unread.aloud(tr("{name}, your rack cannot be read.", name=who))
        text = sentences(unread, tr("Enter the swap too: press Next, or use the phone."))
        return Advice(FINISH_TURN(text, *squares, seat=seat))
    allowance, values = allowances.of(mystery), {"name": who, "place": title(place)}
    if gesture.lift is not Lift.SEEN or (gesture.undone is not Undone.NO and streets.is_out(place)):
        text = sentences(tr(allowance.lift, **values), tr("Press OK if that is done."))
        if gesture.undone is Undone.NO:
            text = text.aloud(tr("Lift {place}.", place=title(place)))
            return Advice(cues.LIFT_BUILDING(text, *squares, seat=seat))
        card = spoken(mystery.cards[seat], names_of(situation.players))
        again = sentences(
            tr("Your swap was taken back, so your card is {tiles}.", tiles=card), text
        )
        text = text.aloud(
            tr("{name}, lift {place}. Put your tiles back, and swap again.", **values)
        )
        return Advice(cues.LIFT_BUILDING(text, *squares, seat=seat), whispers={seat: again})
    is_left = min(rack.left_alone(now), now - streets.since) >= REMIND_AFTER
    if streets.is_out(place):
        text = tr(allowance.put_back, **values)
        # Looking takes as long as it likes. Once a tile has moved, the record is behind.
        if not is_left or not (
            rack.moved_at > streets.since or rack.differs_from(mystery.cards[seat])
        ):
            return Advice(hint=text.aloud(allowance.aloud), lesson=allowance.lesson)
        text = sentences(text, tr("Hold OK if {place} is back already.", place=title(place)))
        reminder = tr("{name}, put {place} back when you are done.", **values)
    else:
        text = tr("{name} is finishing the search of {place}.", **values)
        reminder = tr("{name}, press OK if your search is over.", name=who)
        if turn.may_take_extra(mystery):
            text = sentences(text, tr("One more tile may be taken."))
            reminder = tr("{name}, take your extra tile, or press OK.", name=who)
        if not is_left:
            return Advice(hint=text.aloud(""))
        text = sentences(text, tr("Press OK if that is all."))
    return Advice(FINISH_TURN(text.aloud(reminder), *squares, seat=seat))


def _place(mystery: Mystery) -> Place:
    assert mystery.searching is not None
    return mystery.searching


def _has_ended(gesture: Gesture, situation: Situation[Mystery], actions: list[BugAction]) -> bool:
    mystery, streets, now = situation.state, gesture.streets, situation.readings.now
    rack = gesture.racks[mystery.seat]
    has_changed = rack.differs_from(mystery.cards[mystery.seat])
    is_news = has_changed and gesture.undone is not Undone.TILES_ASTRAY
    was_opened = gesture.lift is Lift.SEEN or (gesture.lift is Lift.UNWATCHED and is_news)
    if not was_opened or _place(mystery) not in streets.standing:
        return False
    # The extra tile may still be in the hand, for any length of time.
    may_go_on = actions[-1] == Done() and mystery.phase is not Phase.LOOK
    is_still = streets.is_still(now, AT_REST) and rack.left_alone(now) >= AT_REST
    return bool(streets.opening) or (is_still and not may_go_on)


def _whisper(gesture: Gesture, situation: Situation[Mystery]) -> str:
    mystery, names = situation.state, names_of(situation.players)
    rack, place = gesture.racks[mystery.seat], _place(mystery)
    card, where, allowance = mystery.cards[mystery.seat], title(place), allowances.of(mystery)
    if unseated := rack.unseated():
        return unseated
    match explain(mystery, rack.tiles, gesture.stirred):
        case Slip.TOOK_THE_ID:
            return tr(
                "An ID never leaves its building. Put it back under {place} (GB-9).", place=where
            )
        case Slip.STRANGER:
            stranger = without(without(rack.tiles, card), mystery.piles[place].tiles)
            return _about_a_stranger(spoken(stranger, names), where, gesture.count)
        case Slip.SHORT:
            return tr(
                "Your card is a tile short. Take one from {place} for each that you leave (GB-9).",
                place=where,
            )
        case Slip.TOO_MANY if mystery.phase is Phase.EXTRA:
            recorded, then = (
                tr("Your swap is recorded."),
                tr("Then take one more tile if you like."),
            )
            return sentences(recorded, rack.to_make(card, names), then)
        case Slip.NO_SWAP if offered := mystery.deed and mystery.deed.gave:
            return tr(
                "You offered {tiles}. Lift {place} and swap just that (GB-14).",
                tiles=spoken(offered, names),
                place=where,
            )
        case Slip.NO_SWAP:
            return sentences(
                tr("A search must swap."),
                tr(allowance.again, place=where),
                tr("To swap a tile for its like, leave its slot empty for a second."),
            )
    return sentences(
        allowance.too_many, tr("Your card was {tiles} (GB-9).", tiles=spoken(card, names))
    )


def _about_a_stranger(tiles: str, place: str, counted: Count) -> str:
    what = tr(
        "The record has no way for {tiles} to come from {place}. Take that off your card.",
        tiles=tiles,
        place=place,
    )
    otherwise = tr(
        "If it did lie there, show the reader all that is now under {place}.", place=place
    )
    if counted.reader.slots is None:
        otherwise = tr(
            "If it did lie there, swap another tile, and count them there once the reader works."
        )
    return sentences(what, otherwise)


def _recount(gesture: Gesture, mystery: Mystery) -> Recounted | None:
    """Work out what lay here before the search, from what lies here now and from the rack."""
    rack, shown = gesture.racks[mystery.seat], gesture.count.shown
    card = mystery.cards[mystery.seat]
    held = card if rack.slots is None else rack.tiles
    between_them = (*shown, *held)
    were_here = in_order(without(between_them, card))
    ids = [tile for tile in were_here if tile in IDS]
    ids_there = 0 if _place(mystery) == "square" else 1
    if without(card, between_them) or len(ids) != ids_there:
        return None
    return Recounted(without(were_here, ids), next(iter(ids), None))


def _while_recounting(gesture: Gesture, situation: Situation[Mystery]) -> Advice:
    mystery, seat, shown = situation.state, situation.state.seat, gesture.count.shown
    who, where = situation.players[seat].name, title(_place(mystery))
    text = tr(
        "{name} is counting the tiles of {place} on the reader. OK ends the count; Back drops it.",
        name=who,
        place=where,
    )
    todo = tr("Press OK if that is all, or press Back to drop the count.")
    if _recount(gesture, mystery) is None:
        todo = tr(
            "Show the rest, with the ID and any tile that you left there, or press Back to drop "
            "the count."
        )
    so_far = spoken(shown, names_of(situation.players))
    whisper = sentences(tr("You have shown {tiles}.", tiles=so_far), todo)
    return Advice(cues.USE_READER(text, seat=seat), whispers={seat: whisper})


def explain(mystery: Mystery, held: Tiles, stirred: Collection[Tile]) -> list[BugAction] | Slip:
    """Find the actions that end this search with such a card, or say why none do."""
    assert mystery.deed is not None
    assert mystery.searching is not None
    card, pile = mystery.cards[mystery.seat], mystery.piles[mystery.searching].tiles
    gone, come = without(card, held), without(held, card)
    if not set(come).isdisjoint(IDS):
        return Slip.TOOK_THE_ID
    if without(come, pile):
        return Slip.STRANGER
    if len(come) < len(gone):
        return Slip.SHORT
    if len(come) - len(gone) > (1 if turn.may_take_extra(mystery) else 0):
        return Slip.TOO_MANY
    if mystery.phase in (Phase.EXTRA, Phase.LOOK):
        return Slip.TOO_MANY if gone else [Extra(come[0]) if come else Done()]
    if len(come) > len(gone):
        return _with_an_extra(card, gone, come)
    if offered := mystery.deed.gave:
        return _as_offered(offered, gone, come, pile)
    if not gone:
        # A tile has been swapped for its like, if one was handled and another lies here.
        gone = come = in_order(set(stirred) & set(card) & set(pile))[:1]
    return _even(mystery, gone, come)


def _even(mystery: Mystery, gone: Tiles, come: Tiles) -> list[BugAction] | Slip:
    is_library = mystery.phase is Phase.OFFER
    if not gone:
        return Slip.NO_SWAP
    if len(gone) > (LIBRARY_SWAPS if is_library else 1):
        return Slip.TOO_MANY
    if is_library:
        return [Offer(gone), Swap(gone, come)]
    return [Swap(gone, come), Done()] if turn.may_take_extra(mystery) else [Swap(gone, come)]


def _with_an_extra(card: Tiles, gone: Tiles, come: Tiles) -> list[BugAction] | Slip:
    if len(gone) > 1:
        return Slip.TOO_MANY
    # GB-19: with nothing gone, the tile that was left has been taken again as the extra.
    return [Swap(gone or card[:1], come[:1]), Extra(come[1] if gone else card[0])]


def _as_offered(offered: Tiles, gone: Tiles, come: Tiles, pile: Tiles) -> list[BugAction] | Slip:
    """The offer was made on the phone. What of it is still on the card was swapped for its like."""
    take = in_order((*come, *without(offered, gone)))
    if without(gone, offered):
        return Slip.TOO_MANY
    return Slip.NO_SWAP if without(take, pile) else [Swap(offered, take)]
