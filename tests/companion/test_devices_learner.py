from itertools import product

import pytest

from companion.devices.tower_learner import Sample, check, learn
from companion.settings import Settings, with_changes

THROWS = [(3, 3), (5, 2), (1, 4)]
TOWERS = {
    "a slash": lambda n, a, b: [f"R{a}/{b}"],
    "a counter and a clock": lambda n, a, b: ["STATUS ROLLING", f"RESULT {n} {a} {b} t={n * 917}ms"],
    "a total among other numbers": lambda n, a, b: [f"Battery 4.{n} V", f"[{n}] pips={a + b:3}"],
    "no gap": lambda n, a, b: [f"<{a}{b}>"],
    "a line for each sensor": lambda n, a, b: [f"cam1 sees {a}", f"cam2 sees {b}"],
    "one die twice": lambda n, a, b: [f"Na kostce: {a}", f"Na kostce: {b}"],
    "a known shape, as dice": lambda n, a, b: [f"Rolled: {a}", f"Rolled: {b}"],
    "itself, again and again": lambda n, a, b: [f"W({a})({b})*"] * 3,
}


def samples(tower, throws=THROWS):
    """People tap the dice in any order: here, the lower first."""
    return [Sample(tower(n, a, b), (min(a, b), max(a, b))) for n, (a, b) in enumerate(throws, 1)]


@pytest.mark.parametrize("tower", TOWERS.values(), ids=TOWERS)
def test_three_throws_teach_a_shape_that_reads_every_other(tower):
    assert [learn(samples(tower)[:count]).state for count in range(4)] == ["more", "more", "more", "ready"]
    changes = learn(samples(tower)).changes
    assert with_changes(Settings(), changes).serial.pattern == changes["serial.pattern"]
    assert all(check(changes, sample) for sample in samples(tower, product(range(1, 7), repeat=2)))
    assert not check(changes, Sample(tower(9, 6, 6), (1, 2)))


def test_a_known_shape_needs_no_pattern():
    lesson = learn(samples(TOWERS["a known shape, as dice"]))
    assert lesson.changes == {"serial.pattern": None, "serial.single_number": "die"}


def test_equal_throws_prove_nothing():
    assert learn(samples(lambda n, a, b: ["ready 7"], [(3, 4)] * 5)).state == "more"


def test_lines_that_do_not_follow_the_dice_cannot_be_learned():
    assert learn(samples(lambda n, a, b: ["boot 3 3"])).state == "cannot"


def test_a_throw_with_no_lines_is_named_and_then_left_out():
    taught, silent = samples(TOWERS["a slash"]), Sample([], (1, 1))
    assert (learn([*taught, silent]).state, learn([silent, *taught]).state) == ("silent", "ready")
