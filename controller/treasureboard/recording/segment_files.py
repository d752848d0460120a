"""The segments on disk: one gzip file each, numbered in order, and only so many bytes in all."""

import errno
import gzip
import os
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from treasureboard.board.text import english_json
from treasureboard.recording.format import GZIP, NotARecordingError, read

SEGMENT_BYTES = 2**20
"""A segment this large is cut once the board is at rest, and one twice as large at once."""
TOTAL_BYTES = 64 * 2**20
MOST_SEGMENTS = 500
LEFT_FOR_THE_JOURNAL = 32 * 2**20

# The quickest, since the work is done on the referee's thread.
_LEVEL = 1
_NAME = re.compile(r"([0-9]+)-match-([0-9]+)\.jsonl\.gz")


class _SegmentFile(NamedTuple):
    number: int
    match: int
    path: Path


class Segment:
    """A segment being written. It is never synced, so it adds no wait to a move."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._written = bytearray()
        """Kept so that the file can be written again if it is deleted, or cut short."""
        self._deflater = zlib.compressobj(_LEVEL, wbits=GZIP)
        self._lines: list[bytes] = []

    @property
    def size(self) -> int:
        return len(self._written)

    def add(self, line: object) -> None:
        self._lines.append(english_json(line))

    def flush(self, is_last: bool = False) -> None:
        """Make the lines so far readable from the file, or raise OSError."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if shutil.disk_usage(self._path.parent).free < LEFT_FOR_THE_JOURNAL:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        text, self._lines = b"\n".join([*self._lines, b""]), []
        packed = self._deflater.compress(text)
        packed += self._deflater.flush(zlib.Z_FINISH if is_last else zlib.Z_SYNC_FLUSH)
        with self._path.open("ab") as file:
            if file.tell() != self.size:
                file.truncate(0)
                file.write(self._written)
            file.write(packed)
        self._written += packed


class SegmentFiles:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "recordings"

    def begin_segment(self, match: int) -> Segment:
        """Drop the oldest segments to make room for another, or raise OSError."""
        self._folder.mkdir(parents=True, exist_ok=True)
        files = self._segment_files()
        room = TOTAL_BYTES - 2 * SEGMENT_BYTES
        for count, segment in enumerate(reversed(files), start=1):
            room -= segment.path.stat().st_size
            if room < 0 or count >= MOST_SEGMENTS:
                segment.path.unlink()
        number = files[-1].number + 1 if files else 1
        return Segment(self._folder / f"{number:06}-match-{match}.jsonl.gz")

    def delete(self, match: int) -> None:
        """Remove a match's recording, or raise OSError."""
        for segment in self._segment_files():
            if segment.match == match:
                segment.path.unlink(missing_ok=True)

    def recording(self, match: int) -> Iterator[bytes]:
        """Give a match's segments in order. Joined, they are one gzip file."""
        for segment in self._segment_files():
            if segment.match == match:
                # It may be dropped while an earlier one is being sent.
                with suppress(OSError, NotARecordingError):
                    yield _whole(segment.path)

    def _segment_files(self) -> list[_SegmentFile]:
        names = ((_NAME.fullmatch(path.name), path) for path in self._folder.glob("*.gz"))
        return sorted(
            _SegmentFile(int(name[1]), int(name[2]), path) for name, path in names if name
        )


def _whole(path: Path) -> bytes:
    """Give a segment with a proper end, which one cut short by a power cut lacks."""
    content = path.read_bytes()
    with suppress(zlib.error):
        zlib.decompress(content, GZIP)
        return content
    return gzip.compress(b"".join(english_json(line) + b"\n" for line in read(path)), _LEVEL)
