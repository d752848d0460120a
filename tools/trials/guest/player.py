"""Treasure Hunt by hand. Nothing is posted: every move goes in through the board's switches."""

import time
from collections.abc import Callable
from itertools import count
from typing import Any, Protocol

from tools.trials.guest.service import TrialError, expect, passed, prompts, state, view

_TAP_S = 0.3
"""Longer than a slow scan and its debounce, and well short of a hold."""
_FEWEST_TURNS = 10
_MOST_TURNS = 150


class Switches(Protocol):
    squares: list[str]

    def set_lids_off(self, *squares: str) -> None: ...

    def set_button(self, name: str, down: bool) -> None: ...


def squares_of(side: int) -> list[str]:
    """In reading order. A letter is a row."""
    return [f"{row}{column + 1}" for row in "ABCDEFGHIJ"[:side] for column in range(side)]


def tap(board: Switches, button: str) -> None:
    for down in (True, False):
        board.set_button(button, down)
        time.sleep(_TAP_S)


def lift(board: Switches, *squares: str) -> None:
    """Have these lids off and all others on, and wait until the service agrees."""
    board.set_lids_off(*squares)
    expect("the open lids", lambda: sorted(state()["board"]["open_lids"]), sorted(squares))


def try_every_lid(board: Switches) -> None:
    for square in board.squares:
        lift(board, square)
    lift(board, "B2", "B4", "D2")
    lift(board)
    expect("the faults", lambda: state()["board"]["faults"], [])
    passed(f"each of the {len(board.squares)} lids shows alone, and three corners show no fourth")


def start_match(board: Switches) -> None:
    for button in ("next", "next", "back", "ok"):
        tap(board, button)
    expect("a match", lambda: state()["match"] is not None, True)
    expect("the number of players", lambda: len(view()["homes"]), 3)
    expect("the number of squares", lambda: view()["side"] ** 2, len(board.squares))
    expect("the coins buried", lambda: view()["hidden"], 7)
    passed("Next, Next, Back and OK start Treasure Hunt for three, with 7 coins buried")


def peek(board: Switches) -> None:
    before = view()
    lift(board, "C3")
    expect("the prompts", prompts, ["shut_lid"])
    lift(board)
    expect("the prompts", prompts, [])
    expect("the match", view, before)
    passed("a lid lifted before the roll is a peek, and digs nothing")


def play_turn(board: Switches, check_lights: Callable[[], None] | None = None) -> bool:
    """Roll, and dig within reach, in fresh sand if there is any. Say whether there was a dig."""
    if (before := _roll(board)) is None:
        return False
    seat = before["turn"]
    if check_lights:
        check_lights()
    # Landing on a rival could start a theft, which is another kind of turn.
    rivals = [pawn for owner, pawn in enumerate(before["pawns"]) if owner != seat]
    sand = [square for square in before["reach"] if square not in before["homes"] + rivals]
    if not sand:
        _stay(board, before)
        return False
    square = min(sand, key=lambda square: square in before["dug"])
    lift(board, square)
    expect("the square being dug", lambda: view()["digging"], square)
    expect("the pawn", lambda: view()["pawns"][seat], square)
    lift(board)
    _expect_next_turn(before)
    return True


def play_until_a_coin(board: Switches, check_lights: Callable[[], None] | None = None) -> None:
    digs = 0
    for turns in count(1):
        digs += play_turn(board, check_lights)
        if turns >= _FEWEST_TURNS and _coins_taken():
            break
        if turns == _MOST_TURNS:
            raise TrialError(f"No coin was found in {turns} turns.")
    coins = _coins_taken()
    expect("the coins still buried", lambda: view()["hidden"], 7 - coins)
    passed(f"{turns} turns with {digs} digs were played, and {coins} of the coins taken")
    if before := _roll(board):
        _stay(board, before)
    passed("a turn with no dig is played on the buttons alone")


def _roll(board: Switches) -> Any:
    """Give the view, or None if the roll led nowhere and the turn has passed by itself."""
    before = view()
    tap(board, "roll")
    expect("a roll", lambda: view() != before, True)
    expect("the die to be at rest", lambda: state()["board"]["die"] is not None, True)
    if (rolled := view())["idle"] == "stuck" or rolled["turn"] != before["turn"]:
        _expect_next_turn(before)
        return None
    return rolled


def _stay(board: Switches, before: Any) -> None:
    square = before["pawns"][before["turn"]]
    for _ in before["reach"]:
        tap(board, "next")
        if state()["board"]["proposed"] == square:
            break
    expect("the proposed square", lambda: state()["board"]["proposed"], square)
    tap(board, "ok")
    _expect_next_turn(before)
    expect("the pawns", lambda: view()["pawns"], before["pawns"])


def _expect_next_turn(before: Any) -> None:
    expect("the turn", lambda: view()["turn"], (before["turn"] + 1) % len(before["homes"]))


def _coins_taken() -> int:
    now = view()
    return int(sum(now["carrying"]) + sum(now["banked"]))
