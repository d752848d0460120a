"""Holds what the referee records and shows against what the people really did."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from math import inf
from typing import Literal, Self

from treasureboard.board.squares import SMALLEST_SIDE, Square, rim, squares
from treasureboard.games.at_table import Situation
from treasureboard.games.moves import Act, Moment
from treasureboard.match.entries import Peek
from treasureboard.match.match import Happening, Match
from treasureboard.referee import counts
from treasureboard.referee.referee import Referee
from treasureboard.referee.snapshot import Snapshot
from treasureboard.scheduler import Loop
from treasureboard.sim.faults import Fault
from treasureboard.sim.people.clumsy import Clumsy
from treasureboard.sim.sensors.magnetics import is_askew
from treasureboard.soak.fault_injector import FaultInjector

Finding = Literal[
    "wrong_records", "silent_differences", "missed_peeks", "given_away", "stuck", "needless_prompts"
]

_EXAMPLES_KEPT = 20
_CLEAN_TURNS_A_NEEDLESS_PROMPT = 1000


@dataclass
class Tally:
    turns: int = 0
    clean_turns: int = 0
    matches: int = 0
    simulated_seconds: float = 0.0
    faults: int = 0
    dead_reeds: int = 0
    visits_by_a_child: int = 0
    upset_turns: int = 0
    """Broken into by the child or a dead reed, or played with a fault that never goes."""
    finished_with_a_fault: int = 0
    """Matches that were played to their end with a fault that never went."""
    taken_back: int = 0
    ended_by_a_dead_reed: int = 0
    """Matches that ended while its move stood, which can then no longer be taken back."""
    askew_coins_unseen: int = 0
    """Dropped while no sensor could watch. Under a shut lid, such a coin reads like a pawn."""
    beyond_the_sensors: int = 0
    """Silent differences that no sensor could show, or that a false press of OK vouched for."""
    peeks: int = 0
    peeks_by_faulty_reeds: int = 0
    """Logged for a lid whose reed flickered, stuck or went unread, in a turn that was not upset."""
    wrong_records: int = 0
    silent_differences: int = 0
    missed_peeks: int = 0
    given_away: int = 0
    stuck: int = 0
    needless_prompts: int = 0
    examples: list[str] = field(default_factory=list)

    @property
    def passes(self) -> bool:
        failures = self.wrong_records + self.missed_peeks + self.given_away + self.stuck
        failures += self.silent_differences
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


_SQUARE = re.compile(r"\b[A-J](?:10|[1-9])\b")
_OF_A_REED = (Fault.STUCK_REED, Fault.DEAD_REED, Fault.FLICKER_REED)
_OF_EVERY_REED = (Fault.BREAK_REED_CABLE, Fault.UNPLUG_CHIP)
# With any other fault on show, the referee does not claim to know where everything is.
_ONLY_ABOUT_LIDS = {"reed_open", "reed_aside", "flaky_reed", "cover_aside"}
# A lid that has just been put back takes this long to count as a move again.
_A_REED_PASSES_FOR_A_MOVE_WITHIN = 1.3
# These light the first squares of the board, one for each coin, wherever the coins are.
_LIT_FOR_THE_COUNT = (
    *("shake", "too_few_coins", "too_many_coins"),
    *("coin_missing", "coin_extra", "coins_moved"),
)


class Auditor(Loop):
    """Looks at every snapshot as it is published, and settles the accounts after each turn."""

    def __init__(self, referee: Referee, injector: FaultInjector, tally: Tally, label: str) -> None:
        self.people: Clumsy[object] | None = None
        self._referee = referee
        self._injector = injector
        self._tally = tally
        self._label = label
        self._seen: Snapshot | None = None
        self._audited: Happening | None = None
        self._recorded: list[tuple[int, object]] = []
        self._prompts: set[str] = set()
        self._faults: set[tuple[Fault, Square | None]] = set()
        self._touched_before: set[Square] = set()
        self._was_clean = False
        self._has_leaked = False
        self._tray_before = SMALLEST_SIDE
        self._lit_before: set[Square] = set()
        self._ever_public: set[Square] = set()
        self._was_upset = self._was_blind = False
        self._peeks_before = Counter[Square]()
        self._lifts_before = self._quick_lifts_before = Counter[Square]()
        self._unmade: list[Moment[object]] = []
        """Moves that a dead reed made."""
        self._looked_at: Happening | None = None
        self._reed_died_at = inf

    def follow(self, people: Clumsy[object] | None) -> None:
        """Open the accounts of a new match, or with None, look away until the next."""
        self.people, self._audited, self._recorded = people, None, []
        self._was_clean, self._ever_public, self._looked_at = False, set(), None
        self._peeks_before, self._unmade = Counter(), []

    def count_a_visit(self) -> None:
        self._tally.visits_by_a_child += 1

    def count_a_take_back(self) -> None:
        self._tally.taken_back += 1

    @property
    def holds_what_nobody_did(self) -> bool:
        """Whether a move or a peek stands in this turn's record that no hand made."""
        match = self._referee.snapshots.latest.match
        if match is None or self.people is None:
            return False
        lifts = self.people.hands.lifts - self._lifts_before
        blamed = Counter(it.peek.square for it in match.peeks if not it.peek.under)
        if blamed - self._peeks_before - lifts:
            return True
        return bool(self._unmade) and any(
            moment is unmade for moment in match.standing for unmade in self._unmade
        )

    def silent_difference(self) -> str | None:
        """Say how the record differs from the table, if it does and no prompt stands."""
        people, snapshot = self.people, self._referee.snapshots.latest
        if people is None or not (sight := people.look(None)).on_board or sight.prompt:
            return None
        assert snapshot.match is not None
        world, shown = people.hands.world, {fault.code for fault in snapshot.board.faults}
        fault, square = self._injector.at_work or (None, None)
        if shown <= _ONLY_ABOUT_LIDS or fault not in _OF_EVERY_REED:
            unsensed = {*snapshot.board_state.reeds_aside, square if fault in _OF_A_REED else None}
            if lids := sorted(world.open_lids - unsensed):
                return f"the lid is off {lids[0]}"
            if world.raised or (world.cover_open and "cover_aside" not in shown):
                return "the tray is raised or open"
        secrets = snapshot.match.game.rules.secrets(snapshot.match.state)
        if not shown <= _ONLY_ABOUT_LIDS or people.agrees_with(secrets):
            return None
        if self._was_blind and any(map(is_askew, world.coins.values())):
            self._tally.askew_coins_unseen += 1
            return None
        if people.is_beyond_the_sensors(self._prompts):
            self._tally.beyond_the_sensors += 1
            return None
        return "the hidden things are not where the referee has them"

    @property
    def has_work(self) -> bool:
        return self._referee.snapshots.latest is not self._seen

    def step(self, now: float) -> float:
        if fault := self._injector.at_work:
            self._faults.add(fault)
        is_dead = fault is not None and fault[0] is Fault.DEAD_REED
        self._reed_died_at = min(self._reed_died_at, now) if is_dead else inf
        if self.people and self.people.hands.world.open_lids:
            self._was_blind |= self._cannot_watch_the_wells(self.people)
        if self.has_work:
            self._seen = snapshot = self._referee.snapshots.latest
            self._prompts.update(prompt.code for prompt in snapshot.prompts)
            if self.people and snapshot.match:
                self._look_for_unmade_moves(snapshot.match, self.people, now)
            if self.people and snapshot.match and snapshot.match.to_act:
                self._look_for_leaks(snapshot, self.people)
            else:
                # A match that opens with a throw keeps these until it lands.
                self._lit_before = set(self._referee.cues.lights)
        return now + 0.25

    def close_turn(self, match: Match) -> bool:
        """Say whether the record is still true, and so worth playing on with."""
        people, tally = self.people, self._tally
        assert people is not None
        happenings = [h.what for h in match.happenings(since=self._audited)][::-1]
        self._audited = match.latest
        if people.has_lost_track:
            is_true = self._close_an_upset_turn(match, people)
        else:
            self._check_peeks([it.square for it in happenings if isinstance(it, Peek)], people)
            moments = [it for it in happenings if isinstance(it, Moment)]
            is_true = self._check_record(match, moments, people)
        hands, self._was_upset, self._unmade = people.hands, people.has_lost_track, []
        self._lifts_before, self._quick_lifts_before = hands.lifts.copy(), hands.quick_lifts.copy()
        self._peeks_before = Counter(it.peek.square for it in match.peeks)

        is_clean = not (
            people.slipped or self._faults or self._referee.snapshots.latest.board.faults
        )
        if is_clean and self._was_clean:
            tally.clean_turns += 1
            if needless := self._prompts - people.usual_prompts:
                self.find("needless_prompts", ", ".join(sorted(needless)))
        tally.turns += 1
        self._was_clean, self._has_leaked, self._was_blind = is_clean, False, False
        self._touched_before = people.touched
        self._prompts, self._faults = set(), set()
        return is_true

    def find(self, kind: Finding, what: str) -> None:
        faults = ", ".join(sorted(f"{fault} {at or ''}".strip() for fault, at in self._faults))
        where = f"{self._label}, turn {self._tally.turns}"
        self._tally.find(kind, f"{where}: {what}" + (f" (with {faults})" if faults else ""))

    def _cannot_watch_the_wells(self, people: Clumsy[object]) -> bool:
        world, faults = people.hands.world, self._referee.snapshots.latest.board.faults
        is_tipped = world.raised or len(world.open_lids) >= SMALLEST_SIDE
        return bool(is_tipped or faults or self._faults or not people.hands.board.senses_pawns)

    def _close_an_upset_turn(self, match: Match, people: Clumsy[object]) -> bool:
        self._tally.upset_turns += 1
        people.meant.clear()
        people.peeked.clear()
        self._recorded = []
        if not self.holds_what_nobody_did:
            return True
        if match.over and any(fault is Fault.DEAD_REED for fault, _ in self._faults):
            self._tally.ended_by_a_dead_reed += 1
        else:
            self.find("wrong_records", "a move or a peek that nobody made still stands")
        return False

    def _look_for_unmade_moves(self, match: Match, people: Clumsy[object], now: float) -> None:
        moments, self._looked_at = match.moments(since=self._looked_at), match.latest
        _, square = self._injector.at_work or (None, None)
        has_just_died = 0 <= now - self._reed_died_at <= _A_REED_PASSES_FOR_A_MOVE_WITHIN
        if has_just_died and square not in people.hands.world.open_lids:
            self._unmade += [
                it
                for it in moments
                if isinstance(it.move, Act)
                and match.game.rules.reveals(it.before, it.move.seat, it.move.action)
            ]

    def _check_record(
        self, match: Match, moments: list[Moment[object]], people: Clumsy[object]
    ) -> bool:
        self._recorded += [(m.move.seat, m.move.action) for m in moments if isinstance(m.move, Act)]
        meant = list(people.meant)
        people.meant.clear()
        # The next player may already have begun. That is left for their own turn's account.
        recorded, self._recorded = self._recorded[: len(meant)], self._recorded[len(meant) :]
        if recorded != meant or (match.over and self._recorded):
            self.find("wrong_records", f"meant {meant}, recorded {recorded}")
            return False
        # With a sensor set aside or failing, the referee does not claim to know every place.
        is_sure = not self._faults and not self._referee.snapshots.latest.board.faults
        if is_sure and not people.agrees_with(match.game.rules.secrets(match.state)):
            self.find("wrong_records", "the hidden things are not where the referee has them")
            return False
        return True

    def _check_peeks(self, logged: list[Square], people: Clumsy[object]) -> None:
        made = Counter(people.peeked)
        people.peeked.clear()
        self._tally.peeks += made.total()
        faulty = {square for fault, square in self._faults if fault in _OF_A_REED}
        if any(fault in _OF_EVERY_REED for fault, _ in self._faults):
            faulty = {*made, *logged}
        was_blind = any(fault in people.blinding_faults for fault, _ in self._faults)
        quick = people.hands.quick_lifts - self._quick_lifts_before
        for square in made - Counter(logged) - quick:
            if square not in faulty and not was_blind:
                self.find("missed_peeks", square)
        for square in Counter(logged) - made:
            if square in faulty:
                self._tally.peeks_by_faulty_reeds += 1
            else:
                self.find("wrong_records", f"a peek at {square} that nobody made")

    def _lit_as_an_answer(self, snapshot: Snapshot, side: int) -> Iterable[Square]:
        """A child's presses may ask for the score or the volume, whose bars name no square."""
        lights, match = self._referee.cues.lights, snapshot.match
        answers = [counts.volume(notch) for notch in range(len(lights) + 1)]
        if match:
            situation = Situation(match.state, match.players, self._referee.readings)
            if (score := match.game.at_table.score(situation)) and score.points:
                answers.append(counts.score(score.points, side))
        # A prompt's own light may cover part of a bar.
        shown = (answer for answer in answers if answer.keys() <= lights.keys())
        return [at for answer in shown for at, light in answer.items() if lights[at] == light]

    def _look_for_leaks(self, snapshot: Snapshot, people: Clumsy[object]) -> None:
        """A square that is named or lit for no reason that the table knows has a secret one."""
        board = snapshot.board
        said = [prompt.text for prompt in snapshot.prompts] + [fault.text for fault in board.faults]
        texts = " ".join([snapshot.hint, *said])
        lit = set(self._referee.cues.lights)
        # Until a throw lands, the lights stay as they were when they were last judged.
        held = set() if board.die and board.flipper else self._lit_before
        newly_lit, self._lit_before = lit - held, lit
        known = {*people.public_squares(), *people.touched, *self._touched_before}
        self._ever_public |= known | people.hands.world.raised
        # What is taken back is named, though it may be long past.
        if people.has_lost_track or self._was_upset or self._injector.is_upsetting:
            known |= self._ever_public
        known.update(at for fault, at in self._faults if at and fault is not Fault.HALL_DRIFT)
        known.update(snapshot.board_state.halls_aside, snapshot.board_state.reeds_aside)
        side = people.hands.world.tray
        known.update(rim(side)[:: side - 1], rim(self._tray_before)[:: self._tray_before - 1])
        self._tray_before = board.tray or self._tray_before
        if snapshot.prompts and snapshot.prompts[0].code in _LIT_FOR_THE_COUNT:
            newly_lit -= set(squares(SMALLEST_SIDE)[: board.coins_inside])
        if newly_lit - known:
            newly_lit -= set(self._lit_as_an_answer(snapshot, side))

        unexplained = {*_SQUARE.findall(texts), *newly_lit} - known
        disturbed = people.touched.union(at for _, at in self._faults if at)
        if board.proposed and board.proposed not in disturbed and not people.is_choosing:
            unexplained.add(board.proposed)
        if unexplained and not self._has_leaked:
            self._has_leaked = True
            self.find("given_away", f"{', '.join(sorted(unexplained))} in {texts!r}")
