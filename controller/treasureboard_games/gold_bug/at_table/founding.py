"""Set-up by hand: each building's tiles pass over the reader, and its feet give its place."""

from collections.abc import Mapping, Sequence
from typing import cast

from msgspec.structs import replace

from treasureboard.board.squares import in_reading_order
from treasureboard.board.text import Text, sentences, translator
from treasureboard.board.tiles import READER
from treasureboard.games.at_table import Followed, Hand, Situation
from treasureboard.games.moves import Act, Move, Outcome
from treasureboard.games.tuples import without
from treasureboard_games.gold_bug import setting_up, tiles
from treasureboard_games.gold_bug.actions import Build, Choose, Hoard
from treasureboard_games.gold_bug.at_table import buildings, cues, lessons
from treasureboard_games.gold_bug.at_table.gesture import (
    BACK,
    HELD_OK,
    OK,
    Advice,
    Gesture,
    Lift,
    put_right,
)
from treasureboard_games.gold_bug.at_table.racks import Count
from treasureboard_games.gold_bug.rules import RULES
from treasureboard_games.gold_bug.state import Mystery, Phase
from treasureboard_games.gold_bug.tiles import CLUES, IDS, Id, Tile, Tiles, names_of, spoken
from treasureboard_games.gold_bug.town import TOWN_SQUARE, Squares, any_of, shape_of, sites, title

tr = translator(__name__)

PHASES = frozenset({Phase.UNPACK, Phase.CHOOSE, Phase.DEAL, Phase.PLACE, Phase.SPARES})
TAKEN_BACK = float("inf")
"""As the time since which the town has been still, it keeps a building from being read again."""

_TILES_PER_BUILDING = tiles.CLUES_PER_BUILDING + 1
# Seconds for which a building must stand: to be taken as placed, and to be complained of.
_SET_DOWN = 0.4
_SET_DOWN_WRONGLY = 1.0


def count(gesture: Gesture, situation: Situation[Mystery]) -> Count:
    """Take in the tiles that are shown. Without the reader, the placer's own rack will do."""
    mystery, readings, counted = situation.state, situation.readings, gesture.count
    source, slots = READER, readings.racks[READER]
    if slots is None and (own := readings.racks[mystery.seat]):
        hunter = tiles.KINDS.index(tiles.HUNTER_TILES[mystery.seat])
        source, slots = mystery.seat, tuple("empty" if slot == hunter else slot for slot in own)
    is_whole = len(counted.shown) == _TILES_PER_BUILDING
    # Nobody could say which tile a gap in the scans has missed.
    has_a_gap = (slots is None) != (counted.reader.slots is None) or source != counted.source
    if has_a_gap and not is_whole:
        counted = counted.begun_again()
    counted, seated = counted.read(source, slots, readings.now)
    if is_whole or mystery.phase not in (Phase.CHOOSE, Phase.DEAL):
        return counted
    for tile in seated:
        counted = with_tile(counted, tile, mystery)
    return counted


def with_tile(counted: Count, tile: Tile, mystery: Mystery) -> Count:
    fits = _has_room_for(counted, tile) and not _is_used_up(counted, tile, mystery)
    return counted.with_tile(tile) if fits else replace(counted, refused=tile)


def is_counting(gesture: Gesture, mystery: Mystery) -> bool:
    is_due = mystery.phase in (Phase.CHOOSE, Phase.DEAL)
    return is_due and len(gesture.count.shown) < _TILES_PER_BUILDING


def to_name(counted: Count) -> list[Tile]:
    """List the tiles that the buttons may name, when nothing can read them."""
    is_unread = counted.reader.slots is None
    return [tile for tile in tiles.KINDS if is_unread and _has_room_for(counted, tile)]


