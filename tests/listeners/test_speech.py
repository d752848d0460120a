"""The board's own speaker, with the real espeak-ng and a stand-in for the sound card."""

import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tests.listeners.broker import until
from tests.listeners.sound_card import ESPEAK, needs_espeak
from tests.overrides.changing import change
from tests.web.test_pages import text_of
from treasureboard.listeners.speech import espeak, sound, sound_cards, speaker
from treasureboard.listeners.speech.backlog import Backlog
from treasureboard.listeners.speech.programs import Runner
from treasureboard.listeners.speech.settings import SpeechSettings
from treasureboard.listeners.speech.speech import Speech
from treasureboard.referee.utterance import Utterance

APLAY = shutil.which("aplay")
COINS = "B2 B5 C1 D4 E2 E5 F1"
PI_4 = """\
 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0
                      vc4-hdmi-0
 1 [Headphones     ]: bcm2835_headpho - bcm2835 Headphones
                      bcm2835 Headphones
 2 [Microphone     ]: USB-Audio - A microphone
"""
USB = " 3 [Device         ]: USB-Audio - A speaker\n"
PATIENCE_WITH = {"aplay": (sound, "SPARE_SECONDS"), "espeak-ng": (espeak, "LONGEST_SECONDS")}

pytestmark = [needs_espeak, pytest.mark.scene(through_pins=False)]


def status(scene):
    return text_of(scene.http.get("/status"))


def screen_speaks(scene):
    scene.wait(0.1)
    return scene.state["said"]["for_screen"] is not None


def hears(card, words):
    until(lambda: any(words in it for it in card.words))


@pytest.fixture
def voice(card):
    voice = speaker.Speaker(SpeechSettings(), "card", "en", bool)
    voice.volume = 60
    until(lambda: card.plays)
    yield voice
    voice.close()


@pytest.fixture
def a_pi(tmp_path, monkeypatch):
    for number in (0, 1, 3):
        (tmp_path / f"asound/card{number}/pcm0p").mkdir(parents=True)
    (tmp_path / "asound/cards").write_text(PI_4)
    (tmp_path / "model").write_text("Raspberry Pi 4 Model B Rev 1.4\0")
    monkeypatch.setattr(sound_cards, "CARDS", tmp_path / "asound")
    monkeypatch.setattr(sound_cards, "MODEL", tmp_path / "model")
    return tmp_path / "asound/cards"


def test_the_board_speaks_and_the_table_screen_does_not(card, scene):
    change(scene, speech={"device": "card"})
    scene.start_treasure_hunt(coins=COINS)

    hears(card, "Red")
    assert max(card.await_sounds(1)) > 3000
    assert {"--device=card", "--rate=22050"} <= set(card.plays[0])
    assert not screen_speaks(scene)
    assert "Speaker card Engine espeak-ng Volume 60%" in status(scene)


def test_it_follows_the_tables_language(card, scene):
    card.put("espeak-ng", f'echo "$@" >>words; exec {ESPEAK} "$@"')

    change(scene, speech={"device": "card", "speed": 50}, table={"language": "de"})

    hears(card, "-v de -s 80 -a 60")


def test_at_the_level_of_problems_only_a_problem_is_heard(card, scene):
    scene.start_treasure_hunt(coins=COINS)
    change(scene, speech={"device": "card", "level": "problems"})

    scene.hands.lift_lid("E5")

    hears(card, "Echo 5")
    assert all(words in scene.said for words in card.words)


def test_quiet_hours_silence_the_board_and_the_screen(card, scene):
    all_day = {"enabled": True, "start": "00:00", "end": "23:59"}
    change(scene, quiet=all_day)
    assert not screen_speaks(scene)

    change(scene, speech={"device": "card"})
    scene.start_treasure_hunt(coins=COINS)
    change(scene, speech={"device": "card"}, quiet={"max_volume": 10})
    scene.hands.lift_lid("E5")

    hears(card, "Echo 5")
    assert 0 < max(card.await_sounds(1)) < 4000
    assert all(words in scene.said for words in card.words)


def test_with_speech_off_nobody_speaks(card, scene):
    change(scene, speech={"device": "card", "level": "off"})
    scene.start_treasure_hunt(coins=COINS)

    assert scene.said
    assert (card.plays, screen_speaks(scene)) == ([], False)


def test_a_simulated_board_leaves_a_sound_card_alone(a_pi, card, scene):
    a_pi.write_text(PI_4 + USB)
    before = set(threading.enumerate())

    change(scene, speech={"speed": 110})

    assert screen_speaks(scene)
    assert set(threading.enumerate()) <= before


def test_a_start_imports_no_engine():
    code = "import sys, treasureboard.app; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()

    assert "treasureboard.listeners.speech.speech" in modules
    assert "treasureboard.listeners.speech.programs" not in modules


