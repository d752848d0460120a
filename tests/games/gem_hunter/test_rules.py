"""One test or more for each rule of the game's rules.md."""

import re
from collections import Counter
from random import Random

import pytest
from msgspec import ValidationError

from tests.games.playing import Scripted, begin, play, play_out, refused
from treasureboard.games.moves import Act, Correction, Outcome
from treasureboard.match.entries import Undo
from treasureboard.match.log import log, tallies
from treasureboard_games.gem_hunter import GAME, floor
from treasureboard_games.gem_hunter.state import OtherTray, Phase

TILES = {"A1": "gem", "C5": "gem", "J10": "gem", "E3": "pit", "C2": "mummy"}


def shuffled(players=2, seed=0, **options):
    match, rng = begin(GAME, players, **options), Random(seed)
    while match.state.phase != "who_starts":
        match = match.after([Outcome(match.draw_due.draw(rng))])
    return match


class Raid(Scripted):
    """A match in which the test lays the tiles and chooses the rolls. Red starts."""

    def __init__(self, *pawns, tiles=TILES, **options):
        players = max(2, len(pawns))
        rolls = [Outcome(face) for face in "4".ljust(players, "1")]
        super().__init__(shuffled(players, **options).after(rolls))
        laid = {square: tiles.get(square, "empty") for square in self.match.state.tiles}
        hidden = list(laid.values()).count("gem")
        self.arrange(tiles=laid, hidden=hidden)
        if pawns:
            self.arrange(pawns=pawns, phase=Phase.ROLL)

    def roll(self, face):
        return self.do("roll", str(face))

    def go(self, face, to):
        return self.roll(face).do("move", to=to)

    def shuffle_about(self, turns):
        """Step to and fro between the first two columns, on tiles that are empty."""
        for _ in range(turns):
            here = self.view.pawns[self.view.turn]
            self.go(1, here[0] + ("2" if here[1] == "1" else "1"))
        return self

    @property
    def reach(self):
        return " ".join(action.to for action in self.offered())


def test_gh1_gh2_gh3_a_hundred_tiles_hold_forty_gems_and_four_of_each_trap():
    traps = dict.fromkeys(["pit", "web", "quicksand", "scarab", "mummy"], 4)

    assert Counter(shuffled().state.tiles.values()) == {"gem": 40, "empty": 40, **traps}
    assert Raid("C3", "H8").do("roll").match.draw_due.faces == ("1", "2", "3", "4")


def test_gh4_the_highest_roll_starts_and_tied_leaders_roll_again():
    match = shuffled(3).after(Outcome(face) for face in "244" + "33" + "12")

    assert (match.to_act, match.state.pawns) == ((2,), (None, None, None))
    assert [line.text for line in log(match, None, 4)] == [
        "The highest are tied, and roll again.",
        "Blue rolls 1 for the start.",
        "Green rolls 2 for the start.",
        "Green goes first.",
    ]
    assert match.after([Act(2, {"type": "enter", "to": "A1"})]).to_act == (0,)
    assert shuffled(seed=1).state.tiles != shuffled(seed=2).state.tiles


def test_gh5_gh6_entering_on_a_trap_throws_you_out_and_costs_no_skip():
    raid = Raid().do("enter", to="E3")

    assert (raid.view.pawns, raid.view.skips) == ((None, None), (False, False))
    assert raid.log[-1] == "Red falls into a pit on E3, and is thrown out of the tomb."
    assert (raid.do("enter", to="H8").view.turn, raid.view.phase) == (0, "enter")


def test_gh6_entering_takes_any_free_tile_and_its_gem_without_a_roll():
    raid = Raid().do("enter", to="C5")

    assert (raid.view.gems, raid.view.turn, len(raid.view.reach)) == ((1, 0), 1, 99)
    with refused("GH-6"):
        raid.do("enter", to="C5")
    with refused("GH-5"):
        raid.do("roll")


def test_gh7_gh8_a_move_is_exact_straight_on_the_board_and_over_anything():
    raid = Raid("C3", "D3").roll(3)

    assert raid.reach == "C6 F3 F6"
    for square in ("C3", "C5", "F4"):
        with refused("GH-8"):
            raid.do("move", to=square)
    assert (raid.do("move", to="F3").view.pawns, raid.view.skips[0]) == (("F3", "D3"), False)


def test_gh8_with_nowhere_to_go_you_stay_and_turn_nothing():
    raid = Raid("C3", "A1", rows=5, columns=5).roll(3)

    assert (raid.view.pawns[0], raid.view.turn, raid.view.turned) == ("C3", 1, None)
    assert raid.log[-1] == "Red rolls 3, and has nowhere to go."


def test_gh9_gh10_landing_on_a_rival_means_a_free_tile_beside_them():
    raid = Raid("C3", "C4", "B4").go(1, "C4")

    assert (raid.view.phase, raid.reach) == ("sidestep", "B3 B5 C5 D3 D4 D5")
    with refused("GH-10"):
        raid.do("sidestep", to="C3")
    with refused("GH-9"):
        raid.do("move", to="C4")
    assert (raid.do("sidestep", to="C5").view.pawns[0], raid.view.gems[0]) == ("C5", 1)


