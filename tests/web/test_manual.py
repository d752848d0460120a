"""The picture cards, and the manual in other languages."""

import re

import pytest

from tests.web.test_pages import CARD, WEEKEND, links_in, text_of
from treasureboard.board.description import BoardDescription
from treasureboard.board.signals import SIGNALS
from treasureboard.board.tunes import tune
from treasureboard.games.picture_card import signals_of
from treasureboard.games.registry import GAMES
from treasureboard.referee.cue_builder import CueBuilder
from treasureboard.sim.people.lookup import clumsy_players
from treasureboard.soak.run import Run, soak
from treasureboard_games.busted import picture_card as busteds_card
from treasureboard_web import manual, picture_cards

DARK = {**WEEKEND, "lights": {"driver": "none"}}


def signals_on(scene, game):
    return re.findall(r'data-signal="(\w+)"', scene.http.get(f"/manual/cards/{game}").text)


@pytest.mark.scene(board=False)
def test_every_picture_on_a_card_is_drawn_once(scene):
    for game in GAMES:
        page = scene.http.get(f"/manual/cards/{game}").text
        drawn = re.findall(r' id="([^"]+)"', page)

        assert '<ol class="steps">' in page
        assert set(re.findall(r'<use href="#([^"]+)"', page)) <= set(drawn)
        assert len(drawn) == len(set(drawn))
    assert scene.http.get("/manual/cards/chess").status_code == 404


def test_a_card_has_only_its_own_games_signals(scene):
    assert signals_on(scene, "treasure-hunt") == [signal.name for signal in SIGNALS]
    assert "shake" not in signals_on(scene, "gem-hunter")
    assert "move" not in signals_on(scene, "buried-treasure")
    assert signals_on(scene, "busted") == ["yes_or_no", "look"]


@pytest.mark.scene(settings=WEEKEND)
def test_a_card_is_for_the_board_that_serves_it(scene):
    hunt = text_of(scene.http.get("/manual/cards/treasure-hunt"))

    assert "Take it from the bank." in hunt
    assert not re.search("Shake|on screens", hunt)
    assert "played on screens" in text_of(scene.http.get("/manual/cards/gold-bug"))


@pytest.mark.scene(settings=DARK)
def test_a_board_with_no_lights_has_none_on_its_cards(scene):
    page = scene.http.get("/manual/cards/gem-hunter")

    assert "Mummy" in text_of(page)
    assert not re.search("glow|blink|flash", text_of(page))
    assert 'class="rhythm"' not in page.text


@pytest.mark.scene(board=False)
def test_a_game_whose_card_fails_gets_the_plain_one(scene, monkeypatch, caplog):
    monkeypatch.delattr(busteds_card, "card")

    page = text_of(scene.http.get("/manual/cards/busted"))

    assert "Hold to pause" in page
    assert "Discard" not in page
    assert "Mend its picture_card.py" in caplog.text


@pytest.mark.long
@pytest.mark.parametrize("game", clumsy_players())
def test_clumsy_players_meet_no_signal_that_their_card_lacks(game, monkeypatch):
    met, update = set(), CueBuilder.update

    def noting(self, guidance, *more, **named):
        met.add(guidance.prompt and guidance.prompt.kind.signal)
        update(self, guidance, *more, **named)

    monkeypatch.setattr(CueBuilder, "update", noting)

    soak(Run(game, seed=0, turns=40))

    assert len(met) > 2
    assert met - {None} <= set(signals_of(GAMES[game], BoardDescription()))


def test_a_tune_is_drawn_from_left_to_right_with_high_notes_high():
    low, high = picture_cards.strokes(tune("- C5 - C6*2"))

    assert low == pytest.approx((0, 0.25, 1), abs=0.01)
    assert high == pytest.approx((0.5, 0.5, 0), abs=0.01)


@pytest.mark.parametrize(
    "sentence",
    ["Öffne die Abdeckung.", "Übrigens: „Back“ hilft!", "¿Está la bandeja?", "¡Échalas ya!"],
)
@pytest.mark.parametrize("before", ["Eins.", "¿Uno?", "**Eins.**"])
def test_a_sentence_in_any_language_is_cut_whole(before, sentence):
    page = f"# Title\n{before} {sentence} <!-- if trays -->\nDos."

    def words(trays):
        html = manual.rendered(page, BoardDescription(trays=trays), root="")[1]
        return re.sub("<[^>]*>", "", html).split()

    assert words(trays=False) == [before.strip("*"), "Dos."]
    assert words(trays=True) == [before.strip("*"), *sentence.split(), "Dos."]


@pytest.mark.scene(board=False)
@pytest.mark.parametrize("path", ["/manual", "/manual/games/gem-hunter.md"])
def test_the_manuals_links_keep_a_chosen_language(scene, path):
    links = links_in(scene.http.get(f"{path}?lang=es"))

    assert {link.partition("?")[2] for link in links} == {"lang=es"}


@pytest.mark.scene(settings=DARK)
@pytest.mark.parametrize(
    ("language", "kept", "cut"),
    [
        ("de", "Ton Das ist zu tun Eine Tonleiter", "Mulde|[Ss]chüttle|leucht|blink|Pfeil"),
        ("es", "Sonido Qué hacer Una escala", "hueco|[Aa]gita|bandeja|parpadea|flecha"),
    ],
)
def test_at_the_table_is_in_the_browsers_language_and_for_this_board(scene, language, kept, cut):
    page = text_of(scene.http.get(CARD, headers={"Accept-Language": language}))

    assert kept in page
    assert not re.findall(f"{cut}|translates|!--", page)
