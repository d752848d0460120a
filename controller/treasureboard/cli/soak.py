"""`treasureboard soak`."""

import os
from pathlib import Path

import click

from treasureboard.cli.errors import UserError, user_errors

# Each run has a seed and a referee of its own, so a finding can be met again in seconds.
_TURNS_A_RUN = 1000


@click.command()
@click.option(
    "--game", help="The game's id.  [default: each that the board reads from its sensors]"
)
@click.option("--preset", help="as-designed, standard or quick.  [default: standard]")
@click.option("--turns", type=click.IntRange(1), default=2000, show_default=True)
@click.option("--through-pins", is_flag=True, help="Use the pins, firmware and serial port.")
@click.option(
    "--frame-ms",
    type=click.IntRange(10, 400),
    help="Have the Pico take this long over a frame. Through the pins it can only be slowed.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Of the first run.")
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count(), help="Runs at a time.")
@click.option("--hours", type=click.IntRange(1), help="Watch memory for this long instead.")
@click.option("--config", type=Path, help="A settings file, for its board.  [default: the kit]")
def soak(
    game: str | None,
    preset: str | None,
    turns: int,
    through_pins: bool,
    frame_ms: int | None,
    seed: int,
    jobs: int,
    hours: int | None,
    config: Path | None,
) -> None:
    """Hold the referee against clumsy simulated hands and faulty sensors.

    Exits with 1 if it finds the referee wanting.
    """
    from concurrent.futures import ProcessPoolExecutor
    from dataclasses import asdict

    from treasureboard.board.seats import players_by_colour
    from treasureboard.drivers.errors import DeviceError
    from treasureboard.games.presets import UnknownPresetError, preset_options
    from treasureboard.games.registry import GAMES
    from treasureboard.match.entries import MatchSetup
    from treasureboard.match.refusals import RefusedError
    from treasureboard.referee.match_setup import checked_setup, why_not_on
    from treasureboard.settings import Settings, SettingsError, load_settings
    from treasureboard.sim.people.lookup import clumsy_players
    from treasureboard.soak import run
    from treasureboard.soak.auditor import Tally

    if game not in (None, *clumsy_players()):
        raise UserError(f"{game!r} cannot be soaked. Choose from {', '.join(clumsy_players())}.")
    with user_errors(SettingsError):
        settings = load_settings(config) if config else Settings()
    board = settings.build.description
    if game and (objection := why_not_on(board, GAMES[game])):
        raise UserError(f"{game} cannot be played on the board of {config}. {objection}")
    games = [game] if game else [g for g in clumsy_players() if not why_not_on(board, GAMES[g])]
    with user_errors(UnknownPresetError, RefusedError):
        for each in games:
            options = preset_options(GAMES[each].presets, preset)
            players = players_by_colour(GAMES[each].min_players)
            checked_setup(MatchSetup(each, "board", players, options), GAMES, board)
    frame = frame_ms / 1000 if frame_ms else None
    if hours:
        settings = settings if config or preset else run.smallest_kit(games[0])
        by_hour = run.peak_memory_by_hour(games[0], seed, hours, settings, frame, preset)
        for tally, mib, blocks in by_hour:
            played = f"{tally.simulated_seconds / 3600:.1f} h, {tally.turns:,} turns"
            click.echo(f"{played}: peak {mib:.1f} MiB, {blocks:,} blocks allocated")
        for example in tally.examples:
            click.echo(example, err=True)
        raise SystemExit(not tally.passes)

    passes = True
    with user_errors(DeviceError), ProcessPoolExecutor(jobs) as pool:
        for each in games:
            runs = [
                run.Run(
                    each,
                    seed + number,
                    min(_TURNS_A_RUN, turns - done),
                    through_pins,
                    settings,
                    frame_seconds=frame,
                    preset=preset,
                )
                for number, done in enumerate(range(0, turns, _TURNS_A_RUN))
            ]
            tally = Tally()
            for found in pool.map(run.soak, runs):
                tally += found
                for example in found.examples:
                    click.echo(example, err=True)
            click.echo(each)
            for name, count in asdict(tally).items():
                if name != "examples":
                    click.echo(f"  {name.replace('_', ' '):<24}{count:>12,.0f}")
            passes &= tally.passes
    raise SystemExit(not passes)
