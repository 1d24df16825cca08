"""The rendered pictures that the nets learn from, kept in a folder."""

import pickle
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from scripts.rendering.still import Still, any_still

BATCH = 500


def render(folder: Path, batches: Iterable[int]) -> None:
    """A batch's number is its seed."""
    folder.mkdir(parents=True, exist_ok=True)
    for batch in batches:
        chance = np.random.default_rng(batch)
        stills = [any_still(chance) for _ in range(BATCH)]
        (folder / f"{batch}.pickle").write_bytes(pickle.dumps(stills))


def load(folder: Path) -> list[Still]:
    return [still for file in sorted(folder.glob("*.pickle")) for still in pickle.loads(file.read_bytes())]
