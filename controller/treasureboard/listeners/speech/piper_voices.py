"""Which of Piper's voices speaks a language, and where its files are."""

import os
from pathlib import Path
from typing import NamedTuple

import platformdirs

from treasureboard.listeners.speech.programs import VoiceError
from treasureboard.listeners.speech.settings import SpeechSettings

USUAL = {
    "en": "en_US-ljspeech-medium",
    "de": "de_DE-thorsten-medium",
    "es": "es_ES-davefx-medium",
}


class Voice(NamedTuple):
    model: Path
    on_the_hub: str
    """Its path in rhasspy/piper-voices, with which `model` ends. Empty for one from a folder."""


def cache_folder() -> Path:
    given_by_systemd = os.environ.get("CACHE_DIRECTORY")
    return Path(given_by_systemd or platformdirs.user_cache_path("treasureboard"))


def voice_for(language: str, settings: SpeechSettings) -> Voice | None:
    """None if the chosen voice speaks another language, or if there is none for this one."""
    family = language.partition("_")[0]
    if settings.voice and not settings.voice.startswith(f"{family}_"):
        return None
    if settings.voice_folder:
        return _from_folder(Path(settings.voice_folder), settings.voice, family)
    if not (name := settings.voice or USUAL.get(family)):
        return None
    path = "/".join([family, *name.split("-"), f"{name}.onnx"])
    return Voice(cache_folder() / "voices" / path, path)


def _from_folder(folder: Path, name: str, family: str) -> Voice | None:
    try:
        models = sorted(it for it in folder.iterdir() if it.suffix == ".onnx")
    except OSError as error:
        raise VoiceError(
            f"{folder} cannot be read: {error.strerror}. Check voice_folder."
        ) from None
    for model in models:
        if model.stem == name or (not name and model.stem.startswith(f"{family}_")):
            return Voice(model, "")
    if name or not models:
        raise VoiceError(f"{folder} has no {name or 'voice'}. Copy its two files there.")
    return None
