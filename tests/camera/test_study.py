"""The study of throws notices each kind of fault."""

import pytest

from hardware.camera.seeing.dice import Die
from hardware.camera.seeing.nets import Spot
from hardware.camera.watching.tray import SeenThrow
from scripts.trials.camera_study.throws import judge


def report(number, *faces, is_sure=True):
    return SeenThrow(number, tuple(Die(Spot(0, 0, 1), face, "", 1, (0, 0), 1) for face in faces), is_sure)


@pytest.mark.parametrize(
    ("truth", "told", "later", "outcome"),
    [
        ([3, 4], [report(5, 4, 3)], [], "entered"),
        ([3, 4], [report(5, 4, 1, is_sure=False)], [], "asked"),
        ([3, 4], [], [report(5, 4, 3)], "missed"),
        ([3, 4], [report(5, 4, 2)], [], "wrong"),
        ([3, 4], [report(4, 4, 3)], [], "wrong"),  # it replaces the roll before
        (None, [report(5, 4, 3)], [], "wrong"),  # a die is cocked
        ([3, 4], [report(5, 4, 3)], [report(6, 4, 3)], "doubled"),
    ],
)
def test_a_throw_is_judged(truth, told, later, outcome):
    assert judge(truth, range(5, 7), told, later) == outcome
