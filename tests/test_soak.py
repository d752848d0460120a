"""A quick share of the soak, and proof that its audit can fail."""

from itertools import pairwise
from pathlib import Path
from statistics import median

import pytest

from treasureboard.board import prompts
from treasureboard.games.registry import HOUSE_GAME
from treasureboard.referee import coin_checks, doubts, lid_checks, match_watcher
from treasureboard.sensing import lids
from treasureboard.sensing.wells import WellFilter
from treasureboard.settings import Settings, load_settings
from treasureboard.sim.faults import Fault
from treasureboard.sim.people.lookup import clumsy_players
from treasureboard.soak.run import Run, smallest_kit, soak, soaking
from treasureboard_games.treasure_hunt.at_table import digging

pytestmark = pytest.mark.long

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture(autouse=True)
def short_patience(monkeypatch):
    """No turn of these seeds comes near it, and a stuck one is found out sooner."""
    monkeypatch.setattr("treasureboard.soak.run._STUCK_AFTER", 100.0)


@pytest.mark.parametrize("game", clumsy_players())
@pytest.mark.parametrize(("turns", "through_pins"), [(250, False), (40, True)])
def test_the_referee_keeps_its_head(game, turns, through_pins):
    # With seed 0, The Gold Bug's short run is one match with a lasting fault, and has no slips.
    seed = int(game == "gold-bug" and through_pins)
    tally = soak(Run(game, seed, turns=turns, through_pins=through_pins))

    assert tally.examples == []
    assert tally.passes
    assert tally.turns == turns
    assert min(tally.peeks, tally.faults, tally.clean_turns) > 0


@pytest.mark.parametrize("game", clumsy_players())
@pytest.mark.parametrize(
    ("frame_seconds", "turns", "through_pins"),
    [(0.12, 350, False), (0.12, 75, True), (0.025, 80, False)],
)
def test_it_keeps_its_head_with_slow_or_quick_frames(game, frame_seconds, turns, through_pins):
    seed = int(not through_pins or game == "gold-bug")
    tally = soak(Run(game, seed, turns, through_pins, frame_seconds=frame_seconds))

    assert (tally.examples, tally.turns) == ([], turns)
    assert min(tally.peeks, tally.faults, tally.clean_turns) > 0


@pytest.mark.parametrize("game", ["treasure-hunt", "gem-hunter"])
@pytest.mark.parametrize("weekend", [False, True], ids=["kit", "weekend"])
def test_it_keeps_its_head_over_quick_matches(game, weekend):
    settings = load_settings(EXAMPLES / "weekend.toml") if weekend else Settings()
    tally = soak(Run(game, 0, turns=150, settings=settings, preset="quick"))

    assert (tally.examples, tally.turns) == ([], 150)
    assert tally.matches > 4


@pytest.mark.parametrize("through_pins", [False, True])
def test_the_frames_really_come_at_the_pace_that_was_asked_for(monkeypatch, through_pins):
    times, scan = [], WellFilter.scan
    monkeypatch.setattr(
        WellFilter,
        "scan",
        lambda wells, frame: times.append(frame.sampled_at) or scan(wells, frame),
    )

    soak(Run(HOUSE_GAME.id, 0, 2, through_pins, frame_seconds=0.12))

    assert median(later - earlier for earlier, later in pairwise(times)) == pytest.approx(
        0.12, 0.01
    )


@pytest.mark.parametrize("game", clumsy_players())
def test_the_memory_run_takes_a_board_that_the_game_fits(game):
    assert soak(Run(game, seed=0, turns=1, settings=smallest_kit(game))).turns == 1


@property
def take_a_lid_for_the_tray(verdict, shut=lid_checks.Verdict.prompt.fget):
    return prompts.DOCK_TRAY("Dock the tray.") if verdict.undecided else shut(verdict)


def name_the_missing_coin(watch, readings, expected):
    return prompts.COIN_MISSING(f"Look in {min(expected.coins)}.") if watch.wrong else None


@pytest.mark.parametrize(
    ("part", "name", "flaw", "finding"),
    [
        (lids, "_SHORTEST_LIFT", 0.2, "missed_peeks"),
        (lids, "_CERTAIN_AFTER", 0.0, "wrong_records"),
        (match_watcher, "LidCheck", lambda dig, check=match_watcher.LidCheck: check(1e9), "stuck"),
        (lid_checks.Verdict, "prompt", take_a_lid_for_the_tray, "needless_prompts"),
        (coin_checks.CoinCheck, "prompt", name_the_missing_coin, "given_away"),
        (lid_checks, "SETTING_STRAIGHT", 0.0, "wrong_records"),
    ],
)
def test_a_flawed_referee_is_found_out(monkeypatch, part, name, flaw, finding):
    monkeypatch.setattr(part, name, flaw)

    tally = soak(Run(HOUSE_GAME.id, seed=0, turns=120))

    assert getattr(tally, finding) > 0
    assert not tally.passes


@pytest.mark.parametrize(
    ("board", "game", "turns", "through_pins"),
    [
        *(
            ("weekend", game, 150, False)
            for game in ("treasure-hunt", "gem-hunter", "buried-treasure")
        ),
        *((example.stem, "treasure-hunt", 30, True) for example in sorted(EXAMPLES.glob("*.toml"))),
    ],
)
def test_it_keeps_its_head_on_other_boards(board, game, turns, through_pins):
    settings = load_settings(EXAMPLES / f"{board}.toml")
    # With seed 0, nobody peeks in this board's first 30 turns.
    turns *= 2 if board == "shift-registers" else 1
    tally = soak(Run(game, 0, turns, through_pins, settings))

    assert (tally.examples, tally.turns) == ([], turns)
    assert min(tally.peeks, tally.faults, tally.clean_turns) > 0


def test_a_referee_that_takes_a_coin_which_was_left_is_found_out(monkeypatch):
    monkeypatch.setattr(
        digging, "_was_taken", lambda _, situation, *__: situation.state.phase == "take"
    )

    tally = soak(Run(HOUSE_GAME.id, 0, 400, settings=load_settings(EXAMPLES / "weekend.toml")))

    assert tally.wrong_records > 0


@pytest.mark.parametrize("game", ["treasure-hunt", "gem-hunter"])
@pytest.mark.parametrize(
    "fault", ["dead_reed", "stuck_reed", "dead_cover_reed", "break_reed_cable", "unplug_pico"]
)
def test_the_buttons_finish_a_match_with_a_fault_that_never_goes(game, fault):
    with soaking(Run(game, seed=0, turns=2000, lasting_fault=Fault(fault))) as under_way:
        under_way.play_a_match()

    assert (under_way.tally.examples, under_way.tally.finished_with_a_fault) == ([], 1)


def test_a_referee_that_never_doubts_a_reed_is_found_out(monkeypatch):
    monkeypatch.setattr(doubts, "_DOUBT_AFTER", 1e9)

    assert soak(Run(HOUSE_GAME.id, 0, 60, lasting_fault=Fault.DEAD_REED)).stuck > 0


def test_a_referee_that_ignores_the_childs_coins_is_found_out(monkeypatch):
    monkeypatch.setattr(coin_checks, "differences", lambda *_: frozenset())
    monkeypatch.setattr("treasureboard.soak.turns._SHARE_OF_TURNS_WITH_A_CHILD", 1.0)
    monkeypatch.setattr("treasureboard.soak.run._SHARE_WITH_A_LASTING_FAULT", 0.0)

    assert soak(Run(HOUSE_GAME.id, seed=0, turns=60)).silent_differences > 0
