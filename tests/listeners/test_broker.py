"""The service against a real broker, which is there, is away, or is not as the settings say."""

import json
import re
import socket
import sys
import threading
import zipfile
from contextlib import ExitStack
from io import BytesIO
from itertools import pairwise
from pathlib import Path

import jinja2
import pytest
import yaml

from tests.browser.service import LOOPBACK, Service
from tests.listeners.broker import PASSWORD, certificate, until
from tests.packages import python
from tests.web.test_pages import text_of
from treasureboard.listeners import mqtt, mqtt_connection, mqtt_outbox
from treasureboard.listeners.mqtt_messages import EVENT_TYPES
from treasureboard.listeners.mqtt_settings import MqttSettings
from treasureboard.settings import SettingsError, parse_settings
from treasureboard.testing.scene import Scene

GUIDE = (Path(__file__).parents[2] / "docs/home-automation.md").read_text()
ANNOUNCEMENT = "homeassistant/event/treasureboard/config"
# paho leaves the socket of a failed handshake for Python to close.
FAILS_A_HANDSHAKE = pytest.mark.filterwarnings(
    "ignore:.*SSLSocket:pytest.PytestUnraisableExceptionWarning"
)


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    monkeypatch.setattr(mqtt, "FIRST_RETRY", 0.02)
    monkeypatch.setattr(mqtt, "SLOWEST_RETRY", 0.1)
    monkeypatch.setattr(mqtt, "KEEPS_UP_EVERY", 0.05)


@pytest.fixture
def table(broker, tmp_path):
    """Switch on a board whose [mqtt] names the broker, and has any other keys given."""
    with ExitStack() as stack:

        def switch_on(through_pins=False, **keys):
            settings = {"mqtt": {"host": LOOPBACK, "port": broker.port} | keys}
            scene = Scene(tmp_path / "data", settings=settings, through_pins=through_pins)
            return stack.enter_context(scene)

        yield switch_on


def page(scene):
    return text_of(scene.http.get("/status"))


def shows(scene, words):
    return until(lambda: words in page(scene))


def find_a_coin(scene):
    scene.start_treasure_hunt(players=2, coins="B2 B3 C1 D4 E2 E5 F1")
    scene.roll("S")
    scene.hands.dig("B3", take=True)


def threads():
    return [it for it in threading.enumerate() if it.name == "Mqtt"]


def test_a_match_is_published_between_online_and_offline(broker, table):
    broker.start()
    home, scene = broker.subscriber(), table()
    shows(scene, "MQTT connected")

    find_a_coin(scene)
    scene.hands.lift_lid("A1")
    scene.http.delete("/api/match")

    until(lambda: home.events("match_over"))
    of_match, red = {"match": "1", "game": "treasure-hunt"}, {"seat": 0, "name": "Red"}
    assert home.events() == [
        {"event_type": "match_started", **of_match, "play": "board", "players": ["Red", "Blue"]},
        {"event_type": "turn", **of_match, **red},
        {"event_type": "roll", **of_match, **red, "face": "S"},
        {"event_type": "coin_found", **of_match, **red, "square": "B3"},
        {"event_type": "taken", **of_match, **red, "square": "B3"},
        {"event_type": "turn", **of_match, "seat": 1, "name": "Blue"},
        {"event_type": "peek", **of_match, "square": "A1"},
        {"event_type": "match_over", **of_match, "winners": [], "abandoned": True},
    ]
    assert json.loads(re.search(r"```json\n(.*?)```", GUIDE, re.DOTALL)[1]) in home.events()
    assert "Events published 8 Events dropped 0" in page(scene)
    late = broker.subscriber()
    assert late.retained.keys() == {"treasureboard/status", ANNOUNCEMENT}
    assert late.retained["treasureboard/status"] == "online"

    scene.close()

    until(lambda: home.statuses == ["online", "offline"] and not threads())
    assert broker.subscriber().retained["treasureboard/status"] == "offline"


