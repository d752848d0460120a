"""One test or more for each rule of the game's rules.md.

Column 6 is a lane from the start to the island: I6, H6 and so on up to A6.
"""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from tests.games.playing import Scripted, begin, play_out, refused
from treasureboard.games.moves import Act, Outcome
from treasureboard.languages.rendering import spoken
from treasureboard.match.log import log, tallies
from treasureboard_games.crack_on_the_treasure import GAME, planning
from treasureboard_games.crack_on_the_treasure.planning import Laid
from treasureboard_games.crack_on_the_treasure.sea import NEIGHBOURS, PIECE_OF, Chart
from treasureboard_games.crack_on_the_treasure.state import Phase, Ship

RED, BLUE, GREEN = range(3)


class Sea(Scripted):
    """A match in which the test lays the chart and calls the tosses. Red goes first."""

    def __init__(self, players=2, **options):
        super().__init__(begin(GAME, players, **options).after([Outcome(RED)]))

    def lay(self, **where):
        """Such as rock="F5 D4", or current="H6>G6"."""
        chart = self.match.state.chart
        for element, hexes in where.items():
            for at in hexes.split():
                chart = planning.lay(chart, Laid(element, *at.split(">")))
        return self.arrange(chart=chart)

    def launch(self, *ships):
        """Skip the placing, and build ships of 2 crew and 3 timber. Each of `ships` alters one."""
        self.arrange(phase=Phase.BUILD)
        for _ in self.match.players:
            self.do("build", crew=2, timber=3)
        built = self.match.state.ships
        altered = (replace(ship, **change) for ship, change in zip(built, ships, strict=False))
        fleet = (*altered, *built[len(ships) :])
        return self.arrange(ships=fleet, speed=fleet[RED].timber)

    def sail(self, to, tossing=None):
        self.do("sail", to=to)
        return self.do("toss", tossing) if tossing else self

    def wait(self, turns=1):
        for _ in range(turns):
            self.do("end_turn")
        return self

    def __getattr__(self, name):
        return getattr(self.view, name)


def at_sea(*ships, players=2, fast_wave=False, **where):
    return Sea(players, fast_wave=fast_wave).lay(**where).launch(*ships)


def fleeing(*others, to="B6", **how):
    """Red has just carried the treasure off the island."""
    sea = at_sea({"at": "A6"}, *others, **how).arrange(carrier=RED).sail(to)
    return sea.wait() if sea.turn == RED else sea


def test_ct1_chance_picks_who_starts_and_turns_go_clockwise():
    match = begin(GAME, 3)
    assert match.draw_due.faces == (0, 1, 2)
    assert match.after([Outcome(GREEN)]).to_act == (GREEN,)
    sea = at_sea(players=3)
    assert [sea.wait().turn for _ in range(3)] == [BLUE, GREEN, RED]


def test_ct1_builds_are_made_at_once_and_hidden_until_all_are_in():
    def after_blue_builds(crew):
        match = Sea().arrange(phase=Phase.BUILD).match
        assert match.to_act == (RED, BLUE)
        return match.after([Act(BLUE, {"type": "build", "crew": crew, "timber": 5 - crew})])

    one, four = after_blue_builds(1), after_blue_builds(4)
    for viewer in (None, RED, BLUE):
        assert GAME.rules.view(one.state, viewer) == GAME.rules.view(four.state, viewer)
        assert log(one, viewer) == log(four, viewer)

    all_in = four.after([Act(RED, {"type": "build", "crew": 2, "timber": 3})])
    assert log(all_in, None)[-1].text == "Blue has 4 crew and 1 timber."
    assert not all_in.can_undo


def test_ct2_the_map_is_69_hexes_in_seven_pieces():
    assert list(Counter(PIECE_OF.values()).values()) == [1, 9, 11, 10, 12, 14, 12]
    assert NEIGHBOURS["I6"] == ("H5", "H6", "I5", "I7", "J5", "J6")
    assert NEIGHBOURS["H6"] == ("G6", "G7", "H5", "H7", "I6", "I7")
    assert NEIGHBOURS["A6"] == ("B5", "B6")
    with refused("not on the map.*CT-2"):
        at_sea().sail("A1")


