"""The pages that are made on the server."""

import re
from itertools import chain

import pytest

from treasureboard.board.signals import SIGNALS
from treasureboard.games.registry import GAMES

WEEKEND = {"board": {"build": "weekend"}}
CARD = "/manual/at-the-table.md"


def text_of(response):
    return " ".join(re.sub(r"<[^>]*>", " ", response.text).split())


@pytest.mark.pins
def test_the_status_page_tells_of_the_board_and_gives_no_coin_away(scene):
    scene.start_treasure_hunt(coins="B2 B3 C1 D4 E2 E5 F1")
    scene.http.post("/api/seats/0", json={"name": "<b>Red"})
    scene.roll("S")
    scene.hands.lift_lid("B3")
    scene.wait(3)

    page = scene.http.get("/status")

    for fact in ["Simulated", "Lid scans 100 a second", "Hall scans 20 a second", "Open lids B3"]:
        assert fact in text_of(page)
    assert "&lt;b&gt;Red digs at B3 and finds a coin." in page.text
    assert "E5" not in text_of(page)


@pytest.mark.scene(board=False)
def test_each_game_has_a_rules_page_whose_links_all_lead_somewhere(scene):
    for game in GAMES.values():
        page = scene.http.get(f"/manual/games/{game.id}.md")

        assert game.name in page.text
        assert "In the API" not in page.text
        assert set(re.findall(r'href="([^"/#][^"]*)"', page.text)) <= {"../at-the-table.md"}
    assert "Hold" in scene.http.get("/manual/at-the-table.md").text
    assert scene.http.get("/manual/games/../../storage.md").status_code == 404


def links_in(page):
    return re.findall(r'href="([^"]*)"', page.text.partition("<main")[2])


@pytest.mark.scene(board=False)
def test_a_guest_finds_the_card_and_every_games_rules_in_the_manual(scene):
    guest = {"REMOTE_ADDR": "192.168.1.7"}

    links = links_in(scene.http.get("/manual", environ_base=guest))

    of_games = [(f"/manual/games/{game}.md", f"/manual/cards/{game}") for game in GAMES]
    assert links == [*chain(*of_games), CARD]
    assert {scene.http.get(link, environ_base=guest).status_code for link in links} == {200}


@pytest.mark.scene(board=False)
def test_no_page_of_the_manual_has_anything_for_programmers(scene):
    for link in links_in(scene.http.get("/manual")):
        page = scene.http.get(link)

        assert not re.findall(r"(?<!<pre>)<code>.*", page.text), link
        assert not re.findall(r"\bAPI\b|\bCode\b|venv|seeded|median|\w_\w", text_of(page)), link


@pytest.mark.scene(board=False)
def test_the_manuals_links_stay_under_a_proxys_sub_path(scene):
    def links_of(path):
        return links_in(scene.http.get(path, base_url="http://localhost/games"))

    assert links_of("/manual/games/gem-hunter.md") == [f"/games{CARD}"]
    assert all(link.startswith("/games/manual/") for link in links_of("/manual"))


@pytest.mark.pins
def test_an_error_page_says_that_nothing_is_there_only_when_that_is_so(scene):
    missing = scene.http.get("/nowhere")
    refused = scene.http.get("/doctor", environ_base={"REMOTE_ADDR": "192.168.1.7"})

    assert "Nothing under this lid" in text_of(missing)
    assert "Nothing under this lid" not in text_of(refused)
    assert "Only a host may do that." in text_of(refused)


@pytest.mark.scene(settings=WEEKEND)
def test_the_weekend_boards_status_and_card_name_no_part_of_the_kit(scene):
    status, card = (text_of(scene.http.get(path)) for path in ("/status", CARD))

    for fact in ["No faults", "Squares 7x7", "Coins buried by the referee"]:
        assert fact in status
    for words in ["A gold ring Heads", "Red, fading A siren", "press Back before"]:
        assert words in card
    for page in status, card:
        assert not re.search(r"(?i)tray|cover|pico|\brack|shak|hall|building|no lights", page)


@pytest.mark.scene(settings={**WEEKEND, "lights": {"driver": "none"}})
def test_the_card_of_a_board_with_no_lights_has_only_sounds(scene):
    card = text_of(scene.http.get(CARD))

    assert "Sound What to do A scale going up Lift it off" in card
    assert "keep a screen in view" in card
    assert not re.search(r"(?i)glow|flash|blink|gold|arrow|take_coin", card)


def test_the_kits_card_has_every_signal_and_no_drawn_throw(scene):
    card = scene.http.get(CARD).text

    signals = card.partition("<h2>Signals")[2].partition("<tbody>")[2].partition("</tbody>")[0]
    assert (signals.count("<tr>"), signals.count("<td>")) == (len(SIGNALS), 3 * len(SIGNALS))
    assert "shake it and dock it on the base." in card
    assert not re.search("Throws on the lights|arrow|!--", card)
