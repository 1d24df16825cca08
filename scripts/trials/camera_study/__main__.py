"""python -m scripts.trials.camera_study throws|desk|cost"""

import argparse
from collections import Counter
from collections.abc import Iterable
from statistics import median

import cv2

from hardware.camera.seeing.dice import Eyes
from scripts.trials.camera_study import cost, desk, throws
from scripts.trials.camera_study.cost import print_loads


def print_throws(rooms: range) -> None:
    """Names each fault as it is found, and then prints the totals."""
    cv2.setNumThreads(1)
    eyes, results = Eyes(), []
    for room in rooms:
        for index, result in enumerate(throws.play(eyes, room)):
            results.append(result)
            if result.outcome not in ("entered", "asked"):
                print(f"Room {room}, throw {index} ({result.kind}): {result.outcome}", flush=True)

    rows: list[list[object]] = []
    for kind in ("ordinary", *throws.AWKWARD):
        of_the_kind = [result for result in results if result.kind == kind]
        counts = Counter(result.outcome for result in of_the_kind)
        early = sum(result.asked_early for result in of_the_kind)
        rows.append([kind.capitalize(), counts.total(), *(counts[each] for each in throws.OUTCOMES), early])
    _print_table(["Kind", "Throws", *map(str.capitalize, throws.OUTCOMES), "Asked too early"], rows)

    rows = []
    for name in throws.DISTURBANCES:
        asked = [result.asked_needlessly for result in results if result.disturbance == name]
        rows.append([name.capitalize(), len(asked), sum(asked)])
    _print_table(["Between two throws", "Times", "Needless questions"], rows)


def _print_table(heads: list[str], rows: Iterable[list[object]]) -> None:
    print("\n|", " | ".join(heads), "|")
    print("|---" * len(heads) + "|")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|")


def print_cost() -> None:
    delays, reader, yardstick = cost.measure()
    print(f"Dice at rest to the call: median {median(delays):.2f} s, at most {max(delays):.2f} s")
    print_loads(reader, yardstick)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=["throws", "desk", "cost"])
    parser.add_argument("--rooms", type=int, nargs=2, default=[5000, 5100], metavar=("FIRST", "END"))
    args = parser.parse_args()
    if args.study == "throws":
        print_throws(range(*args.rooms))
    elif args.study == "desk":
        print(dict(desk.score(Eyes(), range(*args.rooms))))
    else:
        print_cost()
