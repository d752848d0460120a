"""Reading a recording, as far as it goes."""

import codecs
import gzip
import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from msgspec import DecodeError, Raw, Struct, json

from treasureboard.board.samples import Halls, Switches
from treasureboard.table.recorder.lines import FORMAT, Eventful, Line, Opening
from treasureboard.table.referee import Message

GZIP = 16 + zlib.MAX_WBITS
"""The `wbits` with which zlib reads and writes gzip."""

_CHUNK = 16_384
_LONGEST_LINE = 16 * 2**20
_UNREADABLE = (DecodeError, UnicodeDecodeError, RecursionError)
_AFTER_OPENING: json.Decoder[Eventful | Message] = json.Decoder(Eventful | Message)


class NotARecordingError(Exception):
    """The message names the cause and the next step."""


class _Versioned(Struct):
    treasureboard_recording: int


def read(path: Path) -> Iterator[Line]:
    """Give the lines of a recording, gzipped or not. The first is always an `Opening`."""
    try:
        with path.open("rb") as file:
            yield from _decode(path, _split(_inflate(file)))
    except OSError as error:
        raise NotARecordingError(
            f"{path} cannot be read: {error.strerror}. Check the path."
        ) from None


def _decode(path: Path, texts: Iterator[bytes]) -> Iterator[Line]:
    opening: Opening | None = None
    for number, text in enumerate(texts, start=1):
        if not text.strip():
            continue
        try:
            if opening is None or text.startswith(b"{"):
                line: Line = (opening := _opening(path, text))
            else:
                line = _AFTER_OPENING.decode(text)
            _check_fit(line, opening)
        except _UNREADABLE as error:
            # A power cut can leave rubbish at the end of a file, but not in one that is whole.
            is_ours = opening is not None or b'"treasureboard_recording"' in text
            if not is_ours or _is_cut_short(path):
                break
            raise NotARecordingError(
                f"{path} is damaged at line {number}: {error}. Download it again."
            ) from None
        yield line
    if opening is None:
        raise NotARecordingError(
            f"{path} is not a Treasureboard recording. Download one from /api/matches/ID/recording."
        )


def _opening(path: Path, text: bytes) -> Opening:
    if (version := json.decode(text, type=_Versioned).treasureboard_recording) > FORMAT:
        raise NotARecordingError(
            f"{path} is in format {version}, and this release reads up to format {FORMAT}. "
            "Upgrade Treasureboard to replay it."
        )
    return json.decode(text, type=Opening)


def _check_fit(line: Line, opening: Opening) -> None:
    squares = opening.board.base**2 if opening.board else 0
    message = line.message if isinstance(line, Eventful) else line
    for sample in message.samples if isinstance(message, Opening) else (message,):
        if isinstance(sample, Halls) and len(sample.microtesla) != squares:
            raise DecodeError(f"the base has {squares} hall sensors")
        if isinstance(sample, Switches) and (sample.reeds or 0) >> squares:
            raise DecodeError(f"the base has {squares} reeds")


def _is_cut_short(path: Path) -> bool:
    with path.open("rb") as file:
        try:
            if _encoding(file) is None:
                gzip.GzipFile(fileobj=file).seek(0, os.SEEK_END)
        except (EOFError, gzip.BadGzipFile, zlib.error):
            return True
    return False


def _encoding(file: BinaryIO) -> str | None:
    """Tell how a recording that has been unzipped was saved. None if it is not text."""
    start = file.read(len(codecs.BOM_UTF8))
    file.seek(0)
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-8-sig" if start.startswith((b"{", codecs.BOM_UTF8)) else None


def _split(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Give whole lines only. The last may lack its line end."""
    unfinished = b""
    for piece in pieces:
        *lines, unfinished = (unfinished + piece).split(b"\n")
        yield from lines
        if len(unfinished) > _LONGEST_LINE:
            return
    with suppress(*_UNREADABLE):
        yield bytes(json.decode(unfinished, type=Raw))


def _inflate(file: BinaryIO) -> Iterator[bytes]:
    """Unlike the gzip module, give everything that comes before a flaw."""
    chunks = iter(partial(file.read, _CHUNK), b"")
    if encoding := _encoding(file):
        yield from map(str.encode, codecs.iterdecode(chunks, encoding, errors="replace"))
        return
    inflater = zlib.decompressobj(GZIP)
    for chunk in chunks:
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
