"""Has the product's own engines say sentences, and whisper-base write down what it hears."""

import wave
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from pathlib import Path

from treasureboard.listeners.speech import espeak
from treasureboard.listeners.speech.backlog import sentences_of
from treasureboard.listeners.speech.piper_process import Synthesiser, fetch
from treasureboard.listeners.speech.piper_voices import cache_folder, voice_for
from treasureboard.listeners.speech.programs import Runner
from treasureboard.listeners.speech.settings import SpeechSettings
from treasureboard.listeners.speech.sound import Sound

Engine = Callable[[str], Sound]

_RECOGNISER = "openai/whisper-base"
# It takes 30 seconds at a time, and costs nearly as much for less.
_WINDOW_SECONDS = 27.0
_PAUSE_SECONDS = 0.5


def engine_for(name: str, voice: str = "") -> Engine:
    settings = SpeechSettings(voice=voice)
    if name == "espeak-ng":
        return lambda words: espeak.synthesise(words, "en", settings.speed, 100, Runner())
    found = voice_for("en", settings)
    assert found, f"{voice} does not speak English."
    fetch(*found)
    synthesiser = Synthesiser(found.model, settings.speed, threads=1, seed=0)
    return lambda words: Sound.from_wav(synthesiser.wav_of(words))


class Recogniser:
    """It is told that the language is English, and nothing else."""

    def __init__(self) -> None:
        from faster_whisper import WhisperModel

        self._model = WhisperModel(str(_in_8_bits()), "cpu", compute_type="int8", cpu_threads=1)

    def hear(self, texts: Iterable[str], engine: Engine) -> Iterator[tuple[list[str], str]]:
        """Give the texts of each window, and what was heard in it."""
        window: list[str] = []
        sound = Sound(b"", 1)
        for text in texts:
            parts = [engine(words) for words in sentences_of(text)]
            rate = parts[0].rate
            pause = bytes(2 * int(rate * _PAUSE_SECONDS))
            new = Sound(b"".join(it.samples for it in parts) + pause, rate)
            if window and sound.seconds + new.seconds > _WINDOW_SECONDS:
                yield window, self._transcribe(sound)
                window, sound = [], Sound(b"", rate)
            window.append(text)
            sound = Sound((sound.samples or pause) + new.samples, rate)
        if window:
            yield window, self._transcribe(sound)

    def _transcribe(self, sound: Sound) -> str:
        file = BytesIO()
        with wave.open(file, "wb") as wav:
            wav.setparams((1, 2, sound.rate, 0, "NONE", ""))
            wav.writeframes(sound.samples)
        file.seek(0)
        segments, _ = self._model.transcribe(
            file, language="en", temperature=0, condition_on_previous_text=False
        )
        return "".join(it.text for it in segments).strip()


def _in_8_bits() -> Path:
    folder = cache_folder() / "whisper-base-int8"
    if not folder.exists():
        from ctranslate2.converters import TransformersConverter

        files = ["tokenizer.json", "preprocessor_config.json"]
        TransformersConverter(_RECOGNISER, copy_files=files).convert(str(folder), None, "int8")
    return folder
