"""Compares small patches of two flattened pictures of one board."""

import cv2
import numpy as np

from hardware.camera.board.flat import Flat
from hardware.camera.seeing.inputs import Picture

PATCH, SLACK = 13, 3  # in pixels: the side of what is compared, and how far it may have shifted
# The mean difference in a patch, as a logarithm of light. A white piece on a pale rim makes as little as 0.1.
CHANGED, FAINTLY = 0.11, 0.07


class Texture:
    """A flattened board with the slow changes of its light taken out."""

    def __init__(self, flat: Flat) -> None:
        light = np.log(cv2.blur(flat.picture, (2, 2)).astype(np.float32) + 16)
        self.flat, self._picture = flat, light - cv2.blur(light, (45, 45))

    def patch(self, point: complex, side: int = PATCH) -> Picture:
        pixel = self.flat.pixel(point)
        return cv2.getRectSubPix(self._picture, (side, side), (pixel.real, pixel.imag))

    def differs(self, point: complex, patch: Picture, by: float = CHANGED) -> bool:
        around = self.patch(point, PATCH + 2 * SLACK)
        return bool(cv2.matchTemplate(around, patch, cv2.TM_SQDIFF).min() > by**2 * patch.size)

    def has_changed(self, point: complex, since: "Texture") -> bool:
        return self.differs(point, since.patch(point))