def test_gh10_a_rival_with_no_free_tile_beside_them_cannot_be_aimed_at():
    raid = Raid("B2", "A1", "A2", "B1").roll(1)

    with refused("no free tile beside it.*GH-10"):
        raid.do("move", to="A1")


def test_aiming_at_a_rival_can_be_undone_but_a_turned_tile_cannot():
    raid = Raid("C3", "C4").go(1, "C4")

    assert raid.match.after([Undo()]).state.phase == "move"
    assert not raid.do("sidestep", to="D4").match.can_undo


def test_gh11_gh12_a_gem_pays_once_and_stays_face_up():
    raid = Raid("C3", "C7").go(2, "C5").go(1, "C6").go(1, "B5").go(1, "C5")

    assert (raid.view.gems, raid.view.face_up, raid.view.hidden) == ((1, 0), {"C5": "gem"}, 2)
    assert raid.log[-1] == "Blue finds nothing on C5."


@pytest.mark.parametrize("trap", floor.TRAPS)
@pytest.mark.parametrize(("had", "keeps"), [(0, 0), (2, 1)])
def test_gh2_gh13_every_trap_costs_a_gem_if_you_have_one_and_a_turn(trap, had, keeps):
    raid = Raid("C3", "H1", tiles=TILES | {"E3": trap}).arrange(gems=(had, 0)).go(2, "E3")

    assert (raid.view.gems, raid.view.skips) == ((keeps, 0), (True, False))
    assert (raid.shuffle_about(1).view.turn, raid.log[-1]) == (1, "Red misses a turn.")
    assert raid.shuffle_about(1).view.turn == 0
    assert tallies(raid.match)["gems lost"] == (had - keeps, 0)


def test_gh13_when_everyone_is_trapped_everyone_misses_a_turn():
    raid = Raid("C3", "C1").go(2, "E3").go(1, "C2")

    assert raid.log[-2:] == ["Red misses a turn.", "Blue misses a turn."]
    assert (raid.view.turn, raid.view.round) == (0, 3)


def test_gh14_gh15_a_trap_is_hidden_again_and_fires_on_every_landing():
    raid = Raid("C3", "F1").arrange(gems=(3, 3)).go(2, "E3")
    assert (raid.view.turned.tile, raid.view.face_up) == ("pit", {})
    assert raid.roll(1).view.turned is None

    raid.do("move", to="F2").go(1, "G3").go(1, "E4").go(2, "E3")

    assert (raid.view.gems, raid.view.hidden) == ((2, 2), 3)


def test_gh16_a_gem_glints_after_every_six_quiet_rounds_until_it_is_found():
    raid = Raid("B1", "H1", glint=True).shuffle_about(11)
    assert raid.match.draw_due is None
    assert raid.shuffle_about(1).match.draw_due.faces == ("A1", "C5", "J10")
    assert raid.comes_up("A1").log[-1] == "Something glints on A1."

    assert raid.shuffle_about(12).match.draw_due.faces == ("C5", "J10")
    assert raid.comes_up("C5").shuffle_about(8).go(1, "A1").view.glints == ("C5",)
    raid.go(1, "H2").go(1, "B1").shuffle_about(9)
    assert raid.match.draw_due is None
    assert raid.shuffle_about(1).match.draw_due.faces == ("J10",)
    assert raid.comes_up("J10").shuffle_about(24).view.glints == ("C5", "J10")
    assert Raid("B1", "H1").shuffle_about(30).view.glints == ()


def test_gh17_gh18_a_tile_is_shown_to_all_until_the_next_player_acts():
    raid = Raid("C3", "H1").go(2, "E3")

    assert len({repr(raid.seen_by(seat)) for seat in (None, 0, 1)}) == 1
    assert raid.log[-1] == "Red falls into a pit on E3."
    assert raid.roll(1).log[-2:] == ["Red falls into a pit.", "Blue rolls 1."]


def test_gh18_the_log_leaves_no_trail_until_the_end():
    *running, last = play(GAME, 3, seed=0, rows=6, columns=6)
    for match in running[::3]:
        told = " ".join(line.text for line in log(match, None) if line.kind != "shuffle")
        on_show = [match.state.turned.square] if match.state.turned else []
        assert re.findall(r"[A-J]\d+", told) == on_show
        assert len(re.findall(r"rolls \d[.,]", told)) <= 1

    landings = [line.text for line in log(last, None) if line.kind in ("gem", "trap", "empty")]
    assert len(landings) == last.state.landings
    assert all(re.search(r" on [A-F]\d", text) for text in landings)


@pytest.mark.parametrize(("gems", "winners"), [((1, 0), (0,)), ((0, 1), (0, 1)), ((0, 2), (1,))])
def test_gh19_gh20_the_last_gem_is_scored_and_ends_the_game_at_once(gems, winners):
    raid = Raid("C3", "H8", tiles={"C5": "gem", "E3": "pit"}).arrange(gems=gems).go(2, "C5")

    assert (raid.match.winners, raid.view.face_up["E3"]) == (winners, "pit")


