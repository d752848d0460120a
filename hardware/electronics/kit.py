"""The boards' committed files, and the record that ties them to their sources."""

import hashlib
import json
import shutil
import zipfile
from pathlib import Path

from hardware.electronics.circuit import Board
from hardware.electronics.hub import hub
from hardware.electronics.module import module
from hardware.electronics.rack import rack
from hardware.paths import IMAGES, KIT


def boards() -> tuple[Board, Board, Board]:
    return module(), rack(), hub()


def files_of(board: Board) -> list[Path]:
    name = board.name
    return [KIT / f"{name}-gerbers.zip", KIT / f"{name}-schematic.pdf", IMAGES / f"{name}-pcb.png"]


def is_current(board: Board, built: Path | None = None) -> bool:
    """Tell whether the committed files came from this board, and from a fresh build if given."""
    if not all(file.exists() for file in (_record_of(board), *files_of(board))):
        return False
    record: dict[str, str] = json.loads(_record_of(board).read_text())
    return _digests(board, built).items() <= record.items()


def keep(board: Board, built: Path) -> None:
    """Replace the committed files if they are stale. A PDF is dated, so it would always differ."""
    if not is_current(board, built):
        for file in files_of(board):
            shutil.copyfile(built / file.name, file)
        _record_of(board).write_text(json.dumps(_digests(board, built), indent=2) + "\n")


def _record_of(board: Board) -> Path:
    return KIT / f"{board.name}-digests.json"


def _digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()


def _digests(board: Board, built: Path | None) -> dict[str, str]:
    # A new price or part number changes nothing that is drawn.
    drawn = [
        part._replace(kind=part.kind._replace(description="", part_number="", dollars=0))
        for part in board.parts
    ]
    notes = [block._replace(parts=[]) for block in board.blocks]
    description = (board.title, board.size, board.holes, board.widths, board.legends, notes, drawn)
    digests = {"description": _digest(repr(description).encode())}
    digests |= {file.name: _digest(file.read_bytes()) for file in files_of(board)}
    if built:
        digests["sheets"] = _digest(*map(Path.read_bytes, sorted(built.glob("*.kicad_sch"))))
        with zipfile.ZipFile(built / f"{board.name}-gerbers.zip") as archive:
            digests["plots"] = _digest(*map(archive.read, archive.namelist()))
    return digests
