"""Throws, not frames: the real nets on rendered films."""

from itertools import islice

import cv2
import numpy as np
import pytest

from hardware.camera.watching.watcher import LONGEST_SIDE
from scripts.training.rendering.film import Film
from scripts.trials.camera_study.throws import play
from scripts.trials.camera_study.viewer import Viewer

pytestmark = pytest.mark.slow


@pytest.fixture(params=[1, 3])
def film(request):
    return Film(request.param)


@pytest.fixture
def viewer(eyes, film):
    viewer = Viewer(eyes)
    viewer.watch(film.wait(0.5))
    return viewer


def told(viewer, *actions):
    """Each throw's number, and its dice or else that it is unsure."""
    return [
        (throw.number, sorted(throw.values) if throw.is_sure else "unsure")
        for throw in viewer.watch(*actions)
    ]


def test_a_throw_is_entered_once_however_long_it_lies(viewer, film):
    assert told(viewer, film.throw(3, 5), film.wait(20)) == [(1, [3, 5])]


def test_the_same_faces_thrown_again_are_a_new_roll(viewer, film):
    assert told(viewer, film.turn(4, 4), film.turn(4, 4)) == [(1, [4, 4]), (2, [4, 4])]


def test_touching_dice_are_read(viewer, film):
    assert told(viewer, film.throw(6, 6, touching=True), film.wait(1)) == [(1, [6, 6])]


def test_dice_that_were_there_at_start_up_are_no_roll(eyes, film):
    film.lay(2, 6)
    assert told(Viewer(eyes), film.wait(3), film.bump(), film.wait(1), film.turn(1, 3)) == [(1, [1, 3])]


def test_five_dice_are_no_roll(viewer, film):
    assert told(viewer, film.turn(1, 2, 3, 4, 5), film.turn(2, 5)) == [(1, [2, 5])]


def test_five_dice_that_are_taken_out_one_by_one_never_become_a_roll(viewer, film):
    viewer.watch(film.turn(1, 2, 3, 4, 5))
    for _die in range(5):
        assert told(viewer, film.pick_up(0), film.wait(1)) == []


def test_a_hand_a_bump_and_the_light_are_no_roll(viewer, film):
    viewer.watch(film.turn(2, 3))
    for disturbance in (film.reach_over(3), film.bump(), film.dim(0.5), film.dim(0.02), film.dim(1)):
        assert told(viewer, disturbance, film.wait(1.5)) == []


@pytest.mark.parametrize("blur", [2, 5])
def test_a_webcam_whose_focus_hunts_enters_nothing_and_asks_nothing(viewer, film, blur):
    viewer.watch(film.turn(2, 3))
    for _hunt in range(3):
        sweep = blur * np.sin(np.linspace(0.1, 3, 15))
        hunting = (
            cv2.GaussianBlur(frame, (0, 0), sigma) for frame, sigma in zip(film.wait(1.5), sweep, strict=True)
        )
        assert told(viewer, hunting, film.wait(4)) == []
    assert told(viewer, film.turn(6, 1)) == [(2, [1, 6])]


def test_a_second_die_that_joins_one_makes_one_roll(viewer, film):
    viewer.watch(film.throw(6), film.wait(3))
    assert viewer.watcher.tray.lone_die == 6
    assert told(viewer, film.throw(2), film.wait(1)) == [(1, [2, 6])]


def test_a_lone_die_that_is_taken_out_is_a_question(viewer, film):
    assert told(viewer, film.turn(6), film.turn(2, 5)) == [(1, "unsure"), (2, [2, 5])]


def test_one_die_thrown_again_within_seconds_is_a_question(viewer, film):
    again = film.pick_up(1), film.wait(0.5), film.throw(1), film.wait(3.5)
    assert told(viewer, film.turn(3, 4), *again) == [(1, [3, 4]), (1, "unsure")]


def test_like_faces_near_the_last_ones_are_reported(viewer, film):
    viewer.watch(film.turn(3, 4))
    for number, (shift, scatter) in enumerate([(0, 1), (2.5, 0.25)], 2):
        [throw] = viewer.watch(film.throw_alike(shift, scatter), film.wait(1))
        assert (throw.number, sorted(throw.values)) == (number, [3, 4])


