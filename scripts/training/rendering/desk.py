"""What a tray on a desk has about it: a keyboard, a ring of light and a lamp that flickers."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from scripts.training.rendering.die import Die, Light
from scripts.training.rendering.ground import Size, Thing
from scripts.training.rendering.looks import any_colour, colour
from scripts.training.rendering.view import Array, direction

LEGENDS = "QWERTYUIOPASDFGHJKLZXCVBNM0123456789.,-+*=o'`^<>/"
KEY_PIXELS = 40  # as a key is drawn, before it is turned and shrunk


def lay_keyboard(chance: Generator, picture: Array, die_pixels: float) -> list[Thing]:
    """Draw part of a keyboard, and return its keys. Far off, a key with its legend looks much like a 1."""
    is_dark = chance.random() < 0.8
    cap = colour(chance.random(), chance.uniform(0, 0.25), chance.uniform(0.06, 0.3) if is_dark else 0.85)
    ink = (
        any_colour(chance, 0.6, 1) if chance.random() < 0.3 else np.full(3, chance.uniform(0.35, 1))
    ) * is_dark
    rows, columns, gap = int(chance.integers(1, 6)), int(chance.integers(2, 9)), int(chance.integers(2, 7))
    case = cap * chance.uniform(0.2, 0.9) if chance.random() < 0.8 else any_colour(chance)
    board = np.full(((rows + 1) * KEY_PIXELS, (columns + 1) * KEY_PIXELS, 3), case * 255, np.uint8)
    legend, shift, middles = chance.uniform(0.25, 0.6), chance.normal(0, 3, 2), []
    for row in range(rows):
        indent = chance.uniform(0.6, 1.4)
        for column in range(columns):
            middle = np.array([column + indent, row + 1]) * KEY_PIXELS
            for inset, shade in ((gap, 0.7), (gap + 2, 1.25), (gap + 4, 1)):
                first, last = (
                    (middle + side * (KEY_PIXELS / 2 - inset)).astype(int).tolist() for side in (-1, 1)
                )
                cv2.rectangle(board, first, last, (cap * shade * 255).tolist(), 4 if inset == gap else -1)
            start = (middle + shift + np.array([-10, 10]) * legend).astype(int).tolist()
            text, width = LEGENDS[chance.integers(len(LEGENDS))], int(chance.integers(1, 3))
            cv2.putText(
                board, text, start, cv2.FONT_HERSHEY_SIMPLEX, legend, (ink * 255).tolist(), width, cv2.LINE_AA
            )
            middles.append(middle)
    pitch, size = die_pixels * chance.uniform(0.8, 1.5), picture.shape[1::-1]
    placed = cv2.getRotationMatrix2D((0, 0), chance.uniform(0, 360), pitch / KEY_PIXELS)
    placed[:, 2] = chance.random(2) * size - placed[:, :2] @ np.array(board.shape[1::-1]) / 2
    soft = cv2.GaussianBlur(board, (0, 0), chance.uniform(0.6, 3)) * np.float32(1 / 255)
    cv2.warpAffine(soft, placed, size, picture, borderMode=cv2.BORDER_TRANSPARENT)
    keys = (placed @ [*middle, 1] for middle in middles)
    return [Thing(x, y, pitch * 0.85) for x, y in keys if 0 < x < size[0] and 0 < y < size[1]]


def ring_of_light(chance: Generator, light: Light, dice: list[Die]) -> tuple[Light, list[Die]]:
    """Small lamps in a circle above the tray, and the dice with the highlights that those give."""
    spread, middle = chance.uniform(0.08, 0.6), direction(chance.uniform(0, 0.3), chance.uniform(0, math.tau))
    around = [middle + direction(math.pi / 2, step * math.tau / 10) * spread for step in range(10)]
    lamps = tuple(lamp / np.linalg.norm(lamp) for lamp in (middle, *around))
    gloss, sharpness = chance.uniform(0.15, 0.6), math.exp(chance.uniform(4, 7))
    shiny = [
        die._replace(look=die.look._replace(gloss=die.look.gloss * gloss, sharpness=sharpness))
        for die in dice
    ]
    return light._replace(towards=lamps[0], lamps=lamps), shiny


def mirrored_ring(chance: Generator, size: Size, place: Array, die_pixels: float) -> Array:
    """How much of each pixel the ring's mirror image washes out."""
    x, y = np.meshgrid(*(np.arange(size[axis], dtype=np.float32) - place[axis] for axis in (0, 1)))
    radius, width = die_pixels * chance.uniform(0.25, 1.1), die_pixels * chance.uniform(0.04, 0.2)
    return np.asarray(
        np.exp(-(((np.hypot(x, y) - radius) / width) ** 2)) * chance.uniform(0.1, 0.5), np.float32
    )


def flicker(height: int, period: float, depth: float, phase: float) -> Array:
    """To multiply a picture with: the dark bands that a rolling shutter makes of a lamp's flicker."""
    wave = 0.5 + 0.5 * np.cos(np.arange(height) * math.tau / period + phase)
    return np.asarray(1 - depth * wave**2, np.float32)[:, None, None]
