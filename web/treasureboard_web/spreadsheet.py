"""Tables to download as CSV, in which a name stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# A spreadsheet would run a cell that starts with one of these as a formula.
_FORMULA_STARTS = (*"=+-@\t\r", *"\N{FULLWIDTH EQUALS SIGN}\N{FULLWIDTH PLUS SIGN}")
_NUMBER_OR_DATE = re.compile(r"[.,$(]?\d[\d\s.,:/%)eE+-]*")


def as_csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """The byte order mark has spreadsheets read names in any script."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def as_name(name: str) -> str:
    """A spreadsheet would read 007 as a number, 1/2 as a date, and TRUE as a truth value."""
    is_a_value = name.lower() in ("true", "false") or _NUMBER_OR_DATE.fullmatch(name)
    return f"'{name}" if is_a_value else name


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
