"""One test or more for each rule of the game's rules.md."""

from collections import Counter
from random import Random

import pytest

from tests.games.playing import Scripted, begin, play_out, refused
from treasureboard.games.moves import Correction, Outcome
from treasureboard.games.rules import AgainstTheRulesError
from treasureboard_games.treasure_hunt import GAME
from treasureboard_games.treasure_hunt.state import Dig, EndTurn, Shaken, Steal

COINS = "B2 B3 C1 D4 E2 E5 F1"


class Beach(Scripted):
    """A match in which the test chooses the coins and the rolls. Red starts on A3, Blue on F4."""

    def __init__(self, players=2, coins=COINS, **options):
        shaken = Shaken(options.get("side") or 6, tuple(coins.split()))
        super().__init__(begin(GAME, players, **options).after([Outcome(shaken), Outcome(0)]))

    def go(self, face, to):
        return self.do("roll", face).do("move", to=to)

    def steal(self, victim, rolling=None):
        return self.do("steal", rolling, **{"from": victim})

    def stay(self):
        return self.go("N", self.view.pawns[self.view.turn]).do("end_turn")

    def reach(self, face):
        return " ".join(move.to for move in Scripted(self.match).do("roll", face).offered())


def on_screens(players, seed=0, **options):
    match, rng = begin(GAME, players, **options), Random(seed)
    while request := match.draw_due:
        match = match.after([Outcome(request.draw(rng))])
    return match.state


def test_th1_two_to_eight_play_with_a_die_of_four_points_and_two_ones():
    rolling = Beach().do("roll").match.draw_due

    assert (GAME.min_players, GAME.max_players) == (2, 8)
    assert sorted(rolling.faces) == ["1", "1", "E", "N", "S", "W"]


@pytest.mark.parametrize(
    ("players", "coins", "target"),
    [(2, 7, 4), (3, 7, 3), (4, 7, 2), (5, 8, 2), (6, 10, 2), (7, 11, 2), (8, 12, 2)],
)
def test_th2_the_number_of_players_fixes_the_coins_and_the_target(players, coins, target):
    hunt = on_screens(players)

    assert (len(hunt.coins), GAME.rules.view(hunt, None).target) == (coins, target)


def test_th3_screens_use_six_squares_a_side_or_seven_for_a_crowd():
    assert [on_screens(players).side for players in range(2, 9)] == [6, 6, 6, 7, 7, 7, 7]


def test_th3_on_the_board_the_beach_is_the_tray(scene):
    scene.start_treasure_hunt(coins=COINS, tray=9)

    assert (scene.view.side, scene.view.homes) == (9, ["A5", "I5"])


def test_th4_pawns_begin_at_home():
    assert Beach(4).view.pawns == Beach(4).view.homes


def test_th4_anyone_may_shake_again_before_the_first_roll():
    again = Correction(Shaken(7, ("A1", "A2", "B1", "B2", "B3", "G6", "G7")))

    assert Beach().match.after([again]).state.homes == ("A4", "G4")
    with refused("6x6 tray"):
        Beach().do("roll", "N").match.after([again])


@pytest.mark.parametrize(
    ("players", "side", "homes"),
    [
        (4, 6, "A3 C6 F4 D1"),
        (3, 5, "A3 D5 D1"),
        (8, 6, "A3 A6 C6 F6 F4 F1 D1 A1"),
        (2, 10, "A5 J6"),
    ],
)
def test_th5_homes_divide_the_rim_with_halves_rounding_up(players, side, homes):
    assert " ".join(on_screens(players, side=side).homes) == homes


def test_th6_screens_bury_no_coin_under_a_home_and_any_seat_may_start():
    hunts = [on_screens(8, seed, side=5) for seed in range(100)]

    assert all(hunt.coins.isdisjoint(hunt.homes) for hunt in hunts)
    assert {hunt.seat for hunt in hunts} == set(range(8))


def test_th6_a_shake_may_leave_a_third_of_the_coins_under_homes_and_no_more():
    assert Beach(4, "A3 C6 B1 B2 B3 B4 B5").view.hidden == 7
    with refused("Shake again"):
        Beach(4, "A3 C6 F4 B2 B3 B4 B5")


def test_th6_each_coin_has_a_lid_of_its_own():
    with refused("its own lid"):
        Beach(coins="B2 B2 C1 D4 E2 E5 F1")


def test_th6_turns_go_round_the_seats():
    beach = Beach(3)

    assert [beach.stay().view.turn for _ in range(4)] == [1, 2, 0, 1]


@pytest.mark.parametrize(
    ("face", "squares"),
    [("N", "A3 B3 C3"), ("E", "C3 C4 C5"), ("S", "C3 D3 E3"), ("1", "B3 C2 C3 C4 D3")],
)
def test_th7_a_letter_goes_one_or_two_squares_and_a_one_goes_one_any_way(face, squares):
    assert Beach().arrange(pawns=("C3", "F4")).reach(face) == squares


def test_th7_a_turn_is_one_roll_and_one_move():
    with refused("Roll first"):
        Beach().do("move", to="B3")
    with refused("stay put by moving to A3"):
        Beach().do("roll", "S").do("end_turn")
    with refused("one roll and one move"):
        Beach().go("S", "B3").do("move", to="C3")


