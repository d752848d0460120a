"""Setting the town out again after the match was put aside: tiles, buildings, racks and Hunters."""

from msgspec import Struct
from msgspec.structs import replace

from treasureboard.board.cues import Light, Lights, Pattern
from treasureboard.board.prompts import RESTORE
from treasureboard.board.readings import Press, Readings
from treasureboard.board.samples import Button
from treasureboard.board.seats import colour_of
from treasureboard.board.squares import SMALLEST_SIDE, Square, in_reading_order, rim
from treasureboard.board.text import sentences, translator
from treasureboard.board.tiles import READER
from treasureboard.games.at_table import Chime, Chore, Situation
from treasureboard.games.by_hand.chores import KEEP_STILL, dead_end
from treasureboard.games.rules import Seat
from treasureboard.games.words import listed
from treasureboard_games.gold_bug.at_table import buildings, cues, dealing
from treasureboard_games.gold_bug.at_table.buildings import Streets
from treasureboard_games.gold_bug.at_table.dealing import Deal, Home
from treasureboard_games.gold_bug.at_table.gesture import BACK, HELD_OK, OK
from treasureboard_games.gold_bug.at_table.racks import Rack
from treasureboard_games.gold_bug.rules import RULES
from treasureboard_games.gold_bug.state import Mystery, Phase
from treasureboard_games.gold_bug.tiles import names_of, spoken
from treasureboard_games.gold_bug.town import Place, Plot, squares_of, title

tr = translator(__name__)

_NEXT = Press(Button.NEXT)
_ASK_ABOUT_THE_PILES = RESTORE(
    tr(
        "Are this match's tiles still under its buildings? Press OK for yes, "
        "or Back if they have been taken out or used for another match."
    )
)


class Progress(Struct, frozen=True, kw_only=True):
    racks: tuple[Rack, ...]
    streets: Streets = Streets()
    are_piles_right: bool | None = None
    """On the table's word, or because they have been dealt. None until there is cause to ask."""
    is_asking: bool = False
    """Something was found out of place, so the table has been asked about the piles."""
    to_empty: tuple[Seat, ...] = ()
    """The racks that are to be emptied before a deal."""
    deal: Deal | None = None
    has_dealt: bool = False
    vouched: frozenset[Place | Seat | None] = frozenset()
    """Buildings and racks that are right on the table's word. None stands for the bare squares."""


Step = tuple[Progress, Chore]


def set_out(
    progress: Progress | None, situation: Situation[Mystery], press: Press | None
) -> tuple[Progress | None, Chore | None]:
    mystery, readings = situation.state, situation.readings
    if mystery.phase is Phase.UNPACK:
        return None, None
    progress = progress or Progress(racks=(Rack(),) * mystery.players)
    racks = zip(progress.racks, readings.racks, strict=False)
    progress = replace(
        progress,
        racks=tuple(rack.read(slots, readings.now) for rack, slots in racks),
        streets=buildings.survey(progress.streets, mystery.town, readings),
    )
    if progress.deal and progress.deal.secrets != RULES.secrets(mystery):
        # A move from a phone has changed where the tiles belong.
        progress = _before_a_whole_deal(progress)
    return _step(progress, situation, press)


def _step(progress: Progress, situation: Situation[Mystery], press: Press | None) -> Step:
    """Each part takes the press if it is the one that asks, and else passes on to the next."""
    mystery, readings = situation.state, situation.readings
    if progress.to_empty or progress.deal:
        return _deal(progress, situation, press)
    if progress.streets.covered is None and not readings.wells_are_silent:
        return progress, KEEP_STILL

    missing, wrong = _missing(progress, mystery), _wrong_racks(progress, mystery)
    if progress.are_piles_right is None and (missing or wrong or progress.is_asking):
        if press == OK:
            return _step(replace(progress, are_piles_right=True), situation, None)
        if press == BACK:
            return _step(_before_a_whole_deal(progress), situation, None)
        return replace(progress, is_asking=True), Chore(_ASK_ABOUT_THE_PILES)
    if press == BACK:
        return _step(_before_a_whole_deal(progress), situation, None)
    if press == _NEXT and wrong:
        return _step(replace(progress, to_empty=wrong), situation, None)

    subject, chore = _next_piece(progress, situation)
    is_unsensed = progress.streets.covered is None and not isinstance(subject, int)
    if chore.then is None and (press == HELD_OK or (press == OK and is_unsensed)):
        return _step(replace(progress, vouched=progress.vouched | {subject}), situation, None)
    return progress, chore


