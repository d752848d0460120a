"""Using the settings routes as the host."""

import json
from contextlib import contextmanager

import pytest

on_screens = pytest.mark.scene(board=False)
WEEKEND = {"board": {"build": "weekend", "side": 5}}


def shown(scene):
    return scene.http.get("/api/settings").json


def change(scene, **tables):
    answer = scene.http.patch("/api/settings", json=tables)
    assert answer.status_code == 200, answer.text
    return answer.json


def form(scene):
    return scene.http.get("/api/settings/form").json


def described(scene, key, driver=None):
    fields = (field for table in form(scene)["tables"] for field in table["fields"])
    return next(it for it in fields if (".".join(it["key"]), it["driver"]) == (key, driver))


def saved(scene):
    return json.loads((scene.folder / "settings.json").read_text())["settings"]


@contextmanager
def stopped(scene):
    """The data folder is let go too, so that a command can have it."""
    with scene.switched_off():
        scene._service.close()
        yield


def start_with_saved(scene, content):
    with scene.switched_off():
        text = (
            content if isinstance(content, str) else json.dumps({"format": 1, "settings": content})
        )
        (scene.folder / "settings.json").write_text(text)