def test_th8_the_rim_is_a_wall():
    assert Beach().reach("N") == "A3"
    assert Beach().arrange(pawns=("C2", "F4")).reach("W") == "C1 C2"


def test_th8_pawns_share_squares_and_hop_over_anything():
    assert Beach().arrange(pawns=("A3", "B3")).reach("S") == "A3 B3 C3"
    assert Beach().arrange(pawns=("F3", "F4")).reach("E") == "F3 F5"


def test_th9_a_home_is_closed_while_its_owner_stands_there():
    assert Beach().arrange(pawns=("E4", "A1")).reach("S") == "E4 F4"
    with refused("TH-9"):
        Beach().arrange(pawns=("E4", "F4")).go("S", "F4")


def test_th10_you_can_come_home_and_a_visitor_may_stay():
    beach = Beach().arrange(pawns=("B3", "A3")).go("N", "A3").do("end_turn")

    assert beach.stay().view.pawns == ("A3", "A3")


def test_th11_a_pawn_holds_one_coin():
    with refused("TH-11"):
        Beach().arrange(carrying=(True, False)).go("S", "B3").do("dig").do("take")


def test_th12_an_unguarded_home_is_robbed_without_a_roll():
    beach = Beach().arrange(pawns=("E4", "A1"), banked=(0, 2)).go("S", "F4").steal(1)

    assert (beach.view.carrying, beach.view.banked) == ((True, False), (0, 1))
    assert beach.log[-1] == "Red steals a coin from Blue's home."


def test_th12_an_empty_home_has_nothing_to_steal():
    assert Beach().arrange(pawns=("E4", "A1")).go("S", "F4").may == {"end_turn"}


@pytest.mark.parametrize("face", "NESW1")
def test_th13_only_a_one_wins_a_carried_coin(face):
    beach = Beach().arrange(pawns=("A3", "B3"), carrying=(False, True)).go("S", "B3")

    assert beach.steal(1, face).view.carrying == (face == "1", face != "1")
    assert (beach.view.roll, beach.view.steal_roll) == ("S", face)


def test_th14_stealing_needs_a_move_and_empty_hands():
    beside = Beach().arrange(pawns=("B3", "B3"), carrying=(False, True)).go("S", "B3")
    laden = Beach().arrange(pawns=("A3", "B3"), carrying=(True, True)).go("S", "B3")

    assert beside.may == laden.may == {"dig", "end_turn"}


def test_th14_there_is_one_try_at_a_chosen_victim_and_then_a_dig():
    beach = Beach(3).arrange(pawns=("A3", "B3", "B3"), carrying=(False, True, True)).go("S", "B3")
    assert beach.offered() == [Steal(1), Steal(2), Dig(), EndTurn()]

    assert beach.steal(2, "N").may == {"dig", "end_turn"}
    with refused("one try"):
        beach.steal(1, "1")


def test_th15_a_dug_coin_may_be_taken_or_left():
    beach = Beach().go("S", "B3").do("dig")
    assert beach.may == {"take", "end_turn"}

    assert beach.do("take").view.carrying == (True, False)
    assert beach.view.hidden == 6


def test_th15_nobody_digs_on_a_home():
    with refused("on a home"):
        Beach().go("S", "A3").do("dig")


def test_th16_a_carrier_leaves_what_they_find_for_another_dig():
    beach = Beach().arrange(pawns=("A3", "C3"), carrying=(True, False)).go("S", "B3").do("dig")
    assert beach.may == {"end_turn"}
    assert beach.do("end_turn").view.digging is None

    assert beach.go("N", "B3").do("dig").do("take").view.carrying == (True, True)


def test_th17_a_coin_is_banked_as_the_turn_ends_at_home_and_stays_there():
    beach = Beach().arrange(pawns=("B3", "F4"), carrying=(True, False)).go("N", "A3")
    assert beach.view.banked == (0, 0)

    assert (beach.do("end_turn").view.banked, beach.view.carrying) == ((1, 0), (False, False))
    assert beach.stay().arrange(pawns=("B3", "F4")).go("N", "A3").may == {"end_turn"}


def test_th18_everyone_sees_what_a_dig_finds():
    beach = Beach().go("S", "B3").do("dig")

    assert beach.seen_by(1).dug == {"B3": "coin"}
    assert beach.told_to(1)[-1] == "Red digs at B3 and finds a coin."


def test_th19_dug_squares_stay_marked_and_all_see_the_same():
    beach = Beach().go("S", "B3").do("dig").do("end_turn").go("N", "D4").do("dig").do("take")

    assert beach.view.dug == {"B3": "coin", "D4": "empty"}
    assert [beach.seen_by(seat) for seat in (0, 1)] == [beach.view] * 2


def test_th20_a_carried_coin_does_not_count_until_it_is_home():
    beach = Beach().arrange(banked=(3, 0)).go("S", "B3").do("dig").do("take").do("end_turn")
    assert not beach.match.over

    assert beach.stay().go("N", "A3").do("end_turn").match.winners == (0,)


