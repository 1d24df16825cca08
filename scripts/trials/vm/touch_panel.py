"""Runs in the guest: a multi-touch panel made with uinput, which reports as the Pi's displays do.

QEMU's tablet is a mouse to Linux, and so takes another path through udev and SDL than a finger does.
Each line written to the pipe is a tap: "X Y", each from 0 to 1.
"""

import fcntl
import itertools
import os
import struct
import sys
import time
from pathlib import Path

# From linux/uinput.h and linux/input-event-codes.h
UI_DEV_CREATE, UI_DEV_SETUP, UI_ABS_SETUP = 0x5501, 0x405C5503, 0x401C5504
UI_SET_EVBIT, UI_SET_KEYBIT, UI_SET_PROPBIT = 0x40045564, 0x40045565, 0x4004556E
EV_SYN, EV_KEY, EV_ABS = 0, 1, 3
BTN_TOUCH, PROP_DIRECT, BUS_I2C = 0x14A, 1, 0x18
X, Y, SLOT, FINGER_X, FINGER_Y, FINGER_ID = 0x00, 0x01, 0x2F, 0x35, 0x36, 0x39
SPAN = 4095
PAUSE_SECONDS = 0.8  # by the guest's clock: the table takes a quicker tap on the same spot for a slip


def create_panel() -> int:
    panel = os.open("/dev/uinput", os.O_WRONLY)
    fcntl.ioctl(panel, UI_SET_EVBIT, EV_KEY)
    fcntl.ioctl(panel, UI_SET_EVBIT, EV_ABS)
    fcntl.ioctl(panel, UI_SET_KEYBIT, BTN_TOUCH)
    fcntl.ioctl(panel, UI_SET_PROPBIT, PROP_DIRECT)
    for axis, most in {X: SPAN, Y: SPAN, FINGER_X: SPAN, FINGER_Y: SPAN, SLOT: 4, FINGER_ID: 65535}.items():
        fcntl.ioctl(panel, UI_ABS_SETUP, struct.pack("H6i", axis, 0, 0, most, 0, 0, 0))
    fcntl.ioctl(panel, UI_DEV_SETUP, struct.pack("4H80sI", BUS_I2C, 0, 0, 1, b"Trial touch panel", 0))
    fcntl.ioctl(panel, UI_DEV_CREATE)
    return panel


def report(panel: int, axes: dict[int, int], *, touching: bool) -> None:
    events = [(EV_ABS, *axis) for axis in axes.items()] + [(EV_KEY, BTN_TOUCH, touching), (EV_SYN, 0, 0)]
    os.write(panel, b"".join(struct.pack("llHHi", 0, 0, *event) for event in events))


def main(pipe: Path) -> None:
    panel = create_panel()
    os.mkfifo(pipe)
    for finger in itertools.count():
        x, y = (round(float(share) * SPAN) for share in pipe.read_text().split())
        report(panel, {FINGER_ID: finger, FINGER_X: x, FINGER_Y: y, X: x, Y: y}, touching=True)
        time.sleep(0.08)
        report(panel, {FINGER_ID: -1}, touching=False)
        time.sleep(PAUSE_SECONDS)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
