"""`treasureboard demo`."""

import tempfile
from pathlib import Path

import click

from treasureboard.cli.errors import user_errors

_SECONDS_A_FRAME = 0.08


@click.command()
@click.option("--game", "game_id", help="The game's id.  [default: the one that the buttons start]")
@click.option("--preset", help="as-designed, standard or quick.  [default: standard]")
@click.option("--players", type=int, help="How many play.  [default: four, if the game allows]")
@click.option("--seed", type=int, help="Play the same match again.")
@click.option("--fast", is_flag=True, help="Skip the waiting.")
@click.option("--config", type=Path, help="A settings file, for its board.  [default: the kit]")
def demo(
    game_id: str | None,
    preset: str | None,
    players: int | None,
    seed: int | None,
    fast: bool,
    config: Path | None,
) -> None:
    """Watch simulated people play a whole match through the simulated pins."""
    from treasureboard.app import Plan, Service
    from treasureboard.board.seats import players_by_colour
    from treasureboard.cli.demo_terminal import DemoTerminal
    from treasureboard.drivers.errors import DeviceError
    from treasureboard.games.presets import UnknownPresetError, preset_options
    from treasureboard.games.registry import GAMES, HOUSE_GAME
    from treasureboard.match.refusals import RefusedError
    from treasureboard.referee.match_setup import check_player_count, find_game
    from treasureboard.referee.requests import StartMatch
    from treasureboard.scheduler import RealTime, SimulatedTime
    from treasureboard.settings import Settings, SettingsError, load_settings

    with user_errors(RefusedError, SettingsError, UnknownPresetError):
        settings = load_settings(config) if config else Settings()
        game = find_game(game_id or HOUSE_GAME.id, GAMES)
        options = preset_options(game.presets, preset)
        if players is None:
            players = min(max(4, game.min_players), game.max_players)
        check_player_count(game, players)

    # The match always runs on the simulated clock, so a seed gives the same one at any speed.
    time, pace = SimulatedTime(), RealTime()
    with (
        user_errors(RefusedError, DeviceError),
        tempfile.TemporaryDirectory(prefix="treasureboard-") as folder,
        Service(
            Plan(board="simulated", folder=Path(folder), settings=settings, seed=seed), time
        ) as service,
    ):
        simulator = service.simulator
        assert simulator is not None
        service.client.ask(StartMatch(game.id, "board", players_by_colour(players), options))
        people = simulator.players(game.id)
        playing = simulator.scripts.play(people.play())
        with DemoTerminal(game, simulator, people) as terminal:
            while not playing.done():
                next_frame = pace.now() + _SECONDS_A_FRAME
                time.sleep(1.0 if fast else _SECONDS_A_FRAME)
                terminal.show(service.client.latest)
                if not fast:
                    pace.sleep(max(0.0, next_frame - pace.now()))
            playing.result()
            terminal.finish(service.client.latest)
