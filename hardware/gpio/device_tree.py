"""Finds the header's pins that the kernel has given to a bus or a board, such as I2C, the UART or a speaker.

A Pi's kernel does not refuse a claim on such a pin: it takes the pin from the driver.
"""

import os
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

TREE = Path("/proc/device-tree")
HEADER_CONTROLLERS = {b"raspberrypi,rp1-gpio", b"brcm,bcm2711-gpio", b"brcm,bcm2835-gpio"}


def pins_of_drivers() -> set[int]:
    """In BCM numbers: the pins of each group that an enabled device names as its default."""
    nodes = list(_enabled_nodes(TREE))
    controllers = [node for node in nodes if HEADER_CONTROLLERS & set(_strings(node / "compatible"))]
    wanted = {group for node in nodes if node not in controllers for group in _cells(node / "pinctrl-0")}
    return {
        pin
        for controller in controllers
        for group in _enabled_nodes(controller)
        if wanted.intersection(_cells(group / "phandle"))
        for part in _enabled_nodes(group)
        for pin in _pins_named_by(part)
    }


def _enabled_nodes(root: Path) -> Iterator[Path]:
    for folder, children, _properties in os.walk(root):
        if _strings(Path(folder, "status"))[0] in (b"", b"okay", b"ok"):
            yield Path(folder)
        else:
            children.clear()


def _pins_named_by(node: Path) -> list[int]:
    by_name = re.findall(rb"gpio(\d+)", _value(node / "pins"))
    return [*_cells(node / "brcm,pins"), *map(int, by_name)]


def _cells(file: Path) -> tuple[int, ...]:
    value = _value(file)
    return struct.unpack_from(f">{len(value) // 4}I", value)


def _strings(file: Path) -> list[bytes]:
    return _value(file).split(b"\0")


def _value(file: Path) -> bytes:
    with suppress(OSError):
        return file.read_bytes()
    return b""
