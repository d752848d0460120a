"""What a helping process does first, so that it never competes with the service."""

import os
from contextlib import suppress
from pathlib import Path

_NICENESS = 10


def give_way_to_the_referee() -> None:
    """Be the last to get a core, and the first to be killed if memory runs out."""
    with suppress(OSError):
        os.nice(_NICENESS)
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
