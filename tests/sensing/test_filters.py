"""Properties of the filters, over raw samples that no tidy hand would make."""

from itertools import accumulate, groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treasureboard.board.description import BoardDescription
from treasureboard.board.readings import PawnStep, Press
from treasureboard.board.samples import Button, Halls, Switches
from treasureboard.board.squares import squares
from treasureboard.sensing import levels
from treasureboard.sensing.debounce import Debouncer
from treasureboard.sensing.filters import BoardFilters

ALL_SHUT = 2**25 - 1
SQUARES = squares(5)


class Board:
    """One module with its tray docked, scanned at the real rates."""

    def __init__(self):
        self.filters = BoardFilters(BoardDescription(5))
        self.now, self.events, self.liftings = 0.0, [], []
        self.reeds, self.pressed, self.levels = ALL_SHUT, frozenset(), [0] * 25
        self.run(50)

    def run(self, scans):
        for _ in range(scans):
            self.now += 0.01
            self.events += self.filters.take(Switches(self.now, self.reeds, True, self.pressed))
            if round(self.now * 100) % 5 == 0:
                self.events += self.filters.take(Halls(self.now, self.now, tuple(self.levels)))
            self.readings = self.filters.read(self.now)
            self.liftings += [each for each in self.readings.liftings if each.certain]


@given(st.lists(st.booleans(), max_size=200))
def test_a_contact_takes_exactly_the_levels_that_three_scans_have_held(raw):
    contacts = Debouncer(0)

    edges = [edge for n, level in enumerate(raw) for edge in contacts.scan(level, n / 100)]

    held = [False, *(level for level, scans in groupby(raw) if len(list(scans)) >= 3)]
    assert [edge.closed for edge in edges] == [level for level, _ in groupby(held)][1:]


@given(st.integers(0, 24), st.integers(1, 200))
def test_one_opening_is_one_lifting_from_five_scans_up(index, scans):
    board = Board()

    board.reeds ^= 1 << index
    board.run(scans)
    board.reeds = ALL_SHUT
    board.run(40)

    finished = [lifting.square for lifting in board.liftings if lifting.back]
    assert finished == ([SQUARES[index]] if scans >= 5 else [])


@given(st.lists(st.integers(3, 13), min_size=20, max_size=60))
def test_a_reed_that_never_rests_is_named_and_never_a_lifting(spells):
    board = Board()

    for scans in spells:
        board.reeds ^= 1
        board.run(scans)

    assert (board.liftings, board.readings.bad_reeds) == ([], {"A1"})


@given(st.permutations(range(25)), st.lists(st.integers(0, 6), min_size=5, max_size=25))
def test_a_tray_that_rises_reed_by_reed_is_never_a_lifting(order, gaps):
    board = Board()

    for index, scans in zip(order, gaps, strict=False):
        board.reeds ^= 1 << index
        board.run(scans)
    board.run(100)

    assert (board.liftings, board.readings.tray) == ([], None)


@given(st.integers(3, 300))
def test_a_button_down_for_any_time_is_one_press(scans):
    board = Board()

    board.pressed = frozenset({Button.ROLL})
    board.run(scans)
    board.pressed = frozenset()
    board.run(10)

    assert board.events in ([Press(Button.ROLL)], [Press(Button.ROLL, held=True)])
    assert board.events[0].held or scans <= 80


coins = st.integers(3_790, 11_000) | st.integers(-9_200, -2_490)
empties = st.integers(-950, 2_170)


@given(st.lists(coins | empties, min_size=25, max_size=25))
def test_every_level_of_the_design_is_read_rightly_and_surely(field):
    board = Board()

    board.levels = field
    board.run(20)

    wells = [board.readings.well(square) for square in SQUARES]
    assert wells == ["empty" if -950 <= level <= 2_170 else "coin" for level in field]


@given(st.sampled_from([-1_600, 2_925]), st.lists(st.integers(-280, 280)), st.booleans())
def test_noise_about_a_threshold_changes_nothing(threshold, noise, held_one):
    readings = accumulate(
        noise, lambda was, n: levels.holds_coin(threshold + n, was), initial=held_one
    )

    assert set(readings) == {held_one}


@given(st.integers(0, 24), st.integers(800, 1_960), st.just(0) | coins)
def test_a_pawn_is_one_step_whether_or_not_a_coin_lies_beneath(index, pawn, coin):
    board = Board()
    board.levels[index] = coin
    board.run(50)

    board.levels[index] += pawn
    board.run(50)

    assert board.events == [PawnStep(SQUARES[index], down=True)]


@given(st.dictionaries(st.integers(0, 24), st.integers(250, 1_900), min_size=2))
def test_steps_on_several_squares_at_once_are_no_pawn(steps):
    board = Board()

    board.levels = [steps.get(index, 0) for index in range(25)]
    board.run(50)

    assert board.events == []


@pytest.mark.parametrize(
    ("step", "scans", "is_in_doubt"),
    [(1_000, 5, False), (1_000, 15, True), (6_000, 5, True), (500, 15, False)],
)
def test_a_pawn_is_doubted_after_a_lasting_or_a_huge_change(step, scans, is_in_doubt):
    board = Board()

    board.levels[0] = board.levels[1] = step
    board.run(scans)

    assert board.readings.may_have_missed_a_pawn == is_in_doubt


def test_a_frame_sampled_before_the_lid_shut_decides_nothing():
    board = Board()
    board.reeds ^= 1
    board.run(50)
    opened_at = board.now
    board.filters.take(Switches(board.now + 0.01, ALL_SHUT, True, frozenset()))
    board.filters.take(Switches(board.now + 0.03, ALL_SHUT, True, frozenset()))

    for late in range(5):
        board.filters.take(Halls(board.now + 0.1, opened_at + late / 1000, (0,) * 25))

    assert board.filters.read(board.now + 0.1).well("A1") is None


def test_a_baseline_follows_drift_only_near_its_calibration():
    board = Board()
    for level in (0, 400, 150):
        board.levels[:2] = level, level * 3
        board.run(400)
        board.filters.rezero(board.now)

    board.levels[:2] = 2_650, 2_650
    board.run(20)

    assert board.readings.unclear == {"A2"}
