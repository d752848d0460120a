"""With no speaker on the board, the table screen speaks."""

from playwright.sync_api import expect

from tests.browser.finding import button
from tests.browser.hunting import next_action
from tests.browser.service import NO_BOARD

# A headless browser has no voices. A sentence here lasts until `finish()`.
LISTEN = """() => {
  window.heard = [];
  let sounding = null;
  speechSynthesis.speak = (it) => it.lang === "en" && heard.push((sounding = it).text);
  speechSynthesis.cancel = () => (sounding = null);
  window.isSounding = () => sounding !== null;
  window.finish = () => {
    while (sounding) {
      const it = sounding;
      sounding = null;
      it.onend();
    }
  };
}"""


def latest(service):
    return service.ask("GET", "/api/state")["said"]


def play_until_something_is_said(service):
    before = latest(service)["number"]
    while latest(service)["number"] == before:
        service.act(next_action(service.match))


def hears_the_latest(table, service):
    words = latest(service)["for_screen"]
    said = " ".join([*words["news"], words["instruction"]]).strip()
    table.wait_for_function("(said) => (finish(), heard.join(' ').endsWith(said))", arg=said)


@NO_BOARD
def test_the_table_screen_speaks_after_its_sound_button_and_obeys_the_settings(service, visit):
    table, asked_for = visit("/", bypass_csp=True), []
    table.on("request", lambda request: asked_for.append(request.url))
    table.evaluate(LISTEN)
    players = [{"name": "Ann"}, {"name": "Sam"}]
    service.ask("POST", "/api/match", game="treasure-hunt", play="screens", players=players)
    expect(table.locator("#match")).to_be_visible()
    assert table.evaluate("heard") == []
    assert not any("voice.js" in url for url in asked_for)

    button(table, "Sound").click()
    hears_the_latest(table, service)

    for silence in (
        {"speech": {"level": "off"}},
        {"quiet": {"enabled": True, "start": "00:00", "end": "23:59"}},
    ):
        play_until_something_is_said(service)
        table.wait_for_function("isSounding()")
        service.ask("PATCH", "/api/settings", **silence)
        table.wait_for_function("!isSounding()")
        service.ask("PATCH", "/api/settings", **dict.fromkeys(silence))

    service.ask("PATCH", "/api/settings", speech={"level": "problems"})
    table.evaluate("heard.length = 0")
    play_until_something_is_said(service)
    service.ask("PATCH", "/api/settings", speech=None)
    service.ask("DELETE", "/api/match")
    hears_the_latest(table, service)
    assert table.evaluate("heard") == ["The match has stopped."]
