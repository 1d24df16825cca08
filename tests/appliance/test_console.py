"""The window with no desktop, on a pretend SDL. scripts/trials/vm/trial.py tries the same on the real one."""

from types import SimpleNamespace

import pytest

from kivy_ui.window.console import Console


class Pi:
    def __init__(self):
        self.events, self.done, self.showing = [], [], True
        sdl = SimpleNamespace(
            poll=lambda: self.events.pop(0) if self.events else False,
            flip=lambda: self.done.append("flip"),
            window_size=(800, 480),
        )
        canvas = SimpleNamespace(ask_update=lambda: self.done.append("draw"))
        self.window = SimpleNamespace(_win=sdl, system_size=(800, 480), canvas=canvas)
        Console(self.window, lambda: self.showing, lambda: self.done.append("paint"))

    def loop(self, *events):
        """What Kivy gets of these events in one turn of its loop."""
        self.events += events
        return [event for event in iter(self.window._win.poll, False) if event]


@pytest.fixture
def pi():
    return Pi()


def test_a_finger_is_one_click(pi):
    tap = ("fingerdown", 7, 0.25, 0.5, 1), ("fingermotion", 7, 0.5, 0.5, 1), ("fingerup", 7, 1.0, 1.0, 1)
    assert pi.loop(*tap) == [
        ("mousebuttondown", 200, 240, 1),
        ("mousemotion", 400, 240),
        ("mousebuttonup", 799, 479, 1),
    ]


def test_a_resting_finger_does_not_block_the_next(pi):
    pi.loop(("fingerdown", 1, 0.0, 0.0, 1))
    clicks = pi.loop(("fingerdown", 2, 0.5, 0.5, 1), ("fingerup", 2, 0.5, 0.5, 1), ("fingerup", 1, 0, 0, 1))
    assert [click[0] for click in clicks] == ["mousebuttonup", "mousebuttondown", "mousebuttonup"]


def test_everything_else_reaches_kivy_unchanged(pi):
    assert pi.loop(("mousebuttondown", 5, 6, 1), None, ("quit",)) == [("mousebuttondown", 5, 6, 1), ("quit",)]
    assert pi.window._win.window_size == (800, 480)


def test_the_first_frame_is_drawn_twice_and_no_other(pi):
    for _frame in range(3):
        pi.window._win.flip()
        pi.loop()
    assert pi.done == ["flip", "paint", "draw", "flip", "flip"]


def test_behind_another_console_touch_is_ignored_and_the_picture_returns(pi):
    pi.showing = False
    assert pi.loop(("fingerdown", 1, 0.5, 0.5, 1), ("fingerup", 1, 0.5, 0.5, 1)) == []
    assert pi.done == []
    pi.showing = True
    pi.loop()
    pi.loop()
    assert pi.done == ["paint", "draw"]
