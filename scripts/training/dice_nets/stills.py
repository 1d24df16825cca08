"""The rendered pictures that the nets learn from, kept in a folder."""

import pickle
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from scripts.training.rendering.still import SIZE, Still, Truth, any_still
from scripts.training.rendering.view import Array

BATCH = 500
LEAST_CONTRAST = 14  # of a die's clearest pip, out of 255
UNSEEN = 2.0  # as a die's `hidden`


def render(folder: Path, batches: Iterable[int]) -> None:
    """A batch's number is its seed."""
    folder.mkdir(parents=True, exist_ok=True)
    for batch in batches:
        chance = np.random.default_rng(batch)
        stills = [any_still(chance) for _ in range(BATCH)]
        (folder / f"{batch}.pickle").write_bytes(pickle.dumps(stills))


def load(folder: Path) -> list[Still]:
    stills = [still for file in sorted(folder.glob("*.pickle")) for still in pickle.loads(file.read_bytes())]
    return [still._replace(dice=[_as_seen(still, die) for die in still.dice]) for still in stills]


def _as_seen(still: Still, die: Truth) -> Truth:
    """A die that cannot be made out must teach nothing, or the nets learn to see dice on a bare table."""
    face = cv2.getRectSubPix(still.picture, (max(2, round(die.pixels * 0.7)),) * 2, _inside(die.centre))
    pips = [cv2.getRectSubPix(still.picture, (2, 2), _inside(pip)).mean((0, 1)) for pip in die.pips]
    contrast = np.abs(np.array(pips) - np.median(face, (0, 1))).max()
    return die if contrast >= LEAST_CONTRAST else die._replace(hidden=UNSEEN)


def _inside(pixel: Array) -> list[float]:
    return [float(min(max(axis, 0), length - 1)) for axis, length in zip(pixel, SIZE, strict=True)]
