"""The suite that every game must pass."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, pairwise
from random import Random
from typing import Any, ClassVar, TypeVar

import pytest
from msgspec import convert, json, to_builtins
from msgspec.structs import replace

from treasureboard.board.seats import COLOUR_NAMES
from treasureboard.board.text import english_json, in_english, text_of
from treasureboard.games.game import AnyGame
from treasureboard.games.moves import Act
from treasureboard.games.options import OptionListing, describe_options
from treasureboard.games.presets import describe_presets
from treasureboard.games.registry import GAMES
from treasureboard.games.rules import AgainstTheRulesError, Seat, Viewer
from treasureboard.languages import extraction
from treasureboard.languages.catalogues import FOLDER
from treasureboard.match.entries import Batch
from treasureboard.match.log import LOG_LINES, RecentLogs, log
from treasureboard.match.match import Match
from treasureboard.testing import leaks
from treasureboard.testing.playing import play
from treasureboard.testing.translating import english_left

_Item = TypeVar("_Item")

_ENOUGH_MOVES, _MOST_MOVES = 200, 400
_LOGS_APART = 23
"""Fewer moves than a log has lines, so that every line is checked."""


class GameSuite:
    """Subclass it as a test class, among the tests of your rules, and set `game`."""

    game: ClassVar[AnyGame]

    def own_pieces(self, _state: Any, _viewer: Viewer) -> Iterable[Mapping[str, Any]]:
        """Give ways that pieces other than lids and coins may lie, as `Readings` fields."""
        return [{}]

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "matches" in metafunc.fixturenames:
            ways = dict(_ways_to_play(self.game))
            metafunc.parametrize("matches", ways.values(), ids=ways, indirect=True)

    @pytest.fixture
    def matches(self, request: pytest.FixtureRequest) -> list[Match]:
        """One match, after each of its moves."""
        players, options = request.param
        return max(_playthroughs(self.game, players, **options), key=len)

    def test_a_state_waits_for_chance_or_for_seats_or_is_over(self, matches: list[Match]) -> None:
        for match in matches:
            assert [match.draw_due is not None, bool(match.to_act), match.over].count(True) == 1

    def test_the_seats_that_are_due_and_no_others_have_actions(self, matches: list[Match]) -> None:
        for match in matches:
            for seat in range(len(match.players)):
                actions = match.game.rules.actions(match.state, seat)
                assert bool(actions) == (seat in match.to_act)
                assert len(set(actions)) == len(actions) <= 400

    def test_every_listed_action_can_be_posted_as_it_stands(self, matches: list[Match]) -> None:
        for match in _some(matches):
            for seat in match.to_act:
                for action in _some(list(match.game.rules.actions(match.state, seat))):
                    posted = json.decode(english_json(action))
                    assert match.after([Act(seat, posted)]).step == match.step + 1

    def test_any_other_action_is_refused_with_the_rule(self, matches: list[Match]) -> None:
        others, numbers = _actions_ever_legal(matches), _rule_numbers(matches[0].game)
        for match in _some(matches):
            for seat in match.to_act:
                legal = match.game.rules.actions(match.state, seat)
                for action in (action for action in others if action not in legal):
                    quoted = re.findall(r"[A-Z]{2}-\d+", _objection(match, seat, action))
                    assert quoted
                    assert set(quoted) <= numbers

    def test_a_seat_that_is_not_due_is_refused(self, matches: list[Match]) -> None:
        for match in _some(matches):
            for due in match.to_act[:1]:
                action = match.game.rules.actions(match.state, due)[0]
                for seat in set(range(len(match.players))) - set(match.to_act):
                    assert "not your turn" in _objection(match, seat, action)

    def test_a_match_replays_from_its_stored_moves(self, matches: list[Match]) -> None:
        first, last = matches[0], matches[-1]
        stored = english_json([moment.move for moment in last.moments()])

        replayed = first.after(json.decode(stored, type=Batch))

        assert replayed.state == last.state
        assert log(replayed, None) == log(last, None)

    def test_hindsight_holds_all_that_changes_how_the_past_is_told(
        self, matches: list[Match]
    ) -> None:
        logs = RecentLogs()
        for number, match in enumerate(matches):
            kept = logs.log(match, 0)
            if number % _LOGS_APART == 0 or match is matches[-1]:
                assert kept == log(match, 0, LOG_LINES)

    def test_playing_on_changes_no_earlier_state(self, matches: list[Match]) -> None:
        again = matches[0]
        for match, moment in zip(matches[1:], matches[-1].moments(), strict=True):
            again = again.after([moment.move])
            assert repr(again.state) == repr(match.state)

    def test_views_and_secrets_are_plain_json(self, matches: list[Match]) -> None:
        for match in _some(matches):
            rules = match.game.rules
            views = [rules.view(match.state, viewer) for viewer in _viewers(match)]
            for shown in (*views, rules.secrets(match.state)):
                assert convert(json.decode(english_json(shown)), type(shown)) == shown

    def test_nothing_a_viewer_is_shown_depends_on_what_they_cannot_know(
        self, matches: list[Match]
    ) -> None:
        others, rng = _actions_ever_legal(matches), Random(1)

        def shown(match: Match, viewer: Viewer) -> object:
            rules = match.game.rules
            legal = [] if viewer is None else list(rules.actions(match.state, viewer))
            refused = [(viewer, a) for a in others if viewer is not None and a not in legal]
            return to_builtins(
                {
                    "view": rules.view(match.state, viewer),
                    "to_act": match.to_act,
                    "actions": legal,
                    "errors": [_objection(match, *attempt) for attempt in refused],
                    "log": log(match, viewer, 5),
                },
                enc_hook=in_english,
            )

        for match in _some(matches):
            for viewer in _viewers(match):
                redrawn = replace(match, state=match.game.rules.redraw(match.state, viewer, rng))
                assert shown(redrawn, viewer) == shown(match, viewer)

    def test_redrawing_really_deals_any_secrets_afresh(self) -> None:
        rng, rules = Random(2), self.game.rules
        states = [match.state for match in chain(*_playthroughs(self.game, self.game.max_players))]
        hides_something = any(json.decode(english_json(rules.secrets(it))) for it in states)

        assert hides_something == any(
            rules.secrets(rules.redraw(state, None, rng)) != rules.secrets(state)
            for state in states
        ), "`redraw` must deal afresh what `secrets` gives."
        assert hides_something or not rules.has_secrets, "`secrets` must give what is hidden."

    def test_what_can_be_undone_has_shown_the_actor_nothing(self, matches: list[Match]) -> None:
        rng, rules, first = Random(3), self.game.rules, matches[0]
        others = _playthroughs(self.game, len(first.players))
        steps = (pair for each in (matches, *others) for pair in pairwise(each))
        made = [(earlier, next(later.standing).move) for earlier, later in steps if later.can_undo]

        def shown(match: Match, act: Act) -> object:
            after = match.after([act])
            return after.can_undo, rules.view(after.state, act.seat)

        for match, act in _some([(it, move) for it, move in made if isinstance(move, Act)], 100):
            redrawn = replace(match, state=rules.redraw(match.state, act.seat, rng))
            assert shown(redrawn, act) == shown(match, act), f"`reveals` should be true of {act}"

    def test_nothing_served_lit_or_sounded_depends_on_a_secret(self) -> None:
        for matches in _under_each_preset(self.game):
            found = leaks.when_served(matches, self.own_pieces)

            assert not found, _told(found)

    def test_no_log_line_event_or_tune_tells_a_secret_of_its_own_moment(self) -> None:
        for matches in _under_each_preset(self.game):
            found = leaks.of_the_moment(matches)

            assert not found, _told(found)

    @pytest.mark.parametrize("seed", range(3))
    def test_bots_play_to_the_end_at_every_table_size(self, seed: int) -> None:
        for players in range(self.game.min_players, self.game.max_players + 1):
            *_, last = play(self.game, players, seed)
            assert last.over

    def test_every_preset_is_described_starts_and_plays_to_the_end(self) -> None:
        for preset in describe_presets(self.game.presets):
            assert preset.description, f"Say in a sentence what {preset.name} changes."
            if not preset.options:
                continue  # The test above has played by the defaults.
            for players in range(self.game.min_players, self.game.max_players + 1):
                *_, last = play(self.game, players, preset.id, **preset.options)
                assert last.over, f"{preset.name} does not end with {players} bots."

    def test_options_have_words_for_a_form(self) -> None:
        assert all(option.description for option in describe_options(self.game.rules.options_type))

    def test_every_rule_has_a_test_that_names_it(self, request: pytest.FixtureRequest) -> None:
        sources = (path.read_text("utf-8") for path in request.path.parent.glob("test_*.py"))
        names = " ".join(re.findall(r"def (test_\w+)", "".join(sources)))
        named = {f"{a.upper()}-{n}" for a, n in re.findall(r"_([a-z]{2})(\d+)(?=_)", names)}

        assert _rule_numbers(self.game), "Number the rules in rules.md, like **PL-1**."
        assert _rule_numbers(self.game) - named == set()

    def test_a_game_that_has_catalogues_is_wholly_translated(self) -> None:
        if folder := GAMES.file(self.game.id, FOLDER):
            languages = [it.stem for it in folder.glob("*.po")]
            left = list(extraction.problems(folder.parent, languages))

            assert not left, "\n".join([*left[:10], "Run: treasureboard translations FOLDER"])

    def test_a_game_that_has_catalogues_tells_nothing_in_plain_english(self) -> None:
        if folder := GAMES.file(self.game.id, FOLDER):
            texts = list(_what_is_told(self.game))
            for language in (it.stem for it in folder.glob("*.po")):
                left = {piece for it in texts for piece in english_left(it, COLOUR_NAMES, language)}

                assert not left, f"Make these with `tr`, and translate them: {sorted(left)[:10]}"

    def test_the_rules_page_credits_the_designers(self) -> None:
        assert self.game.designers in " ".join(_rules_page(self.game).split())


def _ways_to_play(game: AnyGame) -> Iterator[tuple[str, tuple[int, dict[str, Any]]]]:
    """The fewest and the most players, then each preset, then each house rule by itself."""
    for players in (game.min_players, game.max_players):
        yield f"{players} players", (players, {})
    for preset in describe_presets(game.presets):
        if preset.options:
            yield preset.id, (_usual_players(game), preset.options)
    for option in describe_options(game.rules.options_type):
        for value in _other_values(option):
            if value not in (None, option.default):
                yield f"{option.name}={value}", (_usual_players(game), {option.name: value})


def _other_values(option: OptionListing) -> Sequence[object]:
    if option.type == "number" and option.minimum is not None and option.default is not None:
        # A float's own limit may be just out of bounds.
        return [(option.minimum + option.default) / 2]
    by_type = {"boolean": not option.default, "integer": option.minimum}
    return option.choices or [by_type.get(option.type)]


def _usual_players(game: AnyGame) -> int:
    return min(game.min_players + 1, game.max_players)


def _under_each_preset(game: AnyGame) -> Iterator[list[Match]]:
    """Play by the defaults, and then by each preset that differs from them."""
    for options in ({}, *(it.options for it in describe_presets(game.presets) if it.options)):
        yield [*chain(*_playthroughs(game, _usual_players(game), **options))]


@cache
def _playthroughs(game: AnyGame, players: int, **options: Any) -> list[list[Match]]:
    """Half the seats are bots, who get somewhere, and half play at random, who go everywhere.

    A short game is played several times, so that one lucky match cannot hide a leak.
    """
    rng, bots, played = (
        Random(str((game.id, players, options))),
        range(0, players, 2),
        list[list[Match]](),
    )
    while sum(map(len, played)) < _ENOUGH_MOVES:
        seed = rng.getrandbits(32)
        played.append([*play(game, players, seed, bots=bots, most_moves=_MOST_MOVES, **options)])
    return played


def _what_is_told(game: AnyGame) -> Iterator[str]:
    yield from (game.name, game.summary, game.pieces)
    yield from (it.description for it in describe_presets(game.presets))
    for option in describe_options(game.rules.options_type):
        yield from (option.title, option.description)
    for matches in _under_each_preset(game):
        others = set(_actions_ever_legal(matches))
        for match in _some(matches):
            yield from (line.text for it in _viewers(match) for line in log(match, it, 50))
            for seat in match.to_act:
                illegal = others - set(game.rules.actions(match.state, seat))
                yield from (_objection(match, seat, action) for action in illegal)


def _told(found: Mapping[str, str]) -> str:
    return "\n".join(
        f"A secret shows in the {way}. {example:.600}" for way, example in found.items()
    )


def _viewers(match: Match) -> list[Viewer]:
    return [None, *range(len(match.players))]


def _some(items: Sequence[_Item], count: int = 25) -> list[_Item]:
    return Random(0).sample(items, min(count, len(items)))


def _objection(match: Match, seat: Seat, action: object) -> str:
    with pytest.raises(AgainstTheRulesError) as refusal:
        match.game.rules.apply(match.state, seat, action)
    return text_of(refusal.value)


def _actions_ever_legal(matches: list[Match]) -> list[Any]:
    rules = matches[0].game.rules
    seen = {a: None for m in matches for seat in m.to_act for a in rules.actions(m.state, seat)}
    return _some(list(seen), 40)


def _rules_page(game: AnyGame) -> str:
    assert game.id in GAMES, " ".join(GAMES.problems) or "Install the game's package first."
    page = GAMES.rules_page(game.id)
    assert page, "Put the rules for players in rules.md, in the game's folder."
    return page


def _rule_numbers(game: AnyGame) -> set[str]:
    return set(re.findall(r"\*\*([A-Z]{2}-\d+)\*\*", _rules_page(game)))
