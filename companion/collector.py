"""Keeps Python's cycle collector from walking objects that will all stay."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause it while a long game is read. It would walk up to millions of objects many times."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def pause_for_the_start() -> None:
    """Pause it while a window's modules are loaded. Call `started` once the window is open."""
    gc.disable()


def started() -> None:
    """Let it run again, and leave all that was loaded out of its later passes."""
    gc.freeze()
    gc.enable()