def test_ct3_players_take_turns_until_the_whole_pool_is_laid():
    sea, rng, layers = Sea(3), Random(0), []
    while sea.phase != "build":
        layers += [sea.turn] if sea.phase == "place" else []
        action = rng.choice(sea.offered())
        sea.match = sea.match.after([Act(sea.turn, action)])

    assert layers == [turn % 3 for turn in range(25)]
    assert Counter([*sea.environment.values(), *sea.loot.values()]) == {
        "whirlpool": 3, "rock": 4, "piranhas": 5, "current": 5, "timber": 4, "crewmate": 4,
    }  # fmt: skip


def test_ct3_a_hex_takes_one_hazard_and_one_loot():
    sea = Sea().lay(whirlpool="E5 E6 E7").do("place", element="timber", at="E5")
    for element, at in [("crewmate", "E5"), ("piranhas", "E5"), ("whirlpool", "G5")]:
        with refused("CT-3"):
            sea.do("place", element=element, at=at)


@pytest.mark.parametrize(
    ("element", "at", "why"),
    [
        ("timber", "A6", "Nothing goes on"),
        ("crewmate", "I6", "Nothing goes on"),
        ("piranhas", "J9", "Nothing goes on"),
        ("whirlpool", "B5", "touch the island"),
        ("rock", "H6", "may not touch"),
        ("rock", "I2", "may not touch"),
        ("rock", "E6", "may not touch"),
        ("rock", "G3", "holds no loot"),
        ("timber", "E5", "holds no loot"),
        ("rock", "D8", "block a current"),
    ],
)
def test_ct4_some_hexes_are_kept_clear(element, at, why):
    with refused(f"{why}.*CT-4"):
        Sea().lay(rock="E5", timber="G3", current="D7>D8").do("place", element=element, at=at)


def test_ct4_no_water_may_be_cut_off():
    sea = Sea().lay(rock="C4", current="C5>D5 C6>D6 C7>D7")
    with refused("cut off.*CT-4"):
        sea.do("place", element="rock", at="C8")
    sea.do("place", element="current", at="C8")
    with refused("Aim it at B7 "):
        sea.do("aim", toward="D8")


def test_ct4_what_has_no_place_left_is_dropped(monkeypatch):
    monkeypatch.setattr(planning, "POOL", {"piranhas": 64})
    open_water = [at for _, at in planning.places(Chart())]
    sea = Sea().lay(piranhas=" ".join(open_water[1:]))

    sea.do("place", element="piranhas", at=open_water[0])

    assert sea.phase == "build"
    assert sea.log[-1] == "There is no room left for piranhas."


@pytest.mark.parametrize(("crew", "timber"), [(3, 3), (0, 5), (5, 0), (1, 1)])
def test_ct5_ct6_a_build_is_five_points_with_one_of_each(crew, timber):
    with refused("CT-5, CT-6"):
        Sea().arrange(phase=Phase.BUILD).do("build", crew=crew, timber=timber)


def test_ct6_ships_begin_on_the_start_and_hold_six_crewmates():
    assert at_sea().ships == (Ship(2, 3, "I6"),) * 2
    full = at_sea({"crew": 6}, crewmate="H6")
    with refused("CT-6"):
        full.do("cultivate")
    assert full.sail("H6").ships[RED].crew == 6
    assert full.log[-1] == "Red finds a crewmate on H6. There is no room aboard."


def test_ct6_of_two_crewmates_on_one_route_only_the_first_may_find_room():
    sea = at_sea({"crew": 5}, crewmate="H6 G6").sail("G6")
    assert [line for line in sea.log if "crewmate" in line] == [
        "Red picks up a crewmate on H6.",
        "Red finds a crewmate on G6. There is no room aboard.",
    ]
    assert tallies(sea.match)["loot"] == (1, 0)