def test_th21_the_win_is_immediate_and_shows_what_was_left():
    beach = Beach().arrange(banked=(3, 0), carrying=(True, False), coins=frozenset({"F1"})).stay()

    assert (beach.match.to_act, beach.view.left_buried) == ((), ("F1",))
    assert beach.log[-1] == "Red wins."


def test_th21_play_goes_on_with_the_beach_dug_out():
    beach = Beach(3).arrange(banked=(2, 2, 2), carrying=(False, True, False), coins=frozenset())

    assert beach.stay().match.to_act == (1,)


@pytest.mark.parametrize("side", [5, 10])
def test_th22_the_beach_can_be_any_size(side):
    assert on_screens(2, side=side).side == side


def test_th23_diagonals_open_the_corners_to_a_one():
    beach = Beach(diagonals=True).arrange(pawns=("C3", "F4"))

    assert beach.reach("1") == "B2 B3 B4 C2 C3 C4 D2 D3 D4"
    assert beach.reach("E") == "C3 C4 C5"


def test_th24_from_memory_keeps_only_the_newest_dig_until_the_end():
    beach = Beach(from_memory=True).go("S", "B3").do("dig").do("end_turn").go("N", "E4").do("dig")
    assert beach.view.dug == {"E4": "empty"}
    assert [line for line in beach.log if "digs" in line] == [
        "Blue digs at E4 and finds only sand."
    ]

    beach.do("end_turn").arrange(banked=(3, 0), carrying=(True, False)).go("N", "A3").do("end_turn")

    assert beach.view.dug == {"B3": "coin", "E4": "empty"}
    assert "Red digs at B3 and finds a coin." in beach.log


@pytest.mark.parametrize(
    ("banked", "carrying", "winners"),
    [
        ((2, 1), (False, True), (0,)),
        ((1, 1), (False, True), (1,)),
        ((1, 1), (False, False), (0, 1)),
    ],
)
def test_th25_high_tide_ends_the_sixtieth_round(banked, carrying, winners):
    beach = Beach(high_tide=True).arrange(pawns=("C3", "D3"), banked=banked, carrying=carrying)
    for _ in range(119):
        beach.stay()
    assert (beach.match.over, beach.view.round) == (False, 60)

    assert (beach.stay().match.winners, beach.view.round) == (winners, 60)


def test_the_bot_beats_a_player_who_moves_at_random():
    wins = Counter(play_out(GAME, 2, seed, bots=[0]).winners for seed in range(30))

    assert wins[0,] >= 27


def test_th26_the_coins_and_the_target_can_be_chosen():
    beach = Beach(coins="B3 C1 D4 E2", coins_buried=4, target=1)
    assert (beach.view.hidden, beach.view.target) == (4, 1)

    beach.go("S", "B3").do("dig").do("take").do("end_turn").stay().go("N", "A3").do("end_turn")

    assert beach.match.winners == (0,)
    assert len(on_screens(8, coins_buried=5).coins) == 5


def test_th26_a_target_that_the_coins_cannot_meet_is_refused():
    with pytest.raises(AgainstTheRulesError, match=r"Nobody can bank 5 coins .* \(TH-26\)"):
        begin(GAME, 2, coins_buried=4, target=5)
    with pytest.raises(AgainstTheRulesError, match="Too many coins are out of reach"):
        Beach(coins="A3 C1 D4 E2", coins_buried=4, target=4)


@pytest.mark.parametrize(
    ("coins", "hint"),
    [("B2 D4 F1 F2", "cold"), ("B3 D4 F1 F2", "warm"), ("B3 C4 F1 F2", "hot")],
)
def test_th27_a_dig_tells_how_many_coins_lie_beside_it_and_cannot_be_undone(coins, hint):
    beach = Beach(coins=coins, coins_buried=4, hints=True).go("S", "C3").do("dig")

    assert beach.view.hints == {"C3": hint}
    assert beach.log[-1] == f"Red digs at C3 and finds only sand. It is {hint} there."
    assert not beach.match.can_undo


def test_th27_a_hint_cools_as_coins_are_dug_up_and_not_as_they_are_taken():
    beach = Beach(hints=True).go("S", "C3").do("dig").do("end_turn").stay()
    assert beach.view.hints == {"C3": "warm"}

    beach.go("N", "B3").do("dig")
    assert beach.view.hints == {"B3": "warm", "C3": "cold"}
    assert beach.do("take").view.hints == {"B3": "warm", "C3": "cold"}


def test_th27_a_coin_under_a_home_warms_nothing():
    beach = Beach(coins="A3 D4 F1 F2", coins_buried=4, target=2, hints=True)

    assert beach.go("S", "B3").do("dig").view.hints == {"B3": "cold"}


def test_th27_hints_are_off_unless_chosen_and_are_forgotten_with_the_marks():
    assert Beach().go("S", "C3").do("dig").view.hints == {}

    beach = Beach(hints=True, from_memory=True).go("S", "C3").do("dig")
    assert beach.view.hints == {"C3": "warm"}
    assert beach.do("end_turn").view.hints == {}
