"""Inside a measured process: says when each frame has reached the display, and what it showed."""

import os
import time
from collections.abc import Callable
from typing import Any, NamedTuple


class Showing(NamedTuple):
    rolls: int
    pressed: bool
    moving: bool
    work: int = 0  # layouts and rendered texts, so far


def report_frames(window: Any, showing: Callable[[], Showing]) -> None:
    from kivy.clock import Clock

    flip = window.flip

    def flip_and_tell() -> None:
        flip()
        cost = Clock.time() - Clock.get_time()  # since the loop woke for this frame
        os.write(1, f"{time.monotonic()} {cost} {' '.join(str(int(fact)) for fact in showing())}\n".encode())

    window.flip = flip_and_tell
