"""Finds the sound card that `[speech] device` means."""

import re
from pathlib import Path
from typing import NamedTuple

CARDS = Path("/proc/asound")
MODEL = Path("/proc/device-tree/model")

_CARD = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*)$", re.MULTILINE)


class Card(NamedTuple):
    name: str
    about: str

    @property
    def socket(self) -> str | None:
        """A Pi lists these two whether or not anything is plugged into them."""
        if self.about.lower().startswith(("vc4-hdmi", "bcm2835_hdmi")):
            return "hdmi"
        return "jack" if self.about.startswith("bcm2835") else None

    @property
    def alsa_name(self) -> str:
        # HDMI takes only framed samples, which `plughw` cannot make.
        return f"{'sysdefault' if self.socket == 'hdmi' else 'plughw'}:CARD={self.name}"


def cards() -> list[Card]:
    """Those that can play, which a USB microphone cannot."""
    return [
        Card(name, about)
        for number, name, about in _CARD.findall(_read(CARDS / "cards"))
        if (CARDS / f"card{number}" / "pcm0p").exists()
    ]


def is_a_pi() -> bool:
    return "Raspberry Pi" in _read(MODEL)


def alsa_name(device: str) -> str | None:
    """None if there is no such speaker. A name that is no card's is left for ALSA to look up."""
    wanted = device.lower()
    for card in cards():
        if wanted in (card.name.lower(), card.socket or "auto"):
            return card.alsa_name
    return None if wanted in ("auto", "jack", "hdmi") else device


def _read(file: Path) -> str:
    try:
        return file.read_text(errors="replace")
    except OSError:
        return ""
