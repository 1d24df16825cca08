"""What a room's light and a cheap camera do to a picture."""

import cv2
import numpy as np
from numpy.random import Generator

from scripts.training.rendering.die import darken
from scripts.training.rendering.ground import Size, noise
from scripts.training.rendering.view import Array


def room_light(chance: Generator, size: Size, unevenness: float) -> Array:
    """To multiply a picture with: uneven, tinted, and perhaps with somebody's shadow."""
    field = np.exp(noise(chance, size, max(size) / chance.uniform(1, 3)) * unevenness * chance.random())
    warmth = chance.normal(0.08, 0.14)
    light = field[..., None] * np.array([1 - warmth, 1 + chance.normal(0, 0.04), 1 + warmth], np.float32)
    if chance.random() < 0.35:
        outline = (chance.random(2) + chance.normal(0, 0.4, (4, 2))) * size
        darken(light, outline, chance.uniform(0.2, min(0.75, 0.3 + unevenness)), chance.uniform(1, 12))
    return np.asarray(light)


def glare(size: Size, place: Array, radii: Array, strength: float) -> Array:
    """How much of each pixel a lamp's reflection washes out."""
    x, y = (np.exp(-(((np.arange(size[axis]) - place[axis]) / radii[axis]) ** 2)) for axis in (0, 1))
    return np.asarray(np.minimum(1, strength * np.outer(y, x)), np.float32)


def to_bytes(picture: Array) -> Array:
    return cv2.convertScaleAbs(np.maximum(picture, 0), alpha=255)


def smeared(picture: Array, movement: Array) -> Array:
    length = int(np.abs(movement).max()) // 2 * 2 + 1
    kernel = np.zeros((length, length), np.float32)
    ends = [np.rint(length // 2 + side * movement / 2).astype(int).tolist() for side in (-1, 1)]
    cv2.line(kernel, ends[0], ends[1], (1,))
    return cv2.filter2D(picture, -1, kernel / kernel.sum())


def developed(chance: Generator, picture: Array, die_pixels: float) -> Array:
    """Through any camera, good or bad."""
    size = picture.shape[1::-1]
    exposure = np.exp(chance.normal(-0.1, 0.3)) * (0.35 if chance.random() < 0.1 else 1)
    picture = np.clip(picture * np.float32(exposure), 0, 1.05)
    picture = cv2.pow(picture, float(np.exp(chance.normal(0, 0.22))))
    if chance.random() < 0.25:  # haze
        picture = picture * np.float32(chance.uniform(0.5, 0.9)) + np.float32(chance.uniform(0, 0.2))
    picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + die_pixels * 0.05 * chance.random() ** 2)
    if chance.random() < 0.1:
        picture = smeared(picture, chance.normal(0, die_pixels * 0.05, 2))
    grain = np.dstack([noise(chance, (size[0], size[1]), chance.uniform(1, 2))] * 3)
    picture += grain * np.float32(0.045 * chance.random() ** 2 * min(1, exposure + 0.1))
    if chance.random() < 0.3:  # sharpened
        picture += (picture - cv2.GaussianBlur(picture, (0, 0), 1.5)) * np.float32(chance.uniform(0.3, 1.5))
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(chance.integers(45, 98))]
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", to_bytes(picture), quality)[1], cv2.IMREAD_COLOR))
