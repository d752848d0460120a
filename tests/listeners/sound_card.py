"""Stand-ins for the programs that the voice runs. espeak-ng is the real one, overheard."""

import os
import shutil
from array import array

import pytest

from tests.listeners.broker import until

ESPEAK = shutil.which("espeak-ng")
needs_espeak = pytest.mark.skipif(not ESPEAK, reason="This needs: sudo apt install espeak-ng")
_TEST_IN_SILENCE = "1"


class SoundCard:
    def __init__(self, folder, monkeypatch):
        self.folder = folder
        folder.mkdir()
        for name in ("cat", "tee", "sleep", "mv"):
            (folder / name).symlink_to(shutil.which(name))
        monkeypatch.setenv("PATH", str(folder))
        monkeypatch.setenv("CACHE_DIRECTORY", str(folder / "cache"))
        (folder / "played").touch()
        (folder / "words").touch()
        self.mend()

    def mend(self):
        self.put("espeak-ng", f'{{ tee -a words; echo >>words; }} | {ESPEAK} "$@"')
        self.put("aplay", 'cat >$$.raw; echo $$ "$@" >>played; [ ! -e slow ] || cat slow')

    def put(self, program, script):
        new = self.folder / "new"
        new.write_text(f"#!/bin/sh\ncd {self.folder}\n{script}\n")
        new.chmod(0o755)
        new.replace(self.folder / program)

    def hold_each_sentence(self):
        """Each then lasts until `finish`, or until it is cut short."""
        os.mkfifo(self.folder / "slow")

    def finish(self):
        (self.folder / "slow").write_bytes(b"")

    @property
    def words(self):
        """What espeak-ng has been given."""
        lines = (self.folder / "words").read_text().splitlines()
        return [line for line in lines if line != _TEST_IN_SILENCE]

    @property
    def plays(self):
        """The process and the arguments of each, the silent test included."""
        return [line.split() for line in (self.folder / "played").read_text().splitlines()]

    @property
    def sounds(self):
        played = [array("h", (self.folder / f"{it[0]}.raw").read_bytes()) for it in self.plays]
        return [samples for samples in played if any(samples)]

    def await_sounds(self, count):
        until(lambda: len(self.sounds) >= count)
        return self.sounds[count - 1]
