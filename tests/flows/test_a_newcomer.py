"""From the first start to a counted roll, by touch alone, in the real window."""

import time

import pytest

from tests.flows.window import PRESSES_FROM_STDIN
from tests.hardware.rig import wait_for

pytestmark = pytest.mark.slow


def open_on_mock_pins(window):
    (window.folder / "sitecustomize.py").write_text(PRESSES_FROM_STDIN)
    window.open(skips_the_check=False, GPIOZERO_PIN_FACTORY="mock", PYTHONPATH=str(window.folder))


def press(window, pin):
    window.process.stdin.write(b"%d\n" % pin)
    window.process.stdin.flush()


def test_with_one_of_the_manuals_layouts_and_a_restart_for_the_wiring(window):
    open_on_mock_pins(window)
    window.tap("picture:yes", "dice:buttons", "layout:2")
    window.see("switch the Pi off to wire it")
    wait_for((window.data / "settings.toml").exists)
    window.kill()
    open_on_mock_pins(window)
    window.begin()
    window.see("Pretend pins")
    window.enter(lambda: press(window, 5))
    assert (window.status["rolls"], window.status["last_roll"]["total"]) == (1, 9)


def test_with_buttons_that_are_taught(window):
    open_on_mock_pins(window)
    window.tap("dice:buttons", "teach", "kind:3")
    for face in range(1, 7):
        window.see(f"Press the button for {face}")
        window.see("If nothing happens")
        press(window, 20 + face)
    window.see("Press the button for Undo")
    window.tap("done", "done")
    window.begin()
    window.enter(lambda: (press(window, 22), press(window, 26)))
    assert (window.status["rolls"], window.status["last_roll"]["dice"]) == (1, [2, 6])


def test_with_a_tower_that_nobody_has_heard_of(window, tower):
    def throw(*dice):
        for die in dice:
            tower.send(f"Número sacado: {die}\r\n".encode())
            time.sleep(0.6)

    window.open(tower.path, skips_the_check=False)
    window.tap("dice:tower")
    window.see("Throw the dice to try it")
    throw(3, 4, 4)
    window.see("The app cannot read this tower yet")
    window.tap("teach")
    for dice in ((5, 1), (2, 6), (4, 3)):
        throw(*dice)
        window.tap(*(f"face:{die}" for die in dice))
    window.see("learned and saved")
    window.tap("done")
    window.begin()
    window.enter(lambda: throw(6, 3))
    assert (window.status["rolls"], window.status["last_roll"]["dice"]) == (1, [6, 3])
