"""The [board] table of the settings."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from treasureboard.board.setting_marks import AT_ONCE, EVERYDAY, FILE_ONLY
from treasureboard.board.squares import Side
from treasureboard.board.tiles import MOST_RACKS

Percent = Annotated[int, Meta(ge=0, le=100, extra_json_schema={"format": "percent"})]


class BoardSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    kind: Annotated[Literal["real", "simulated", "none"], FILE_ONLY] = "real"
    """The board that `serve` uses when it is given no flag."""
    build: Literal["kit", "weekend"] = "kit"
    """Chooses the driver of each role that is not given one of its own."""
    side: Side | None = None
    """Of a board that has no trays. By default 7 for the weekend board, and else the modules'."""
    modules: Literal[1, 4] = 4
    """Of the kit. One takes the 5x5 tray, and four take any tray."""
    racks: Annotated[int, Meta(ge=0, le=MOST_RACKS)] | None = None
    """How many are plugged in, besides the reader. By default five, or with one module, none."""
    gpio: Annotated[Literal["lgpio", "RPi.GPIO"], Meta(title="GPIO library")] = "lgpio"
    """RPi.GPIO does not work on a Pi 5."""
    chip: Annotated[int, Meta(ge=0, le=255)] | None = None
    """For lgpio, the number of the header's gpiochip, if it is not to be found by its label."""
    port: Annotated[str | None, FILE_ONLY] = None
    """The Pico's serial port, if it is not to be found by its USB id."""
    volume: Annotated[Percent, EVERYDAY, AT_ONCE] = 60
    """Of the board's sound. 0 is silent."""
    brightness: Annotated[Percent, EVERYDAY, AT_ONCE] = 100
    """Of the squares' lights."""