@pytest.mark.parametrize(("side", "crew"), [("heads", 3), ("tails", 2)])
def test_ct7_cultivating_takes_the_turn_and_heads_adds_a_crewmate(side, crew):
    sea = at_sea().do("cultivate", side)
    assert (sea.ships[RED].crew, sea.turn) == (crew, BLUE)
    with refused("CT-7"):
        sea.sail("H6").do("cultivate")


def test_ct8_speed_is_the_timber_that_the_turn_began_with():
    sea = at_sea({}, {"at": "H6"}, timber="H6", crewmate="G6")
    assert [sea.routes[at].cost for at in ("H6", "G6", "F6")] == [1, 2, 3]

    sea.sail("G6")

    assert (sea.ships[RED], sea.speed, sea.loot) == (Ship(3, 4, "G6"), 1, {})
    with refused("beyond your speed of 1.*CT-8"):
        sea.sail("E6")
    assert sea.wait(2).speed == 4


def test_ct8_of_two_routes_as_cheap_the_one_with_loot_is_taken():
    for side in ("H5", "H6"):
        assert at_sea(timber=side).routes["G6"].path == (side, "G6")


def test_ct8_two_finds_on_one_stretch_are_logged_apart_and_said_together():
    sea = at_sea(timber="H6 G6").sail("G6")

    assert sea.log[-2:] == ["Red picks up timber on H6.", "Red picks up timber on G6."]
    said = [spoken(line.text, "en") for line in log(sea.match, None, 3)]
    assert said == ["Red sails to Garden 6.", "Red finds 2 timber.", ""]


def test_ct8_loot_is_aboard_before_the_hazard_strikes():
    sea = at_sea({"crew": 1}, piranhas="H6", crewmate="H6").sail("H6", "tails")
    assert sea.ships[RED] == Ship(1, 3, "H6")


def test_ct8_a_turn_with_nothing_left_in_it_ends_by_itself_and_can_be_undone():
    sea = at_sea().sail("F6")
    assert (sea.turn, sea.match.can_undo) == (BLUE, True)


def test_ct9_a_sacrifice_doubles_the_speed_left_or_leaves_a_mine():
    lucky = at_sea().sail("H6").do("sacrifice", "heads")
    unlucky = at_sea().sail("H6").do("sacrifice", "tails")
    assert (lucky.speed, lucky.ships[RED].crew, lucky.environment) == (4, 1, {})
    assert (unlucky.speed, unlucky.ships[RED].crew, unlucky.environment) == (2, 1, {"H6": "mine"})


def test_ct10_one_sacrifice_a_turn_and_never_the_last_crewmate():
    for sea in (at_sea({"crew": 4}).do("sacrifice", "heads"), at_sea({"crew": 1})):
        with refused("CT-10"):
            sea.do("sacrifice")


@pytest.mark.parametrize("at", ["A6", "I6", "J2", "E5"])
def test_ct10_no_mine_appears_on_a_landmark_or_a_hazard(at):
    sea = at_sea({"at": at}, piranhas="E5").do("sacrifice", "tails")
    assert sea.environment == {"E5": "piranhas"}


def test_ct10_a_mine_waits_for_a_ship_to_enter_and_then_is_gone():
    sea = at_sea().sail("H6").do("sacrifice", "tails").wait()
    assert sea.environment == {"H6": "mine"}
    assert sea.sail("H6", "heads").environment == {}


@pytest.mark.parametrize(
    ("hazard", "side", "ship"),
    [
        ("whirlpool", "heads", Ship(2, 3, "H6")),
        ("whirlpool", "tails", Ship(2, 2, "H6")),
        ("piranhas", "heads", Ship(2, 3, "H6")),
        ("piranhas", "tails", Ship(1, 3, "H6")),
        ("mine", "heads", Ship(3, 3, "H6")),
        ("mine", "tails", Ship(2, 3, "I6")),
    ],
)
def test_ct11_a_hazard_stops_the_ship_forces_a_toss_and_ends_the_turn(hazard, side, ship):
    sea = at_sea(**{hazard: "H6"})
    assert all("H6" not in route.path[:-1] for route in sea.routes.values())
    assert sea.sail("H6").may == {"toss"}

    sea.do("toss", side)

    assert (sea.ships[RED], sea.turn) == (ship, BLUE)


