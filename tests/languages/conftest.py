import sys
from importlib import import_module
from itertools import count

import pytest

SOURCE = """
from treasureboard.board.text import translator

tr = translator(__name__)
CHURCH, MILL = tr("the Church"), tr("the Mill")


def look(name, building):
    return tr("{name} looks under {building}.", name=name, building=building)


def locked(building):
    return tr("{building:cap} is locked.", building=building)


def coins(count):
    return tr.plural("{n} coin is left.", "{n} coins are left.", count)
"""

GERMAN = """
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

#: __init__.py
msgid "the Church"
msgstr "die Kirche|dat:der Kirche"

#: __init__.py
msgid "the Mill"
msgstr "die Mühle|dat:der Mühle"

#: __init__.py
msgid "{name} looks under {building}."
msgstr "Unter {building:dat} sucht {name}."

#: __init__.py
msgid "{building:cap} is locked."
msgstr "{building:cap} ist verschlossen."

#: __init__.py
msgid "{n} coin is left."
msgid_plural "{n} coins are left."
msgstr[0] "Eine Münze ist übrig."
msgstr[1] "{n} Münzen sind übrig."
"""

_numbers = count()


class Town:
    """A package with a few sentences, and their German."""

    def __init__(self, folder):
        self.folder, self.catalogue = folder, folder / "locale" / "de.po"
        self.catalogue.parent.mkdir(parents=True)
        self.catalogue.write_text(GERMAN, "utf-8")
        (folder / "__init__.py").write_text(SOURCE)

    def edit(self, old, new):
        self.catalogue.write_text(GERMAN.replace(old, new), "utf-8")

    def load(self):
        return import_module(self.folder.name)


@pytest.fixture
def town(tmp_path, monkeypatch):
    town = Town(tmp_path / f"town_{next(_numbers)}")
    monkeypatch.syspath_prepend(tmp_path)
    yield town
    sys.modules.pop(town.folder.name, None)
