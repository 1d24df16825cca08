"""Measures each subject in turn, round after round, and prints the ratios."""

import argparse
import compileall
import random
import shutil
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from companion.rules import events as e
from companion.rules.timeline import Timeline
from companion.store.archive import Archive
from companion.store.record import encode
from scripts.benchmark.subject import Subject
from scripts.virtual_display import virtual_display

# A name, its module, the rolls of its open game, and its other stored games.
SUBJECTS = (("bare", "bare", 0, 0), ("new", "table", 0, 0), ("long", "table", 1000, 500))
PLAYERS = tuple(e.Seated(colour=colour) for colour in ("red", "blue", "white", "orange"))
LAUNCHES, ROLLS = 4, 50  # of each subject, in each round

Samples = dict[tuple[str, str], list[float]]


def store_games(folder: Path, rolls: int, earlier: int) -> None:
    chance = random.Random(1)
    folder.mkdir()
    (folder / "settings.toml").write_text("serial.same_throw_seconds = 0")
    with closing(Archive(folder, time.monotonic)) as archive:
        for length in [80] * earlier + [rolls]:
            game = Timeline(e.Start(e.FORMAT, PLAYERS, ("thorolf", "diara", "ryan", "kaja")))
            for count in range(length):
                dice = chance.randint(1, 6), chance.randint(1, 6)
                game.add(
                    e.Roll(dice, at="2030-01-01T20:00:00+00:00", source="tower", play_seconds=40.0 * count)
                )
            archive.save(archive.new_game(game, [encode(event) for event in game.events]))


def measure(root: Path, rounds: int, display: dict[str, str]) -> Samples:
    samples: Samples = defaultdict(list)
    for name, _module, rolls, earlier in SUBJECTS:
        store_games(root / name, rolls, earlier)
    for run in range(rounds * LAUNCHES):
        for name, module, _rolls, _earlier in SUBJECTS:
            folder = shutil.copytree(root / name, root / "run")
            with closing(Subject(module, folder, display)) as subject:
                samples[name, "launch"].append(subject.launch_seconds * 1000)
                if run % LAUNCHES == 0:
                    time.sleep(1)  # for the port to open
                    chance = random.Random(run)
                    samples[name, "latency"] += [subject.roll(chance) * 1000 for _ in range(ROLLS)]
                    samples[name, "memory"].append(subject.megabytes())
                    cpu, frames = subject.idle(settling=10, seconds=6)
                    samples[name, "cpu"].append(cpu * 100)
                    samples[name, "frames"].append(frames)
            shutil.rmtree(folder)
    return samples


def print_table(samples: Samples) -> None:
    def ratio(title: str, kind: str, unit: str, ours: str, yardstick: str, target: float) -> None:
        mine, other = median(samples[ours, kind]), median(samples[yardstick, kind])
        print(f"| {title} | {mine:.1f} {unit} | {other:.1f} {unit} | {mine / other:.2f}x | {target}x |")

    print("| | Table | Yardstick | Result | Target |\n|---|---|---|---|---|")
    ratio("Roll to frame, median", "latency", "ms", "new", "bare", 1.5)
    mine, other = (quantiles(samples[name, "latency"], n=20)[-1] for name in ("new", "bare"))
    print(
        "| Roll to frame, 95th percentile",
        f"| {mine:.1f} ms | {other:.1f} ms | {mine - other:+.1f} ms | +17 ms |",
    )
    ratio("Launch to a resumed table", "launch", "ms", "new", "bare", 1.5)
    ratio("Memory", "memory", "MB", "new", "bare", 1.2)
    ratio("Idle CPU", "cpu", "%", "new", "bare", 1.1)
    print(
        "| Idle frames | {:.0f} | {:.0f} | | 0 |".format(
            *(sum(samples[name, "frames"]) for name in ("new", "bare"))
        )
    )
    ratio("Long game: roll to frame", "latency", "ms", "long", "new", 1.1)
    ratio("Long game: memory", "memory", "MB", "long", "new", 1.1)
    ratio("Long game: launch", "launch", "ms", "long", "new", 1.2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4, help="each takes about 100 seconds")
    parser.add_argument("--folder", default=".", help="on the disk that is to be measured")
    args = parser.parse_args()
    for package in ("companion", "hardware", "kivy_ui", "scripts"):  # as an install does
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    with virtual_display() as display, tempfile.TemporaryDirectory(dir=args.folder) as root:
        print_table(measure(Path(root), args.rounds, display))


if __name__ == "__main__":
    main()
