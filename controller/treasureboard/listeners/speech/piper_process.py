"""Piper's own process. It reads a sentence on each line, and puts its sound in the cache.

It writes a line when the voice is loaded, and one for each sentence: empty if all is well, and
else the trouble, after which it ends. Only this process imports Piper.
"""

import json
import os
import re
import sys
import wave
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any

from treasureboard.listeners.speech.sentence_cache import SentenceCache
from treasureboard.system.priority import give_way_to_the_referee

_HUB = "rhasspy/piper-voices"
# Half of a Pi's cores. With a number given, onnxruntime does not ask to pin them.
_THREADS = 2


class Synthesiser:
    def __init__(
        self, model: Path, speed: int, threads: int = _THREADS, seed: int | None = None
    ) -> None:
        """A voice draws noise, which only a `seed` makes repeatable."""
        # Unless it is told not to before it loads, onnxruntime reports its use to its maker.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from piper import PiperConfig, PiperVoice, SynthesisConfig

        if seed is not None:
            onnxruntime.set_seed(seed)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # The arena would keep the memory of the longest sentence for good.
        options.enable_cpu_mem_arena = False
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        self._adds_an_r = model.name.startswith("en_US") and config.espeak_voice == "en"
        session = onnxruntime.InferenceSession(str(model), options, ["CPUExecutionProvider"])
        self._voice: Any = PiperVoice(session, config)
        self._manner = SynthesisConfig(length_scale=config.length_scale * 100 / speed)

    def wav_of(self, words: str) -> bytes:
        if self._adds_an_r:
            words = with_a_plain_a(words, self._phonemes_of)
        content = BytesIO()
        with wave.open(content, "wb") as wav:
            wav.setparams((1, 2, self._voice.config.sample_rate, 0, "NONE", ""))
            for chunk in self._voice.synthesize(words, self._manner):
                wav.writeframes(chunk.audio_int16_bytes)
            # A voice stops dead at a sentence's end.
            wav.writeframes(bytes(self._voice.config.sample_rate // 5 * 2))
        return content.getvalue()

    def _phonemes_of(self, words: str) -> str:
        return " ".join(map("".join, self._voice.phonemize(words)))


def with_a_plain_a(words: str, phonemes_of: Callable[[str], str]) -> str:
    """An American voice that learnt from British phonemes ends Lisa as it does Peter, with an r.

    So give such a name the vowel of the word "a" instead.
    """
    endings = [phonemes_of(name) for name in re.findall(r"\b[A-Z]\w*ah?\b", words)]
    if not (stems := [re.escape(it[:-1]) for it in endings if it.endswith("ə")]):
        return words
    mended = re.sub(rf"(?<!\S)({'|'.join(stems)})əɹ?(?=z?(\W|$))", r"\1ɐ", phonemes_of(words))
    return f"[[{mended}]]"


def fetch(model: Path, on_the_hub: str) -> None:
    """Once the voice is here, the network is never used again."""
    folder = Path(str(model).removesuffix(on_the_hub))
    os.environ.setdefault("HF_HOME", str(folder / ".hub"))
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    for file in (f"{on_the_hub}.json", on_the_hub):
        if not (folder / file).exists():
            from huggingface_hub import hf_hub_download

            hf_hub_download(_HUB, file, local_dir=folder)


def main(model: str, on_the_hub: str, speed: str, cache_folder: str, manner: str) -> None:
    # What a library prints must not be taken for an answer.
    answers = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8")
    os.dup2(2, 1)
    give_way_to_the_referee()
    cache, name = SentenceCache(Path(cache_folder), manner), Path(model).stem
    failure = f"Piper cannot fetch the voice {name} ({{}}). Check its name, and the network."
    try:
        if on_the_hub:
            fetch(Path(model), on_the_hub)
        failure = f"Piper cannot load {name} ({{}}). Delete {Path(model).parent}, or copy it again."
        synthesiser = Synthesiser(Path(model), int(speed))
        answers.write("\n")
        failure = "Piper cannot make a sentence ({}). Check that the card has room."
        for line in sys.stdin.buffer:
            words = line.decode().strip()
            cache.put(words, synthesiser.wav_of(words))
            answers.write("\n")
    # These libraries raise all sorts.
    except Exception as error:
        answers.write(f"{failure.replace('{}', type(error).__name__)}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
