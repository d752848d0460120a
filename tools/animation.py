"""Makes the README's animation: one turn of Treasure Hunt, played on the simulated board.

Each frame is a screenshot of the workbench, beside the words that the board spoke at that moment.
It needs the `dev` extra and Chromium.
"""

import shutil
import textwrap
import time
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import Page, sync_playwright

from tools.power_cuts.process import Process

_COINS = ["B1", "B3", "B5", "C2", "D5", "E2", "E4"]
_INLAND = {"A3": ("S", "B3"), "F4": ("N", "E4")}
"""From each home: a roll that leads inland, and the coin's square one step along."""
_SIZE = (900, 440)
_SEA, _GOLD, _PAPER, _MIST = "#0b3545", "#fcd370", "#fbf0d6", "#a9c7cf"
_SETTLING_SECONDS = 2.5
"""Longer than a throw takes, and than the second in which spoken news may be overtaken."""


def play_a_turn(service: Process) -> Iterator[str]:
    """Yield what the player has done, after each step of the turn."""

    def hands(do: str, **fields: object) -> None:
        service.ask("POST", "/api/sim", do=do, **fields)

    players = [{"name": "Red"}, {"name": "Blue"}]
    service.ask("POST", "/api/match", game="treasure-hunt", play="board", players=players)
    hands("shake", side=6, coins=_COINS)
    time.sleep(_SETTLING_SECONDS)

    view = service.ask("GET", "/api/state")["match"]["view"]
    home = view["homes"][view["turn"]]
    face, square = _INLAND[home]
    hands("next_roll", face=face)
    hands("press", button="roll")
    yield "Press Roll."

    hands("move_pawn", **{"from": home, "to": square})
    yield "Move to a lit square."

    hands("lift_lid", square=square)
    yield "Lift its lid."

    hands("take_coin", square=square)
    hands("shut_lid", square=square)
    yield "Take the coin, and shut the lid."


def _frame(service: Process, page: Page, number: int, done: str) -> Image.Image:
    time.sleep(_SETTLING_SECONDS)
    said = service.ask("GET", "/api/state")["said"]["text"]
    board = Image.open(BytesIO(page.locator(".box").screenshot()))
    board.thumbnail((_SIZE[0], _SIZE[1] - 20), Image.Resampling.LANCZOS)

    frame = Image.new("RGB", _SIZE, _SEA)
    frame.paste(board, (10, 10))
    pen, left = ImageDraw.Draw(frame), board.width + 36
    for top, words, size, colour in (
        (30, f"{number}. {done}", 28, _GOLD),
        (140, "The board says:", 18, _MIST),
        (170, f"“{said}”", 24, _PAPER),
    ):
        # A letter is about half as wide as it is high.
        lines = textwrap.fill(words, 2 * (_SIZE[0] - left - 10) // size)
        pen.text((left, top), lines, colour, ImageFont.load_default(size), spacing=8)
    return frame


@click.command()
@click.argument("gif", type=click.Path(path_type=Path), default="docs/images/turn.gif")
def main(gif: Path) -> None:
    chromium = shutil.which("chromium-headless-shell")
    if chromium is None:
        raise click.ClickException("This needs Chromium: sudo apt install chromium-headless-shell")
    with (
        TemporaryDirectory() as folder,
        Process(Path(folder), seed=1, environment={}, unsynced=False) as service,
        sync_playwright() as playwright,
    ):
        service.wait_until_serving()
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1600, "height": 900}, reduced_motion="reduce")
        page.goto(f"{service.url}/workbench")
        frames = [_frame(service, page, *step) for step in enumerate(play_a_turn(service), start=1)]
    frames[0].save(gif, save_all=True, append_images=frames[1:], duration=4000, loop=0)
    click.echo(f"Wrote {gif}: {len(frames)} frames, {gif.stat().st_size // 1000} kB.")


if __name__ == "__main__":
    main()
