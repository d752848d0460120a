"""What can be checked with nobody's help: installation, power, storage, link and wiring."""

import platform
from collections.abc import Iterable, Iterator
from importlib import metadata

from msgspec import Struct

from treasureboard import __version__
from treasureboard.doctor.doctor import Doctor
from treasureboard.doctor.obstacles import NO_PICO_YET
from treasureboard.referee.client import RefereeClient
from treasureboard.storage import backups
from treasureboard.system import unit
from treasureboard.system.machine import card_fault, supply_fault
from treasureboard.system.power import power

_STORAGE_FAULTS = ("storage", "database", "cannot_resume")
_POWER = {
    "good": (True, "The supply is holding up."),
    "unknown": (None, "This machine cannot tell whether its supply is sound."),
}


class Check(Struct, frozen=True):
    name: str
    passed: bool | None
    """Null where there is no telling."""
    text: str


def checks(client: RefereeClient, doctor: Doctor) -> Iterator[Check]:
    board = client.latest.board
    assert board.parts is not None
    pins = "simulated pins" if board.backend == "sim" else board.backend
    versions = f"Treasureboard {__version__} on Python {platform.python_version()}, with {pins}."
    faults = {fault.text: fault.code for fault in doctor.faults()}
    of_games = [text for text, code in faults.items() if code == "game_failed"]
    yield _check("installation", [*_of_the_installation(), *of_games], versions)

    weak = supply_fault(supply := power())
    yield Check("power", False, weak.text) if weak else Check("power", *_POWER[supply])

    of_storage = [text for text, code in faults.items() if code in _STORAGE_FAULTS]
    if full := card_fault(free := client.free_bytes()):
        of_storage.append(full.text)
    copies = len(backups.newest_first(client.folder))
    verdict = "sound" if client.is_history_checked() else "sound so far, and is still being checked"
    sound = f"The database is {verdict}. Backups: {copies}. Free: {free / 1e9:.1f} GB."
    yield _check("storage", of_storage, sound)

    of_link = [text for text, code in faults.items() if code == "pico_link"]
    if board.link == "down" and not of_link:
        of_link.append(NO_PICO_YET)
    rate = client.devices.frames_per_second
    if board.parts.pico:
        yield _check("link", of_link, f"The Pico sends {rate:.0f} scans a second.")

    of_wiring = [text for text in faults if text not in (*of_games, *of_storage, *of_link)]
    tray = f"The {board.tray}x{board.tray} tray is docked." if board.tray else "No tray is sensed."
    if not board.parts.trays:
        tray = f"The lids are scanned {client.devices.scans_per_second:.0f} times a second."
    doubt = doctor.wiring_doubt()
    if board.link == "down" and board.parts.senses_pawns:
        doubt = f"The coin sensors cannot be checked without the Pico. {doubt or tray}"
    if doubt and not of_wiring:
        yield Check("wiring", None, doubt)
    else:
        yield _check("wiring", of_wiring, f"No cable or sensor reports a fault. {tray}")


def failed(found: Iterable[Check]) -> list[str]:
    return [check.name for check in found if check.passed is False]


def _of_the_installation() -> Iterator[str]:
    if all(any(metadata.distributions(name=name)) for name in ("RPi.GPIO", "rpi-lgpio")):
        yield "RPi.GPIO and rpi-lgpio overwrite each other. Uninstall both, and install one."
    for missing in unit.missing_files():
        yield f"{missing} is missing. Run the installer again."


def _check(name: str, troubles: list[str], otherwise: str) -> Check:
    return Check(name, not troubles, " ".join(troubles) or otherwise)
