"""A table that ignores a 7, leaves a screen open and loses a tower's line, in the real window."""

import pytest

from hardware.tower.protocol import checked_line
from tests.hardware.rig import wait_for

pytestmark = pytest.mark.slow


def test_no_call_and_no_throw_goes_by_in_silence(window, tower):
    def throw(number, *dice):
        window.enter(lambda: tower.send(f"{checked_line(number, 'ROLL', *dice)}\n".encode()))

    window.open(tower.path)
    window.begin()
    window.see("Tower")
    window.tap("answer:numbers", "number:8", "number:10", "done")
    throw(1, 3, 4)
    window.see("Not on me")
    window.tap("menu")
    throw(2, 4, 4)
    window.see("Where is the robber?")
    window.record("robber:8")
    window.see("You may take any 1 resource")
    window.record("answer:skip")
    wait_for(lambda: window.scene["screen"] == "Menu")

    throw(4, 5, 5)
    window.see("A throw before the 10 has no total yet")
    window.kill()
    window.open(tower.path)
    window.see("That was no roll")
    window.record("roll:4")
    assert (window.status["rolls"], window.status["last_roll"]["total"]) == (4, 10)