def test_ct11_ct12_heads_in_a_whirlpool_offers_a_jump_that_triggers_nothing():
    sea = at_sea(whirlpool="H6 C6", timber="C6").sail("H6", "heads")
    assert sea.may == {"jump", "end_turn"}
    with refused("CT-11"):
        sea.do("jump", to="D6")

    sea.do("jump", to="C6")

    assert (sea.ships[RED], sea.turn, sea.loot) == (Ship(2, 3, "C6"), BLUE, {"C6": "timber"})


def test_ct12_a_knock_back_skips_currents_and_triggers_nothing():
    sea = at_sea({"at": "H6"}, piranhas="H6", current="G6>F6 F6>E6", mine="E6").sail("E6", "tails")
    assert (sea.ships[RED], sea.turn) == (Ship(2, 3, "H6"), BLUE)


def test_ct13_beside_a_rock_one_point_crosses_nothing_and_three_cross_one():
    assert "F6" not in at_sea({"at": "G6", "timber": 1}, rock="E6").routes
    sea = at_sea({"at": "G6"}, rock="E6").sail("F6")
    assert "E7" not in sea.routes


def test_ct14_shallows_cost_two_however_many_rocks_and_a_rock_cannot_be_entered():
    sea = at_sea({"at": "G6"}, rock="F5 F7")
    assert sea.routes["F6"].cost == 2
    with refused("is a rock.*CT-14"):
        sea.sail("F5")


def test_ct15_a_current_carries_a_ship_for_nothing_even_into_danger():
    sea = at_sea(current="H6>H7", piranhas="H7")
    assert (sea.routes["H6"].cost, sea.routes["H6"].path) == (1, ("H6", "H7"))
    assert (sea.sail("H6").stake, sea.log[-1]) == ("piranhas", "Red rides a current to H7.")


def test_ct15_currents_form_no_loop():
    sea = Sea().lay(current="E5>E6 E6>D5").do("place", element="current", at="D5")
    with refused("CT-15"):
        sea.do("aim", toward="E5")


@pytest.mark.parametrize("toward", ["E6", "G5", "E5"])
def test_ct16_a_current_is_aimed_at_a_neighbour_that_is_no_rock(toward):
    with refused("CT-16"):
        Sea().lay(rock="E6").do("place", element="current", at="E5").do("aim", toward=toward)


def test_ct16_pushes_chain_and_the_ship_sails_on():
    sea = at_sea(current="H6>G6 G6>F6", timber="G6").sail("H6")
    assert (sea.ships[RED], sea.speed, sea.turn) == (Ship(2, 4, "F6"), 2, RED)


def test_ct16_being_pushed_into_sunken_water_drowns():
    sea = fleeing({"at": "E6"}, to="D7", current="D6>C6").wait(2)
    with refused("has sunk.*CT-24"):
        sea.sail("C6")

    sea.sail("D6")

    assert sea.ships[BLUE] == Ship(2, 3, "I6")
    assert "Blue's ship goes under on C6." in sea.log


def test_ct17_the_island_holds_one_ship():
    with refused("CT-17"):
        at_sea({"at": "B6"}, {"at": "A6"}).sail("A6")


def test_ct17_ct18_docking_gives_one_toss_and_a_search_gives_another():
    sea = at_sea({"at": "B6"})
    with refused("CT-18"):
        sea.do("search")
    assert (sea.sail("A6", "tails").carrier, sea.turn) == (None, BLUE)

    sea.wait().do("search", "heads")

    assert (sea.carrier, sea.turn, sea.timekeeper) == (RED, BLUE, None)
    assert "search" not in sea.wait().may


def test_ct19_a_challenger_who_sinks_the_occupant_docks_and_tosses():
    sea = (
        at_sea({"at": "B6"}, {"at": "A6", "crew": 1}).do("fight", rival=BLUE).do("attack", "heads")
    )
    assert ([ship.at for ship in sea.ships], sea.turn, sea.stake) == (["A6", "I6"], RED, "treasure")