def test_the_recipe_flashes_the_lamp_for_the_coin_and_for_nothing_else(broker, table):
    text = re.search(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)[1]
    (trigger,), (action,) = (yaml.safe_load(text)[it] for it in ("triggers", "actions"))
    broker.start()
    home, scene = broker.subscriber(), table()

    find_a_coin(scene)
    scene.roll("N")
    scene.hands.dig("E4")

    until(lambda: home.events("nothing_found"))
    template, heard = jinja2.Template(trigger["value_template"]), home.on(trigger["topic"])
    fired = [
        it for it in map(json.loads, heard) if template.render(value_json=it) == trigger["payload"]
    ]
    assert [it["square"] for it in fired] == ["B3"]
    assert (len(text.splitlines()), action["action"]) == (10, "light.turn_on")


def test_a_roll_is_not_published_while_the_die_tumbles(broker, table):
    broker.start()
    home, scene = broker.subscriber(), table(through_pins=True)
    scene.start_treasure_hunt(play="screens")
    scene.wait(0.1)
    until(lambda: home.events("turn"))

    scene.act("roll")
    scene.wait(0.2)

    assert scene.board.die is None
    # Only the simulated clock can land the die, so any such roll would be on its way by now.
    until(lambda: not scene._service.mqtt._publisher.outbox)
    assert "Events published 2 " in page(scene)
    scene.wait(1)
    assert until(lambda: home.events("roll"))[0]["face"] == scene.board.die


def test_the_board_is_announced_and_again_when_home_assistant_starts(broker, table):
    broker.start()
    home, announcement = broker.subscriber(), "ha/event/den_board/config"
    table(topic="den/board", discovery_prefix="ha")

    entity = json.loads(until(lambda: home.on(announcement))[0])
    assert (entity["state_topic"], entity["event_types"]) == ("den/board/event", list(EVENT_TYPES))
    assert home.on(entity["availability_topic"]) == ["online"]
    assert entity["unique_id"] in entity["device"]["identifiers"]

    for count, topic in enumerate(["homeassistant/status", "ha/status"], start=2):
        home.publish(topic, "offline")
        home.publish(topic, "online")
        until(lambda count=count: len(home.on(announcement)) == count)


def test_changed_settings_apply_at_once_and_leave_nothing_behind(broker, table):
    broker.start()
    home, scene = broker.subscriber(), table(host="")

    def change(**keys):
        assert scene.http.patch("/api/settings", json={"mqtt": keys}).status_code == 200

    assert "MQTT off" in page(scene)
    scene.start_treasure_hunt(players=2, coins=7)

    change(host=LOOPBACK)
    scene.roll("S")
    assert until(lambda: home.events("roll"))[0]["name"] == "Red"
    change(host=LOOPBACK)
    assert "MQTT connected" in page(scene)

    change(discovery=False)
    until(lambda: home.on(ANNOUNCEMENT)[-1] == "" and len(threads()) == 1)
    assert broker.subscriber().retained == {"treasureboard/status": "online"}

    change(host="")
    until(lambda: home.statuses[-1] == "offline" and not threads())
    assert "MQTT off" in page(scene)


def test_without_a_host_paho_is_not_imported_and_nothing_runs(tmp_path):
    program = """if True:
        import sys, threading
        from pathlib import Path
        from treasureboard.app import Plan, Service
        from treasureboard.scheduler import RealTime
        with Service(Plan(board="none", folder=Path("data")), RealTime()) as service:
            service.web_app().test_client().get("/status")
            print("paho" in sys.modules, *sorted(it.name for it in threading.enumerate()))
    """
    has_paho, *running = python("-c", program, cwd=tmp_path).split()

    assert (has_paho, "Referee" in running) == ("False", True)
    assert {"Mqtt", "EventQueue"} & set(running) == set()


