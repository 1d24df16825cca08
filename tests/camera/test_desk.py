"""Dice beside a keyboard, under a ring of light, and under a lamp that flickers."""

from itertools import count

import numpy as np
import pytest

from scripts.training.rendering.desk import flicker
from scripts.training.rendering.film import Film
from scripts.trials.camera_study import desk
from scripts.trials.camera_study.viewer import Viewer

pytestmark = pytest.mark.slow


def test_keys_are_no_dice(eyes):
    assert desk.score(eyes, range(50, 60))["a third die"] == 0


@pytest.mark.parametrize("room", [119, 158, 196])
def test_a_patterned_table_has_no_third_die_beside_the_boxs_two(eyes, room):
    assert desk.score(eyes, [room]) == {"right": 1}


@pytest.mark.parametrize(("room", "depth"), [(1, 0.1), (3, 0.3)])
def test_no_throw_is_missed_under_bands_that_roll_over_the_picture(eyes, room, depth):
    film, viewer, phases = Film(room), Viewer(eyes), count(step=0.9)

    def flickering(frames):
        return ((frame * flicker(len(frame), 140, depth, next(phases))).astype(np.uint8) for frame in frames)

    told = viewer.watch(*map(flickering, (film.wait(1), film.turn(1, 2), film.turn(5, 6))))
    assert [(sorted(throw.values), throw.is_sure) for throw in told] == [([1, 2], True), ([5, 6], True)]
