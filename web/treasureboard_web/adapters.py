"""This machine's network adapters, and which of them a phone could reach."""

import re
from collections.abc import Iterator
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr
from msgspec import Struct

ADAPTERS_FOLDER = Path("/sys/class/net")

_CONTAINERS = r"docker|br-[0-9a-f]{12}|veth|virbr|lx[cd]br|podman|cni|flannel|vboxnet|vmnet"
_TUNNELS = r"u?tun|tap|wg|tailscale|zt|nordlynx|proton|ipsec"
_ONE_TO_ONE = r"usb|rndis|ppp|ww"
_NOT_FOR_PHONES = re.compile(f"{_CONTAINERS}|{_TUNNELS}|{_ONE_TO_ONE}")
# A driver that does not report its link says "unknown".
_DOWN = ("down", "lowerlayerdown", "dormant", "notpresent")


class Adapter(Struct, frozen=True):
    """One that has several addresses is listed once for each."""

    name: str
    address: IPv4Address

    @property
    def reaches_phones(self) -> bool:
        return not (
            self.address.is_loopback
            or self.address.is_link_local
            or _NOT_FOR_PHONES.match(self.name)
            or self._is_down()
        )

    @property
    def rank(self) -> tuple[bool, ...]:
        """The lowest is the best: the home's Wi-Fi, then its cable, and then a hotspot.

        A phone on this machine's hotspot reaches its other addresses too, but a phone on the home's
        network does not reach the hotspot's.
        """
        is_wireless = self.name.startswith(("wl", "ap", "uap"))
        is_wired = self.name.startswith(("en", "eth", "br", "bond"))
        is_the_router = self.address.packed[-1] == 1
        return not (is_wireless or is_wired), is_the_router, self.address.is_global, not is_wireless

    def _is_down(self) -> bool:
        # A second address may be labelled as eth0:1.
        state = ADAPTERS_FOLDER / self.name.partition(":")[0] / "operstate"
        try:
            return state.read_text().strip() in _DOWN
        except OSError:
            return False


def adapters() -> Iterator[Adapter]:
    for adapter in ifaddr.get_adapters():
        for address in adapter.ips:
            if isinstance(address.ip, str):
                yield Adapter(adapter.name, IPv4Address(address.ip))
