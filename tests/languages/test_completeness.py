"""Nothing that players read may lack its translation, and the check can tell."""

import pytest

from tests.cli.commands import mistake, run
from treasureboard.languages import extraction
from treasureboard.languages.catalogues import LANGUAGES


def problems(town):
    return "\n".join(extraction.problems(town.folder, ["de"]))


@pytest.mark.parametrize("package", extraction.own_packages(), ids=lambda it: it.name)
def test_every_message_and_page_is_in_every_language(package):
    assert {"de", "es"} <= set(LANGUAGES)
    assert list(extraction.problems(package, LANGUAGES[1:])) == []


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"die Mühle|dat:der Mühle"', '""', "'the Mill' has no translation"),
        ('msgstr[1] "{n} Münzen sind übrig."', "", "'{n} coin is left.' has no translation"),
        ("sucht {name}", "sucht {wer}", "must have {building}, {name}"),
        ("sucht {name}", "sucht jemand", "must have {building}, {name}"),
        ("{n} Münzen", "Viele Münzen", "must have {n}"),
        ('msgid "the Mill"', '#, fuzzy\nmsgid "the Mill"', "is marked fuzzy"),
        ('msgid "the Mill"', "the Mill", "Line 12 must be"),
        ('msgid "the Mill"', 'msgid "the Mill" # check', "Line 12 must be"),
        ('msgid "the Mill"', 'msgid\N{NO-BREAK SPACE}"the Mill"', "one plain space"),
    ],
)
def test_a_missing_translation_or_a_mismatched_value_is_named(town, old, new, told):
    assert problems(town) == ""

    town.edit(old, new)

    assert told in problems(town)


def test_new_sentences_are_found_in_scripts_and_templates_even_inside_others(town):
    (town.folder / "view.js").write_text(
        'const a = `${tr("Dig " + "at {at}", { at: tr.within("a way", "north") })}`;\n'
        'tr.plural(\n  "A gem",\n  "{n} gems",\n  n,\n);'
    )
    (town.folder / "page.html").write_text('<h1>{{ tr("Rules") }}</h1>')

    for english in ("Dig at {at}", "north", "A gem", "Rules"):
        assert f"{english!r} has no translation" in problems(town)


def test_a_page_is_out_of_date_once_its_english_changes(town):
    rules, regeln = town.folder / "rules.md", town.folder / "locale" / "rules.de.md"
    rules.write_text("# Town\n\n**TO-1** Look.\n\n## In the API\n")
    stamp = problems(town).partition("the line ")[2]

    regeln.write_text(f"# Stadt\n\nSchau.\n{stamp}\n")
    assert "rule numbers" in problems(town)
    regeln.write_text(f"# Stadt\n\n**TO-1** Schau.\n{stamp}\n")
    assert problems(town) == ""
    rules.write_text("# Town\n\n**TO-1** Look twice.\n")
    assert "is older than rules.md" in problems(town)


def test_the_command_starts_a_language_and_loses_no_translation(town):
    result = run("translations", "--add", "pl", str(town.folder))

    assert result.exit_code == 1
    assert "pl.po: 'the Mill' has no translation" in result.output
    assert "pl.po: and 1 more." in result.output
    assert "nplurals=3" in (town.folder / "locale" / "pl.po").read_text()
    assert problems(town) == ""


def test_the_command_refuses_the_folder_above_a_package(town):
    assert f"Name the package's folder: {town.folder}" in mistake(
        "translations", town.folder.parent
    )


def test_the_command_leaves_a_catalogue_that_it_cannot_read_as_it_is(town):
    town.catalogue.write_bytes(saved := town.catalogue.read_text("utf-8").encode("cp1252"))

    assert "Save it again as UTF-8" in run("translations", str(town.folder)).output
    assert town.catalogue.read_bytes() == saved
