"""What is wrong with a picture of the tray, in plain words."""

import cv2
import pytest

from hardware.camera.seeing.advice import flaws
from scripts.training.rendering.film import Film
from scripts.training.rendering.view import View

pytestmark = pytest.mark.slow


def picture(seed, *, die_pixels=None, slant=0, lamp=1, blur=0):
    film = Film(seed)
    room = film.room
    room.view, room.lamp = View.of(room.size, die_pixels or room.die_pixels, 30, slant, 0), lamp
    film.lay(3, 5)
    frame = next(film.wait(1))
    return cv2.GaussianBlur(frame, (0, 0), blur) if blur else frame


@pytest.mark.parametrize("seed", [1, 3, 6])
@pytest.mark.parametrize(
    ("harm", "advice"),
    [
        ({}, ()),
        ({"lamp": 0.12}, ("dark",)),
        ({"die_pixels": 24}, ("far",)),
        ({"slant": 0.65}, ("slanted",)),
        ({"blur": 3}, ("blurred",)),
    ],
)
def test_the_flaw_is_named(eyes, seed, harm, advice):
    shown = picture(seed, **harm)
    assert flaws(shown, eyes.look(shown))[:1] == advice
