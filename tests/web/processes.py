"""Looking at real processes, through /proc."""

import time
from pathlib import Path

import pytest

from tests.browser.service import PATIENCE_S


def is_running(pid):
    if not Path("/proc/self").exists():
        pytest.skip("It looks at processes through /proc. Run it on Linux.")
    try:
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


def children_of(pid):
    assert is_running(pid)
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for file in lists for child in file.read_text().split()]


def wait_until(is_so):
    deadline = time.monotonic() + PATIENCE_S
    while not is_so():
        assert time.monotonic() < deadline, "It never came to be."
        time.sleep(0.01)
