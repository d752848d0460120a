"""Starting the command again in the same process, so that systemd and a terminal keep hold of it.

A new interpreter opens the pins just as a first start does, and finds newly installed drivers.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from msgspec import Struct, json

_VARIABLE = "TREASUREBOARD_HANDOVER"


class Handover(Struct, frozen=True):
    """What a restart keeps, so that open pages and a shown invitation go on working."""

    port: int
    join_code: str
    host_code: str
    trouble: str | None


def start_again(handover: Handover) -> NoReturn:
    sys.stdout.flush()
    sys.stderr.flush()
    # Python's own files close by themselves. One that a C library left open could hold a pin.
    with suppress(OSError):
        for number in [int(file.name) for file in Path("/dev/fd").iterdir()]:
            with suppress(OSError):
                os.set_inheritable(number, number <= 2)
    environment = os.environ | {_VARIABLE: json.encode(handover).decode()}
    os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], environment)


def take_handover() -> Handover | None:
    """None at a first start. It is taken out of the environment, which child processes get."""
    text = os.environ.pop(_VARIABLE, None)
    return json.decode(text, type=Handover) if text else None
