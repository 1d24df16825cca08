"""Which camera a setting means. This needs no OpenCV."""

import os
import shutil
import subprocess
import time
from pathlib import Path
from typing import Literal, NamedTuple

from hardware.camera.messages import Trouble

MODULE_PROGRAM = "rpicam-vid"
DEV = Path("/dev")
LONGEST_PAUSE_SECONDS = 300.0


class NoPictures(Exception):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble)
        self.trouble = trouble


class Found(NamedTuple):
    kind: Literal["module", "webcam", "film"]
    path: Path | None = None


class Search:
    """One wait for a camera.

    `auto` asks for a Module ever less often: each time starts a program, and a ribbon is not plugged in live.
    """

    def __init__(self, source: str) -> None:
        self._source = source
        self._began_at = self._asks_at = time.monotonic()

    def look(self) -> Found:
        """Raises NoPictures."""
        now = time.monotonic()
        asks = self._source != "auto" or now >= self._asks_at
        if asks:
            self._asks_at = now + min(LONGEST_PAUSE_SECONDS, (now - self._began_at) / 2)
        return find_camera(self._source, may_be_a_module=asks)


def find_camera(source: str, dev: Path = DEV, *, may_be_a_module: bool = True) -> Found:
    """From `auto`, `module`, `webcam` or a path. Raises NoPictures."""
    if source in ("auto", "module") and may_be_a_module and has_module():
        return Found("module")
    if source == "module":
        raise NoPictures("missing" if shutil.which(MODULE_PROGRAM) else "no_program")
    # By name, since the Pi's own image processor has /dev/video nodes too.
    paths = sorted(dev.glob("v4l/by-id/*-video-index0")) if source in ("auto", "webcam") else [Path(source)]
    if not paths or not os.path.exists(paths[0]):  # noqa: PTH110 (Path.exists raises for a locked folder)
        raise NoPictures("missing")
    is_device = paths[0].is_char_device()
    if not (is_device or paths[0].is_file()):
        raise NoPictures("unusable")
    if not os.access(paths[0], os.R_OK | os.W_OK if is_device else os.R_OK):
        raise NoPictures("denied")
    return Found("webcam" if is_device else "film", paths[0].absolute())


def has_module() -> bool:
    try:
        listed = subprocess.run([MODULE_PROGRAM, "--list-cameras"], capture_output=True, timeout=8)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return b"Available cameras" in listed.stdout
