"""Treasure Hunt with hands on the board: an ordinary turn is one press and one lid."""

from typing import Any

from msgspec.structs import replace

from treasureboard.board import tunes
from treasureboard.board.cues import Lights, Pattern, Tune
from treasureboard.board.description import BoardDescription
from treasureboard.board.prompts import Prompt
from treasureboard.board.readings import Press
from treasureboard.board.samples import Button
from treasureboard.board.seats import Player
from treasureboard.board.squares import Square, in_reading_order
from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import (
    AtTable,
    Chore,
    Expected,
    Followed,
    Guidance,
    Hand,
    Peeked,
    Score,
    Situation,
)
from treasureboard.games.by_hand import chores, errands
from treasureboard.games.by_hand.buttons import pressed
from treasureboard.games.by_hand.lid import TO_LIFT, UNWATCHED
from treasureboard.games.chance import Chance, Hiding
from treasureboard.games.hints import HEAT_TUNES
from treasureboard.games.moves import Act, Correction, Moment, Move, Outcome
from treasureboard_games.treasure_hunt import beach
from treasureboard_games.treasure_hunt.at_table import (
    aloud,
    cues,
    digging,
    lessons,
    moving,
    staying,
)
from treasureboard_games.treasure_hunt.at_table.gesture import Gesture, uses_bank
from treasureboard_games.treasure_hunt.narration import standing
from treasureboard_games.treasure_hunt.rules import coins_hidden, has_begun, hints
from treasureboard_games.treasure_hunt.state import Dig, Hunt, MoveTo, Phase, Roll, Shaken

tr = translator(__name__)


