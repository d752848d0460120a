from playwright.sync_api import expect

from tests.browser.finding import button, call
from tests.browser.inspecting import FIRST_LOAD_BYTES, bytes_loaded, inspect


def test_the_pages_around_a_match_are_light_accessible_and_fit_any_screen(
    service, visit, complaints
):
    def first_load(path, words):
        page = visit(path)
        expect(page.get_by_text(words).first).to_be_visible()
        inspect(page)
        assert bytes_loaded(page) < FIRST_LOAD_BYTES, path
        return page

    lobby = first_load("/", "Start Treasure Hunt")
    rules = lobby.get_by_role("link", name="Rules").get_attribute("href")
    lobby.close()
    first_load(rules, "TH-1").close()
    first_load("/people", "Nobody has played yet").close()
    first_load("/manual", "The Gold Bug").close()
    first_load("/status", "No faults").close()
    first_load("/nowhere", "Nothing under this lid").close()
    assert "404" in complaints.pop()

    card = first_load("/manual/at-the-table.md", "Buttons")
    card.emulate_media(media="print")
    expect(card.get_by_role("navigation")).to_be_hidden()
    expect(card.get_by_role("table").first).to_be_visible()

    service.start_match("screens", players=8)
    crowded = first_load("/", "Roll the die.")
    crowded.set_viewport_size({"width": 1024, "height": 768})
    expect(button(crowded, "Roll")).to_be_in_viewport(ratio=1)
    crowded.close()
    guest = visit(service.url_from_afar)
    button(guest, "Be host").click()
    inspect(guest)
    guest.close()
    bench = visit("/workbench")
    expect(call(bench)).to_contain_text("s turn")
    inspect(bench)
