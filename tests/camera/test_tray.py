"""Three things in the tray, with no nets."""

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
