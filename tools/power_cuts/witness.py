"""Someone who notes down all that the service acknowledges, and holds it to that afterwards."""

from collections.abc import Iterator
from typing import Any

from tools.power_cuts.players import last_roll
from tools.power_cuts.process import Process


class Witness:
    def __init__(self) -> None:
        self.steps = 0
        """How many the service has acknowledged."""
        self._match: Any = None
        self._lines: dict[str, list[Any]] = {}
        self._abandoned: set[str] = set()
        self._face = "1"

    def see(self, state: Any) -> None:
        match, before = state["match"], self._match
        if match is None and before is not None:
            self._abandoned.add(before["id"])
        elif match is not None:
            since = before["step"] if before and before["id"] == match["id"] else -1
            self.steps += match["step"] - max(since, 0)
            news = [line for line in match["log"] if line["step"] > since]
            self._lines.setdefault(match["id"], []).extend(news)
        self._match, self._face = match, self._face_after(match)

    def losses(self, service: Process, state: Any) -> Iterator[str]:
        """Say what is missing after a restart. The request that was cut off may have been kept."""
        match, before = state["match"], self._match
        for fault in state["board"]["faults"]:
            if fault["code"] in ("database", "cannot_resume"):
                yield fault["text"]
        if before and match and match["id"] == before["id"]:
            yield from self._losses_within(match)
        yield from self._losses_in_history(service)
        face = self._face_after(match)
        if state["board"]["die"] != face:
            yield f"The die is given as {state['board']['die']}, not {face}."
        if (lit := service.ask("GET", "/api/sim")["die"]) != face:
            yield f"The die's lights show {lit}, not {face}."

    def _losses_within(self, match: Any) -> Iterator[str]:
        before = self._match
        if match["step"] < before["step"]:
            yield f"Match {match['id']} is back at step {match['step']} from {before['step']}."
        elif match["step"] == before["step"] and match["view"] != before["view"]:
            yield f"Match {match['id']} looks different at step {match['step']}."
        # The state holds only the latest lines, so its first step may be there in part.
        first = match["log"][0]["step"] if match["log"] else 0
        seen = [line for line in self._lines[match["id"]] if line["step"] > first]
        yield from _missing(match["id"], seen, match["log"])

    def _losses_in_history(self, service: Process) -> Iterator[str]:
        """Check the whole log of each match that has ended, once."""
        listed = {match["id"]: match for match in service.ask("GET", "/api/matches")["matches"]}
        for match_id, lines in self._lines.items():
            if match_id not in listed:
                yield f"Match {match_id} is gone."
            elif listed[match_id]["over"]:
                record = service.ask("GET", f"/api/matches/{match_id}")
                yield from _missing(match_id, lines, record["log"])
            elif match_id in self._abandoned:
                yield f"Match {match_id} was abandoned, and is running again."
        latest = self._match["id"] if self._match else None
        self._lines = {key: lines for key, lines in self._lines.items() if key == latest}

    def _face_after(self, match: Any) -> str:
        return (last_roll(match) if match else None) or self._face


def _missing(match_id: str, seen: list[Any], log: list[Any]) -> Iterator[str]:
    if lost := [line for line in seen if line not in log]:
        yield f"Match {match_id} has lost {len(lost)} lines, from {lost[0]['text']!r} on."
