"""A private virtual screen, for the tests and the scripts that draw."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def virtual_display(*sizes: tuple[int, int]) -> Iterator[dict[str, str]]:
    """The environment for a process that is to draw on it, in English. Each size is a screen."""
    reader, writer = os.pipe()
    screens = (f"-screen {number} {w}x{h}x24" for number, (w, h) in enumerate(sizes or [(1280, 1280)]))
    command = f"Xvfb -displayfd {writer} {' '.join(screens)} -nolisten tcp -noreset".split()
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
