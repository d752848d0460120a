"""Carrying out a turn's action, and the private choices that follow it."""

from collections.abc import Container, Mapping
from typing import Any

from msgspec.structs import replace

from treasureboard.games.rules import Seat
from treasureboard.games.tuples import with_seat
from treasureboard_games.gold_bug.actions import Spend, Summon
from treasureboard_games.gold_bug.state import Deed, Mystery, Phase, Pile, Sighting
from treasureboard_games.gold_bug.tiles import (
    CARD_SLOTS,
    HUNTER_TILES,
    RED_ID,
    Clue,
    Tile,
    Tiles,
    exchanged,
)
from treasureboard_games.gold_bug.town import BUILDINGS, Building, Place

WITH_AN_EXTRA_TILE = ("town_hall", "bank")


def walk(mystery: Mystery, to: Place) -> Mystery:
    deed = Deed(seat=mystery.seat, kind="return" if to == "square" else "move", place=to)
    return end_turn(_stand(replace(mystery, deed=deed), mystery.seat, to))


def search(mystery: Mystery) -> Mystery:
    deed = Deed(seat=mystery.seat, kind="search", place=mystery.here)
    return open_search(replace(mystery, deed=deed))


def take_token(mystery: Mystery, rival: Seat | None) -> Mystery:
    token = mystery.here
    assert token != "square"
    deed = Deed(seat=mystery.seat, kind="take", token=token, rival=rival)
    return end_turn(_pass_token(replace(mystery, deed=deed), token, rival, mystery.seat))


def unlock(mystery: Mystery) -> Mystery:
    deed = Deed(seat=mystery.seat, kind="unlock", place=mystery.lock)
    return end_turn(replace(mystery, deed=deed, lock=None))


def spend(mystery: Mystery, use: Spend) -> Mystery:
    seat, token = mystery.seat, use.token
    deed = Deed(seat=seat, kind="spend", token=token, place=use.place, then=use.then)
    mystery = _pass_token(replace(mystery, deed=deed), token, seat, None)
    if use.rival is not None:
        return end_turn(_call_on(_noted(mystery, rival=use.rival), use.rival, use))
    if use.place is None or token == "church":
        return open_search(_noted(mystery, place=use.place or mystery.here))
    return end_turn(_use_on(mystery, use.place, use))


def summon(mystery: Mystery, call: Summon) -> Mystery:
    deed = Deed(
        seat=mystery.seat,
        kind="summon",
        rival=call.rival,
        token=call.token,
        for_clue=call.symbol is not None,
        symbol=call.symbol,
    )
    mystery = _stand(replace(mystery, deed=deed), call.rival, "square")
    if deed.for_clue:
        return replace(mystery, phase=Phase.PAY)
    if call.token:
        mystery = _pass_token(mystery, call.token, call.rival, mystery.seat)
    return pay(mystery, None)


def pay(mystery: Mystery, clue: Clue | None) -> Mystery:
    """GB-13: the rival pays, and then gets a Hunter tile back if there is room for it."""
    assert mystery.deed is not None
    rival = mystery.deed.rival
    assert rival is not None
    paid: Tiles = () if clue is None else (clue,)
    returned: Tiles = (HUNTER_TILES[rival],)
    mystery = _trade(_noted(mystery, gave=returned, got=paid), mystery.seat, returned, paid)
    if len(mystery.cards[rival]) - len(paid) < CARD_SLOTS:
        return end_turn(_trade(mystery, rival, paid, returned))
    square = Pile(exchanged(mystery.piles["square"].tiles, (), returned))
    return end_turn(with_pile(mystery, "square", square))


def has_overflowed(before: Mystery, after: Mystery) -> bool:
    """Whether a payment has left its Hunter tile in the Square."""
    return len(after.piles["square"].tiles) > len(before.piles["square"].tiles)


def open_search(mystery: Mystery) -> Mystery:
    deed = mystery.deed
    assert deed is not None
    assert deed.place is not None
    pile = mystery.piles[deed.place]
    phase = Phase.OFFER if deed.token == "library" else Phase.SWAP
    mystery = show(mystery, deed.place, Sighting(pile.tiles, pile.id))
    return replace(_noted(mystery, gave=None), phase=phase if pile.tiles else Phase.LOOK)


def offer(mystery: Mystery, give: Tiles) -> Mystery:
    return replace(_noted(mystery, gave=give), phase=Phase.SWAP)


def swap(mystery: Mystery, give: Tiles, take: Tiles) -> Mystery:
    mystery = _noted(_rummage(mystery, give, take), gave=give, got=take)
    return replace(mystery, phase=Phase.EXTRA) if may_take_extra(mystery) else end_turn(mystery)


def take_extra(mystery: Mystery, tile: Tile) -> Mystery:
    assert mystery.deed is not None
    got = exchanged(mystery.deed.got or (), (), (tile,))
    return end_turn(_noted(_rummage(mystery, (), (tile,)), got=got))