def test_dice_that_a_hand_pushes_aside_are_a_question(viewer, film):
    assert told(viewer, film.turn(3, 4), film.push(), film.wait(1)) == [(1, [3, 4]), (2, "unsure")]


def test_a_cocked_die_is_a_question_and_its_second_throw_answers_it(viewer, film):
    assert told(viewer, film.throw(3, 4, cocked=38), film.wait(2)) == [(1, "unsure")]
    assert told(viewer, film.pick_up(1), film.throw(6), film.wait(3.5)) == [(1, [3, 6])]


@pytest.mark.parametrize("room", [0, 19, 21, 28, 42])
def test_a_cocked_dies_two_faces_are_not_two_dice(eyes, room):
    film, viewer = Film(room), Viewer(eyes)
    values = film.chance.integers(1, 7, 2).tolist()
    empty = list(Film(room).wait(0.5))
    assert told(viewer, empty, film.throw(*values, cocked=38), film.wait(2)) == [(1, "unsure")]


@pytest.mark.parametrize(
    ("room", "seconds", "dice"), [(246, 1.2, 2), (90, 6, 1)], ids=["felt", "its own colour"]
)
def test_a_die_on_its_edge_that_the_nets_pass_over_is_a_question(eyes, room, seconds, dice):
    film, viewer = Film(room), Viewer(eyes)
    viewer.watch(film.wait(0.5))
    [throw] = viewer.watch(film.throw(3, 4, cocked=45), film.wait(seconds))
    assert len(eyes.look(next(film.wait(1)), LONGEST_SIDE)) == 1
    assert (len(throw.dice), throw.is_sure) == (dice, False)


def test_litter_that_passes_for_a_die_makes_no_roll_with_a_die_that_lands_beside_it(eyes):
    film, viewer = Film(3250), Viewer(eyes)
    viewer.watch(film.wait(0.5), film.turn(3, 4), film.pick_up(), film.wait(1))
    film.lay(1)
    film.dice = [film.dice[0]._replace(centre=film.room.view.under(np.array([443, 90]), height=0.5))]
    assert told(viewer, film.wait(2)) == []
    assert viewer.watcher.tray.lone_die == 1


def test_throws_are_entered_promptly_again_after_the_camera_was_moved(eyes):
    before, after, viewer = Film(1), Film(4), Viewer(eyes)
    after.lay(2, 5)
    viewer.watch(before.turn(2, 5), after.wait(8), after.turn(1, 3), after.wait(8), after.pick_up())
    assert [faces for _number, faces in told(viewer, after.throw(4, 6), after.wait(1))] == [[4, 6]]


def test_no_kind_of_throw_is_missed_wrong_or_doubled_in_a_room(eyes):
    results = list(play(eyes, 0))
    assert {result.outcome for result in results if result.kind == "ordinary"} == {"entered"}
    assert {result.outcome for result in results} == {"entered", "asked"}


@pytest.mark.parametrize(
    ("room", "throw", "outcome"),
    [
        pytest.param(1008, 4, "entered", id="a die lands in the glare"),
        pytest.param(3030, 15, "entered", id="the glare looks the same with a die as without"),
        pytest.param(2069, 5, "entered", id="a die is half under a hand"),
        pytest.param(3004, 4, "entered", id="a fingertip makes a 3 of a 6"),
        pytest.param(3005, 9, "asked", id="the finder passes over a dull 1"),
        pytest.param(3037, 0, "entered", id="the carpet passes for a small die"),
        pytest.param(3076, 7, "entered", id="a hand was in the picture at the last rest"),
        pytest.param(3015, 6, "entered", id="both land just where the last two lay"),
    ],
)
def test_a_hard_throw_is_reported_once(eyes, room, throw, outcome):
    [result] = islice(play(eyes, room), throw, throw + 1)
    assert (result.outcome, result.asked_needlessly) == (outcome, False)
