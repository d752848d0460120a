"""A user's mistake gets one message, exit status 2, and changes nothing."""

import socket

import pytest

from tests.cli.commands import mistake, run


@pytest.fixture
def serve(tmp_path):
    folder = tmp_path / "data"
    yield lambda *more: mistake(
        "serve", "--host", "127.0.0.1", "--port", 0, "--data-dir", folder, *more
    )
    assert not folder.exists()


@pytest.mark.long
def test_the_demo_plays_the_same_match_for_the_same_seed_and_ends_with_the_result(tmp_path):
    (config := tmp_path / "settings.toml").write_text("[board]\nmodules = 1\n")
    first, again = (run("demo", "--fast", "--seed", 1, "--config", config) for _ in range(2))

    def log(result):
        return [line for line in result.stdout.splitlines() if line[0].isalnum()]

    assert (first.exit_code, log(first)) == (0, log(again))
    assert first.stdout.splitlines()[-1] in {
        f"{c} wins." for c in ("Red", "Blue", "Green", "Yellow")
    }


def test_the_demo_refuses_an_unknown_game_or_a_wrong_number_of_players():
    assert "Choose from treasure-hunt" in mistake("demo", "--game", "chess")
    assert "2 to 8 players, not 9" in mistake("demo", "--players", 9)


def test_a_machine_with_no_gpio_is_pointed_to_the_simulator(serve, monkeypatch):
    def no_pi():
        raise OSError

    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", no_pi)

    assert "serve --sim" in serve()


def test_a_port_in_use_is_named(serve):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]

        assert f"Port {port} is in use" in serve("--sim", "--port", port)


def test_a_real_board_is_never_seeded(serve):
    assert "Drop --seed" in serve("--seed", 1)


def test_the_board_is_simulated_or_absent_but_not_both(serve):
    assert "Choose one" in serve("--sim", "--no-board")


def test_settings_that_are_missing_or_mistyped_are_refused_by_name(serve, tmp_path):
    file = tmp_path / "settings.toml"
    assert f"{file} cannot be read" in serve("--sim", "--config", file)

    file.write_text("[web")
    assert f"{file}: line 1, '[web', is not TOML" in serve("--sim", "--config", file)