def _next_piece(
    progress: Progress, situation: Situation[Mystery]
) -> tuple[Place | Seat | None, Chore]:
    mystery, readings, streets = situation.state, situation.readings, progress.streets
    if None not in progress.vouched and (strays := streets.strays | _coins(readings)):
        text = tr(
            "Clear the lit squares of pieces, and their wells of coins. Hold OK if they are bare."
        )
        return None, Chore(cues.CANNOT_BUILD(text, *in_reading_order(strays)))
    for plot in _missing(progress, mystery):
        then = tr("Hold OK if it is there already.").aloud("")
        if streets.covered is None:
            then = tr("Then press OK.")
        place = title(plot.place)
        text = tr(
            "Stand {place} on {squares}, without looking under it.",
            place=place,
            squares=listed(plot.squares),
        )
        text = text.aloud(
            tr("Stand {place} on the lit squares, without looking under it.", place=place)
        )
        return plot.place, Chore(cues.SET_OUT(sentences(text, then), *plot.squares))
    if wrong := _wrong_racks(progress, mystery):
        return wrong[0], _about_the_racks(wrong, progress, situation)
    return None, _last(progress, situation)


def _coins(readings: Readings) -> frozenset[Square]:
    """Left by another game. They are no secret of this one's, and a foot cannot be felt on one."""
    return (readings.coins or frozenset()) - readings.stacked


def _missing(progress: Progress, mystery: Mystery) -> list[Plot]:
    """The building of a search under way may be up, if it is the only one."""
    there = progress.streets.standing | progress.vouched
    plots = [plot for plot in mystery.town if plot.place not in there]
    plots.sort(key=lambda plot: plot.place != mystery.searching)
    is_only_open = [plot.place for plot in plots] == [mystery.searching]
    return [] if is_only_open and progress.streets.covered is not None else plots


def _wrong_racks(progress: Progress, mystery: Mystery) -> tuple[Seat, ...]:
    """Tiles of the last action may still be on their way, and play itself then asks for them.

    To name those racks here would show whether the police found anything.
    """
    deed = None if progress.has_dealt else mystery.deed
    if deed and progress.is_asking and deed.token != "police_station":
        deed = None
    return tuple(
        seat
        for seat, rack in enumerate(progress.racks)
        if rack.differs_from(mystery.cards[seat])
        and seat not in progress.vouched
        and not (deed and deed.involves(seat) and rack.tiles)
    )


def _about_the_racks(
    seats: tuple[Seat, ...], progress: Progress, situation: Situation[Mystery]
) -> Chore:
    names, cards = names_of(situation.players), situation.state.cards
    who = listed(tr("{name} (rack {rack})", name=names[seat], rack=seat + 1) for seat in seats)
    otherwise = tr(
        "If your tiles are mixed with others, press Next to have them dealt unseen. "
        "Hold OK if the rack is right."
    )
    whispers = {}
    for seat in seats:
        rack = progress.racks[seat]
        todo = rack.unseated() or tr(
            "Rack {rack} should hold {tiles}.", rack=seat + 1, tiles=spoken(cards[seat], names)
        )
        whispers[seat] = sentences(todo, otherwise)
    text = sentences(
        tr("{names}: seat your own tiles again, which your phone lists.", names=who), otherwise
    )
    text = text.aloud(
        tr(
            "{names}: put your own tiles back in the rack. If they are mixed up, press Next.",
            names=listed(names[seat] for seat in seats),
        )
    )
    return Chore(cues.PUT_RIGHT(text, seat=seats[0]), _ring(seats[0]), whispers)


def _last(progress: Progress, situation: Situation[Mystery]) -> Chore:
    """Name what no sensor can tell: whose Hunter is whose, the tokens and the lock."""
    mystery, names = situation.state, names_of(situation.players)
    places = (
        tr("{name}'s Hunter on {place}", name=names[seat], place=title(at))
        for seat, at in enumerate(mystery.hunters)
    )
    words = [tr("Stand {hunters}.", hunters=listed(places))]
    for name, tokens in zip(names, mystery.tokens, strict=True):
        if tokens:
            words.append(
                tr(
                    "{name} holds the token of {buildings}.",
                    name=name,
                    buildings=listed(map(title, tokens)),
                )
            )
    if mystery.lock:
        words.append(tr("The lock is on {place}.", place=title(mystery.lock)))
    whispers, cards = {}, mystery.cards
    unread = [seat for seat, rack in enumerate(progress.racks) if rack.slots is None]
    if unread:
        words.append(
            tr(
                "{names}: check your card by your phone.",
                names=listed(names[seat] for seat in unread),
            )
        )
    words.append(tr("Then press OK to play on, or Back if the buildings' tiles have been moved."))
    text = sentences(*words)
    for seat in unread:
        own = tr("Your card should be {tiles}.", tiles=spoken(cards[seat], names))
        whispers[seat] = sentences(own, text)
    return Chore(RESTORE(text), cues.hunters(mystery), whispers, then="play")


