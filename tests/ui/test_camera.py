"""The camera's rolls and questions at the table, and setting it up."""

import pytest

from companion.devices.camera import CameraReport
from companion.devices.camera_reader import CameraReader
from companion.devices.signals import DiceFell
from companion.rules import events as e
from companion.settings import load_settings
from hardware.camera.messages import Guess, Photo, Preview
from hardware.tower.protocol import checked_line
from kivy_ui.scene import marks
from tests.support import WHITE

PHOTO = Photo(b"the picture", 512, 288)


class Camera:
    def __init__(self, app):
        self.app, self.reader = app, CameraReader()

    def sees(self, number, first, second, after=30):
        self.says(after, number, "ROLL", first, second)

    def guesses(self, number, first, second, after=30):
        self.reader.guess = Guess(number, (first, second), PHOTO)
        self.says(after, number, "FELL")

    def says(self, after, *fields):
        self.app.now += after
        self.app.receive(self.reader.feed(checked_line(*fields), self.app.now))


@pytest.fixture
def camera(app):
    app.begin(4, e.Numbers(WHITE, (5, 6, 8, 9)))
    return Camera(app)


def photos(app):
    return [mark.jpeg for mark in app.scene().marks if isinstance(mark, marks.PhotoMark)]


def test_when_it_is_unsure_the_picture_is_shown_and_one_tap_settles_it(app, camera):
    camera.guesses(1, 3, 5)
    assert app.rolls() == []
    assert photos(app) == [PHOTO.jpeg]
    app.tap("answer:new_roll")
    assert app.state.roll.dice == (3, 5)
    assert photos(app) == []


def test_the_strip_answers_it_too_even_with_the_total_of_the_roll_before(app, camera):
    camera.sees(1, 4, 5)
    camera.guesses(2, 3, 5, after=4)
    app.tap("roll:9")
    assert app.rolls() == [9, 9]


@pytest.mark.parametrize("report", [Camera.sees, Camera.guesses])
def test_a_tapped_roll_is_not_doubled(app, camera, report):
    app.tap("roll:8")
    report(camera, 1, 3, 5, after=5)
    assert app.rolls() == [8]
    assert photos(app) == []


def test_a_late_reading_of_dice_that_were_tapped_adds_nothing(app, camera):
    camera.guesses(1, 3, 5)
    app.tap("roll:9")
    camera.sees(1, 4, 5, after=20)
    assert app.rolls() == [9]
    assert app.view.snapshot.doubts == ()


def test_a_late_reading_that_differs_from_the_answer_is_asked_about(app, camera):
    camera.guesses(1, 3, 5)
    app.tap("answer:new_roll")
    camera.sees(1, 4, 5, after=5)
    assert app.rolls() == [8]
    app.tap("answer:correct")
    assert app.state.roll.total == 9
    assert app.state.rolls == 1


@pytest.mark.parametrize("taps", [(), ("answer:dismiss",)])
def test_a_late_reading_answers_a_question_that_the_table_did_not(app, camera, taps):
    camera.sees(1, 3, 3)
    camera.guesses(2, 3, 5)
    app.tap(*taps)
    camera.sees(2, 4, 5, after=5)
    assert app.rolls() == [6, 9]


def test_a_die_thrown_again_corrects_the_roll_and_asks_if_it_is_unsure(app, camera):
    camera.sees(1, 3, 3)
    camera.sees(1, 3, 5, after=3)
    assert app.state.roll.total == 8
    camera.guesses(1, 3, 6, after=3)
    assert photos(app) == [PHOTO.jpeg]
    app.tap("answer:correct")
    assert app.state.roll.total == 9
    assert app.state.rolls == 1


def test_a_guess_from_before_the_reader_restarted_is_not_shown_again(app, camera):
    camera.guesses(1, 3, 5)
    app.tap("answer:new_roll")
    camera.reader.feed(checked_line(0, "HELLO"), app.now)
    camera.says(30, 1, "FELL")
    assert ("What do they show?" in app.words, photos(app)) == (True, [])


def test_a_tower_that_cannot_read_does_not_hide_the_cameras_picture(app, camera):
    camera.guesses(1, 3, 5)
    app.receive(DiceFell(app.now))
    assert photos(app) == [PHOTO.jpeg]


def test_it_is_switched_on_and_framed_on_the_screen_and_trial_throws_stay_out(app, camera, tmp_path):
    app.tap("menu", "hardware", "tab:camera", "camera:True")
    app.pretend(CameraReport(state="watching", preview=Preview(PHOTO, ())))
    x, y, w, h = app.targets["frame"]
    app.drag((x + 0.9 * w, y + 0.8 * h), (x + 0.5 * w, y), (x + 0.1 * w, y - 50))
    camera.sees(1, 3, 3)
    saved = load_settings(tmp_path / "settings.toml")[0].camera
    assert saved.source == "auto"
    assert saved.area == (10, 0, 90, 80)
    assert app.rolls() == []


def test_a_tap_on_the_picture_makes_no_frame(app):
    app.tap("menu", "hardware", "tab:camera")
    app.pretend(CameraReport(state="watching", preview=Preview(PHOTO, ())))
    app.tap("frame")
    assert app.view.settings.camera.area == (0, 0, 100, 100)
    assert "Drag from one corner" in app.words
