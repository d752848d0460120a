import json

from playwright.sync_api import expect

from tests.browser.finding import PHONE, button, log, saying, square
from tests.browser.hunting import next_action, play_until_the_last_move
from tests.browser.inspecting import FIRST_LOAD_BYTES, bytes_loaded, inspect
from tests.browser.service import NO_BOARD


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_text(name).first.press("Enter")
    return download.value.path().read_text(encoding="utf-8-sig")


@NO_BOARD
def test_a_match_is_listed_replayed_with_its_secrets_and_exported(service, visit, complaints):
    service.start_match("screens", players=4)
    service.ask("POST", "/api/seats/2", name="<i>Green</i>")
    play_until_the_last_move(service)
    service.act(next_action(service.match))
    record = service.ask("GET", "/api/matches/1")
    winner = record["players"][record["winners"][0]]["name"]

    page = visit(f"{service.url_from_afar}/history", **PHONE)
    (die,) = service.ask("GET", "/api/fairness")["throws"]
    expect(page.get_by_role("figure")).to_contain_text(f"{die['total']} throws")
    entry = page.get_by_role("link", name=f"\u2068{winner}\u2069 won")
    expect(entry).to_contain_text("<i>Green</i>")
    inspect(page)
    assert bytes_loaded(page) < FIRST_LOAD_BYTES
    assert json.loads(downloaded(page, "Export JSON")) == service.ask("GET", "/api/matches")
    assert "<i>Green</i>" in downloaded(page, "Export CSV")

    entry.press("Enter")
    button(page, "Next").press("Enter")
    expect(page.get_by_text(f"Step 1 of {record['steps']}")).to_be_visible()
    hidden = service.ask("GET", "/api/matches/1/steps/1")["secrets"]["coins"]
    expect(page.get_by_role("button", name="a coin is hidden")).to_have_count(len(hidden))
    expect(square(page, hidden[0])).to_have_accessible_name(saying("a coin is hidden"))
    counts = [str(by_seat[0]) for by_seat in record["tallies"].values()]
    expect(page.get_by_role("row", name="Red").get_by_role("cell")).to_have_text(counts)
    inspect(page)
    assert bytes_loaded(page) < FIRST_LOAD_BYTES

    page.get_by_role("slider").press("End")
    page.get_by_role("slider").press("ArrowLeft")
    button(page, "Play").press("Enter")
    expect(log(page)).to_contain_text(record["log"][-1]["text"])
    expect(button(page, "Play")).to_be_visible()

    refusal = {"error": {"code": "cannot_replay", "message": "The rules have been corrected."}}
    page.route("**/steps/*", lambda route: route.fulfill(status=409, json=refusal))
    page.reload()
    expect(page.get_by_text("The rules have been corrected.")).to_be_visible()
    expect(log(page).get_by_role("listitem")).to_have_count(len(record["log"]))
    assert "409" in complaints.pop()