def _before_a_whole_deal(progress: Progress) -> Progress:
    seats = tuple(range(len(progress.racks)))
    return replace(progress, are_piles_right=False, to_empty=seats, deal=None, vouched=frozenset())


def _deal(progress: Progress, situation: Situation[Mystery], press: Press | None) -> Step:
    readings = situation.readings
    if readings.racks[READER] is None:
        why = tr("Tiles can be put back unseen only with the reader, which is not answering.")
        if progress.deal is None and press == BACK:
            return _step(replace(progress, to_empty=(), are_piles_right=None), situation, None)
        return progress, dead_end(why)
    if progress.deal is None:
        return _empty(progress, situation, press)

    if press == HELD_OK:
        return _step(_before_a_whole_deal(progress), situation, None)

    deal = progress.deal.read(readings)
    deal = deal.without_the_last() if press == BACK else deal
    if not (deal.left or deal.on_the_reader):
        done = replace(progress, deal=None, are_piles_right=True, has_dealt=True)
        return _step(done, situation, None)
    chore = replace(_about_the_deal(deal, situation), chime=Chime(deal.number, cues.CHIRP))
    return replace(progress, deal=deal), chore


def _empty(progress: Progress, situation: Situation[Mystery], press: Press | None) -> Step:
    seats, is_whole = progress.to_empty, not progress.are_piles_right
    if press == BACK:
        undecided = replace(progress, to_empty=(), are_piles_right=None if is_whole else True)
        return _step(undecided, situation, None)
    racks = (*(progress.racks[seat].slots for seat in seats), situation.readings.racks[READER])
    are_empty = all(slot == "empty" for slots in racks for slot in slots or ())
    if press == HELD_OK or (press == OK and are_empty):
        deal = dealing.begin(situation.state, None if is_whole else seats)
        return _step(replace(progress, to_empty=(), deal=deal), situation, None)
    if is_whole:
        todo = tr(
            "Without looking, empty every rack, every building and the Square's chest, and mix "
            "those tiles with the ones in the box."
        )
    else:
        todo = tr(
            "Without looking, empty {racks}, and mix those tiles with the ones in the box.",
            racks=listed(tr("rack {rack}", rack=seat + 1) for seat in seats),
        )
    text = sentences(
        todo, tr("Leave the reader empty. Then press OK, or Back if there is no need.")
    )
    return progress, Chore(RESTORE(text))


def _about_the_deal(deal: Deal, situation: Situation[Mystery]) -> Chore:
    if unseated := deal.count.reader.unseated():
        return Chore(cues.USE_READER(unseated))
    if deal.on_the_reader > 1:
        return Chore(cues.USE_READER(tr("One tile at a time. Take the later one off the reader.")))
    if deal.on_the_reader and deal.last:
        return _where_to(deal.last[1], situation)
    if deal.on_the_reader:
        return Chore(
            cues.USE_READER(tr("Take that tile off the reader, and mix it with the rest."))
        )
    text = tr.plural(
        "Seat one tile in the reader without looking at it: {n} to go.",
        "Seat one tile in the reader without looking at it: {n} to go.",
        deal.left,
    )
    if deal.last:
        back = tr("Back takes back the last, if it went astray. Hold OK to start again.")
        text = sentences(text, back).aloud(tr("Next tile."))
    return Chore(cues.USE_READER(text))


def _where_to(home: Home, situation: Situation[Mystery]) -> Chore:
    mystery = situation.state
    if isinstance(home, int):
        who = situation.players[home].name
        text = tr("Pass that tile unseen to {name}, for rack {rack}.", name=who, rack=home + 1)
        text = text.aloud(tr("To {name}.", name=who))
        return Chore(cues.PASS_TILES(text, seat=home), _ring(home))
    if home == "box":
        text = tr("Put that tile in the box unseen, apart from the rest.")
        return Chore(cues.PASS_TILES(text.aloud(tr("In the box, apart from the rest."))))
    if home == "square":
        text = tr("Put that tile in the Square's chest unseen.").aloud(tr("In the Square's chest."))
    else:
        text = tr("Put that tile under {place} unseen.", place=title(home))
        text = text.aloud(tr("Under {place}.", place=title(home)))
    lit = () if home == mystery.placing else squares_of(mystery.town, home)
    return Chore(cues.PASS_TILES(text, *lit))


def _ring(seat: Seat) -> Lights:
    return dict.fromkeys(rim(SMALLEST_SIDE), Light(colour_of(seat), Pattern.GLOW))
