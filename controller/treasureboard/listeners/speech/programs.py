"""Runs the engine and the player as processes, which may be missing, hang or crash."""

import os
import signal
import threading
from collections.abc import Sequence
from contextlib import suppress
from subprocess import PIPE, Popen, TimeoutExpired

_DIES_WITHIN = 1.0


class VoiceError(Exception):
    """Its message is for the owner, and has the next step."""


class CutShortError(Exception):
    pass


class Runner:
    """Runs the programs for one sentence, in turn. Any thread may cut it short."""

    def __init__(self) -> None:
        self.is_cut_short = threading.Event()
        self._process: Popen[bytes] | None = None

    def cut_short(self) -> None:
        self.is_cut_short.set()
        if process := self._process:
            _kill(process)

    def run(
        self, command: Sequence[str], data: bytes, *, seconds: float, package: str, advice: str
    ) -> bytes:
        """`package` is the Debian package of the program, and `advice` is for any other failure."""
        program = command[0]
        try:
            process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True)
        except FileNotFoundError:
            raise VoiceError(f"{program} is missing. Run: sudo apt install {package}") from None
        except OSError as error:
            raise VoiceError(f"{program} cannot start: {error.strerror}. {advice}") from None
        self._process = process
        try:
            if self.is_cut_short.is_set():
                raise CutShortError
            output, complaint = process.communicate(data, seconds)
        except TimeoutExpired:
            raise VoiceError(f"{program} has hung. {advice}") from None
        finally:
            end(process)
        if self.is_cut_short.is_set():
            raise CutShortError
        if process.returncode:
            lines = complaint.decode(errors="replace").strip().splitlines()
            why = lines[-1][:200].rstrip(".") if lines else f"status {process.returncode}"
            raise VoiceError(f"{program} has failed: {why}. {advice}")
        return output


def end(process: Popen[bytes]) -> None:
    """Kill a process that has its own session. One that is stuck in a driver is left behind."""
    _kill(process)
    with suppress(TimeoutExpired):
        process.wait(_DIES_WITHIN)
    for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
        with suppress(OSError):
            pipe.close()


def _kill(process: Popen[bytes]) -> None:
    if process.returncode is None:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