@pytest.mark.parametrize(
    ("rows", "columns", "gems", "traps"),
    [(5, 5, 10, 5), (7, 7, 20, 10), (6, 7, 17, 8), (9, 6, 22, 11), (5, 10, 20, 10)],
)
def test_gh21_gh22_other_grids_keep_the_shares(rows, columns, gems, traps):
    tiles = shuffled(rows=rows, columns=columns).state.tiles
    counts = Counter(tiles.values())
    kinds = [counts[trap] for trap in floor.TRAPS]

    assert (len(tiles), list(tiles)[-1]) == (rows * columns, f"{'ABCDEFGHIJ'[rows - 1]}{columns}")
    assert (counts["gem"], sum(kinds)) == (gems, traps)
    assert max(kinds) - min(kinds) <= 1


def test_gh22_the_sides_run_from_five_to_ten_and_are_fixed_by_the_first_tile():
    for side in (4, 11):
        with pytest.raises(ValidationError):
            begin(GAME, 2, rows=side)
        with refused("GH-22"):
            begin(GAME, 2).after([Outcome(side)])
    with refused("between A1 and E7.*GH-22"):
        Raid(rows=5, columns=7).do("enter", to="F1")
    with refused("GH-21"):
        Raid().do("enter", to="A1").match.after([Correction(OtherTray(7))])


def test_gh23_gh24_eight_can_play_even_on_the_smallest_grid():
    assert GAME.max_players == 8
    assert play_out(GAME, 8, seed=0, rows=5, columns=5).over


def test_gh25_winding_paths_end_wherever_a_walk_that_never_crosses_itself_can():
    def ends(path, steps):
        if not steps:
            return {path[-1]}
        onward = set(floor.reach(5, 6, path[-1], 1, False)).difference(path)
        return set().union(*(ends([*path, square], steps - 1) for square in onward))

    for start in floor.grid(5, 6):
        for steps in range(1, 5):
            assert set(floor.reach(5, 6, start, steps, True)) == ends([start], steps)
    raid = Raid("A1", "H8", winding_paths=True).roll(2)
    assert raid.reach == "A2 A3 B1 B2 B3 C1 C2 C3"
    with refused("GH-25"):
        raid.do("move", to="A1")


def test_gh26_chalk_marks_keep_traps_and_empty_tiles_on_show():
    raid = Raid("C3", "H1", chalk_marks=True).go(2, "E3").go(1, "H2").roll(1)

    assert raid.view.face_up == {"E3": "pit", "H2": "empty"}
    assert "Red falls into a pit on E3." in raid.log


def test_the_bot_remembers_a_trap_that_is_no_longer_on_show():
    raid, bot = Raid("C3", "E1"), GAME.bot(1, GAME.rules.options_type())
    for step in (lambda: raid.go(2, "E3"), lambda: raid.go(1, "E2").go(1, "F2").go(1, "E4")):
        bot.watch(step().view)
    raid.roll(1)
    actions = raid.offered()

    assert "E3" in raid.reach
    assert "E3" not in {bot.choose(raid.view, actions, Random(seed)).to for seed in range(30)}


def test_the_bot_beats_a_player_who_moves_at_random():
    wins = Counter(play_out(GAME, 2, seed, bots=[0]).winners for seed in range(20))

    assert wins[0,] >= 18


def test_gh27_the_game_ends_at_the_chosen_number_of_gems():
    raid = Raid(target=2).do("enter", to="A1")
    assert (raid.view.to_find, raid.view.hidden, raid.match.over) == (1, 2, False)

    raid.do("enter", to="C5")

    assert raid.match.winners == (0, 1)


def test_gh27_a_target_above_the_gems_that_there_are_means_all_of_them():
    assert Raid(target=40).view.to_find == 3


@pytest.mark.parametrize(("gems", "hint"), [("B2", "cold"), ("B3", "warm"), ("B3 C4", "hot")])
def test_gh28_an_empty_tile_tells_how_many_gems_lie_beside_it(gems, hint):
    raid = Raid(tiles=dict.fromkeys(gems.split(), "gem"), hints=True).do("enter", to="C3")

    assert raid.view.hints == {"C3": hint}
    assert raid.log[-1] == f"Red finds nothing on C3. It is {hint} there."
    assert not raid.match.can_undo


def test_gh28_without_chalk_a_hint_goes_with_its_tile():
    raid = Raid(hints=True).do("enter", to="C4").do("enter", to="E3")

    assert raid.view.hints == {}
    assert "Red finds nothing." in raid.log


def test_gh28_a_chalked_hint_stays_and_cools_as_gems_are_found():
    raid = Raid(hints=True, chalk_marks=True).do("enter", to="C4")
    assert raid.view.hints == {"C4": "warm"}

    assert raid.do("enter", to="C5").view.hints == {"C4": "cold"}
    assert Raid(chalk_marks=True).do("enter", to="C4").view.hints == {}
