"""Whether the die and the coin have been fair, by Pearson's chi-squared test."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from treasureboard.board.text import translator

tr = translator(__name__)

# The test means little until each face can be expected this often.
_LEAST_EXPECTED = 5


class FaceCount(Struct, frozen=True):
    face: str
    count: int
    expected: float


class Fairness(Struct, frozen=True):
    name: str
    total: int
    faces: tuple[FaceCount, ...]
    p_value: float | None
    """How often a fair one would look at least this lopsided. Null with too few throws."""


def fairness(faces: Sequence[str], counts: Mapping[str, int]) -> Fairness:
    total = sum(counts.values())
    rows = tuple(
        FaceCount(face, counts.get(face, 0), total * share / len(faces))
        for face, share in Counter(faces).items()
    )
    p_value = None
    if min(row.expected for row in rows) >= _LEAST_EXPECTED:
        statistic = sum((row.count - row.expected) ** 2 / row.expected for row in rows)
        p_value = _chi_squared_tail(statistic, len(rows) - 1)
    name = (
        tr("Coin")
        if "heads" in faces
        else tr("Direction die")
        if "N" in faces
        else tr("Number die")
    )
    return Fairness(name, total, rows, p_value)


def _chi_squared_tail(statistic: float, freedom: int) -> float:
    """SciPy's `chi2.sf` is the same, but SciPy is far too large to load on a Pi Zero for this."""
    half = statistic / 2
    tail = math.erfc(math.sqrt(half)) if freedom % 2 else 0.0
    for lower in range(freedom % 2, freedom, 2):
        tail += half ** (lower / 2) * math.exp(-half) / math.gamma(lower / 2 + 1)
    return tail
