"""Has KiCad check a board and plot it."""

import json
import os
import pickle
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

from hardware import paths
from hardware.electronics import library, schematic
from hardware.electronics.circuit import Board
from hardware.electronics.grid import CLEARANCE

NEEDED = (
    "The circuit boards need KiCad 9. On Debian 12, install kicad, kicad-symbols and "
    "kicad-footprints from bookworm-backports."
)

_LAYERS = "F.Cu,B.Cu,F.Paste,F.SilkS,B.SilkS,F.Mask,B.Mask,Edge.Cuts"
_DATED = re.compile(
    rb"^.*(CreationDate|GenerationSoftware|Created by KiCad|DRILL file).*\n", re.MULTILINE
)
_PREVIEW_WIDTH = 1400

_PROJECT = {
    "board": {
        "design_settings": {
            # Every ground pad has a track as well as the pour's spokes.
            "rules": {"min_clearance": CLEARANCE, "min_resolved_spokes": 0},
        }
    },
}


class KicadError(Exception):
    pass


def build(board: Board, folder: Path) -> None:
    """Write a board's KiCad project, Gerbers, schematic and preview. Any warning is an error."""
    _check_installed()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    name = board.name
    sheet, pcb = f"{name}.kicad_sch", f"{name}.kicad_pcb"
    (folder / f"{name}.kicad_pro").write_text(json.dumps(_PROJECT))
    library.write(board, folder)
    schematic.write(board, folder)
    _check(folder, "sch erc", sheet)
    _cli(folder, f"sch export pdf --exclude-pdf-property-popups -o {name}-schematic.pdf {sheet}")
    _cli(folder, f"sch export netlist --format kicadxml -o netlist.xml {sheet}")
    placer = [_python(), "-m", "hardware.electronics.pcb", str(folder.resolve())]
    _run(placer, paths.ROOT, pickle.dumps(board))
    _check(folder, "pcb drc --schematic-parity", pcb)
    _plot(folder, name)
    width, height = board.size
    size = f"-w {_PREVIEW_WIDTH} -h {round(_PREVIEW_WIDTH * height / width)}"
    zoom = 0.97 * width / height
    _cli(
        folder, f"pcb render {size} --zoom {zoom} --background transparent -o {name}-pcb.png {pcb}"
    )


def _python() -> str:
    return os.environ.get("KICAD_PYTHON", "/usr/bin/python3")


def _check_installed() -> None:
    if not shutil.which("kicad-cli"):
        raise KicadError(f"{NEEDED} For the printed parts alone: make hardware ARGS=mechanics")
    for folder in (library.share() / "symbols", library.share() / "footprints"):
        if not folder.is_dir():
            raise KicadError(f"There is no {folder}. {NEEDED} Elsewhere, set KICAD_SHARE.")
    if not shutil.which(_python()):
        raise KicadError(f"There is no {_python()}. Set KICAD_PYTHON to a Python that has pcbnew.")


def _run(command: list[str], folder: Path, stdin: bytes = b"") -> None:
    done = subprocess.run(command, cwd=folder, input=stdin, capture_output=True)
    if done.returncode:
        raise KicadError(f"{' '.join(command)} failed:\n{(done.stdout + done.stderr).decode()}")


def _cli(folder: Path, arguments: str) -> None:
    _run(["kicad-cli", *arguments.split()], folder)


def _check(folder: Path, check: str, file: str) -> None:
    report = folder / f"{check.split()[1]}.txt"
    try:
        _cli(folder, f"{check} --severity-all --exit-code-violations -o {report.name} {file}")
    except KicadError as error:
        raise KicadError(f"{error}See {report}") from None


def _plot(folder: Path, name: str) -> None:
    """Pack what a factory needs, with no dates in it, so that the same board packs the same."""
    pcb = f"{name}.kicad_pcb"
    _cli(folder, f"pcb export gerbers -l {_LAYERS} --subtract-soldermask -o gerbers/ {pcb}")
    _cli(folder, f"pcb export drill --excellon-separate-th -o gerbers/ {pcb}")
    _cli(folder, f"pcb export ipcd356 -o gerbers/{name}.d356 {pcb}")
    _cli(folder, f"pcb export pos --format csv --units mm -o gerbers/{name}-positions.csv {pcb}")
    plots = folder / "gerbers"
    with zipfile.ZipFile(folder / f"{name}-gerbers.zip", "w") as archive:
        for file in sorted(set(plots.iterdir()) - set(plots.glob("*.gbrjob"))):
            plain = _DATED.sub(b"", file.read_bytes())
            archive.writestr(zipfile.ZipInfo(file.name), plain, zipfile.ZIP_DEFLATED)