def follow(gesture: Gesture, situation: Situation[Mystery], hand: Hand | None) -> Followed[Gesture]:
    mystery, counted = situation.state, gesture.count
    if mystery.phase is Phase.UNPACK:
        if hand == HELD_OK:
            streets = buildings.excuse(mystery.town, situation.readings)
            return replace(gesture, streets=streets), (Outcome("solid"),)
        return gesture, () if _unpacking(gesture, situation) else (Outcome("solid"),)
    if mystery.phase is Phase.SPARES:
        is_back = gesture.lift is Lift.SEEN and "square" in gesture.streets.standing
        return gesture, (Outcome(True),) if is_back or hand == OK else ()
    if hand == BACK:
        return replace(gesture, count=counted.begun_again()), ()
    if hand == HELD_OK and counted.refused and _has_room_for(counted, counted.refused):
        return replace(gesture, count=counted.with_tile(counted.refused)), ()
    return gesture, _placement(gesture, situation, hand)


def advise(gesture: Gesture, situation: Situation[Mystery]) -> Advice:
    mystery = situation.state
    if mystery.phase is Phase.UNPACK:
        return _unpacking(gesture, situation) or Advice()
    if mystery.phase is Phase.SPARES:
        return _about_the_spares(setting_up.spare_clues(mystery.players))
    if gesture.streets.since == TAKEN_BACK and gesture.streets.strays:
        text = tr("That building was taken back. Lift it off the lit squares.")
        return Advice(cues.CANNOT_BUILD(text, *in_reading_order(gesture.streets.strays)))
    if is_counting(gesture, mystery):
        return _while_counting(gesture, situation)
    return _while_placing(gesture, situation)


def _about_the_spares(spares: int) -> Advice:
    todo = tr.plural(
        "Lift the Square, lay the spare clue face down in its chest, and put it back.",
        "Lift the Square, lay the {n} spare clues face down in its chest, and put it back.",
        spares,
    )
    rest = tr("Press OK if that is done. Spare IDs leave the game unseen.")
    text = sentences(todo, rest.aloud(""))
    return Advice(cues.SET_OUT(text, *TOWN_SQUARE.squares), lesson=lessons.SPARES)


def _has_room_for(counted: Count, tile: Tile) -> bool:
    if tile in CLUES:
        return sum(shown in CLUES for shown in counted.shown) < tiles.CLUES_PER_BUILDING
    return tile in IDS and set(counted.shown).isdisjoint(IDS)


def _is_used_up(counted: Count, tile: Tile, mystery: Mystery) -> bool:
    return tile in setting_up.in_the_box(mystery).lacks((*counted.shown, tile))


def _unpacking(gesture: Gesture, situation: Situation[Mystery]) -> Advice | None:
    mystery, streets = situation.state, gesture.streets
    otherwise = tr("Hold OK if the sensors are wrong.")
    if len(streets.strays) > 1:
        text = tr("Take everything off the tray but the Square, and mix the tiles.")
        return Advice(cues.SET_OUT(sentences(text, otherwise), *in_reading_order(streets.strays)))
    otherwise = otherwise.aloud("")
    if "square" not in streets.standing:
        text = tr("Stand the empty Square on the four lit squares.")
        text = sentences(
            text.aloud(tr("Stand the Square in the middle, with your Hunters on its roof.")),
            otherwise,
        )
        return Advice(cues.SET_OUT(text, *TOWN_SQUARE.squares), lesson=lessons.UNPACKING)
    for seat, rack in enumerate(gesture.racks):
        if rack.differs_from(mystery.cards[seat]):
            values = {"name": situation.players[seat].name, "rack": seat + 1}
            text = tr(
                "{name}: seat your four Hunter tiles in rack {rack}, and nothing else.", **values
            )
            text = text.aloud(tr("{name}, put your four Hunter tiles in rack {rack}.", **values))
            return Advice(cues.SET_OUT(sentences(text, otherwise), seat=seat), lesson=lessons.RACKS)
    return None


def _placement(
    gesture: Gesture, situation: Situation[Mystery], hand: Hand | None
) -> tuple[Move, ...]:
    mystery, streets, shown = situation.state, gesture.streets, gesture.count.shown
    has_stood = streets.is_still(situation.readings.now, _SET_DOWN)
    has_stood &= not gesture.count.reader.tiles
    squares = in_reading_order(streets.strays)
    building = shape_of(squares) if has_stood and not _refusal(mystery, squares) else None
    build = Act(mystery.seat, Build(squares))
    if mystery.phase is Phase.PLACE:
        return (build,) if building else ()
    if len(shown) < _TILES_PER_BUILDING:
        return ()
    is_vouched = bool(setting_up.in_the_box(mystery).lacks(shown))
    dealt = Outcome(Hoard(shown[:-1], cast(Id, shown[-1]), is_vouched))
    if mystery.phase is Phase.DEAL:
        return (dealt,) if building or hand == OK or not mystery.plan else ()
    return (Act(mystery.seat, Choose(building)), dealt, build) if building else ()


