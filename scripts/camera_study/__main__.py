"""python -m scripts.camera_study throws|cost"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import median

import cv2

from scripts.camera_study import cost, throws


def print_throws(rooms: range) -> None:
    with ProcessPoolExecutor(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        counts = sum(pool.map(throws.count, rooms), Counter[str]())
    print("| Throws |", " | ".join(outcome.capitalize() for outcome in throws.OUTCOMES), "|")
    print("|---" * (len(throws.OUTCOMES) + 1) + "|")
    print(f"| {counts.total()} |", " | ".join(str(counts[outcome]) for outcome in throws.OUTCOMES), "|")


def print_cost() -> None:
    delays, reader, yardstick = cost.measure()
    print(f"Dice at rest to the call: median {median(delays):.2f} s, at most {max(delays):.2f} s")
    for title, mine, bare in zip(
        ("CPU on a still tray, %", "Peak memory, MB"), reader, yardstick, strict=True
    ):
        print(f"{title}: {mine:.1f}, against the yardstick's {bare:.1f} ({mine / bare:.2f}x)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=["throws", "cost"])
    parser.add_argument("--rooms", type=int, nargs=2, default=[3000, 3100], help="each has 20 throws")
    args = parser.parse_args()
    if args.study == "throws":
        print_throws(range(*args.rooms))
    else:
        print_cost()
