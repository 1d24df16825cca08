"""One tray under one camera, in a living room's light."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from scripts.training.rendering import ground, optics
from scripts.training.rendering.die import Die, Light
from scripts.training.rendering.hand import Hand
from scripts.training.rendering.looks import colour
from scripts.training.rendering.still import draw_dice
from scripts.training.rendering.view import Array, View

GRAINS = 7  # patterns of noise, taken in turn


class Room:
    """Unless it is given, a die is a 16th to an 11th of the picture's width. The camera leans up to 15°."""

    def __init__(self, chance: Generator, size: ground.Size, die_pixels: float = 0) -> None:
        self.size = size
        self.die_pixels = die_pixels or size[0] / chance.uniform(11, 16)
        self.view = View.of(size, self.die_pixels, chance.uniform(14, 26), chance.uniform(0, 0.26), 0)
        self.lamp = 1.0  # how bright it is now
        self._light = Light.any(chance)
        self._floor = self._tray(chance)
        self._field = optics.room_light(chance, size, 0.3) * np.float32(chance.uniform(0.6, 1))
        radii = self.die_pixels * chance.uniform(0.8, 3, 2)
        strength = chance.uniform(0.2, 0.55) * (chance.random() < 0.6)
        self._glare = cv2.merge([optics.glare(size, chance.random(2) * size, radii, strength)] * 3)
        self._blur = self.die_pixels * chance.uniform(0.008, 0.03)
        noise = chance.uniform(1, 6)
        shape = (GRAINS, size[1], size[0], 3)
        self._grains = np.rint(chance.standard_normal(shape, np.float32) * noise).astype(np.int8)
        self._frames = 0

    def somewhere(self, chance: Generator) -> Array:
        """A place on the floor where a whole die is in the picture."""
        margin = self.die_pixels * 1.2
        return self.view.under(chance.uniform(margin, np.array(self.size) - margin), height=0.5)

    def holds(self, die: Die) -> bool:
        pixel, margin = self.view.project(die.centre), self.die_pixels
        return bool((pixel > margin).all() and (pixel < np.array(self.size) - margin).all())

    def picture(self, dice: list[Die], hand: Hand | None = None, fingertip: Array | None = None) -> Array:
        """As the lens gives it, with no noise yet."""
        picture = self._floor.copy()
        draw_dice(picture, self.view, dice, self._light)
        if hand and fingertip is not None:
            hand.draw(picture, fingertip, self.die_pixels)
        picture *= self._field
        picture += (1.1 - picture) * self._glare
        return cv2.GaussianBlur(cv2.convertScaleAbs(picture, alpha=255 * self.lamp), (0, 0), self._blur)

    def with_noise(self, picture: Array) -> Array:
        self._frames += 1
        return cv2.add(picture, self._grains[self._frames % GRAINS], dtype=cv2.CV_8U)

    def _tray(self, chance: Generator) -> Array:
        """Mostly lined with blue or green felt, as the manual advises. Otherwise any table will do."""
        if chance.random() < 0.3:
            return ground.any_ground(chance, self.size, self.die_pixels)
        shade = colour(chance.uniform(0.3, 0.65), chance.uniform(0.4, 0.9), chance.uniform(0.2, 0.6))
        floor = ground.felt(chance, self.size, shade)
        wood = colour(0.08, 0.5, chance.uniform(0.4, 0.9)).tolist()
        cv2.rectangle(floor, (0, 0), self.size, wood, math.ceil(self.die_pixels * 0.6))
        return floor
