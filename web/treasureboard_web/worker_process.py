"""The worker's own process. For each pickled job on its socket, it sends a result and an error."""

import os
import pickle
import socket
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress

from treasureboard.system.priority import give_way_to_the_referee


def main(descriptor: str, longest_unused: str) -> None:
    give_way_to_the_referee()
    threading.Thread(target=_leave_with_the_service, daemon=True).start()
    with socket.socket(fileno=int(descriptor)) as service, suppress(EOFError, OSError):
        service.settimeout(float(longest_unused))
        with service.makefile("rb") as jobs:
            while True:
                service.sendall(_outcome_of(pickle.load(jobs)))


def _outcome_of(job: Callable[[], object]) -> bytes:
    try:
        return pickle.dumps((job(), None))
    except Exception as error:
        # A traceback is not pickled, and the service's log needs it.
        story = traceback.format_exc()
        error.add_note(story)
        try:
            outcome = pickle.dumps((None, error))
            pickle.loads(outcome)
        # An added game's own kind of error may not survive pickling.
        except Exception:
            return pickle.dumps((None, RuntimeError(story)))
        return outcome


def _leave_with_the_service() -> None:
    """Nothing is ever written to standard input. It ends when the service does, or restarts."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
