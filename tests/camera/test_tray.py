"""More than two things in the tray, with no nets."""

from hardware.camera.seeing.dice import Die
from hardware.camera.seeing.nets import Spot
from hardware.camera.watching.tray import Seen, Tray


def landed(x, value, doubt=""):
    return Seen(Die(Spot(x, 100, 40), value, doubt, 1.0, (0, 0), 0.9), is_unchanged=False)


def test_two_dice_beside_something_unclear_are_a_question():
    throw = Tray().settle([landed(100, 1, "unclear"), landed(200, 3), landed(300, 5)], now=1)
    assert (throw.values, throw.is_sure) == ((3, 5), False)


def test_three_clear_dice_are_no_roll():
    assert Tray().settle([landed(100, 1), landed(200, 3), landed(300, 5)], now=1) is None


STAIN = Seen(landed(400, 4, "unclear").die._replace(presence=0.7), is_unchanged=True)


def test_a_bump_is_no_roll_although_a_stain_stays_behind():
    tray = Tray()
    assert tray.settle([landed(100, 4), landed(200, 3), STAIN], now=1).is_sure
    assert tray.settle([landed(117, 4), landed(217, 3), STAIN], now=30) is None


def test_fingers_beside_the_last_throw_are_no_question():
    tray, dice = Tray(), [landed(100, 4), landed(200, 3)]
    assert tray.settle(dice, now=1).is_sure
    assert tray.settle([*dice, landed(300, 6, "hidden"), landed(340, 5, "hidden")], now=30) is None
    assert tray.settle([dice[0], landed(500, 1, "hidden")], now=31) is None


def test_a_throw_of_which_nothing_is_clear_is_a_question_even_with_a_third_thing():
    throw = Tray().settle(
        [landed(100, 2, "unclear"), landed(200, 2, "hidden"), landed(300, 5, "unclear")], now=1
    )
    assert (throw.number, throw.is_sure) == (1, False)


def test_dice_that_come_back_into_sight_are_no_roll_although_one_was_misread_meanwhile():
    tray, dice = Tray(), [landed(100, 6), landed(200, 5)]
    assert tray.settle(dice, now=1).is_sure
    assert tray.settle([landed(100, 3)._replace(is_unchanged=True)], now=30) is None
    assert tray.settle(dice, now=31) is None
