"""From sights of the tray to throws, with no nets."""

import random

import pytest

from hardware.camera.seeing.dice import Die
from hardware.camera.seeing.nets import Spot
from hardware.camera.watching.following import Rest, Seen
from hardware.camera.watching.tray import Tray

EDGE = 40


def landed(x, value, doubt="", *, presence=1.0, edge=EDGE, lean=0.0):
    return Seen(Die(Spot(x, 100, edge), value, doubt, presence, (lean, 0), 0.9))


def lying(seen):
    return seen._replace(past="unchanged")


def slid(seen, by):
    spot = seen.die.spot
    return Seen(seen.die._replace(spot=spot._replace(x=spot.x + by)), start=spot)


class Table:
    """Each method returns what is reported, as (number, "ROLL" or "FELL", faces...)."""

    def __init__(self, *at_start):
        self.tray, self.now = Tray(640), 0
        self.sees(*at_start)

    def sees(self, *seen, **how):
        self.now += 1
        return self._said(self.tray.settle(Rest(list(seen), self.now, **how)))

    def throws(self, *seen):
        return self.sees(*seen, has_rolled=True)

    def waits(self, seconds):
        self.now += seconds
        return self._said(self.tray.overdue(self.now))

    def _said(self, throws):
        return [(throw.number, "ROLL" if throw.is_sure else "FELL", *throw.values) for throw in throws]


FOUR, THREE, COCKED = landed(100, 4), landed(200, 3), landed(200, 3, "cocked")
KEY = landed(400, 1)._replace(past="litter")


@pytest.fixture
def table():
    """With a 4 and a 3 that have just counted."""
    table = Table()
    assert table.throws(FOUR, THREE) == [(1, "ROLL", 4, 3)]
    return table


@pytest.mark.parametrize("third", [landed(300, 1, "unclear"), landed(300, 1)])
def test_three_things_that_land_are_a_question(third):
    assert Table().throws(FOUR, THREE, third) == [(1, "FELL", 4, 3)]


@pytest.mark.parametrize(
    "litter",
    [KEY, landed(400, 6, edge=18), landed(400, 2, "unclear", presence=0.7)],
    ids=["has always lain there", "is too small", "only may be a die"],
)
def test_litter_changes_nothing(litter):
    table = Table()
    assert table.throws(FOUR, THREE, litter) == [(1, "ROLL", 4, 3)]
    assert table.sees(slid(FOUR, 17), slid(THREE, 17), litter) + table.waits(9) == []


def test_a_key_that_passes_for_a_die_from_the_start_changes_nothing():
    table = Table(KEY)
    assert table.throws(FOUR, THREE, lying(KEY)) == [(1, "ROLL", 4, 3)]
    assert table.throws(landed(40, 6), landed(300, 6), KEY) == [(2, "ROLL", 6, 6)]


def test_what_only_may_be_a_die_is_asked_about_where_one_is_lacking():
    assert Table().throws(FOUR, landed(300, 2, "unclear", presence=0.5)) == [(1, "FELL", 4, 2)]


def test_fingers_beside_the_last_throw_are_no_question(table):
    fingers = landed(300, 6, "hidden"), landed(340, 5, "hidden")
    assert table.sees(lying(FOUR), lying(THREE), *fingers) == []
    assert table.sees(lying(FOUR), *fingers, has_hand=True) + table.waits(9) == []


def test_a_die_that_was_misread_under_a_finger_is_still_the_same_die(table):
    assert table.sees(landed(105, 2, edge=30), lying(THREE)) + table.waits(9) == []
    assert table.sees(FOUR, lying(THREE)) + table.waits(9) == []


def test_dice_that_slide_in_plain_sight_are_no_roll_however_far(table):
    assert table.sees(slid(FOUR, -60), slid(THREE, 200)) + table.waits(9) == []


def test_a_bump_that_turns_a_die_over_is_a_question(table):
    assert table.sees(slid(landed(100, 6), 9), slid(THREE, 9)) + table.waits(3) == [(1, "FELL", 6, 3)]


@pytest.mark.parametrize("shift", [15, 90, 300])
@pytest.mark.parametrize(
    ("how", "word"),
    [({}, "FELL"), ({"has_rolled": True}, "FELL"), ({"was_bare": True}, "ROLL")],
)
def test_like_faces_are_a_question_unless_the_tray_was_bare_meanwhile(table, shift, how, word):
    assert table.sees(landed(100 + shift, 4), landed(200 + shift, 3), **how) == [(2, word, 4, 3)]


def test_like_faces_are_a_roll_after_the_tray_was_empty(table):
    assert table.sees() + table.throws(FOUR, THREE) == [(2, "ROLL", 4, 3)]


