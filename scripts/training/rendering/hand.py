"""A hand, from above."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from scripts.training.rendering.looks import colour
from scripts.training.rendering.view import Array

SHRUNK = 3  # it is near the lens and out of focus, so it is drawn small


class Hand(NamedTuple):
    skin: Array
    comes_from: float  # an angle in the picture
    fingers: tuple[tuple[float, float], ...]  # the angle and the length of each

    @classmethod
    def any(cls, chance: Generator) -> "Hand":
        skin = colour(chance.uniform(0.02, 0.08), chance.uniform(0.25, 0.6), chance.uniform(0.3, 0.9))
        fan = chance.uniform(0.1, 0.3)
        fingers = [(fan * finger, chance.uniform(3.5, 5.5)) for finger in (0, 1, 2, 3, -3)]
        return cls(skin, chance.uniform(0, math.tau), ((0.0, 5.5), *fingers[1:]))

    def draw(self, picture: Array, fingertip: Array, die_pixels: float) -> Array:
        """Returns how much of each pixel it covers."""
        height, width = picture.shape[:2]
        scale = die_pixels / SHRUNK
        mask = np.zeros((height // SHRUNK, width // SHRUNK), np.float32)
        back = np.array([math.cos(self.comes_from), math.sin(self.comes_from)])
        palm = fingertip / SHRUNK + back * 5.5 * scale

        def limb(to: Array, thickness: float) -> None:
            cv2.line(
                mask,
                palm.astype(int).tolist(),
                to.astype(int).tolist(),
                (1,),
                max(1, round(thickness * scale)),
            )

        limb(palm + back * 30 * scale, 3.8)
        for angle, length in self.fingers:
            pointing = self.comes_from + math.pi + angle
            limb(palm + np.array([math.cos(pointing), math.sin(pointing)]) * length * scale, 1.0)
        soft = cv2.blur(mask, (max(2, round(scale * 0.8)),) * 2)
        shift = np.array([[1, 0, scale * 0.8], [0, 1, scale * 0.5]])
        shadow = cv2.warpAffine(cv2.blur(soft, (round(scale) + 1,) * 2), shift, mask.shape[::-1])
        cover = cv2.blur(mask, (2, 2))
        skin = (cover * (0.35 + 0.65 * soft))[..., None] * self.skin
        picture *= cv2.resize((1 - 0.4 * shadow) * (1 - cover), (width, height))[..., None]
        picture += cv2.resize(skin, (width, height))
        return cv2.resize(cover, (width, height))
