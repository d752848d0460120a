"""With no voice and no screen, the signals alone say what to do."""

from tests.games.at_the_board import cues, heard
from treasureboard.board import signals, tunes


def showing(scene, signal):
    return {square for square, light in cues(scene).lights.items() if light == signal.light}


def test_a_peek_is_answered_with_put_back_on_its_square(rolled):
    rolled.hands.lift_lid("E5")

    assert (showing(rolled, signals.PUT_BACK), heard(rolled)) == ({"E5"}, signals.PUT_BACK.tune)


def test_a_missing_coin_asks_for_a_shake_of_the_coins_that_are_left(rolled):
    rolled.hands.dig("B3", take=True)

    rolled.hands.do("bump", square="E5")

    assert showing(rolled, signals.SHAKE) == {"A1", "A2", "A3", "A4", "A5", "B1"}
    assert heard(rolled) == signals.SHAKE.tune


def test_abandoning_looks_and_sounds_unlike_a_pause(rolled):
    corners = {"A1", "A6", "F1", "F6"}
    rolled.hands.hold("next")
    assert showing(rolled, signals.YES_OR_NO) == corners
    assert heard(rolled) == tunes.ACCEPTED + tunes.BREATH + signals.YES_OR_NO.tune
    rolled.hands.press("ok")

    rolled.hands.hold("back+next")

    assert (showing(rolled, signals.LOOK), heard(rolled)) == (corners, signals.LOOK.tune)
