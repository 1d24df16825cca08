"""A private virtual screen, for the tests and the scripts that draw."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def virtual_display(size: tuple[int, int] = (1280, 1280)) -> Iterator[dict[str, str]]:
    """The environment for a process that is to draw on it, in English."""
    reader, writer = os.pipe()
    command = f"Xvfb -displayfd {writer} -screen 0 {size[0]}x{size[1]}x24 -nolisten tcp -noreset".split()
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        try:
            with os.fdopen(reader) as told:
                number = told.readline().strip()
            if not number:
                raise RuntimeError("Xvfb did not start")
            yield {**os.environ, "DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11", "LANGUAGE": "en"}
        finally:
            server.terminate()
