"""USB sticks, as the system has mounted them. The app itself mounts nothing."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

MOUNTS = Path("/proc/self/mountinfo")
PLACES = ("/media/", "/run/media/")
_KINDS = ("autofs", "vfat", "exfat", "ntfs3", "fuseblk")


class Stick(NamedTuple):
    folder: Path
    ejects_itself: bool  # as the installer sets it up: it is mounted only while it is in use


def sticks() -> tuple[Stick, ...]:
    """This touches no stick."""
    mounts = list(_mounts())
    folders = dict.fromkeys(folder for folder, _kind in mounts)
    return tuple(Stick(folder, (folder, "autofs") in mounts) for folder in folders)


def is_mounted(stick: Stick) -> bool:
    return any(folder == stick.folder and kind != "autofs" for folder, kind in _mounts())


def _mounts() -> Iterator[tuple[Path, str]]:
    try:
        lines = MOUNTS.read_text(errors="surrogateescape").splitlines()
    except OSError:
        return
    for line in lines:
        before, _dash, after = line.partition(" - ")
        folder = re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), before.split(" ")[4])
        if (kind := after.split(" ")[0]) in _KINDS and folder.startswith(PLACES):
            yield Path(folder), kind
