"""A sentence as samples, and playing it through ALSA."""

import wave
from array import array
from io import BytesIO
from typing import NamedTuple, Self

from treasureboard.listeners.speech.programs import Runner

SPARE_SECONDS = 4.0
"""How long the player may outlast its sound before it counts as hung."""


class Sound(NamedTuple):
    samples: bytes
    """Of one channel, in 16 bits."""
    rate: int

    @classmethod
    def from_wav(cls, content: bytes) -> Self:
        """Raises ValueError for anything else."""
        try:
            with wave.open(BytesIO(content)) as wav:
                if (wav.getnchannels(), wav.getsampwidth()) != (1, 2) or not wav.getframerate():
                    raise ValueError("It is not mono in 16 bits.")
                samples = wav.readframes(len(content))
                return cls(samples[: len(samples) // 2 * 2], wav.getframerate())
        except (wave.Error, EOFError) as error:
            raise ValueError("It is not a WAV file.") from error

    @property
    def seconds(self) -> float:
        return len(self.samples) / 2 / self.rate

    def at(self, percent: int) -> "Sound":
        quieter = array("h", [sample * percent // 100 for sample in array("h", self.samples)])
        return Sound(quieter.tobytes(), self.rate)


def play(sound: Sound, alsa_name: str, runner: Runner) -> None:
    form = ["--file-type=raw", "--format=S16_LE", "--channels=1", f"--rate={sound.rate}"]
    runner.run(
        ["aplay", "--quiet", f"--device={alsa_name}", *form],
        sound.samples,
        seconds=sound.seconds + SPARE_SECONDS,
        package="alsa-utils",
        advice="Check the speaker's plug, and Speaker on the settings page.",
    )
