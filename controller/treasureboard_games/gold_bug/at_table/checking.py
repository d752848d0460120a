"""Whatever lies otherwise than the record says, or may: cards, piles and stray pieces."""

from itertools import chain

from treasureboard.board.squares import in_reading_order
from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import Situation
from treasureboard.games.moves import Correction
from treasureboard.games.rules import Seat
from treasureboard.games.tuples import without
from treasureboard.games.words import listed
from treasureboard_games.gold_bug import corrections
from treasureboard_games.gold_bug.actions import Reread
from treasureboard_games.gold_bug.at_table import buildings, cues
from treasureboard_games.gold_bug.at_table.gesture import Advice, Gesture
from treasureboard_games.gold_bug.at_table.racks import IN_THE_HAND
from treasureboard_games.gold_bug.setting_up import to_place
from treasureboard_games.gold_bug.state import Mystery, Phase
from treasureboard_games.gold_bug.tiles import CARD_SLOTS, IDS, exchanged, names_of, spoken
from treasureboard_games.gold_bug.town import Place, squares_of, title

tr = translator(__name__)


def are_piles_in_doubt(gesture: Gesture) -> bool:
    """No sensor sees under a building, so with two open, a tile can have gone to either."""
    return len(gesture.opened) > 1


def to_mend(gesture: Gesture, mystery: Mystery) -> set[Place]:
    """List what may be lifted to put tiles back, while a prompt asks for that."""
    if not (gesture.amiss or gesture.is_reader_cluttered or are_piles_in_doubt(gesture)):
        return set()
    # A restart forgets what was opened, but the record still says where tiles last went.
    places, deed = {*gesture.opened, *_swapped_unread(gesture)}, mystery.deed
    if deed and deed.gave is not None and deed.place:
        places.add(deed.place)
    if deed and deed.kind == "summon" and len(mystery.cards[deed.rival or 0]) == CARD_SLOTS:
        places.add("square")
    return places


def _swapped_unread(gesture: Gesture) -> set[Place]:
    """List where a card that is now found wrong may have been swapped otherwise than entered."""
    return {place for seat, place in gesture.unread if seat in gesture.amiss}


def about_the_piles(gesture: Gesture, situation: Situation[Mystery]) -> Advice:
    """Only the searcher may be told what a pile holds. If theirs is right, so is the other."""
    mystery, seat = situation.state, situation.state.seat
    plots = [plot for plot in mystery.town if plot.place in gesture.opened]
    names = listed(title(plot.place) for plot in plots)
    todo = tr("Put back any that strayed, then press OK.")
    if any(map(gesture.streets.is_out, gesture.opened)):
        todo = tr("Put back any that strayed, and the buildings. Hold OK if they are down already.")
    text = sentences(tr("Tiles may be mixed up between {places}.", places=names), todo)
    whispers, rack = {}, gesture.racks[seat]
    if (place := mystery.searching) and place in gesture.opened and rack.slots is not None:
        card, pile = mystery.cards[seat], mystery.piles[place]
        due = exchanged(pile.tiles, without(rack.tiles, card), without(card, rack.tiles))
        hidden = spoken([*due, *filter(None, [pile.id])], names_of(situation.players))
        check = tr("Check that {place} hides {tiles}.", place=title(place), tiles=hidden)
        whispers[seat] = sentences(check, todo)
    lit = (square for plot in plots for square in squares_of(mystery.town, plot.place))
    return Advice(cues.CHECK_TILES(text, *lit), whispers=whispers)


def has_a_stray_building(gesture: Gesture, mystery: Mystery) -> bool:
    is_a_building = len(gesture.streets.strays) >= buildings.MOST_OF_A_BUILDING
    return is_a_building and gesture.streets.town == mystery.town and not to_place(mystery)


def is_reader_cluttered(gesture: Gesture, now: float) -> bool:
    """Whether a tile has been left there that is no part of a count."""
    count = gesture.count
    strays = without(count.reader.tiles, (*count.shown, *filter(None, [count.refused])))
    has_lasted = gesture.is_reader_cluttered or count.reader.left_alone(now) >= IN_THE_HAND
    return bool(strays) and has_lasted


def about_stray_pieces(gesture: Gesture, mystery: Mystery) -> Advice | None:
    if has_a_stray_building(gesture, mystery):
        text = tr("Take away what stands on the lit squares. Hold OK if nothing does.")
        return Advice(cues.CANNOT_BUILD(text, *in_reading_order(gesture.streets.strays)))
    if gesture.is_reader_cluttered:
        text = tr(
            "Put the tiles on the reader back where they came from. If it is empty, unplug it."
        )
        return Advice(cues.USE_READER(text))
    return None


def about_the_card(gesture: Gesture, situation: Situation[Mystery], seat: Seat) -> str:
    mystery, rack = situation.state, gesture.racks[seat]
    if unseated := rack.unseated():
        return unseated
    if not set(rack.tiles).isdisjoint(IDS):
        return tr("An ID never leaves its building. Put it back where it came from (GB-9).")
    if rack.tiles == mystery.cards[seat]:
        return tr("Seat every tile flat on its key.")
    if seat == mystery.seat and mystery.phase is Phase.ACT and gesture.opened <= {mystery.here}:
        otherwise = tr(
            "If you have searched, lift {place} and set it down again.", place=title(mystery.here)
        )
        if mystery.here == "square":
            summons = tr("If you are summoning, stand their Hunter there afresh and press OK.")
            otherwise = sentences(otherwise, summons)
    else:
        otherwise = tr("If the rack is faulty, unplug it.")
    vouch = tr("If your card is right as it is, hold OK between turns.") if rack.tiles else ""
    todo = rack.to_make(mystery.cards[seat], names_of(situation.players))
    return sentences(todo, otherwise, vouch)


def reread(gesture: Gesture, mystery: Mystery) -> tuple[Correction, ...]:
    """Take the players' word that the racks are right, and the record wrong."""
    cards = tuple(
        rack.tiles
        if seat in gesture.amiss and rack.is_clear and corrections.is_a_card(rack.tiles)
        else mystery.cards[seat]
        for seat, rack in enumerate(gesture.racks)
    )
    if mystery.phase is not Phase.ACT or cards == mystery.cards:
        return ()
    taken = without([*chain(*cards)], [*chain(*mystery.cards)])
    places = [
        place
        for place in {*gesture.opened, *_swapped_unread(gesture)}
        if place in mystery.piles and not without(taken, mystery.piles[place].tiles)
    ]
    return (Correction(Reread(cards, places[0] if len(places) == 1 else None)),)
