"""Which language a page or an answer comes in."""

import json
import re

import pytest

from tests.web.conftest import error
from treasureboard.board.seats import USUAL_NAMES
from treasureboard.languages.catalogues import LANGUAGES
from treasureboard.languages.rendering import translated

GERMAN_TABLE = pytest.mark.scene(board=False, settings={"table": {"language": "de"}})
SPANISH = {"Accept-Language": "es-MX,es;q=0.9,en;q=0.8"}


def language_of(page):
    return re.search(r'<html lang="(\w+)"', page.text)[1]


def messages_of(page):
    return json.loads(re.search(r'id="catalogue">(.*)</script>', page.text)[1])["messages"]


@GERMAN_TABLE
@pytest.mark.parametrize(
    ("path", "browser", "language"),
    [
        ("/join", "es-MX,es;q=0.9,en;q=0.8", "es"),
        ("/join", "fr,de;q=0.5,en;q=0.8", "en"),
        ("/join", "fr", "de"),
        ("/join", "es;q=0, *", "de"),
        ("/join", ";;q=,\xff", "de"),
        ("/join?lang=en", "es", "en"),
        ("/join?lang=fr", "es", "es"),
        ("/", "es", "de"),
        ("/?lang=es", "en", "es"),
        ("/nowhere", "es", "es"),
    ],
)
def test_a_page_follows_its_address_then_its_browser_then_the_table(scene, path, browser, language):
    page = scene.http.get(path, headers={"Accept-Language": browser})

    assert language_of(page) == language
    assert "Accept-Language" in page.vary


@pytest.mark.scene(settings={"table": {"language": "de"}})
def test_owners_pages_stay_english_but_a_guest_is_turned_away_in_their_own_words(scene, phone):
    for path in "/status", "/settings", "/workbench":
        page = scene.http.get(f"{path}?lang=de", headers=SPANISH)
        assert (path, page.status_code, language_of(page)) == (path, 200, "en")
        assert ">History</a>" in page.text
    assert "Solo puede hacerlo un anfitrión." in phone().get("/settings", headers=SPANISH).text


@GERMAN_TABLE
def test_a_chosen_language_goes_with_every_link_to_another_page(scene):
    pages = "/", "/join", "/history", "/people", "/status", "/nowhere", "/manual"
    for path in *pages, "/manual/at-the-table.md", "/manual/games/gem-hunter.md":
        links = re.findall(
            r'<a [^>]*href="(/(?!api/)[^"]*)"', scene.http.get(f"{path}?lang=es").text
        )
        assert {link.partition("?")[2] for link in links} == {"lang=es"}, path
        assert "?lang=" not in scene.http.get(path, headers=SPANISH).text


@GERMAN_TABLE
def test_the_api_follows_its_address_or_the_table_and_never_the_browser(scene, phone):
    def answers(query):
        game = scene.http.get(f"/api/games{query}", headers=SPANISH).json["games"][0]
        refusal = phone().post(f"/api/undo{query}", headers=SPANISH).json["error"]
        assert refusal["code"] == "no_credentials"
        return game["tally_labels"]["peeks"] == "peeks", refusal["message"].partition(".")[0]

    assert answers("") == (False, "Das darf nur die Spielleitung")
    assert answers("?lang=es") == (False, "Solo puede hacerlo un anfitrión")
    assert answers("?lang=en") == (True, "Only a host may do that")
    assert error(scene.http.get("/api/games?lang=fr")) == (400, "unknown_language")


@GERMAN_TABLE
def test_a_guest_who_guesses_at_the_code_is_refused_in_whole_sentences(scene, phone):
    scene.start_treasure_hunt(play="screens")
    guest = phone()

    said = [guest.post("/api/seats/0", json={"code": "?"}).json["error"] for _ in range(11)]

    assert said[0]["message"].startswith("Das ist nicht der Code. Lies ihn")
    assert said[-1]["message"] == "Zu viele falsche Codes. Versuch es in 6 s noch einmal."


@GERMAN_TABLE
def test_a_past_matchs_log_and_its_export_come_in_the_language_asked_for(scene):
    scene.start_treasure_hunt(play="screens")
    scene.http.post("/api/actions", json={"step": 0, "action": {"type": "roll"}})
    scene.http.delete("/api/match")

    for path in "/api/matches/1", "/api/matches/1/log.csv":
        assert "Blue rolls" in scene.http.get(f"{path}?lang=en").text
        assert "Blau würfelt" in scene.http.get(path).text


@GERMAN_TABLE
def test_a_page_is_sent_only_the_messages_that_its_scripts_can_use(scene):
    phone, table, people = (scene.http.get(path) for path in ("/join", "/", "/people"))

    assert {"Come aboard", "Pass to {name}", "Your actions", "hot"} <= set(messages_of(phone))
    assert not {"House rules", "Too many requests.", "Your name"} & set(messages_of(phone))
    assert "House rules" in messages_of(table)
    assert "Come aboard" not in messages_of(table) | messages_of(people)
    assert '"Green":["Grün"]' in phone.text


@pytest.mark.scene(board=False)
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_the_pages_and_the_referee_call_each_colour_the_same(scene, language):
    messages = messages_of(scene.http.get(f"/join?lang={language}"))

    for colour, text in USUAL_NAMES.items():
        assert messages[colour] == [translated(text, language)]
