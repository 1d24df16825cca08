"""A second tap is a slip or is meant, by what it would do."""

import pytest

from companion.rules import events as e
from tests.support import ISLE, RED


def tap_quickly(app, name, times, apart):
    app.now += 5
    spot = app.targets[name].centre
    for _ in range(times):
        app.press(*spot)
        app.now += apart
        app.scene()


@pytest.mark.parametrize("name", ["roll:8", "roll:app"])
@pytest.mark.parametrize("apart", [0.35, 0.5, 0.9])
def test_a_total_tapped_twice_within_a_second_is_one_roll(app, name, apart):
    app.begin()
    tap_quickly(app, name, 2, apart)
    assert app.state.rolls == 1


def test_the_same_total_a_little_later_is_a_roll(app):
    app.begin()
    tap_quickly(app, "roll:8", 2, 1.5)
    assert app.rolls() == [8, 8]


@pytest.mark.parametrize("name", ["answer:got-some", "answer:skip", "answer:use-keep", "answer:use-exchange"])
def test_a_button_that_appears_under_the_finger_does_not_take_the_second_tap(app, name):
    app.begin(4, e.Roll(total=9))
    tap_quickly(app, name, 1, 0)
    once = app.view.snapshot.length, app.screen
    app.tap("undo")
    tap_quickly(app, name, 2, 0.5)
    assert app.state.player(RED).uses == {}
    assert app.screen == once[1]


def test_a_double_letter_is_typed(app):
    app.begin()
    app.tap("card:1", "rename", "key:a")
    tap_quickly(app, "key:n", 2, 0.22)
    app.tap("key:a", "done")
    assert app.state.player(RED).name == "Anna"


def test_four_quick_taps_on_plus_count_four(app):
    app.begin(4, ISLE)
    app.tap("card:1", "points")
    tap_quickly(app, "knights:more", 4, 0.22)
    assert app.state.player(RED).knights == 4


def test_a_lock_locks_the_keyboard(app):
    app.begin(4, e.Roll(total=4))
    app.tap("menu", "lock")
    app.key("8", "r", "undo")
    assert app.rolls() == [4]


@pytest.mark.parametrize("key", ["backspace", "undo", "8"])
def test_a_dialog_takes_its_keys(app, key):
    app.begin(4, e.Roll(total=4))
    app.tap("menu", "end")
    app.key(key)
    assert app.rolls() == [4]
