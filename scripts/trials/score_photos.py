"""Scores the camera's reader on labelled photos: python -m scripts.trials.score_photos FOLDER

FOLDER/labels.jsonl has a line for each, such as {"file": "a/1.jpg", "dice": [3, 5], "view": "above"}.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

from hardware.camera.seeing.dice import Eyes
from hardware.camera.seeing.files import load_picture
from hardware.camera.seeing.still import judge

OUTCOMES = ("right", "unsure", "wrong")


def score(folder: Path) -> dict[str, Counter[str]]:
    """By the photos' own folder and view, by view, and in all. A photo with no dice must not show two."""
    eyes = Eyes()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for line in filter(str.strip, (folder / "labels.jsonl").read_text("utf-8-sig").splitlines()):
        label = json.loads(line)
        wanted, view = tuple(sorted(label["dice"])) or None, label.get("view", "any")
        verdict = judge(eyes.look(load_picture(folder / label["file"])), len(label["dice"]) or 2)
        outcome = "right" if verdict.values == wanted else "wrong" if verdict.values else "unsure"
        if outcome != "right":
            print(f"{outcome}: {label['file']} shows {wanted}, and gave {verdict}", file=sys.stderr)
        for group in (f"{Path(label['file']).parent}, {view}", f"All, {view}", "All"):
            counts[group][outcome] += 1
    return counts


if __name__ == "__main__":
    scores = score(Path(sys.argv[1]))
    print("| Photos | Right | Unsure | Wrong |\n|---|---|---|---|")
    for name, count in sorted(scores.items()):
        print(f"| {name} | " + " | ".join(str(count[outcome]) for outcome in OUTCOMES) + " |")