def may_take_extra(mystery: Mystery) -> bool:
    """GB-15 and GB-19, during a search."""
    has_room = len(mystery.cards[mystery.seat]) < CARD_SLOTS
    return has_room and mystery.deed is not None and mystery.deed.token in WITH_AN_EXTRA_TILE


def end_turn(mystery: Mystery) -> Mystery:
    """GB-24 and GB-25: the next turn begins with the check for a win."""
    seat = mystery.next_seat
    card, here = mystery.cards[seat], mystery.piles[mystery.hunters[seat]]
    for clue, red in RED_ID.items():
        if red == here.id and card.count(clue) >= mystery.options.clues_to_win:
            return replace(
                mystery, phase=Phase.OVER, seat=seat, turns=mystery.turns + 1, solved=clue
            )
    return replace(mystery, phase=Phase.ACT, seat=seat, turns=mystery.turns + 1)


def with_pile(mystery: Mystery, place: Place, pile: Pile) -> Mystery:
    """Change a pile in front of everyone, so that what they saw of it goes stale."""
    seen = tuple(_gone_stale(sightings, place) for sightings in mystery.seen)
    return replace(mystery, piles={**mystery.piles, place: pile}, seen=seen)


def with_stale_cards(mystery: Mystery, owners: Container[Seat]) -> Mystery:
    """Mark what anyone saw of these cards, whether or not they changed: that may be a secret."""
    seen = ((seat, rival) for seat, cards in enumerate(mystery.cards_seen) for rival in cards)
    stale = {(seat, rival) for seat, rival in seen if rival in owners}
    return replace(mystery, stale_cards=mystery.stale_cards | stale) if stale else mystery


def show(mystery: Mystery, place: Place, sighting: Sighting) -> Mystery:
    seen = {**mystery.seen[mystery.seat], place: sighting}
    return replace(mystery, seen=with_seat(mystery.seen, mystery.seat, seen))


def _use_on(mystery: Mystery, place: Place, use: Spend) -> Mystery:
    seat, pile = mystery.seat, mystery.piles[place]
    known = mystery.seen[seat].get(place, Sighting())
    match use.token:
        case "newspaper":
            return show(mystery, place, replace(known, id=pile.id))
        case "post_office":
            return show(mystery, place, Sighting(pile.tiles, known.id))
        case "locksmith" if mystery.lock is None:
            return _stand(replace(mystery, lock=place), seat, "square")
        case "locksmith":
            return _stand(replace(mystery, lock=None), seat, place)
        case "hospital":
            patient = mystery.hunters.index(place)
            mystery = _stand(_noted(mystery, rival=patient), patient, use.then or "square")
            return _stand(mystery, seat, place)
    return _stand(mystery, seat, use.then or place)


def _call_on(mystery: Mystery, rival: Seat, use: Spend) -> Mystery:
    seat, card = mystery.seat, mystery.cards[rival]
    if use.symbol is None or use.give is None:
        seen = {**mystery.cards_seen[seat], rival: card}
        stale = mystery.stale_cards - {(seat, rival)}
        return replace(
            mystery, cards_seen=with_seat(mystery.cards_seen, seat, seen), stale_cards=stale
        )
    gave, got = ((use.give,), (use.symbol,)) if use.symbol in card else ((), ())
    mystery = _noted(mystery, symbol=use.symbol, gave=gave, got=got)
    return _trade(_trade(mystery, seat, gave, got), rival, got, gave)


def _rummage(mystery: Mystery, give: Tiles, take: Tiles) -> Mystery:
    place = mystery.searching
    assert place is not None
    before = mystery.piles[place]
    pile = Pile(exchanged(before.tiles, take, give), before.id)
    mystery = with_pile(_trade(mystery, mystery.seat, give, take), place, pile)
    return show(mystery, place, Sighting(pile.tiles, pile.id))


def _gone_stale(seen: Mapping[Place, Sighting], place: Place) -> Mapping[Place, Sighting]:
    sighting = seen.get(place)
    if sighting is None or sighting.tiles is None or sighting.stale:
        return seen
    return {**seen, place: replace(sighting, stale=True)}


def _noted(mystery: Mystery, **details: Any) -> Mystery:
    assert mystery.deed is not None
    return replace(mystery, deed=replace(mystery.deed, **details))


def _stand(mystery: Mystery, seat: Seat, place: Place) -> Mystery:
    return replace(mystery, hunters=with_seat(mystery.hunters, seat, place))


def _trade(mystery: Mystery, seat: Seat, gone: Tiles, come: Tiles) -> Mystery:
    card = exchanged(mystery.cards[seat], gone, come)
    return with_stale_cards(replace(mystery, cards=with_seat(mystery.cards, seat, card)), (seat,))


def _pass_token(mystery: Mystery, token: Building, giver: Seat | None, to: Seat | None) -> Mystery:
    """None is the pool."""
    tokens = list(mystery.tokens)
    if giver is not None:
        tokens[giver] = tuple(held for held in tokens[giver] if held != token)
    if to is not None:
        tokens[to] = tuple(sorted((*tokens[to], token), key=BUILDINGS.index))
    return replace(mystery, tokens=tuple(tokens))
