"""The speaker, heard through a pretend aplay that keeps what it is given. Speech is the real espeak-ng."""

import io
import os
import shutil
import subprocess
import sys
import wave
from array import array
from itertools import pairwise

import pytest

from hardware.sound import speaker as sound
from hardware.sound.mixer import LEVEL_VARIABLE
from hardware.sound.speaker import Speaker, players, speech_available
from hardware.sound.speech import speech_command, speech_text
from hardware.sound.tunes import SCORES, tune_wav
from tests.hardware.rig import wait_for

pytestmark = pytest.mark.slow

ESPEAK = shutil.which("espeak-ng")

APLAY = """\
import pathlib, sys
if "sysdefault:CARD=Broken" in sys.argv:
    sys.exit(1)
pathlib.Path({pipe!r}).write_bytes(pathlib.Path(sys.argv[-1]).read_bytes())
"""


class Room:
    """Playing blocks until the test listens, so the test decides how long a sound takes."""

    def __init__(self, folder):
        self.folder = folder
        self.pipe = folder / "air"
        os.mkfifo(self.pipe)
        (folder / "aplay").write_text(f"#!{sys.executable}\n{APLAY.format(pipe=str(self.pipe))}")
        (folder / "aplay").chmod(0o755)
        (folder / "espeak-ng").symlink_to(ESPEAK)

    def add_card(self, number, name, stream="pcm0p"):
        (self.folder / f"card{number}" / stream).mkdir(parents=True)
        (self.folder / f"card{number}" / "id").write_text(f"{name}\n")

    def listen(self):
        cat = [shutil.which("cat", path=os.defpath), self.pipe]
        return subprocess.run(cat, capture_output=True, timeout=60, check=True).stdout


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)
    monkeypatch.delenv("HELPERS_COMPANION_SOUND_DEVICE", raising=False)
    monkeypatch.setattr(sound, "SOUND_CARDS", tmp_path)
    return Room(tmp_path)


@pytest.fixture
def speaker():
    speaker = Speaker()
    yield speaker
    speaker.stop()


def samples(wav):
    with wave.open(io.BytesIO(wav)) as file:
        return array("h", file.readframes(file.getnframes()))


def spoken(text, folder, language="en"):
    subprocess.run(speech_command(language, 1.0, str(folder / "said.wav")), input=text, check=True)
    return (folder / "said.wav").read_bytes()


@pytest.mark.parametrize("tune", SCORES)
def test_a_tune_is_short_loud_and_ends_without_a_click(tune):
    heard = samples(tune_wav(tune, 1.0))
    assert len(heard) < 1.2 * 22_050
    assert 25_000 < max(map(abs, heard)) < 32_767
    assert max(map(abs, heard[:5] + heard[-5:])) < 200


def test_hilda_sounds_far_higher_than_thorolf():
    def crossings_a_sample(tune):
        heard = [sample for sample in samples(tune_wav(tune, 1.0)) if sample]
        return sum(a * b < 0 for a, b in pairwise(heard)) / len(heard)

    assert crossings_a_sample("hilda") > 2 * crossings_a_sample("thorolf")


@pytest.mark.parametrize("language", ["en", "cs", "de"])
def test_the_tune_comes_first_and_then_the_words(room, speaker, tmp_path, language):
    speaker.play("thorolf", 100, "Přemysl: Thorolf", language)
    words = spoken("Přemysl: Thorolf".encode(), tmp_path, language)
    assert samples(room.listen()) == samples(tune_wav("thorolf", 1.0)) + samples(words)


def test_a_call_outlives_a_display_that_swallows_its_first_second(room, speaker):
    room.add_card(0, "Headphones")
    room.add_card(1, "vc4hdmi0")
    speaker.card = "vc4hdmi0"
    speaker.play("hilda", 100)
    heard, tune = samples(room.listen()), samples(tune_wav("hilda", 1.0))
    assert heard[22_050:][-len(tune) :] == tune
    assert not any(heard[:22_050])


