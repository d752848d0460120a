"""The files in the data folder that hold the page's changes. Their names are the stored format."""

import os
import shutil
from contextlib import suppress
from json import loads
from pathlib import Path
from typing import Any

from msgspec import Struct, ValidationError, convert, json

from treasureboard.overrides.places import Values, flat, nested
from treasureboard.storage.database import move_into_place

FORMAT = 1
CHANGES = "settings.json"
PASSWORDS = ".passwords.json"
"""A backup leaves out a name that starts with a dot, and so can be downloaded or passed on."""


class UnreadableError(Exception):
    pass


class _Versioned(Struct):
    format: int


class _Saved(_Versioned):
    settings: dict[str, Any]


def read(path: Path) -> Values:
    try:
        content = loads(path.read_bytes())
        if convert(content, _Versioned, strict=False).format > FORMAT:
            raise UnreadableError(f"{path.name} is from a newer release of Treasureboard.")
        saved = convert(content, _Saved, strict=False).settings
        return {place: value for place, value in flat(saved).items() if value not in (None, {})}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise UnreadableError(f"{path.name} cannot be read: {error.strerror}.") from None
    except (ValueError, ValidationError, RecursionError) as error:
        raise UnreadableError(f"{path.name} is damaged ({error}).") from None


def write(contents: dict[Path, Values]) -> None:
    """After a power cut each file is whole, old or new. A full disk changes none of them."""
    partials = {path: path.with_name(f"{path.name}.partial") for path in contents}
    try:
        for path, values in contents.items():
            descriptor = os.open(partials[path], os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
            with os.fdopen(descriptor, "wb") as file:
                file.write(json.format(json.encode(_Saved(FORMAT, nested(values)))) + b"\n")
        for path, partial in partials.items():
            move_into_place(partial, path)
    finally:
        for partial in partials.values():
            with suppress(OSError):
                partial.unlink()


def keep_a_copy(path: Path) -> None:
    """Call this before replacing a file that could not be read, which may yet be of use."""
    with suppress(OSError):
        shutil.copy(path, path.with_name(f"{path.name}.unreadable"))
