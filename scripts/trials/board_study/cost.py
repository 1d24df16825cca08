"""What the reader's process costs with a board and a tray, on frames of a Camera Module's size and pace."""

import os
import queue
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from companion.devices.camera import CameraDriver
from companion.devices.driver import Outlet
from companion.devices.signals import Signal
from companion.settings import CameraSettings, Settings
from hardware.camera.messages import BoardWish
from scripts.training.rendering.board.film import BoardFilm
from scripts.trials.benchmark.subject import child_of
from scripts.trials.camera_study.cost import STILL_SECONDS, YARDSTICK, Load, load_of
from scripts.trials.camera_study.pretend_module import PretendModule, as_a_module_sends


class Cost(NamedTuple):
    seconds: float  # from asking for the board, with the camera running, until the table has it
    reader: Load
    yardstick: Load


def measure() -> Cost:
    film = BoardFilm(1)
    film.tray.lay(3, 4)
    still = as_a_module_sends(film.in_the_tray(film.tray.wait(1)))
    signals: queue.SimpleQueue[tuple[float, Signal]] = queue.SimpleQueue()
    with tempfile.TemporaryDirectory() as folder:
        module = PretendModule(Path(folder))
        os.environ["PATH"] = module.path
        module.plug_in()
        outlet = Outlet(lambda signal: signals.put((time.monotonic(), signal)), lambda: None, Path(folder))
        driver = CameraDriver(Settings(camera=CameraSettings("module")), outlet)
        driver.start()
        module.show(still * 4)
        showing, asked_at = Thread(target=module.show, args=[still * 6]), time.monotonic()
        showing.start()
        driver.watch_board(BoardWish("lands"))
        seconds = signals.get(timeout=30)[0] - asked_at
        driver.watch_board(BoardWish("pieces"))
        showing.join()
        module.show(still * 3)
        reader = load_of(child_of(os.getpid(), "hardware.camera"), module, still * STILL_SECONDS)
        driver.stop()
        module.unplug()
        module.plug_in()
        with subprocess.Popen([sys.executable, "-c", YARDSTICK]) as bare:
            module.show(still * 2)
            yardstick = load_of(bare.pid, module, still * STILL_SECONDS)
            bare.kill()
        module.unplug()
    return Cost(seconds, reader, yardstick)
