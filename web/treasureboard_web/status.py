"""What the status page says."""

from flask import current_app

from treasureboard import __version__
from treasureboard.games.registry import GAMES
from treasureboard.listeners.mqtt import MqttStatus
from treasureboard.listeners.speech.speech import SpeechStatus
from treasureboard.match.log import reveals
from treasureboard.match.match import Match
from treasureboard.referee.report import BoardReport, FaultReport
from treasureboard.referee.snapshot import Snapshot
from treasureboard.storage import backups
from treasureboard.storage.database import FILE_NAME, FORMAT
from treasureboard.system.machine import card_fault, supply_fault
from treasureboard.system.power import Power, power
from treasureboard_web.context import referee, shared

Rows = list[tuple[str, str]]

_REVEALS_LISTED = 5
_UNKNOWN = "unknown"


def page(snapshot: Snapshot) -> dict[str, object]:
    """Give what the template draws."""
    board, supply, free = snapshot.board, power(), referee().free_bytes()
    notice = next((prompt.text for prompt in snapshot.prompts if prompt.code == "doctor"), None)
    mqtt: MqttStatus | None = current_app.extensions["mqtt"].status
    speech: SpeechStatus = current_app.extensions["speech"].status
    faults = [
        *board.faults,
        *filter(None, (supply_fault(supply), card_fault(free))),
        *(FaultReport("game", text) for text in GAMES.problems),
        *([FaultReport("mqtt", mqtt.trouble)] if mqtt and mqtt.trouble else []),
        *(FaultReport("speech", text) for text in speech.troubles),
    ]
    sections = [
        ("Board", _board(board, is_lent=notice is not None)),
        ("Match", _match(snapshot.match)),
        ("Service", _service(board, supply, free)),
        ("Speech", _speech(speech)),
        ("Home automation", _home_automation(mqtt)),
    ]
    return {"notice": notice, "faults": faults, "sections": sections}


def _board(board: BoardReport, is_lent: bool) -> Rows:
    """A part that the board is built without has no row. One that is cut off reads "unknown"."""
    devices, parts = referee().devices, board.parts
    if parts is None:
        return [("Backend", "None: screens only")]
    codes = {fault.code for fault in board.faults}
    no_lids = "reed_cable" in codes
    no_wells = "well_sensors" in codes or (parts.senses_pawns and board.link == "down")
    no_lights = is_lent or "lights" in codes or board.link == "down"
    no_flipper = is_lent or "flipper_jammed" in codes
    no_count = no_wells or board.coins_inside is None

    lid_scans = f"{0 if no_lids else devices.scans_per_second:.0f} a second"
    hall_scans = f"{0 if no_wells else devices.frames_per_second:.0f} a second"
    tray = f"{board.tray}x{board.tray}" if board.tray else "none is sensed"
    die, flipper = board.die or "tumbling", board.flipper or "spinning"
    rows = [
        (True, "Backend", "Simulated" if board.backend == "sim" else board.backend),
        (not parts.trays, "Squares", f"{parts.side}x{parts.side}"),
        (parts.pico, "Link to the Pico", board.link),
        (True, "Lid scans", lid_scans),
        (parts.senses_coins, "Hall scans", hall_scans),
        (parts.trays, "Tray", _UNKNOWN if no_lids else tray),
        (parts.trays, "Cover", board.cover if board.tray or no_lids else _UNKNOWN),
        (True, "Open lids", _UNKNOWN if no_lids or not board.tray else _open_lids(board)),
        (parts.senses_coins, "Coins inside", _UNKNOWN if no_count else str(board.coins_inside)),
        (not parts.senses_coins, "Coins", "buried by the referee"),
        (parts.die == "own", "Die", _UNKNOWN if is_lent else die),
        (parts.die == "lights", "Die, on the lights", _UNKNOWN if no_lights else die),
        (parts.flipper == "own", "Flipper", _UNKNOWN if no_flipper else flipper),
        (parts.flipper == "lights", "Toss, on the lights", _UNKNOWN if no_lights else flipper),
    ]
    return [(label, value) for is_there, label, value in rows if is_there]


def _open_lids(board: BoardReport) -> str:
    """The referee counts a lid that it cannot sense as shut."""
    of_reeds = (fault for fault in board.faults if fault.code in ("flaky_reed", "reed_aside"))
    unsensed = ", ".join(square for fault in of_reeds for square in fault.squares)
    sensed = ", ".join(board.open_lids) or "none"
    return f"{sensed}; {_UNKNOWN} on {unsensed}" if unsensed else sensed


def _match(match: Match | None) -> Rows:
    if match is None:
        return [("Game", "none")]
    due = ", ".join(match.players[seat].name for seat in match.to_act)
    revealed = reveals(match)
    return [
        ("Game", match.game.name),
        ("Played on", "the board" if match.play == "board" else "screens"),
        ("Step", str(match.step)),
        ("To act", "nobody: it is over" if match.over else due or "nobody: it is being set up"),
        ("Peeks", str(len(match.peeks))),
        ("Latest reveals", " ".join(revealed[-_REVEALS_LISTED:]) or "none"),
    ]


def _service(board: BoardReport, supply: Power, free: int) -> Rows:
    folder = referee().folder
    is_failing = any(fault.code == "storage" for fault in board.faults)
    storage = "failing" if is_failing else "nearly full" if card_fault(free) else "working"
    stored = sum(file.stat().st_size for file in folder.glob(f"{FILE_NAME}*"))
    return [
        ("Version", __version__),
        ("Power", supply),
        ("Storage", f"{storage}, format {FORMAT}"),
        ("Database", f"{stored / 1e6:.1f} MB"),
        ("Backups", str(len(backups.newest_first(folder)))),
        ("Free space", f"{free / 1e9:.1f} GB"),
        ("Live streams", str(len(shared().streams))),
    ]


def _speech(speech: SpeechStatus) -> Rows:
    rows = [("Says", "nothing: it is off" if speech.level == "off" else speech.level)]
    if speech.speaker and speech.engine:
        loudness = f"{speech.volume}%" if speech.volume else "0%, so it is silent"
        rows += [("Speaker", speech.speaker), ("Engine", speech.engine), ("Volume", loudness)]
    elif speech.level != "off":
        rows.append(("Speaker", "the table screen, after its Sound button"))
    return [*rows, ("Sound cards", ", ".join(speech.cards) or "none")]


def _home_automation(mqtt: MqttStatus | None) -> Rows:
    if mqtt is None:
        return [("MQTT", "off: no broker is set")]
    state = "connected" if mqtt.is_connected else "not connected" if mqtt.trouble else "connecting"
    return [
        ("MQTT", state),
        ("Broker", mqtt.broker),
        ("TLS", "on" if mqtt.tls else "off"),
        ("Events published", str(mqtt.published)),
        ("Events dropped", str(mqtt.dropped)),
    ]
