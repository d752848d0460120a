"""What the board says aloud, and how its sentences come out in German and Spanish."""

import pytest

from tests.games.gold_bug.players import BLUE, RED, TOWN
from treasureboard.languages.rendering import translated
from treasureboard.soak.run import Run, soak
from treasureboard_games.gold_bug import tiles
from treasureboard_games.gold_bug.town import any_of


def test_the_next_builder_is_asked_for_tiles_before_a_building(unbuilt):
    squares, hoard = TOWN["bank"]
    unbuilt.show(hoard, "bank")
    before = unbuilt.scene.state["said"]["number"]

    unbuilt.put("bank", squares)

    assert unbuilt.scene.state["said"]["number"] == before + 1
    assert unbuilt.scene.said.startswith("The Bank is built.")
    assert unbuilt.scene.said.endswith("Blue, show the reader three clues and one ID.")


def test_a_search_is_told_without_its_tiles(table):
    table.lift("square")
    assert table.scene.said.startswith("Red searches the Square.")
    assert table.scene.said.endswith("Swap one tile.")

    table.swap(RED, "square", "hunter_0", "goat")
    table.put("square")

    assert table.scene.said.endswith("Blue, your turn.")
    assert "goat" not in table.scene.said


@pytest.mark.parametrize("taken", [(), ("id_bug",), ("bug", "goat")])
def test_every_slip_in_a_search_gets_the_same_words(table, taken):
    table.act("move", to="bank")
    table.dawdle()
    table.lift("bank")
    for tile in taken:
        table.move(tile, "under:bank", "rack:0")
    table.put("bank")
    table.scene.wait(2)

    assert table.scene.said.endswith(
        "Red, check your tiles. Swap one tile. The ID belongs under the building."
    )


def test_a_hunter_that_goes_too_far_is_told_why_and_where_to_stand(table):
    table.set_out_the_hunters()

    table.carry(RED, "church")

    assert table.scene.said.endswith(
        "You are not next door to the Church. Red, stand your Hunter on the Square."
    )


def test_the_score_counts_tiles_and_names_tokens(table):
    table.fetch_token("bank")

    table.hands.hold("roll+next")

    assert (
        "Five clues of one symbol win. Red has 4 tiles, and the token of the Bank. "
        "Blue has 4 tiles. Green has 4 tiles."
    ) in table.scene.said


@pytest.mark.parametrize(
    ("language", "question", "line"),
    [
        ("de", "Rot: Zur Sparkasse gehen?", "Rot nimmt die Marke der Sparkasse."),
        ("es", "Rojo: ¿Ir al Banco?", "Rojo coge el pase del Banco."),
    ],
)
def test_a_building_takes_the_form_that_its_sentence_needs(table, language, question, line):
    def state():
        return table.scene.http.get(f"/api/state?lang={language}").json

    table.set_out_the_hunters()
    table.carry(RED, "bank")
    assert state()["hint"].startswith(question)

    table.hands.press("ok")
    table.dawdle()
    table.act("take")

    assert state()["match"]["log"][-1]["text"] == line


def test_every_tile_and_building_of_a_list_takes_its_form():
    found = tiles.spoken(["skull", "tree", "tree", "id_goat", f"hunter_{BLUE}"], ["Red", "Blue"])
    places = any_of(["railway_station", "church"])

    assert translated(tiles.tr("You find {tiles}.", tiles=found), "de") == (
        "Du findest einen Totenkopf, 2 Bäume, ein rotes Ziegen-Siegel und ein Jägerplättchen "
        "von Blau."
    )
    assert translated(tiles.tr("Choose {buildings}.", buildings=places), "de") == (
        "Wähle den Bahnhof oder die Kirche."
    )


def test_a_peek_names_its_building_in_german(table):
    table.lift("railway_station")

    log = table.scene.http.get("/api/state?lang=de").json["match"]["log"]

    assert "unter den Bahnhof" in log[-1]["text"]


@pytest.mark.long
@pytest.mark.parametrize("preset", ["standard", "quick"])
def test_nothing_that_clumsy_people_are_told_stays_english(overheard, preset):
    soak(Run("gold-bug", seed=1, turns=80, preset=preset))

    assert len(overheard.public) > 40
    assert len(overheard.private) > 3
    assert overheard.left_in_english() == set()
