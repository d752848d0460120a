"""The [mqtt] settings."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from treasureboard.board.setting_marks import FILE_ONLY

_HOST = r"[\w.-]*|[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*(%[\w.-]+)?"
_TOPIC = r"[\w.-]+(/[\w.-]+)*"


class MqttSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The status page says whether the broker has been reached, and if not, why."""

    host: Annotated[
        str,
        Meta(
            title="Broker",
            description="The MQTT broker's name or IP address, such as homeassistant.local. "
            "If it is empty, nothing is connected to.",
            max_length=253,
        ),
    ] = ""
    port: Annotated[
        int, Meta(title="Port", description="Usually 1883, or 8883 with TLS.", ge=1, le=65535)
    ] = 1883
    topic: Annotated[
        str,
        Meta(
            title="Topic",
            description="What each topic starts with. Two boards on one broker need one each.",
            max_length=100,
        ),
    ] = "treasureboard"
    username: Annotated[
        str,
        Meta(title="User name", description="Empty if the broker needs no login.", max_length=256),
    ] = ""
    password: Annotated[
        str,
        Meta(
            title="Password",
            description="That user's password on the broker.",
            max_length=1024,
            extra={"secret": True},
        ),
    ] = ""
    tls: Annotated[
        bool,
        Meta(title="TLS", description="Encrypt the connection and check the broker's certificate."),
    ] = False
    ca_file: Annotated[
        str,
        Meta(
            title="CA file",
            description="With TLS, the path of a PEM file with the certificate that signed the "
            "broker's. If it is empty, the system's certificates are trusted.",
            max_length=1024,
        ),
        FILE_ONLY,
    ] = ""
    discovery: Annotated[
        bool,
        Meta(
            title="Home Assistant discovery",
            description="Announce the board, so that it shows as a device in Home Assistant.",
        ),
    ] = True
    discovery_prefix: Annotated[
        str,
        Meta(
            title="Discovery prefix",
            description="Change it only if you have changed it in Home Assistant.",
            max_length=100,
        ),
    ] = "homeassistant"

    def __post_init__(self) -> None:
        # The host is not quoted back, since a pasted URL may hold the password.
        if not re.fullmatch(_HOST, self.host):
            raise ValueError("Give host as a name or an IP address alone, without mqtt:// or :1883")
        for key in ("topic", "discovery_prefix"):
            if not re.fullmatch(_TOPIC, getattr(self, key)):
                raise ValueError(f"Give {key} as letters, digits, - and _, with / between levels")
        if self.topic == self.discovery_prefix:
            raise ValueError("Give a topic that is not the same as discovery_prefix")

    def __rich_repr__(self) -> Iterator[tuple[str, Any]]:  # type: ignore[override]
        yield from (
            structs.asdict(self) | {"password": "(hidden)" if self.password else ""}
        ).items()

    def __repr__(self) -> str:
        return f"MqttSettings({', '.join(f'{key}={it!r}' for key, it in self.__rich_repr__())})"
