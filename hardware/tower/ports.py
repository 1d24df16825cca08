"""Finds USB serial devices by the names that survive a replug. The Pi's own UART is never among them."""

import os
import re
from pathlib import Path

from msgspec import Struct

DEV = Path("/dev")


class Port(Struct, frozen=True):
    path: str  # the most stable name that the device has
    label: str
    stable: bool = True


def find_ports(dev: Path = DEV) -> tuple[Port, ...]:
    names = sorted(name for name in _listing(dev) if name.startswith(("ttyUSB", "ttyACM")))
    if not names:
        return ()
    by_id, by_path = _links(dev / "serial/by-id"), _links(dev / "serial/by-path")
    devices = {name: os.path.realpath(dev / name) for name in names}
    # Two boards with no serial number fight over one by-id name. Only their sockets tell them apart.
    links = by_id if all(device in by_id for device in devices.values()) else by_id | by_path
    return tuple(
        Port(str(links.get(device, dev / name)), _label(name, by_id.get(device)), device in links)
        for name, device in devices.items()
    )


class PortChooser:
    """What `auto` means: the only device, and from then on that one."""

    def __init__(self) -> None:
        self._chosen: Port | None = None
        self._others: set[Port] = set()

    def options(self, ports: tuple[Port, ...]) -> tuple[Port, ...]:
        """One port to open, or none, or several to ask about."""
        same = tuple(port for port in ports if self._chosen and port.path == self._chosen.path)
        if same:
            self._others = set(ports) - set(same)  # plugged in beside the tower, so not the tower
            return same
        others = {port.path for port in self._others}
        options = tuple(port for port in ports if port.path not in others)
        if len(options) == 1:
            self._chosen = options[0]
        return options


def _listing(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208  # runs twice a second; plain names are cheaper
    except OSError:
        return []


def _links(folder: Path) -> dict[str, Path]:
    return {os.path.realpath(folder / name): folder / name for name in sorted(_listing(folder), reverse=True)}


def _label(name: str, by_id: Path | None) -> str:
    if by_id is None:
        return name
    maker = re.sub(r"^usb-|(_[0-9A-Fa-f]{12,})?-if\d+.*$", "", by_id.name)
    return f"{' '.join(maker.replace('_', ' ').split())} ({name})"
