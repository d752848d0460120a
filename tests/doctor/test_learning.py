"""The doctor learns a board that was wired in some other order than the picture's."""

import pytest

from tests.cli.commands import mistake, run
from tests.doctor.following import follow, order, report
from tools.scrambled_wirings import failures
from treasureboard.doctor import inputs
from treasureboard.drivers.scanner import Inputs
from treasureboard.testing import Scene

SMALL = {"board": {"build": "weekend", "side": 5}}
pytestmark = pytest.mark.scene(settings=SMALL)


def lids_seen_off(scene, square):
    scene.hands.lift_lid(square)
    seen = scene.board.open_lids
    scene.hands.shut_lid(square)
    return seen


def asked(scene):
    return report(scene)["progress"]["instruction"]["text"]


def begin_with_the_lids(scene):
    order(scene, "learn")
    scene.wait(0.1)
    order(scene, "yes")
    scene.hands.press("roll", "ok", "next", "back")


@pytest.mark.long
def test_a_scrambled_board_is_learnt_and_then_plays_a_match():
    assert list(failures("digital-wells", seed=7)) == []


def test_reversed_diodes_are_noticed_and_learnt_and_can_be_forgotten(scene):
    scene.fault("reverse_diodes")
    report(scene)
    scene.wait(1)
    assert "belong to no square. Learn the wiring" in report(scene)["checks"][-1]["text"]

    progress = follow(scene, "learn")
    assert (progress["findings"], progress["stored"]) == ([], ["buttons", "lids", "lights"])
    assert lids_seen_off(scene, "B4") == ["B4"]
    assert (scene.board.faults, report(scene)["checks"][-1]["passed"]) == ([], True)

    order(scene, "forget")
    scene.wait(1)
    assert (len(scene.board.open_lids), report(scene)["learnt"]) == (25, [])


def test_a_map_is_not_used_under_settings_that_it_was_not_learnt_under(tmp_path):
    with Scene(tmp_path, settings=SMALL) as scene:
        scene.fault("scramble_wires")
        follow(scene, "learn", only=["buttons", "lids"])
        assert report(scene)["learnt"] == ["buttons", "lids"]

    rewired = {**SMALL, "lids": {"driver": "matrix", "columns": [27, 26, 25, 24, 23]}}
    with Scene(tmp_path, settings=rewired) as scene:
        assert (report(scene)["learnt"], lids_seen_off(scene, "B4")) == ([], ["B4"])


@pytest.mark.parametrize("is_scrambled", [False, True])
def test_a_shorted_diode_is_named_by_its_square_and_nothing_is_stored(scene, is_scrambled):
    scene.fault("scramble_wires", on=is_scrambled)
    scene.fault("short_diode", "C2")

    progress = follow(scene, "learn")

    assert [finding.split(" (")[0] for finding in progress["findings"]] == ["The diode on C2"]
    assert progress["stored"] == []


def test_a_dead_reed_is_named_and_its_light_is_not_blamed_and_the_rest_is_learnt(scene):
    scene.fault("scramble_wires")
    scene.fault("dead_reed", "D2")

    (finding,) = follow(scene, "learn")["findings"]

    assert finding.startswith("No lid sensor answered on D2.")
    assert lids_seen_off(scene, "E5") == ["D2", "E5"]


def test_rewiring_under_a_running_service_raises_no_alarm_once_learning_begins(scene):
    scene.wait(0.1)
    scene.fault("reverse_diodes")
    scene.wait(1)
    assert "loose wire" in report(scene)["checks"][-1]["text"]

    begin_with_the_lids(scene)
    scene.hands.dig("A1")
    scene.hands.dig("A2")

    now = report(scene)
    assert (scene.board.faults, now["checks"][-1]["text"]) == ([], "The wiring is being learnt.")
    assert now["progress"]["instruction"]["found"] == now["levels"]["closed_reeds"] == ["A1", "A2"]
    assert (len(now["levels"]["unlearnt"]), now["levels"]["strays"]) == (23, [])


@pytest.mark.parametrize(
    ("fault", "square", "said"),
    [
        ("scramble_wires", None, "Learn the wiring"),
        ("reverse_diodes", None, "Learn the wiring"),
        ("short_diode", "C3", "The diode on C3"),
        ("break_reed_cable", None, "wire"),
        ("unplug_chip", None, "MCP23017"),
    ],
)
@pytest.mark.parametrize("procedure", ["examine", "learn"])
def test_the_simulated_maker_gets_to_the_end_whatever_is_wrong(
    tmp_path, procedure, fault, square, said
):
    expanders = {"lids": {"driver": "mcp23017", "addresses": [0x20, 0x21]}}
    with Scene(tmp_path, settings=SMALL | (expanders if fault == "unplug_chip" else {})) as scene:
        report(scene)
        scene.fault(fault, square)
        scene.wait(1)
        wiring = report(scene)["checks"][-1]

        progress = follow(scene, procedure)

    assert (wiring["passed"] is True, said in wiring["text"]) == (False, True)
    if procedure == "learn" and said == "Learn the wiring":
        assert (progress["completed"], progress["findings"]) == (True, [])
    else:
        assert progress["findings"]


