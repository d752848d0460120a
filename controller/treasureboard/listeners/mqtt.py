"""Publishes the public events to an MQTT broker, and rejoins it. Nothing here waits for one."""

import logging
import threading
import time
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from treasureboard.listeners.mqtt_settings import MqttSettings
from treasureboard.referee.events import Event, EventFeed, EventQueue

if TYPE_CHECKING:
    from treasureboard.listeners.mqtt_connection import Connection
    from treasureboard.listeners.mqtt_messages import Payloads

# In seconds.
FIRST_RETRY = 0.5
SLOWEST_RETRY = 10.0
KEEPS_UP_EVERY = 0.5
_STEADY_AFTER = 60.0
_GOODBYE_TAKES = 0.2

_log = logging.getLogger(__name__)


class MqttStatus(NamedTuple):
    broker: str
    tls: bool
    is_connected: bool
    trouble: str | None
    """Why it is not connected, with the next step. None during the first attempt."""
    published: int
    dropped: int


class Mqtt:
    """Without a host it has no thread, hears no event, and does not import paho."""

    def __init__(self, events: EventFeed) -> None:
        self._events = events
        self._queue: EventQueue | None = None
        self._publisher: _Publisher | None = None
        self._is_closed = False
        self._lock = threading.Lock()

    @property
    def status(self) -> MqttStatus | None:
        """None if no host is set."""
        publisher = self._publisher
        return publisher.status if publisher else None

    def configure(self, settings: MqttSettings) -> None:
        """Apply the settings, at any time and from any thread. The same ones change nothing."""
        with self._lock:
            old = self._publisher
            if self._is_closed or (old and old.settings == settings):
                return
            if old:
                old.stop()
            self._publisher = _Publisher(settings, old) if settings.host else None
            if self._publisher and not self._queue:
                from treasureboard.listeners.mqtt_messages import Payloads

                hear = partial(self._hear, Payloads())
                self._queue = self._events.add(hear, waits_for_throws=True)
            elif self._queue and not self._publisher:
                self._events.remove(self._queue)
                self._queue = None

    def close(self) -> None:
        publisher = self._publisher
        self.configure(MqttSettings())
        self._is_closed = True
        if publisher:
            publisher.let_it_say_goodbye()

    def _hear(self, payloads: "Payloads", event: Event) -> None:
        for payload in payloads.of(event):
            if publisher := self._publisher:
                publisher.outbox.put(payload)


class _Publisher:
    """The thread for one set of settings. Once stopped, it ends by itself and nobody joins it."""

    def __init__(self, settings: MqttSettings, earlier: "_Publisher | None") -> None:
        from treasureboard.listeners.mqtt_messages import discovery_topic
        from treasureboard.listeners.mqtt_outbox import Outbox

        self.settings = settings
        self.outbox = Outbox()
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        self._broker = f"{host}:{settings.port}"
        self._is_connected = False
        self._trouble: str | None = None
        self._stopped = threading.Event()
        # The broker keeps an announcement, so one that a change has outdated must be withdrawn.
        self._announced = {discovery_topic(settings)} if settings.discovery else set()
        self._outdated: set[str] = set()
        if earlier and earlier.settings.host == settings.host:
            self._outdated = (earlier._outdated | earlier._announced) - self._announced
        self._thread = threading.Thread(target=self._run, name="Mqtt", daemon=True)
        self._thread.start()

    @property
    def status(self) -> MqttStatus:
        counts = self.outbox.published, self.outbox.dropped
        return MqttStatus(
            self._broker, self.settings.tls, self._is_connected, self._trouble, *counts
        )

    def stop(self) -> None:
        self._stopped.set()
        self.outbox.woken.set()

    def let_it_say_goodbye(self) -> None:
        if self._is_connected:
            self._thread.join(_GOODBYE_TAKES)

    def _is_wanted(self) -> bool:
        return not self._stopped.is_set()

    def _run(self) -> None:
        pause, logged = FIRST_RETRY, ""
        while self._is_wanted():
            began = time.monotonic()
            why = self._connect_and_publish()
            # Two boards that keep taking each other's place must slow down, and not fill the log.
            if self._is_connected and time.monotonic() > began + _STEADY_AFTER:
                pause, logged = FIRST_RETRY, ""
            trouble = f"The MQTT broker at {self._broker} {why} Play goes on without it."
            if trouble != logged and self._is_wanted():
                _log.warning("%s", logged := trouble)
            self._is_connected, self._trouble = False, trouble
            self._stopped.wait(pause)
            pause = min(2 * pause, SLOWEST_RETRY)

    def _connect_and_publish(self) -> str:
        """Go on for as long as one connection lasts, and say why it ended."""
        try:
            # On this thread, the import does not hold up the start.
            from treasureboard.listeners.mqtt_connection import BrokerError, Connection
        except ImportError:
            return "needs the package paho-mqtt. Install Treasureboard again."
        try:
            with closing(Connection(self.settings)) as connection:
                connection.open(self._is_wanted)
                self._publish_on(connection)
        except BrokerError as error:
            return str(error)
        # paho raises all sorts on bytes that are not MQTT. Their text might quote the login.
        except Exception as error:
            return f"is not understood ({type(error).__name__}). Check the port."
        return "has been left."

    def _publish_on(self, connection: "Connection") -> None:
        while self._is_wanted():
            self._is_connected, self._trouble = True, None
            self.outbox.woken.clear()
            connection.keep_up()
            for topic in self._outdated:
                connection.withdraw(topic)
            self._outdated = set()
            if self.outbox:
                connection.check_it_answers(self._is_wanted)
                for payload in self.outbox.take():
                    connection.publish(payload)
            if self._is_wanted():
                self.outbox.woken.wait(KEEPS_UP_EVERY)
