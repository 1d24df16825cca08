"""From the nets' readings to a verdict on a city, and on the robber."""

import pytest

from hardware.camera.board.cities import Cities
from hardware.camera.board.pieces import is_unrivalled
from hardware.camera.sight import SeenBuilding

RED = SeenBuilding((0, 0, "N"), "red", "settlement", sure=True)
SETTLEMENT, CITY = ("settlement", True, 0), ("city", True, 0)


def perhaps(doubts):
    return "city", False, doubts


@pytest.mark.parametrize(
    ("looks", "verdict"),
    [
        ([-6, 5, 5], CITY),
        ([-6, 5], SETTLEMENT),  # one look is not enough
        ([-6, 0, 5], perhaps(1)),
        ([-6, 5, -6, 5], SETTLEMENT),
        ([-6, None, None], SETTLEMENT),  # hidden
        ([-6, -3, -3], SETTLEMENT),  # another light
        ([-9, -2, -2], perhaps(1)),
        ([-3, 0, 0, 0, 0], perhaps(1)),
        ([-3, 0, 0, 3, 3], perhaps(2)),
        ([-3, 0, 0, 7, 7], ("city", True, 1)),
        ([-6, 5, 5, -6, -6], SETTLEMENT),  # taken back
        ([2, 2.5, 2.5], perhaps(0)),  # it always looked so, and never enters
        ([5, 1, 1, -2, -2], CITY),  # one that stood in the first picture stays
    ],
)
def test_a_city_is_judged_by_how_it_looks_and_by_how_it_looked(looks, verdict):
    cities = Cities()
    for odds in looks:
        [seen] = cities.judged((RED,), {} if odds is None else {RED.corner: odds})
    assert (seen.piece, seen.is_piece_sure, seen.doubts) == verdict


@pytest.mark.parametrize(("before", "after", "verdict"), [(6, -2, SETTLEMENT), (-6, 3, CITY)])
def test_of_a_corner_that_was_empty_in_between_only_a_settlement_is_remembered(before, after, verdict):
    cities = Cities()
    cities.judged((RED,), {RED.corner: before})
    cities.judged((), {})
    for _look in range(2):
        [seen] = cities.judged((RED,), {RED.corner: after})
    assert (seen.piece, seen.is_piece_sure, seen.doubts) == verdict


def test_a_change_that_was_seen_once_asks_for_another_look():
    cities, pending = Cities(), []
    for odds in (-6, 5, 5):
        cities.judged((RED,), {RED.corner: odds})
        pending.append(cities.is_pending)
    assert pending == [False, True, False]


@pytest.mark.parametrize(
    ("chances", "stands_out"),
    [([0.85], True), ([0.2, 0.85], True), ([0.85, 0.4], False), ([0.99, 0.4], True), ([0.99, 0.7], False)],
)
def test_art_that_is_a_little_like_the_robber_is_no_rival_of_a_plain_one(chances, stands_out):
    assert is_unrivalled(chances) == stands_out
