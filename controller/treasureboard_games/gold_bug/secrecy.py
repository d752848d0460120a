"""GB-22 and GB-23: what each viewer may know, and a fresh deal of all the rest."""

from collections.abc import Iterator, Mapping
from itertools import islice
from random import Random
from typing import cast

from msgspec.structs import replace

from treasureboard.games.rules import Seat, Viewer
from treasureboard.games.tuples import without
from treasureboard_games.gold_bug import choices, setting_up, tiles
from treasureboard_games.gold_bug.state import (
    BugSecrets,
    BugView,
    Deed,
    Mystery,
    Phase,
    Pile,
    PlaceView,
    Sighting,
)
from treasureboard_games.gold_bug.tiles import Id, Tile, Tiles, in_order
from treasureboard_games.gold_bug.town import Place, neighbours, outline

_NOBODYS_TURN = frozenset({Phase.UNPACK, Phase.WHO_STARTS, Phase.PLAN, Phase.SPARES, Phase.OVER})


def view(mystery: Mystery, viewer: Viewer) -> BugView:
    touching, to_place = neighbours(mystery.town), setting_up.to_place(mystery)
    return BugView(
        phase=mystery.phase,
        turn=None if mystery.phase in _NOBODYS_TURN else mystery.seat,
        turns=mystery.turns,
        clues_to_win=mystery.options.clues_to_win,
        town=tuple(
            PlaceView(
                place=plot.place,
                squares=plot.squares,
                touches=touching[plot.place],
                tiles=len(mystery.piles[plot.place].tiles),
                pool=choices.pool(mystery, plot.place),
            )
            for plot in mystery.town
        ),
        to_place=to_place,
        unbuilt={b: outline(b) for b in setting_up.unbuilt(mystery.town)} if to_place else {},
        placing=mystery.placing,
        hunters=mystery.hunters,
        tokens=mystery.tokens,
        card_sizes=tuple(map(len, mystery.cards)),
        lock=mystery.lock,
        searching=mystery.searching,
        deed=mystery.deed and deed_for(mystery.deed, viewer),
        solved=mystery.solved,
        revealed=secrets(mystery) if mystery.phase is Phase.OVER else None,
        card=None if viewer is None else mystery.cards[viewer],
        seen=_sightings(mystery, viewer),
        cards_seen={} if viewer is None else mystery.cards_seen[viewer],
        stale_cards=tuple(sorted(rival for seat, rival in mystery.stale_cards if seat == viewer)),
    )


def signposts(mystery: Mystery) -> dict[Place, Id]:
    """GB-31: where the red IDs lie, if everyone is told."""
    if not _is_signposted(mystery):
        return {}
    ids = {place: pile.id for place, pile in mystery.piles.items() if pile.id}
    return {place: id_ for place, id_ in ids.items() if id_ != tiles.BLANK}


def _is_signposted(mystery: Mystery) -> bool:
    return mystery.options.signposts and not setting_up.to_place(mystery)


def _sightings(mystery: Mystery, viewer: Viewer) -> Mapping[Place, Sighting]:
    seen = {} if viewer is None else dict(mystery.seen[viewer])
    for place, red in signposts(mystery).items():
        seen[place] = replace(seen.get(place, Sighting()), id=red)
    return seen


def secrets(mystery: Mystery) -> BugSecrets:
    return BugSecrets(mystery.cards, mystery.piles)


def deed_for(deed: Deed, viewer: Viewer) -> Deed:
    if deed.involves(viewer):
        return deed
    return Deed(
        seat=deed.seat,
        kind=deed.kind,
        token=deed.token,
        place=deed.place,
        then=deed.then,
        rival=deed.rival,
        for_clue=deed.for_clue,
    )


