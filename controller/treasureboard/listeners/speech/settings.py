"""The [speech] settings."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from treasureboard.board.setting_marks import EVERYDAY, FILE_ONLY
from treasureboard.referee.utterance import Level

_VOICE = r"([a-z]{2,3}_[A-Z]{2}-\w+-\w+)?"
# A fuller ALSA name can hold a file to write or a command to run.
_DEVICE = r"\w[\w-]*"


class SpeechSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    level: Annotated[Level, Meta(title="The voice says"), EVERYDAY] = "everything"
    """With "problems", it speaks only when something must be put right."""
    device: Annotated[str, Meta(title="Speaker", max_length=40)] = "auto"
    """With "auto", a USB speaker or a sound HAT if the Pi has one, and else the table screen.
    Or "jack", "hdmi", "screen", or a sound card's name from the status page."""
    speed: Annotated[int, Meta(ge=50, le=200)] = 100
    """In percent of the usual speed."""
    engine: Literal["espeak-ng", "piper"] = "espeak-ng"
    """Piper sounds more natural. It is an extra, which the installer adds with --piper."""
    voice: Annotated[str, Meta(title="Piper's voice", max_length=80)] = ""
    """A name from rhasspy/piper-voices on Hugging Face, such as en_GB-cori-high. If it is empty,
    the table's language chooses one."""
    voice_folder: Annotated[str, Meta(max_length=1024), FILE_ONLY] = ""
    """A folder of Piper voices, each an .onnx and an .onnx.json file. Nothing is then fetched."""

    def __post_init__(self) -> None:
        if not re.fullmatch(_DEVICE, self.device, re.ASCII):
            raise ValueError("Give device as auto, jack, hdmi, screen, or a card's name alone")
        if self.device.lower() in ("auto", "jack", "hdmi", "screen"):
            structs.force_setattr(self, "device", self.device.lower())
        if not re.fullmatch(_VOICE, self.voice):
            raise ValueError(
                "Give voice as a name like en_GB-cori-high, and a path as voice_folder"
            )
        if self.voice_folder and not re.fullmatch(r"/[^\0]*", self.voice_folder):
            raise ValueError("Give voice_folder as a whole path, which starts with /")
