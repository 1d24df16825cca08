from functools import reduce
from itertools import product

import pytest

from companion.devices.tower_learner import Lesson, Sample, after_a_throw, check
from companion.settings import Settings, with_changes
from hardware.tower.transcript import Heard

THROWS = [(3, 3), (5, 2), (2, 4)]
TOWERS = {
    "a slash": lambda n, a, b: [f"R{a}/{b}"],
    "a counter and a clock": lambda n, a, b: ["STATUS ROLLING", f"RESULT {n} {a} {b} t={n * 917}ms"],
    "a total among other numbers": lambda n, a, b: [f"Battery 4.{n} V", f"[{n}] pips={a + b:3}"],
    "no gap": lambda n, a, b: [f"<{a}{b}>"],
    "a line for each sensor": lambda n, a, b: [f"cam1 sees {a}", f"cam2 sees {b}"],
    "one die twice": lambda n, a, b: [f"Na kostce: {a}", f"Na kostce: {b}"],
    "a known shape, as dice": lambda n, a, b: [f"Rolled: {a}", f"Rolled: {b}"],
    "itself, again and again": lambda n, a, b: [f"W({a})({b})*"] * 3,
    "a name that changes": lambda n, a, b: [
        f"{['Ann', 'Bob', 'Cy', 'Di'][n % 4]} throws {die}" for die in (a, b)
    ],
    "signed readings": lambda n, a, b: [f"{n % 3 - 1.5},{0.5 - n % 2},{die}" for die in (a, b)],
    "a cheer for a 6": lambda n, a, b: [f"Hai fatto {die}{'! Bravo' * (die == 6)}" for die in (a, b)],
    "a plural": lambda n, a, b: [f"{die} Auge{'n' * (die > 1)}" for die in (a, b)],
    "frames on one line": lambda n, a, b: [f"{'6 ' * n}-> {die}" for die in (a, b)],
}


def samples(tower, throws=THROWS):
    """People tap the dice in any order: here, the lower first."""
    return [Sample(tower(n, a, b), (min(a, b), max(a, b))) for n, (a, b) in enumerate(throws, 1)]


def learn(samples):
    return reduce(after_a_throw, samples, Lesson())


@pytest.mark.parametrize("tower", TOWERS.values(), ids=TOWERS)
def test_three_throws_teach_a_shape_that_reads_every_other(tower):
    assert [learn(samples(tower)[:count]).is_learned for count in range(4)] == [False, False, False, True]
    changes = learn(samples(tower)).changes
    assert with_changes(Settings(), changes).serial.pattern == changes["serial.pattern"]
    assert all(check(changes, sample) for sample in samples(tower, product(range(1, 7), repeat=2)))
    assert not check(changes, Sample(tower(9, 6, 6), (1, 2)))


def test_a_known_shape_needs_no_pattern():
    lesson = learn(samples(TOWERS["a known shape, as dice"]))
    assert lesson.changes == {"serial.pattern": None, "serial.single_number": "die"}


def test_equal_throws_prove_nothing():
    assert not learn(samples(lambda n, a, b: ["ready 7"], [(3, 4)] * 5)).is_learned


def test_a_label_that_equals_a_die_three_times_is_not_taken_for_it():
    throws = samples(lambda n, a, b: [f"P1 got {a} {b}"], [(4, 1), (2, 1), (6, 1), (3, 5), (2, 2)])
    assert [learn(throws[:count]).is_learned for count in (3, 4, 5)] == [False, False, True]


def test_lines_that_do_not_follow_the_dice_cannot_be_learned():
    assert not learn(samples(lambda n, a, b: ["boot 3 3"], [*THROWS, (1, 6), (4, 5)])).is_learned


@pytest.mark.parametrize("mistapped", range(3))
def test_a_mistapped_throw_is_left_out_and_costs_two_more_at_most(mistapped):
    throws = samples(TOWERS["a slash"], [*THROWS, (1, 6), (4, 5)])
    throws[mistapped] = throws[mistapped]._replace(dice=(6, 6))
    lesson = learn(throws)
    assert (lesson.is_learned, len(lesson.samples)) == (True, 4)


def test_a_long_wait_between_two_dice_does_not_spoil_a_lesson():
    heard = [[Heard(1, f"Dado {a}", 0), Heard(2, f"Dado {b}", 40)] for a, b in THROWS]
    assert learn(map(Sample.of, heard, THROWS)).is_learned


def test_a_throw_in_other_words_widens_the_lesson():
    def tower(n, a, b):
        return [f"ROBBER! ({a}/{b})" if a + b == 7 else f"Got {a} and {b}, collect"]

    lesson = learn(samples(tower, [(3, 5), (3, 4), (6, 2)]))
    assert lesson.is_learned
    assert all(check(lesson.changes, sample) for sample in samples(tower, product(range(1, 7), repeat=2)))