def redraw(mystery: Mystery, viewer: Viewer, rng: Random) -> Mystery:
    if mystery.phase is Phase.OVER:
        return mystery
    seen = {} if viewer is None else mystery.seen[viewer]
    known_cards = [_known_of_card(mystery, seat, viewer) for seat in range(mystery.players)]
    known_piles = {
        place: pile.tiles if place in seen and _is_fresh(seen[place]) else ()
        for place, pile in mystery.piles.items()
    }
    heaps = (*mystery.cards, *(pile.tiles for pile in mystery.piles.values()))
    undealt = setting_up.in_the_box(mystery).clues if _is_setting_up(mystery) else ()
    loose = _shuffled((*heaps, undealt), (*known_cards, *known_piles.values()), rng)

    def filled(known: Tiles, heap: Tiles) -> Tiles:
        return in_order((*known, *islice(loose, len(heap) - len(known))))

    cards = tuple(map(filled, known_cards, mystery.cards))
    ids = _redraw_ids(mystery, seen, rng)
    piles = {
        place: Pile(filled(known_piles[place], pile.tiles), ids.get(place))
        for place, pile in mystery.piles.items()
    }
    return replace(
        mystery,
        cards=cards,
        piles=piles,
        seen=tuple(
            theirs if seat == viewer else {at: _as_if(theirs[at], piles[at]) for at in theirs}
            for seat, theirs in enumerate(mystery.seen)
        ),
        cards_seen=tuple(
            theirs if seat == viewer else {rival: cards[rival] for rival in theirs}
            for seat, theirs in enumerate(mystery.cards_seen)
        ),
        deed=mystery.deed and _redraw_deed(mystery.deed, viewer, cards, rng),
    )


def _is_setting_up(mystery: Mystery) -> bool:
    return mystery.phase is Phase.SPARES or setting_up.to_place(mystery) > 0


def _is_fresh(sighting: Sighting) -> bool:
    return sighting.tiles is not None and not sighting.stale


def _known_of_card(mystery: Mystery, seat: Seat, viewer: Viewer) -> Tiles:
    if seat == viewer or not (mystery.turns or mystery.phase is Phase.EXTRA):
        return mystery.cards[seat]
    if seat == mystery.seat and mystery.summoned is not None:
        return (tiles.HUNTER_TILES[mystery.summoned],) * choices.TILES_TO_SUMMON
    return ()


def _shuffled(heaps: tuple[Tiles, ...], known: tuple[Tiles, ...], rng: Random) -> Iterator[Tile]:
    every = [tile for heap in heaps for tile in heap]
    hidden = without(every, (tile for heap in known for tile in heap))
    return iter(rng.sample(hidden, len(hidden)))


def _redraw_ids(mystery: Mystery, seen: Mapping[Place, Sighting], rng: Random) -> dict[Place, Id]:
    ids = {place: pile.id for place, pile in mystery.piles.items() if pile.id}
    if _is_signposted(mystery):
        return ids
    known = {place: ids[place] for place, sighting in seen.items() if sighting.id}
    in_play = setting_up.ids_in_play(mystery.options, mystery.players)
    hidden = _shuffled((in_play,), (tuple(known.values()),), rng)
    return {place: known.get(place) or cast(Id, next(hidden)) for place in ids}


def _as_if(sighting: Sighting, pile: Pile) -> Sighting:
    seen_tiles = None if sighting.tiles is None else pile.tiles
    return Sighting(seen_tiles, sighting.id and pile.id, sighting.stale)


def _redraw_deed(deed: Deed, viewer: Viewer, cards: tuple[Tiles, ...], rng: Random) -> Deed:
    if deed.involves(viewer):
        return deed
    card = cards[deed.seat]

    def some(were: Tiles | None) -> Tiles | None:
        if were is None:
            return None
        most = min(choices.LIBRARY_SWAPS if deed.token == "library" else 1, len(were), len(card))
        count = rng.randint(0, 1) if deed.token == "police_station" else most
        return in_order(rng.sample(card, rng.randint(min(1, count), count)))

    symbol = deed.symbol and rng.choice(tiles.CLUES)
    return replace(deed, symbol=symbol, gave=some(deed.gave), got=some(deed.got))