def test_dice_that_are_pushed_aside_after_a_question_are_no_sure_roll():
    table = Table()
    table.throws(FOUR, landed(200, 2, "unclear"))
    assert table.sees(landed(400, 4), landed(500, 3)) == [(2, "FELL", 4, 3)]


def test_a_die_that_knocks_the_other_aside_is_no_sure_roll(table):
    assert table.throws(landed(120, 4), landed(165, 6)) == [(2, "FELL", 4, 6)]


def test_dice_that_come_to_light_are_a_question():
    assert Table().sees(FOUR, THREE, was_dark=True) == [(1, "FELL", 4, 3)]


@pytest.mark.parametrize(("after", "number"), [(2, 1), (25, 1), (40, 2)])
@pytest.mark.parametrize("face", [3, 6])
def test_a_flat_die_that_is_thrown_again_is_a_question(table, after, number, face):
    assert table.waits(after) + table.throws(lying(FOUR), landed(300, face)) + table.waits(1) == []
    assert table.waits(2) == [(number, "FELL", 4, face)]


def test_that_question_is_asked_although_the_dice_are_picked_up_at_once(table):
    table.throws(lying(FOUR), landed(300, 6))
    assert table.throws(landed(400, 1), landed(500, 1)) == [(1, "FELL", 4, 6), (2, "ROLL", 1, 1)]


def test_both_dice_thrown_again_one_after_the_other_are_a_new_roll(table):
    six = landed(300, 6)
    assert table.throws(lying(FOUR), six) + table.sees(lying(six)) + table.waits(3) == []
    assert table.throws(lying(six), landed(400, 1)) == [(2, "ROLL", 6, 1)]


@pytest.mark.parametrize(
    ("second", "after", "word"),
    [(COCKED, 3, "ROLL"), (COCKED, 15, "FELL"), (landed(200, 3, "unclear"), 3, "FELL")],
)
def test_only_a_cocked_die_that_is_soon_thrown_again_answers_its_question(second, after, word):
    table = Table()
    assert table.throws(FOUR, second) == [(1, "FELL", 4, 3)]
    assert table.waits(after) + table.throws(lying(FOUR), landed(300, 6)) + table.waits(3) == [
        (1, word, 4, 6)
    ]


@pytest.mark.parametrize(("doubt", "said"), [("hidden", [(1, "ROLL", 4, 3)]), ("cocked", [])])
def test_a_die_that_becomes_clear_where_it_lies_answers_its_question_unless_it_was_cocked(doubt, said):
    table = Table()
    table.throws(FOUR, landed(200, 3, doubt))
    assert table.sees(lying(FOUR), THREE) == said


def test_a_die_that_stays_alone_is_a_question_which_the_second_answers():
    table = Table()
    assert table.throws(FOUR) + table.waits(4) == []
    assert table.tray.lone_die == 4
    assert table.waits(2) == [(1, "FELL", 4)]
    assert table.throws(lying(FOUR), THREE) + table.waits(3) == [(1, "ROLL", 4, 3)]


@pytest.mark.parametrize(("tilt", "word"), [(0, "ROLL"), (-0.4, "FELL")])
def test_a_cocked_die_is_told_from_the_perspective_of_earlier_throws(tilt, word):
    table = Table()
    for x in (40, 140):
        table.throws(landed(x, 1, lean=x / 1000), landed(x + 300, 2, lean=(x + 300) / 1000))
        table.sees()
    assert table.throws(landed(50, 4, lean=0.05), landed(550, 3, lean=0.55 + tilt)) == [(3, word, 4, 3)]


@pytest.mark.parametrize(("presence", "word"), [(1, "ROLL"), (0.93, "FELL")])
def test_a_die_of_another_size_is_a_question_unless_it_is_plainly_a_die(presence, word):
    assert Table().throws(FOUR, landed(200, 3, presence=presence, edge=48)) == [(1, word, 4, 3)]


@pytest.mark.parametrize("seed", range(20))
def test_whatever_lands_is_reported_and_what_is_sure_is_what_lies(seed):
    chance, table, dice, number = random.Random(seed), Table(), [], 0
    for _step in range(100):
        count = chance.randint(1, 2)
        dice = [lying(each) for each in chance.sample(dice, min(len(dice), 2 - count))]
        free = [x for x in range(50, 600, 50) if all(x != each.die.spot.x for each in dice)]
        if chance.random() < 0.5:
            assert table.sees(*dice) == []
        doubts = chance.choices(["", "cocked", "unclear"], [8, 1, 1], k=count)
        dice += map(landed, chance.sample(free, count), chance.choices(range(1, 7), k=count), doubts)
        [(told, word, *faces)] = table.throws(*dice) + table.waits(chance.uniform(5, 40))
        assert told - number in ((1,) if count == 2 else (0, 1))
        if word == "ROLL":
            assert sorted(faces) == sorted(each.die.value for each in dice)
            assert not any(each.die.doubt for each in dice)
        number = told
