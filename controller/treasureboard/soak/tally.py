"""What a soak has found."""

from dataclasses import dataclass, field, fields
from typing import Literal, Self

Finding = Literal["wrong_records", "missed_peeks", "given_away", "stuck", "needless_prompts"]

_EXAMPLES_KEPT = 20
_CLEAN_TURNS_A_NEEDLESS_PROMPT = 1000


@dataclass
class Tally:
    turns: int = 0
    clean_turns: int = 0
    matches: int = 0
    simulated_seconds: float = 0.0
    faults: int = 0
    peeks: int = 0
    peeks_by_faulty_reeds: int = 0
    """Logged for a lid whose reed had failed, or for a dig made while a dead reed read open."""
    wrong_records: int = 0
    missed_peeks: int = 0
    given_away: int = 0
    stuck: int = 0
    needless_prompts: int = 0
    examples: list[str] = field(default_factory=list)

    @property
    def passes(self) -> bool:
        failures = self.wrong_records + self.missed_peeks + self.given_away + self.stuck
        turns_needed = self.needless_prompts * _CLEAN_TURNS_A_NEEDLESS_PROMPT
        return not failures and turns_needed < max(1, self.clean_turns)

    def find(self, kind: Finding, example: str) -> None:
        setattr(self, kind, getattr(self, kind) + 1)
        if len(self.examples) < _EXAMPLES_KEPT:
            self.examples.append(f"{kind}: {example}")

    def __iadd__(self, other: Self) -> Self:
        for each in fields(self):
            setattr(self, each.name, getattr(self, each.name) + getattr(other, each.name))
        return self
