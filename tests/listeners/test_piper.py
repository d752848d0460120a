"""Piper's process and its cache, with a stand-in for the library. The speech trial has the real."""

import os

import pytest

from tests.listeners.broker import until
from tests.listeners.sound_card import needs_espeak
from treasureboard.listeners.speech import piper, sentence_cache
from treasureboard.listeners.speech.piper_process import with_a_plain_a
from treasureboard.listeners.speech.piper_voices import voice_for
from treasureboard.listeners.speech.sentence_cache import SentenceCache
from treasureboard.listeners.speech.settings import SpeechSettings
from treasureboard.listeners.speech.speaker import Speaker
from treasureboard.referee.utterance import Utterance

pytestmark = needs_espeak

LIBRARIES = {
    "onnxruntime": """
import os
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
class SessionOptions:
    def add_session_config_entry(self, *_): pass
def InferenceSession(model, *_): open(model).close()
""",
    "piper": """
import os, time
from types import SimpleNamespace as SynthesisConfig
class PiperConfig:
    from_dict = lambda _: SynthesisConfig(length_scale=1, sample_rate=16000)
class PiperVoice:
    def __init__(self, session, config): self.config = config
    def synthesize(self, words, manner):
        print("Libraries chatter.", flush=True)
        if "Crash" in words: os._exit(1)
        while "Slow" in words and not os.path.exists(__file__ + ".go"): time.sleep(0.01)
        yield SynthesisConfig(audio_int16_bytes=(1000).to_bytes(2, "little") * 100)
""",
    "huggingface_hub": """
def hf_hub_download(repository, file, local_dir):
    if (repository, file.split("/")[2]) != ("rhasspy/piper-voices", "cori"): raise LookupError
    (local_dir / file).parent.mkdir(parents=True, exist_ok=True)
    (local_dir / file).write_text("{}")
""",
}


@pytest.fixture
def start(card, monkeypatch):
    for name, source in LIBRARIES.items():
        (card.folder / f"{name}.py").write_text(source)
    monkeypatch.setenv("PYTHONPATH", str(card.folder), prepend=os.pathsep)
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    monkeypatch.setattr(piper, "is_installed", lambda: True)
    monkeypatch.setattr(piper, "PATIENCE", 30)
    started = []

    def start(language="en", voice="en_GB-cori-high", **settings):
        settings = SpeechSettings(engine="piper", voice=voice, **settings)
        started.append(speaker := Speaker(settings, "card", language, bool))
        speaker.volume = 50
        until(lambda: speaker.piper_trouble or "until" not in speaker.engine)
        return speaker

    yield start
    for speaker in started:
        speaker.close()


def say(card, speaker, words):
    """Give the engine that said it."""
    count = len(card.sounds)
    speaker.say(Utterance(instruction=words))
    return "Piper" if set(card.await_sounds(count + 1)) == {0, 500} else "espeak-ng"


def test_a_sentence_that_is_late_is_said_by_espeak_and_the_next_time_by_piper(
    card, start, monkeypatch
):
    speaker = start()
    assert say(card, speaker, "Quick.") == "Piper"
    assert "--rate=16000" in card.plays[-1]

    monkeypatch.setattr(piper, "PATIENCE", 0.05)
    assert say(card, speaker, "Slow.") == "espeak-ng"
    (card.folder / "piper.py.go").touch()
    until(lambda: len(list(card.folder.glob("cache/sentences/*.wav"))) == 2)

    assert say(card, speaker, "Slow.") == "Piper"


def test_after_a_crash_espeak_says_what_is_not_in_the_cache(card, start):
    speaker = start()
    say(card, speaker, "Hello.")

    assert say(card, speaker, "Crash.") == "espeak-ng"

    assert speaker.piper_trouble.startswith("Piper has crashed.")
    assert say(card, speaker, "Hello.") == "Piper"


def test_a_process_that_hangs_is_replaced(card, start, monkeypatch):
    monkeypatch.setattr(piper, "_RETRY_AFTER", 0.2)
    speaker = start()
    with monkeypatch.context() as hurried:
        hurried.setattr(piper, "LONGEST_SENTENCE", 0.05)
        assert say(card, speaker, "Slow.") == "espeak-ng"

    until(lambda: speaker.engine == "Piper, en_GB-cori-high")

    assert say(card, speaker, "Hello.") == "Piper"


@pytest.mark.parametrize(
    ("settings", "trouble"),
    [
        ({"voice": "en_GB-nobody-low"}, "Piper cannot fetch the voice en_GB-nobody-low"),
        ({"voice_folder": "/no/such/folder"}, "/no/such/folder cannot be read"),
        ({"language": "de"}, None),
    ],
)
def test_without_a_voice_espeak_speaks(card, start, settings, trouble):
    speaker = start(**settings)

    assert say(card, speaker, "Hello.") == "espeak-ng"
    assert speaker.piper_trouble is trouble or speaker.piper_trouble.startswith(trouble)


def test_without_the_extra_the_owner_is_told_how_to_get_it(start, monkeypatch):
    monkeypatch.setattr(piper, "is_installed", lambda: False)

    assert start().piper_trouble.endswith("sudo systemd/install --piper")


def test_a_folder_gives_the_voice_of_the_tables_language(tmp_path):
    for name in ("de_DE-anna-low", "en_US-ben-low"):
        (tmp_path / f"{name}.onnx").touch()
    settings = SpeechSettings(voice_folder=str(tmp_path))

    assert voice_for("en", settings) == (tmp_path / "en_US-ben-low.onnx", "")
    assert voice_for("es", settings) is None


def test_lisa_does_not_end_as_peter_does():
    phonemes = {"Lisa": "lisə", "Lisa asks Peter.": "lisəɹ asks pitə."}

    assert with_a_plain_a("Lisa asks Peter.", phonemes.get) == "[[lisɐ asks pitə.]]"
    assert with_a_plain_a("Peter asks.", phonemes.get) == "Peter asks."


def test_a_full_cache_drops_what_has_gone_longest_unsaid(tmp_path, monkeypatch):
    monkeypatch.setattr(sentence_cache, "MOST_BYTES", 20)
    cache = SentenceCache(tmp_path, "a voice")
    for words in ("Old.", "Said again."):
        cache.put(words, bytes(10))
    for file in tmp_path.iterdir():
        os.utime(file, (0, 0))
    cache.get("Said again.")

    cache.put("New.", bytes(10))

    assert [cache.has(it) for it in ("Old.", "Said again.", "New.")] == [False, True, True]
    assert not SentenceCache(tmp_path, "another voice").has("New.")
