"""The service's handle on MQTT. Without a host it imports nothing and starts nothing."""

from treasureboard.listeners.mqtt_settings import MqttSettings
from treasureboard.referee.events import EventFeed


class Mqtt:
    def __init__(self, events: EventFeed) -> None:
        self.settings = MqttSettings()
        self._events = events

    def configure(self, settings: MqttSettings) -> None:
        """Apply the settings, at any time and from any thread. It never waits for a broker."""
        self.settings = settings

    def close(self) -> None:
        self.configure(MqttSettings())
