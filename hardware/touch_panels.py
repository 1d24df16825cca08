"""The touch panels and mice that SDL will read, and what has to be done to a panel before it does."""

import logging
import struct
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

ROOT = Path("/")
SLOTS = 16  # for as many fingers. The kernel ignores a slot that a panel does not have.
# From linux/input-event-codes.h
_EV_SYN, _EV_ABS = 0, 3
_X, _Y, _SLOT, _FINGER_X, _FINGER_Y = 0x00, 0x01, 0x2F, 0x35, 0x36
_EVENT = struct.Struct("llHHi")


def input_devices(kind: str, root: Path = ROOT) -> list[Path]:
    """The devices that udev takes for a TOUCHSCREEN, a MOUSE or a KEYBOARD, which is what SDL goes by."""

    def properties(device: Path) -> list[str]:
        with suppress(OSError):
            number = (root / "sys/class/input" / device.name / "dev").read_text().strip()
            return (root / f"run/udev/data/c{number}").read_text(errors="replace").splitlines()
        return []

    devices = sorted(root.glob("dev/input/event*"))
    return [device for device in devices if f"E:ID_INPUT_{kind}=1" in properties(device)]


def forget_last_touch(root: Path = ROOT) -> None:
    """Make the kernel's idea of where each finger last was agree with SDL's, which starts at 0 in slot 0.

    The kernel leaves out a position that has not changed. After a restart, a first tap on the row or the
    column of the last one would otherwise land on the panel's edge.
    """
    axes = [(_X, 0), (_Y, 0)]
    for slot in reversed(range(SLOTS)):
        axes += [(_SLOT, slot), (_FINGER_X, 0), (_FINGER_Y, 0)]
    events = [*((_EV_ABS, axis, value) for axis, value in axes), (_EV_SYN, 0, 0)]
    for panel in input_devices("TOUCHSCREEN", root):
        try:
            with panel.open("r+b", buffering=0) as device:
                device.write(b"".join(_EVENT.pack(0, 0, *event) for event in events))
        except OSError as error:
            log.warning("The first tap on %s may be misplaced: %s", panel, error)
