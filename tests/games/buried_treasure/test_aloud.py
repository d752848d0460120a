"""What the voice says in Buried Treasure."""

from tests.games.at_the_board import hidden


def test_a_dig_is_answered_aloud_and_counted(scene):
    scene.start_buried_treasure(tray=7)
    assert scene.said.endswith("Red, lift a lid to dig.")
    row = next(card for card in hidden(scene).hands[1] if card.isalpha())

    scene.hands.lift_lid(f"{row}1")
    assert "Blue says No." in scene.said

    scene.hands.hold("roll+next")
    assert "There has been one dig." in scene.said
