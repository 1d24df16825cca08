"""Inside a measured process: says when each frame has reached the display."""

import os
import time
from collections.abc import Callable
from typing import Any


def report_frames(window: Any, rolls_shown: Callable[[], int]) -> None:
    flip = window.flip

    def flip_and_tell() -> None:
        flip()
        os.write(1, f"{time.monotonic()} {rolls_shown()}\n".encode())

    window.flip = flip_and_tell