def test_a_broker_that_is_away_is_shown_and_rejoined_and_gets_no_old_events(
    broker, table, monkeypatch, caplog
):
    scene = table()
    for dropped in (6, 12):
        shows(scene, f"The MQTT broker at {LOOPBACK}:{broker.port} is not listening. Check that")
        with monkeypatch.context() as later:
            find_a_coin(scene)
            assert (scene.match.to_act, scene.prompt) == ([1], None)
            later.setattr(mqtt_outbox, "FRESH_FOR", 0)
            assert f"Events dropped {dropped}" in page(scene)

        broker.start()
        home = broker.subscriber()
        shows(scene, "No faults")
        scene.http.delete("/api/match")

        assert [it["event_type"] for it in until(home.events)] == ["match_over"]
        assert (home.statuses, len(home.on(ANNOUNCEMENT))) == (["online"], 1)
        broker.stop()

    lines = [it.message for it in caplog.records]
    assert all(one != other for one, other in pairwise(lines))


def test_a_frozen_broker_delays_no_move_and_flashes_no_lamp_when_it_wakes(
    broker, table, monkeypatch
):
    broker.start()
    home, scene = broker.subscriber(), table()
    shows(scene, "MQTT connected")

    with broker.frozen(), monkeypatch.context() as later:
        later.setattr(mqtt_connection, "PATIENCE", 0.2)
        find_a_coin(scene)
        assert scene.match.to_act == [1]
        shows(scene, "does not answer")
        later.setattr(mqtt_outbox, "FRESH_FOR", 0)
        assert "Events published 0 Events dropped 6" in page(scene)
    shows(scene, "MQTT connected")
    scene.http.delete("/api/match")

    until(lambda: home.events("match_over") and home.statuses[-1] == "online")
    assert len(home.events()) == 1


def test_two_boards_with_one_topic_are_told_so_once(broker, table, tmp_path, caplog):
    broker.start()
    home, scene = broker.subscriber(), table()
    with Scene(
        tmp_path / "other", board=False, settings={"mqtt": {"host": LOOPBACK, "port": broker.port}}
    ):
        shows(scene, "no other board has the same topic")
        until(lambda: home.statuses.count("online") > 6)

    assert 0 < caplog.text.count("hung up. Check") <= 2


def test_only_so_many_events_wait(monkeypatch):
    monkeypatch.setattr(mqtt_outbox, "FRESH_FOR", 3600)
    outbox = mqtt_outbox.Outbox()
    for number in range(1000):
        outbox.put(b"%d" % number)

    assert (len(outbox), outbox.dropped, outbox.take()[-1]) == (256, 744, b"999")


def test_a_name_that_takes_for_ever_to_look_up_holds_up_no_start_move_or_stop(table, monkeypatch):
    is_asked, gives_up = threading.Event(), threading.Event()

    def look_up(*_, **__):
        is_asked.set()
        gives_up.wait()
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    scene = table()
    until(is_asked.is_set)
    find_a_coin(scene)
    assert "MQTT connecting" in page(scene)
    scene.restart()
    assert (scene.match.to_act, len(threads())) == ([1], 2)

    gives_up.set()

    shows(scene, "cannot be found by that name. Check the host")
    scene.close()
    until(lambda: not threads())


@pytest.mark.parametrize("tls", [False, True], ids=["plain", "TLS"])
def test_it_logs_in(broker, table, tls):
    login = broker.guarded(tls)
    broker.start()
    home, scene = broker.subscriber(), table(**login)
    shows(scene, "MQTT connected")

    find_a_coin(scene)

    until(lambda: home.events("coin_found"))
    assert f"TLS {'on' if tls else 'off'}" in page(scene)


