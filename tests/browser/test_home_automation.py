"""An evening with a broker, which is restarted in the middle of a match, as is the service."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import forgive
from tests.browser.finding import PHONE, button
from tests.browser.hunting import next_action
from tests.browser.inspecting import inspect
from tests.browser.service import LOOPBACK
from tests.listeners.broker import PASSWORD, Broker, until


@pytest.fixture
def broker(tmp_path):
    broker = Broker(tmp_path)
    yield broker
    broker.stop()


@pytest.fixture
def board(broker):
    login = broker.guarded(tls=False)
    keys = "".join(f"{key} = {value!r}\n" for key, value in login.items())
    return f'[mqtt]\nhost = "{LOOPBACK}"\n{keys}'


def state_of_mqtt(status):
    return status.locator("dt:text-is('MQTT') + dd")


def play_until_it_is_time_to_roll(service):
    while (action := next_action(service.match))["type"] != "roll":
        service.act(action)


def test_events_go_on_after_the_broker_and_the_service_are_restarted(
    service, broker, visit, complaints, tmp_path
):
    status, table = visit("/status", **PHONE), visit("/")
    trouble = status.get_by_role("listitem").filter(has_text="The MQTT broker")

    def roll():
        play_until_it_is_time_to_roll(service)
        throws = service.ask("GET", "/api/state")["board"]["die_throws"]
        button(table, "Roll").click()
        until(lambda: service.ask("GET", "/api/state")["board"]["die_throws"] > throws)

    expect(trouble).to_contain_text("is not listening. Check that it is running")
    inspect(status)
    broker.start()
    home = broker.subscriber()
    expect(state_of_mqtt(status)).to_have_text("connected")
    service.start_match("screens", names=["<b>Ada</b>", "Bo"])
    roll()
    assert until(lambda: home.events("roll"))[0]["name"] in ("<b>Ada</b>", "Bo")

    broker.stop()
    expect(trouble).to_be_visible()
    roll()
    expect(table.get_by_text("MQTT")).to_have_count(0)
    broker.start()
    home = broker.subscriber()
    expect(status.get_by_role("heading", name="No faults")).to_be_visible()

    service.stop()
    until(lambda: home.statuses == ["online", "offline"])
    service.start()
    until(lambda: home.statuses == ["online", "offline", "online"])
    expect(state_of_mqtt(status)).to_have_text("connected")
    home.messages.clear()
    roll()
    while not any(" finds a coin" in line["text"] for line in service.match["log"][-2:]):
        service.act(next_action(service.match))

    found = until(lambda: home.events("coin_found"))[0]
    assert f"{found['name']} digs at {found['square']}" in str(service.match["log"])
    assert (found["match"], found["game"]) == ("1", "treasure-hunt")
    inspect(status)
    assert PASSWORD not in status.content() + (tmp_path / "output.txt").read_text()
    forgive(complaints, "net::ERR_")


@pytest.mark.long
def test_the_settings_page_says_whether_the_broker_is_connected(service, broker, visit):
    page = visit("/settings", **PHONE)
    page.locator("summary", has_text="Home automation").tap()
    line = page.locator("#broker")
    expect(line).to_contain_text("is not listening. Check that it is running")
    inspect(page)

    broker.start()
    expect(line).to_contain_text(f"Connected to {LOOPBACK}:")

    service.ask("PATCH", "/api/settings", mqtt={"host": ""})
    expect(line).to_have_text("Off, because no broker is set.")
