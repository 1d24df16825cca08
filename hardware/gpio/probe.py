"""Says what the app would find on the header, and claims no pin: python -m hardware.gpio.probe PIN...

It is a process of its own, since lgpio leaves a thread and a pipe behind.
"""

import subprocess
import sys
from tempfile import TemporaryDirectory

import msgspec

from hardware.gpio.back_end import has_lgpio, open_back_end


class Header(msgspec.Struct, frozen=True):
    back_end: str = ""  # such as LGPIO or Mock; none works if it is empty
    chip: int | None = None
    has_lgpio: bool = False
    taken: frozenset[int] = frozenset()


def probe(pins: set[int]) -> Header:
    """`taken` tells of these pins only."""
    command = [sys.executable, "-P", "-m", __name__, *map(str, pins)]
    try:
        with TemporaryDirectory() as folder:
            answer = subprocess.run(command, cwd=folder, capture_output=True, timeout=60, check=True)
    except (OSError, subprocess.SubprocessError):
        return Header()
    return msgspec.json.decode(answer.stdout.splitlines()[-1], type=Header)


def look_at(pins: set[int]) -> Header:
    if back_end := open_back_end():
        return Header(back_end.name, back_end.chip, has_lgpio(), frozenset(back_end.held_by_others(pins)))
    return Header(has_lgpio=has_lgpio())


if __name__ == "__main__":
    print(msgspec.json.encode(look_at(set(map(int, sys.argv[1:])))).decode())
