"""Tiles and buildings, from simulated hands through pins, firmware and port to the readings."""

from contextlib import closing
from itertools import groupby
from random import Random

import pytest

from tools.simulated_kit import SimulatedKit
from tools.tile_readings import count_readings
from treasureboard.board.readings import PawnStep
from treasureboard.board.seats import players_by_colour
from treasureboard.board.tiles import READER, Slot
from treasureboard.referee.report import You
from treasureboard.referee.requests import StartMatch
from treasureboard.sim.faults import Fault
from treasureboard.sim.script_runner import ImpossibleError

EMPTY = ("empty",) * 7
BANK = frozenset({"C3", "C5", "D3", "D4", "D5"})
INN = frozenset({"B4", "C4", "B5", "A4", "A3"})


def readings(scene):
    return scene._service.referee.readings


class Watched(SimulatedKit):
    """A board of which every reading is kept."""

    def __init__(self, folder, through_pins):
        super().__init__(folder, through_pins)
        self.moments = []
        self.referee.listeners.append(self)

    def on_message(self, message):
        self.moments.append((self.referee.readings, self.referee._filters.events))

    def on_crash(self):
        pass

    def history(self, of):
        return [value for value, _ in groupby(of(readings) for readings, _ in self.moments)]


@pytest.fixture(params=["pins", "shortcut"])
def board(request, tmp_path):
    with closing(Watched(tmp_path, request.param == "pins")) as board:
        yield board


def faults(scene):
    return [fault["text"] for fault in scene.board.faults]


def test_each_rack_and_the_reader_name_the_tile_in_each_slot(board):
    for number in range(16):
        board.tiles.put(number, Slot(number % 6, number % 7))
    board.time.sleep(1)

    expected = [list(EMPTY) for _ in range(6)]
    for code in range(16):
        expected[code % 6][code % 7] = code
    assert board.referee.readings.racks == tuple(map(tuple, expected))


def test_a_slot_refilled_with_the_same_kind_of_tile_reads_empty_in_between(board):
    board.do(board.tiles.move(5, Slot(2, 3)))
    board.moments.clear()

    board.tiles.put(5, "box")
    board.do(board.tiles.move(16, Slot(2, 3)))

    seen = board.history(lambda readings: readings.racks[2][3])
    assert seen == [5, "unsettled", "empty", "unsettled", 5]


@pytest.mark.parametrize("fit", ["half_in", "off_key"])
def test_a_tile_that_is_not_seated_is_rejected_until_it_is_pushed_home(board, fit):
    board.do(board.tiles.move(9, Slot(READER, 0), fit))
    board.tiles.put(9, Slot(READER, 0))
    board.time.sleep(1)

    assert board.history(lambda r: r.racks[READER][0]) == ["empty", "unsettled", "rejected", 9]


def test_tiles_passing_by_are_neither_read_nor_complained_of(board):
    board.do(board.tiles.move(3, Slot(0, 1)))
    board.moments.clear()

    for number in range(4, 10):
        board.do(board.tiles.move(number, Slot(0, number % 2), "passing"), then=0)

    assert set(board.history(lambda readings: readings.racks[0][0])) <= {"empty", "unsettled"}
    assert set(board.history(lambda readings: readings.racks[0][1])) <= {3, "unsettled"}


