"""How to run the firmware under MicroPython's unix port."""

import shutil
from pathlib import Path

import pytest

import treasureboard_pico

MICROPYTHON = shutil.which("micropython")
FIRMWARE = Path(treasureboard_pico.__file__).parent
STAND_INS = Path(__file__).with_name("stand_ins")
COMMAND = [MICROPYTHON, "-X", "heapsize=200k"]
ENVIRONMENT = {"MICROPYPATH": f"{STAND_INS}:{FIRMWARE.parent}"}
DEADLINE_SECONDS = 30
"""These tests run in real time. The deadline only keeps a failure from hanging."""

needs_micropython = pytest.mark.skipif(
    MICROPYTHON is None,
    reason="needs MicroPython's unix port on PATH: "
    "micromamba create -p DIR -c conda-forge micropython",
)
