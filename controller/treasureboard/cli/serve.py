"""`treasureboard serve`."""

import gc
import logging
import os
import signal
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from treasureboard.cli.errors import UserError, user_errors

if TYPE_CHECKING:
    from treasureboard.app import Service
    from treasureboard.match.match import Match

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


@click.command()
@click.option("--sim", is_flag=True, help="Use the simulated board.")
@click.option("--no-board", is_flag=True, help="Play on screens alone.")
@click.option("--seed", type=int, help="Make chance repeatable. Not with a real board.")
@click.option("--host", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), help="The port, or 0 for any free one.")
@click.option("--data-dir", type=Path, help="Where matches are kept.")
@click.option("--config", type=Path, help="The settings file.")
def serve(
    sim: bool,
    no_board: bool,
    seed: int | None,
    host: str | None,
    port: int | None,
    data_dir: Path | None,
    config: Path | None,
) -> None:
    """Referee the board and serve its pages."""
    # Starting makes many objects and no garbage, so looking for garbage would only slow it.
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)

    from treasureboard.app import Plan, Service
    from treasureboard.drivers.errors import DeviceError
    from treasureboard.scheduler import RealTime
    from treasureboard.settings import (
        SettingsError,
        load_settings,
        usual_data_folder,
        usual_settings_file,
    )
    from treasureboard.storage.database import DataFolderError
    from treasureboard.system.restart import Handover, start_again, take_handover
    from treasureboard.system.watchdog import Watchdog
    from treasureboard_web import server
    from treasureboard_web.codes import Codes

    if sim and no_board:
        raise UserError("--sim and --no-board cannot go together. Choose one.")
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s: %(message)s")

    with user_errors(SettingsError, server.ListenError, DeviceError, DataFolderError):
        settings = load_settings(config)
        board = "simulated" if sim else "none" if no_board else settings.board.kind
        if seed is not None and board == "real":
            raise UserError("A real board is never seeded. Drop --seed, or add --sim.")
        web, time, handover = settings.web, RealTime(), take_handover()
        port = (web.port if port is None else port) or (handover.port if handover else 0)
        with server.listen(host or web.host, port) as listener:
            host, port = listener.getsockname()[:2]
            plan = Plan(
                board=board,
                folder=(data_dir or usual_data_folder(board == "simulated")).absolute(),
                settings=replace(settings, web=replace(web, host=host, port=port)),
                seed=seed,
                settings_file=config or usual_settings_file(),
                check_the_file=partial(load_settings, config),
                codes=Codes(handover.join_code, handover.host_code) if handover else None,
                trouble=handover.trouble if handover else None,
            )
            with Service(plan, time) as service:
                app = service.web_app()
                _stop_on_signals(service)
                _announce(service)
                watchdog = Watchdog(os.environ, partial(time.steps, service.vital_loops))
                time.start([watchdog])
                watchdog.report_ready(f"Listening on port {port}")
                if handover:
                    watchdog.report_restarted()
                gc.freeze()
                gc.enable()
                server.serve(app, listener, until=lambda: service.is_restarting)
                listener.close()
                watchdog.allow_for_a_restart()
                service.client.snapshots.close()
    click.echo("Restarting.")
    start_again(Handover(port, service.codes.join, service.codes.host, service.restart_trouble))


def _stop_on_signals(service: "Service") -> None:
    def stop(*_: object) -> None:
        # A second signal must not cut the switching off short.
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        service.switch_off()
        # This gives each event stream a clean end.
        service.client.snapshots.close()
        raise SystemExit(0)

    for number in _STOP_SIGNALS:
        signal.signal(number, stop)


def _announce(service: "Service") -> None:
    from treasureboard_web import addresses

    web = service.settings.web
    here = addresses.url_on_this_machine(web.host, web.port)
    click.echo(f"Treasureboard is at {here}")
    if address := addresses.address_for_phones(web.host):
        click.echo(f"Other devices on this network reach it at {addresses.url(address, web.port)}")
    click.echo(f"Host code: {service.codes.host}")
    if service.simulator:
        click.echo(
            f"\nThe board is simulated. {_how_to_play(service.client.latest.match, here)}\n"
            f"The board itself is at {here}workbench\n"
            "Ctrl+C stops Treasureboard."
        )


def _how_to_play(match: "Match | None", address: str) -> str:
    if match is None:
        return f'To play, open {address} and click "Try a match".'
    if match.over:
        return f'To play, open {address} and click "Choose again", then "Try a match".'
    return f'Your last match carries on at {address}\nTo start afresh, click "Abandon" there.'
