"""One run of the table or of a yardstick, seen from outside."""

import os
import random
import select
import subprocess
import sys
import time
import tty
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from scripts.trials.benchmark.finger import Finger

MUTE_BUTTON = (708, 29)


class Frame(NamedTuple):
    at: float
    cost: float  # in seconds
    rolls: float
    pressed: float
    moving: float
    work: float


def cpu_seconds(process: int) -> float:
    threads = Path(f"/proc/{process}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def child_of(process: int, module: str) -> int:
    """The id of the process that it started for that module."""
    lists = Path(f"/proc/{process}/task").glob("*/children")
    children = [int(child) for file in lists for child in file.read_text().split()]
    return next(child for child in children if module in Path(f"/proc/{child}/cmdline").read_text())


class Subject:
    def __init__(self, kind: str, folder: Path, environment: dict[str, str]) -> None:
        """`kind` is `table`, `label`, `picture` or `default`."""
        self._tower, self._port = os.openpty()
        tty.setraw(self._port)
        module = (
            ["scripts.trials.benchmark.table"]
            if kind == "table"
            else ["scripts.trials.benchmark.yardstick", kind]
        )
        command = [sys.executable, "-m", *module, str(folder), os.ttyname(self._port)]
        began = time.monotonic()
        self._process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, bufsize=0)
        self._environment = environment
        self._rolls = self._unawaited_frames = 0
        self.launch_seconds = self._frame_that(lambda _frame: True).at - began
        self.motion: list[float] = []  # the cost of each frame of it
        self.work_in_motion = 0  # frames of motion that laid something out or rendered text

    def close(self) -> None:
        with self._process:
            self._process.kill()
        os.close(self._tower)
        os.close(self._port)

    def roll(self, chance: random.Random) -> float:
        """Seconds from the line's last byte to its frame. It is never a 7, so Hilda is called each time."""
        first = chance.randint(1, 6)
        second = chance.choice([face for face in range(1, 7) if first + face != 7])
        time.sleep(chance.uniform(0.1, 0.2))  # at no fixed point of the window's loop
        self._rolls += 1
        sent = time.monotonic()
        os.write(self._tower, f"ROLL {first} {second}\n".encode())
        shown = frame = self._frame_that(lambda frame: frame.rolls == self._rolls)
        while frame.moving:
            before, frame = frame, self._frame_that(lambda _frame: True)
            self.motion.append(frame.cost)
            self.work_in_motion += frame.work != before.work
        return shown.at - sent

    def next_roll_shown_at(self) -> float:
        """For a roll from another source than the tower."""
        self._rolls += 1
        return self._frame_that(lambda frame: frame.rolls == self._rolls).at

    @property
    def pid(self) -> int:
        return self._process.pid

    def touches(self, count: int, chance: random.Random) -> list[float]:
        """Seconds from each touch to the frame that shows it."""
        self._point_at(*MUTE_BUTTON)
        with closing(Finger(self._environment["DISPLAY"])) as finger:
            return [self._touch(finger, chance) for _ in range(count)]

    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self._process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def work_so_far(self) -> tuple[float, int]:
        """The seconds of processor time that it has used, and the frames that it has drawn."""
        self._unawaited_frames += sum(1 for _frame in iter(lambda: self._next_frame(0), None))
        return cpu_seconds(self._process.pid), self._unawaited_frames

    def tap(self, x: int, y: int) -> float:
        """Tap there, and return the seconds of processor time until the second copy is written."""
        self._point_at(x, y)
        with closing(Finger(self._environment["DISPLAY"])) as finger:
            before = self.work_so_far()[0]
            finger.set(down=True)
            finger.set(down=False)
            time.sleep(0.35)
            return self.work_so_far()[0] - before

    def _point_at(self, x: int, y: int) -> None:
        window = self._xdotool("search", "--sync", "--onlyvisible", "--pid", self._process.pid).split()[0]
        self._xdotool("windowfocus", "--sync", window, "mousemove", "--window", window, x, y)
        time.sleep(0.5)  # SDL drops a click that comes with the focus

    def _touch(self, finger: Finger, chance: random.Random) -> float:
        time.sleep(chance.uniform(0.3, 0.35))  # any sooner would be a bounce
        landed = time.monotonic()
        finger.set(down=True)
        shown = self._frame_that(lambda frame: bool(frame.pressed))
        finger.set(down=False)
        self._frame_that(lambda frame: not frame.pressed)
        return shown.at - landed

    def _xdotool(self, *words: object) -> str:
        return subprocess.check_output(
            ["xdotool", *map(str, words)], env=self._environment, text=True, timeout=60
        )

    def _frame_that(self, is_wanted: Callable[[Frame], bool]) -> Frame:
        while frame := self._next_frame(60):
            if is_wanted(frame):
                return frame
        raise SystemExit("The frame never came.")

    def _next_frame(self, patience: float) -> Frame | None:
        assert self._process.stdout
        if not select.select([self._process.stdout], [], [], patience)[0]:
            return None
        return Frame(*map(float, self._process.stdout.readline().split()))
