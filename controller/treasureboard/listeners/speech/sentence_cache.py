"""Piper's sentences on disk. The service reads them, and Piper's process writes them."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

# About 2,000 sentences.
MOST_BYTES = 200_000_000


class SentenceCache:
    def __init__(self, folder: Path, manner: str) -> None:
        """`manner` is whatever else shapes the sound, such as the voice and its speed."""
        self._folder = folder
        self._manner = manner

    def has(self, words: str) -> bool:
        return self._file(words).exists()

    def get(self, words: str) -> bytes | None:
        file = self._file(words)
        with suppress(OSError):
            content = file.read_bytes()
            file.touch()
            return content
        return None

    def put(self, words: str, content: bytes) -> None:
        """Make room by dropping what has gone longest unsaid."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        files = [(it.stat(), it) for it in self._folder.iterdir()]
        room = MOST_BYTES - len(content)
        for facts, file in sorted(files, key=lambda it: it[0].st_mtime_ns, reverse=True):
            if (room := room - facts.st_size) < 0:
                file.unlink(missing_ok=True)
        unfinished = self._file(words).with_suffix(".part")
        unfinished.write_bytes(content)
        unfinished.replace(self._file(words))

    def forget(self, words: str) -> None:
        with suppress(OSError):
            self._file(words).unlink()

    def _file(self, words: str) -> Path:
        key = sha256(f"{self._manner}\n{words}".encode(errors="replace")).hexdigest()
        return self._folder / f"{key[:32]}.wav"
