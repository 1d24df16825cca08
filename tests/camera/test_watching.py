"""Throws, not frames: the real nets on rendered films."""

from itertools import islice

import pytest

from scripts.camera_study.throws import Viewer, play
from scripts.rendering.film import Film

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


@pytest.mark.parametrize("values", [(4,), (1, 2, 3, 4, 5)])
def test_one_die_or_five_are_no_roll(viewer, film, values):
    assert told(viewer, film.turn(*values), film.turn(2, 5)) == [(1, [2, 5])]


def test_five_dice_that_are_taken_out_one_by_one_never_become_a_roll(viewer, film):
    viewer.watch(film.turn(1, 2, 3, 4, 5))
    for _die in range(5):
        assert told(viewer, film.pick_up(0), film.wait(1)) == []


def test_a_hand_a_bump_and_the_light_are_no_roll(viewer, film):
    viewer.watch(film.turn(2, 3))
    for disturbance in (film.reach_over(3), film.bump(), film.dim(0.5), film.dim(0.02), film.dim(1)):
        assert told(viewer, disturbance, film.wait(1.5)) == []


def test_a_second_die_that_joins_one_makes_one_roll(viewer, film):
    viewer.watch(film.throw(6), film.wait(3))
    assert viewer.watcher.tray.lone_die == 6
    assert told(viewer, film.throw(2), film.wait(1)) == [(1, [2, 6])]


def test_a_lone_die_that_is_taken_out_never_counts(viewer, film):
    assert told(viewer, film.turn(6), film.turn(2)) == []


def test_one_die_thrown_again_within_seconds_is_a_correction(viewer, film):
    again = film.pick_up(1), film.wait(0.5), film.throw(1), film.wait(1)
    assert told(viewer, film.turn(3, 4), *again) == [(1, [3, 4]), (1, [1, 3])]


def test_a_cocked_die_is_a_question_and_its_second_throw_answers_it(viewer, film):
    assert told(viewer, film.throw(3, 4, cocked=True), film.wait(2)) == [(1, "unsure")]
    assert told(viewer, film.pick_up(1), film.throw(6), film.wait(1)) == [(1, [3, 6])]


@pytest.mark.parametrize("room", [0, 19, 21, 28, 42])
def test_a_cocked_dies_two_faces_are_not_two_dice(eyes, room):
    film, viewer = Film(room), Viewer(eyes)
    values = film.chance.integers(1, 7, 2).tolist()
    empty = list(Film(room).wait(0.5))
    assert told(viewer, empty, film.throw(*values, cocked=True), film.wait(2)) == [(1, "unsure")]


def test_dice_that_land_in_the_glare_are_a_roll(eyes):
    outcomes = [outcome for outcome, _disturbance in islice(play(eyes, 1008), 5)]
    assert outcomes[4] == "entered"


@pytest.mark.parametrize("room", [0, 5])
def test_a_rooms_twenty_throws_are_all_entered(eyes, room):
    assert {outcome for outcome, _disturbance in play(eyes, room)} == {"entered"}


def test_a_die_that_is_half_under_a_hand_corrects_nothing(eyes):
    *_earlier, sixth = islice(play(eyes, 2069), 6)
    assert sixth == ("entered", "hand")
