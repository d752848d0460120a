"""No prompt is a dead end: one that waits long for a sensor offers to play without it.

A reed that breaks reads just like a lid that is lifted, so only the table can tell which.
"""

from msgspec.structs import replace

from treasureboard.board import prompts
from treasureboard.board.prompts import Prompt
from treasureboard.board.readings import Readings
from treasureboard.board.squares import Square
from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import Expected, Guidance

tr = translator(__name__)

_DOUBT_AFTER = 8.0
_ABOUT_A_WELL = (prompts.PUT_COIN, prompts.TAKE_COIN, prompts.SEAT_COIN)
_NOWHERE = frozenset[Square]()


class Doubts:
    def __init__(self) -> None:
        self.reeds = self.wells = _NOWHERE
        """Those that holding OK would set aside."""
        self.cover = False
        self.overdue_reeds = _NOWHERE
        self._since: dict[object, float] = {}

    def with_a_way_out(
        self, guidance: Guidance, is_a_fix: bool, readings: Readings, expected: Expected
    ) -> Prompt | None:
        prompt = guidance.prompt
        lids = readings.open_lids - (expected.ajar - expected.must_shut)
        lids |= readings.missing_lids or _NOWHERE
        waits: list[object] = [*lids]
        if prompt and prompt.kind is prompts.SHUT_COVER:
            waits.append(prompt.kind)
        elif prompt and prompt.kind in _ABOUT_A_WELL and readings.coins is not None:
            waits.append(prompt)
        self._since = {it: self._since.get(it, readings.now) for it in waits}
        late = {it for it, since in self._since.items() if readings.now - since >= _DOUBT_AFTER}

        is_about_a_lid = bool(prompt and not is_a_fix and lids.intersection(prompt.squares))
        if prompt and prompt.kind is prompts.SHUT_LID:
            lids, is_about_a_lid = frozenset(prompt.squares), True
        self.overdue_reeds = lids if lids <= late else _NOWHERE
        self.reeds = lids if is_about_a_lid else self.overdue_reeds
        self.wells = frozenset(prompt.squares) if prompt and prompt in late else _NOWHERE
        self.cover = prompts.SHUT_COVER in late

        if prompt and self.cover:
            return _with(prompt, tr("Is it shut already? Then hold OK to play without its sensor."))
        if self.overdue_reeds:
            return _asking_about(lids, guidance, readings)
        if prompt and self.wells and not lids:
            return _with(
                prompt, tr("Is that done already? Then hold OK to play without its sensor.")
            )
        return prompt


def _asking_about(lids: frozenset[Square], guidance: Guidance, readings: Readings) -> Prompt:
    square = min(lids)
    text = (
        guidance.hint
        if square in guidance.hint
        else tr("Put the lid back on {square}.", square=square)
    )
    prompt = guidance.prompt or prompts.FINISH_TURN(text, square)
    if len(lids) > 1 or readings.missing_lids:
        return _with(
            prompt,
            tr("Are they all on already? Then hold OK to play without the sensors that miss them."),
        )
    if prompt.kind is prompts.SEAT_COIN:
        prompt = _with(prompt, tr("If the well is empty, put the lid back."))
    if prompt.text.endswith(f"lid back on {square}."):
        return _with(prompt, tr("Is it on already? Then hold OK to play without its sensor."))
    return _with(
        prompt,
        tr(
            "Is the lid on {square} already? Then hold OK to play without its sensor.",
            square=square,
        ),
    )


def _with(prompt: Prompt, more: str) -> Prompt:
    return replace(prompt, text=sentences(prompt.text, more))
