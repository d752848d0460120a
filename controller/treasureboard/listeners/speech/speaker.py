"""Says sentences through one sound card, on a thread of its own. Nothing waits for it."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from treasureboard.listeners.speech import espeak
from treasureboard.listeners.speech.backlog import Backlog
from treasureboard.listeners.speech.piper import Piper
from treasureboard.listeners.speech.piper_voices import voice_for
from treasureboard.listeners.speech.programs import CutShortError, Runner, VoiceError
from treasureboard.listeners.speech.settings import SpeechSettings
from treasureboard.listeners.speech.sound import Sound, play
from treasureboard.referee.utterance import Utterance

RETRY_AFTER = 10.0

_log = logging.getLogger(__name__)


class Speaker:
    """While it has trouble it takes nothing to say, and tests itself in silence now and then."""

    def __init__(
        self, settings: SpeechSettings, alsa_name: str, language: str, on_change: Callable[[], None]
    ) -> None:
        """`on_change` is called when trouble comes or goes."""
        self.alsa_name = alsa_name
        self.volume = 0
        """In percent. Any thread may set it, and it holds from the next sentence."""
        self.trouble: str | None = None
        self._speed, self._language, self._on_change = settings.speed, language, on_change
        self._piper: Piper | None = None
        self._voice_trouble: str | None = None
        try:
            if settings.engine == "piper" and (voice := voice_for(language, settings)):
                self._piper = Piper(voice, settings.speed)
        except VoiceError as error:
            self._voice_trouble = str(error)
        self._backlog, self._runner = Backlog(), Runner()
        self._is_closed = False
        self._changed = threading.Condition()
        threading.Thread(target=self._run, name="Speaker", daemon=True).start()

    @property
    def engine(self) -> str:
        if not (piper := self._piper) or piper.trouble:
            return "espeak-ng"
        name = piper.voice.model.stem
        return f"Piper, {name}" if piper.is_ready else f"espeak-ng, until {name} is loaded"

    @property
    def piper_trouble(self) -> str | None:
        return self._piper.trouble if self._piper else self._voice_trouble

    def say(self, utterance: Utterance) -> None:
        with self._changed:
            if self.trouble:
                return
            if self._backlog.add(utterance):
                self._runner.cut_short()
            if self._piper:
                self._piper.prepare([it.words for it in self._backlog.waiting])
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._runner.cut_short()
            self._changed.notify()
        if self._piper:
            self._piper.close()

    def _run(self) -> None:
        while not self._is_closed:
            try:
                self._test_in_silence()
                self._report(None)
                self._speak_until_closed()
            except VoiceError as error:
                self._report(str(error))
            with self._changed:
                self._backlog = Backlog()
                self._changed.wait_for(lambda: self._is_closed, RETRY_AFTER)

    def _test_in_silence(self) -> None:
        runner = Runner()
        rate = espeak.synthesise("1", self._language, self._speed, 0, runner).rate
        play(Sound(bytes(rate // 100 * 2), rate), self.alsa_name, runner)

    def _report(self, trouble: str | None) -> None:
        if trouble != self.trouble and not self._is_closed:
            if trouble:
                _log.warning("The board cannot speak. %s", trouble)
            self.trouble = trouble
            self._on_change()

    def _speak_until_closed(self) -> None:
        while words := self._await_a_sentence():
            runner = self._runner
            with suppress(CutShortError):
                play(self._sound_of(words, runner), self.alsa_name, runner)

    def _await_a_sentence(self) -> str | None:
        with self._changed:
            while not self._is_closed:
                if sentence := self._backlog.begin_next():
                    self._runner = Runner()
                    return sentence.words
                self._changed.wait()
            return None

    def _sound_of(self, words: str, runner: Runner) -> Sound:
        if self._piper and (sound := self._piper.sound_of(words, runner)):
            return sound.at(self.volume)
        return espeak.synthesise(words, self._language, self._speed, self.volume, runner)
