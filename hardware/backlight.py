"""Dims the display's backlight, where there is one that we may write."""

import os
from contextlib import suppress
from pathlib import Path

BACKLIGHTS = Path("/sys/class/backlight")
DIM_SHARE = 0.08


class Backlight:
    """A backlight found at our dim level was left so by a crash, and is turned up at once.

    It returns to the level noted in the runtime folder or, once a reboot has wiped that, to full.
    """

    def __init__(self, backlights: Path = BACKLIGHTS) -> None:
        self._devices = sorted(file.parent for file in backlights.glob("*/brightness"))
        self._bright: dict[Path, int] = {}
        for device in self._devices:
            with suppress(OSError, ValueError):
                if _read(device / "brightness") == _dim_level(device):
                    self._bright[device] = _noted_level(device) or _read(device / "max_brightness")
        self.restore()

    def dim(self) -> None:
        for device in self._devices:
            with suppress(OSError, ValueError):
                level, dim = _read(device / "brightness"), _dim_level(device)
                if level > dim:
                    _note_level(device, level)
                    self._bright[device] = level
                    (device / "brightness").write_text(str(dim))

    def restore(self) -> None:
        while self._bright:
            device, level = self._bright.popitem()
            with suppress(OSError):
                (device / "brightness").write_text(str(level))


def _read(file: Path) -> int:
    return int(file.read_text())


def _dim_level(device: Path) -> int:
    """Never 0: the table should stay readable."""
    return max(1, round(_read(device / "max_brightness") * DIM_SHARE))


def _note(device: Path) -> Path | None:
    folder = os.environ.get("RUNTIME_DIRECTORY") or os.environ.get("XDG_RUNTIME_DIR")
    return Path(folder, f"helpers-companion-brightness-{device.name}") if folder else None


def _note_level(device: Path, level: int) -> None:
    if note := _note(device):
        with suppress(OSError):
            note.write_text(str(level))


def _noted_level(device: Path) -> int | None:
    note = _note(device)
    try:
        return _read(note) if note else None
    except (OSError, ValueError):
        return None
