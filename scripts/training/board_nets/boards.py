"""The boards that the nets learn from, kept in a folder."""

import pickle
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from hardware.camera.board.flat import FINE, Flat, balanced
from hardware.camera.island import BASE, Corner, Hex, centre_of, tip_of
from scripts.training.board_nets.photos import art_of
from scripts.training.rendering.board.scene import BoardStill, Truth, any_still
from scripts.training.rendering.view import Array

BATCH = 250


class Board(NamedTuple):
    jpeg: bytes  # of the flat picture, balanced
    origin: complex
    truth: Truth
    # The share of each that a hand or a card covers, and of each numeral that anything hides:
    hexes_covered: dict[Hex, float]
    corners_covered: dict[Corner, float]
    numerals_hidden: dict[Hex, float]
    is_a_photo: bool

    def flat(self) -> Flat:
        picture = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR)
        assert picture is not None
        return Flat(picture, self.origin, FINE)


def render(folder: Path, batches: Iterable[int], fonts: Sequence[Path], photos: list[BoardStill]) -> None:
    """Render the batches. A batch's number is its seed."""
    folder.mkdir(parents=True, exist_ok=True)
    art = art_of(photos)
    for batch in batches:
        chance = np.random.default_rng(batch)
        boards = [board_of(any_still(chance, BASE, fonts, art)) for _ in range(BATCH)]
        (folder / f"{batch}.pickle").write_bytes(pickle.dumps(boards))


def load(folder: Path) -> list[Board]:
    return [board for file in sorted(folder.glob("*.pickle")) for board in pickle.loads(file.read_bytes())]


def board_of(still: BoardStill) -> Board:
    flat, truth, hidden, covered = still

    def share(mask: Array | None, point: complex, radius: float) -> float:
        pixel, reach = flat.pixel(point), round(radius * FINE)
        x, y = round(pixel.real), round(pixel.imag)
        return 0.0 if mask is None else float(mask[y - reach : y + reach, x - reach : x + reach].mean())

    either = None if hidden is None or covered is None else hidden | covered
    return Board(
        cv2.imencode(".jpg", balanced(flat, BASE).picture, [cv2.IMWRITE_JPEG_QUALITY, 96])[1].tobytes(),
        flat.origin,
        truth,
        {place: share(covered, centre_of(place), 0.6) for place in BASE.hexes},
        {corner: share(covered, tip_of(corner), 0.16) for corner in BASE.corners},
        {place: share(either, token.middle or 0j, 0.14) for place, token in truth.tokens.items()},
        is_a_photo=hidden is None,
    )
