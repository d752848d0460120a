"""A match is put aside and resumed on the simulated board, with a restart in the middle."""

from playwright.sync_api import expect

from tests.browser.finding import INLAND, button, call, log

COINS = ["B1", "B3", "B5", "C2", "D5", "E2", "E4"]


def test_the_workbench_is_led_back_to_a_match_through_a_restart(service, visit, complaints):
    service.start_match("board")
    service.hands("shake", side=6, coins=COINS)
    seat = service.view["turn"]
    face, inland = INLAND[service.view["homes"][seat]]
    service.hands("next_roll", face=face)
    service.hands("press", button="roll")
    for verb in ("lift_lid", "take_coin", "shut_lid"):
        service.hands(verb, square=inland)
    before = service.view
    assert before["carrying"][seat]
    service.ask("PATCH", "/api/match", aside=True)

    service.start_match("board", "gem-hunter")
    service.hands("shake", side=8, coins=0)
    service.ask("DELETE", "/api/match")
    bench, table = visit("/workbench"), visit("/")
    service.ask("POST", "/api/matches/1/resume")
    expect(table.get_by_text("This match is played on the 6x6 tray. Dock it.")).to_be_visible()
    service.hands("shake", side=6, coins=0)
    expect(table.get_by_text("Pour 6 coins into the empty tray")).to_be_visible()

    service.stop()
    service.start()
    for page in (bench, table):
        page.reload()
    complaints[:] = [it for it in complaints if "net::ERR_" not in it]
    expect(table.get_by_text("Pour 6 coins into the empty tray")).to_be_visible()
    with bench.expect_response(lambda response: response.request.method == "POST"):
        button(bench, "Shake the tray").click()
    # A shake may leave a coin unseated. These are known to seat.
    service.hands("shake", side=6, coins=["A1", "B2", "C3", "C4", "D1", "E5"])
    expect(table.get_by_text(f"pawn on {inland}")).to_be_visible()
    expect(call(table).locator(".turn")).to_have_text("Setting up")
    button(bench, "OK").click()

    expect(log(table)).to_contain_text("The match is back on the board.")
    expect(call(table)).to_contain_text(["Blue", "Red"][seat])
    assert [service.view[key] for key in ("pawns", "carrying", "banked")] == [
        before[key] for key in ("pawns", "carrying", "banked")
    ]
    assert [player["peeks"] for player in service.match["players"]] == [0, 0]
