"""The real table and the real reader, on frames of a Camera Module's size and pace."""

import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from hardware.camera.sources import HEIGHT, WIDTH
from scripts.dev.virtual_display import virtual_display
from scripts.training.rendering.film import Film
from scripts.trials.benchmark.many_games import store_games
from scripts.trials.benchmark.subject import Subject, child_of, cpu_seconds
from scripts.trials.camera_study.pretend_module import PretendModule, as_a_module_sends

THROWS = 20
STILL_SECONDS = 20
# It loads OpenCV and takes every frame, and looks at none.
YARDSTICK = """
from hardware.camera import opencv
opencv.prepare()
from hardware.camera.finding import Found
from hardware.camera.sources import frames_of
for frame in frames_of(Found("module"), paced=True):
    frame.picture()
"""


class Load(NamedTuple):
    percent: float  # of one core, on a still tray
    megabytes: float  # at its peak


class Cost(NamedTuple):
    delays: list[float]  # from the first frame at rest to the call on screen
    reader: Load
    yardstick: Load


def measure() -> Cost:
    film = Film(1, (WIDTH, HEIGHT))
    with virtual_display() as display, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        store_games(folder / "data", 0, 0)
        (folder / "data/settings.toml").write_text('camera.source = "module"')
        module = PretendModule(folder)
        environment = display | {"PATH": module.path}
        module.plug_in()
        with closing(Subject("table", folder / "data", environment)) as table:
            module.show(as_a_module_sends(film.wait(2)))
            delays = [_delay(film, module, table) for _throw in range(THROWS)]
            still = as_a_module_sends(film.wait(1)) * STILL_SECONDS
            reader = load_of(child_of(table.pid, "hardware.camera"), module, still)
            module.unplug()
        module.plug_in()
        with subprocess.Popen([sys.executable, "-c", YARDSTICK], env=environment) as bare:
            module.show(still[:20])
            yardstick = load_of(bare.pid, module, still)
            bare.kill()
        module.unplug()
    return Cost(delays, reader, yardstick)


def print_loads(reader: Load, yardstick: Load) -> None:
    for title, mine, bare in zip(
        ("CPU while all is still, %", "Peak memory, MB"), reader, yardstick, strict=True
    ):
        print(f"{title}: {mine:.1f}, against the yardstick's {bare:.1f} ({mine / bare:.2f}x)")


def _delay(film: Film, module: PretendModule, table: Subject) -> float:
    """All frames are rendered first, so that the renderer takes no core from the reader."""
    clearing = [*film.pick_up(), *film.wait(0.6)] if film.dice else []
    rolling = as_a_module_sends([*clearing, *film.throw(1, int(film.chance.integers(1, 6)))])
    resting = as_a_module_sends(film.wait(1.5))
    module.show(rolling)
    at_rest = time.monotonic()
    module.show(resting)
    return table.next_roll_shown_at() - at_rest


def load_of(process: int, module: PretendModule, frames: list[bytes]) -> Load:
    before, began = cpu_seconds(process), time.monotonic()
    module.show(frames)
    percent = 100 * (cpu_seconds(process) - before) / (time.monotonic() - began)
    status = Path(f"/proc/{process}/status").read_text()
    return Load(percent, int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6)
