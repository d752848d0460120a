"""Busted with phones, the buzzer and the clock."""

import pytest

from tests.games.at_the_board import Phone, heard
from treasureboard.board import tunes
from treasureboard_games.busted import at_table

on_screens = pytest.mark.scene(board=False)


def phones(scene, **options):
    """Start a match of four in which Red goes first."""
    scene.start_busted(4, dealer=4, **options)
    return [Phone.taking(scene, seat) for seat in range(4)]


def holder_of_the_bust(seats):
    return next(seat for seat in range(4) if "bust" in seats[seat].state["match"]["view"]["hand"])


def pause(scene, paused):
    assert scene.http.patch("/api/match", json={"paused": paused}).status_code == 200


def left(scene):
    return scene.match.seconds_left


@on_screens
def test_the_host_sees_no_hand_and_plays_for_nobody(scene):
    scene.start_busted(4, play="screens")
    assert (scene.view.hand, scene.match.actions) == (None, [])
    with pytest.raises(AssertionError, match="token"):
        scene.act("nominate", rival=1)


def test_the_buzzer_tells_a_wrong_accusation_from_a_right_one(scene):
    seats = phones(scene)
    holder = holder_of_the_bust(seats)
    for seat in range(holder + 1):
        seats[seat].do("nominate", rival=min({0, 1, 2} - {seat, holder}))
        assert heard(scene) == at_table.INNOCENT

    seats[(holder + 1) % 4].do("nominate", rival=holder)

    assert heard(scene) == at_table.BUSTED


@on_screens
def test_one_choice_in_a_stocktake_makes_no_other_stale(scene):
    seats = phones(scene, play="screens", stocktake=True)
    holder = holder_of_the_bust(seats)
    for turn in range(32):
        seats[turn % 4].do("nominate", rival=min({0, 1, 2} - {turn % 4, holder}))
    step = scene.match.step

    assert [phone.post(step, "keep", set="jade").status_code for phone in seats] == [200] * 4
    assert scene.view.round == 9


@on_screens
def test_the_clock_runs_from_the_deal_and_stands_still_in_a_pause(scene):
    scene.start_busted(4, play="screens")
    assert left(scene) == 3600
    scene.wait(10.5)
    pause(scene, True)
    scene.wait(100)
    scene.restart()
    scene.wait(20)
    assert left(scene) == 3590

    pause(scene, False)
    scene.wait(10)
    assert left(scene) == 3580


@on_screens
def test_a_restart_gives_back_five_seconds_at_most_and_the_clock_still_runs_out(scene):
    scene.start_busted(4, play="screens", minutes=1)
    scene.wait(34)
    with scene.switched_off():
        scene.wait(600)
    assert 25 <= left(scene) <= 31

    scene.wait(31)
    assert (scene.match.over, scene.match.winners, left(scene)) == (True, [], None)
    scene.restart()
    assert scene.log[-2].startswith("Time is up.")


def test_a_jump_of_the_wall_clock_takes_no_time_off(scene):
    scene.start_busted(4)
    scene.fault("clock_jump")
    scene.wait(6)
    scene.restart()
    scene.fault("clock_jump", on=False)
    assert 3590 <= left(scene) < 3600


def test_the_clock_stands_still_while_no_move_can_be_stored(scene):
    scene.start_busted(4)
    scene.fault("disk_full")
    scene.wait(6)
    stopped_at = left(scene)
    scene.wait(4)
    assert left(scene) == stopped_at

    scene.fault("disk_full", on=False)
    scene.wait(3)
    assert stopped_at - 4 <= left(scene) <= stopped_at - 2


@pytest.mark.scene(board=False, settings={"table": {"bot_pause": 8}})
def test_storing_the_clock_does_not_interrupt_a_slow_bot(scene):
    scene.start_busted(4, bots=[0], dealer=4, play="screens")
    scene.wait(9)
    assert scene.log[1].startswith(("Red", "Gold move! Red"))


def test_the_buzzer_chimes_the_last_minute_and_mourns_the_end(scene):
    scene.start_busted(4, minutes=2)
    scene.wait(59)
    assert heard(scene) == tunes.ACCEPTED
    scene.wait(2)
    assert heard(scene) == tunes.CHIME
    scene.wait(60)
    assert heard(scene) == tunes.NOBODY_WINS


def test_simulated_people_and_a_bot_play_to_the_end(scene):
    scene.start_busted(5, bots=[2])
    scene.play_out()
    assert scene.match.winners
    assert heard(scene) == tunes.FANFARE


def test_the_voice_tells_of_a_swap_and_names_neither_card(scene):
    seats = phones(scene)
    assert holder_of_the_bust(seats) != 2
    seats[0].do("nominate", rival=2)
    seats[1].do("nominate", rival=2)
    assert scene.said.endswith("Green, your turn. You may swap first.")
    scene.wait(2)

    seats[2].do("swap", card=seats[2].state["match"]["view"]["hand"][0])

    assert scene.said == "Green swaps a card with the centre. Green, your turn."
