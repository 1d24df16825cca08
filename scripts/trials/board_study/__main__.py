"""python -m scripts.trials.board_study games|sequences|resolution|cost"""

import argparse
import sys
from collections import Counter
from pathlib import Path

import cv2

from hardware.camera.board.nets import BoardNets
from hardware.camera.island import ISLANDS
from hardware.camera.seeing.dice import Eyes
from scripts.trials.board_study import cost, games, resolution, sequences
from scripts.trials.camera_study.cost import print_loads

FIRST_SEED = 10_000  # these are kept out of all tuning
HEIGHTS, FILMS = (360, 480, 720, 864), 10


def played(seeds: range) -> Counter[str]:
    nets, counts = BoardNets(), Counter[str]()
    for seed in seeds:
        game = games.play(nets, seed)
        print(seed, dict(game.counts), *game.remarks, sep="\n  ", file=sys.stderr, flush=True)
        counts += game.counts + Counter(games=1)
        if game.has_moulded_pieces:
            counts.update({"moulded games": 1, "questions in moulded games": game.counts["questions"]})
        counts["games with over five questions"] += game.counts["questions"] > 5
    return counts


def print_resolutions(seeds: range) -> None:
    nets, eyes = BoardNets(), Eyes()
    for height in HEIGHTS:
        for island in ISLANDS:
            scores = (resolution.score(nets, eyes, island, height, seed) for seed in seeds[:FILMS])
            print(
                f"{height} pixels, {len(island.hexes)} hexes:", dict(sum(scores, Counter[str]())), flush=True
            )


def print_cost() -> None:
    seconds, reader, yardstick = cost.measure()
    print(f"From asking for the board to having it: {seconds:.2f} s")
    print_loads(reader, yardstick)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=["games", "sequences", "resolution", "cost"])
    parser.add_argument("folder", type=Path, nargs="?", default=".", help="of labelled photos, for sequences")
    parser.add_argument("pattern", nargs="?", default="*", help="which of those")
    parser.add_argument(
        "--seeds", type=int, nargs=2, default=[FIRST_SEED, FIRST_SEED + 50], metavar=("FIRST", "END")
    )
    args = parser.parse_args()
    cv2.setNumThreads(1)
    if args.study == "cost":
        print_cost()
    elif args.study == "resolution":
        print_resolutions(range(*args.seeds))
    elif args.study == "games":
        print(dict(played(range(*args.seeds))))
    else:
        print(dict(sequences.score(BoardNets(), args.folder, args.pattern)))
