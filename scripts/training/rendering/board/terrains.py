"""The pictures on the hexes, made up from noise in each terrain's usual colours."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from hardware.camera.board.flat import FINE
from hardware.camera.island import Terrain
from scripts.training.rendering.ground import noise
from scripts.training.rendering.looks import colour
from scripts.training.rendering.view import Array

SIDE = 2 * FINE + 8  # of a hex's square picture
SIZE = SIDE, SIDE
# The least and greatest hue, saturation and value of each terrain's main colour, and its contrast.
_LOOKS = {
    "forest": ((0.19, 0.4), (0.45, 0.85), (0.2, 0.46), 0.45),
    "hills": ((0.02, 0.075), (0.5, 0.88), (0.48, 0.82), 0.26),
    "pasture": ((0.19, 0.31), (0.5, 0.85), (0.58, 0.8), 0.07),
    "fields": ((0.105, 0.15), (0.62, 0.92), (0.72, 0.94), 0.13),
    "mountains": ((0.55, 1.08), (0.03, 0.25), (0.4, 0.62), 0.32),
    "desert": ((0.095, 0.135), (0.33, 0.58), (0.68, 0.86), 0.06),
    "sea": ((0.53, 0.63), (0.5, 0.98), (0.55, 0.95), 0.07),
}


def main_colour(chance: Generator, terrain: str) -> Array:
    hue, saturation, value, _contrast = _LOOKS[terrain]
    return colour(chance.uniform(*hue), chance.uniform(*saturation), chance.uniform(*value))


def any_art(chance: Generator, terrain: Terrain) -> Array:
    """A square of bytes, of which a hex shows the middle."""
    base, contrast = main_colour(chance, terrain), _LOOKS[terrain][3] * chance.uniform(0.5, 1.3)
    grain = chance.uniform(2.5, 7)
    stretch = chance.uniform(1, 4) if terrain in ("mountains", "desert", "hills") else 1
    relief = 0.6 * noise(chance, SIZE, grain, grain * stretch) + 0.6 * noise(chance, SIZE, grain * 4)
    tint = noise(chance, SIZE, 20)[..., None] * chance.normal(0, 0.035, 3).astype(np.float32)
    art = cv2.convertScaleAbs(np.maximum(base * (1 + contrast * relief)[..., None] + tint, 0), alpha=255)
    {"forest": _trees, "pasture": _sheep, "fields": _furrows, "mountains": _peaks, "hills": _pit}.get(
        terrain, _dunes
    )(chance, art, base * 255)
    return np.asarray(cv2.GaussianBlur(art, (0, 0), chance.uniform(0.4, 0.9)))


def _spot(chance: Generator) -> Array:
    return chance.uniform(0.15, 0.85, 2) * SIDE


def _disc(art: Array, place: Array, radius: float, shade: Array) -> None:
    cv2.circle(art, place.astype(int).tolist(), round(radius), shade.tolist(), -1, cv2.LINE_AA)


def _patch(chance: Generator, place: Array, size: float) -> Array:
    outline: Array = cv2.convexHull((place + chance.normal(0, size, (6, 2))).astype(np.int32))
    return outline


def _trees(chance: Generator, art: Array, base: Array) -> None:
    size, autumn = chance.uniform(2, 6), np.array([40, 110, 150])
    for _tree in range(chance.integers(20, 90)):
        place, shade = _spot(chance), autumn if chance.random() < 0.04 else base * chance.uniform(0.8, 1.7)
        _disc(art, place + size / 2, size, base * 0.4)
        _disc(art, place, size * chance.uniform(0.6, 1), shade)


def _sheep(chance: Generator, art: Array, base: Array) -> None:
    for _flock in range(chance.integers(0, 4)):
        middle, size = _spot(chance), chance.choice([0.6, 1, 1, 2.5])
        for _sheep in range(chance.integers(2, 20)):
            place = middle + chance.normal(0, 8, 2)
            _disc(art, place + 1, size, base * 0.5)
            _disc(art, place, size, np.array([200, 225, 225]))
    for shade in (np.array([200, 190, 140]), base * 0.5):  # a pond, and a bush
        if chance.random() < 0.5:
            cv2.fillConvexPoly(art, _patch(chance, _spot(chance), 3), shade.tolist(), cv2.LINE_AA)


def _furrows(chance: Generator, art: Array, base: Array) -> None:
    x, y = np.meshgrid(np.arange(SIDE, dtype=np.float32), np.arange(SIDE, dtype=np.float32))
    for _field in range(chance.integers(2, 6)):
        angle, mask = chance.uniform(0, math.pi), np.zeros(SIZE, np.uint8)
        shade = base * (np.array([0.75, 0.6, 0.68]) if chance.random() < 0.4 else chance.uniform(0.9, 1.1))
        stripes = np.sin((x * math.cos(angle) + y * math.sin(angle)) * chance.uniform(0.9, 2))
        cv2.fillConvexPoly(mask, _patch(chance, _spot(chance), 20), (1,))
        field = (1 + chance.uniform(0.04, 0.16) * stripes)[..., None] * shade.astype(np.float32)
        cv2.copyTo(cv2.convertScaleAbs(field), mask, art)
    middle = _spot(chance)
    for _sheaf in range(chance.integers(0, 20)):
        _disc(art, middle + chance.normal(0, 12, 2), 1.5, base * chance.choice([0.5, 1.1]))


def _peaks(chance: Generator, art: Array, base: Array) -> None:
    for _peak in range(chance.integers(5, 30)):
        shade = base * 0.55 if chance.random() < 0.5 else base * 0.4 + chance.uniform(110, 170)
        cv2.fillConvexPoly(
            art, _patch(chance, _spot(chance), chance.uniform(1.5, 5)), shade.tolist(), cv2.LINE_AA
        )


def _pit(chance: Generator, art: Array, base: Array) -> None:
    dark = np.zeros(SIZE, np.float32)
    cv2.fillConvexPoly(dark, _patch(chance, chance.normal(SIDE / 2, 8, 2), 18), (chance.uniform(0, 0.45),))
    art[:] = art * (1 - cv2.blur(dark, (7, 7)))[..., None]
    for _ledge in range(chance.integers(0, 14)):
        shade = base * chance.choice([0.55, 1.25])
        cv2.fillConvexPoly(art, _patch(chance, _spot(chance), 3), shade.tolist(), cv2.LINE_AA)


def _dunes(chance: Generator, art: Array, base: Array) -> None:
    for _dune in range(chance.integers(0, 9)):
        ridge = _spot(chance) + np.cumsum(chance.normal((7, 2), 2, (5, 2)), 0) - (18, 5)
        shade = base * chance.uniform(0.75, 0.92)
        cv2.polylines(art, [ridge.astype(np.int32)], False, shade.tolist(), 1, cv2.LINE_AA)
