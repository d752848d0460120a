"""Matches are played, downloaded and replayed."""

import gzip
import json
import shutil

import pytest

from tests.cli.commands import mistake, run
from tests.storage.evening import COINS, DATABASE, left_by_a_kill, play
from treasureboard.recording import segment_files
from treasureboard.recording.format import read
from treasureboard.referee.device_status import DeviceStatus
from treasureboard.referee.match_watcher import LidCheck
from treasureboard.testing import Scene, replay

ONE_MODULE = {"board": {"modules": 1}}
on_screens = pytest.mark.scene(board=False)


def download(scene, match=1):
    """Abandon the match if it is still running, and fetch its recording."""
    scene.http.delete("/api/match")
    answer = scene.http.get(f"/api/matches/{match}/recording")
    assert answer.status_code == 200, answer.json
    path = scene.folder.parent / "match.jsonl.gz"
    path.write_bytes(answer.data)
    return path


def replays_the_same(scene, match=1):
    replayed = replay(download(scene, match))
    record = scene.http.get(f"/api/matches/{match}").json
    assert replayed.divergence is None
    assert replayed.log == [line["text"] for line in record["log"]]
    assert (vars(replayed.view), replayed.winners) == (record["view"], record["winners"])
    return replayed


def segments(scene):
    return sorted((scene.folder / "recordings").iterdir())


@pytest.fixture
def dug(scene):
    """A recording in which Red rolls south, digs at B3 and takes the coin."""
    scene.start_treasure_hunt(coins=COINS)
    scene.roll("S")
    scene.hands.move_pawn("A3", "B3")
    scene.hands.dig("B3", take=True)
    return download(scene)


@pytest.mark.scene(seed=3, settings=ONE_MODULE)
@pytest.mark.long
def test_a_whole_match_by_hand_replays_from_any_segment_on(scene, monkeypatch):
    monkeypatch.setattr(segment_files, "SEGMENT_BYTES", 30_000)
    scene.start_treasure_hunt(3, bots=[1])
    scene.play_out()

    whole = replays_the_same(scene)
    assert whole.winners
    assert len(segments(scene)) > 3
    checked = [whole.checked]
    while len(left := segments(scene)) > 1:
        left[0].unlink()
        checked.append(replays_the_same(scene).checked)
    assert checked == sorted(set(checked), reverse=True)


def test_a_peek_an_undo_faults_and_a_restart_all_replay(scene):
    scene.start_treasure_hunt(coins=COINS)
    scene.hands.dig("E5")
    scene.roll("E")
    scene.hands.press("next", "ok")
    scene.hands.hold("back")
    scene.fault("unplug_pico")
    scene.hands.press("ok", "next", "ok")
    scene.fault("unplug_pico", on=False)
    scene.restart()
    scene.fault("flicker_hall", "A1")
    scene.fault("disk_full")
    scene.roll("N")
    assert scene.http.patch("/api/match", json={"paused": True}).status_code == 503
    scene.fault("disk_full", on=False)
    scene.hands.move_pawn("F4", "D4")
    scene.hands.dig("D4", take=True)

    replayed = replays_the_same(scene)

    assert len(segments(scene)) == 2
    assert replayed.view.carrying == [False, True]
    assert "Someone peeks under the lid on E5." in replayed.log
    assert any(line.startswith("The last move is taken back: ") for line in replayed.log)
    assert "Put the lid back on E5." in replayed.prompts
    assert any("The disk is full" in prompt for prompt in replayed.prompts)


def test_a_match_started_by_button_on_a_shaken_tray_replays(scene):
    scene.roll("W")
    scene.hands.shake(COINS)
    scene.hands.press("ok")
    scene.roll("1")

    assert replays_the_same(scene).checked == 3


@pytest.mark.parametrize("pause", [0, 0.3])
def test_bots_on_screens_replay_whim_for_whim(tmp_path, pause):
    with Scene(tmp_path / "data", board=False, settings={"table": {"bot_pause": pause}}) as scene:
        for match in (1, 2):
            scene.start_treasure_hunt(play="screens", bots=(0, 1))
            scene.wait(10)

            assert replays_the_same(scene, match).checked > 20