def _refusal(mystery: Mystery, squares: Squares) -> str | None:
    """Say why a building cannot stay on these squares, if it cannot."""
    building = shape_of(squares)
    if mystery.plan:
        plot = mystery.plan[len(mystery.town)]
        text = tr("Here {place} comes next (GB-28).", place=title(plot.place))
        return None if squares == plot.squares else text
    if building is None:
        text = tr("That is no building's shape. Stand one squarely, right way up (GB-4).")
        return text.aloud(tr("Stand that building squarely, right way up."))
    if mystery.placing and building != mystery.placing:
        values = {"chosen": title(mystery.placing), "other": title(building)}
        text = tr("You chose {chosen}, not {other} (GB-3).", **values)
        return text.aloud(tr("You chose {chosen}, not {other}.", **values))
    if not mystery.placing and building not in setting_up.choices(mystery):
        return RULES.objection(mystery, mystery.seat, Choose(building))
    if squares not in sites(mystery.town, building, mystery.mirrors):
        text = tr("A building must touch the Square, or a building that touches the Square (GB-3).")
        return text.aloud(tr("That is too far out. Stand it nearer to the Square."))
    return None


def _while_counting(gesture: Gesture, situation: Situation[Mystery]) -> Advice:
    mystery, counted, seat = situation.state, gesture.count, situation.state.seat
    names = names_of(situation.players)
    tally = {"name": names[seat], "shown": len(counted.shown), "all": _TILES_PER_BUILDING}
    if counted.refused:
        return put_right(situation, {seat: _why_not(counted, counted.refused, names)})
    if counted.reader.slots is None:
        text = tr(
            "Nothing can read the tiles. Plug the reader in, or {name}: draw three clues and one "
            "ID, and name each with Next and OK, as your phone shows: {shown} of {all}.",
            **tally,
        )
        aloud = (
            tr("{shown} of {all}.", **tally)
            if counted.shown
            else tr(
                "Plug the reader in. Or {name}, name your tiles with Next and OK, as your phone "
                "shows.",
                name=names[seat],
            )
        )
        return Advice(cues.USE_READER(text.aloud(aloud), seat=seat))
    if unseated := counted.reader.unseated():
        return Advice(cues.USE_READER(unseated, seat=seat))
    left_out = _ids_left_out(mystery)
    values = {**tally, "one_id": tr("one ID")}
    if left_out:
        values["one_id"] = tr("one ID (first set aside {tiles})", tiles=spoken(left_out, names))
    is_on_the_reader = counted.source == READER
    if _is_set_down(gesture, situation):
        early = tr("{name}: lift that building, for its tiles are not all read.", name=names[seat])
        text = sentences(early, _first_draw(is_on_the_reader, values).aloud(""))
        return Advice(cues.USE_READER(text, *in_reading_order(gesture.streets.strays), seat=seat))
    text = _draw(is_on_the_reader, values)
    if counted.shown:
        # The reader's chirps count the tiles.
        return Advice(hint=sentences(text, tr("Back starts again.")).aloud(""))
    aside = tr("Leave {tiles} in the box.", tiles=spoken(left_out, names)) if left_out else ""
    if not is_on_the_reader:
        aloud = tr("{name}, show three clues and one ID in your own rack.", name=names[seat])
        return Advice(hint=text.aloud(sentences(aside, aloud)))
    aloud = tr("{name}, show the reader three clues and one ID.", name=names[seat])
    return Advice(hint=text.aloud(sentences(aside, aloud)), lesson=lessons.READER)


