"""Choosing a match with the buttons: the game, the people, the bots and the rules."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from treasureboard.board.cues import Lights
from treasureboard.board.samples import Button
from treasureboard.board.seats import COLOUR_NAMES, Player, players_by_colour
from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import Guidance
from treasureboard.games.by_hand.buttons import step_through
from treasureboard.games.game import AnyGame
from treasureboard.referee import counts
from treasureboard.referee.offers import STANDARD, Offers, RuleSet, with_bots
from treasureboard.referee.requests import StartMatch

tr = translator(__name__)


class _Step(IntEnum):
    GAME = 1
    PEOPLE = 2
    BOTS = 3
    RULES = 4


_QUESTIONS = {
    _Step.GAME: tr("Which game?"),
    _Step.PEOPLE: tr("How many people?"),
    _Step.BOTS: tr("How many bots?"),
    _Step.RULES: tr("Which rules?"),
}


class Menu:
    def __init__(self, offers: Offers, last: StartMatch) -> None:
        """Each question opens with the answer that `last` gives, if that is on offer."""
        self._offers = offers
        self._last = last
        self._last_people = tuple(player for player in last.players if not player.bot)
        self._choices: dict[_Step, Sequence[Any]] = {}
        self._answers: dict[_Step, Any] = {}
        self._step = _Step.GAME
        self._has_stepped = False
        self._answer_from(_Step.GAME)

    @property
    def chosen(self) -> StartMatch:
        rules: RuleSet = self._answers[_Step.RULES]
        return StartMatch(self._game.id, "board", self._players, rules.options)

    def step(self, button: Button) -> None:
        step = self._step
        self._answers[step] = step_through(self._choices[step], self._answers[step], button)
        self._answer_from(step + 1)
        self._has_stepped = True

    def go_on(self) -> bool:
        """Say whether there is another question."""
        return self._go_to(self._next_step)

    def go_back(self) -> bool:
        return self._go_to(max((it for it in self._asked if it < self._step), default=None))

    def guide(self) -> Guidance:
        answer, lights = self._shown()
        question = _QUESTIONS[self._step]
        how = tr("Press OK for yes, or Next for another.")
        if self._next_step is None:
            how = tr("Press OK to start, or Next for another.")
        way_back = tr("Hold Back to go back.")
        if self._has_stepped:
            question = question.aloud("")
        if self._has_stepped or self._step is not _Step.GAME:
            way_back = way_back.aloud("")
        return Guidance(
            lights={**lights, **counts.progress(self._step)},
            hint=sentences(question, answer, how, way_back),
        )

    @property
    def _game(self) -> AnyGame:
        game: AnyGame = self._answers[_Step.GAME]
        return game

    @property
    def _people(self) -> tuple[Player, ...]:
        """If someone has come or gone, nothing says who, so all go by their colours."""
        count = self._answers[_Step.PEOPLE]
        is_named = any(person.name not in COLOUR_NAMES for person in self._last_people)
        if is_named and count == len(self._last_people):
            return self._last_people
        return players_by_colour(count)

    @property
    def _players(self) -> tuple[Player, ...]:
        return with_bots(self._people, self._answers[_Step.BOTS])

    @property
    def _asked(self) -> list[_Step]:
        return [it for it in _Step if it <= _Step.PEOPLE or len(self._choices[it]) > 1]

    @property
    def _next_step(self) -> _Step | None:
        return next((it for it in self._asked if it > self._step), None)

    def _go_to(self, step: _Step | None) -> bool:
        if step:
            self._step, self._has_stepped = step, False
        return step is not None

    def _answer_from(self, first: int) -> None:
        """What is on offer at each step depends on the answers before it."""
        for step in (it for it in _Step if it >= first):
            choices, likeliest = self._on_offer(step)
            self._choices[step] = choices
            self._answers[step] = next(it for it in (*likeliest, *choices) if it in choices)

    def _on_offer(self, step: _Step) -> tuple[Sequence[Any], Sequence[Any]]:
        offers, last, people = self._offers, self._last, len(self._last_people)
        if step is _Step.GAME:
            return offers.games(), [offers.installed.get(last.game)]
        if step is _Step.PEOPLE:
            return list(offers.people(self._game)), [people, self._game.min_players]
        if step is _Step.BOTS:
            count = self._answers[_Step.PEOPLE]
            return offers.bots(self._game, count), [len(last.players) - people] * (count == people)
        sets = list(offers.rule_sets(self._game, self._players, last))
        as_last = [it for it in sets if last.game == self._game.id and it.options == last.options]
        return sets, [*as_last[-1:], *(it for it in sets if it.number == STANDARD)]

    def _shown(self) -> tuple[str, Lights]:
        answer = self._answers[self._step]
        if self._step is _Step.GAME:
            number = self._offers.number_of(answer)
            return sentences(_named(answer.name), answer.needs), counts.game(number)
        if self._step is _Step.PEOPLE:
            words = tr.plural("{n} person.", "{n} people.", answer)
            return words, counts.players(self._people)
        if self._step is _Step.BOTS:
            words = tr.plural("{n} bot.", "{n} bots.", answer) if answer else tr("No bots.")
            return words, counts.players(self._players)
        return _named(answer.name), counts.rules(answer.number)


def _named(choice: str) -> str:
    return tr.within("a choice in the menu", "{choice}.", choice=choice)
