"""What the table is told aloud: the news, and then what to do next."""

import pytest

from tests.referee.listening import heard_during
from treasureboard.referee.report import You
from treasureboard.referee.requests import PutMatchAside, TakeSeat, TakeUpMatch

WHAT_TO_DO = "Red, you rolled south. Dig at Bravo 3 or Charlie 3."
A_FAULT = "Something is wrong. Look at the status page."


def number(scene):
    return scene.state["said"]["number"]


def test_a_roll_is_told_and_then_what_to_do(hunt):
    before = number(hunt)

    hunt.roll("S")

    assert number(hunt) == before + 1
    assert "south" in hunt.said
    assert hunt.said.index("south") < hunt.said.rindex("lid")


def test_squares_are_said_with_a_word_for_the_row(rolled):
    rolled.hands.lift_lid("E5")

    assert "No peeking!" in rolled.said
    assert "Echo 5" in rolled.said
    assert rolled.state["said"]["problem"]


def test_a_still_table_is_told_nothing_more(rolled):
    before = rolled.state["said"]

    rolled.wait(2)

    assert rolled.state["said"] == before
    assert not before["problem"]


def test_a_find_stays_in_the_words_when_the_lid_goes_straight_back(rolled):
    rolled.hands.lift_lid("B3")
    news = rolled._service.client.latest.utterance.news[0]

    rolled.hands.take_coin("B3", ms=200)
    rolled.hands.shut_lid("B3")

    assert "Blue" in rolled.said
    assert news in rolled.said


@pytest.mark.pins
def test_nothing_is_said_of_a_roll_until_the_die_has_landed(hunt):
    before = number(hunt)
    hunt.next_roll("S")
    hunt._simulator.scripts.play(hunt._simulator.hands.press("roll"))

    hunt.wait(0.3)
    assert (hunt.board.die, number(hunt)) == (None, before)

    hunt.wait(1)
    assert "south" in hunt.said


def test_a_restart_says_what_to_do_and_reads_out_no_log(rolled):
    instruction = rolled._service.client.latest.utterance.instruction

    rolled.restart()

    assert rolled.said.endswith(f"Red, you rolled south. {instruction}")
    assert "rolls" not in rolled.said


def test_the_name_and_the_roll_are_said_again_after_a_peek(rolled):
    rolled.wait(2)
    rolled.hands.lift_lid("E5")
    assert "rolled" not in rolled.said

    rolled.hands.shut_lid("E5")

    assert rolled.said.endswith(WHAT_TO_DO)


def test_the_name_and_the_roll_are_said_again_after_an_undo(rolled):
    rolled.hands.press("ok", "ok")
    rolled.wait(2)

    rolled.hands.hold("back")

    assert rolled.said == f"That is taken back. {WHAT_TO_DO}"


def test_a_stray_press_is_told_only_what_to_do_and_no_answer_is_repeated(rolled):
    news = rolled.said
    rolled.hands.hold("roll+next")
    rolled.wait(1)

    rolled.hands.press("roll")
    assert rolled.said == WHAT_TO_DO

    rolled.hands.hold("roll+ok")
    assert rolled.said == news


def test_holding_back_says_why_nothing_is_taken_back(hunt):
    hunt.hands.hold("back")
    assert hunt.said.startswith("There is nothing to take back.")

    hunt.roll("S")
    hunt.hands.hold("back")
    assert hunt.said.startswith("It is too late to take that back.")


def test_a_lid_that_is_held_off_is_asked_for_before_its_sensor_is_doubted(rolled):
    rolled.hands.lift_lid("C3")

    rolled.wait(9)

    assert rolled.said.startswith("A lid is still off. Put the lid back.")


def test_a_match_that_is_taken_up_reads_out_no_log(rolled):
    match_id = rolled.match.id
    rolled._service.client.ask(PutMatchAside())
    rolled.wait(2)

    rolled._service.client.ask(TakeUpMatch(match_id))

    assert rolled.said.startswith("Treasure Hunt goes on.")
    assert "rolls" not in rolled.said


def test_news_that_changes_nothing_comes_without_the_old_instruction(hunt):
    hunt.wait(2)

    hunt._service.client.ask(TakeSeat(hunt.match.id, 1, "hash"))

    assert hunt.said == "Blue sits down."


def test_the_last_words_can_be_heard_again(rolled):
    rolled.wait(1)
    before, step = rolled.state["said"], rolled.match.step

    rolled.hands.hold("roll+ok")

    assert rolled.state["said"] == before | {"number": before["number"] + 1}
    assert rolled.match.step == step


def test_asking_again_when_a_roll_is_due_does_not_roll(hunt):
    before = number(hunt)

    hunt.hands.hold("roll+ok")
    hunt.hands.hold("roll+ok")

    assert (number(hunt), hunt.board.die_throws) == (before + 2, 0)


@pytest.mark.parametrize(
    ("face", "words"), [("N", "North."), ("1", "The die shows 1."), ("tails", "Tails.")]
)
def test_a_throw_between_matches_is_said(scene, face, words):
    scene.wait(2)
    scene.next_roll(face)

    (scene.hands.hold if face == "tails" else scene.hands.press)("roll")

    assert scene.said == words


@pytest.mark.scene(board=False)
def test_a_match_on_screens_is_spoken_and_a_bots_turn_comes_whole(scene):
    scene.start_treasure_hunt(play="screens", bots=[1])
    while scene.match.to_act == [0]:
        assert scene.said.endswith("Red, your turn.")
        scene._post("/api/actions", step=scene.match.step, action=scene.match.actions[0])
    before = number(scene)

    heard = heard_during(scene, 2.5)

    assert scene.match.to_act == [0]
    assert max(heard) == before + 1
    assert "Blue rolls" in scene.said
    assert scene.said.endswith("Red, your turn.")


@pytest.mark.scene(settings={"table": {"language": "es"}})
def test_the_words_are_in_the_tables_language_whatever_the_readers(scene):
    said = scene.http.get("/api/state?lang=de").json["said"]

    assert said == scene.http.get("/api/state").json["said"]
    assert said["language"] == "es"


def test_a_new_language_is_spoken_at_once(hunt):
    before = number(hunt)

    hunt._service.editor.change({"table": {"language": "de"}})

    assert (hunt.state["said"]["language"], number(hunt)) == ("de", before + 1)


def test_every_seat_is_sent_the_same_words(rolled):
    latest = rolled._service.client.latest

    assert {latest.report(You(seat, host=False)).said.text for seat in (0, 1)} == {rolled.said}


@pytest.mark.pins
@pytest.mark.long
def test_a_fault_that_comes_and_goes_is_told_once_and_without_its_details(hunt):
    hunt.wait(2)
    heard = {}
    for on in (True, False, True):
        hunt.fault("unplug_pico", on=on)
        heard |= heard_during(hunt, 3)

    assert hunt.board.faults
    assert sum(A_FAULT in it.news for it in heard.values()) == 1
