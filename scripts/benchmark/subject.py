"""One run of the table or of the bare window, seen from outside."""

import os
import random
import select
import subprocess
import sys
import time
import tty
from pathlib import Path


class Subject:
    def __init__(self, module: str, folder: Path, environment: dict[str, str]) -> None:
        self._tower, self._port = os.openpty()
        tty.setraw(self._port)
        command = [sys.executable, "-m", f"scripts.benchmark.{module}", str(folder), os.ttyname(self._port)]
        began = time.monotonic()
        self._process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, bufsize=0)
        self._rolls = 0
        self.launch_seconds = self._shown_at() - began

    def close(self) -> None:
        with self._process:
            self._process.kill()
        os.close(self._tower)
        os.close(self._port)

    def roll(self, chance: random.Random) -> float:
        """Seconds from the line's last byte to its frame. It is never a 7, so Hilda is called each time."""
        first = chance.randint(1, 6)
        second = chance.choice([face for face in range(1, 7) if first + face != 7])
        time.sleep(chance.uniform(0.15, 0.25))  # at no fixed point of the window's loop
        self._rolls += 1
        sent = time.monotonic()
        os.write(self._tower, f"ROLL {first} {second}\n".encode())
        return self._shown_at() - sent

    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self._process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def idle(self, settling: float, seconds: float) -> tuple[float, int]:
        """The share of a core used, and the frames drawn."""
        self._frames_in(settling)
        before = self._cpu_seconds()
        frames = self._frames_in(seconds)
        return (self._cpu_seconds() - before) / seconds, frames

    def _cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self._process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def _frames_in(self, seconds: float) -> int:
        time.sleep(seconds)
        return sum(1 for _frame in iter(lambda: self._next_frame(0), None))

    def _shown_at(self) -> float:
        while frame := self._next_frame(60):
            if frame[1] == self._rolls:
                return frame[0]
        raise SystemExit("The frame never came.")

    def _next_frame(self, patience: float) -> tuple[float, int] | None:
        assert self._process.stdout
        if not select.select([self._process.stdout], [], [], patience)[0]:
            return None
        at, rolls = self._process.stdout.readline().split()
        return float(at), int(rolls)
