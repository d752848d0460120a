"""A game from another package, with a view of its own and with none."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.finding import button, call, log
from tests.browser.inspecting import inspect
from tests.browser.service import NO_BOARD
from tests.packages import RELEASED_PLANK

MORE_OPTIONS = """class Options(BaseOptions, frozen=True):
    motto: str = "Arr"
    odds: Annotated[float, Meta(ge=0, le=1)] = 0.5
"""


@pytest.fixture
def example(packages):
    return packages.add_the_example()


@pytest.fixture
def bare(packages):
    source = RELEASED_PLANK.replace("class Options(BaseOptions, frozen=True):\n", MORE_OPTIONS)
    return packages.add_the_released_plank(source)


def choose_the_plank(visit):
    table = visit("/")
    table.get_by_role("radio", name="The Plank").check()
    table.get_by_text("House rules").click()
    table.get_by_label("Length").fill("2")
    return table


def play_to_the_end(service, table, stop):
    button(table, "Start The Plank").click()
    table.keyboard.press("Escape")
    expect(button(table, "Toss")).to_be_visible()
    inspect(table)
    while not (match := service.match)["over"]:
        button(table, stop if match["view"]["steps"] else "Toss").click()
        expect(table.locator("#match")).to_have_attribute("data-step", str(match["step"] + 1))
    expect(call(table)).to_contain_text("wins!")


@NO_BOARD
@pytest.mark.long
def test_the_example_is_played_in_its_own_view(example, service, visit):
    table = choose_the_plank(visit)

    play_to_the_end(service, table, "Stop here")

    expect(table.get_by_role("img", name="A plank for each player")).to_be_visible()
    expect(visit("/manual/games/the-plank.md").locator("main")).to_contain_text("PL-2")
    expect(visit("/manual/cards/the-plank").locator("main")).to_contain_text("Yes or no?")


@NO_BOARD
def test_a_game_with_no_view_gets_a_plain_one_and_outlives_its_removal(
    bare, service, visit, complaints
):
    table = choose_the_plank(visit)
    table.get_by_label("Motto").fill("Yo <b>ho</b>")
    table.get_by_label("Odds").fill("0.25")

    play_to_the_end(service, table, "Stop")

    assert service.match["options"] == {"motto": "Yo <b>ho</b>", "odds": 0.25, "length": 2}
    expect(table.get_by_role("group", name="The game")).to_contain_text("Places")

    table.close()
    service.stop()
    shutil.rmtree(bare)
    service.start()
    record = visit("/history?match=1")

    expect(record.get_by_text("the-plank is not installed")).to_be_visible()
    expect(log(record)).to_contain_text("wins.")
    assert "409" in complaints.pop()