@pytest.mark.parametrize(
    ("program", "script", "trouble"),
    [
        ("espeak-ng", None, "espeak-ng is missing. Run: sudo apt install espeak-ng"),
        ("espeak-ng", "sleep 600", "espeak-ng has hung."),
        ("espeak-ng", "kill -KILL $$", "espeak-ng has failed: status -9."),
        ("espeak-ng", "echo nonsense", "espeak-ng gave no sound."),
        ("aplay", None, "aplay is missing. Run: sudo apt install alsa-utils"),
        ("aplay", "sleep 600", "aplay has hung."),
        ("aplay", "echo Device busy >&2; exit 1", "aplay has failed: Device busy. Check the"),
    ],
)
def test_play_goes_on_and_the_screen_speaks_until_a_program_is_mended(
    card, scene, monkeypatch, program, script, trouble
):
    monkeypatch.setattr(speaker, "RETRY_AFTER", 0.05)
    card.put(program, script) if script else (card.folder / program).unlink()
    with monkeypatch.context() as hurried:
        if "hung" in trouble:
            hurried.setattr(*PATIENCE_WITH[program], 0.1)
        change(scene, speech={"device": "card"})
        scene.start_treasure_hunt(coins=COINS)
        until(lambda: trouble in status(scene))
    assert screen_speaks(scene)

    card.mend()
    until(lambda: not screen_speaks(scene))
    scene.hands.lift_lid("E5")

    hears(card, "Echo 5")
    assert trouble not in status(scene)


def test_a_press_cuts_in_at_once(card, voice):
    card.hold_each_sentence()
    voice.say(Utterance(news=("Ann finds a coin. That makes two.",)))
    card.await_sounds(1)

    voice.say(Utterance(news=("Ben rolls 3.",), cuts_in=True))

    card.await_sounds(2)
    assert card.words == ["Ann finds a coin.", "Ben rolls 3."]
    assert not Path(f"/proc/{card.plays[1][0]}").exists()


def test_news_is_finished_and_only_the_latest_instruction_follows(card, voice):
    card.hold_each_sentence()
    voice.say(Utterance(news=("Ann finds a coin.",), instruction="Put the lid back."))
    card.await_sounds(1)

    voice.say(Utterance(instruction="Ben, roll."))
    assert Path(f"/proc/{card.plays[1][0]}").exists()
    card.finish()

    card.await_sounds(2)
    assert card.words == ["Ann finds a coin.", "Ben, roll."]


def test_a_stale_instruction_is_cut_short_and_old_news_does_not_pile_up():
    backlog = Backlog()
    backlog.add(Utterance(instruction="Ann, roll."))
    backlog.begin_next()

    assert backlog.add(Utterance(news=("One. Two. Three. Four.",)))
    backlog.add(Utterance(news=("Five.",)))

    assert [it.words for it in backlog.waiting] == ["Two.", "Three.", "Four.", "Five."]


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("[[h@l'oU]]", "h@l'oU"),
        ("<audio src='x'/>", "audio src='x'/"),
        ("\x0110S Ann", "10S Ann"),
        ("-w stolen", "-w stolen"),
        ("$(>stolen) `>stolen`", "$( stolen) ` stolen`"),
    ],
)
def test_a_name_is_only_words(card, voice, name, given):
    voice.say(Utterance(news=(f"{name} wins.",)))

    card.await_sounds(1)
    assert card.words == [f"{given} wins."]
    assert not (card.folder / "stolen").exists()


@pytest.mark.parametrize(
    ("speech", "refusal"),
    [
        ({"device": "file:'|true'"}, "a card's name alone"),
        ({"device": "--help"}, "a card's name alone"),
        ({"voice": "../en_GB-cori-high"}, "a path as voice_folder"),
        ({"voice_folder": "/srv"}, "speech.voice_folder cannot be changed"),
    ],
)
def test_the_page_cannot_name_a_file_or_a_command(scene, speech, refusal):
    answer = scene.http.patch("/api/settings", json={"speech": speech})

    assert refusal in answer.json["error"]["message"]


@pytest.mark.parametrize(
    ("device", "alsa_name"),
    [
        ("auto", None),
        ("Jack", "plughw:CARD=Headphones"),
        ("hdmi", "sysdefault:CARD=vc4hdmi0"),
        ("headphones", "plughw:CARD=Headphones"),
        ("default", "default"),
    ],
)
def test_a_socket_that_may_be_empty_is_used_only_when_it_is_named(a_pi, device, alsa_name):
    assert sound_cards.alsa_name(device) == alsa_name


def test_a_missing_jack_is_on_the_status_page(a_pi, card, scene):
    a_pi.write_text(USB)

    change(scene, speech={"device": "jack"})

    assert "There is no sound output &#34;jack&#34;" in status(scene)
    assert "Sound cards Device" in status(scene)
    assert screen_speaks(scene)


def test_a_usb_speaker_takes_over_from_the_screen_while_it_is_plugged_in(
    a_pi, card, scene, monkeypatch
):
    monkeypatch.setattr("treasureboard.listeners.speech.speech.LOOKS_FOR_A_SPEAKER_EVERY", 0.01)
    told = []
    speech = Speech(scene._service.client.snapshots, told.append, is_a_real_board=True)
    speech.set_volume(60)
    speech.configure(SpeechSettings())
    assert told[-1] is not None

    a_pi.write_text(PI_4 + USB)
    until(lambda: told[-1] is None and card.plays)
    a_pi.write_text(PI_4)
    until(lambda: told[-1] is not None)
    speech.close()

    assert "--device=plughw:CARD=Device" in card.plays[0]


@pytest.mark.skipif(not APLAY, reason="This needs: sudo apt install alsa-utils")
def test_the_real_player_passes_the_samples_on(tmp_path, monkeypatch):
    heard, rules = tmp_path / "heard.raw", tmp_path / "asound.conf"
    rules.write_text(f'pcm.tape {{ type file; file "{heard}"; slave.pcm {{ type null }} }}')
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(rules))
    hello = espeak.synthesise("Hello.", "en", 100, 60, Runner())

    sound.play(hello, "tape", Runner())

    assert hello.seconds > 0.3
    assert heard.read_bytes().startswith(hello.samples)
