"""The table's end of the reader's real process."""

import os
import signal
from pathlib import Path

import pytest

from hardware.camera import link
from hardware.camera.finding import NoPictures, find_camera
from hardware.camera.sources import HEIGHT, WIDTH
from scripts.training.rendering.film import Film, write_film
from scripts.trials.camera_study.pretend_module import PretendModule, as_a_module_sends
from tests.hardware.rig import Rig, wait_for

pytestmark = pytest.mark.slow


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path / "dev")
    yield rig
    rig.close()
    wait_for(lambda: not readers())


@pytest.fixture
def long_film(tmp_path):
    film = Film(1)
    write_film(tmp_path / "long.mp4", [film.turn(1, 1), film.wait(60)])
    return str(tmp_path / "long.mp4")


def readers():
    lists = Path("/proc/self/task").glob("*/children")
    children = [child for file in lists for child in file.read_text().split()]
    return [
        int(child) for child in children if "hardware.camera" in Path(f"/proc/{child}/cmdline").read_text()
    ]


def until(rig, state):
    wait_for(lambda: rig.status.camera.state == state, seconds=60)


def test_the_camera_is_off_until_it_is_switched_on_and_ends_when_it_is_switched_off(rig, long_film):
    rig.start()
    assert readers() == []
    rig.apply({"camera.source": long_film})
    assert rig.rolls(1) == [(1, 1)]
    rig.apply({"camera.source": "off"})
    until(rig, "off")
    assert readers() == []


@pytest.mark.parametrize("harm", [signal.SIGKILL, signal.SIGSTOP])
def test_a_reader_that_crashes_or_hangs_is_restarted_and_goes_on_with_the_film(
    rig, tmp_path, harm, monkeypatch
):
    monkeypatch.setattr(link, "SILENT_SECONDS", 3)
    film = Film(1)
    write_film(tmp_path / "five.mp4", [film.turn(face, face) for face in range(1, 6)])
    rig.start({"camera.source": str(tmp_path / "five.mp4")})
    wait_for(lambda: len(rig.signals) >= 3, seconds=60)
    [first] = readers()
    os.kill(first, harm)
    until(rig, "restarting")
    assert "Tap the numbers" in rig.status.camera.words().sentence
    until(rig, "ended")
    assert rig.rolls(5) == [(face, face) for face in range(1, 6)]
    assert len(rig.signals) == 5
    assert first not in readers()


def test_a_film_that_is_cut_off_is_played_once_and_the_status_says_that_it_is_damaged(rig, cut_film):
    rig.start({"camera.source": str(cut_film)})
    until(rig, "cut")
    wait_for(lambda: not readers())
    assert "cut off or damaged" in rig.status.camera.words().sentence
    assert rig.rolls(1) == [(2, 2)]


def test_a_modules_pulled_cable_recovers_by_itself(rig, tmp_path, monkeypatch):
    module, film = PretendModule(tmp_path), Film(1, (WIDTH, HEIGHT))
    monkeypatch.setenv("PATH", module.path)
    rig.start({"camera.source": "module"})
    for count, face in enumerate((2, 6), 1):
        frames = as_a_module_sends([*film.wait(2), *film.turn(face, face), *film.wait(1)])
        until(rig, "missing")
        module.plug_in()
        module.show(frames)
        assert rig.rolls(count)[count - 1 :] == [(face, face)]
        module.unplug()


def test_only_the_frame_is_watched_and_a_picture_comes_only_when_it_is_asked_for(rig, long_film):
    from companion.devices.camera import CameraDriver

    rig.start({"camera.source": long_film, "camera.area": [70, 0, 100, 25]})
    until(rig, "watching")
    assert rig.status.camera.preview is None
    rig.devices.driver(CameraDriver).show_preview(True)
    previews = set()
    wait_for(lambda: previews.add(rig.status.camera.preview) or len(previews) > 20)
    assert rig.signals == []


def test_a_webcam_is_found_by_name_and_not_by_number(tmp_path):
    (tmp_path / "video0").symlink_to("/dev/null")
    with pytest.raises(NoPictures, match="missing"):
        find_camera("webcam", tmp_path)
    named = tmp_path / "v4l/by-id/usb-Webcam-video-index0"
    named.parent.mkdir(parents=True)
    named.symlink_to("/dev/null")
    assert find_camera("webcam", tmp_path) == ("webcam", named)


def test_a_device_that_is_no_camera_is_reported(rig):
    rig.start({"camera.source": "/dev/null"})
    until(rig, "unusable")
    assert "/dev/null" in rig.status.camera.words().sentence