@FAILS_A_HANDSHAKE
@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        ("wrong password", "refuses the login. Check the user name and the password."),
        ("no login", "refuses the login."),
        ("no TLS", "hung up without answering. Check the port, and whether it needs TLS."),
        ("a port without TLS", "does not agree to TLS. Check the port"),
        ("another CA", "has a certificate that is not trusted: self-signed certificate. Check"),
        ("no CA", "has a certificate that is not trusted"),
        ("another name", "Hostname mismatch"),
        ("no such file", "the CA file cannot be read as a certificate. Give a PEM file"),
    ],
)
def test_a_mistake_is_told_with_the_next_step_and_without_the_password(
    broker, table, tmp_path, caplog, mistake, told
):
    login = broker.guarded(tls=True)
    broker.start()
    changes = {
        "wrong password": {"password": f"{PASSWORD}!"},
        "no login": {"username": ""},
        "no TLS": {"tls": False},
        "a port without TLS": {"port": broker.port},
        "another CA": {"ca_file": str(certificate(tmp_path, "another"))},
        "no CA": {"ca_file": ""},
        "another name": {"host": "localhost"},
        "no such file": {"ca_file": str(tmp_path / "gone.pem")},
    }
    scene = table(**login | changes[mistake])

    shows(scene, "MQTT not connected")

    assert told in page(scene)
    assert told in caplog.text
    assert PASSWORD not in page(scene) + caplog.text


@pytest.mark.parametrize("answer", [b"HTTP/1.1 400 Bad Request\r\n\r\n" * 9, b"\x30\x02\xff\xff"])
def test_a_server_that_is_no_broker_is_told_as_the_wrong_port(table, answer):
    with socket.create_server((LOOPBACK, 0)) as server:
        scene = table(port=server.getsockname()[1])
        with server.accept()[0] as caller:
            caller.recv(4096)
            caller.sendall(answer)
            shows(scene, "Check the port")


def test_a_missing_library_is_told(table, monkeypatch):
    monkeypatch.setitem(sys.modules, mqtt_connection.__name__, None)

    shows(table(), "needs the package paho-mqtt. Install Treasureboard again.")


@pytest.mark.long
def test_a_service_that_is_killed_leaves_offline_as_its_will(broker, tmp_path):
    broker.start()
    home = broker.subscriber()
    service = Service(tmp_path, "--no-board", f'[mqtt]\nhost = "{LOOPBACK}"\nport = {broker.port}')
    service.start()
    try:
        until(lambda: home.statuses == ["online"])
        service._process.kill()
        until(lambda: home.statuses == ["online", "offline"])
    finally:
        service.stop()

    assert broker.subscriber().retained["treasureboard/status"] == "offline"


def test_the_password_is_in_no_repr_and_not_in_the_support_bundle(table):
    scene = table(through_pins=True, host="", username="board", password=PASSWORD)

    with zipfile.ZipFile(BytesIO(scene.http.get("/api/doctor/bundle").data)) as bundle:
        report = bundle.read("report.json").decode()

    assert json.loads(report)["settings"]["mqtt"]["username"] == "board"
    assert PASSWORD not in report + repr(scene._service.settings) + repr(scene._plan)


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("password = s3cret", "line 2, 'password = ...', is not TOML"),
        ("password = \"it's s3cret", "is not TOML"),
        ('password = ""\npassword = "s3cret"', "repeats a key"),
        ('password = ["s3cret"]', "mqtt.password must be text in quotes"),
        ('host = "mqtt://me:s3cret@den"', "Give host as a name or an IP address alone"),
        ('host = "den:1883"', "without mqtt:// or :1883"),
        ('topic = "den/#"', "Give topic as letters"),
        ('topic = ""', "Give topic as letters"),
        ('discovery_prefix = "ha/"', "Give discovery_prefix as letters"),
        ('topic = "homeassistant"', "not the same as discovery_prefix"),
        ("port = 0", "mqtt.port must be a whole number from 1 to 65535"),
    ],
)
def test_a_bad_setting_is_refused_by_name_and_no_password_is_quoted(line, refusal):
    with pytest.raises(SettingsError) as raised:
        parse_settings(f"[mqtt]\n{line}".encode(), "settings.toml")

    assert refusal in str(raised.value)
    assert "s3cret" not in str(raised.value)


def test_every_key_and_event_type_is_in_the_guide():
    names = {*MqttSettings.__struct_fields__, *EVENT_TYPES}

    assert names - set(re.findall(r"`(\w+)`", GUIDE)) == set()
