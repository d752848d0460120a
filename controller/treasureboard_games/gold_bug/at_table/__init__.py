"""The Gold Bug with hands on the board, where tiles, buildings and Hunters are sensed."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from treasureboard.board.cues import Tune
from treasureboard.board.description import BoardDescription
from treasureboard.board.readings import Press, Readings
from treasureboard.board.seats import Player
from treasureboard.board.squares import squares
from treasureboard.board.text import translator
from treasureboard.games.at_table import (
    AtTable,
    Chime,
    Chore,
    Confidence,
    Expected,
    Followed,
    Guidance,
    Hand,
    Peeked,
    Score,
    Situation,
)
from treasureboard.games.chance import Chance
from treasureboard.games.moves import Act, Moment
from treasureboard.games.rules import Seat
from treasureboard_games.gold_bug import setting_up
from treasureboard_games.gold_bug.actions import Summon
from treasureboard_games.gold_bug.at_table import (
    advising,
    cues,
    following,
    recalling,
    restoring,
    scoring,
    showing,
    watching,
)
from treasureboard_games.gold_bug.at_table.gesture import Gesture
from treasureboard_games.gold_bug.at_table.hunters import Hunters
from treasureboard_games.gold_bug.at_table.racks import Rack
from treasureboard_games.gold_bug.state import Mystery, Phase, Sensed
from treasureboard_games.gold_bug.town import SIDE, TOWN_SQUARE

tr = translator(__name__)

# The lids hide nothing. Once the town is begun, a coin that fell in would do no harm either.
_EMPTY_TRAY = Expected(tray=SIDE)
_UNDER_THE_TOWN = Expected(
    tray=SIDE, ignores_coins=True, lids_are_moves=False, ajar=frozenset(squares(SIDE))
)


class BugAtTable(AtTable[Mystery, Gesture]):
    prompt_kinds = cues.KINDS

    def objection(self, state: Mystery, players: tuple[Player, ...], base: int) -> str | None:
        if base < SIDE:
            return tr(
                "The town needs the whole {side}x{side} base. Fit all four modules.", side=SIDE
            )
        if any(player.bot for player in players):
            return tr("Whoever moved a bot's tiles would see them. Seat a person in its place.")
        return None

    def misfit(self, state: Mystery, board: BoardDescription) -> str | None:
        if board.senses_pawns:
            return None
        return tr("It needs the full kit, whose sensors can feel the buildings and read the tiles.")

    def begin(self, state: Mystery) -> Gesture:
        return Gesture(racks=(Rack(),) * state.players, hunters=Hunters(state.hunters))

    def recall(self, gesture: Gesture, state: Mystery, moves: Iterable[Moment[Mystery]]) -> Gesture:
        return recalling.after_a_restart(gesture, state, moves)

    def catch_up(self, gesture: Gesture, before: Mystery, after: Mystery) -> Gesture:
        return following.catch_up(gesture, before, after)

    def can_catch_up(self, before: Mystery, after: Mystery) -> bool:
        """No sensor sees under a building. Asking whether tiles have moved would tell a secret."""
        return after is before

    def set_out(
        self,
        progress: restoring.Progress | None,
        situation: Situation[Mystery],
        press: Press | None,
    ) -> tuple[restoring.Progress | None, Chore | None]:
        return restoring.set_out(progress, situation, press)

    def expect(self, gesture: Gesture, situation: Situation[Mystery]) -> Expected:
        if situation.state.phase is Phase.UNPACK:
            return replace(_EMPTY_TRAY, ignores_coins=_reads_as_a_town(gesture, situation.readings))
        # A building cannot stand on an open well, so a lid that stays off is asked about.
        return replace(_UNDER_THE_TOWN, must_shut=situation.readings.open_lids)

    def observe(
        self, gesture: Gesture, situation: Situation[Mystery]
    ) -> tuple[Gesture, tuple[Peeked, ...]]:
        return watching.observe(gesture, situation)

    def follow(
        self, gesture: Gesture, situation: Situation[Mystery], hand: Hand | None
    ) -> Followed[Gesture]:
        return following.follow(gesture, situation, hand)

    def guide(self, gesture: Gesture, situation: Situation[Mystery]) -> Guidance:
        mystery, advice = situation.state, advising.advise(gesture, situation)
        sound = showing.sound(gesture.choice) if gesture.choice else cues.CHIRP
        is_amiss = advice.prompt is not None and advice.prompt.kind in cues.ABOUT_MISTAKES
        return Guidance(
            lights=cues.of(mystery, showing.lights(gesture.choice or gesture.summons, mystery)),
            prompt=advice.prompt,
            hint=advice.hint,
            is_amiss=is_amiss,
            chime=Chime(gesture.count.chirps + gesture.choices_shown, sound),
            lesson=advice.lesson,
        )

    def score(self, situation: Situation[Mystery]) -> Score:
        return scoring.score(situation)

    def confide(self, gesture: Gesture, situation: Situation[Mystery]) -> Mapping[Seat, Confidence]:
        mystery, advice = situation.state, advising.advise(gesture, situation)
        # A building that has just been placed passes the turn on before its count is cleared.
        is_current = gesture.count.purpose == watching.purpose_of_a_count(mystery)
        shown = gesture.count.shown if is_current else ()
        confidences = {}
        for seat, rack in enumerate(gesture.racks):
            choice = gesture.choice if seat == mystery.chooser else None
            sensed = Sensed(rack.in_words(), shown if seat == mystery.seat else (), choice)
            whisper, prompt = advice.whispers.get(seat), advice.prompt
            own = replace(prompt, text=whisper, seat=seat) if prompt and whisper else None
            confidences[seat] = Confidence(own, sensed)
        return confidences

    def tune(self, moment: Moment[Mystery]) -> Tune:
        before, after = moment.before, moment.after
        if len(after.town) > len(before.town):
            return cues.BUILT
        if isinstance(moment.move, Act) and isinstance(moment.move.action, Summon):
            return cues.SUMMONED
        return cues.SEARCHING if after.searching and not before.searching else ()

    def decides(self, request: Chance[Any]) -> bool:
        return isinstance(request, setting_up.Unpacking | setting_up.Deal | setting_up.Filling)


def _reads_as_a_town(gesture: Gesture, readings: Readings) -> bool:
    """Whether all that passes for a coin may be a Hunter on the Square, or on the last town."""
    coins = readings.coins or frozenset()
    is_built_on = len(gesture.streets.strays) > 1 or coins <= {*TOWN_SQUARE.squares}
    return bool(coins) and coins <= readings.stacked and is_built_on
