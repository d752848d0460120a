"""One connection to the broker, through paho. It blocks, so it has a thread of its own."""

import select
import socket
import ssl
import time
from collections.abc import Callable
from typing import Any

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from treasureboard.listeners.mqtt_messages import board_id, discovery_payload, discovery_topic
from treasureboard.listeners.mqtt_settings import MqttSettings

PATIENCE = 10.0
"""Seconds that the broker has for an answer."""

_KEEP_ALIVE = 20
# Home Assistant's own prefix does not move its birth message.
_USUAL_BIRTH_TOPIC = "homeassistant/status"
_BAD_LOGIN = ("Bad user name or password", "Not authorized")
_NO_ANSWER = "does not answer. Check that it is on, and the host and the port."
_NOT_MQTT = "hung up without answering. Check the port, and whether it needs TLS."
_HUNG_UP = "hung up. Check that it is running, and that no other board has the same topic."


class BrokerError(Exception):
    """The message follows the broker's name, and gives the next step."""


class Connection:
    """Every method but `close` may raise BrokerError, after which the connection is of no use."""

    def __init__(self, settings: MqttSettings) -> None:
        self._settings = settings
        self._status_topic = f"{settings.topic}/status"
        self._event_topic = f"{settings.topic}/event"
        self._verdict: ReasonCode | None = None
        self._has_answered = False
        self._owes_announcement = settings.discovery
        # With the same id, a new connection ends the old one, whose will so cannot come after it.
        self._client = client = Client(
            CallbackAPIVersion.VERSION2,
            f"treasureboard-{board_id(settings)}",
            reconnect_on_failure=False,
        )
        client.connect_timeout = PATIENCE
        client.will_set(self._status_topic, "offline", qos=1, retain=True)
        if settings.username:
            client.username_pw_set(settings.username, settings.password or None)
        client.on_connect = self._on_connect
        client.on_unsubscribe = self._on_unsubscribe
        client.on_message = self._on_message

    def open(self, is_wanted: Callable[[], bool]) -> None:
        settings, client = self._settings, self._client
        if settings.tls:
            client.tls_set_context(_tls_context(settings.ca_file))
        try:
            client.connect(settings.host, settings.port, _KEEP_ALIVE)
        except (OSError, UnicodeError) as error:
            raise BrokerError(_why_not(error)) from None
        if isinstance(link := client.socket(), socket.socket):
            # Otherwise a small message waits for the last one to be acknowledged.
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._wait_until(lambda: self._verdict is not None or not is_wanted())
        if not is_wanted():
            return
        if settings.discovery:
            births = {_USUAL_BIRTH_TOPIC, f"{settings.discovery_prefix}/status"}
            client.subscribe([(topic, 0) for topic in births])
        client.publish(self._status_topic, "online", retain=True)
        self.keep_up()

    def keep_up(self) -> None:
        """Read what has come, and send what is due. Call it every second or so."""
        self._exchange(0)
        if self._owes_announcement:
            self._owes_announcement = False
            payload = discovery_payload(self._settings)
            self._client.publish(discovery_topic(self._settings), payload, retain=True)

    def withdraw(self, announced_on: str) -> None:
        self._client.publish(announced_on, b"", retain=True)

    def check_it_answers(self, is_wanted: Callable[[], bool]) -> None:
        """What is written to a stalled broker cannot be taken back, and is passed on when it wakes.

        paho offers no ping. Giving up a subscription that was never made is as harmless.
        """
        self._has_answered = False
        self._client.unsubscribe(self._event_topic)
        self._wait_until(lambda: self._has_answered or not is_wanted())
        if not self._has_answered:
            raise BrokerError(_NO_ANSWER)

    def publish(self, event: bytes) -> None:
        # At QoS 0 and not retained, no broker keeps it for a subscriber that is away.
        self._client.publish(self._event_topic, event)

    def close(self) -> None:
        """Never waits. If the goodbye does not get through, the broker publishes the will."""
        client = self._client
        if client.is_connected():
            client.publish(self._status_topic, "offline", retain=True)
            client.disconnect()
        if link := client.socket():
            link.close()
        # Without these, it is freed at once and not by the garbage collector.
        client.on_connect = client.on_unsubscribe = client.on_message = None

    def _wait_until(self, is_done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not is_done():
            if time.monotonic() > deadline:
                raise BrokerError(_NO_ANSWER)
            self._exchange(0.1)

    def _exchange(self, seconds: float) -> None:
        client = self._client
        if (link := client.socket()) is not None:
            is_buffered = isinstance(link, ssl.SSLSocket) and link.pending()
            if is_buffered or select.select([link], [], [], seconds)[0]:
                client.loop_read()
            if client.want_write():
                client.loop_write()
            client.loop_misc()
        if self._verdict is not None and self._verdict.is_failure:
            if self._verdict.getName() in _BAD_LOGIN:
                raise BrokerError("refuses the login. Check the user name and the password.")
            raise BrokerError(f"refuses the connection: {self._verdict}. See the broker's log.")
        if client.socket() is None:
            raise BrokerError(_NOT_MQTT if self._verdict is None else _HUNG_UP)

    def _on_connect(self, _: Client, __: Any, ___: Any, verdict: ReasonCode, ____: Any) -> None:
        self._verdict = verdict

    def _on_unsubscribe(self, *_: Any) -> None:
        self._has_answered = True

    def _on_message(self, _: Client, __: Any, birth: MQTTMessage) -> None:
        if birth.payload == b"online" and not birth.retain:
            self._owes_announcement = True


def _tls_context(ca_file: str) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file or None)
    except (OSError, ValueError):
        raise BrokerError(
            "cannot be checked, because the CA file cannot be read as a certificate. "
            "Give a PEM file that is outside /home, such as in /etc/treasureboard."
        ) from None


def _why_not(error: Exception) -> str:
    match error:
        case socket.gaierror() | UnicodeError():
            return "cannot be found by that name. Check the host, or give its IP address."
        case ssl.SSLCertVerificationError():
            return (
                f"has a certificate that is not trusted: {error.verify_message.rstrip('.')}. "
                "Check the CA file, that the certificate names this host, and the Pi's date."
            )
        case ssl.SSLError() | ConnectionResetError():
            return "does not agree to TLS. Check the port, which is usually 8883 with TLS."
        case ConnectionRefusedError():
            return "is not listening. Check that it is running, and the port."
        case TimeoutError():
            return _NO_ANSWER
    return "cannot be reached. Check the network and the host."