def test_ct19_a_challenger_takes_a_claimed_treasure_without_a_toss():
    sea = at_sea({"at": "B6"}, {"at": "A6", "crew": 1}).arrange(carrier=BLUE)
    sea.do("fight", rival=BLUE).do("attack", "tails").do("retreat", "tails")
    assert (sea.carrier, sea.treasure, sea.turn, sea.timekeeper) == (RED, "A6", BLUE, None)


def test_ct19_a_challenge_comes_from_beside_the_island_and_a_retreat_moves_nobody():
    with refused("CT-19"):
        at_sea({"at": "C6"}, {"at": "A6"}).do("fight", rival=BLUE)
    sea = at_sea({"at": "B6"}, {"at": "A6"}).do("fight", rival=BLUE).do("retreat", "heads")
    assert [ship.at for ship in sea.ships] == ["B6", "A6"]


@pytest.mark.parametrize(
    ("kind", "side", "crews"),
    [("attack", "heads", [2, 1]), ("attack", "tails", [2, 2]), ("retreat", "tails", [1, 2])],
)
def test_ct20_the_aggressor_tosses_first_and_then_the_other(kind, side, crews):
    sea = at_sea().do("fight", rival=BLUE).do(kind, side)
    assert [ship.crew for ship in sea.ships] == crews
    assert (sea.turn, sea.foe, sea.may) == (BLUE, RED, {"attack", "retreat"})


def test_ct21_the_victor_takes_the_treasure():
    sea = fleeing({"at": "C6"}, to="C6").do("fight", rival=RED)
    sea.do("attack", "heads").do("attack", "tails").do("attack", "heads")

    assert (sea.carrier, sea.ships[RED].at) == (BLUE, "I6")
    assert tallies(sea.match) | {"peeks": None} == {
        "tosses": (1, 2), "heads": (0, 2), "loot": (0, 0), "fights won": (0, 1),
        "ships lost": (1, 0), "peeks": None,
    }  # fmt: skip


def test_ct22_a_free_turn_comes_at_once_starts_no_fight_and_then_the_order_resumes():
    sea = at_sea(players=3).do("fight", rival=GREEN).do("attack", "tails").do("retreat", "heads")
    assert (sea.turn, sea.is_free_turn, sea.speed) == (GREEN, True, 3)
    with refused("CT-22"):
        sea.do("fight", rival=RED)
    assert (sea.wait().turn, sea.is_free_turn) == (BLUE, False)


def test_ct22_a_free_turn_brings_no_wave():
    sea = fleeing({"at": "C6"}, to="C6").do("fight", rival=RED).do("attack", "tails")
    assert sea.do("retreat", "heads").wait().sunken == ("island",)


def test_ct23_the_wave_starts_as_the_treasure_leaves_and_keeps_to_that_players_turns():
    assert at_sea({"at": "A6"}).arrange(carrier=RED).wait(2).sunken == ()
    sea = fleeing({"at": "C5"}, to="D6")
    assert sea.sunken == ("island",)
    assert sea.wait().sunken == ("island",)
    assert (sea.wait().sunken, sea.ships[BLUE].at) == (("island", "lagoon"), "I6")


def test_ct24_pieces_sink_singly_and_lose_their_contents():
    sea = fleeing(rock="E4", timber="C4").arrange(carrier=None, adrift="J9")
    sea.arrange(ships=(Ship(2, 3, "J10"),) * 2).wait(2 * 5)

    assert " ".join(sea.sunken) == "island lagoon west_bank east_bank home_water west_channel"
    assert (sea.environment, sea.loot) == ({}, {})


def test_ct24_after_leaving_in_a_free_turn_the_wave_waits_for_a_regular_one():
    sea = at_sea({"at": "B6"}, {"at": "A6"}).arrange(carrier=BLUE).do("fight", rival=BLUE)
    sea.do("attack", "tails").do("retreat", "heads").sail("D6")
    assert (sea.sunken, sea.turn) == ((), BLUE)
    assert sea.wait().sunken == ("island",)


