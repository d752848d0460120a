"""A seat goes to a bot, or comes back, in the middle of a turn on the board."""

from tests.games.at_the_board import hidden, peeks


def hand_over(scene, seat=0, *, bot=True):
    assert scene.http.patch(f"/api/seats/{seat}", json={"bot": bot}).status_code == 200
    scene.wait(0.2)


def test_a_square_that_was_only_proposed_is_dropped(rolled):
    rolled.hands.press("next")
    assert rolled.board.proposed

    hand_over(rolled)

    assert (rolled.board.proposed, rolled.state["hint"]) == (None, "Red is thinking.")


def test_a_lid_game_drops_its_proposal_too(scene):
    scene.start_gem_hunter(tray=6)
    scene.hands.press("next")
    assert scene.board.proposed

    hand_over(scene)

    assert scene.board.proposed is None


def test_a_bot_finishes_the_dig_that_a_person_began(rolled):
    rolled.hands.lift_lid("B3")

    hand_over(rolled)
    rolled.wait(15)

    assert (rolled.view.carrying, rolled.match.to_act, peeks(rolled)) == ([True, False], [1], [])
    assert (hidden(rolled).coins, rolled.world.open_lids) == (set(rolled.world.coins), [])


def test_a_person_finishes_the_turn_that_a_bot_began(hunt):
    hunt.next_roll("S")
    hand_over(hunt)
    while hunt.view.phase == "roll":
        hunt.wait(0.1)

    hand_over(hunt, bot=False)
    hunt.wait(10)
    assert hunt.view.phase == "move"
    hunt.hands.dig("B3", take=True)

    assert (hunt.view.carrying, hunt.match.to_act, peeks(hunt)) == ([True, False], [1], [])
