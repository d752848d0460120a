"""What the settings page is drawn from."""

from typing import Any, Literal

from msgspec import Struct

Source = Literal["default", "file", "page"]
Control = Literal[
    "switch", "integer", "number", "choice", "text", "password", "list", "pairs", "word"
]
"""A "word" is a number or text, whichever it looks like."""


class Field(Struct, frozen=True, kw_only=True):
    key: tuple[str, ...]
    driver: str | None = None
    """In a role's table, the driver whose key it is."""
    title: str
    description: str
    control: Control
    format: str | None = None
    choices: list[Any] = []
    least: float | None = None
    most: float | None = None
    default: Any = None
    value: Any
    """Null for a password."""
    is_set: bool = True
    source: Source
    marks: list[str] = []


class Table(Struct, frozen=True):
    key: tuple[str, ...]
    title: str
    description: str
    fields: list[Field]


class Form(Struct, frozen=True, kw_only=True):
    tables: list[Table]
    waiting: list[str]
    """The keys whose new values wait for a restart."""
    trouble: str | None
    clock: str
    """The local time by which quiet hours are kept, with its zone."""
    is_quiet: bool
