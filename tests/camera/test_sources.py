"""What is asked of a Camera Module and of a webcam, and what is made of their frames."""

import os
import sys
from contextlib import closing, suppress
from itertools import chain, count, repeat
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from hardware.camera import finding, reader, sources
from hardware.camera.finding import Found, NoPictures, Search
from hardware.camera.messages import Wishes
from hardware.camera.reader import Outlets, Reader
from hardware.camera.sources import HEIGHT, WIDTH, Frame, frames_of
from scripts.training.rendering.film import Film

pytestmark = pytest.mark.slow

MJPG = cv2.VideoWriter.fourcc(*"MJPG")
# It notes how it was started, and sends frames of one Y, Cb and Cr.
RPICAM_VID = """\
import sys, time
if "--list-cameras" in sys.argv:
    sys.exit(print("Available cameras"))
with open(sys.argv[0] + ".log", "a") as log:
    print(*sys.argv[1:], file=log)
sizes = {pixels}, {pixels} // 4, {pixels} // 4
while True:
    sys.stdout.buffer.write(b"".join(bytes([level]) * size for level, size in zip({colour}, sizes)))
    time.sleep(0.01)
"""


@pytest.fixture
def module(tmp_path, monkeypatch):
    def install(colour=(128, 128, 128)):
        program = tmp_path / "rpicam-vid"
        program.write_text(f"#!{sys.executable}\n" + RPICAM_VID.format(pixels=WIDTH * HEIGHT, colour=colour))
        program.chmod(0o755)
        return tmp_path / "rpicam-vid.log"

    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(sources, "WARM_UP_SECONDS", 0)
    return install


@pytest.mark.parametrize(
    ("sent", "blue_green_red"),
    [((8, 128, 128), (8, 8, 8)), ((245, 128, 128), (245, 245, 245)), ((76, 85, 255), (0, 0, 254))],
)
def test_a_module_is_asked_for_its_whole_sensor_and_read_in_full_range(module, sent, blue_green_red):
    log = module(sent)
    with closing(frames_of(Found("module"), paced=False)) as frames:
        picture = next(frames).picture()
    assert picture.shape == (HEIGHT, WIDTH, 3)
    assert np.abs(picture.astype(int) - blue_green_red).max() <= 1
    assert "--mode 1640:1232" in log.read_text()


def test_a_module_starts_again_to_focus_after_a_frame_is_dragged_and_after_aiming(module):
    log, framed = module(), (10, 10, 90, 90)
    steps = Wishes(), Wishes(preview=True), Wishes(framed, preview=True), Wishes(framed)
    wishes, starts = chain.from_iterable(repeat(step, 5) for step in steps), []

    def next_wish():
        if wish := next(wishes, None):
            starts.append(len(log.read_text().splitlines()) if log.exists() else 0)
            return wish
        raise ConnectionError

    with suppress(ConnectionError):
        Reader("module", Outlets(print, print, next_wish), paced=False).run()
    assert starts[4::5] == [1, 1, 2, 3]
    assert log.read_text().count("--autofocus-mode auto") == 3


def test_a_throw_that_falls_while_a_module_starts_again_is_not_lost(monkeypatch):
    film, clock, said, wishes = Film(1), count(0, 0.1), [], [Wishes(preview=True)]

    def before():
        yield from chain(film.wait(1), film.turn(2, 3), film.wait(1))
        wishes.append(Wishes())
        yield from film.wait(1)

    def after():
        for _unseen in chain(film.wait(1), film.turn(6, 1)):
            next(clock)
        yield from film.wait(4)

    runs = iter((before(), after()))
    monkeypatch.setattr(finding, "has_module", lambda: True)
    monkeypatch.setattr(
        reader, "frames_of", lambda *_args, **_options: (Frame(next(clock), each.copy) for each in next(runs))
    )
    Reader("module", Outlets(said.append, lambda _news: None, lambda: wishes[-1]), paced=False).run()
    assert [line.split(",")[1] for line in said] == ["0", "1", "2"]


class Webcam:
    """It takes the nearest size and rate that it has in the present format, as V4L2 does."""

    def __init__(self, plain, compressed):
        self.most, self.asked = {0: plain, MJPG: compressed}, {cv2.CAP_PROP_FOURCC: 0}

    def set(self, setting, value):
        self.asked[setting] = value

    def get(self, setting):
        settings = cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FPS
        return self.most[self.asked[cv2.CAP_PROP_FOURCC]][settings.index(setting)]

    def isOpened(self):
        return True

    grab = release = isOpened


@pytest.mark.parametrize(
    ("plain", "format_used"),
    [((1280, 720, 10), 0), ((1280, 720, 30), 0), ((1280, 720, 7.5), MJPG), ((640, 480, 30), MJPG)],
)
def test_a_webcam_is_asked_for_mjpg_only_if_it_falls_short(monkeypatch, plain, format_used):
    webcam = Webcam(plain, (1280, 720, 30))
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_args: webcam)
    monkeypatch.setattr(sources, "WARM_UP_SECONDS", 0)
    next(frames_of(Found("webcam", Path("/dev/video0")), paced=False))
    assert webcam.asked[cv2.CAP_PROP_FOURCC] == format_used


def test_an_evening_with_no_camera_seldom_starts_the_modules_program(monkeypatch):
    clock, asked_at = SimpleNamespace(now=0), []
    monkeypatch.setattr(finding, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(finding, "has_module", lambda: asked_at.append(clock.now))
    monkeypatch.setattr(Path, "glob", lambda *_args: [])
    search = Search("auto")
    for second in range(0, 3 * 3600, 2):
        clock.now = second
        with pytest.raises(NoPictures):
            search.look()
    assert (asked_at[:4], len(asked_at) < 50) == ([0, 2, 4, 6], True)
