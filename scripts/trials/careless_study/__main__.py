"""Counts missed calls: python -m scripts.trials.careless_study [--against CHECKOUT] [SEED ...]"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import msgspec

from scripts.trials.careless_study.habits import TABLES
from scripts.trials.careless_study.score import Case, Score, score
from scripts.trials.careless_study.summary import markdown


def cases(seeds: list[int]) -> list[Case]:
    return [
        Case(habits, has_board, players, seed)
        for habits in TABLES
        for has_board in (False, True)
        for players in (3, 4, 5, 6)
        for seed in seeds
    ]


def scores_of(checkout: Path, seeds: list[int]) -> list[Score]:
    """This study, played on the app of another checkout."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(__file__).parent, Path(folder, "scripts/trials/careless_study"))
        for package in ("companion", "hardware", "kivy_ui"):
            Path(folder, package).symlink_to(checkout.resolve() / package, target_is_directory=True)
        command = [sys.executable, "-m", "scripts.trials.careless_study", "--json", *map(str, seeds)]
        printed = subprocess.check_output(command, cwd=folder, env=os.environ | {"PYTHONPATH": folder})
    return msgspec.json.decode(printed, type=list[Score])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=[1, 2])
    parser.add_argument("--against", type=Path, help="a checkout of an earlier release")
    parser.add_argument("--json", action="store_true", help="print each game's score")
    args = parser.parse_args()
    if args.against and not (args.against / "kivy_ui").is_dir():
        parser.error(f"{args.against} is no checkout of this project")
    scores = {case: score(case) for case in cases(args.seeds)}
    if args.json:
        print(msgspec.json.encode(list(scores.values())).decode())
        return
    earlier = dict(zip(scores, scores_of(args.against, args.seeds), strict=True)) if args.against else None
    print(*markdown(scores, earlier), sep="\n")


if __name__ == "__main__":
    main()