def test_a_tile_is_read_within_400_ms_whatever_the_turn_of_its_rack(board):
    rng = Random(1)
    for number in range(12):
        board.time.sleep(rng.uniform(0, 0.15))
        rack, place = slot = Slot(number % 6, number // 6)
        board.tiles.put(number, slot)

        def is_read(rack=rack, place=place, code=number):
            return board.referee.readings.racks[rack][place] == code

        assert board.seconds_until(is_read) <= 0.4


def test_a_tile_shows_on_its_owners_phone_and_no_other_within_600_ms(board):
    board.time.wait_for(board.table.send(StartMatch("gold-bug", "board", players_by_colour(3), {})))

    def rack_shown_to(seat):
        return board.table.latest.report(You(seat, host=False)).match.sensed.rack

    board.time.sleep(1)
    board.tiles.put(1, Slot(1, 4))

    assert board.seconds_until(lambda: rack_shown_to(1)[4] == "skull") <= 0.6
    assert rack_shown_to(0) == rack_shown_to(2) == EMPTY


def test_an_unplugged_rack_is_a_fault_within_two_seconds_and_is_read_afresh(board):
    board.tiles.put(1, Slot(3, 0))
    board.time.sleep(3)
    board.simulator.faults.switch(Fault.UNPLUG_RACK, True, 3)

    assert board.seconds_until(lambda: board.table.latest.board.faults) <= 2
    assert board.table.latest.board.faults[0].text.startswith("Rack 4 is unplugged.")
    assert [rack is None for rack in board.referee.readings.racks].count(True) == 1

    board.tiles.put(1, Slot(3, 6))
    board.time.sleep(1)
    board.simulator.faults.switch(Fault.UNPLUG_RACK, False)
    board.time.sleep(1)
    assert board.referee.readings.racks[3] == (*EMPTY[:6], 1)
    assert board.table.latest.board.faults == ()


def test_a_building_comes_and_goes_all_at_once_and_is_no_pawn_and_no_fault(board):
    board.do(board.buildings.place("inn", INN), then=0.4)
    for _ in range(8):
        board.do(board.buildings.place("bank", BANK), then=0.4)
        board.do(board.buildings.lift("bank"), then=0.4)

    assert board.history(lambda readings: readings.covered) == [set(), *[INN, INN | BANK] * 8, INN]
    events = [event for _, events in board.moments for event in events]
    assert not any(isinstance(event, PawnStep) for event in events)
    assert board.history(lambda readings: readings.bad_halls | readings.coins) == [set()]
    assert board.table.latest.board.faults == ()


def test_no_simulated_tile_is_misread_and_only_seated_ones_are_read():
    counts = count_readings(3_000, seed=1)

    assert set(counts) == {
        ("seated", "read"),
        ("half_in", "not read"),
        ("off_key", "not read"),
        ("passing", "not read"),
    }


def test_tiles_and_buildings_are_found_again_after_a_restart(scene):
    scene.hands.move_tile("box", "rack:4", code=0)
    scene.hands.place_building("square", "e5 e6 f5 f6")
    with scene.switched_off():
        scene.hands.move_tile("rack:4", "reader:2")

    assert readings(scene).racks[4:] == (EMPTY, ("empty", "empty", 0, *EMPTY[:4]))
    assert readings(scene).covered == {"E5", "E6", "F5", "F6"}


def test_nothing_is_known_while_the_pico_is_away(scene):
    scene.fault("unplug_pico")
    scene.wait(0.5)

    assert readings(scene).racks == (None,) * 6
    assert readings(scene).covered is None


def test_a_faulty_hall_does_not_keep_a_building_from_being_seen(scene):
    scene.fault("flicker_hall", "A1")
    scene.wait(1)
    scene.hands.place_building("bank", " ".join(BANK))

    assert readings(scene).covered == BANK


@pytest.mark.scene(settings={"board": {"racks": 3}})
def test_racks_that_the_board_does_not_have_are_not_missed(scene):
    scene.fault("unplug_rack", rack=4)
    assert readings(scene).racks == (EMPTY, EMPTY, EMPTY, None, None, EMPTY)
    assert faults(scene) == []

    scene.fault("unplug_rack", rack=READER)
    assert faults(scene)[0].startswith("The reader is unplugged.")


def test_the_workbench_tells_where_tiles_and_buildings_truly_are(scene):
    for move in (
        {"do": "move_tile", "from": "box", "to": "under:bank", "code": 7},
        {"do": "move_tile", "from": "box", "to": "rack:1", "code": 2, "fit": "off_key"},
        {"do": "place_building", "name": "bank", "squares": ["b2", "B1"]},
        {"do": "lift_building", "name": "bank"},
        {"do": "fault", "name": "unplug_rack", "rack": 0},
    ):
        assert scene.http.post("/api/sim", json={**move, "ms": 0}).status_code == 200

    world = scene.http.get("/api/sim").get_json()
    assert world["tiles"] == [
        {"code": 7, "place": "under:bank", "fit": "seated"},
        {"code": 2, "place": "rack:1:0", "fit": "off_key"},
    ]
    assert world["buildings"] == {"bank": {"squares": ["B1", "B2"], "lifted": True}}
    assert [fault["racks"] for fault in world["faults"] if fault["on"]] == [[0]]


def test_what_no_hand_could_do_is_refused_and_changes_nothing(scene):
    scene.hands.move_tile("box", "under:bank", code=1, ms=0)
    scene.hands.move_tile("box", "rack:0:0", code=2, ms=0)
    scene.hands.place_building("bank", "A1 A2", ms=0)
    before, hands = scene.world, scene.hands

    for why, move in {
        "bank stands on the tray. Lift it": lambda: hands.move_tile("under:bank", "hand"),
        "Rack 1 has a tile in that slot": lambda: hands.move_tile("box", "rack:0:0", code=3),
        "No tile is at reader": lambda: hands.move_tile("reader", "hand"),
        "Only at a slot": lambda: hands.move_tile("rack:0", "hand", fit="off_key"),
        "bank stands on A2. Choose": lambda: hands.place_building("inn", "A2 A3"),
        "has no square J10": lambda: hands.place_building("inn", "J10"),
        "Name the squares": lambda: hands.place_building("inn"),
        "inn is not on the tray": lambda: hands.lift_building("inn"),
        "bank stands on A1. Lift it": lambda: hands.lift_lid("A1"),
        "has no rack": lambda: scene.fault("unplug_pico", rack=0),
    }.items():
        with pytest.raises(ImpossibleError, match=why):
            move()

    assert scene.world == before
