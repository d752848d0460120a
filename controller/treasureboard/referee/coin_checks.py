"""Comparing the tray and its coins with the record, without saying where a hidden coin is."""

from typing import Any

from treasureboard.board import prompts, signals
from treasureboard.board.cues import Lights
from treasureboard.board.prompts import Prompt
from treasureboard.board.readings import Readings
from treasureboard.board.squares import SMALLEST_SIDE, Square, in_reading_order, squares
from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import AtTable, Expected, Situation
from treasureboard.games.moves import Move
from treasureboard.games.words import either

tr = translator(__name__)

# Long enough for a flickering sensor to be found out before it is believed.
_WRONG_FOR = 0.4


class CoinCheck:
    def __init__(self) -> None:
        self.wrong: frozenset[Square] = frozenset()
        """Squares that have been prompted for."""
        self.mendable: frozenset[Square] = frozenset()
        """Lids that may be lifted to put those right, even if the scans stop meanwhile."""
        self.may_lie_askew: frozenset[Square] = frozenset()
        """Wells that were open when a dug coin left, where only a seated coin is sensed."""
        self._wrong_since: dict[Square, float] = {}
        self._was_known: frozenset[Square] = frozenset()

    def may_name(self, square: Square) -> None:
        """For as long as it is wrong."""
        self._was_known |= {square}

    def compare(self, readings: Readings, expected: Expected) -> None:
        # When a dig is taken back, everyone still knows which well its coin came from.
        if not self._was_known <= expected.known and expected.coins is not None:
            self._was_known &= expected.known | differences(readings, expected)
        self._was_known |= expected.known
        # What a peek shows or loses is left until its lid is back.
        differing = differences(readings, expected) - (readings.open_lids - self.wrong)
        still_wrong = (readings.unsettled | (readings.loose & readings.open_lids)) & self.wrong
        if readings.coins is None:
            still_wrong = frozenset()
        self._wrong_since = {
            square: self._wrong_since.get(square, readings.now)
            for square in (differing - readings.unsettled) | (still_wrong - readings.bad_halls)
        }
        self.wrong = frozenset(
            square
            for square, since in self._wrong_since.items()
            if readings.now - since >= _WRONG_FOR
        )
        if readings.coins is not None:
            # A coin that is asked for may belong where a sensor cannot tell that it has gone.
            in_doubt = readings.unclear | readings.loose | readings.bad_halls
            # If that sensor recovers, the lid stays free until its well is found wrong in turn.
            in_doubt |= self.mendable & (differences(readings, expected) | readings.unsettled)
            self.mendable = self.wrong and self.wrong | in_doubt.intersection(expected.coins or ())
            self._look_out_for_an_unseen_drop(readings.coins, readings, expected)

    def _look_out_for_an_unseen_drop(
        self, coins: frozenset[Square], readings: Readings, expected: Expected
    ) -> None:
        if readings.board.senses_pawns or expected.ignores_coins:
            return
        is_in_hand = readings.open_lids & expected.ajar & (expected.coins or frozenset()) - coins
        if is_in_hand:
            self.may_lie_askew |= readings.open_lids - expected.ajar
        else:
            self.mendable |= self.may_lie_askew

    def prompt(self, readings: Readings, expected: Expected) -> Prompt | None:
        if not self.wrong and (wells := in_reading_order(self.may_lie_askew)):
            text = tr(
                "Did the coin fall into {squares}? If so, take it out. Then press OK.",
                squares=either(wells),
            )
            return prompts.COIN_DROPPED(text, *wells)
        if not self.wrong or expected.coins is None:
            return None
        if self.wrong & expected.coins & readings.loose & readings.open_lids:
            return prompts.SEAT_COIN(tr("Seat the coin flat in its well."))
        for square in in_reading_order(self.wrong & self._was_known):
            if square in expected.coins:
                return prompts.PUT_COIN(tr("Put the coin back in {square}.", square=square), square)
            return prompts.TAKE_COIN(tr("Take the coin out of {square}.", square=square), square)

        holder = _holder(readings)
        if not expected.coin_count:
            kind, text = prompts.EMPTY_TRAY, tr("Empty {holder} of coins.", holder=holder)
        elif self.wrong <= expected.coins:
            kind = prompts.COIN_MISSING
            text = tr("A coin is missing. Put it back, or shake {holder} again.", holder=holder)
        elif self.wrong.isdisjoint(expected.coins):
            kind = prompts.COIN_EXTRA
            text = tr(
                "There is a coin too many. Take it out, or shake {holder} again.", holder=holder
            )
        else:
            kind = prompts.COINS_MOVED
            text = tr("A coin has moved. Put it back, or shake {holder} again.", holder=holder)
        return kind(sentences(text, tr("Hold OK if the sensors are wrong.")))


def differences(readings: Readings, expected: Expected) -> frozenset[Square]:
    if readings.coins is None or expected.coins is None or expected.ignores_coins:
        return frozenset()
    differing = (readings.coins | readings.loose) ^ expected.coins
    return differing - readings.bad_halls - (readings.unclear - readings.loose) - expected.ajar


