"""The first tap after a restart, and the window's display. The kernel's part is a model."""

import struct
import subprocess
import sys

import pytest

from hardware.touch_panels import forget_last_touch
from scripts.dev.virtual_display import virtual_display
from tests.support import ROOT

SLOT, FINGER_X, FINGER_Y = 0x2F, 0x35, 0x36


class Kernel:
    """What Linux passes on of a panel's events: only a position that changes, after its slot if that does."""

    def __init__(self):
        self.positions, self.slot, self.told_slot = {}, 0, 0

    def passed_on(self, *axes):
        events = []
        for axis, value in axes:
            if axis == SLOT and value < 10:
                self.slot = value
            elif axis in (FINGER_X, FINGER_Y) and self.positions.get((self.slot, axis), 0) != value:
                self.positions[self.slot, axis] = value
                events += [(SLOT, self.slot)] * (self.slot != self.told_slot) + [(axis, value)]
                self.told_slot = self.slot
        return events


def tap(slot, x, y):
    return (SLOT, slot), (FINGER_X, x), (FINGER_Y, y)


def as_a_new_sdl_sees(events):
    slot, fingers = 0, {}
    for axis, value in events:
        slot = value if axis == SLOT else slot
        if axis != SLOT:
            fingers.setdefault(slot, {FINGER_X: 0, FINGER_Y: 0})[axis] = value
    return {slot: tuple(place.values()) for slot, place in fingers.items()}


@pytest.fixture
def root(tmp_path):
    for number, kind in enumerate(("TOUCHSCREEN", "MOUSE")):
        files = {
            f"dev/input/event{number}": "",
            f"sys/class/input/event{number}/dev": f"13:{number}\n",
            f"run/udev/data/c13:{number}": f"E:ID_INPUT_{kind}=1\n",
        }
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.parametrize("slot", [0, 1, 9])
def test_a_first_tap_on_the_row_of_the_last_lands_where_the_finger_is(root, slot):
    untouched, kernel = Kernel(), Kernel()
    for each in (untouched, kernel):
        each.passed_on(*tap(slot, 300, 440))
    assert as_a_new_sdl_sees(untouched.passed_on(*tap(slot, 500, 440))) == {0: (500, 0)}
    forget_last_touch(root)
    written = [event[2:] for event in struct.iter_unpack("llHHi", (root / "dev/input/event0").read_bytes())]
    assert written[-1] == (0, 0, 0)
    kernel.passed_on(*(event[1:] for event in written[:-1]))
    assert list(as_a_new_sdl_sees(kernel.passed_on(*tap(slot, 500, 440))).values()) == [(500, 440)]
    assert (root / "dev/input/event1").read_bytes() == b""


def test_a_panel_that_cannot_be_written_is_no_reason_to_stop(root, caplog):
    (root / "dev/input/event0").unlink()
    (root / "dev/input/event0").mkdir()
    forget_last_touch(root)
    assert "may be misplaced" in caplog.text


OPEN_A_WINDOW = """
import sys
from kivy_ui.window.configure import configure_kivy, open_window
configure_kivy((320, 240), fullscreen=True, display=int(sys.argv[1]))
print(*open_window().size)
"""


@pytest.mark.slow
@pytest.mark.parametrize(("display", "size"), [(0, "360 200"), (1, "800 480")])
def test_sdl_fills_the_display_that_is_asked_for(display, size):
    """X lays both at one origin, and SDL goes by a window's centre. So the first is the small one here."""
    with virtual_display((360, 200), (800, 480)) as env:
        command = [sys.executable, "-c", OPEN_A_WINDOW, str(display)]
        assert subprocess.check_output(command, env=env, cwd=ROOT, text=True).strip() == size