def test_a_board_is_not_called_well_wired_until_it_has_been_learnt(scene):
    wiring = report(scene)["checks"][-1]

    assert (wiring["passed"], "Learn the wiring" in wiring["text"]) == (None, True)


def test_a_row_of_lids_on_the_buttons_wire_is_noticed(scene):
    doctor = scene._service.doctor
    banks, numbers = doctor._drivers.banks, doctor.numbers
    first = numbers["buttons"]["roll"]
    closed = [n for at, n in numbers["lids"].items() if at[0] != "A"] + [*range(first, first + 5)]
    scan = Inputs(0.0, dict.fromkeys(banks, sum(1 << n for n in closed)))

    assert inputs.mistakes(scan, banks, numbers, 5) == [
        f"5 closed switches belong to no square. {inputs.LEARN}"
    ]


def test_a_map_that_no_longer_fits_ends_the_command_with_advice_to_learn(tmp_path):
    (settings := tmp_path / "s.toml").write_text('[board]\nbuild = "weekend"\nside = 5')
    command = ("doctor", "--sim", "--config", settings, "--data-dir", tmp_path / "data")
    assert run(*command, "--learn", "--fault", "reverse_diodes").exit_code == 0

    result = run(*command)

    assert (result.exit_code, "is dead" in result.output) == (1, False)
    assert "FAIL 25 closed switches belong to no square. Learn" in result.output


def test_many_silent_lids_give_one_finding(scene):
    for square in "A1", "B2", "C3", "D4", "E5":
        scene.fault("dead_reed", square)

    (finding,) = follow(scene, "examine", only=["lids"])["findings"]

    assert finding.startswith("5 lid sensors do not answer, from A1 on. Check their wires.")


def test_lifting_the_wrong_lid_is_noticed_and_both_are_asked_for_again(scene):
    scene.fault("scramble_wires")
    begin_with_the_lids(scene)

    scene.hands.dig("A2")
    scene.hands.dig("A2")
    assert asked(scene).startswith("Two answers were the same, so once more: Lift the lid on A1")

    assert follow(scene, only=["lids"])["findings"] == []
    assert [lids_seen_off(scene, square) for square in ("A1", "A2")] == [["A1"], ["A2"]]


def test_a_lid_that_rocks_as_it_goes_back_does_not_answer_for_the_next(scene):
    begin_with_the_lids(scene)

    scene.hands.lift_lid("A1")
    scene.hands.shut_lid("A1", ms=100)
    scene.hands.dig("A1")

    assert asked(scene).startswith("Lift the lid on A2")


def test_a_stop_keeps_the_parts_that_were_finished_and_the_buttons_work_again(scene):
    begin_with_the_lids(scene)
    scene.hands.dig("A1")

    order(scene, "stop")
    scene.hands.press("roll")

    assert (report(scene)["learnt"], scene.board.die_throws) == (["buttons"], 1)
    assert lids_seen_off(scene, "E5") == ["E5"]


def test_the_live_grid_shows_each_lid_and_button(scene):
    scene.hands.lift_lid("C3")
    scene._simulator.sensors.push(["next"], True, scene._time.now())
    scene.wait(0.1)

    levels = report(scene)["levels"]

    assert (len(levels["closed_reeds"]), "C3" in levels["closed_reeds"]) == (24, False)
    assert (levels["pressed"], levels["halls"], levels["coins"]) == (["next"], {}, None)


def test_nothing_is_learnt_during_a_match(scene):
    scene.start_treasure_hunt()

    assert [order(scene, what).status_code for what in ("learn", "forget")] == [409, 409]


def test_the_commands_offer_only_what_the_board_has(tmp_path):
    (settings := tmp_path / "s.toml").write_text('[board]\nbuild = "weekend"\nside = 5')

    tested = run("doctor", "--sim", "--config", settings)
    learnt = run("doctor", "--sim", "--config", settings, "--learn", "--fault", "scramble_wires")

    assert (tested.exit_code, learnt.exit_code) == (0, 0)
    assert not any(word in tested.output for word in ("Pico", "tray", "Halls", "Racks", "Die"))
    assert "Stored the wiring of the buttons, lids, lights." in learnt.output
    assert "nothing to calibrate" in mistake("calibrate", "--sim", "--config", settings)
    assert "fixed by its circuit boards" in mistake("doctor", "--sim", "--learn")


def test_wiring_is_ticked_during_a_match_only_if_it_has_been_learnt(scene):
    def during_a_match():
        scene.start("treasure-hunt", play="screens")
        wiring = report(scene)["checks"][-1]
        scene.http.delete("/api/match")
        return wiring["passed"], "may be in another order" in wiring["text"]

    assert during_a_match() == (None, True)
    follow(scene, "learn", only=["buttons", "lids"])
    assert during_a_match() == (True, False)
