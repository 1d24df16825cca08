"""Measures each subject in turn, round after round, and prints the ratios."""

import argparse
import compileall
import random
import shutil
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median, quantiles

from scripts.dev.virtual_display import virtual_display
from scripts.trials.benchmark.many_games import compare_few_and_many, store_games
from scripts.trials.benchmark.subject import Subject

# A name, its kind, the rolls of its open game, and its other stored games.
SUBJECTS = (
    ("label", "label", 0, 0),
    ("picture", "picture", 0, 0),
    ("new", "table", 0, 0),
    ("long", "table", 1000, 500),
)
LAUNCHES, ROLLS, TOUCHES = 4, 40, 20  # of each subject, in each round
IDLE_SECONDS = 60

Samples = dict[tuple[str, str], list[float]]


def measure(root: Path, rounds: int, display: dict[str, str]) -> Samples:
    samples: Samples = defaultdict(list)
    for name, _kind, rolls, earlier in SUBJECTS:
        store_games(root / name, rolls, earlier)
    for run in range(rounds * LAUNCHES):
        for name, kind, _rolls, _earlier in SUBJECTS:
            folder = shutil.copytree(root / name, root / "run")
            with closing(Subject(kind, folder, display)) as subject:
                samples[name, "launch"].append(subject.launch_seconds * 1000)
                if run % LAUNCHES == 0:
                    _measure_at_length(subject, name, random.Random(run), samples)
            shutil.rmtree(folder)
    _measure_idle(root, display, samples)
    return samples


def _measure_idle(root: Path, display: dict[str, str], samples: Samples) -> None:
    """Run the windows side by side for a minute, so that each meets the same machine."""
    with ExitStack() as running:
        subjects = {
            name: running.enter_context(
                closing(Subject(kind, shutil.copytree(root / "new", root / f"idle-{name}"), display))
            )
            for name, kind in (
                ("new", "table"),
                ("label", "label"),
                ("picture", "picture"),
                ("default", "default"),
            )
        }
        time.sleep(15)  # for the port to open, the store to check itself and the calls to be prepared
        before = {name: subject.work_so_far() for name, subject in subjects.items()}
        time.sleep(IDLE_SECONDS)
        for name, subject in subjects.items():
            cpu_seconds, frames = subject.work_so_far()
            samples[name, "cpu"].append(100 * (cpu_seconds - before[name][0]) / IDLE_SECONDS)
            samples[name, "frames"].append(frames - before[name][1])


def _measure_at_length(subject: Subject, name: str, chance: random.Random, samples: Samples) -> None:
    time.sleep(4)  # for the port to open, and the store to check itself
    samples[name, "latency"] += [subject.roll(chance) * 1000 for _ in range(ROLLS)]
    samples[name, "motion"] += [seconds * 1000 for seconds in subject.motion]
    samples[name, "work"].append(subject.work_in_motion)
    samples[name, "memory"].append(subject.megabytes())
    samples[name, "touch"] += [seconds * 1000 for seconds in subject.touches(TOUCHES, chance)]


def print_table(samples: Samples) -> None:
    def row(*cells: str) -> None:
        print("|", " | ".join(cells), "|")

    def ratio(title: str, kind: str, unit: str, target: float) -> None:
        mine, label, picture = (median(samples[name, kind]) for name in ("new", "label", "picture"))
        verdict = f"{target}x" if round(mine / picture, 2) <= target else f"{target}x, **missed**"
        row(
            title,
            *(f"{value:.1f} {unit}" for value in (mine, label, picture)),
            f"{mine / label:.2f}x",
            f"{mine / picture:.2f}x",
            verdict,
        )

    def count(title: str, kind: str) -> None:
        mine, label, picture = (f"{sum(samples[name, kind]):.0f}" for name in ("new", "label", "picture"))
        row(title, mine, label, picture, "", "", "0" if mine == "0" else "0, **missed**")

    row("", "Table", "Label", "Picture", "Against the label", "Against the picture", "Target")
    print("|---" * 7 + "|")
    ratio("Serial byte to a call's first frame", "latency", "ms", 1.4)
    mine, label, picture = (
        quantiles(samples[name, "latency"], n=20)[-1] for name in ("new", "label", "picture")
    )
    verdict = "+17 ms" if mine - picture <= 17 else "+17 ms, **missed**"
    slowest = (f"{value:.1f} ms" for value in (mine, label, picture))
    row(
        "The same, 95th percentile", *slowest, f"{mine - label:+.1f} ms", f"{mine - picture:+.1f} ms", verdict
    )
    ratio("Touch to the pressed look", "touch", "ms", 1.5)
    ratio("A frame of motion", "motion", "ms", 1.4)
    count("Frames of motion with layout or new text", "work")
    ratio("Launch to a resumed table", "launch", "ms", 1.3)
    ratio("Memory", "memory", "MB", 1.14)
    count("Idle frames", "frames")
    mine, default, picture = (samples[name, "cpu"][0] for name in ("new", "default", "picture"))
    print(
        f"\nIdle for a minute: {mine:.2f}% of a core. That is {mine / default:.2f}x a Kivy window with its "
        f"default settings (target 1.0x), and {mine / picture:.2f}x the picture."
    )
    long_game = (
        f"{kind} {median(samples['long', kind]) / median(samples['new', kind]):.2f}x"
        for kind in ("latency", "memory", "launch")
    )
    print(f"\nThe long game, against the new one: {', '.join(long_game)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="each takes about 4 minutes")
    parser.add_argument("--folder", default=".", help="on the disk that is to be measured")
    parser.add_argument("--only", choices=("yardsticks", "many-games"))
    args = parser.parse_args()
    for package in ("companion", "hardware", "kivy_ui", "scripts"):  # as an install does
        compileall.compile_dir(Path(__file__).parents[3] / package, quiet=1)
    with virtual_display() as display, tempfile.TemporaryDirectory(dir=args.folder) as root:
        if args.only != "many-games":
            print_table(measure(Path(root), args.rounds, display))
        if args.only != "yardsticks":
            print(*compare_few_and_many(Path(root), args.rounds, display), sep="\n")


if __name__ == "__main__":
    main()