def _ids_left_out(mystery: Mystery) -> Tiles:
    """GB-27. They are set aside before the first building is filled."""
    is_due = mystery.options.no_dead_trails and len(mystery.town) == 1
    return without(tiles.ALL_IDS, setting_up.in_the_box(mystery).ids) if is_due else ()


def _draw(is_on_the_reader: bool, values: Mapping[str, object]) -> Text:
    if is_on_the_reader:
        return tr(
            "{name}: draw three clues and {one_id}, and seat each on the reader until it chirps: "
            "{shown} of {all}.",
            **values,
        )
    return tr(
        "{name}: draw three clues and {one_id}, and seat each in a free slot of your rack until "
        "it chirps: {shown} of {all}.",
        **values,
    )


def _first_draw(is_on_the_reader: bool, values: Mapping[str, object]) -> Text:
    if is_on_the_reader:
        return tr(
            "First draw three clues and {one_id}, and seat each on the reader until it chirps: "
            "{shown} of {all}.",
            **values,
        )
    return tr(
        "First draw three clues and {one_id}, and seat each in a free slot of your rack until it "
        "chirps: {shown} of {all}.",
        **values,
    )


def _why_not(counted: Count, tile: Tile, names: Sequence[str]) -> str:
    that = spoken([tile], names)
    if _has_room_for(counted, tile):
        return tr(
            "That is {tile}, and the record has none left to draw. Draw another, press "
            "Back if you showed one twice, or hold OK if it truly came from the box.",
            tile=that,
        )
    return tr(
        "That is {tile}. A building hides three clues and one ID, and you have shown "
        "{tiles}. Show another tile, or press Back to start again.",
        tile=that,
        tiles=spoken(counted.shown, names),
    )


def _while_placing(gesture: Gesture, situation: Situation[Mystery]) -> Advice:
    mystery, seat = situation.state, situation.state.seat
    who, strays = situation.players[seat].name, in_reading_order(gesture.streets.strays)
    building = title(mystery.placing) if mystery.placing else tr("a building")
    if gesture.count.reader.tiles and _is_set_down(gesture, situation):
        text = tr(
            "{name}: lift that building, and stick under it the tiles that you have shown.",
            name=who,
        )
        return Advice(cues.USE_READER(text, *strays, seat=seat))
    if mystery.plan:
        text = tr(
            "{name}: stick the tiles under {building}, and stand it on the lit squares.",
            name=who,
            building=building,
        )
        text = text.aloud(
            tr(
                "Stick the tiles under {building}, and stand it on the lit squares.",
                building=building,
            )
        )
        if gesture.streets.covered is None or _is_set_down(gesture, situation):
            text = sentences(text, tr("Press OK if the building is there already."))
        lit = mystery.plan[len(mystery.town)].squares
        return Advice(cues.SET_OUT(text, *lit, seat=seat), lesson=lessons.PLANNED_SITE)
    if _is_set_down(gesture, situation) and (refusal := _refusal(mystery, strays)):
        otherwise = tr(
            "If the sensors are wrong, {name} can place it with Next or their phone.", name=who
        )
        text = sentences(refusal, otherwise.aloud(tr("If it does stand well, press Next.")))
        return Advice(cues.CANNOT_BUILD(text, *strays, seat=seat))
    text = tr(
        "{name}: stick the tiles under {building}, and set it down in town. "
        "If it is not sensed, press Next.",
        name=who,
        building=building,
    )
    aloud = tr(
        "Stick the tiles under {building}, and set it down.", building=_needed(mystery) or building
    )
    return Advice(hint=text.aloud(aloud), lesson=lessons.SITE)


def _needed(mystery: Mystery) -> Text | None:
    """GB-5. Nobody should hear it only after sticking tiles under another building."""
    wanted = setting_up.wanted(mystery.town, mystery.options, mystery.players)
    is_kept = not mystery.placing and wanted != setting_up.unbuilt(mystery.town)
    return any_of(wanted) if is_kept else None


def _is_set_down(gesture: Gesture, situation: Situation[Mystery]) -> bool:
    streets = gesture.streets
    is_a_building = len(streets.strays) >= buildings.MOST_OF_A_BUILDING
    return is_a_building and streets.is_still(situation.readings.now, _SET_DOWN_WRONGLY)
