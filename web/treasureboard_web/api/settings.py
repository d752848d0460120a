"""The settings, for the host's page."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, Protocol

from flask import current_app
from msgspec import Struct

from treasureboard.listeners.mqtt import MqttStatus
from treasureboard_web.language import owners_page
from treasureboard_web.roles import require_host
from treasureboard_web.routes import Routes
from treasureboard_web.settings_form import Form


class SettingsEditor(Protocol):
    def shown(self) -> dict[str, Any]: ...
    def change(self, patch: Mapping[str, Any]) -> None: ...
    def form(self) -> Form: ...


class Restarting(Struct, frozen=True):
    restarting: bool = True


class BrokerLink(Struct, frozen=True):
    state: Literal["off", "connecting", "connected", "failing"]
    text: str


def _broker_link(mqtt: MqttStatus | None) -> BrokerLink:
    if mqtt is None:
        return BrokerLink("off", "Off, because no broker is set.")
    if mqtt.is_connected:
        return BrokerLink("connected", f"Connected to {mqtt.broker}.")
    if mqtt.trouble:
        return BrokerLink("failing", f"Not connected. {mqtt.trouble}")
    return BrokerLink("connecting", f"Connecting to {mqtt.broker}…")


def settings_routes(editor: SettingsEditor, restart: Callable[[], None]) -> Routes:
    route = Routes("settings")

    @route.blueprint.get("/settings")
    def page() -> str:
        require_host()
        return owners_page("settings.html")

    @route("GET /api/settings", host_only=True)
    def settings() -> dict[str, Any]:
        """The settings in the shape of the settings file, less any password."""
        return editor.shown()

    @route("PATCH /api/settings", host_only=True)
    def change_settings(body: dict[str, Any]) -> dict[str, Any]:
        """Change the keys that are given. Null puts a key or a table back as the file has it."""
        editor.change(body)
        return editor.shown()

    @route("GET /api/settings/form", host_only=True, lane="pages")
    def settings_form() -> Form:
        """Each key's description, limits and source, and which changes wait for a restart."""
        return editor.form()

    @route("GET /api/settings/mqtt", host_only=True, lane="pages")
    def broker_link() -> BrokerLink:
        """Whether the MQTT broker is connected, and if not, what to check."""
        return _broker_link(current_app.extensions["mqtt"].status)

    @route("POST /api/restart", status=202, host_only=True)
    def restart_the_service() -> Restarting:
        """Restart once this has been answered. A running match goes on afterwards."""
        restart()
        return Restarting()

    return route
