"""The engine espeak-ng, which is quick enough to be started for each sentence."""

from treasureboard.listeners.speech.programs import Runner, VoiceError
from treasureboard.listeners.speech.sound import Sound

LONGEST_SECONDS = 5.0

# Its own 175 is brisk for a child.
_WORDS_A_MINUTE = 160
_VOICES = {"en": "en-us"}
_ADVICE = "Run: sudo apt reinstall espeak-ng espeak-ng-data"


def synthesise(words: str, language: str, speed: int, volume: int, runner: Runner) -> Sound:
    voice = _VOICES.get(language, language.replace("_", "-").lower())
    manner = ["-v", voice, "-s", str(_WORDS_A_MINUTE * speed // 100), "-a", str(volume)]
    output = runner.run(
        ["espeak-ng", *manner, "-b", "1", "--stdin", "--stdout"],
        words.encode(errors="replace"),
        seconds=LONGEST_SECONDS,
        package="espeak-ng",
        advice=_ADVICE,
    )
    try:
        return Sound.from_wav(output)
    except ValueError:
        raise VoiceError(f"espeak-ng gave no sound. {_ADVICE}") from None
