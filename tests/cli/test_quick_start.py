"""A plain start imports only what it needs, and the rest still works when it is wanted."""

import subprocess
import sys

from flask import url_for

SERVE_AND_LIST_THE_MODULES = """
import runpy, sys
from treasureboard_web import server

def list_the_modules(app, listener, until):
    print(*sys.modules)
    raise SystemExit(0)

server.serve = list_the_modules
runpy.run_module("treasureboard.cli.serve_on_still_pins", run_name="__main__")
"""
NOT_NEEDED = {
    *("babel", "charset_normalizer", "markdown_it", "multiprocessing", "paho", "platformdirs"),
    *("rich", "segno"),
    "treasureboard.cli.doctor",
    "treasureboard.doctor.bundle",
    "treasureboard.doctor.guided_test",
    "treasureboard.doctor.learning",
    "treasureboard.listeners.mqtt_messages",
    "treasureboard.listeners.speech.speaker",
    "treasureboard.overrides.form",
    "treasureboard.sim.simulator",
    "treasureboard.storage.archive",
    "treasureboard_web.manual",
    "treasureboard_web.openapi",
    "treasureboard_web.picture_cards",
    "treasureboard_web.status",
}


def test_a_plain_start_leaves_out_what_it_does_not_need(tmp_path):
    (tmp_path / "settings.toml").write_text(f'[board]\nport = "{tmp_path / "no-pico"}"\n')
    where = ["--data-dir", tmp_path / "data", "--config", tmp_path / "settings.toml"]
    serve = ["serve", *where, "--host", "127.0.0.1", "--port", "0"]

    output = subprocess.check_output(
        [sys.executable, "-c", SERVE_AND_LIST_THE_MODULES, "6", *serve], text=True, timeout=60
    )

    imported = set(output.splitlines()[-1].split())
    assert imported & NOT_NEEDED == set()
    games = {name.split(".")[1] for name in imported if name.startswith("treasureboard_games.")}
    assert games == {"treasure_hunt"}


def test_an_address_is_built_although_its_rule_was_not_compiled_at_the_start(scene):
    with scene.http.application.test_request_context():
        assert url_for("pages.rules", game="busted") == "/manual/games/busted.md"
        assert url_for("pages.history", rule="x") == "/history?rule=x"