def test_volume_scales_the_sound_and_zero_is_mute(room, speaker):
    speaker.play("thorolf", 0, "Eva")
    speaker.play("hilda", 50)
    half, full = samples(room.listen()), samples(tune_wav("hilda", 1.0))
    assert len(half) == len(full)
    assert 0.2 < max(half) / max(full) < 0.5


def test_a_burst_returns_at_once_and_keeps_only_the_latest(room, speaker):
    for _ in range(500):
        speaker.play("ask", 100)
    speaker.play("hilda", 100)
    before = 0
    while room.listen() != tune_wav("hilda", 1.0):
        before += 1
        assert before <= sound.MOST_WAITING


def test_stop_ends_a_sound_that_is_playing(room, speaker):
    speaker.play("hilda", 100)
    speaker.play("ask", 100)
    room.listen()
    speaker.stop()
    assert not speaker._thread.is_alive()


def test_without_espeak_the_tunes_still_play(room, speaker):
    assert speech_available()
    (room.folder / "espeak-ng").unlink()
    assert not speech_available()
    speaker.play("hilda", 100, "Eva")
    speaker.play("ask", 100)
    assert [room.listen(), room.listen()] == [tune_wav("hilda", 1.0), tune_wav("ask", 1.0)]


def test_a_card_that_fails_gives_way_to_the_next(room, speaker):
    room.add_card(0, "Broken")
    speaker.play("ask", 100)
    assert room.listen() == tune_wav("ask", 1.0)


def test_the_chosen_device_comes_first_then_usb_the_jack_and_hdmi(room, monkeypatch):
    for number, name in enumerate(["vc4hdmi0", "Headphones", "Speaker"]):
        room.add_card(number, name)
    room.add_card(3, "Microphone", stream="pcm0c")
    monkeypatch.setenv("HELPERS_COMPANION_SOUND_DEVICE", "mine")
    cards = [f"sysdefault:CARD={name}" for name in ("Speaker", "Headphones", "vc4hdmi0")]
    assert [player[-1] for player in players()] == ["mine", *cards, "-q"]


@pytest.mark.parametrize("name", ["[[h@l'oU]] Eva", "\x0150S Eva"])
def test_a_name_cannot_steer_the_voice(name, tmp_path):
    as_text = spoken(name.translate(str.maketrans("", "", "[]\x01")).encode(), tmp_path)
    assert spoken(name.encode(), tmp_path) != as_text
    assert spoken(speech_text(name), tmp_path) == as_text


def test_a_name_like_an_option_is_spoken(room, speaker):
    speaker.play(None, 100, "--version")
    assert max(samples(room.listen())) > 1000


@pytest.mark.parametrize("level", ["0dB", ""])
def test_only_the_service_turns_up_the_card_that_it_plays_on(room, speaker, monkeypatch, level):
    amixer = room.folder / "amixer"
    amixer.write_text(f'#!/bin/sh\necho "$@" >$0.log; {shutil.which("cat", path=os.defpath)} >>$0.log\n')
    amixer.chmod(0o755)
    monkeypatch.setenv(LEVEL_VARIABLE, level)
    room.add_card(0, "Headphones")
    room.add_card(1, "Speaker")
    speaker.play("hilda", 100)
    room.listen()
    told = [line for log in room.folder.glob("amixer.log") for line in log.read_text().splitlines()]
    assert told[:1] == (["--quiet --card Speaker --stdin"] if level else [])
    assert ("sset PCM playback 0dB unmute" in told) == bool(level)
    assert ("sset 'Line Out' playback 0dB unmute" in told) == bool(level)


def test_the_speaker_knows_whether_its_last_sound_was_played(room, speaker):
    assert speaker.has_played is None
    speaker.play("hilda", 100)
    room.listen()
    wait_for(lambda: speaker.has_played)
    (room.folder / "aplay").write_text("#!/bin/sh\nexit 1\n")
    speaker.play("hilda", 100)
    assert wait_for(lambda: speaker.has_played is False)
