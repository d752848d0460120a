"""One file to send with a request for help. It holds no token, code, name or secret."""

import io
import platform
import zipfile

from msgspec import json

from treasureboard.board.text import english_json
from treasureboard.doctor.checks import checks
from treasureboard.doctor.doctor import Doctor
from treasureboard.referee.client import RefereeClient
from treasureboard.system import unit
from treasureboard.system.settings_keys import without_secrets


def support_bundle(client: RefereeClient, doctor: Doctor, settings: object) -> bytes:
    report = {
        "machine": platform.platform(),
        "checks": list(checks(client, doctor)),
        "board": client.latest.board,
        "last_procedure": doctor.progress,
        "levels": doctor.show_levels(),
        "learnt_wiring": {part: doctor.numbers[part] for part in doctor.learnt},
        "settings": without_secrets(settings),
    }
    log = [line for line in unit.log_lines() if "Host code" not in line]
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr("report.json", json.format(english_json(report)))
        bundle.writestr("service.log", "\n".join(log))
    return content.getvalue()
