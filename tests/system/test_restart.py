"""A restart that is asked for from inside, with work done while the data folder is let go."""

import json
import re
import signal
import subprocess
import sys
from contextlib import closing, suppress
from urllib.request import Request, urlopen

import pytest

from tests.system.test_watchdog import comes_to, systemd  # noqa: F401 (a fixture)
from treasureboard.storage.data_folder import FolderLock

# The real command, with a route that is slow to answer after it has asked for the restart.
SERVE = """
import sys, time
from treasureboard.app import Service
from treasureboard.cli import treasureboard
from treasureboard.storage.data_folder import FolderLock

usual = Service.web_app

def web_app(service):
    def between():
        FolderLock(service.client.folder).close()
        raise OSError("The folder was free.")

    def restart():
        service.restart(between)
        time.sleep(1.5)
        return {"long": "x" * 3_000_000}

    app = usual(service)
    app.post("/restart")(restart)
    return app

Service.web_app = web_app
treasureboard(sys.argv[1:])
"""


def test_the_work_is_done_once_the_data_folder_is_let_go(scene):
    done = []

    def work():
        with closing(FolderLock(scene.folder)):
            done.append(True)

    scene._service.restart(work)
    assert not done
    scene.restart()

    assert (done, scene.board.faults) == ([True], [])


def test_work_that_fails_is_a_fault_after_the_restart(scene):
    def work():
        raise OSError("The card is full.")

    scene._service.restart(work)
    scene.restart()

    assert scene.prompt == "The card is full."


@pytest.mark.long
def test_the_command_answers_and_comes_back_with_its_port_codes_and_match(tmp_path, systemd):  # noqa: F811
    (config := tmp_path / "settings.toml").write_text('[web]\nhost = "127.0.0.1"\nport = 0')
    arguments = ["serve", "--no-board", "--config", config, "--data-dir", tmp_path / "data"]
    with (output := tmp_path / "output.txt").open("w") as sink:
        command = [sys.executable, "-c", SERVE, *arguments]
        process = subprocess.Popen(command, stdout=sink, stderr=sink, env=systemd.environment)

    def announced():
        return re.findall(r"is at (\S+)\nHost code: (\S+)", output.read_text())

    def ask(path, body=None):
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(url + path, data, {"Content-Type": "application/json"})) as answer:
            return json.load(answer)

    told = []
    try:
        ((url, _),) = comes_to(announced)
        players = [{"name": "Ann"}, {"name": "Bo"}]
        match = ask("api/match", {"game": "treasure-hunt", "play": "screens", "players": players})

        assert len(ask("restart", {})["long"]) == 3_000_000

        assert comes_to(lambda: told.extend(systemd.heard()) or "WATCHDOG_USEC=4000000" in told)
        first, second = announced()
        assert first == second
        state = ask("api/state")
        assert state["match"] == match["match"]
        assert [fault["text"] for fault in state["board"]["faults"]] == ["The folder was free."]
        assert "WATCHDOG_USEC=600000000\nSTATUS=Restarting" in told
        process.send_signal(signal.SIGTERM)
        assert process.wait(30) == 0
    finally:
        with suppress(ProcessLookupError):
            process.kill()
