"""People setting the board out again, for a match that was put aside."""

from typing import Any

from treasureboard.board.prompts import SETTING_OUT
from treasureboard.sim.people.players import GLANCE, SimulatedPlayers
from treasureboard.sim.people.tidying import Tidying
from treasureboard.sim.script_runner import Script

_READING = 0.5


def set_out_again(people: SimulatedPlayers[Any]) -> Script:
    """Do as the board asks, if it asks, and then finish any turn that was half played."""
    if people.look(None).hint != SETTING_OUT:
        return
    tidying = Tidying(people, was_lifted=lambda _: False)
    while (sight := people.look(None)).hint == SETTING_OUT:
        prompt = sight.prompt
        if prompt and "Shake again" in prompt.text:
            yield from people.shake()
        elif prompt:
            yield from tidying.reply(prompt) or people.set_out_as_prompted(prompt)
        yield _READING
    while (sight := people.look(None)).on_board and sight.prompt and not sight.prompt_for_a_bot:
        if (reply := tidying.reply(sight.prompt)) is None:
            break
        yield from reply
        yield GLANCE
    if people.look(None).on_board:
        yield from people.finish_the_turn()
