"""A sentence is English until a viewer's language is known."""

import copy
import pickle

import pytest

from treasureboard.board.text import sentences
from treasureboard.games.words import listed
from treasureboard.languages.rendering import spoken, translated


def test_a_sentence_is_its_english_and_can_be_put_into_german(town):
    words = town.load()
    text = words.look("Ann", words.CHURCH)

    assert text == "Ann looks under the Church."
    assert translated(text, "de") == "Unter der Kirche sucht Ann."
    assert translated(copy.deepcopy(text), "de") == "Unter der Kirche sucht Ann."
    assert translated(pickle.loads(pickle.dumps(text)), "de") == "Unter der Kirche sucht Ann."


def test_plurals_capitals_and_lists(town):
    words = town.load()
    both = listed([words.CHURCH, words.MILL])
    text = sentences(words.locked(words.MILL), words.look("Red", both), words.coins(1))

    assert text == "The Mill is locked. Red looks under the Church and the Mill. 1 coin is left."
    assert translated(text, "de") == (
        "Die Mühle ist verschlossen. Unter der Kirche und der Mühle sucht Rot. "
        "Eine Münze ist übrig."
    )
    assert translated(words.coins(0), "de") == "0 Münzen sind übrig."


@pytest.mark.parametrize("name", ["{building}", "the Mill", "a|dat:b", "%s {0} {{", "R2 B4 me"])
def test_a_name_stays_text(town, name):
    words = town.load()
    text = words.look(listed([name]), words.CHURCH)

    assert text == f"{name} looks under the Church."
    assert translated(text, "de") == spoken(text, "de") == f"Unter der Kirche sucht {name}."


def test_the_voice_gets_its_own_words_and_a_word_for_each_row(town):
    words = town.load()
    text = sentences(words.coins(3).aloud(""), words.coins(2).aloud(words.locked("B4")))

    assert translated(text, "de") == "3 Münzen sind übrig. 2 Münzen sind übrig."
    assert spoken(text, "de") == "Bravo 4 ist verschlossen."


def test_a_plain_string_is_shown_and_spoken_in_english():
    assert translated("Walk to B10.", "de") == "Walk to B10."
    assert spoken("Walk to B10 (PL-2).", "en") == "Walk to Bravo 10."


@pytest.mark.parametrize("wrong", ["{nmae}", "{name.__class__}", "{name} {"])
def test_a_translation_with_the_wrong_values_is_left_out_alone(town, wrong):
    town.edit("sucht {name}", f"sucht {wrong}")
    words = town.load()

    assert translated(words.look("Ann", "it"), "de") == "Ann looks under it."
    assert translated(words.coins(2), "de") == "2 Münzen sind übrig."


def test_a_broken_catalogue_leaves_english_and_is_logged(town, caplog):
    town.edit('msgid "the Mill"', "the Mill")

    assert translated(town.load().coins(2), "de") == "2 coins are left."
    assert "de.po is not used" in caplog.text


def test_a_catalogue_saved_on_windows_reads_the_same(town):
    town.catalogue.write_text(town.catalogue.read_text("utf-8"), "utf-8-sig", newline="\r\n")

    assert translated(town.load().coins(2), "de") == "2 Münzen sind übrig."