def count_shake(readings: Readings, needed: int) -> Prompt | frozenset[Square]:
    """Give the squares where a shake left its coins, or what stands in the way of knowing."""
    if readings.coins is None or readings.tray is None:
        return pour(readings, needed)
    tray = frozenset(squares(readings.tray))
    for square in in_reading_order(tray & readings.bad_halls - readings.halls_aside):
        text = tr(
            "The coin sensor on {square} is faulty. Hold OK to play without it.", square=square
        )
        return prompts.FAULTY_SENSOR(text, square)

    seen, unseen = len(readings.coins), in_reading_order(tray & readings.halls_aside)
    if seen > needed:
        return prompts.TOO_MANY_COINS(
            tr(
                "There are {seen} coins in {holder}, and this match needs {needed}. "
                "Empty it, count again and shake.",
                seen=seen,
                holder=_holder(readings),
                needed=needed,
            )
        )
    if seen + len(unseen) >= needed:
        # The rest are taken to lie where no sensor can see. The players are asked when they dig.
        return readings.coins.union(unseen[: needed - seen])
    if not seen:
        return pour(readings, needed)
    return prompts.TOO_FEW_COINS(
        tr("Only {seen} of the {needed} coins are seated. Shake again.", seen=seen, needed=needed)
    )


def pour(readings: Readings, needed: int) -> Prompt:
    if not readings.board.trays:
        return prompts.SHAKE(
            tr.plural(
                "Take the lids off, shake {n} coin in unseen, and put every lid back.",
                "Take the lids off, shake {n} coins in unseen, and put every lid back.",
                needed,
            )
        )
    return prompts.SHAKE(
        tr.plural(
            "Pour {n} coin into the empty tray, shut its cover, shake it and dock it.",
            "Pour {n} coins into the empty tray, shut its cover, shake it and dock it.",
            needed,
        )
    )


def count_lights(prompt: Prompt, expected: Expected) -> Lights | None:
    """Light one square for each coin that is needed, if the prompt is about their number."""
    if prompt.kind.signal is not signals.SHAKE:
        return None
    return dict.fromkeys(squares(SMALLEST_SIDE)[: expected.coin_count], prompt.kind.light)


def _holder(readings: Readings) -> str:
    return tr("the tray") if readings.board.trays else tr("the board")


# How long a docked tray is given to be scanned before play goes on without the coin sensors.
_WAIT_FOR_SCANS = 1.0

_DOCK = prompts.DOCK_TRAY(tr("Dock the tray on its pins, with every lid on."))
_COVER_UP = prompts.DOCK_TRAY(tr("Put every lid back on."))


class TrayCheck:
    def __init__(self) -> None:
        self.disturbed = False
        """The tray has been lifted or opened since it last matched, so coins may have moved."""
        self._away_at = float("-inf")

    def placing(self, readings: Readings, expected: Expected) -> Prompt | None:
        """Ask for the right tray to be docked and shut."""
        if readings.no_lid_is_sensed and expected.coins is not None and not readings.cover_open:
            return None
        if readings.tray is None or readings.cover_open:
            # With most lids on and the cover shut, a coin that has moved was moved by hand.
            self.disturbed |= readings.cover_open or readings.missing_lids is None
            self._away_at = readings.now
        if readings.cover_open and readings.tray is not None:
            return prompts.SHUT_COVER(tr("Shut the tray's cover."))
        is_unread = readings.coins is None and readings.now - self._away_at < _WAIT_FOR_SCANS
        board = readings.board
        if readings.tray is None or (is_unread and board.senses_coins):
            if expected.coins is None and board.senses_coins:
                return pour(readings, expected.coin_count)
            return _DOCK if board.trays else _COVER_UP
        side = expected.tray
        # With the reeds out of action, a tray can be changed without being seen to leave.
        self.disturbed |= readings.tray != side and expected.any_tray
        is_too_small = expected.or_larger and readings.tray < side
        is_another = readings.tray != side and not (expected.any_tray or expected.or_larger)
        if (is_too_small or is_another) and not board.trays:
            text = tr(
                "This match needs {side}x{side} squares. Change the board's side back in the "
                "settings, or play on screens.",
                side=side,
            )
            return prompts.DOCK_TRAY(text)
        if is_too_small:
            return prompts.DOCK_TRAY(
                tr(
                    "This match needs a tray of {side}x{side} or more. Dock one, or play on "
                    "screens.",
                    side=side,
                )
            )
        if is_another:
            return prompts.DOCK_TRAY(
                tr("This match is played on the {side}x{side} tray. Dock it.", side=side)
            )
        return None

    def shake(
        self,
        at_table: AtTable[Any, Any],
        situation: Situation[Any],
        expected: Expected,
        is_spent: bool,
    ) -> Prompt | Move | None:
        """With the tray in place, take its coins as a new shake if they are not the old ones."""
        readings = situation.readings
        if not expected.coin_count:
            self.disturbed = False
        if expected.coins is not None:
            if not self.disturbed or readings.coins is None:
                return None
            moved = differences(readings, expected) - readings.loose
            if readings.tray == expected.tray and not moved:
                self.disturbed = False
                return None
        elif is_spent:
            return pour(readings, expected.coin_count)
        counted = count_shake(readings, expected.coin_count)
        if isinstance(counted, Prompt):
            return counted
        assert readings.tray is not None
        return at_table.shaken(situation, readings.tray, counted)
