"""What the settings page saved in format 1 is still used. Never regenerate the sample."""

import shutil
from pathlib import Path

from treasureboard.testing import Scene


def test_the_saved_settings_still_lie_over_the_file(tmp_path):
    shutil.copytree(Path(__file__).with_name("saved-settings-1"), folder := tmp_path / "data")

    with Scene(folder, settings={"board": {"volume": 90, "brightness": 50}}) as scene:
        shown = scene.http.get("/api/settings").json

        assert (scene.board.faults, scene.board.parts["side"]) == ([], 5)
        assert (shown["board"]["volume"], shown["board"]["brightness"]) == (20, 50)
        assert (shown["quiet"]["enabled"], shown["quiet"]["start"]) == (True, "20:30")
        assert shown["lids"]["addresses"] == [0x20, 0x21]
        assert (shown["table"]["bot_pause"], shown["table"]["timings"]["dig"]) == (1.5, 0.6)
        assert shown["table"]["baselines"] == {"C4": 0.3}
        assert scene._service.settings.mqtt.password == "sample"
