"""What the two nets are shown. Training goes through the same functions."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]  # height x width x (blue, green, red), in bytes

# The finder marks each die whose edge is in this range, on a grid of such cells.
FINDER_EDGES = (15.0, 36.0)
FINDER_EDGE = math.sqrt(FINDER_EDGES[0] * FINDER_EDGES[1])
CELL = 8
PATCH = 112  # the side of the pictures that it learns on

# The reader is shown one die, in the middle of a square.
SQUARE = 48
EDGE_IN_SQUARE = 26.0
NO_DIE, HIDDEN = 0, 7  # its classes, beside 1 to 6


def for_the_finder(picture: Picture) -> NDArray[np.float32]:
    """Each place relative to its surroundings, so that a die in a shadow looks like one in the light."""
    colours = picture.astype(np.float32)
    colours -= cv2.blur(colours, (41, 41))
    contrast = cv2.blur(cv2.cvtColor(np.abs(colours), cv2.COLOR_BGR2GRAY), (41, 41))
    return np.ascontiguousarray(colours.transpose(2, 0, 1) / (1.5 * contrast + 4), np.float32)


def to_square(x: float, y: float, edge: float, angle: float) -> NDArray[np.float64]:
    """The map from a picture to the reader's square."""
    cos, sin = (EDGE_IN_SQUARE / edge * part(angle) for part in (math.cos, math.sin))
    middle = (SQUARE - 1) / 2
    return np.array([[cos, -sin, middle - cos * x + sin * y], [sin, cos, middle - sin * x - cos * y]])


def cut_square(picture: Picture, mapping: NDArray[np.float64]) -> Picture:
    """At twice the size first, since a warp does not average what it shrinks."""
    doubled = mapping * 2 + [[0, 0, 0.5], [0, 0, 0.5]]
    large = cv2.warpAffine(picture, doubled, (2 * SQUARE, 2 * SQUARE), borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(large, (SQUARE, SQUARE), interpolation=cv2.INTER_AREA)


def for_the_reader(square: Picture) -> NDArray[np.float32]:
    """Relative to the die's own colour and contrast."""
    mean, spread = cv2.meanStdDev(square[10:-10, 10:-10])
    colours = (square.transpose(2, 0, 1) - mean[..., None].astype(np.float32)) / np.float32(spread.mean() + 3)
    return np.ascontiguousarray(np.clip(colours, -5, 5), np.float32)
