"""The install guide's commands are ones that Raspberry Pi OS Lite has."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/installing.md").read_text()
SCRIPT = re.compile(r"```sh\n(.*?)```", re.DOTALL)
ON_THE_COMPUTER, *ON_THE_PI = SCRIPT.findall(GUIDE)

# From Debian's base system, and the package lists of pi-gen's stages 0 to 2.
ON_LITE = {"apt", "cat", "cd", "curl", "nano", "nmcli", "raspi-config", "reboot", "rm", "tar"}
ON_LITE |= {"journalctl", "systemctl"}
OURS = {"systemd/install", "treasureboard", "/opt/treasureboard/current/bin/pip"}


def programs(script):
    script = re.sub(r"<<'END'.*?\nEND|\\\n", "", script, flags=re.DOTALL)
    return {line.removeprefix("sudo ").split()[0] for line in script.splitlines()}


def test_every_command_for_the_pi_is_there_or_ours():
    inline = re.findall(r"`(sudo [^`]+)`", GUIDE)

    assert set().union(*map(programs, ON_THE_PI + inline)) - ON_LITE == OURS


def test_the_page_for_owners_gives_only_commands_from_the_guide():
    def commands(page):
        lines = "".join(SCRIPT.findall(page)).splitlines()
        return {line.partition("#")[0].strip() for line in lines}

    for_owners = commands((ROOT / "docs/for-owners.md").read_text())

    assert "sudo systemd/install --build weekend" in for_owners
    assert for_owners - commands(GUIDE) == set()


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="This needs a git clone of the project.")
def test_the_archive_unpacks_to_an_installer_that_runs_with_no_git(tmp_path):
    pack = ON_THE_COMPUTER.splitlines()[0].replace("--output=", f"--output={tmp_path}/")
    subprocess.run(pack.split(), cwd=ROOT, check=True)
    (lite := tmp_path / "bin").mkdir()
    for program in ("bash", "dirname", "gzip", "tar"):
        (lite / program).symlink_to(shutil.which(program))
    unpack, _, _ = ON_THE_PI[0].partition("sudo ")

    said = subprocess.check_output(
        [lite / "bash", "-ec", f"{unpack}systemd/install --help"], cwd=tmp_path, env={"PATH": lite}
    )

    assert said.startswith(b"Usage: sudo systemd/install")
