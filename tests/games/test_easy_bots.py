"""An easy bot is easier to beat, for a bot and for a person who remembers nothing."""

import pytest

from tools.easy_bots import share_of_wins


@pytest.mark.long
@pytest.mark.parametrize("against_bots", [True, False], ids=["usual bots", "forgetful players"])
@pytest.mark.parametrize(
    "game_id", ["gold-bug", "buried-treasure", "crack-on-the-treasure", "busted"]
)
def test_an_easy_bot_wins_at_most_three_quarters_as_often(game_id, against_bots):
    easy, usual = (
        share_of_wins(game_id, is_easy=is_easy, against_bots=against_bots, matches=90)
        for is_easy in (True, False)
    )
    assert easy < 0.75 * usual
