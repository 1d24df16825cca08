"""Rendered pictures of the red and yellow dice by a keyboard, under a ring of light that flickers."""

import math
from collections import Counter
from collections.abc import Iterable

import numpy as np

from hardware.camera.seeing.dice import Eyes
from hardware.camera.seeing.still import judge
from scripts.training.rendering import desk, ground, optics
from scripts.training.rendering.die import Light
from scripts.training.rendering.film import Film
from scripts.training.rendering.still import draw_dice
from scripts.training.rendering.view import Array

SIZE, KEYBOARD = (640, 480), 170  # the keyboard has a strip of that width, beside the dice


def picture_of(seed: int) -> tuple[Array, tuple[int, ...]]:
    """A picture, and its dice from the lowest."""
    film = Film(seed, (SIZE[0] - KEYBOARD, SIZE[1]))
    chance, pixels, view = film.chance, film.room.die_pixels, film.room.view
    film.lay(*chance.integers(1, 7, 2).tolist())
    tray, beside = (ground.any_ground(chance, size, pixels) for size in (film.room.size, (KEYBOARD, SIZE[1])))
    desk.lay_keyboard(chance, beside, pixels)
    light, dice = desk.ring_of_light(chance, Light.any(chance), film.dice)
    draw_dice(tray, view, dice, light)
    middle = view.project(dice[0].centre) + chance.normal(0, pixels * 0.4, 2)
    tray += (1.1 - tray) * desk.mirrored_ring(chance, film.room.size, middle, pixels)[..., None]
    bands = desk.flicker(
        SIZE[1], pixels * chance.uniform(1, 6), chance.uniform(0.15, 0.45), chance.uniform(0, math.tau)
    )
    picture = (np.hstack([tray, beside]) * bands).astype(np.float32)
    return optics.developed(chance, picture, pixels / 2), tuple(sorted(die.value for die in dice))


def score(eyes: Eyes, seeds: Iterable[int]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for picture, dice in map(picture_of, seeds):
        reading = judge(eyes.look(picture), 2)
        unsure = "a third die" if reading.why == "count" and reading.seen > 2 else "unsure"
        counts["right" if reading.values == dice else "wrong" if reading.values else unsure] += 1
    return counts
