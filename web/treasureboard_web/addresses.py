"""The names and addresses by which this machine is reached."""

import ipaddress
import socket
from collections.abc import Collection
from functools import lru_cache
from urllib.parse import urlsplit

import ifaddr

_EVERYWHERE = ("0.0.0.0", "::")
# Every request asks about the same few names, and parsing one is slow.
_remembered = lru_cache(maxsize=64)


@_remembered
def host_name(host_header: str) -> str:
    try:
        return (urlsplit(f"//{host_header}").hostname or "").removesuffix(".")
    except ValueError:
        return ""


@_remembered
def is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


@_remembered
def is_loopback(name: str) -> bool:
    return name == "localhost" or (is_address(name) and ipaddress.ip_address(name).is_loopback)


def is_ours(name: str, also: Collection[str]) -> bool:
    machine = socket.gethostname().lower().partition(".")[0]
    names = {"localhost", machine, f"{machine}.local", *(other.lower() for other in also)}
    return is_address(name) or name in names


def address_for_phones(listening_on: str) -> str | None:
    """Give an IP address, since some phones cannot look up `.local`. None if there is none."""
    if listening_on not in _EVERYWHERE:
        return None if is_loopback(listening_on) else listening_on
    found = [
        (not adapter.name.startswith(("wl", "en", "eth")), address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and not is_loopback(address.ip)
    ]
    return min(found)[1] if found else None


def url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


def url_on_this_machine(listening_on: str, port: int) -> str:
    return url("127.0.0.1" if listening_on in _EVERYWHERE else listening_on, port)
