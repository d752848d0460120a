"""Corrections from the board, for tiles that were moved while nothing could see them."""

from msgspec.structs import replace

from treasureboard.board.text import translator
from treasureboard.games.rules import AgainstTheRulesError
from treasureboard.games.tuples import without
from treasureboard_games.gold_bug import tiles, turn
from treasureboard_games.gold_bug.actions import Recounted, Reread
from treasureboard_games.gold_bug.state import Mystery, Phase, Pile, Sighting
from treasureboard_games.gold_bug.tiles import Tiles, exchanged, in_order
from treasureboard_games.gold_bug.town import Place

tr = translator(__name__)


def is_a_card(held: Tiles) -> bool:
    return 0 < len(held) <= tiles.CARD_SLOTS and set(held).isdisjoint(tiles.IDS)


def reread(mystery: Mystery, fact: Reread) -> Mystery:
    is_sound = len(fact.cards) == mystery.players and all(map(is_a_card, fact.cards))
    if mystery.phase is not Phase.ACT or not is_sound:
        raise AgainstTheRulesError(
            tr("A File Card holds one to seven tiles, and no ID (GB-9, GB-10).")
        )
    were, are = ([tile for card in cards for tile in card] for cards in (mystery.cards, fact.cards))
    mystery = replace(mystery, cards=tuple(map(in_order, fact.cards)))
    mystery = turn.with_stale_cards(mystery, range(mystery.players))
    if fact.place and (pile := mystery.piles.get(fact.place)):
        taken, left = without(are, were), without(were, are)
        if not without(taken, pile.tiles):
            pile = replace(pile, tiles=exchanged(pile.tiles, taken, left))
            return turn.with_pile(mystery, fact.place, pile)
    return _conserved(mystery, None)


def recount(mystery: Mystery, fact: Recounted) -> Mystery:
    place = mystery.searching
    if place is None or (fact.id is None) != (place == "square") or {*fact.tiles} & {*tiles.IDS}:
        raise AgainstTheRulesError(tr("Only a place being searched is counted again (GB-9)."))
    pile, recorded = Pile(in_order(fact.tiles), fact.id), mystery.piles[place]
    # A red ID is the only one of its kind, so it has changed places with this building's.
    piles = {
        at: replace(other, id=recorded.id) if other.id == fact.id != tiles.BLANK else other
        for at, other in mystery.piles.items()
    }
    mystery = _conserved(turn.with_pile(replace(mystery, piles=piles), place, pile), place)
    if mystery.phase is Phase.EXTRA:
        return turn.show(mystery, place, Sighting(pile.tiles, pile.id))
    return turn.open_search(mystery)


def _conserved(mystery: Mystery, counted: Place | None) -> Mystery:
    """Mend the other end of a stray swap, if only one pile can be it. Else a later count will."""
    cards = map(tiles.starting_card, range(mystery.players))
    boxed = (*tiles.ALL_CLUES, *(tile for card in cards for tile in card))
    heaps = (*mystery.cards, *(pile.tiles for pile in mystery.piles.values()))
    recorded = [tile for heap in heaps for tile in heap]
    surplus, missing = without(recorded, boxed), without(boxed, recorded)
    if len(surplus) != 1 or len(missing) != 1:
        return mystery
    suspects = [
        at for at, pile in mystery.piles.items() if at != counted and surplus[0] in pile.tiles
    ]
    if len(suspects) != 1:
        return mystery
    pile = mystery.piles[suspects[0]]
    mended = replace(pile, tiles=exchanged(pile.tiles, surplus, missing))
    return replace(mystery, piles={**mystery.piles, suspects[0]: mended})
