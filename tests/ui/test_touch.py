"""Bounces, late fingers, the dimmed and the locked screen, the keyboard, and a screen that fails."""

import logging

import pytest

from companion.rules import events as e
from kivy_ui import launch
from kivy_ui.screens.menu.places import Menu
from kivy_ui.screens.registry import _SCREENS, screen_of
from kivy_ui.screens.table.places import Table
from tests.support import WHITE


@pytest.mark.parametrize("name", ["roll:8", "answer:use-keep", "answer:use-exchange", "undo", "roll:app"])
def test_a_second_tap_100_ms_later_does_nothing(app, name):
    app.begin(4, e.Roll(total=4), e.Roll(total=5))
    spot, before = app.targets[name].centre, app.view.snapshot.length
    app.tap(name)
    once = app.view.snapshot.length
    app.now += 0.1
    app.scene()
    app.press(*spot)
    assert app.view.snapshot.length == once > before


def test_an_answer_that_a_roll_overtakes_goes_to_the_roll_it_was_meant_for(app):
    app.begin(4, e.Roll(total=4))
    spot = app.targets["answer:use-keep"].centre
    app.throw(2, 3)
    app.press(*spot)  # before the new scene is drawn
    app.scene()
    app.now += 0.3
    app.press(*spot)  # and just after
    assert list(app.state.player(WHITE).uses.values()) == [1]
    uses = [step.state.roll.total for step in app.view.head.story() if isinstance(step.event, e.Use)]
    assert uses == [4]


def test_a_tap_on_a_dimmed_screen_only_wakes_it(app):
    app.begin(4, e.Roll(total=4))
    app.now += 300
    assert app.touch_input.tick()
    app.tap("undo")
    app.scene()
    assert (app.rolls(), app.touch_input.dimmed) == ([4], False)


def test_by_tower_alone_the_screen_is_lit_for_every_prompt(app):
    app.begin()
    lit = []
    for _ in range(4):
        app.now += 400
        app.scene()
        lit.append(not app.touch_input.dimmed)
        app.throw(4, 5, after=0)
        app.scene()
        lit.append(not app.touch_input.dimmed)
    assert lit == [False, True] * 4


def test_the_lock_stops_taps_but_not_the_tower_and_opens_to_a_long_press(app):
    app.begin()
    app.tap("menu", "lock", "roll:4", "unlock")
    app.throw(2, 3)
    app.tap("roll:4")
    assert (app.rolls(), app.view.locked, "Nothing from the 5?" in app.words) == ([5], True, True)
    app.now += 1
    app.touch_input.press(*app.targets["unlock"].centre)
    app.now += 2
    app.touch_input.release()
    assert not app.view.locked


def test_the_keyboard_enters_rolls_and_undoes(app):
    app.begin()
    for key in ("8", "1", "0", "1", "2", "2", "undo", "0", "x"):
        app.key(key)
    assert app.rolls() == [8, 10, 12]


def fail(*_args):
    raise RuntimeError("on purpose")


def test_an_error_in_a_screen_is_logged_and_returns_to_the_table(app, monkeypatch, caplog):
    app.begin()
    monkeypatch.setitem(_SCREENS, Menu, screen_of(Menu())._replace(draw=fail))
    app.tap("menu")
    assert ("Something went wrong" in app.words, app.screen, "on purpose" in caplog.text) == (
        True,
        "Table",
        True,
    )


def test_the_log_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    launch.start_logging(tmp_path)
    for _ in range(40):
        logging.warning("x" * 100_000)
    logging.root.handlers[-1].close()
    assert 0 < sum(file.stat().st_size for file in tmp_path.iterdir()) <= 2 * launch.LOG_BYTES


def test_if_even_the_table_cannot_be_drawn_rolls_and_undo_still_work(app, monkeypatch):
    app.begin()
    monkeypatch.setitem(_SCREENS, Table, screen_of(Table())._replace(draw=fail))
    assert "The game cannot be drawn" in app.words
    app.tap("roll:4", "roll:5", "undo")
    assert app.rolls() == [4]
    app.tap("menu", "lock")
    assert "unlock" in app.targets
