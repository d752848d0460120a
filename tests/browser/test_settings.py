"""The settings page, as a host uses it."""

import pytest
from playwright.sync_api import expect

from tests.browser.finding import PHONE, button
from tests.browser.inspecting import FIRST_LOAD_BYTES, bytes_loaded, inspect
from tests.browser.service import NO_BOARD


def field(page, key):
    return page.locator(f'[name="{key}"]:visible')


def row(page, key):
    return page.locator(".setting", has=field(page, key))


def unfold(page, *titles):
    for title in titles:
        page.locator("summary", has_text=title).first.click()


def save(page, section, outcome="Saved."):
    page.get_by_role("button", name=f"Save: {section}").click()
    form = page.locator("form", has=page.get_by_role("button", name=f"Save: {section}"))
    expect(form.locator(".outcome")).to_contain_text(outcome)


def restart(page, complaints):
    button(page, "Restart").click()
    with page.expect_navigation(timeout=60_000):
        page.get_by_role("dialog").get_by_role("button", name="Restart").click()
    complaints[:] = [text for text in complaints if "ERR_CONNECTION" not in text]


@NO_BOARD
def test_a_host_changes_a_setting_is_refused_a_bad_one_and_resets(service, visit, complaints):
    page = visit("/settings", **PHONE)
    expect(row(page, "board.volume")).to_contain_text("Default")
    assert bytes_loaded(page) < FIRST_LOAD_BYTES
    languages = field(page, "table.language").locator("option")
    expect(languages).to_have_text(["Deutsch", "English", "Español"])

    unfold(page, "At the table")
    field(page, "table.timings.dig").fill("9")
    field(page, "board.volume").fill("20")
    page.evaluate("scrollTo(0, 0)")
    expect(button(page, "Save: Sound and light")).to_be_in_viewport()
    save(page, "Sound and light")
    expect(row(page, "board.volume")).to_contain_text("Changed here")
    save(page, "At the table", "table.timings.dig must be a number from 0.2 to 3")
    assert "400" in complaints.pop()
    field(page, "table.timings.dig").fill("0,5")
    save(page, "At the table")
    assert service.ask("GET", "/api/settings")["table"]["timings"]["dig"] == 0.5

    unfold(page, "Home automation", "The build", "Lids", "Only in the file")
    expect(row(page, "web.names")).to_contain_text("From the file")
    inspect(page)

    page.get_by_role("button", name="Reset board.volume").click()
    expect(field(page, "board.volume")).to_have_value("60")
    expect(row(page, "table.timings.dig")).to_contain_text("Changed here")


@pytest.mark.long
@pytest.mark.parametrize("board", ['[board]\nbuild = "weekend"\nside = 5\nbrightness = 80'])
def test_settings_and_a_new_build_last_through_restarts_in_mid_match(service, visit, complaints):
    service.start_match("board")
    service.hands("press", button="roll")
    before = service.match
    page = visit("/settings")
    expect(row(page, "board.brightness")).to_contain_text("From the file")
    field(page, "board.volume").fill("5")
    field(page, "quiet.enabled").check()
    field(page, "quiet.start").fill("22:15")
    save(page, "Sound and light")
    unfold(page, "Home automation", "The build", "Lids")
    field(page, "mqtt.password").fill("open sesame")
    save(page, "Home automation")
    field(page, "lids.driver").select_option("mcp23017")
    field(page, "lids.addresses").fill("0x20")
    save(page, "The build", "too few inputs")
    assert "400" in complaints.pop()
    field(page, "lids.addresses").fill("0x20, 0x21")
    save(page, "The build")
    expect(page.locator("#waiting")).to_contain_text("lids.driver")

    restart(page, complaints)

    expect(field(page, "board.volume")).to_have_value("5")
    expect(page.locator("#waiting")).to_be_hidden()
    assert (service.match["id"], service.match["step"]) == (before["id"], before["step"])
    assert service.ask("GET", "/api/state")["board"]["faults"] == []

    service.stop()
    service.start()
    page.reload()
    unfold(page, "Home automation", "The build", "Lids")
    expect(field(page, "quiet.start")).to_have_value("22:15")
    expect(field(page, "lids.addresses")).to_have_value("0x20, 0x21")
    expect(field(page, "mqtt.password")).to_have_attribute("placeholder", "Set, and never shown")
    assert "sesame" not in page.content()

    button(page, "Reset all").click()
    page.get_by_role("dialog").get_by_role("button", name="Reset all").click()
    expect(field(page, "board.volume")).to_have_value("60")
    expect(field(page, "board.brightness")).to_have_value("80")
    expect(page.locator("#waiting")).to_contain_text("lids.driver")


@pytest.mark.long
def test_a_saved_build_that_no_longer_works_is_mended_on_the_page(
    service, visit, complaints, tmp_path
):
    service.stop()
    saved = '{"format": 1, "settings": {"lids": {"driver": "gone"}, "board": {"volume": 7}}}'
    (tmp_path / "data/settings.json").write_text(saved)
    service.start()
    expect(visit("/status").get_by_text("The saved build is not in use")).to_be_visible()
    page = visit("/settings")
    expect(page.locator("#trouble")).to_contain_text('not "gone"')

    unfold(page, "The build")
    save(page, "The build")
    restart(page, complaints)

    expect(field(page, "board.volume")).to_have_value("7")
    expect(page.locator("#trouble")).to_be_hidden()
    assert service.ask("GET", "/api/state")["board"]["parts"]["side"] == 10