@on_screens
def test_a_recording_holds_no_token_nor_its_hash(scene):
    scene.start_treasure_hunt(play="screens")
    token = scene.http.post("/api/seats/0", json={"name": "Zoë"}).json["token"]
    scene.restart()
    assert scene.http.post("/api/seats/0").status_code == 409

    text = gzip.decompress(download(scene).read_bytes()).decode()

    assert token not in text
    assert text.count('"token_hash":""') == text.count("token_hash") == 4
    assert "Zoë sits down." in replays_the_same(scene).log


@on_screens
def test_only_the_host_gets_a_recording_and_only_once_the_match_is_over(scene):
    def status(match=1, address="127.0.0.1"):
        asker = {"REMOTE_ADDR": address}
        return scene.http.get(f"/api/matches/{match}/recording", environ_base=asker).status_code

    scene.start_treasure_hunt(play="screens")
    assert status() == 409
    scene.http.delete("/api/match")
    assert (status(), status(address="192.0.2.7"), status(2), status("x")) == (200, 401, 404, 404)
    shutil.rmtree(scene.folder / "recordings")
    assert status() == 404


@pytest.mark.pins
def test_the_oldest_segments_go_so_that_the_rest_fit(scene, monkeypatch):
    monkeypatch.setattr(segment_files, "SEGMENT_BYTES", 20_000)
    monkeypatch.setattr(segment_files, "TOTAL_BYTES", 150_000)
    scene.start_treasure_hunt(coins=COINS)
    scene.wait(40)
    scene.roll("S")

    assert sum(path.stat().st_size for path in segments(scene)) <= 150_000
    assert not segments(scene)[0].name.startswith("000001")
    assert replays_the_same(scene).view.roll == "S"


@on_screens
@pytest.mark.parametrize("trouble", ["folder is blocked", "disk is nearly full"])
def test_play_goes_on_while_nothing_can_be_recorded(scene, monkeypatch, caplog, trouble):
    folder = scene.folder / "recordings"
    with monkeypatch.context() as for_a_while:
        if trouble == "folder is blocked":
            folder.touch()
        else:
            for_a_while.setattr(segment_files, "LEFT_FOR_THE_JOURNAL", 2**62)
        scene.start_treasure_hunt(play="screens")
        play(scene, 5)
        scene.wait(30)
    if folder.is_file():
        folder.unlink()
    scene.wait(10)
    play(scene, 5)

    assert caplog.text.count("cannot be recorded") == 1
    assert replays_the_same(scene).checked == 6


@on_screens
def test_a_segment_that_a_kill_cut_short_is_followed_by_the_next(scene, tmp_path):
    scene.start_treasure_hunt(play="screens")
    play(scene, 4)
    scene.wait(1.5)
    play(scene, 2)

    with Scene(left_by_a_kill(scene, tmp_path / "killed"), board=False) as later:
        play(later, 3)

        assert replays_the_same(later).checked == 4 + 3 + 1
        assert gzip.decompress(download(later).read_bytes())


@on_screens
def test_a_match_does_not_inherit_the_recording_of_a_lost_one_with_its_id(scene):
    scene.start_treasure_hunt(play="screens")
    play(scene, 3)
    scene.close()
    (scene.folder / DATABASE).unlink()
    shutil.rmtree(scene.folder / "backups")
    scene.restart()
    scene.start_treasure_hunt(play="screens")

    assert replays_the_same(scene).checked == 1


def test_the_message_that_crashes_the_referee_is_recorded(scene, monkeypatch):
    def take(self, sample):
        if getattr(sample, "pressed", None):
            raise ZeroDivisionError

    scene.start_treasure_hunt()
    monkeypatch.setattr(DeviceStatus, "take", take)
    with pytest.raises(ZeroDivisionError):
        scene.hands.press("next")

    with pytest.raises(ZeroDivisionError):
        replay(segments(scene)[0])


