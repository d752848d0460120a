"""The lines of a recording, and reading them as far as they go.

Each line is JSON, and a segment is a `SegmentHeader` and what follows it. Tags, names and the
order of fields are the stored format: add to the end, and never rename.
"""

import gzip
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import Any, TypeVar

from msgspec import DecodeError, Raw, Struct, field, json
from msgspec.structs import replace

from treasureboard.board.description import BoardDescription
from treasureboard.board.samples import Halls, Sample, Switches
from treasureboard.board.squares import Side
from treasureboard.match.entries import Batch, MatchSetup
from treasureboard.referee.referee import Message
from treasureboard.referee.report import Backend
from treasureboard.referee.settings import TableSettings
from treasureboard.storage.journal import BoardState

FORMAT = 1

_Holder = TypeVar("_Holder", bound=Struct)


class RecordedBoard(Struct, frozen=True):
    backend: Backend
    base: Side
    house_game: str
    parts: BoardDescription | None = None
    """A recording that does not say was made on the kit."""


class SegmentHeader(Struct, frozen=True, kw_only=True):
    """All that a new referee needs to take over from here."""

    treasureboard_recording: int
    """The format."""
    release: str
    board: RecordedBoard | None
    settings: TableSettings
    match: int
    setup: MatchSetup = field(name="heading")
    batches: tuple[Batch, ...]
    board_state: BoardState = field(name="notes")
    die_throws: int
    flipper_throws: int
    samples: tuple[Sample, ...]
    """The last few seconds' worth, to warm the filters."""
    heard: int
    """How many messages the referee had taken since it started, which shows up a gap."""
    at: float | None
    """When the last of those came, if the match was already under way."""
    games_memory: Any = None
    """From `AtTable.memory`, if the referee was already under way."""


class Effects(Struct, frozen=True, tag="eventful", array_like=True):
    """A message and what came of it. On one line, they are kept or lost together."""

    message: Message
    draws: list[Any] = []
    writes: list[str | None] = []
    """For each attempt to write to the journal, why it failed, or None."""
    batches: list[Batch] = []


RecordedLine = SegmentHeader | Effects | Message


def without_token(holder: _Holder) -> _Holder:
    """Blank the token hash of a request or an entry. A replay needs only that there was one."""
    return replace(holder, token_hash="") if hasattr(holder, "token_hash") else holder


def without_tokens(batch: Batch) -> Batch:
    return tuple(map(without_token, batch))


GZIP = 16 + zlib.MAX_WBITS
"""The `wbits` with which zlib reads and writes gzip."""

_GZIP_MAGIC = b"\x1f\x8b"
# Latin-1 takes any bytes at all, so that a damaged line is found and named.
_ENCODINGS = ["utf_8", "utf_16", "latin_1"]
_LARGEST_TEXT = 256 * 2**20
_CHUNK = 16_384
_LONGEST_LINE = 16 * 2**20
_UNREADABLE = (DecodeError, UnicodeDecodeError, RecursionError)
_AFTER_HEADER: json.Decoder[Effects | Message] = json.Decoder(Effects | Message)


class NotARecordingError(Exception):
    """The message names the cause and the next step."""


class _Versioned(Struct):
    treasureboard_recording: int


def read(path: Path) -> Iterator[RecordedLine]:
    """Give the lines of a recording, gzipped or not. The first is always a `SegmentHeader`."""
    try:
        with path.open("rb") as file:
            pieces = _inflate(file) if _is_gzipped(file) else [_unzipped_text(path, file).encode()]
            yield from _decode(path, _split(pieces))
    except OSError as error:
        raise NotARecordingError(
            f"{path} cannot be read: {error.strerror}. Check the path."
        ) from None


def _decode(path: Path, texts: Iterator[bytes]) -> Iterator[RecordedLine]:
    header: SegmentHeader | None = None
    for number, text in enumerate(texts, start=1):
        if not text.strip():
            continue
        try:
            if header is None or text.startswith(b"{"):
                line: RecordedLine = (header := _header(path, text))
            else:
                line = _AFTER_HEADER.decode(text)
            _check_fit(line, header)
        except _UNREADABLE as error:
            # A power cut can leave rubbish at the end of a file, but not in one that is whole.
            is_ours = header is not None or b'"treasureboard_recording"' in text
            if not is_ours or _is_cut_short(path):
                break
            raise NotARecordingError(
                f"{path} is damaged at line {number}: {error}. Download it again."
            ) from None
        yield line
    if header is None:
        raise NotARecordingError(
            f"{path} is not a Treasureboard recording. Download one from /api/matches/ID/recording."
        )


def _header(path: Path, text: bytes) -> SegmentHeader:
    if (version := json.decode(text, type=_Versioned).treasureboard_recording) > FORMAT:
        raise NotARecordingError(
            f"{path} is in format {version}, and this release reads up to format {FORMAT}. "
            "Upgrade Treasureboard to replay it."
        )
    return json.decode(text, type=SegmentHeader)


def _check_fit(line: RecordedLine, header: SegmentHeader) -> None:
    squares = header.board.base**2 if header.board else 0
    message = line.message if isinstance(line, Effects) else line
    for sample in message.samples if isinstance(message, SegmentHeader) else (message,):
        if isinstance(sample, Halls) and len(sample.microtesla) != squares:
            raise DecodeError(f"the base has {squares} hall sensors")
        if isinstance(sample, Switches) and (sample.reeds or 0) >> squares:
            raise DecodeError(f"the base has {squares} reeds")


def _is_cut_short(path: Path) -> bool:
    with path.open("rb") as file:
        try:
            if _is_gzipped(file):
                gzip.GzipFile(fileobj=file).seek(0, os.SEEK_END)
        except (EOFError, gzip.BadGzipFile, zlib.error):
            return True
    return False


def _is_gzipped(file: BufferedReader) -> bool:
    return file.peek().startswith(_GZIP_MAGIC)


def _unzipped_text(path: Path, file: BufferedReader) -> str:
    """An editor or a shell may have saved it with a byte order mark, or as UTF-16."""
    # It is slow to import, and the service's own recordings are all gzipped.
    from charset_normalizer import from_bytes

    if len(content := file.read(_LARGEST_TEXT + 1)) > _LARGEST_TEXT:
        raise NotARecordingError(f"{path} is too large to read as text. Replay the .gz file.")
    return str(from_bytes(content, cp_isolation=_ENCODINGS, threshold=100.0).best())


def _split(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Give whole lines only. The last may lack its line end."""
    unfinished = b""
    for piece in pieces:
        *lines, unfinished = (unfinished + piece).split(b"\n")
        yield from lines
        if len(unfinished) > _LONGEST_LINE:
            return
    with suppress(*_UNREADABLE):
        yield bytes(json.decode(unfinished, type=Raw))


def _inflate(file: BufferedReader) -> Iterator[bytes]:
    """Give everything that comes before a flaw. The gzip module loses the last few kilobytes."""
    inflater = zlib.decompressobj(GZIP)
    for chunk in iter(partial(file.read, _CHUNK), b""):
        while chunk:
            spare = inflater.copy()
            try:
                yield inflater.decompress(chunk)
            except zlib.error:
                yield from _up_to_the_flaw(spare, chunk)
                return
            chunk = inflater.unused_data
            if inflater.eof:
                inflater = zlib.decompressobj(GZIP)


def _up_to_the_flaw(inflater: "zlib._Decompress", chunk: bytes) -> Iterator[bytes]:
    for byte in chunk:
        try:
            yield inflater.decompress(bytes([byte]))
        except zlib.error:
            return
