"""A stand-in for `rpicam-vid`. It passes on whatever frames it is given."""

import os
import time
from collections.abc import Iterable
from io import BufferedWriter
from pathlib import Path

import cv2

from scripts.training.rendering.film import RATE
from scripts.training.rendering.view import Array

_PROGRAM = """#!/bin/sh
[ -p "$0.frames" ] || exit 1
[ "$1" = --list-cameras ] && exec echo "Available cameras"
exec cat "$0.frames"
"""


def as_a_module_sends(frames: Iterable[Array]) -> list[bytes]:
    """In I420, with JPEG's full range."""
    sent = []
    for frame in frames:
        light, red, blue = cv2.split(cv2.cvtColor(frame, cv2.COLOR_BGR2YCrCb))
        halved = (
            cv2.resize(plane, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for plane in (blue, red)
        )
        sent.append(b"".join(plane.tobytes() for plane in (light, *halved)))
    return sent


class PretendModule:
    def __init__(self, folder: Path) -> None:
        program = folder / "rpicam-vid"
        program.write_text(_PROGRAM)
        program.chmod(0o755)
        self.path = f"{folder}{os.pathsep}{os.environ['PATH']}"  # for whoever is to find it
        self._pipe = folder / "rpicam-vid.frames"
        self._cable: BufferedWriter | None = None

    def plug_in(self) -> None:
        os.mkfifo(self._pipe)

    def unplug(self) -> None:
        self._pipe.unlink(missing_ok=True)
        if self._cable:
            self._cable.close()
            self._cable = None

    def show(self, frames: Iterable[bytes]) -> None:
        """At a camera's pace. It waits for a reader, and returns when the next frame is due."""
        self._cable = self._cable or self._pipe.open("wb")
        for frame in frames:
            due = time.monotonic() + 1 / RATE
            self._cable.write(frame)
            self._cable.flush()
            time.sleep(max(0, due - time.monotonic()))