class HuntAtTable(AtTable[Hunt, Gesture]):
    prompt_kinds = cues.KINDS

    def objection(self, state: Hunt, players: tuple[Player, ...], base: int) -> str | None:
        if (state.options.side or base) > base:
            return tr("This board has {base}x{base} squares. Choose a smaller beach.", base=base)
        return None

    def misfit(self, state: Hunt, board: BoardDescription) -> str | None:
        if (
            board.senses_coins
            and not board.trays
            and (state.options.side or board.side) < board.side
        ):
            return tr("Coins are shaken over the whole of this board. Leave the beach's size open.")
        return None

    def begin(self, state: Hunt) -> Gesture:
        # The pawns are about to be set out, each alone on its home.
        return Gesture(felt=frozenset(() if has_begun(state) else state.homes))

    def memory(self, gesture: Gesture) -> list[Square]:
        return sorted(gesture.felt)

    def with_memory(self, gesture: Gesture, memory: list[Square]) -> Gesture:
        return replace(gesture, felt=frozenset(memory))

    def catch_up(self, gesture: Gesture, before: Hunt, after: Hunt) -> Gesture:
        lid = UNWATCHED
        if after.digging and after.digs > before.digs:
            lid = TO_LIFT
        elif after.digging == before.digging:
            lid = gesture.lid
        return Gesture(
            errands=errands.after_change(gesture.errands, before.pawns, after.pawns),
            felt=gesture.felt,
            lid=lid,
            leaves_coin=gesture.leaves_coin and lid is gesture.lid,
            owes_the_bank=after.from_bank
            and after.digs < before.digs
            and after.coins > before.coins,
        )

    def set_out(
        self, progress: None, situation: Situation[Hunt], press: Press | None
    ) -> tuple[None, Chore]:
        hunt, players = situation.state, situation.players
        words = [tr("Leave the wells empty.")] if hunt.from_bank else []
        for seat, player in enumerate(players):
            if hunt.carrying[seat]:
                words.append(tr("{name} carries a coin.", name=player.name))
            if banked := hunt.banked[seat]:
                words.append(tr("{name} has {banked} at home.", name=player.name, banked=banked))
        chore = chores.stand_the_pawns(hunt.pawns, players, sentences(*words))
        text = sentences(aloud.set_out_the_homes(situation), chore.prompt.text)
        lights = {**cues.homes(hunt.homes, Pattern.DIM), **chore.lights}
        return None, replace(chore, prompt=replace(chore.prompt, text=text), lights=lights)

    def expect(self, gesture: Gesture, situation: Situation[Hunt]) -> Expected:
        hunt, board = situation.state, situation.readings.board
        any_tray = hunt.options.side is None and not has_begun(hunt)
        expected = Expected(
            tray=hunt.side,
            any_tray=any_tray,
            or_larger=not (board.is_ever_shaken or any_tray),
            coin_count=coins_hidden(hunt),
            coins=None if hunt.phase is Phase.SHAKE else hunt.coins,
            known=hunt.dug & {hunt.last_dug} if hunt.options.from_memory else hunt.dug,
            may_reveal=moving.diggable(gesture, situation),
            ajar=digging.ajar(gesture, situation),
            must_shut=frozenset(filter(None, [hunt.digging or gesture.looking])),
        )
        if uses_bank(situation) and hunt.phase is not Phase.SHAKE:
            return replace(expected, ignores_coins=True, coin_count=0)
        return expected

    def observe(
        self, gesture: Gesture, situation: Situation[Hunt]
    ) -> tuple[Gesture, tuple[Peeked, ...]]:
        return staying.watched(gesture, situation.readings), ()

    def follow(
        self, gesture: Gesture, situation: Situation[Hunt], hand: Hand | None
    ) -> Followed[Gesture]:
        felt = staying.felt_after(gesture.felt, situation.state, hand)
        gesture, moves = _follow(replace(gesture, felt=felt), situation, hand)
        if any(isinstance(move, Act) and move.action == Roll() for move in moves):
            gesture = replace(gesture, rolled_at=situation.readings.now, spare_oks=0)
        return replace(gesture, felt=felt), moves

    def guide(self, gesture: Gesture, situation: Situation[Hunt]) -> Guidance:
        hunt = situation.state
        if hunt.phase is Phase.OVER:
            return Guidance(lights=cues.ending(hunt))
        if hunt.phase is Phase.SHAKE:
            return Guidance()
        part = digging if hunt.digging or gesture.looking else moving
        prompt, hint = part.guide(gesture, situation)
        errand = _errand(gesture, situation)
        bot_has_dug = hunt.digging and (hunt.phase is not Phase.TAKE or gesture.lid == TO_LIFT)
        prompt = errand if errand and not hunt.digging else prompt
        is_too_soon = errand or staying.awaits_spare_ok(gesture, situation.readings)
        if gesture.owes_the_bank:
            first = tr(
                "Put {name}'s coin back in the bank.", name=situation.players[hunt.seat].name
            )
            hint = sentences(first, hint)
            prompt = prompt and replace(prompt, text=sentences(first, prompt.text))
        if prompt:
            prompt = replace(prompt, text=aloud.after_the_homes(prompt.text, gesture, situation))
        else:
            hint = aloud.after_the_homes(hint, gesture, situation)
        return Guidance(
            lights=cues.in_play(gesture, situation),
            prompt=prompt,
            hint=hint,
            proposed=gesture.proposed,
            bots_wait=bool(bot_has_dug or (is_too_soon and hunt.phase is Phase.ROLL)),
            lesson=lessons.for_the_step(gesture, situation),
            recap="" if errand else aloud.recap(gesture, situation),
        )

    def score(self, situation: Situation[Hunt]) -> Score:
        names = [player.name for player in situation.players]
        return Score(standing(situation.state, names), situation.state.banked)

    def tune(self, moment: Moment[Hunt]) -> Tune:
        before, after = moment.before, moment.after
        if isinstance(moment.move, Act) and isinstance(moment.move.action, Dig):
            find = cues.COIN_FOUND if after.here in after.coins else cues.ONLY_SAND
            hint = hints(after).get(after.here)
            return find + HEAT_TUNES[hint] if hint else find
        if isinstance(moment.move, Act) and moment.move.action == MoveTo(before.here):
            return cues.STAYED
        if sum(after.banked) > sum(before.banked):
            return cues.BANKED
        if after.carrying[before.seat] > before.carrying[before.seat]:
            return cues.COIN_IN_HAND
        if before.phase is Phase.STEALING:
            return cues.STEAL_FAILED
        return tunes.PUT_RIGHT if before.phase is Phase.WHO_STARTS else ()

    def decides(self, request: Chance[Any]) -> bool:
        return isinstance(request, beach.Burial)

    def shaken(self, situation: Situation[Hunt], side: int, coins: frozenset[Square]) -> Move:
        return self.buried(situation.state, Shaken(side, in_reading_order(coins)))

    def burial(self, state: Hunt, side: int) -> Hiding[Any] | None:
        if state.phase is Phase.SHAKE or (state.from_bank and not has_begun(state)):
            return beach.Burial(
                state.players, state.options, state.options.side or side, from_bank=True
            )
        return None

    def buried(self, state: Hunt, outcome: Shaken) -> Move:
        return Outcome(outcome) if state.phase is Phase.SHAKE else Correction(outcome)

    def show_seats(self, players: int, side: int) -> Lights:
        return cues.homes(beach.homes(side, players))


def _errand(gesture: Gesture, situation: Situation[Hunt]) -> Prompt | None:
    hunt = situation.state
    errand = errands.prompt(gesture.errands, situation.players, situation.readings)
    if errand and situation.players[hunt.seat].bot and hunt.phase is not Phase.ROLL:
        # A bot that goes on to dig has its pawn and its lid asked for in one sentence.
        return replace(errand, text=sentences(errand.text).aloud(""))
    return errand


def _follow(gesture: Gesture, situation: Situation[Hunt], hand: Hand | None) -> Followed[Gesture]:
    hunt, readings = situation.state, situation.readings
    if pressed(hand) is Button.OK and staying.awaits_spare_ok(gesture, readings):
        return staying.after_spare_ok(gesture, readings), ()
    to_run, hand = errands.follow(gesture.errands, hand, readings)
    gesture = replace(gesture, errands=to_run)
    if hunt.digging or gesture.looking:
        return digging.follow(gesture, situation, hand)
    if situation.players[hunt.seat].bot:
        return gesture, ()
    may_stay = hand is None or pressed(hand)
    if may_stay and (stayed := staying.follow(gesture, situation, pressed(hand))):
        return stayed
    return moving.follow(gesture, situation, hand) if hand else (gesture, ())
