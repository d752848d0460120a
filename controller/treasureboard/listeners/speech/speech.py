"""Decides who speaks, the board's speaker or the table screen, and passes on what is said."""

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from treasureboard.listeners.speech import sound_cards
from treasureboard.listeners.speech.settings import SpeechSettings
from treasureboard.referee.snapshot import LatestSnapshot
from treasureboard.referee.utterance import ScreenVoice, Utterance

if TYPE_CHECKING:
    from treasureboard.listeners.speech.speaker import Speaker

LOOKS_FOR_A_SPEAKER_EVERY = 5.0


class SpeechStatus(NamedTuple):
    level: str
    speaker: str | None
    """ALSA's name for it. None if the table screen speaks."""
    engine: str | None
    volume: int
    cards: list[str]
    troubles: list[str]
    """Each has the next step."""


class Speech:
    """Where there can be no speaker, it has no thread, and imports no engine."""

    def __init__(
        self,
        snapshots: LatestSnapshot,
        tell_the_screen: Callable[[ScreenVoice | None], None],
        *,
        is_a_real_board: bool,
    ) -> None:
        self._snapshots = snapshots
        self._tell_the_screen = tell_the_screen
        # A laptop's headset must not start to talk unasked.
        self._may_choose = is_a_real_board and sound_cards.is_a_pi()
        self._settings = SpeechSettings()
        self._volume, self._is_quiet = 0, False
        self._alsa_name: str | None = None
        self._looked_at = 0.0
        self._speaker: Speaker | None = None
        self._built_for: object = None
        self._heard = 0
        self._is_following = self._is_closed = False
        self._lock = threading.RLock()

    @property
    def status(self) -> SpeechStatus:
        speaker, settings = self._speaker, self._settings
        troubles = []
        if speaker and speaker.trouble:
            troubles.append(f"The board cannot speak, so the table screen does. {speaker.trouble}")
        if speaker and speaker.piper_trouble:
            troubles.append(f"espeak-ng stands in for Piper. {speaker.piper_trouble}")
        if self._wants_a_speaker and not speaker and settings.device != "auto":
            troubles.append(
                f'There is no sound output "{settings.device}", so the table screen speaks. '
                "Choose another Speaker on the settings page."
            )
        working = speaker if speaker and not speaker.trouble else None
        return SpeechStatus(
            settings.level,
            working.alsa_name if working else None,
            working.engine if working else None,
            self._volume,
            [card.name for card in sound_cards.cards()],
            troubles,
        )

    def configure(self, settings: SpeechSettings) -> None:
        """Apply the settings, at any time and from any thread. The same ones change nothing."""
        with self._lock:
            self._settings = settings
            self._look_for_a_speaker()
            self._keep_up()
            if self._wants_a_speaker and not self._is_following:
                self._is_following = True
                threading.Thread(target=self._follow, name="Speech", daemon=True).start()

    def set_volume(self, volume: int, *, is_quiet: bool = False) -> None:
        """The volume is in percent. In quiet hours, the table screen is silent."""
        with self._lock:
            self._volume, self._is_quiet = volume, is_quiet
            if speaker := self._speaker:
                speaker.volume = volume
                if not volume:
                    speaker.say(Utterance(cuts_in=True))
            self._choose_who_speaks()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self.configure(self._settings)

    @property
    def _wants_a_speaker(self) -> bool:
        device = self._settings.device
        if self._is_closed or self._settings.level == "off" or device == "screen":
            return False
        return self._may_choose or device != "auto"

    def _follow(self) -> None:
        while not self._snapshots.closed:
            seen = self._snapshots.latest
            with self._lock:
                if not self._wants_a_speaker:
                    self._is_following = False
                    return
                if time.monotonic() >= self._looked_at + LOOKS_FOR_A_SPEAKER_EVERY:
                    self._look_for_a_speaker()
                self._keep_up()
            self._snapshots.wait_after(seen, LOOKS_FOR_A_SPEAKER_EVERY)

    def _look_for_a_speaker(self) -> None:
        wanted, self._looked_at = self._wants_a_speaker, time.monotonic()
        self._alsa_name = sound_cards.alsa_name(self._settings.device) if wanted else None

    def _keep_up(self) -> None:
        utterance = self._snapshots.latest.utterance
        self._fit_the_speaker(utterance.language)
        heard, self._heard = self._heard, utterance.number
        if self._speaker and self._volume and utterance.number != heard:
            if utterance.number == heard + 1:
                utterance = replace(utterance, earlier=())
            self._speaker.say(utterance.at_level(self._settings.level))

    def _fit_the_speaker(self, language: str) -> None:
        """A new one says the latest words again, so that a change of voice is heard at once."""
        wanted = self._alsa_name, language, replace(self._settings, level="everything")
        if wanted != self._built_for:
            if self._speaker:
                self._speaker.close()
            self._speaker, self._built_for, self._heard = None, wanted, 0
            if self._alsa_name:
                from treasureboard.listeners.speech.speaker import Speaker

                on_change = self._choose_who_speaks
                self._speaker = Speaker(self._settings, self._alsa_name, language, on_change)
                self._speaker.volume = self._volume
        self._choose_who_speaks()

    def _choose_who_speaks(self) -> None:
        with self._lock:
            settings, speaker = self._settings, self._speaker
            is_silent = settings.level == "off" or self._is_quiet
            if self._is_closed:
                return
            if is_silent or (speaker and not speaker.trouble):
                self._tell_the_screen(None)
            else:
                self._tell_the_screen(ScreenVoice(settings.level, settings.speed))