def test_the_command_prints_the_log_and_exits_0(dug):
    result = run("replay", dug)

    assert result.exit_code == 0
    assert "Red digs at B3" in result.output
    assert result.output.endswith("The replay reached the same record. Batches checked: 5.\n")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("\n", "\r\n \r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
    ids=["no last line end", "notepad", "powershell"],
)
def test_a_recording_that_was_unzipped_and_saved_again_reads_the_same(dug, tmp_path, save):
    saved = tmp_path / "saved.jsonl"
    saved.write_bytes(save(gzip.decompress(dug.read_bytes()).decode()))

    assert list(read(saved)) == list(read(dug))


def test_an_unzipped_recording_that_is_too_large_is_refused(dug, monkeypatch):
    dug.write_bytes(gzip.decompress(dug.read_bytes()))
    monkeypatch.setattr("treasureboard.recording.format._LARGEST_TEXT", 100)

    assert "too large to read as text" in mistake("replay", dug)


def test_the_command_exits_1_with_the_first_difference(dug, monkeypatch):
    monkeypatch.setattr("treasureboard.referee.match_watcher.LidCheck", lambda dig: LidCheck(60))

    result = run("replay", dug)

    assert result.exit_code == 1
    assert '"type":"dig"}}], but the replay stores [{"entry":"peek"' in result.output


@pytest.mark.parametrize(
    ("lost", "difference"),
    [(b'["roll"]', "stores"), (b'"S"', "calls for a roll"), (b'{"request":"abandon"}', "nothing")],
    ids=["presses", "outcomes", "requests"],
)
def test_a_replay_depends_on_what_was_recorded(dug, lost, difference):
    instead = {b"[": b"[]", b'"': b"0", b"{": b'{"request":"use_all_sensors"}'}[lost[:1]]
    dug.write_bytes(gzip.decompress(dug.read_bytes()).replace(lost, instead))

    assert difference in replay(dug).divergence.partition("but the replay")[2]


def test_a_tail_lost_to_a_power_cut_is_read_as_far_as_it_goes(dug):
    content = dug.read_bytes()
    for rubbish in (b"", bytes(4096), b"\xff" * 100):
        dug.write_bytes(content[: len(content) * 9 // 10] + rubbish)

        result = run("replay", dug)

        assert result.exit_code == 0
        assert "Red rolls" in result.output
        assert "The recording stops before the end of the match." in result.output


def test_hall_samples_may_gain_a_field(dug):
    lines = [json.loads(line) for line in gzip.decompress(dug.read_bytes()).splitlines()]
    frames = [line for line in lines[1:] if line[0] == "halls"]
    for frame in frames:
        frame += [None] * 3
    dug.write_text("".join(f"{json.dumps(line)}\n" for line in lines))

    assert frames
    assert replay(dug).checked == 5


def test_a_file_that_cannot_be_replayed_gets_one_message_and_exit_2(dug, tmp_path):
    text = gzip.decompress(dug.read_bytes())
    files = {
        b"": "is not a Treasureboard recording",
        b"Dear Sir,\n": "is not a Treasureboard recording",
        b'{"tray": 6}\n': "is not a Treasureboard recording",
        gzip.compress(b"\xff\n[]\n"): "is not a Treasureboard recording",
        dug.read_bytes()[:40]: "is not a Treasureboard recording",
        b'{"treasureboard_recording": 2}\n': "is in format 2",
        text.replace(b"\n", b"\n[]\n", 3): "is damaged at line 2",
        text.replace(b'"base":10', b'"base":5'): "the base has 25",
        text.replace(b'"game":"treasure-hunt"', b'"game":"chess"'): "needs the game 'chess'",
    }
    for content, complaint in files.items():
        dug.write_bytes(content)

        assert complaint in mistake("replay", dug)
    assert "No such file" in mistake("replay", tmp_path / "absent")
    assert "Is a directory" in mistake("replay", tmp_path)