def test_ct24_the_wave_keeps_time_for_a_player_who_is_out():
    sea = fleeing().arrange(ships=(Ship(0, 0, None), Ship(2, 3, "J8")), carrier=BLUE)
    assert (len(sea.wait(2).sunken), sea.turn) == (3, BLUE)


@pytest.mark.parametrize(("hazard", "lack"), [("piranhas", "crew"), ("whirlpool", "timber")])
def test_ct25_ct26_a_wreck_drops_the_treasure_and_starts_again_as_first_built(hazard, lack):
    sea = at_sea({"at": "G6", lack: 1}, **{hazard: "F6"}).arrange(carrier=RED, timekeeper=BLUE)

    sea.sail("F6", "tails")

    assert (sea.ships[RED], sea.turn) == (Ship(2, 3, "I6"), BLUE)
    assert (sea.carrier, sea.treasure) == (None, "F6")
    assert sea.sail("F6").carrier == BLUE


def test_ct26_once_the_start_has_sunk_a_lost_ship_is_out():
    sea = fleeing(players=3).arrange(ships=(Ship(2, 3, "J8"), Ship(2, 3, "I6"), Ship(2, 3, "J8")))

    sea.wait(2 + 3 * 3 + 1)

    assert (sea.ships[BLUE].at, sea.turn) == (None, GREEN)
    assert sea.log[-1] == "The start has sunk, so Blue is out."


def test_ct27_ct28_only_the_carrier_leaves_by_an_exit_and_wins():
    assert not at_sea({"at": "J3"}).sail("J2").match.over
    sea = at_sea({"at": "J3"}).arrange(carrier=RED, timekeeper=RED)
    assert sea.sail("J2").match.winners == (RED,)


def test_ct27_nobody_wins_if_the_wave_takes_the_carrier():
    sea = fleeing().wait(2)
    assert (sea.match.winners, sea.treasure) == ((), None)
    assert sea.log[-2:] == ["The treasure sinks for ever.", "Nobody wins."]


def test_ct28_winning_the_treasure_on_an_exit_wins_the_game():
    sea = at_sea({"at": "J9"}, {"at": "J9", "crew": 1}).arrange(carrier=BLUE, timekeeper=BLUE)
    assert sea.do("fight", rival=BLUE).do("attack", "heads").match.winners == (RED,)


def test_ct28_nobody_wins_if_the_treasure_sinks_or_every_ship_is_out():
    adrift = fleeing(to="D6").arrange(carrier=None, adrift="C4")
    assert adrift.wait(2).match.winners == ()

    stranded = fleeing().arrange(carrier=None, adrift="J8", ships=(Ship(2, 3, "I6"),) * 2)
    assert (stranded.wait(2 * 4).match.winners, stranded.treasure) == ((), "J8")


def test_ct29_the_fast_wave_takes_four_turns():
    sea = fleeing(fast_wave=True).arrange(ships=(Ship(2, 3, "J8"),) * 2)
    assert [len(sea.wait(2).sunken) for _ in range(3)] == [2, 4, 7]
    assert sea.match.winners == ()


def test_ct30_a_quick_chart_is_laid_by_chance_and_by_the_rules():
    sea = Sea(quick_chart=True)
    chart = sea.match.draw_due.draw(Random(0))
    for spoilt in (chart[1:], (Laid("whirlpool", "I6"), *chart[1:]), (*chart, chart[-1]), "chart"):
        with refused("chart|CT-4"):
            sea.comes_up(spoilt)

    sea.comes_up(chart)

    assert (sea.phase, len(sea.environment), len(sea.loot)) == ("build", 17, 8)


def test_the_bot_beats_a_random_player_nine_times_in_ten():
    duels = [play_out(GAME, 2, seed, bots=[seed % 2], quick_chart=True) for seed in range(40)]
    assert sum(duel.winners == (seed % 2,) for seed, duel in enumerate(duels)) >= 36
