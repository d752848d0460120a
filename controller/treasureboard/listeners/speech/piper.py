"""The engine Piper, as the service sees it: a cache, and a process that fills it."""

import select
import sys
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from subprocess import DEVNULL, PIPE, Popen

from treasureboard.listeners.speech.piper_voices import Voice, cache_folder
from treasureboard.listeners.speech.programs import Runner, VoiceError, end
from treasureboard.listeners.speech.sentence_cache import SentenceCache
from treasureboard.listeners.speech.sound import Sound

# In seconds.
PATIENCE = 1.0
"""How long the table waits for a new sentence, before espeak-ng says it."""
LONGEST_SENTENCE = 60.0
_LONGEST_START = 1800.0
_RETRY_AFTER = 60.0

_MOST_WANTED = 200
_PROCESS = [sys.executable, "-P", "-m", "treasureboard.listeners.speech.piper_process"]


class Piper:
    """A sentence that is not ready in time is still made, so that Piper says it the next time."""

    def __init__(self, voice: Voice, speed: int) -> None:
        self.voice = voice
        self.trouble: str | None = None
        self.is_ready = False
        folder, manner = cache_folder() / "sentences", f"{voice.model} {speed}"
        self._cache = SentenceCache(folder, manner)
        self._arguments = [str(it) for it in (*voice, speed, folder, manner)]
        self._wanted: deque[str] = deque(maxlen=_MOST_WANTED)
        self._seconds_a_letter = 0.0
        self._process: Popen[bytes] | None = None
        self._is_closed = False
        self._changed = threading.Condition()
        threading.Thread(target=self._run, name="Piper", daemon=True).start()

    def prepare(self, sentences: Sequence[str]) -> None:
        """Have these made before any older ones, so each is made while the one before it plays."""
        with self._changed:
            self._wanted.extendleft(reversed(sentences))
            self._changed.notify()

    def sound_of(self, words: str, runner: Runner) -> Sound | None:
        """None if it cannot be had in time. A machine that is known to be too slow never waits."""
        until = time.monotonic() + PATIENCE
        while (content := self._cache.get(words)) is None:
            is_hopeless = not self.is_ready or len(words) * self._seconds_a_letter > PATIENCE
            if is_hopeless or time.monotonic() > until or runner.is_cut_short.wait(0.01):
                return None
        try:
            return Sound.from_wav(content)
        except ValueError:
            # A power cut can leave a file empty.
            self._cache.forget(words)
            self.prepare([words])
            return None

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()
            if self._process:
                self._process.kill()

    def _run(self) -> None:
        while not self._is_closed:
            try:
                self._keep_a_process_busy()
            except VoiceError as error:
                self.trouble = str(error)
            except OSError as error:
                self.trouble = f"Piper has stopped: {error.strerror}. It is tried again soon."
            self.is_ready = False
            with self._changed:
                self._changed.wait_for(lambda: self._is_closed, _RETRY_AFTER)

    def _keep_a_process_busy(self) -> None:
        if not is_installed():
            raise VoiceError("Piper is not installed. Run: sudo systemd/install --piper")
        command = [*_PROCESS, *self._arguments]
        process = Popen(command, 0, None, PIPE, PIPE, DEVNULL, start_new_session=True)
        try:
            with self._changed:
                self._process = process
                if self._is_closed:
                    return
            _await_answer(process, _LONGEST_START)
            self.is_ready, self.trouble = True, None
            while words := self._next_wanted():
                if not self._cache.has(words):
                    self._make(words, process)
        finally:
            end(process)

    def _next_wanted(self) -> str | None:
        with self._changed:
            self._changed.wait_for(lambda: self._wanted or self._is_closed)
            return None if self._is_closed else self._wanted.popleft()

    def _make(self, words: str, process: Popen[bytes]) -> None:
        assert process.stdin
        began = time.monotonic()
        with suppress(BrokenPipeError):
            process.stdin.write(f"{words}\n".encode(errors="replace"))
        _await_answer(process, LONGEST_SENTENCE)
        self._seconds_a_letter = (time.monotonic() - began) / len(words)


def is_installed() -> bool:
    return find_spec("piper") is not None


def _await_answer(process: Popen[bytes], seconds: float) -> None:
    assert process.stdout
    advice = "It is tried again soon. If the Pi is short of memory, choose espeak-ng."
    if not select.select([process.stdout], [], [], seconds)[0]:
        raise VoiceError(f"Piper has hung. {advice}")
    answer = process.stdout.readline().decode(errors="replace")
    if answer != "\n":
        raise VoiceError(answer.strip() or f"Piper has crashed. {advice}")
