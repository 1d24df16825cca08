"""Plays many short evenings, and stops at the first fault."""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from scripts.trials.monkey.judge import Fault
from scripts.trials.monkey.monkey import play

STEPS_AN_EVENING = 1000


def main(steps: int = 100_000, first_seed: int = 1) -> int:
    seen: Counter[str] = Counter()
    for seed, done in enumerate(range(0, steps, STEPS_AN_EVENING), first_seed):
        with tempfile.TemporaryDirectory() as folder:
            try:
                seen += play(Path(folder), seed, min(STEPS_AN_EVENING, steps - done))
            except Fault as fault:
                print(f"Seed {seed}: {fault}")
                return 1
    print(f"{steps} steps, no fault.", ", ".join(f"{name}: {count}" for name, count in seen.most_common()))
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3])))
