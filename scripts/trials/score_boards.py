"""Scores the reading of boards on labelled photos: python -m scripts.trials.score_boards FOLDER [PATTERN...]

A pattern, such as 'one-source/*', chooses among the files. docs/board-camera.md describes the labels.
"""

import argparse
import cmath
import math
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from fnmatch import fnmatch
from pathlib import Path

from companion.errors import UserError
from hardware.camera.board.nets import BoardNets
from hardware.camera.board.still import look
from hardware.camera.island import centre_of, tip_of
from hardware.camera.seeing.files import load_picture
from hardware.camera.sight import Sight
from scripts.trials.board_labels import Label, read_labels

Turn = Callable[[complex], complex]  # from a point of a sight to the same point of its label, rounded
COLUMNS = {
    "Boards found": ("found", "photos"),
    "Hexes right": ("hexes right", "hexes"),
    "Hexes marked": ("marked", "found"),
    "Boards wrong in silence": ("silently wrong", "photos"),
    "Robbers found": ("robbers found", "robbers"),
    "Robbers wrong": ("robbers wrong", "photos"),
    "Buildings found": ("buildings found", "buildings"),
    "Sure buildings false": ("false", "sure buildings"),
    "Cities told apart": ("piece right", "buildings found"),
}


def _rounded(point: complex) -> complex:
    return complex(round(point.real / math.sqrt(0.75)), round(2 * point.imag))


def best_turn(sight: Sight, label: Label) -> Turn:
    """The turn at which most terrains and numbers agree."""
    wanted = {_rounded(centre_of(one.hex)): one for one in label.hexes}
    own, other = (
        sum(centre_of(one.hex) for one in hexes) / len(hexes) for hexes in (sight.hexes, label.hexes)
    )

    def by(sixths: int) -> Turn:
        return lambda point: _rounded((point - own) * cmath.rect(1, sixths * math.pi / 3) + other)

    def agreement(turn: Turn) -> int:
        pairs = ((seen, wanted.get(turn(centre_of(seen.hex)))) for seen in sight.hexes)
        return sum(
            1 + (seen.terrain == true.terrain) + (seen.number == true.number) for seen, true in pairs if true
        )

    return max(map(by, range(6)), key=agreement)


def outcomes(sight: Sight | None, label: Label) -> Iterator[tuple[str, str]]:
    """Each thing to count, with a remark if it is a fault. A board that is not found has all of it missed."""
    yield "photos", ""
    yield from [("hexes", "")] * len(label.hexes) + [("robbers", "")] * bool(label.robber)
    yield from [("buildings", "")] * len(label.buildings or ())
    if not sight:
        yield "not found", "no board"
        return
    yield "found", ""
    turn = best_turn(sight, label)
    yield from _hexes(sight, label, turn)
    robber = sight.pieces.robber if sight.pieces.is_robber_sure else None
    if robber and label.robber and turn(centre_of(robber)) == _rounded(centre_of(label.robber)):
        yield "robbers found", ""
    elif robber or label.robber:
        yield "robbers wrong" if robber else "robbers missed", f"robber {label.robber}"
    if label.buildings is not None:
        yield from _buildings(sight, label, turn)


def _hexes(sight: Sight, label: Label, turn: Turn) -> Iterator[tuple[str, str]]:
    wanted, is_silently_wrong = {_rounded(centre_of(one.hex)): one for one in label.hexes}, False
    for seen in sight.hexes:
        true = wanted.get(turn(centre_of(seen.hex)))
        if true and true.terrain in (None, seen.terrain) and true.number in (None, seen.number):
            yield "hexes right", ""
        else:
            is_silently_wrong |= seen.sure
            yield "hexes wrong", f"{true} read as {seen}"
        yield from [("marked", "")] * (not seen.sure)
    yield from [("silently wrong", "")] * is_silently_wrong


def _buildings(sight: Sight, label: Label, turn: Turn) -> Iterator[tuple[str, str]]:
    wanted = {_rounded(tip_of(one.corner)): one for one in label.buildings or ()}
    for seen in sight.pieces.buildings:
        yield from [("sure buildings", "")] * seen.sure
        place = turn(tip_of(seen.corner))
        if (true := wanted.get(place)) and true.colour == seen.colour:
            yield "buildings found", ""
            yield from [("piece right", "")] * (wanted.pop(place).piece == seen.piece)
        else:
            yield "false" if seen.sure else "false, and unsure", f"{true} read as {seen}"
    for missed in wanted.values():
        yield "buildings missed", str(missed)


def score(folder: Path, patterns: list[str]) -> dict[str, Counter[str]]:
    """The counts by source and view, by view, and in all."""
    nets, seconds = BoardNets(), []
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for label in read_labels(folder):
        if patterns and not any(fnmatch(label.file, pattern) for pattern in patterns):
            continue
        picture, began = load_picture(folder / label.file), time.process_time()
        sight = look(nets, picture)
        seconds.append(time.process_time() - began)
        for outcome, remark in outcomes(None if isinstance(sight, str) else sight, label):
            if remark:
                print(f"{label.file}: {outcome}: {remark}", file=sys.stderr)
            for group in (f"{label.source}, {label.view}", f"All, {label.view}", "All"):
                counts[group][outcome] += 1
    print(f"The slowest picture took {max(seconds, default=0):.1f} s of one core.", file=sys.stderr)
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("patterns", nargs="*")
    args = parser.parse_args()
    try:
        scores = score(args.folder, args.patterns)
    except (UserError, OSError) as error:
        sys.exit(str(error))
    print("| Photos | " + " | ".join(COLUMNS) + " |\n" + "|---" * (len(COLUMNS) + 1) + "|")
    for name, count in sorted(scores.items()):
        print(
            f"| {name} | "
            + " | ".join(f"{count[part]}/{count[whole]}" for part, whole in COLUMNS.values())
            + " |"
        )
