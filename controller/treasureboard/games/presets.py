"""Presets: three named ways to play a game, each a set of its options."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Struct, to_builtins

from treasureboard.board.text import translator
from treasureboard.games.rules import BaseOptions

tr = translator(__name__)


@dataclass(frozen=True)
class Preset:
    description: str
    """A sentence for the chooser, on what it changes."""
    options: BaseOptions


@dataclass(frozen=True, kw_only=True)
class Presets:
    as_designed: Preset
    """The nearest to the designer's own text."""
    standard: str
    """Only a description, since Standard is always the options' defaults."""
    quick: Preset
    """A short match for a family, which needs no good memory."""


class PresetListing(Struct, frozen=True):
    id: str
    name: str
    description: str
    options: dict[str, Any]
    """Those that differ from their defaults, ready to post."""


class UnknownPresetError(ValueError):
    """The message lists the presets that there are."""


def describe_presets(presets: Presets | None) -> tuple[PresetListing, ...]:
    if presets is None:
        return ()
    return (
        _describe("as-designed", tr("As designed"), presets.as_designed),
        PresetListing("standard", tr("Standard"), presets.standard, {}),
        _describe("quick", tr("Quick"), presets.quick),
    )


def preset_options(
    presets: Presets | None, preset_id: str | None, on_top: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """Give a preset's options with others on top. Every game can be played as `standard`."""
    known = {it.id: it.options for it in describe_presets(presets)} or {"standard": {}}
    if preset_id is not None and preset_id not in known:
        raise UnknownPresetError(
            f"This game has no preset called {preset_id!r}. Choose from {', '.join(known)}."
        )
    return {**known[preset_id or "standard"], **(on_top or {})}


def _describe(preset_id: str, name: str, preset: Preset) -> PresetListing:
    defaults = to_builtins(type(preset.options)())
    changed = {
        option: value
        for option, value in to_builtins(preset.options).items()
        if option not in defaults or value != defaults[option]
    }
    return PresetListing(preset_id, name, preset.description, changed)
