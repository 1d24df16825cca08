"""Tells by its surroundings that something which looks like a die is none."""

import math

import cv2
import numpy as np

from hardware.camera.seeing.inputs import Picture
from hardware.camera.seeing.nets import Spot, inside

EDGE = 12  # in pixels, at which a thing is compared with its neighbours
ALIKE = 0.62  # the least correlation
NEIGHBOURS = 0.85, 1.8  # how far they are, in edges
COLOURFUL, COLOURLESS = 0.45, 0.3  # as saturations


def is_one_of_many(picture: Picture, spot: Spot) -> bool:
    """Whether two others just like it lie right beside it, as with the keys of a keyboard."""
    side, own = 5 * EDGE, round(1.3 * EDGE)
    around = cv2.resize(_patch(picture, spot, 5), (side, side), interpolation=cv2.INTER_AREA)
    grey, first = cv2.cvtColor(around, cv2.COLOR_BGR2GRAY), (side - own) // 2
    likeness = cv2.matchTemplate(grey, grey[first : first + own, first : first + own], cv2.TM_CCOEFF_NORMED)
    is_a_peak = (likeness > ALIKE) & (likeness == cv2.dilate(likeness, np.ones((EDGE - 1,) * 2, np.uint8)))

    def contrast(top: int, left: int) -> float:
        return float(grey[top : top + own, left : left + own].std())

    beside = [
        (top, left)
        for top, left in np.argwhere(is_a_peak).tolist()
        if NEIGHBOURS[0] < math.hypot(top - first, left - first) / EDGE < NEIGHBOURS[1]
    ]
    least_contrast = contrast(first, first) / 2  # a bare table has none
    return sum(contrast(*place) > least_contrast for place in beside) >= 2


def is_red_or_yellow(picture: Picture, spot: Spot) -> bool:
    blue, green, red = _colour(picture, spot)
    return red > 0.85 * green and blue < (1 - COLOURFUL) * red


def is_colourless(picture: Picture, spot: Spot) -> bool:
    """Whether it is grey or black. A dark thing takes on the tint of the light."""
    colour = _colour(picture, spot)
    return max(colour) - min(colour) < COLOURLESS * max(*colour, 90)


def _colour(picture: Picture, spot: Spot) -> list[float]:
    return [float(part) for part in np.median(_patch(picture, spot, 0.75), (0, 1))]


def _patch(picture: Picture, spot: Spot, edges: float) -> Picture:
    side = max(2, round(edges * spot.edge))
    return cv2.getRectSubPix(picture, (side, side), inside(picture, spot.x, spot.y))
