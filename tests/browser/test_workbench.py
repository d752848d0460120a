import pytest
from playwright.sync_api import expect

from tests.browser.boards import WEEKEND
from tests.browser.finding import INLAND, button, call, log, saying, square
from tests.browser.inspecting import inspect

COINS = ["B1", "B3", "B5", "C2", "D5", "E2", "E4"]


def test_a_turn_played_on_the_workbench_is_seen_on_the_table(service, visit):
    bench, table = visit("/workbench"), visit("/")
    button(bench, "Start a match").click()
    button(bench, "Start Treasure Hunt").click()
    expect(call(table)).to_contain_text("Setting up")

    with bench.expect_response(lambda response: response.request.method == "POST") as shake:
        button(bench, "Shake the tray").click()
    assert shake.value.ok
    # Anyone may shake again before the first roll. This time the coins lie where we know.
    service.hands("shake", side=6, coins=COINS)
    expect(call(bench)).to_contain_text("s turn")
    seat = service.view["turn"]
    face, inland = INLAND[service.view["homes"][seat]]

    button(bench, face).click()
    button(bench, "Roll").click()
    expect(square(table, inland)).to_have_accessible_name(saying(f"Move to {inland}"))
    expect(square(bench, inland)).to_have_accessible_name(f"{inland}, lit")

    expect(bench.get_by_text("Click a glowing square")).to_be_visible()
    bench.get_by_role("button", name="pause").click()
    expect(bench.get_by_text("Do as the banner asks")).to_be_visible()
    button(bench, "OK").click()
    expect(bench.get_by_text("Click a glowing square")).to_be_visible()

    square(bench, inland).click()
    expect(square(bench, inland)).to_have_accessible_name(saying("pawn"))
    square(bench, inland).click()
    expect(square(table, inland)).to_have_accessible_name(saying("lid open, a coin lies here"))

    square(bench, inland).locator(".coin").click()
    expect(button(bench, f"Put a coin in {inland}")).to_be_visible()
    button(bench, f"Shut the lid on {inland}").click()

    expect(square(table, inland)).to_have_accessible_name(saying("with a coin, dug and empty"))
    expect(call(table)).to_contain_text(["Blue", "Red"][seat])
    expect(log(table)).to_contain_text(inland)


def test_a_click_on_ones_own_home_with_nowhere_to_go_is_no_peek(service, visit):
    service.start_match("board")
    service.hands("shake", side=6, coins=COINS)
    bench = visit("/workbench")
    expect(call(bench)).to_contain_text("s turn")
    home = service.view["homes"][service.view["turn"]]
    # After a roll by the board's own button, the turn would pass by itself.
    service.hands("next_roll", face={"A3": "N", "F4": "S"}[home])
    service.act({"type": "roll"})
    expect(call(bench)).to_contain_text("You cannot move, so press OK")

    square(bench, home).click()

    expect(call(bench)).to_contain_text("Press Roll.")
    assert service.match["log"][-1]["text"].endswith(f"stays on {home}.")
    assert [player["peeks"] for player in service.match["players"]] == [0, 0]


def test_only_the_xray_shows_a_hidden_coin_and_a_peek_shows_the_table_nothing(service, visit):
    service.start_match("board")
    service.hands("shake", side=6, coins=COINS)
    bench, table = visit("/workbench"), visit("/")
    expect(call(bench)).to_contain_text("s turn")
    expect(square(bench, "C2").locator(".coin")).to_be_hidden()

    bench.get_by_role("switch", name="X-ray").check()
    expect(square(bench, "C2").locator(".coin")).to_be_visible()

    square(bench, "C2").click()
    expect(call(table)).to_contain_text("Put the lid back on C2.")
    expect(square(table, "C2")).to_have_accessible_name("C2, lid open")
    expect(square(table, "C2").locator(".coin:visible")).to_have_count(0)


@pytest.mark.parametrize("board", ["", WEEKEND], ids=["kit", "weekend"])
def test_one_click_on_the_first_page_leads_to_a_match_that_waits_for_its_first_roll(service, visit):
    page = visit("/")
    expect(page.get_by_text("The first roll is set to 1.")).to_be_visible()

    button(page, "Try a match").click()

    page.wait_for_url("**/workbench")
    expect(call(page)).to_contain_text("Press Roll.")
    assert service.view["hidden"] == 7
    button(page, "Press Roll").click()
    expect(log(page)).to_contain_text("rolls a 1.")
    assert len(service.match["actions"]) == 4  # Three squares to go to, and staying at home.


def test_the_terminal_names_a_button_that_is_on_the_first_page(service, visit):
    assert 'click "Try a match"' in service.printed
    service.start_match(play="board")

    service.restart()

    assert "Try a match" not in service.printed
    assert 'click "Abandon"' in service.printed
    expect(button(visit("/"), "Abandon")).to_be_visible()


def test_a_match_started_on_the_simulated_board_points_a_host_to_the_workbench(service, visit):
    table, guest = visit("/"), visit(service.url_from_afar)
    button(table, "Start Treasure Hunt").click()

    expect(button(table, "Open the workbench")).to_be_in_viewport()
    expect(call(guest)).to_contain_text("Setting up")
    expect(button(guest, "Open the workbench")).to_be_hidden()
    inspect(table)

    button(table, "Open the workbench").click()
    expect(button(table, "Shake the tray")).to_be_visible()


def test_a_persons_pawn_follows_the_lid_that_they_lift_in_gem_hunter(service, visit):
    service.hands("shake", side=6, coins=0)
    service.start_match("board", "gem-hunter")
    bench = visit("/workbench")
    expect(call(bench)).to_contain_text("enter the tomb")

    square(bench, "B2").click()
    button(bench, "Shut the lid on B2").click()

    expect(square(bench, "B2")).to_have_accessible_name(saying("pawn"))
    expect(bench.locator("#tray .figure:visible")).to_have_count(1)
